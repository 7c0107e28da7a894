//! The [`Ledger`] checks that no work is lost. It judges by the files on disk and the user's
//! answers, and does not trust the editor's own record of what is saved.

use std::collections::HashMap;
use std::path::PathBuf;

use petri::{Control, Seed, Snapshot, Universe};

use super::rig::Rig;
use crate::app::editor::*;
use crate::app::jobs::*;
use crate::document::{Facts, run_through};

#[derive(Default)]
pub struct Ledger {
    /// Each tab's facts after the last event, and its last edited pattern once that has been
    /// computed.
    tabs: HashMap<TabId, (Facts, Option<Snapshot>)>,
    /// What each file holds now, as it reads back.
    files: HashMap<PathBuf, Snapshot>,
    /// The tabs that were closed with "Don't save", which is never the highlighted button.
    given_up: Vec<TabId>,
}

/// Returns the cells as they were last edited, under the last rule. A later change to a rule with
/// other marks, fewer states or another area counts as an edit of the cells.
fn as_last_edited(facts: &Facts) -> Snapshot {
    let last = facts
        .patches
        .last()
        .map_or(facts.seed.rule(), |patch| &patch.rule);
    let limits = |rule: &petri::Rule| (rule.marks(), rule.board().map(|board| board.rect()));
    let (mut universe, mut edited) = (Universe::new(facts.seed.clone()), facts.seed.clone());
    for patch in &facts.patches {
        let before = universe.snapshot().rule().clone();
        run_through(
            &mut universe,
            &facts.patches,
            &patch.generation,
            &Control::new(),
        )
        .unwrap();
        if patch.changes_cells()
            || limits(&before) != limits(last)
            || before.states() > last.states()
        {
            edited = universe.snapshot();
        }
    }
    edited.with_rule(last.clone())
}

/// Whether a file holds the work. A format may drop the position and the generation, but no cell
/// and no part of the rule.
fn is_same_work(file: &Snapshot, work: &Snapshot) -> bool {
    let shape = |cells: &Snapshot| {
        let bounds = cells.pattern().bounds()?;
        Some(cells.pattern().translated(&-bounds.top_left()))
    };
    file.rule() == work.rule()
        && file.pattern().population() == work.pattern().population()
        && shape(file) == shape(work)
}

impl Ledger {
    pub fn read(&mut self, path: PathBuf) {
        match Seed::read(&std::fs::read(&path).unwrap()) {
            Ok(reading) => self.files.insert(path, reading.seed.snapshot),
            Err(_) => self.files.remove(&path),
        };
    }

    /// Notes any file that the event has written, or work that it gives up. Call this before the
    /// editor gets the event.
    pub fn note(&mut self, rig: &Rig, event: &Event) {
        match (event, rig.dialog()) {
            (Event::Finished(_, outcome), _)
                if let Outcome::Tab(TabAnswer::Write(WriteAnswer::Written(writing, _))) =
                    &**outcome =>
            {
                if matches!(writing.content, Content::Seed(..) | Content::Generation(_)) {
                    self.read(writing.path.clone());
                }
            }
            (Event::Answer(Answer::Secondary), Some(Dialog::Unsaved)) => {
                self.given_up.push(rig.tab().id());
            }
            _ => {}
        }
    }

    fn is_in_a_file(&self, facts: &Facts, last_edited: &mut Option<Snapshot>) -> bool {
        if facts.patches.is_empty() && facts.seed.pattern().is_empty() {
            return true;
        }
        let work = last_edited.get_or_insert_with(|| as_last_edited(facts));
        work.pattern().is_empty() || self.files.values().any(|file| is_same_work(file, work))
    }

    /// Every tab's last edit must be in a file or in recovery, and a closed tab's in a file.
    pub fn assert_nothing_is_lost(&mut self, rig: &Rig, seed: u64) {
        let mut closed = std::mem::take(&mut self.tabs);
        for tab in rig.app.tabs() {
            let facts = tab.document().timeline.facts();
            let known = closed
                .remove(&tab.id())
                .filter(|(known, _)| known.is_same(facts));
            let mut last_edited = known.and_then(|(_, cells)| cells);
            match rig.autosaves.get(&tab.id()) {
                Some(kept) => assert!(kept.facts().is_same(facts), "stale recovery, seed {seed}"),
                None => assert!(
                    self.is_in_a_file(facts, &mut last_edited),
                    "an edit is in no file and not in recovery, seed {seed}: {} has {last_edited:?}, and the files have {:?}",
                    tab.title(),
                    self.files
                ),
            }
            self.tabs.insert(tab.id(), (facts.clone(), last_edited));
        }
        for (id, (facts, _)) in closed {
            // Input that had been waiting may have changed the tab just before it closed.
            let at_closing = rig.app.closed_tab(id);
            let facts = at_closing.map_or(facts, |tab| tab.document().timeline.facts().clone());
            let is_safe = self.given_up.contains(&id) || self.is_in_a_file(&facts, &mut None);
            assert!(
                is_safe,
                "a tab closed with an edit that is in no file, seed {seed}"
            );
        }
    }
}
