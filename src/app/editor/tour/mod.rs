//! The tour leads a new user through the first ten minutes. It has a few `stops`, each of which
//! sets a small task in a tab that the tour opens.

pub mod stops;

use super::shared::context::WindowState;
use super::tabs::Tabs;
use super::{CheckCommand, Tab, TabCommand, TabEvent, TabId, Tool, TourCommand, ViewCommand};
use crate::app::simulation::Speed;
use crate::document::Facts;
use stops::{STOPS, Setting, Stop};

#[derive(Clone, Copy)]
pub struct Progress {
    /// The index of the current stop in `STOPS`.
    pub stop: usize,
    pub is_done: bool,
    tab: TabId,
}

#[derive(Default)]
pub struct Tour {
    progress: Option<Progress>,
}

impl Tour {
    /// Returns the tour's progress if `tab` is the tour's tab, since the tour is shown only there.
    pub fn progress_in(&self, tab: TabId) -> Option<Progress> {
        self.progress.filter(|progress| progress.tab == tab)
    }

    pub(super) fn command(
        &mut self,
        command: TourCommand,
        tabs: &mut Tabs,
        window: &mut WindowState,
    ) {
        let current = self.progress.map_or(0, |progress| progress.stop);
        let stop = match command {
            TourCommand::Start => 0,
            TourCommand::Back => current.saturating_sub(1),
            TourCommand::Again => current,
            TourCommand::Next => current + 1,
            TourCommand::End => STOPS.len(),
        };
        let left = self
            .progress
            .take()
            .filter(|_| command != TourCommand::Start);
        let left = left.and_then(|left| {
            let tab = tabs.get_mut(left.tab)?;
            tab.pause();
            let is_spare = !tab.is_in_use(window) && !holds_work(tab, &STOPS[left.stop]);
            if tab.checking().prediction().is_some() {
                tab.update(
                    TabEvent::Command(TabCommand::Check(CheckCommand::End)),
                    window,
                );
            }
            Some((left.tab, is_spare))
        });
        window.layout.set_explains(false);
        if stop >= STOPS.len() {
            return;
        }
        let tab = set_up(&STOPS[stop], window);
        self.progress = Some(Progress {
            stop,
            is_done: false,
            tab: tab.id(),
        });
        match left {
            Some((left, true)) => {
                tabs.add_after(left, tab);
                tabs.close(left, window);
            }
            Some((left, false)) => {
                tabs.add_after(left, tab);
                window
                    .notices
                    .inform("What you made at the last stop stays in its own tab.");
            }
            None => tabs.add(tab, window),
        }
    }

    pub(super) fn reconcile(&mut self, tabs: &mut Tabs, window: &mut WindowState) {
        let Some(progress) = &mut self.progress else {
            return;
        };
        let Some(tab) = tabs.iter_mut().find(|tab| tab.id() == progress.tab) else {
            self.progress = None;
            return;
        };
        progress.is_done |= (STOPS[progress.stop].is_done)(tab);
        // No task can be done on an empty board, least of all while it plays and kills each new
        // cell.
        if !progress.is_done && has_died_out(tab) && !tab.is_in_use(window) {
            tab.rewind(window);
            window
                .notices
                .inform("Every cell died, so they are back for another try.");
        }
    }
}

fn has_died_out(tab: &Tab) -> bool {
    let timeline = &tab.document().timeline;
    timeline.is_past_seed()
        && timeline.now().pattern().is_empty()
        && !timeline.has_later_edits()
        && !timeline.seed().pattern().is_empty()
}

/// Whether the user has done more in the stop's tab than its task asks.
fn holds_work(tab: &Tab, stop: &Stop) -> bool {
    let (document, given) = (tab.document(), stop.seed());
    let Facts { seed, patches } = document.timeline.facts();
    let rule = given.snapshot.rule();
    let mut changed = seed
        .pattern()
        .toggled(given.snapshot.pattern())
        .population();
    for patch in patches {
        match &patch.cleared {
            Some(cleared) if patch.rule == *rule => {
                changed += cleared.population() + patch.added.population();
            }
            _ => return true,
        }
    }
    changed > stop.drawn.into()
        || seed.rule() != rule
        || document.about != given.about
        || document.floating.is_some()
        || tab.origin().path().is_some()
}

fn set_up(stop: &Stop, window: &mut WindowState) -> Tab {
    const FAST: f64 = 120.0;
    let mut tab = Tab::staged(stop.seed(), stop.margin, window);
    window.tools.tool = Tool::Draw;
    window
        .layout
        .set_explains(stop.setting == Setting::Explained);
    let event = match stop.setting {
        Setting::Plain | Setting::Explained => return tab,
        Setting::Predicted => TabEvent::Command(TabCommand::Check(CheckCommand::Predict)),
        Setting::Followed => TabEvent::Command(TabCommand::View(ViewCommand::Follow)),
        Setting::Fast => TabEvent::SetSpeed(Speed::of_rate(FAST)),
    };
    tab.update(event, window);
    tab
}
