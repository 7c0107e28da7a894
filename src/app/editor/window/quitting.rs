//! Quitting asks nothing, unless some work would then be neither saved nor in recovery, or a
//! hand-in or an export would be dropped.

use super::file_watch;
use crate::app::editor::shared::context::WindowState;
use crate::app::editor::tabs::Tabs;
use crate::app::editor::{Dialog, Effect};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Quitting {
    #[default]
    No,
    /// Saves and slow edits are ending, and the tabs' files are being checked once more.
    FinishingJobs,
    /// The last autosaves are being written.
    Flushing,
}

impl Quitting {
    pub fn begin(&mut self, tabs: &mut Tabs, window: &mut WindowState) {
        window.dialogs.clear();
        for tab in tabs.iter_mut() {
            tab.wind_up(window);
        }
        file_watch::look(tabs, Vec::new(), window);
        *self = Self::FinishingJobs;
    }

    pub fn reconcile(&mut self, tabs: &Tabs, window: &mut WindowState) {
        if !owes_a_file(tabs, window) {
            window
                .dialogs
                .withdraw(|dialog| matches!(dialog, Dialog::Unfinished));
        }
        let tasks = window.out.tasks();
        if *self == Self::FinishingJobs && !tasks.iter().any(|task| task.kind.must_finish()) {
            window.out.push(Effect::FlushAutosaves);
            *self = Self::Flushing;
        }
    }

    /// Quits now that the autosaves have been flushed, or asks first if something would be lost.
    /// `fault` says why some work could not be written.
    pub fn flushed(&mut self, fault: Option<String>, tabs: &Tabs, window: &mut WindowState) {
        if *self != Self::Flushing {
            return;
        }
        *self = Self::No;
        let unsaved = tabs.iter().find(|tab| tab.has_unsaved_work());
        match (fault, unsaved) {
            (Some(cause), Some(tab)) => {
                let dialog = Dialog::CannotAutosave(cause);
                window.dialogs.ask(Some(tab.id()), dialog);
            }
            _ if owes_a_file(tabs, window) => window.dialogs.ask(None, Dialog::Unfinished),
            _ => window.out.push(Effect::Quit),
        }
    }
}

fn owes_a_file(tabs: &Tabs, window: &WindowState) -> bool {
    let mut tasks = window.out.tasks().iter();
    tasks.any(|task| task.kind.owes_a_file())
        || tabs.iter().any(|tab| tab.exports().waiting().is_some())
}
