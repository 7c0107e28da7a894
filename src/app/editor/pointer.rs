//! What pressing, dragging and letting go on the grid mean.

use petri::{Point, Rect, State};

use super::drawing::Stroke;
use super::{Blend, CameraMove, Edit, Editor, Event, Mirror, Pointer, Position, Selection, Tool};

/// A larger group under the pointer is a crowd, and dragging there selects.
const MAX_GRABBED_CELLS: u32 = 300;

/// The tool, its settings, and what it is doing.
#[derive(Default)]
pub struct ToolState {
    pub tool: Tool,
    /// The state that is drawn. Where the rule has no such state, cells are drawn alive.
    pub brush: State,
    pub blend: Blend,
    pub mirror: Mirror,
    /// The cell through which the mirrors pass.
    pub mirror_centre: Point,
    /// For drawing with the keyboard.
    pub cursor: Option<Point>,
    pub hover: Option<Position>,
    pub(super) gesture: Option<Gesture>,
}

pub(super) enum Gesture {
    Stroke(Box<Stroke>),
    Select {
        from: Point,
    },
    /// With the cell at which the selection was last held.
    Move(Point),
    Pan(Position),
}

impl ToolState {
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke(_)))
    }
}

impl Editor {
    /// The cell under the pointer, or else the keyboard's cursor.
    pub fn pointed_cell(&self) -> Option<Point> {
        self.tools
            .cursor
            .clone()
            .or_else(|| self.tools.hover.map(|at| self.view.camera.cell_at(at)))
    }

    pub(super) fn pointer(&mut self, pointer: Pointer) {
        match pointer {
            Pointer::Down {
                at,
                has_shift,
                is_double,
            } => self.press(at, has_shift, is_double),
            Pointer::Moved(at) => self.drag(at),
            Pointer::Left => self.tools.hover = None,
            Pointer::Up => {
                self.end_stroke();
                self.tools.gesture = None;
            }
        }
    }

    fn press(&mut self, at: Position, has_shift: bool, is_double: bool) {
        self.end_stroke();
        self.tools.gesture = None;
        self.tools.cursor = None;
        self.drag(at);
        let cell = self.view.camera.cell_at(at);
        let tool = if has_shift {
            Tool::Select
        } else {
            self.tools.tool
        };
        let is_inside = self
            .document
            .active_rect()
            .is_some_and(|rect| rect.contains(&cell));
        match &self.document.floating {
            Some(floating) if !floating.is_lifted => self.land(),
            _ if tool == Tool::Pan => self.tools.gesture = Some(Gesture::Pan(at)),
            None if is_double && tool == Tool::Select => drop(self.pick(&cell, u32::MAX)),
            _ if is_inside && !has_shift => self.tools.gesture = Some(Gesture::Move(cell)),
            Some(_) => {
                self.waiting.push_front(Event::Pointer(Pointer::Down {
                    at,
                    has_shift,
                    is_double,
                }));
                self.land();
            }
            None if tool == Tool::Select => {
                self.document.selection = None;
                let grabs = !has_shift
                    && self.view.camera.scale() >= 3.0
                    && self.document.now().pattern().state(&cell) != 0;
                self.tools.gesture = Some(if grabs && self.pick(&cell, MAX_GRABBED_CELLS) {
                    Gesture::Move(cell)
                } else {
                    Gesture::Select { from: cell }
                });
            }
            // A click beside a selection only lets go of it.
            None if self.document.selection.take().is_some() => {}
            None => self.begin_stroke(cell, tool),
        }
    }

    fn drag(&mut self, at: Position) {
        self.tools.hover = Some(at);
        let cell = self.view.camera.cell_at(at);
        match &mut self.tools.gesture {
            Some(Gesture::Stroke(_)) => self.continue_stroke(cell),
            Some(Gesture::Select { from })
                if *from != cell || self.document.selection.is_some() =>
            {
                self.document.selection = Some(Selection {
                    rect: Rect::spanning(from, &cell),
                    only: None,
                });
            }
            Some(Gesture::Move(held)) if *held != cell => match &mut self.document.floating {
                Some(_) => {
                    let step = &cell - &std::mem::replace(held, cell.clone());
                    self.shift_floating(&step);
                }
                None if self.document.selection.is_some() => {
                    self.waiting.push_front(Event::Pointer(Pointer::Moved(at)));
                    self.edit(Edit::Lift);
                }
                None => {}
            },
            Some(Gesture::Pan(from)) => {
                let from = std::mem::replace(from, at);
                self.move_camera(CameraMove::Drag([at[0] - from[0], at[1] - from[1]]));
            }
            _ => self
                .document
                .floating
                .iter_mut()
                .filter(|floating| !floating.is_lifted)
                .for_each(|floating| floating.offset = cell.clone()),
        }
    }

    /// Selects the one object at that cell, if there is one of at most so many cells.
    fn pick(&mut self, cell: &Point, max_cells: u32) -> bool {
        let object = self
            .document
            .now()
            .object_at(cell)
            .filter(|object| object.population() <= max_cells.into());
        self.document.selection = object.and_then(|object| {
            Some(Selection {
                rect: object.bounds()?,
                only: Some(object),
            })
        });
        if self.document.selection.is_some() {
            self.pause();
        }
        self.document.selection.is_some()
    }
}
