//! A [`Stroke`] is one drag of a drawing tool. It makes one undo step, and a run holds still until
//! it ends.

use petri::{Pattern, Point, Rect, Rule, State, Symmetry};

use crate::app::editor::shared::tools::{Mirrors, ToolState};
use crate::app::editor::{Mirror, Tool};
use crate::document::Document;

const LONGEST_LINE: i64 = 1 << 16;

pub struct Stroke {
    mirrors: Mirrors,
    before: Document,
    tool: Tool,
    state: State,
    first: Point,
    last: Point,
}

impl Stroke {
    /// Starts a stroke at `cell`. With the Draw tool, the stroke erases if that cell is already in
    /// the brush's state.
    pub fn begin(
        cell: Point,
        tool: Tool,
        document: &mut Document,
        tools: &ToolState,
        mirrors: Mirrors,
    ) -> Self {
        let now = document.now();
        let brush = tools.brush_under(now.rule());
        let erases =
            tool == Tool::Erase || tool == Tool::Draw && now.pattern().state(&cell) == brush;
        let mut stroke = Self {
            mirrors,
            before: document.clone(),
            tool,
            state: if erases { 0 } else { brush },
            first: cell.clone(),
            last: cell.clone(),
        };
        stroke.extend_to(cell, document, tools);
        stroke
    }

    pub fn extend_to(&mut self, cell: Point, document: &mut Document, tools: &ToolState) {
        let shape = match self.tool {
            Tool::Line => line(&self.first, &cell),
            Tool::Rectangle => outline(&Rect::spanning(&self.first, &cell)),
            Tool::Erase => widened(line(&self.last, &cell), tools.eraser_width),
            _ => line(&self.last, &cell),
        };
        self.last = cell;
        if self.span().is_some() {
            *document = self.before.clone();
        }
        let rule = document.now().rule();
        // An eraser's shape is made of live cells, of which none is then painted.
        let shape = mirrored(shape.recoloured(|_| self.state.max(1)), &self.mirrors, rule);
        if shape.bounds().filter(Rect::is_in_reach).is_none() {
            return;
        }
        let now = document.now();
        let paint = now.with_pattern(if self.state == 0 {
            Pattern::new()
        } else {
            shape.clone()
        });
        if now.pattern().within(&shape) != *paint.pattern() {
            document.set_cells(now.pattern().without(&shape).union(paint.pattern()));
        }
    }

    /// Returns the box of a line or a rectangle. These shapes are drawn afresh at each move.
    pub fn span(&self) -> Option<Rect> {
        let is_shape = matches!(self.tool, Tool::Line | Tool::Rectangle);
        is_shape.then(|| Rect::spanning(&self.first, &self.last))
    }

    /// Ends the stroke, and returns the document as it was before the stroke.
    pub fn end(self) -> Document {
        self.before
    }
}

/// Returns the cells of a straight line between two points, with no gaps.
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

/// Puts a square of that odd width round each cell.
fn widened(mut shape: Pattern, width: u8) -> Pattern {
    let reach = i64::from(width / 2);
    for (dx, dy) in [(1, 0), (0, 1)] {
        let copies =
            (-reach..=reach).map(|step| shape.translated(&Point::new(dx * step, dy * step)));
        shape = copies.fold(Pattern::new(), |all, copy| all.union(&copy));
    }
    shape
}

fn outline(rect: &Rect) -> Pattern {
    let whole = Pattern::filled(rect, 1);
    let corner = rect.top_left() + &Point::new(1, 1);
    match Rect::sized(corner, rect.width() - 2, rect.height() - 2) {
        Some(inside) => whole.without(&Pattern::filled(&inside, 1)),
        None => whole,
    }
}

fn mirrored(mut shape: Pattern, mirrors: &Mirrors, rule: &Rule) -> Pattern {
    let flips: &[Symmetry] = match mirrors.kind {
        Mirror::Off => &[],
        Mirror::LeftRight => &[Symmetry::FLIP_X],
        Mirror::TopBottom => &[Symmetry::FLIP_Y],
        Mirror::FourWay => &[Symmetry::FLIP_X, Symmetry::FLIP_Y],
    };
    let centre = &mirrors.centre;
    for &flip in flips {
        let mut image = shape.transformed(flip);
        if let Some(turner) = rule.state_turner(flip) {
            image = image.recoloured(turner);
        }
        shape = image
            .translated(&(centre - &flip.apply(centre)))
            .union(&shape);
    }
    shape
}
