//! Decides what pressing, dragging and letting go on the grid mean.

use petri::internal::Camera;
use petri::{Pattern, Point, Rect};

use super::editing::Editing;
use super::stroke::Stroke;
use crate::app::editor::shared::context::Context;
use crate::app::editor::shared::notices::Holds;
use crate::app::editor::tab::view::View;
use crate::app::editor::{CameraMove, Pointer, Position, Press, Tool};
use crate::document::{Document, Edit, Selection};

/// The most cells that a drag can grab as one object. On a larger group, a drag selects a box.
const MAX_GRABBED_CELLS: u32 = 300;
/// These two limits are in pixels per cell. Below the first, nobody can tell which cell they are
/// drawing, and below the second, which cell they are taking hold of.
const SMALLEST_DRAWN: f64 = 0.25;
const SMALLEST_GRABBED: f64 = 3.0;

enum Gesture {
    Stroke(Box<Stroke>),
    Select {
        from: Point,
    },
    /// The selection is being dragged, and was last held at this cell.
    Move(Point),
    Pan(Position),
}

/// Where the pointer and the keyboard's cursor are, and the drag that is under way.
#[derive(Default)]
pub struct Pointing {
    hover: Option<Position>,
    cursor: Option<Point>,
    gesture: Option<Gesture>,
}

impl Pointing {
    pub fn hover(&self) -> Option<Position> {
        self.hover
    }

    /// Returns the cell of the keyboard's cursor, while the user draws with the keyboard.
    pub fn cursor(&self) -> Option<&Point> {
        self.cursor.as_ref()
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// Returns the box that is being drawn or selected.
    pub fn dragged_box(&self, document: &Document) -> Option<Rect> {
        match self.gesture.as_ref()? {
            Gesture::Stroke(stroke) => stroke.span(),
            Gesture::Select { .. } => document.active_rect(),
            Gesture::Move(_) | Gesture::Pan(_) => None,
        }
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke(_)))
    }

    pub fn pointed_cell(&self, camera: &Camera) -> Option<Point> {
        let hovered = || self.hover.map(|at| camera.cell_at(at));
        self.cursor.clone().or_else(hovered)
    }

    pub fn set_cursor(&mut self, cursor: Option<Point>) {
        self.cursor = cursor;
    }

    pub fn update(
        &mut self,
        pointer: Pointer,
        editing: &mut Editing,
        view: &mut View,
        context: &mut Context<'_>,
    ) {
        match pointer {
            Pointer::Down(press) => {
                self.let_go(editing);
                self.cursor = None;
                self.drag(press.at, editing, view, context);
                self.gesture = press_on(press, editing, view.camera(), context);
            }
            Pointer::Moved(at) => self.drag(at, editing, view, context),
            Pointer::Left => self.hover = None,
            Pointer::Up => self.let_go(editing),
        }
        context.window.hover = self.hover;
    }

    /// Ends any drag in a hidden tab, and tells a visible tab where the pointer rests.
    pub fn reconcile(&mut self, is_visible: bool, editing: &mut Editing, context: &Context<'_>) {
        if !is_visible {
            self.let_go(editing);
        }
        self.hover = context.window.hover.filter(|_| is_visible);
    }

    fn let_go(&mut self, editing: &mut Editing) {
        if let Some(Gesture::Stroke(stroke)) = self.gesture.take() {
            editing.record_edit(stroke.end());
        }
    }

    pub fn end_stroke(&mut self, editing: &mut Editing) {
        if self.is_drawing() {
            self.let_go(editing);
        }
    }

    pub fn toggle_at_cursor(
        &mut self,
        editing: &mut Editing,
        view: &View,
        context: &mut Context<'_>,
    ) {
        if let Some(cursor) = self.cursor.clone() {
            let document = editing.document_mut();
            self.gesture = begin_stroke(cursor, Tool::Draw, document, view.camera(), context);
            self.let_go(editing);
        }
    }

    fn drag(
        &mut self,
        at: Position,
        editing: &mut Editing,
        view: &mut View,
        context: &mut Context<'_>,
    ) {
        self.hover = Some(at);
        let cell = view.camera().cell_at(at);
        let document = editing.document_mut();
        match &mut self.gesture {
            Some(Gesture::Stroke(stroke)) => {
                stroke.extend_to(cell, document, &context.window.tools)
            }
            Some(Gesture::Select { from }) if document.floating.is_none() => {
                if *from != cell || document.selection.is_some() {
                    document.selection = Some(Selection::of(Rect::spanning(from, &cell)));
                }
            }
            Some(Gesture::Move(held)) if *held != cell => {
                let step = &cell - &*held;
                *held = cell;
                editing.edit(Edit::Move(step), context);
            }
            Some(Gesture::Pan(from)) => {
                view.move_camera(CameraMove::Drag([at[0] - from[0], at[1] - from[1]]));
                *from = at;
            }
            Some(Gesture::Select { .. } | Gesture::Move(_)) | None => {
                if let Some(floating) = &mut document.floating {
                    floating.follow(&cell);
                }
            }
        }
    }
}

/// Drops the selection if the pointer is about to draw. Stepping through the copies of a part
/// selects each, and a press on one would otherwise take hold of it.
pub fn let_tool_through_selection(pointer: Pointer, editing: &mut Editing, context: &Context<'_>) {
    let draws = matches!(
        context.window.tools.tool,
        Tool::Draw | Tool::Erase | Tool::Line | Tool::Rectangle
    );
    let is_plain = matches!(pointer, Pointer::Down(press) if !press.has_shift && !press.has_ctrl);
    if draws && is_plain && editing.document().floating.is_none() {
        editing.document_mut().selection = None;
    }
}

/// Returns the drag that a press begins, if it begins one.
fn press_on(
    press: Press,
    editing: &mut Editing,
    camera: &Camera,
    context: &mut Context<'_>,
) -> Option<Gesture> {
    let document = editing.document_mut();
    if document.floating.is_some() && !document.has_lifted_cells() {
        editing.land(context);
        return None;
    }
    let cell = camera.cell_at(press.at);
    if press.has_ctrl {
        add_or_drop_object(&cell, document);
        return None;
    }
    let tool = if press.has_shift {
        Tool::Select
    } else {
        context.window.tools.tool
    };
    let is_inside = document
        .active_rect()
        .is_some_and(|rect| rect.contains(&cell));
    match tool {
        Tool::Pan => Some(Gesture::Pan(press.at)),
        Tool::Pick => {
            context
                .window
                .tools
                .pick(document.now().pattern().state(&cell));
            None
        }
        Tool::Select if press.is_double && document.floating.is_none() => {
            document.selection = object_at(&cell, document, u32::MAX);
            None
        }
        _ if is_inside && !press.has_shift => Some(Gesture::Move(cell)),
        Tool::Select => {
            let may_grab = !press.has_shift
                && camera.scale() >= SMALLEST_GRABBED
                && is_on_an_object(&cell, document);
            document.selection = None;
            if may_grab {
                document.selection = object_at(&cell, document, MAX_GRABBED_CELLS);
            }
            Some(match document.selection {
                Some(_) => Gesture::Move(cell),
                None => Gesture::Select { from: cell },
            })
        }
        // A click beside a selection only lets go of it.
        _ if document.selection.is_some() => {
            document.selection = None;
            None
        }
        _ => begin_stroke(cell, tool, document, camera, context),
    }
}

/// Adds the object at `cell` to the selection, or takes it out if it is selected already.
fn add_or_drop_object(cell: &Point, document: &mut Document) {
    let Some(object) = document.now().object_at(cell) else {
        return;
    };
    let selected = match document.selection {
        Some(_) => document.chosen().pattern().clone(),
        None => Pattern::new(),
    };
    let cells = match object.without(&selected).is_empty() {
        true => selected.without(&object),
        false => selected.union(&object),
    };
    document.selection = cells.bounds().map(|rect| Selection {
        rect,
        only: Some(cells),
    });
}

fn begin_stroke(
    cell: Point,
    tool: Tool,
    document: &mut Document,
    camera: &Camera,
    context: &mut Context<'_>,
) -> Option<Gesture> {
    if camera.scale() < SMALLEST_DRAWN {
        let advice = "Zoom in to draw: the cells are smaller than a pixel.";
        context.tell(Holds::UntilViewMoves, advice.to_owned(), Vec::new());
        return None;
    }
    let tools = &context.window.tools;
    let stroke = Stroke::begin(cell, tool, document, tools, tools.mirrors_in(context.tab));
    Some(Gesture::Stroke(Box::new(stroke)))
}

/// Whether a press on this cell takes hold of an object. A dead cell in a spaceship's box counts,
/// but a dead cell that History has coloured does not.
fn is_on_an_object(cell: &Point, document: &Document) -> bool {
    let now = document.now();
    let spot = now.with_pattern(now.pattern().cropped(&Rect::spanning(cell, cell)));
    let is_alive = match now.rule().marks() {
        Some(_) => !spot.live_cells().is_empty(),
        None => !spot.pattern().is_empty(),
    };
    let ships_box = || now.ship_at(cell)?.object.pattern.bounds();
    is_alive || ships_box().is_some_and(|rect| rect.contains(cell))
}

/// Returns a selection of the object at `cell`, if there is an object of at most `max_cells` cells.
fn object_at(cell: &Point, document: &Document, max_cells: u32) -> Option<Selection> {
    let object = document.now().object_at(cell)?;
    if object.population() > max_cells.into() {
        return None;
    }
    Some(Selection {
        rect: object.bounds()?,
        only: Some(object),
    })
}
