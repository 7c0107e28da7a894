//! Decides when an event may have its turn at the document.

use std::collections::VecDeque;

use petri::internal::Camera;

use crate::app::editor::commands::conditions::Access;
use crate::app::editor::shared::context::Context;
use crate::app::editor::{FileCommand, Pointer, Press, TabCommand, TabEvent, Tool};
use crate::app::jobs::{JobKind, Placing};
use crate::document::{Document, Floating};

/// Returns the access that an event needs. There is no catch-all arm, so that each new event has to
/// be thought about.
pub fn of(event: &TabEvent, document: &Document, camera: &Camera, tool: Tool) -> Access {
    let is_adrift = document.floating.as_ref().is_some_and(Floating::is_adrift);
    match event {
        TabEvent::Command(command) => command.facts().access,
        TabEvent::Cancel | TabEvent::Camera(_) | TabEvent::SetSpeed(_) | TabEvent::HideReading => {
            Access::Free
        }
        TabEvent::Pointer(Pointer::Down(press)) if lets_go(press, document, camera, tool) => {
            Access::CommitFloating
        }
        // Picking another pattern in the library is a change of mind, so the new pattern replaces
        // the pattern in hand.
        TabEvent::Stamp(_) | TabEvent::Paste(_, Placing::Stamp) if is_adrift => Access::Exclusive,
        // The rule may be changed to suit the pattern in hand, which stays there.
        TabEvent::SetRule(_) if is_adrift => Access::Exclusive,
        TabEvent::PasteInstead(_) if !document.has_lifted_cells() => Access::Exclusive,
        TabEvent::Pointer(_) | TabEvent::Shift(_) => Access::Exclusive,
        TabEvent::GoToGeneration(_)
        | TabEvent::Scrub(_)
        | TabEvent::SetStep(_)
        | TabEvent::SetRule(_)
        | TabEvent::Enclose(_)
        | TabEvent::FindRule(_)
        | TabEvent::SetAbout(_)
        | TabEvent::SetLabel(_)
        | TabEvent::Fill(_)
        | TabEvent::Paste(..)
        | TabEvent::PasteInstead(_)
        | TabEvent::Stamp(_)
        | TabEvent::Land
        | TabEvent::SaveStamp(_)
        | TabEvent::Retype(..)
        | TabEvent::CompareWith(_)
        | TabEvent::CompareInStep(_)
        | TabEvent::Grade(_)
        | TabEvent::ExportAt(_)
        | TabEvent::Highlight(_)
        | TabEvent::Seek { .. }
        | TabEvent::Vary(_)
        | TabEvent::Solve(_)
        | TabEvent::Debug(_)
        | TabEvent::Answered(..)
        | TabEvent::WriteTo { .. } => Access::CommitFloating,
    }
}

/// Whether a press beside lifted cells puts them down, to begin something else.
fn lets_go(press: &Press, document: &Document, camera: &Camera, tool: Tool) -> bool {
    let cell = camera.cell_at(press.at);
    let is_inside = document
        .active_rect()
        .is_some_and(|rect| rect.contains(&cell));
    document.has_lifted_cells()
        && (press.has_shift || press.has_ctrl || !is_inside && tool != Tool::Pan)
}

/// Adds an event to the queue. Of several pointer moves in a row only the last is kept, unless the
/// button is down and they may be drawing.
pub fn enqueue(deferred: &mut VecDeque<TabEvent>, event: TabEvent) {
    let last_button = deferred.iter().rev().find_map(|event| match event {
        TabEvent::Pointer(button @ (Pointer::Down(_) | Pointer::Up)) => Some(button),
        _ => None,
    });
    let is_move = |event: &TabEvent| matches!(event, TabEvent::Pointer(Pointer::Moved(_)));
    if is_move(&event) && !matches!(last_button, Some(Pointer::Down(_))) {
        deferred.pop_back_if(|last| is_move(last));
    }
    deferred.push_back(event);
}

pub fn must_wait(event: &TabEvent, is_stepping: bool, context: &Context<'_>) -> bool {
    let (needs_the_file, needs_the_step) = match event {
        TabEvent::Command(TabCommand::File(command)) => {
            (!matches!(command, FileCommand::Export(_)), true)
        }
        TabEvent::Answered(..) | TabEvent::WriteTo { .. } => (true, false),
        TabEvent::Command(
            TabCommand::Edit(_)
            | TabCommand::Selection(_)
            | TabCommand::Analyse(_)
            | TabCommand::Find(_)
            | TabCommand::Debug(_)
            | TabCommand::Check(_),
        ) => (false, true),
        _ => (false, false),
    };
    // Until a save ends, nobody knows what its file holds. And a command that follows a step is
    // meant for the generation which that step gives.
    let is_saving =
        context.is_busy_with(JobKind::SAVING) || context.is_busy_with(JobKind::REPLAYING);
    let is_closing = context.is_busy_with(JobKind::CHECKING_FILES);
    context.is_editing()
        || is_closing
        || (needs_the_file && is_saving)
        || (needs_the_step && is_stepping)
}
