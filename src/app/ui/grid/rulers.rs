//! The rulers, which number the rows and columns along the board's edges as the file does.

use egui::{Color32, FontId, Painter, Rangef, Rect, Vec2};
use num_integer::Integer;
use petri::BigInt;

use super::line_counts::LineCounts;
use super::viewport::Viewport;
use crate::app::ui::FrameContext;

/// The least side of a cell, in points, at which rulers are shown. Nobody counts smaller rows.
const SMALLEST_CELL: f32 = 2.0;
const GAP: f32 = 5.0;

/// Cuts a long number to its last three digits, which are what tells neighbouring lines apart.
fn short(number: &BigInt) -> String {
    match number.to_string() {
        text if text.len() > 5 => format!("…{}", &text[text.len() - 3..]),
        text => text,
    }
}

/// A band of numbers along one side.
struct Ruler<'a> {
    painter: &'a Painter,
    font: FontId,
    /// The axis along which the numbers run, which is 0 for the columns and 1 for the rows.
    axis: usize,
    band: Rect,
    /// The part of the view that the rulers leave uncovered.
    room: Rect,
}

impl Ruler<'_> {
    fn write(&self, along: f32, text: String, colour: Color32) {
        let mut centre = self.band.center();
        centre[self.axis] = along;
        let galley = self.painter.layout_no_wrap(text, self.font.clone(), colour);
        let place = Rect::from_center_size(centre, galley.size());
        // A number that is partly hidden is left out, since -7 could read as 7.
        let is_whole = self.room.min[self.axis] <= place.min[self.axis]
            && place.max[self.axis] <= self.room.max[self.axis];
        if self.band.contains(centre) && is_whole {
            self.painter.galley(place.min, galley, colour);
        }
    }
}

/// Draws the numbers above and to the left of `area`, or at the view's edge if that side is out of
/// sight. With `counts`, each line's live count is drawn on the opposite side, as it is on the
/// numbered board that is handed in.
pub fn show(
    painter: &Painter,
    frame: &FrameContext<'_>,
    viewport: &Viewport,
    area: &petri::Rect,
    mut counts: Option<&mut LineCounts>,
) {
    let (tab, colours, side) = (frame.tab, frame.colours, viewport.cell_side());
    // Without a board, the explain view also writes in the cells just outside the frame, so the
    // rulers move out by one cell.
    let has_board = tab.document().now().rule().board().is_some();
    let area = area.grown(u64::from(counts.is_some() && !has_board));
    let Some(shown) = area
        .intersection(&viewport.visible())
        .filter(|_| side >= SMALLEST_CELL)
    else {
        return;
    };
    let now = tab.document().now();
    let numbers = shown.translated(&-&tab.origin().style().numbering_origin(now.rule()));
    let is_projecting = frame.app.layout().is_projecting();
    // When the interface is enlarged, smaller type is still legible and lets every row be numbered.
    let least = side.max(11.0 / viewport.pixels_per_point).min(11.0);
    let size = (side * 0.5)
        .clamp(least, if is_projecting { 22.0 } else { 13.0 })
        .floor();
    let font = FontId::proportional(size);
    let ink = if is_projecting {
        colours.text
    } else {
        colours.faint
    };
    let (first, last) = (numbers.top_left(), numbers.bottom_right());
    let width_of = |ends: [&BigInt; 2]| {
        let digits = ends.map(|number| short(number).chars().count());
        digits[0].max(digits[1]).max(2) as f32 * size * 0.58
    };
    let place = viewport.place(&shown);
    let thickness = Vec2::new(width_of([&first.y, &last.y]) + 2.0 * GAP, size + 1.5 * GAP);
    // `room` is the part of the view that the bands leave uncovered.
    let mut room = viewport.rect;
    room.min += thickness;
    if counts.is_some() {
        room.max -= thickness;
    }
    let inner = place.intersect(room);
    if !inner.is_positive() {
        return;
    }
    for axis in [0, 1] {
        let across = 1 - axis;
        let ruler = |span: Rangef| {
            let mut band = inner;
            band.min[across] = span.min;
            band.max[across] = span.max;
            // Where a band lies over cells, the numbers need a background of their own.
            if band.shrink(1.0).intersects(place) {
                let mut plate = place.intersect(viewport.rect);
                plate.min[across] = span.min;
                plate.max[across] = span.max;
                painter.rect_filled(plate, 0, colours.panel);
            }
            Ruler {
                painter,
                font: font.clone(),
                axis,
                band,
                room,
            }
        };
        let before = ruler(Rangef::new(
            inner.min[across] - thickness[across],
            inner.min[across],
        ));
        let after = counts.is_some().then(|| {
            ruler(Rangef::new(
                inner.max[across],
                inner.max[across] + thickness[across],
            ))
        });
        let (start, first, length, needed) = match axis {
            0 => (
                &shown.top_left().x,
                &first.x,
                shown.width(),
                width_of([&first.x, &last.x]) + 2.0,
            ),
            _ => (&shown.top_left().y, &first.y, shown.height(), size),
        };
        let every = [1, 5, 10, 50]
            .into_iter()
            .find(|&every| every as f32 * side >= needed);
        let every = BigInt::from(every.unwrap_or(100));
        for step in 0..i32::try_from(length).unwrap_or(0) {
            let (number, along) = (first + step, place.min[axis] + (step as f32 + 0.5) * side);
            if number.is_multiple_of(&every) {
                before.write(along, short(&number), ink);
            }
            if let (Some(counts), Some(after)) = (counts.as_deref_mut(), &after)
                && side >= size * 0.9
            {
                let Some(count) = counts.of(now, axis == 1, &(start + step)) else {
                    continue;
                };
                let text = if count < 1000.into() {
                    count.to_string()
                } else {
                    "1k+".to_owned()
                };
                let colour = if count == BigInt::ZERO {
                    colours.faint.gamma_multiply(0.5)
                } else {
                    colours.accent
                };
                after.write(along, text, colour);
            }
        }
    }
}
