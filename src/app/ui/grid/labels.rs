//! Paints the document's labels over the cells.

use std::collections::HashSet;

use egui::{Color32, FontId, Painter, vec2};
use petri::internal::Label;
use petri::{BigInt, Point};

use super::honeycomb;
use super::viewport::Viewport;
use crate::app::editor::Tool;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::theme::rgb;

/// No more labels than this are painted in a frame, since no more could be read.
const MAX_PAINTED: usize = 500;

pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let document = frame.tab.document();
    let (age, home) = (document.age(), Point::default());
    let floating = (document.floating.iter())
        .flat_map(|cells| cells.labels.iter().map(|label| (label, &cells.offset)));
    let lifted: HashSet<usize> = (floating.clone())
        .filter_map(|(label, _)| Some(label.lifted_from.as_ref()?.0))
        .collect();
    let resting = (frame.tab.labelling().post().labels.iter().enumerate())
        .filter(|(index, _)| !lifted.contains(index))
        .map(|(_, label)| (label, &home));
    let mut painted = 0;
    for (label, offset) in resting.chain(floating.map(|(own, offset)| (&own.label, offset))) {
        painted += usize::from(paint(painter, frame, viewport, label, offset, &age));
        if painted == MAX_PAINTED {
            break;
        }
    }
}

/// Paints one label, and returns whether it is near enough to the view for that.
fn paint(
    painter: &Painter,
    frame: &FrameContext<'_>,
    viewport: &Viewport,
    label: &Label,
    offset: &Point,
    age: &BigInt,
) -> bool {
    let scale = viewport.camera.scale();
    // The label tool shows labels at any zoom, so that each can be found and edited.
    let least = f64::from(frame.app.tools().tool == Tool::Label);
    let opacity = (label.opacity_at(age) * label.presence_at(scale).max(least)) as f32;
    let (cell, fraction) = label.place_at(age);
    let corner = viewport.camera.position_of(&(&cell + offset));
    let mut centre = viewport.point([0, 1].map(|at| corner[at] + (fraction[at] + 0.5) * scale));
    if viewport.is_hexagonal {
        centre = viewport.rect.center() + honeycomb::sheared(centre - viewport.rect.center());
    }
    if opacity <= 0.0 || !viewport.rect.expand(600.0).contains(centre) {
        return false;
    }
    // Authors choose colours for a black ground, so the rim contrasts with the text in any theme.
    let (ink, rim) = match label.style.colour {
        None => (frame.colours.text, frame.colours.ground()),
        Some(colour) if rgb(colour).intensity() < 0.25 => (rgb(colour), Color32::WHITE),
        Some(colour) => (rgb(colour), Color32::BLACK),
    };
    // Whole sizes keep a smooth zoom from filling the font's atlas.
    let size = label.size_at(scale).round() as f32;
    let document = frame.tab.document();
    let text = label.text_over(document.now(), age, &document.about.name);
    for line in text.lines() {
        let font = FontId::proportional(size);
        let galley = painter.layout_no_wrap(line.to_owned(), font, Color32::PLACEHOLDER);
        let corner = centre - galley.size() / 2.0;
        for (dx, dy) in (-1..=1i8).flat_map(|dx| (-1..=1i8).map(move |dy| (dx, dy))) {
            let shift = vec2(dx.into(), dy.into()) * 1.5;
            painter.galley(corner + shift, galley.clone(), rim.gamma_multiply(opacity));
        }
        // The typeface is thin, so it is painted twice to stand out from the rim.
        painter.galley(corner, galley.clone(), ink.gamma_multiply(opacity));
        painter.galley(corner, galley, ink.gamma_multiply(opacity));
        centre.y += size * 1.2;
    }
    true
}
