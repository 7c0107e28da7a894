//! Outlines the copies of a part, what an edit would do to them, the watched box, and the picked
//! objects of a selection.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Vec2};
use petri::internal::Copies;

use super::ghosts;
use super::viewport::Viewport;
use crate::app::ui::FrameContext;
use crate::document::Selection;

/// With more copies than this in view, an even sample of them is outlined.
const MAX_OUTLINED: usize = 20_000;
/// The least side of an outline in points, which keeps a copy visible when zoomed out.
const SMALLEST_OUTLINE: f32 = 5.0;

pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let (document, colours) = (frame.tab.document(), frame.colours);
    if let Some(rect) = frame.tab.playback().watched() {
        ghosts::dashed_box(painter, viewport, rect, colours.warning);
    }
    // A box alone would not show which of the cells in it are selected.
    if let Some(Selection {
        rect,
        only: Some(only),
    }) = &document.selection
        && viewport.cell_side() >= ghosts::SMALLEST_OUTLINED
        && let Some(seen) = rect.intersection(&viewport.visible())
        && let in_box = document.now().pattern().cropped(&seen)
        && !in_box.without(only).is_empty()
    {
        ghosts::outlines(painter, viewport, only, colours.accent);
    }
    let Some(search) = frame.tab.finding().search() else {
        return;
    };
    let preview = (search.replacement())
        .and_then(|replacement| replacement.as_ref().ok())
        .filter(|_| viewport.cell_side() >= ghosts::SMALLEST_OUTLINED);
    if let Some(copies) = search.copies(document.now()) {
        // The boxes fade, so that they are not taken for the preview's cells.
        let colour = (colours.outcome).gamma_multiply(if preview.is_some() { 0.35 } else { 1.0 });
        outline_copies(painter, viewport, copies, search.current(), colour);
    }
    if let Some(replacement) = preview {
        ghosts::outlines(painter, viewport, &replacement.gained, colours.outcome);
        ghosts::outlines(painter, viewport, &replacement.lost, colours.warning);
    }
}

fn outline_copies(
    painter: &Painter,
    viewport: &Viewport,
    copies: &Copies,
    current: Option<usize>,
    colour: Color32,
) {
    let visible = viewport.visible();
    let (first, last) = (visible.top_left(), visible.bottom_right());
    let boxes = copies.list().iter().map(|copy| &copy.bounds);
    let seen: Vec<&petri::Rect> = boxes
        .take_while(|rect| rect.top_left().y <= last.y)
        .filter(|rect| {
            let end = rect.bottom_right();
            end.y >= first.y && end.x >= first.x && rect.top_left().x <= last.x
        })
        .collect();
    let margin = viewport.cell_side().clamp(0.5, 3.0);
    let outline = |rect: &petri::Rect, width: f32| {
        let place = viewport.place(rect).expand(margin);
        let size = place.size().max(Vec2::splat(SMALLEST_OUTLINE));
        let place = Rect::from_center_size(place.center(), size);
        let stroke = Stroke::new(width, colour);
        let place = place.intersect(viewport.rect.expand(8.0));
        painter.rect_stroke(place, 0, stroke, StrokeKind::Outside);
    };
    for rect in seen.iter().step_by(seen.len() / MAX_OUTLINED + 1) {
        outline(rect, 1.0);
    }
    let current = current.map(|index| &copies.list()[index].bounds);
    if let Some(rect) = current.filter(|rect| rect.intersection(&visible).is_some()) {
        outline(rect, 3.0);
    }
}
