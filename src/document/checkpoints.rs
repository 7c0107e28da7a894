//! Generations that are kept only so that they need not be run again.

use num_traits::ToPrimitive;
use petri::{BigInt, Snapshot};

const MAX_CHECKPOINTS: usize = 128;

/// A snapshot, and about how much memory it holds beyond the one before it.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub snapshot: Snapshot,
    pub bytes: usize,
}

/// A timeline's checkpoints, in order of generation.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoints(Vec<Checkpoint>);

fn distance(a: &BigInt, b: &BigInt) -> f64 {
    (a - b).to_f64().unwrap_or(f64::MAX).abs()
}

impl Checkpoints {
    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    /// Returns the latest checkpoint at or before the given generation.
    pub(super) fn latest_until(&self, generation: &BigInt) -> Option<&Checkpoint> {
        self.0
            .iter()
            .rfind(|checkpoint| checkpoint.snapshot.generation() <= generation)
    }

    pub(super) fn add(&mut self, checkpoint: Checkpoint) {
        let generation = checkpoint.snapshot.generation();
        if let Err(at) = self
            .0
            .binary_search_by_key(&generation, |known| known.snapshot.generation())
        {
            self.0.insert(at, checkpoint);
        }
    }

    pub(super) fn drop_from(&mut self, generation: &BigInt) {
        self.0
            .retain(|checkpoint| checkpoint.snapshot.generation() < generation);
    }

    /// Drops the checkpoints that would be missed least, until the rest fit the budget. A
    /// checkpoint is worth more the wider the gap that it would leave, and the nearer it is to
    /// `now`. The timeline runs from `first` to `last`.
    pub(super) fn thin(&mut self, budget: usize, [first, now, last]: [&BigInt; 3]) {
        while self.0.len() > MAX_CHECKPOINTS || (self.bytes() > budget && !self.0.is_empty()) {
            let generation = |at: usize| self.0[at].snapshot.generation();
            let worth = |at: usize| {
                let before = if at == 0 { first } else { generation(at - 1) };
                let is_last = at + 1 == self.0.len();
                let after = if is_last { last } else { generation(at + 1) };
                distance(after, before) / (1.0 + distance(generation(at), now))
            };
            let (_, least) = (0..self.0.len())
                .map(|at| (worth(at), at))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or_default();
            let dropped = self.0.remove(least);
            // Memory that the next checkpoint shared with the dropped one now counts as its own.
            if let Some(next) = self.0.get_mut(least) {
                next.bytes = next.bytes.max(dropped.bytes);
            }
        }
    }
}
