//! The caption that tells what will come of placing the floating cells.

use egui::{Align2, Painter, Rect, Vec2, vec2};
use petri::internal::Reaction;

use super::captions::Plate;
use super::viewport::Viewport;
use crate::app::editor::{Command, EditCommand};
use crate::app::jobs::JobKind;
use crate::app::ui::FrameContext;
use crate::document::Hold;

/// The caption's distance in points from the top of the view, which clears the selection's card.
const BELOW_THE_TOP: f32 = 98.0;

/// Paints the caption. It is not a widget, so the pointer passes through it.
pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    // While Snap searches, the line would be about a place that the piece is about to leave.
    if frame.app.is_busy_with(JobKind::SNAPPING) {
        return;
    }
    let (lookahead, colours) = (frame.tab.lookahead(), frame.colours);
    let report = lookahead.report().filter(|report| !report.line.is_empty());
    let result = report.map(|report| &report.result);
    let reaction = result.map(|result| &result.reaction);
    let piece = result.and_then(|result| result.piece.as_ref());
    let snap = frame.mention(Command::from(EditCommand::Snap));
    let floating = frame.tab.document().floating.as_ref();
    let is_pinned = floating.is_some_and(|cells| cells.hold == Hold::Pinned);
    let pinned = is_pinned
        .then(|| "It stays here now. A click places it, and the arrows move it.".to_owned());
    let may_snap = piece.is_some_and(|piece| piece.displacement == (0, 0))
        && !matches!(reaction, Some(Reaction::Survives { .. }));
    let hint = match frame.tab.snapping().position(frame.tab.document()) {
        Some((_, 1)) => Some("This is the only way that it survives here.".to_owned()),
        Some((position, count)) => Some(format!(
            "{position} of {count} ways. {snap} shows the next."
        )),
        None => may_snap.then(|| format!("{snap} snaps it to a spaceship's lane.")),
    };
    let stripped = (frame
        .tab
        .snapping()
        .has_left_out_signal(frame.tab.document()))
    .then(|| "The signal that came with it is left out.".to_owned());
    // Each line has the colour of the cells that it describes.
    let colour = match reaction {
        _ if result.is_some_and(|result| result.damage.is_some()) => colours.danger,
        _ if result.is_some_and(|result| result.signal.is_some()) => colours.accent,
        Some(Reaction::Destroyed { .. }) => colours.danger,
        Some(Reaction::Survives { .. }) => colours.accent,
        Some(Reaction::Makes { .. }) => colours.outcome,
        Some(Reaction::Misses | Reaction::Continues) | None => colours.text,
    };
    let colour = if lookahead.is_current() {
        colour
    } else {
        colour.gamma_multiply(0.7)
    };
    let line = report.map(|report| (report.line.clone(), colour));
    let details = report.into_iter().flat_map(|report| &report.details);
    let casualties = report.and_then(|report| report.casualties.clone());
    let made = report.and_then(|report| report.result.gained.bounds());
    let legend = made
        .as_ref()
        .map(|_| "The violet outlines are what it will make.");
    let lines = line
        .into_iter()
        .chain(details.map(|text| (text.clone(), colours.text)))
        .chain(legend.map(|text| (text.to_owned(), colours.outcome)))
        .chain(casualties.map(|text| (text, colours.warning)))
        .chain(
            hint.into_iter()
                .chain(stripped)
                .chain(pinned)
                .map(|hint| (hint, colours.faint)),
        );
    let Some(plate) = Plate::new(painter, viewport, lines) else {
        return;
    };
    let watched = [frame.tab.document().active_rect(), made];
    let watched = watched.iter().flatten().map(|cells| viewport.place(cells));
    let place = clear_place(plate.size(), watched.collect(), frame, viewport);
    plate.paint(painter, viewport, place, colours.panel);
}

/// Chooses the caption's place. That is normally the foot of the view, where a fitted pattern
/// leaves room. The caption moves to the top to avoid notices, or the `watched` cells that it
/// describes.
fn clear_place(
    size: Vec2,
    watched: Vec<Rect>,
    frame: &FrameContext<'_>,
    viewport: &Viewport,
) -> Rect {
    let foot = Align2::CENTER_BOTTOM.align_size_within_rect(size, viewport.rect.shrink(6.0));
    let top = viewport.rect.center_top() + vec2(0.0, BELOW_THE_TOP);
    let top = Align2::CENTER_TOP.anchor_size(top, size);
    let covers = |place: Rect| watched.iter().any(|cells| cells.intersects(place));
    let has_card = frame.app.notices().next().is_some();
    if has_card || covers(foot) && !covers(top) {
        top
    } else {
        foot
    }
}
