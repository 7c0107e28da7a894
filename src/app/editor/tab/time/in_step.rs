//! [`InStep`] compares the tab with another, which is run to the same generation.
//!
//! During play the simulation runs both, so that each report comes with its difference. After a
//! jump or an edit, a job catches the other tab up.

use petri::internal::Comparison;
use petri::{BigInt, Snapshot};

use crate::app::editor::TabId;
use crate::app::editor::shared::context::Context;
use crate::app::jobs::{CatchUpJob, JobKind};
use crate::app::simulation::{Companion, Difference};
use crate::document::{Facts, Timeline, is_same};

/// The memory for the other tab's checkpoints, which make stepping back quick.
const CHECKPOINT_BYTES: usize = 32 << 20;

/// Another tab, as it is at present.
#[derive(Clone, Debug)]
pub struct OtherTab {
    id: TabId,
    name: String,
    facts: Facts,
    now: Snapshot,
}

impl OtherTab {
    pub fn new(id: TabId, name: String, timeline: &Timeline) -> Self {
        Self {
            id,
            name,
            facts: timeline.facts().clone(),
            now: timeline.now().clone(),
        }
    }
}

pub struct InStep {
    other: TabId,
    name: String,
    /// This is a copy of the other tab's timeline, so comparing never moves that tab.
    timeline: Timeline,
    /// The latest difference, with the cells on screen that it is about.
    found: Option<(Snapshot, Comparison)>,
    /// The cells on screen for which a job was started.
    asked_about: Option<Snapshot>,
    is_current: bool,
}

impl InStep {
    pub fn with(other: OtherTab) -> Self {
        Self {
            other: other.id,
            name: other.name,
            timeline: Timeline::resumed(other.facts, other.now),
            found: None,
            asked_about: None,
            is_current: false,
        }
    }

    pub fn other(&self) -> TabId {
        self.other
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Returns the first generation that the other tab has.
    pub fn first_generation(&self) -> &BigInt {
        self.timeline.seed().generation()
    }

    /// Returns the difference in the generation on screen, once that is known.
    pub fn comparison(&self) -> Option<&Comparison> {
        let found = self.found.as_ref().filter(|_| self.is_current);
        found.map(|(_, comparison)| comparison)
    }

    /// Starts afresh if the other tab has been edited.
    pub fn follow(&mut self, other: OtherTab) {
        if other.facts.is_same(self.timeline.facts()) {
            self.name = other.name;
        } else {
            *self = Self::with(other);
        }
    }

    pub fn take(&mut self, difference: Difference) {
        self.timeline.arrive(difference.companion);
        self.timeline.thin(CHECKPOINT_BYTES);
        self.found = Some((difference.shown, difference.comparison));
    }

    /// Asks for the difference in the generation on screen, unless `is_busy` says that this is
    /// about to change. Returns false if the job has failed or was cancelled.
    pub fn reconcile(&mut self, now: &Snapshot, is_busy: bool, context: &mut Context<'_>) -> bool {
        self.is_current = (self.found.as_ref()).is_some_and(|(shown, _)| is_same(shown, now));
        let is_needed = !self.is_current && !is_busy && now.generation() >= self.first_generation();
        (self.asked_about).take_if(|asked| !is_needed || !is_same(asked, now));
        if self.asked_about.is_some() {
            return context.is_busy_with(JobKind::COMPARING);
        }
        context.cancel(JobKind::COMPARING);
        if is_needed {
            self.asked_about = Some(now.clone());
            context.start(CatchUpJob {
                companion: Companion::of(&self.timeline, now.generation()),
                shown: now.clone(),
            });
        }
        true
    }
}
