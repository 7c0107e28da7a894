//! The rulers of the explain view.

use egui::{Align2, FontId, Painter, Rect, Vec2, pos2, vec2};
use petri::BigInt;

use super::FrameContext;
use super::status::LineCounts;
use super::viewport::Viewport;
use crate::text::brief;

const RULER: Vec2 = vec2(64.0, 32.0);

/// Each row's and column's number, as the file has it, and its live count.
pub fn show(
    painter: &Painter,
    frame: &FrameContext<'_>,
    viewport: &Viewport,
    shown: &petri::Rect,
    counts: &mut LineCounts,
) {
    const DIGIT_WIDTH: f32 = 6.5;
    let (now, colours, side) = (
        frame.tab.document().now(),
        frame.colours,
        viewport.cell_side(),
    );
    let origin = frame.tab.origin().style().numbering_origin(now.rule());
    let (corner, first) = (
        Rect::from_min_size(viewport.rect.min, RULER),
        viewport.place_cell(shown.top_left()).center(),
    );
    painter.rect_filled(viewport.rect.with_max_y(corner.bottom()), 0, colours.panel);
    painter.rect_filled(viewport.rect.with_max_x(corner.right()), 0, colours.panel);
    let write = |at, align, text: String, colour| {
        painter.text(at, align, text, FontId::proportional(11.0), colour)
    };
    // Far from the origin, the last digits are what tells lines apart.
    let short = |number: BigInt| match number.to_string() {
        text if text.len() > 5 => format!("…{}", &text[text.len() - 3..]),
        text => text,
    };
    write(
        corner.right_top() + vec2(-5.0, 9.0),
        Align2::RIGHT_CENTER,
        "number".to_owned(),
        colours.faint,
    );
    write(
        corner.right_top() + vec2(-5.0, 23.0),
        Align2::RIGHT_CENTER,
        "alive".to_owned(),
        colours.accent,
    );
    for (is_row, start, length) in [
        (false, &shown.top_left().x, shown.width()),
        (true, &shown.top_left().y, shown.height()),
    ] {
        for step in 0..i64::try_from(length).unwrap_or(0) {
            let (at, middle) = (start + step, first + Vec2::splat(step as f32 * side));
            let number: BigInt = &at - if is_row { &origin.y } else { &origin.x };
            let label = short(number.clone());
            let (number_at, count_at, align) = match is_row {
                true if middle.y > corner.bottom() + 6.0 => (
                    pos2(corner.left() + 34.0, middle.y),
                    pos2(corner.right() - 5.0, middle.y),
                    Align2::RIGHT_CENTER,
                ),
                false if middle.x > corner.right() + 6.0 => (
                    pos2(middle.x, corner.top() + 9.0),
                    pos2(middle.x, corner.top() + 23.0),
                    Align2::CENTER_CENTER,
                ),
                _ => continue,
            };
            let has_room = |text: &str| is_row || text.chars().count() as f32 * DIGIT_WIDTH < side;
            if has_room(&label) || number % 5 == BigInt::ZERO {
                write(number_at, align, label, colours.faint);
            }
            let count = counts.of(now.pattern(), is_row, &at);
            let text = if count < 1000.into() {
                brief(&count)
            } else {
                "1k+".to_owned()
            };
            write(
                count_at,
                align,
                text,
                if count == BigInt::ZERO {
                    colours.faint.gamma_multiply(0.4)
                } else {
                    colours.accent
                },
            );
        }
    }
}
