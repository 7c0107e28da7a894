//! On the grid, the spaceship that is being varied, and the outcome under the pointer.

use egui::{Painter, Stroke, StrokeKind};
use petri::Pattern;

use super::viewport::Viewport;
use super::{ghosts, ship_tip};
use crate::app::ui::FrameContext;

/// `hovered` is the outcome whose picture the pointer is on.
pub fn show(
    painter: &Painter,
    frame: &FrameContext<'_>,
    viewport: &Viewport,
    hovered: Option<usize>,
) {
    let (varying, timeline) = (frame.tab.varying(), &frame.tab.document().timeline);
    let Some(gallery) = varying
        .gallery()
        .filter(|_| varying.is_at_its_generation(timeline))
    else {
        return;
    };
    let (variations, colours) = (&gallery.variations, frame.colours);
    let applied = varying.applied(timeline);
    let mark = |ship: &Pattern, colour| {
        if let Some(bounds) = ship.bounds() {
            let place = viewport.place(&bounds);
            painter.rect_stroke(
                place.expand(3.0),
                3,
                Stroke::new(2.0, colour),
                StrokeKind::Outside,
            );
            ship_tip::lane(
                painter,
                viewport,
                place,
                variations.ship.object.displacement,
                colour,
            );
        }
    };
    match applied {
        Some((_, variant)) => mark(&variations.ship_in(variant), colours.accent),
        None => mark(&variations.ship.object.pattern, colours.accent),
    }
    let Some((index, outcome)) = hovered.and_then(|at| Some((at, variations.outcomes.get(at)?)))
    else {
        return;
    };
    // The picture is of the first variant, which a second click leaves.
    if applied.is_some_and(|(same, variant)| same == index && variant != outcome.variants[0]) {
        return;
    }
    ghosts::outlines(painter, viewport, &outcome.picture, colours.outcome);
    let ship = variations.ship_in(outcome.variants[0]);
    ghosts::outlines(painter, viewport, &ship, colours.accent);
    mark(&ship, colours.accent.gamma_multiply(0.5));
}
