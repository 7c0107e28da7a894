//! Every generation so far, with the edits made on the way.
//!
//! Only the seed and the edits are facts. Any generation is found by running on from the seed and
//! making each edit in its turn, and checkpoints merely shorten that run.

use std::sync::Arc;

use petri::{BigInt, Pattern, Rule, Snapshot};

use super::checkpoints::{Checkpoint, Checkpoints};
use super::is_same;
use super::patch::Patch;
use super::samples::Samples;

/// All that is needed to find every generation again.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    pub seed: Snapshot,
    /// One for each later generation that was edited, in order.
    pub patches: Vec<Arc<Patch>>,
}

impl Facts {
    /// Whether the two are one value, without comparing cells.
    pub fn is_same(&self, other: &Facts) -> bool {
        is_same(&self.seed, &other.seed)
            && self.patches.len() == other.patches.len()
            && self.shared_patches(other) == self.patches.len()
    }

    /// How many patches the two begin with in common.
    fn shared_patches(&self, other: &Facts) -> usize {
        let pairs = self.patches.iter().zip(&other.patches);
        pairs.take_while(|(a, b)| Arc::ptr_eq(a, b)).count()
    }

    /// About how much memory these hold that `other` does not.
    pub fn bytes_beyond(&self, other: &Facts) -> usize {
        let own_patches = self.patches.iter().enumerate();
        let patches: usize = own_patches
            .skip(self.shared_patches(other))
            .map(|(at, patch)| patch.bytes_beyond(other.patches.get(at).map(|other| &**other)))
            .sum();
        patches + self.seed.pattern().bytes_beyond(other.seed.pattern())
    }
}

impl From<Snapshot> for Facts {
    fn from(seed: Snapshot) -> Self {
        Self {
            seed,
            patches: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Timeline {
    facts: Facts,
    checkpoints: Checkpoints,
    samples: Samples,
    now: Snapshot,
}

impl Timeline {
    pub fn new(seed: Snapshot) -> Self {
        Self::resumed(seed.clone().into(), seed)
    }

    /// `now` must follow from the facts.
    pub fn resumed(facts: Facts, now: Snapshot) -> Self {
        let mut samples = Samples::default();
        samples.add(&facts.seed);
        samples.add(&now);
        let mut timeline = Self {
            facts,
            checkpoints: Checkpoints::default(),
            samples,
            now,
        };
        timeline.checkpoint_now();
        timeline
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    pub fn seed(&self) -> &Snapshot {
        &self.facts.seed
    }

    pub fn is_past_seed(&self) -> bool {
        self.now.generation() > self.seed().generation()
    }

    pub fn has_later_edits(&self) -> bool {
        !self.facts.patches.is_empty()
    }

    /// The generations after the seed that were edited, in order.
    pub fn edited_generations(&self) -> impl Iterator<Item = &BigInt> {
        self.facts.patches.iter().map(|patch| &patch.generation)
    }

    /// The last generation that was edited, or else the seed's.
    pub fn last_edit(&self) -> &BigInt {
        let last = self.facts.patches.last();
        last.map_or(self.seed().generation(), |patch| &patch.generation)
    }

    /// The rule that was chosen last, which holds from the last edit on.
    pub fn last_rule(&self) -> &Rule {
        let last = self.facts.patches.last();
        last.map_or(self.seed().rule(), |patch| &patch.rule)
    }

    /// Whether cells were drawn or erased after the seed. A change of rule alone is not counted.
    pub fn has_later_drawing(&self) -> bool {
        self.facts.patches.iter().any(|patch| {
            !patch.added.is_empty() || !patch.cleared.as_ref().is_some_and(Pattern::is_empty)
        })
    }

    /// Generation and population, for those that have been on screen.
    pub fn samples(&self) -> &[(BigInt, BigInt)] {
        self.samples.all()
    }

    /// The latest generation that has been reached.
    pub fn furthest(&self) -> &BigInt {
        let sampled = self.samples().last().map(|(generation, _)| generation);
        sampled
            .unwrap_or(self.now.generation())
            .max(self.last_edit())
    }

    /// The latest known snapshot on the way to that generation. Before the seed, the seed. Edits may
    /// lie between the two, so go on from it by [`run_through`](super::run_through).
    pub fn base_for(&self, generation: &BigInt) -> Snapshot {
        let checkpoint = self.checkpoints.latest_until(generation);
        let known = checkpoint
            .map(|checkpoint| &checkpoint.snapshot)
            .into_iter()
            .chain([&self.now])
            .filter(|snapshot| snapshot.generation() <= generation)
            .max_by_key(|snapshot| snapshot.generation())
            .unwrap_or(self.seed());
        let replaces_all =
            |patch: &&Arc<Patch>| patch.cleared.is_none() && patch.generation <= *generation;
        match self.facts.patches.iter().rfind(replaces_all) {
            Some(patch) if patch.generation > *known.generation() => patch.apply(&Pattern::new()),
            _ => known.clone(),
        }
    }

    /// Changes the generation on screen, and drops the future.
    pub fn edit(&mut self, edited: Snapshot) {
        let generation = edited.generation().clone();
        let patches = &mut self.facts.patches;
        patches.retain(|patch| patch.generation <= generation);
        if generation == *self.facts.seed.generation() {
            self.facts.seed = edited.clone();
        } else {
            let change = Patch::between(&self.now, &edited);
            let patch = match patches.pop_if(|patch| patch.generation == generation) {
                Some(earlier) => earlier.then(change),
                None => change,
            };
            patches.push(Arc::new(patch));
        }
        let replaced = self.checkpoints.latest_until(&generation);
        let replaced_bytes = replaced
            .filter(|checkpoint| *checkpoint.snapshot.generation() == generation)
            .map(|checkpoint| checkpoint.bytes);
        self.checkpoints.drop_from(&generation);
        self.samples.drop_from(&generation);
        match replaced_bytes {
            // Measuring again would walk the whole pattern for each cell of a stroke.
            Some(bytes) => {
                let change = edited.pattern().bytes_beyond(self.now.pattern());
                self.arrive(Checkpoint {
                    snapshot: edited,
                    bytes: bytes.max(change),
                });
            }
            None => {
                self.show(edited);
                self.checkpoint_now();
            }
        }
    }

    fn checkpoint_now(&mut self) {
        if !self.is_past_seed() {
            return;
        }
        let earlier = self.checkpoints.latest_until(self.now.generation());
        let earlier = earlier.map_or(self.seed(), |checkpoint| &checkpoint.snapshot);
        let bytes = self.now.pattern().bytes_beyond(earlier.pattern());
        self.checkpoints.add(Checkpoint {
            snapshot: self.now.clone(),
            bytes,
        });
    }

    /// Moves to a generation that has just been found.
    pub fn arrive(&mut self, checkpoint: Checkpoint) {
        self.show(checkpoint.snapshot.clone());
        if self.is_past_seed() {
            self.checkpoints.add(checkpoint);
        }
    }

    /// Moves to a snapshot of this timeline.
    pub fn show(&mut self, snapshot: Snapshot) {
        self.samples.add(&snapshot);
        self.now = snapshot;
    }

    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.bytes()
    }

    /// About how much memory the generation on screen holds beyond the checkpoint before it.
    pub fn fresh_bytes(&self) -> usize {
        let latest = self.checkpoints.latest_until(self.now.generation());
        latest.map_or(0, |checkpoint| checkpoint.bytes)
    }

    /// Drops the checkpoints that would be missed least, until they fit.
    pub fn thin(&mut self, budget: usize) {
        let last = self.furthest().clone();
        let span = [self.facts.seed.generation(), self.now.generation(), &last];
        self.checkpoints.thin(budget, span);
    }

    pub(super) fn without_checkpoints(&self) -> Self {
        Self {
            facts: self.facts.clone(),
            checkpoints: Checkpoints::default(),
            samples: self.samples.clone(),
            now: self.now.clone(),
        }
    }

    /// About how much memory is held by what could be found again, beyond what `other` shows.
    pub(super) fn derived_bytes(&self, other: &Snapshot) -> usize {
        if self.is_past_seed() {
            self.samples.bytes() + self.now.pattern().bytes_beyond(other.pattern())
        } else {
            self.samples.bytes()
        }
    }

    /// Takes over the checkpoints from before the two timelines part.
    pub(super) fn inherit_checkpoints(&mut self, other: &Timeline) {
        if !is_same(self.seed(), other.seed()) {
            return;
        }
        let shared = self.facts.shared_patches(&other.facts);
        let parting = [&self.facts, &other.facts]
            .into_iter()
            .filter_map(|facts| Some(&facts.patches.get(shared)?.generation))
            .min();
        self.checkpoints = other.checkpoints.clone();
        if let Some(parting) = parting {
            self.checkpoints.drop_from(parting);
        }
    }
}
