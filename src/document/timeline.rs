//! Every generation so far, with the edits made on the way.
//!
//! Only the seed and the edits are facts. Any generation is found by running on from the seed and
//! making each edit in its turn, and checkpoints merely shorten that run.

use std::sync::Arc;

use petri::{BigInt, Pattern, Point, Rule, Snapshot};

use super::checkpoints::{Checkpoint, Checkpoints};
use super::is_same;
use super::patch::Patch;
use super::samples::Samples;

/// The seed and the edits, which are all that is needed to find every generation again.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    pub seed: Snapshot,
    /// One patch for each later generation that was edited, in order.
    pub patches: Vec<Arc<Patch>>,
}

impl Facts {
    /// Returns whether the two are copies of one value. This is quick, as no cells are compared.
    pub fn is_same(&self, other: &Facts) -> bool {
        is_same(&self.seed, &other.seed)
            && self.patches.len() == other.patches.len()
            && self.shared_patches(other) == self.patches.len()
    }

    /// Returns the number of patches at the start that the two have in common.
    fn shared_patches(&self, other: &Facts) -> usize {
        let pairs = self.patches.iter().zip(&other.patches);
        pairs.take_while(|(a, b)| Arc::ptr_eq(a, b)).count()
    }

    /// Estimates the memory that these facts hold and `other` does not.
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

    /// Makes a timeline that is already at `now`, which must follow from the facts.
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

    /// Returns a timeline that begins with `start`, and has no edits but a post's pastes. Those
    /// move by `shift`, as the seed has if it was centred on a new board.
    pub(super) fn restarted(&self, start: Snapshot, shift: &Point) -> Self {
        let under_its_rule = |patch: &Arc<Patch>| {
            let added = Snapshot::new(patch.added.translated(shift), patch.rule.clone());
            Arc::new(Patch {
                rule: start.rule().clone(),
                added: added.with_rule(start.rule().clone()).pattern().clone(),
                cleared: patch.cleared.as_ref().map(|cells| cells.translated(shift)),
                ..Patch::clone(patch)
            })
        };
        let pastes = self.facts.patches.iter().filter(|patch| patch.is_from_post);
        let mut timeline = Self::new(start.clone());
        timeline.facts.patches = pastes.map(under_its_rule).collect();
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

    /// Returns the generations after the seed that were edited, in order.
    pub fn edited_generations(&self) -> impl Iterator<Item = &BigInt> {
        self.facts.patches.iter().map(|patch| &patch.generation)
    }

    /// Returns the last generation that was edited, or else the seed's generation.
    pub fn last_edit(&self) -> &BigInt {
        let last = self.facts.patches.last();
        last.map_or(self.seed().generation(), |patch| &patch.generation)
    }

    /// Returns the generation that Save writes, under [`last_rule`](Self::last_rule). It is the
    /// last one in which cells were edited. A change of rule alone does not count, so a user who
    /// draws, runs and then changes the rule still saves the cells as they were drawn. The change
    /// does count if the last rule might not hold the earlier cells, because it has fewer states,
    /// other marks or a board of another size.
    pub fn generation_to_save(&self) -> &BigInt {
        let (patches, last) = (&self.facts.patches, self.last_rule());
        let area = |rule: &Rule| rule.board().map(|board| board.rect());
        let fits = |rule: &Rule| {
            rule.states() <= last.states()
                && rule.marks() == last.marks()
                && area(rule) == area(last)
        };
        let rule_before = |at: usize| match at.checked_sub(1) {
            Some(before) => &patches[before].rule,
            None => self.seed().rule(),
        };
        let edited =
            (0..patches.len()).rfind(|&at| patches[at].changes_cells() || !fits(rule_before(at)));
        edited.map_or(self.seed().generation(), |at| &patches[at].generation)
    }

    /// Returns the rule that was chosen last, which holds from the last edit on.
    pub fn last_rule(&self) -> &Rule {
        let last = self.facts.patches.last();
        last.map_or(self.seed().rule(), |patch| &patch.rule)
    }

    /// Returns whether cells were drawn or erased after the seed. A change of rule alone does not
    /// count, and nor does a post's paste.
    pub fn has_later_drawing(&self) -> bool {
        self.facts
            .patches
            .iter()
            .any(|patch| patch.changes_cells() && !patch.is_from_post)
    }

    /// Returns pairs of generation and population, for generations that have been on screen.
    pub fn samples(&self) -> &[(BigInt, BigInt)] {
        self.samples.all()
    }

    /// Returns the latest generation that has been reached.
    pub fn furthest(&self) -> &BigInt {
        let sampled = self.samples().last().map(|(generation, _)| generation);
        sampled
            .unwrap_or(self.now.generation())
            .max(self.last_edit())
    }

    /// Returns the latest known snapshot at or before a generation, or the seed if the generation
    /// is earlier than that. Edits may lie between the snapshot and the generation, so go on from
    /// it with [`run_through`](super::run_through).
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

    /// Replaces the generation on screen with an edited one, and drops all later edits and
    /// checkpoints.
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

    /// Moves to a generation that has just been computed, and keeps it as a checkpoint.
    pub fn arrive(&mut self, checkpoint: Checkpoint) {
        self.show(checkpoint.snapshot.clone());
        if self.is_past_seed() {
            self.checkpoints.add(checkpoint);
        }
    }

    /// Moves to a snapshot that belongs to this timeline, without keeping a checkpoint.
    pub fn show(&mut self, snapshot: Snapshot) {
        self.samples.add(&snapshot);
        self.now = snapshot;
    }

    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.bytes()
    }

    /// Estimates the memory that the generation on screen holds beyond the checkpoint before it.
    pub fn fresh_bytes(&self) -> usize {
        let latest = self.checkpoints.latest_until(self.now.generation());
        latest.map_or(0, |checkpoint| checkpoint.bytes)
    }

    /// Drops the checkpoints that would be missed least, until the rest fit the budget.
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

    /// Estimates the memory held by what could be computed again: the samples, and the part of the
    /// generation on screen that `other` does not share.
    pub(super) fn derived_bytes(&self, other: &Snapshot) -> usize {
        if self.is_past_seed() {
            self.samples.bytes() + self.now.pattern().bytes_beyond(other.pattern())
        } else {
            self.samples.bytes()
        }
    }

    /// Takes over the checkpoints of `other` from before the first edit in which the timelines
    /// differ.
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
