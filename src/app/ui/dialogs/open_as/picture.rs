//! The "Open as" dialog's picture of the cells that the current choices give.

use egui::{Rect, Sense, Stroke, StrokeKind, TextStyle, Ui, Vec2, vec2};
use petri::Seed;

use crate::app::jobs::Thumbnail;
use crate::app::ui::FrameContext;

/// Draws the seed's cells within their board or frame.
pub fn show(ui: &mut Ui, frame: &FrameContext<'_>, seed: Option<&Seed>, height: f32) {
    const MAX_DRAWN_SIDE: u32 = 200;
    let colours = frame.colours;
    let (well, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let painter = ui.painter_at(well);
    painter.rect_filled(well, 6, colours.ground());
    let Some(seed) = seed else {
        let font = TextStyle::Body.resolve(ui.style());
        painter.text(
            well.center(),
            egui::Align2::CENTER_CENTER,
            "No cells yet",
            font,
            colours.faint,
        );
        return;
    };
    let extent = seed.frame();
    let is_small = extent.width().max(extent.height()) <= MAX_DRAWN_SIDE.into();
    let (size, cells): (Vec2, Vec<(Vec2, u8)>) = if is_small {
        let [width, height] = [extent.width(), extent.height()]
            .map(|side| f32::from(u16::try_from(side).unwrap_or(1)));
        let cells = seed
            .snapshot
            .pattern()
            .cells(extent.top_left())
            .unwrap_or_default();
        (
            vec2(width, height),
            cells
                .into_iter()
                .map(|(x, y, _)| (vec2(x as f32, y as f32), u8::MAX))
                .collect(),
        )
    } else {
        let Thumbnail {
            size: [width, height],
            texels,
            ..
        } = Thumbnail::of(&seed.snapshot);
        let place = |at: usize| vec2((at % width) as f32, (at / width) as f32);
        (
            vec2(width as f32, height as f32),
            texels
                .into_iter()
                .enumerate()
                .map(|(at, texel)| (place(at), texel.map_or(0, |[_, lightness, _]| lightness)))
                .collect(),
        )
    };
    let side = ((well.size() - Vec2::splat(20.0)) / size)
        .min_elem()
        .min(24.0);
    let side = if side > 3.0 { side.floor() } else { side };
    let place = Rect::from_min_size((well.center() - size * side / 2.0).round(), size * side);
    let gap = if side > 5.0 { 1.0 } else { 0.0 };
    for (at, opacity) in cells {
        let cell = Rect::from_min_size(place.min + at * side, Vec2::splat(side - gap));
        painter.rect_filled(cell, 0, colours.alive().gamma_multiply_u8(opacity));
    }
    let has_board = seed.snapshot.rule().board().is_some();
    let edge = Stroke::new(
        1.0,
        if has_board {
            colours.faint
        } else {
            colours.border
        },
    );
    painter.rect_stroke(place.expand(1.0), 0, edge, StrokeKind::Outside);
}
