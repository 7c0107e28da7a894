//! The populations of the generations that have been on screen, for the plot.

use std::sync::Arc;

use petri::{BigInt, Snapshot};

const MAX_SAMPLES: usize = 4096;
/// The approximate size of a sample: two big integers, and what each has on the heap.
const BYTES_PER_SAMPLE: usize = 128;

/// Pairs of generation and population, in order of generation.
#[derive(Clone, Debug, Default)]
pub(super) struct Samples(Arc<Vec<(BigInt, BigInt)>>);

impl Samples {
    pub(super) fn all(&self) -> &[(BigInt, BigInt)] {
        &self.0
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len() * BYTES_PER_SAMPLE
    }

    pub(super) fn add(&mut self, snapshot: &Snapshot) {
        let generation = snapshot.generation();
        if let Err(at) = self.0.binary_search_by_key(&generation, |(known, _)| known) {
            let sample = (generation.clone(), snapshot.pattern().population());
            Arc::make_mut(&mut self.0).insert(at, sample);
        }
        if self.0.len() > MAX_SAMPLES {
            self.thin();
        }
    }

    pub(super) fn drop_from(&mut self, generation: &BigInt) {
        Arc::make_mut(&mut self.0).retain(|(earlier, _)| earlier < generation);
    }

    /// Drops samples so that the rest are spread more evenly in time. It never drops two in a row,
    /// and keeps the first and the last.
    fn thin(&mut self) {
        let samples = Arc::make_mut(&mut self.0);
        let Some(last) = samples.pop() else {
            return;
        };
        let spacing = (&last.0 - &samples[0].0) / (MAX_SAMPLES / 2);
        let mut kept = samples[0].0.clone();
        let mut may_drop = false;
        samples.retain(|(generation, _)| {
            let is_dropped = may_drop && generation - &kept <= spacing;
            if !is_dropped {
                kept = generation.clone();
            }
            may_drop = !is_dropped;
            !is_dropped
        });
        samples.push(last);
    }
}
