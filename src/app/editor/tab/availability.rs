//! Decides whether a tab has what a command needs, so that the command is not greyed out.

use petri::internal::{Marks, Post};

use super::classroom::grading::Grading;
use super::edit::editing::Editing;
use super::time::playback::Playback;
use crate::app::editor::commands::conditions::TabNeed;

pub fn is_met(
    need: Option<TabNeed>,
    editing: &Editing,
    playback: &Playback,
    grading: &Grading,
    post: &Post,
) -> bool {
    let (document, timeline) = (editing.document(), &editing.document().timeline);
    let rule = document.now().rule();
    let has_cells = !document.now().pattern().is_empty() || document.floating.is_some();
    let has_a_past = timeline.is_past_seed() || timeline.has_later_edits();
    need.is_none_or(|need| match need {
        TabNeed::Cells => has_cells,
        TabNeed::ASelection => document.active_rect().is_some(),
        TabNeed::CellsOrAPast => has_cells || has_a_past,
        TabNeed::CellsAndNoPast => has_cells && !has_a_past,
        TabNeed::APastOrARun => has_a_past || playback.is_running(),
        TabNeed::ALaterGeneration => timeline.is_past_seed(),
        TabNeed::AStepBack => timeline.is_past_seed() || playback.target().is_some(),
        TabNeed::AnotherGeneration => document.now().generation() != timeline.last_edit(),
        TabNeed::AnEdit => editing.can_undo() || document.floating.is_some(),
        TabNeed::AnUndo => editing.can_redo(),
        TabNeed::APlainRule => rule.marks().is_none() && rule.marked(Marks::History).is_some(),
        TabNeed::Marks => rule.marks().is_some(),
        TabNeed::Pastes => post.has_pastes(),
        TabNeed::AnIsotropicRule => rule.is_isotropic(),
        TabNeed::CellsAndAnIsotropicRule => has_cells && rule.is_isotropic(),
        TabNeed::Samples => timeline.samples().len() > 1,
        TabNeed::Grades => grading.sheet().is_some(),
    })
}
