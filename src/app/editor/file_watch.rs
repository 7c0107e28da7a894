//! Noticing when a tab's file is deleted or changed by something else. The tab may then hold the only
//! copy of its pattern.

use super::context::Window;
use super::tabs::Tabs;
use super::{Job, JobKind, Sighting};

/// An idle window draws no frames, and so looks again only when it is next used.
const SECONDS_BETWEEN_LOOKS: f64 = 2.0;

#[derive(Default)]
pub struct FileWatch {
    last_look: f64,
}

impl FileWatch {
    pub(super) fn reconcile(&mut self, tabs: &Tabs, window: &mut Window) {
        let is_due = window.out.time() - self.last_look > SECONDS_BETWEEN_LOOKS;
        if is_due && !window.out.is_busy_with(None, JobKind::Watching) {
            self.last_look = window.out.time();
            look(tabs, window);
        }
    }
}

/// Starts a look at the files of all tabs.
pub(super) fn look(tabs: &Tabs, window: &mut Window) {
    let files: Vec<Sighting> = tabs
        .iter()
        .filter_map(|tab| tab.origin().last_sighting())
        .collect();
    if !files.is_empty() {
        window.out.start(None, Job::Watch(files));
    }
}
