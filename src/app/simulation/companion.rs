//! Runs another tab's timeline in step with the one on screen, and tells how the two differ.

use std::sync::Arc;

use petri::internal::Comparison;
use petri::{BigInt, Control, Options, RunError, Snapshot, Universe};

use crate::document::{Checkpoint, Patch, Timeline, run_through};

/// Another tab's timeline, from some generation on.
#[derive(Clone, Debug)]
pub struct Companion {
    start: Snapshot,
    patches: Vec<Arc<Patch>>,
}

impl Companion {
    /// Takes what is needed to run a timeline to `generation` and beyond.
    pub fn of(timeline: &Timeline, generation: &BigInt) -> Self {
        Self {
            start: timeline.base_for(generation),
            patches: timeline.facts().patches.clone(),
        }
    }
}

/// How the companion differs from the screen in one generation.
#[derive(Clone, Debug)]
pub struct Difference {
    pub shown: Snapshot,
    pub companion: Checkpoint,
    /// The missing cells are those that the companion lacks or has in another state, and the extra
    /// cells are those that only it has.
    pub comparison: Comparison,
}

pub struct CompanionRun {
    universe: Universe,
    patches: Vec<Arc<Patch>>,
    /// The last snapshot, against which the memory of the next is measured.
    latest: Snapshot,
}

impl CompanionRun {
    pub fn new(companion: Companion, options: Options) -> Self {
        Self {
            universe: Universe::with_options(companion.start.clone(), options),
            patches: companion.patches,
            latest: companion.start,
        }
    }

    /// Runs to `target`. A timeline that starts later than that waits where it is.
    pub fn advance_to(&mut self, target: &BigInt, control: &Control) -> Result<(), RunError> {
        if self.universe.generation() >= target {
            return Ok(());
        }
        run_through(&mut self.universe, &self.patches, target, control)
    }

    /// Compares the live cells of the two, if the companion is at the same generation.
    pub fn difference_from(&mut self, shown: &Snapshot) -> Option<Difference> {
        if self.universe.generation() != shown.generation() {
            return None;
        }
        let snapshot = self.universe.snapshot();
        let bytes = snapshot.pattern().bytes_beyond(self.latest.pattern());
        self.latest = snapshot.clone();
        let (ours, theirs) = (shown.live_cells(), snapshot.live_cells());
        Some(Difference {
            shown: shown.clone(),
            companion: Checkpoint { snapshot, bytes },
            comparison: Comparison {
                missing: ours.changes_from(&theirs),
                extra: theirs.without(&ours),
                mistake: None,
            },
        })
    }
}
