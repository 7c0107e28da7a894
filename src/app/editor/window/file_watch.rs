//! [`FileWatch`] notices when something else deletes or changes the file of a tab or of its rule. A
//! tab whose file is gone may hold the only copy of its pattern.

use crate::app::editor::shared::context::WindowState;
use crate::app::editor::tabs::Tabs;
use crate::app::jobs::{CheckFilesJob, FileChanges, JobKind, RuleLook, Sighting};
use crate::storage::rule_file::Watch;

/// The least time between checks. An idle window draws no frames, and so checks again only when it
/// is next used.
const SECONDS_BETWEEN_LOOKS: f64 = 2.0;
/// A rule that is no longer in use is remembered for a while. Undo may bring it back, and the edit
/// that replaced it must not then be news again.
const REMEMBERED_RULES: usize = 32;

#[derive(Default)]
pub struct FileWatch {
    last_look: f64,
    /// What is known of each rule's files, with the most recently checked rule last.
    rules: Vec<RuleLook>,
}

impl FileWatch {
    pub fn reconcile(&mut self, tabs: &Tabs, window: &mut WindowState) {
        let is_due = window.out.time() - self.last_look > SECONDS_BETWEEN_LOOKS;
        let is_busy = |kind| window.out.is_busy_with(None, kind);
        // A running script has the tabs, and their rules cannot be changed.
        if is_due && !is_busy(JobKind::CHECKING_FILES) && !is_busy(JobKind::SCRIPT) {
            self.last_look = window.out.time();
            look(tabs, self.rules_in_use(tabs), window);
        }
    }

    fn rules_in_use(&self, tabs: &Tabs) -> Vec<RuleLook> {
        let mut looks: Vec<RuleLook> = Vec::new();
        for tab in tabs.iter() {
            let rule = tab.document().now().rule().on(None);
            if !rule.is_lookup() || looks.iter().any(|look| look.rule == rule) {
                continue;
            }
            let known = self.rules.iter().find(|look| look.rule == rule);
            looks.push(known.cloned().unwrap_or_else(|| RuleLook {
                pattern: tab.origin().path().map(Into::into),
                watch: Watch::of(&rule),
                rule,
                is_looked_up: false,
                news: None,
            }));
        }
        looks
    }

    pub fn finish(&mut self, changes: FileChanges, tabs: &mut Tabs, window: &mut WindowState) {
        for tab in tabs.iter_mut() {
            tab.take_sightings(&changes.patterns, window);
        }
        for mut look in changes.rules {
            if let Some(news) = look.news.take() {
                for tab in tabs
                    .iter_mut()
                    .filter(|tab| tab.document().now().rule().on(None) == look.rule)
                {
                    tab.take_rule_news(&news, window);
                }
            }
            self.rules.retain(|known| known.rule != look.rule);
            self.rules.push(look);
        }
        self.rules
            .drain(..self.rules.len().saturating_sub(REMEMBERED_RULES));
    }
}

/// Starts a job that checks the files of all tabs, and the files of `rules`.
pub fn look(tabs: &Tabs, rules: Vec<RuleLook>, window: &mut WindowState) {
    let files: Vec<Sighting> = tabs
        .iter()
        .filter_map(|tab| tab.origin().last_sighting())
        .collect();
    if !files.is_empty() || !rules.is_empty() {
        window.out.start_for_window(CheckFilesJob {
            patterns: files,
            rules,
        });
    }
}
