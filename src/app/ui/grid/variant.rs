//! Shows on the grid the spaceship that is being varied, and the outcome that the pointer is on in
//! the variants panel.

use egui::{Painter, Stroke, StrokeKind};
use petri::Pattern;

use super::viewport::Viewport;
use super::{ghosts, ship_tip};
use crate::app::ui::FrameContext;

/// Outlines the spaceship and draws its lane. `hovered` is the index of the outcome whose picture
/// the pointer is on, and that outcome is drawn as ghosts.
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
    let outline_with_lane = |ship: &Pattern, colour| {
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
        Some((_, variant)) => outline_with_lane(&variations.ship_in(variant), colours.accent),
        None => outline_with_lane(&variations.ship.object.pattern, colours.accent),
    }
    let Some((index, outcome)) = hovered.and_then(|at| Some((at, variations.outcomes.get(at)?)))
    else {
        return;
    };
    // An outcome's picture is of its first variant, so it is wrong once another has been applied.
    if applied.is_some_and(|(same, variant)| same == index && variant != outcome.variants[0]) {
        return;
    }
    ghosts::outlines(painter, viewport, &outcome.picture, colours.outcome);
    let ship = variations.ship_in(outcome.variants[0]);
    ghosts::outlines(painter, viewport, &ship, colours.accent);
    outline_with_lane(&ship, colours.accent.gamma_multiply(0.5));
}
