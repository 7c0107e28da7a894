//! Captions, which are lines of text on a filled plate over the grid.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, Galley, Painter, Rect, Stroke, StrokeKind, TextStyle, Vec2, vec2};

use super::viewport::Viewport;

const PADDING: Vec2 = vec2(10.0, 6.0);

/// Paints one line of text on a plate below `anchor`, and keeps the plate within the viewport.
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

/// Paints a plate as [`caption`] does, with every line after the first in small type.
pub fn captions(
    painter: &Painter,
    viewport: &Viewport,
    anchor: egui::Pos2,
    lines: impl IntoIterator<Item = (String, Color32)>,
    plate: Color32,
) {
    if let Some(text) = Plate::new(painter, viewport, lines) {
        let place = Align2::CENTER_TOP.anchor_size(anchor - vec2(0.0, PADDING.y), text.size());
        text.paint(painter, viewport, place, plate);
    }
}

/// A caption that has been laid out, so that its size is known before a place is chosen for it.
pub struct Plate {
    galley: Arc<Galley>,
    /// The colour of the first line, which also tints the plate's edge.
    colour: Color32,
}

impl Plate {
    /// Lays out the lines. Returns `None` if there are none.
    pub fn new(
        painter: &Painter,
        viewport: &Viewport,
        lines: impl IntoIterator<Item = (String, Color32)>,
    ) -> Option<Self> {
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
        Some(Self {
            colour: job.sections.first()?.format.color,
            galley: painter.layout_job(job),
        })
    }

    pub fn size(&self) -> Vec2 {
        self.galley.size() + 2.0 * PADDING
    }

    /// Paints the plate at `place`, moved as little as keeps it within the viewport.
    pub fn paint(self, painter: &Painter, viewport: &Viewport, place: Rect, fill: Color32) {
        let bounds = viewport.rect.shrink(6.0);
        let place = place.translate(
            (bounds.min - place.min).max(Vec2::ZERO) + (bounds.max - place.max).min(Vec2::ZERO),
        );
        let edge = Stroke::new(1.0, self.colour.gamma_multiply(0.3));
        painter.rect(place, 6, fill, edge, StrokeKind::Inside);
        painter.galley(place.min + PADDING, self.galley, self.colour);
    }
}
