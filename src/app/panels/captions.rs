//! Lines of text on a plate, over the grid.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, Painter, Stroke, StrokeKind, TextStyle, Vec2, vec2};

use super::viewport::Viewport;

/// A line of text on a plate, kept within the viewport.
pub fn caption(
    painter: &Painter,
    viewport: &Viewport,
    anchor: egui::Pos2,
    text: String,
    colour: Color32,
    plate: Color32,
) {
    captions(painter, viewport, anchor, [(text, colour)], plate);
}

/// As [`caption`], with any further lines in small type.
pub fn captions(
    painter: &Painter,
    viewport: &Viewport,
    anchor: egui::Pos2,
    lines: impl IntoIterator<Item = (String, Color32)>,
    plate: Color32,
) {
    let (mut job, style) = (LayoutJob::default(), painter.ctx().global_style());
    job.wrap.max_width = viewport.rect.width() - 60.0;
    for (text, colour) in lines {
        let (text, size) = if job.is_empty() {
            (text, TextStyle::Body)
        } else {
            (format!("\n{text}"), TextStyle::Small)
        };
        job.append(&text, 0.0, TextFormat::simple(size.resolve(&style), colour));
    }
    let Some(colour) = job.sections.first().map(|first| first.format.color) else {
        return;
    };
    let galley = painter.layout_job(job);
    let rect = Align2::CENTER_TOP
        .anchor_size(anchor, galley.size())
        .expand2(vec2(10.0, 6.0));
    let bounds = viewport.rect.shrink(6.0);
    let rect = rect.translate(
        (bounds.min - rect.min).max(Vec2::ZERO) + (bounds.max - rect.max).min(Vec2::ZERO),
    );
    painter.rect(
        rect,
        6,
        plate,
        Stroke::new(1.0, colour.gamma_multiply(0.3)),
        StrokeKind::Inside,
    );
    painter.galley(rect.min + vec2(10.0, 6.0), galley, colour);
}
