//! The explain view's signs for a rule that looks its states up: what each cell will become, and
//! which line of the table says so.

use std::collections::HashMap;

use egui::{Align2, FontId, Painter, Rect, StrokeKind, Vec2, vec2};
use petri::State;
use petri::internal::{Decision, Palette};

use crate::app::editor::Surroundings;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::theme::rgb;

/// The side of the corner that shows the next state, as a share of the cell's side.
const CORNER: f32 = 0.42;
/// The least size of a line's number that can be read, and the most that is wanted, in points.
const FONT_SIZES: (f32, f32) = (8.0, 16.0);

/// `squares` gives the place of each cell among `cells` and on screen.
pub fn show(
    painter: &Painter,
    frame: &FrameContext<'_>,
    cells: &Surroundings<'_>,
    squares: impl Iterator<Item = (i64, i64, Rect)>,
) {
    let (rule, colours) = (frame.tab.document().now().rule(), frame.colours);
    let palette = Palette::of(rule, colours.grid);
    // Most blocks occur many times, and a long table is slow to go through.
    let mut known: HashMap<[State; 9], (State, Option<usize>)> = HashMap::new();
    for (x, y, cell) in squares {
        let at = cells.around(x, y);
        let block = std::array::from_fn(|index| at(index as i64 % 3 - 1, index as i64 / 3 - 1));
        if block == [0; 9] {
            continue;
        }
        let (next, line) = *known.entry(block).or_insert_with(|| {
            let line = match rule.decision(at) {
                Some(Decision::Line(line)) => Some(line.number),
                Some(Decision::NoMatch(_)) | None => None,
            };
            (cells.verdict(x, y).next, line)
        });
        let side = cell.width();
        if next != at(0, 0) {
            let corner = Rect::from_min_max(cell.max - Vec2::splat(side * CORNER), cell.max);
            let edge = (if side >= 12.0 { 1.0 } else { 0.0 }, colours.alive());
            painter.rect(
                corner,
                0,
                rgb(palette.state(next)),
                edge,
                StrokeKind::Inside,
            );
        }
        let Some(line) = line else { continue };
        // A digit is about 0.6 of the font's size wide.
        let digits = (line.ilog10() + 1) as f32;
        let size = (side * 0.42)
            .min((side - 3.0) / (0.6 * digits))
            .min(FONT_SIZES.1)
            .floor();
        if size >= FONT_SIZES.0 {
            let text = painter.layout_no_wrap(
                line.to_string(),
                FontId::proportional(size),
                colours.alive(),
            );
            let place = Align2::LEFT_TOP.anchor_size(cell.min + vec2(2.0, 1.0), text.size());
            painter.rect_filled(
                place.expand2(vec2(1.0, 0.0)),
                2,
                colours.ground().gamma_multiply(0.8),
            );
            painter.galley(place.min, text, colours.alive());
        }
    }
}
