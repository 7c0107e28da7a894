//! The line that tells what will come of the floating cells.

use egui::{Painter, vec2};
use petri::internal::Reaction;

use super::viewport::Viewport;
use super::{FrameContext, decorations};
use crate::app::editor::{Command, EditCommand};

/// Clear of the selection's card.
const BELOW_THE_TOP: f32 = 96.0;

/// It is only painted, so the pointer passes through it.
pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let (preview, colours) = (frame.tab.preview(), frame.colours);
    let outlook = preview.outlook().filter(|outlook| !outlook.line.is_empty());
    let reaction = outlook.map(|outlook| &outlook.consequence.reaction);
    let piece = outlook.and_then(|outlook| outlook.consequence.piece.as_ref());
    let key = frame.app.keymap().key(Command::Edit(EditCommand::Snap));
    let hint = key.and_then(
        |key| match frame.tab.snapping().position(frame.tab.document()) {
            Some((_, 1)) => Some("This is the only way that it survives here.".to_owned()),
            Some((position, count)) => {
                Some(format!("{position} of {count} ways. {key} shows the next."))
            }
            None if piece?.kind() == "still life"
                && !matches!(reaction?, Reaction::Survives { .. }) =>
            {
                Some(format!("{key} snaps it to a spaceship's lane."))
            }
            None => None,
        },
    );
    let colour = match reaction {
        Some(Reaction::Destroyed { .. }) => colours.warning,
        Some(Reaction::Survives { .. } | Reaction::Makes { .. }) => colours.accent,
        Some(Reaction::Misses | Reaction::Continues) | None => colours.text,
    };
    let colour = if preview.is_current() {
        colour
    } else {
        colour.gamma_multiply(0.7)
    };
    let line = outlook.map(|outlook| (outlook.line.clone(), colour));
    let lines = line
        .into_iter()
        .chain(hint.map(|hint| (hint, colours.faint)));
    let top = viewport.rect.center_top() + vec2(0.0, BELOW_THE_TOP);
    decorations::captions(painter, viewport, top, lines, colours.panel);
}
