//! Quitting asks nothing, unless some work would then be neither saved nor in recovery.

use super::context::Window;
use super::tabs::Tabs;
use super::{Dialog, Effect};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Quitting {
    #[default]
    No,
    /// Saves and slow edits are ending.
    Finishing,
    /// The last autosaves are being written.
    Flushing,
}

impl Quitting {
    pub(super) fn begin(&mut self, tabs: &mut Tabs, window: &mut Window) {
        window.dialogs.clear();
        for tab in tabs.iter_mut() {
            tab.wind_up(window);
        }
        *self = Self::Finishing;
    }

    pub(super) fn reconcile(&mut self, window: &mut Window) {
        let tasks = window.out.tasks();
        if *self == Self::Finishing && !tasks.iter().any(|task| task.kind.must_finish()) {
            window.out.push(Effect::FlushAutosaves);
            *self = Self::Flushing;
        }
    }

    /// `fault` is why some work is not on the disk.
    pub(super) fn flushed(&mut self, fault: Option<String>, tabs: &Tabs, window: &mut Window) {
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
            _ => window.out.push(Effect::Quit),
        }
    }
}
