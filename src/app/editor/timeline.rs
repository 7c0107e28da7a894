//! Every generation so far, with the edits made on the way.
//!
//! Only the seed and the edited generations are facts. Any other generation is found by running on
//! from the last fact before it, and checkpoints merely shorten that run. They thin out with their
//! distance from the generation on screen.

use std::sync::Arc;

use num_traits::ToPrimitive;
use petri::{BigInt, Snapshot};

use crate::app::simulation::Checkpoint;

const MAX_CHECKPOINTS: usize = 128;
const MAX_SAMPLES: usize = 4096;

#[derive(Clone, Debug)]
pub struct Timeline {
    /// The seed, then each later generation as it was left by editing.
    edits: Vec<Snapshot>,
    /// In order of generation, as are the samples.
    checkpoints: Vec<Checkpoint>,
    /// Generation and population, for those that have been on screen.
    samples: Arc<Vec<(BigInt, BigInt)>>,
    now: Snapshot,
}

/// Whether the two are one value, without comparing cells.
pub fn is_same(a: &Snapshot, b: &Snapshot) -> bool {
    a.pattern().is_same(b.pattern()) && a.generation() == b.generation() && a.rule() == b.rule()
}

fn distance(a: &BigInt, b: &BigInt) -> f64 {
    (a - b).to_f64().unwrap_or(f64::MAX).abs()
}

impl Timeline {
    pub fn new(seed: Snapshot) -> Self {
        Self::resumed(vec![seed.clone()], seed)
    }

    /// `edits` must start with a seed no later than `now`.
    pub fn resumed(edits: Vec<Snapshot>, now: Snapshot) -> Self {
        let mut timeline = Self {
            edits,
            checkpoints: Vec::new(),
            samples: Arc::default(),
            now: now.clone(),
        };
        for snapshot in timeline.edits.clone().into_iter().chain([now]) {
            timeline.show(snapshot);
        }
        timeline
    }

    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    pub fn seed(&self) -> &Snapshot {
        &self.edits[0]
    }

    pub fn edits(&self) -> &[Snapshot] {
        &self.edits
    }

    pub fn samples(&self) -> &[(BigInt, BigInt)] {
        &self.samples
    }

    /// The latest generation that has been reached.
    pub fn furthest(&self) -> &BigInt {
        self.samples
            .last()
            .map_or(self.now.generation(), |(generation, _)| generation)
    }

    pub fn next_edit(&self) -> Option<&Snapshot> {
        self.edits
            .iter()
            .find(|edit| edit.generation() > self.now.generation())
    }

    /// The latest known snapshot from which that generation follows. Before the seed, the seed.
    pub fn base_for(&self, generation: &BigInt) -> &Snapshot {
        let known = self
            .checkpoints
            .iter()
            .map(|checkpoint| &checkpoint.snapshot)
            .chain([&self.now])
            .chain(&self.edits);
        known
            .filter(|snapshot| snapshot.generation() <= generation)
            .max_by_key(|snapshot| snapshot.generation())
            .unwrap_or(self.seed())
    }

    /// Changes the generation on screen, and drops the future.
    pub fn edit(&mut self, snapshot: Snapshot) {
        let generation = snapshot.generation();
        self.edits.retain(|edit| edit.generation() < generation);
        self.checkpoints
            .retain(|checkpoint| checkpoint.snapshot.generation() < generation);
        Arc::make_mut(&mut self.samples).retain(|(earlier, _)| earlier < generation);
        self.edits.push(snapshot.clone());
        self.show(snapshot);
    }

    /// Moves to a generation that the simulation has reached. If it was edited, the edit is shown.
    pub fn arrive(&mut self, checkpoint: Checkpoint) {
        let generation = checkpoint.snapshot.generation();
        if let Some(edit) = self
            .edits
            .iter()
            .find(|edit| edit.generation() == generation)
        {
            return self.show(edit.clone());
        }
        self.show(checkpoint.snapshot.clone());
        if let Err(at) = self
            .checkpoints
            .binary_search_by_key(&generation, |known| known.snapshot.generation())
        {
            self.checkpoints.insert(at, checkpoint);
        }
    }

    /// Moves to a snapshot of this timeline.
    pub fn show(&mut self, snapshot: Snapshot) {
        let samples = Arc::make_mut(&mut self.samples);
        if let Err(at) =
            samples.binary_search_by_key(&snapshot.generation(), |(generation, _)| generation)
        {
            samples.insert(
                at,
                (
                    snapshot.generation().clone(),
                    snapshot.pattern().population(),
                ),
            );
        }
        if samples.len() > MAX_SAMPLES {
            // Evenly in time, but never so that more than half go.
            let spacing = (&samples[samples.len() - 1].0 - &samples[0].0) / (MAX_SAMPLES / 2);
            let (mut kept, mut skipped) = (samples[0].0.clone() - &spacing, false);
            let last = samples.pop();
            samples.retain(|(generation, _)| {
                skipped = !skipped
                    && generation - &kept <= spacing
                    && *generation != *self.edits[0].generation();
                if !skipped {
                    kept = generation.clone();
                }
                !skipped
            });
            samples.extend(last);
        }
        self.now = snapshot;
    }

    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints
            .iter()
            .map(|checkpoint| checkpoint.bytes)
            .sum()
    }

    /// Drops the checkpoints that would be missed least, until they fit.
    pub fn thin(&mut self, budget: usize) {
        while self.checkpoints.len() > MAX_CHECKPOINTS
            || (self.checkpoint_bytes() > budget && !self.checkpoints.is_empty())
        {
            let generation = |at: usize| {
                self.checkpoints
                    .get(at)
                    .map(|checkpoint| checkpoint.snapshot.generation())
            };
            let worth = |at: usize| {
                let (before, after) = (
                    generation(at.wrapping_sub(1)).unwrap_or(self.seed().generation()),
                    generation(at + 1).unwrap_or(self.furthest()),
                );
                distance(after, before)
                    / (1.0
                        + distance(
                            self.checkpoints[at].snapshot.generation(),
                            self.now.generation(),
                        ))
            };
            let (_, least) = (0..self.checkpoints.len())
                .map(|at| (worth(at), at))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or_default();
            let dropped = self.checkpoints.remove(least);
            // What the next one shared with it is now the next one's own.
            if let Some(next) = self.checkpoints.get_mut(least) {
                next.bytes = next.bytes.max(dropped.bytes);
            }
        }
    }

    pub fn without_checkpoints(&self) -> Self {
        Self {
            edits: self.edits.clone(),
            checkpoints: Vec::new(),
            samples: self.samples.clone(),
            now: self.now.clone(),
        }
    }

    /// Takes over the checkpoints from before the two timelines part.
    pub fn inherit_checkpoints(&mut self, other: &Timeline) {
        let shared = self
            .edits
            .iter()
            .zip(&other.edits)
            .take_while(|(a, b)| is_same(a, b))
            .count();
        let parting = [&self.edits, &other.edits]
            .into_iter()
            .filter_map(|edits| edits.get(shared))
            .map(Snapshot::generation)
            .min();
        let is_valid = |checkpoint: &&Checkpoint| {
            shared > 0 && parting.is_none_or(|parting| checkpoint.snapshot.generation() < parting)
        };
        self.checkpoints = other.checkpoints.iter().filter(is_valid).cloned().collect();
    }
}
