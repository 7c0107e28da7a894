//! Which commands would do something, and so are not greyed out.

use super::edit::editing::Editing;
use super::edit::rules;
use super::time::playback::Playback;
use crate::app::editor::{
    Command, EditCommand, Export, FileCommand, Form, RunCommand, ViewCommand,
};

pub fn has_something_to_do(command: Command, editing: &Editing, playback: &Playback) -> bool {
    use {EditCommand as E, FileCommand as F, RunCommand as R};
    let (document, timeline) = (editing.document(), &editing.document().timeline);
    let has_cells = !document.now().pattern().is_empty() || document.floating.is_some();
    let has_a_past = timeline.is_past_seed() || timeline.has_later_edits();
    match command {
        Command::File(F::Export(Export::Populations)) => timeline.samples().len() > 1,
        Command::Edit(E::Undo) => editing.can_undo() || document.floating.is_some(),
        Command::Rule(command) => rules::is_enabled(command, document.now().rule()),
        Command::Edit(E::Redo) => editing.can_redo(),
        Command::Edit(
            E::Cut
            | E::Delete
            | E::ClearOutside
            | E::Invert
            | E::Turn(_)
            | E::AdvanceSelection
            | E::RewindSelection
            | E::Snap
            | E::AdvanceOutside
            | E::ShrinkSelection,
        )
        | Command::View(ViewCommand::FitSelection) => document.active_rect().is_some(),
        Command::Edit(E::Copy | E::SelectAll)
        | Command::Analyse(_)
        | Command::Edit(E::CopyAs(_))
        | Command::Show(Form::Gif)
        | Command::Show(Form::Stamp | Form::Shift)
        | Command::File(F::Export(Export::Gif)) => has_cells,
        Command::Edit(E::Clear) => has_cells || has_a_past,
        Command::Run(R::StepBack | R::PreviousGeneration) => {
            timeline.is_past_seed() || playback.target().is_some()
        }
        Command::Run(R::WindBack) => has_cells && !has_a_past,
        Command::Run(R::MakeSeed) => timeline.is_past_seed(),
        Command::Run(R::Reset) => has_a_past || playback.is_running(),
        Command::Run(R::BackToLastEdit) => document.now().generation() != timeline.last_edit(),
        _ => true,
    }
}
