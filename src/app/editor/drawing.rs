//! Strokes, with the pointer or the keyboard. One stroke is one undo, and time holds for it.

use petri::{Pattern, Point, Rect, State, Symmetry};

use super::pointer::Gesture;
use super::{Document, Editor, Mirror, Tool};

/// Below this many pixels a cell, nobody can tell which cell they are drawing.
const SMALLEST_SCALE: f64 = 0.25;
const LONGEST_LINE: i64 = 1 << 16;

pub(super) struct Stroke {
    before: Document,
    tool: Tool,
    state: State,
    first: Point,
    last: Point,
}

/// The cells from one to the other, with no gaps.
fn line(from: &Point, to: &Point) -> Pattern {
    let span = to - from;
    let [dx, dy] =
        [&span.x, &span.y].map(|distance| i32::try_from(distance).map_or(i64::MAX, i64::from));
    let steps = dx.abs().max(dy.abs()).max(1);
    if steps > LONGEST_LINE {
        return Pattern::new();
    }
    let rounded = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    Pattern::from_cells((0..=steps).map(|step| (rounded(dx, step), rounded(dy, step), 1)))
        .translated(from)
}

fn outline(rect: &Rect) -> Pattern {
    let inside = Rect::sized(
        rect.top_left() + &Point::new(1, 1),
        rect.width() - 2,
        rect.height() - 2,
    );
    Pattern::filled(rect, 1).without(
        &inside
            .map(|inside| Pattern::filled(&inside, 1))
            .unwrap_or_default(),
    )
}

impl Editor {
    pub(super) fn begin_stroke(&mut self, cell: Point, tool: Tool) {
        if self.view.camera.scale() < SMALLEST_SCALE {
            return self.inform("Zoom in to draw: the cells are smaller than a pixel.");
        }
        let now = self.document.now();
        let brush = if (1..now.rule().states()).contains(&self.tools.brush.into()) {
            self.tools.brush
        } else {
            1
        };
        let erases =
            tool == Tool::Erase || now.pattern().state(&cell) == brush && tool == Tool::Draw;
        let stroke = Stroke {
            before: self.document.clone(),
            tool,
            state: if erases { 0 } else { brush },
            first: cell.clone(),
            last: cell.clone(),
        };
        self.suspend();
        self.tools.gesture = Some(Gesture::Stroke(Box::new(stroke)));
        self.continue_stroke(cell);
    }

    pub(super) fn continue_stroke(&mut self, cell: Point) {
        let Some(Gesture::Stroke(stroke)) = &mut self.tools.gesture else {
            return;
        };
        let last = std::mem::replace(&mut stroke.last, cell.clone());
        let shape = match stroke.tool {
            Tool::Line => line(&stroke.first, &cell),
            Tool::Rectangle => outline(&Rect::spanning(&stroke.first, &cell)),
            _ => line(&last, &cell),
        };
        if matches!(stroke.tool, Tool::Line | Tool::Rectangle) {
            self.document = stroke.before.clone();
        }
        let state = stroke.state;
        let shape = self.mirrored(shape);
        let Some(bounds) = shape.bounds().filter(|bounds| {
            bounds.top_left().is_in_reach() && bounds.bottom_right().is_in_reach()
        }) else {
            return;
        };
        let now = self.document.now();
        let paint = now.with_pattern(Pattern::filled(&bounds, state).within(&shape));
        if now.pattern().within(&shape) != *paint.pattern() {
            self.document
                .set_cells(now.pattern().without(&shape).union(paint.pattern()));
        }
    }

    pub(super) fn end_stroke(&mut self) {
        if let Some(Gesture::Stroke(stroke)) = self
            .tools
            .gesture
            .take_if(|gesture| matches!(gesture, Gesture::Stroke(_)))
        {
            self.record(&stroke.before);
            self.resume();
        }
    }

    fn mirrored(&self, shape: Pattern) -> Pattern {
        let flips: &[Symmetry] = match self.tools.mirror {
            Mirror::Off => &[],
            Mirror::LeftRight => &[Symmetry::FLIP_X],
            Mirror::TopBottom => &[Symmetry::FLIP_Y],
            Mirror::FourWay => &[Symmetry::FLIP_X, Symmetry::FLIP_Y],
        };
        let centre = &self.tools.mirror_centre;
        flips.iter().fold(shape, |shape, &flip| {
            shape.union(
                &shape
                    .transformed(flip)
                    .translated(&(centre - &flip.apply(centre))),
            )
        })
    }

    pub(super) fn toggle_at_cursor(&mut self) {
        if let Some(cursor) = self.tools.cursor.clone() {
            self.begin_stroke(cursor, Tool::Draw);
            self.end_stroke();
        }
    }
}
