//! Growth that has no proof, and is only watched.
//!
//! Each time that the run doubles in length, the mean population over the new half is noted. Its
//! rises double in linear growth and quadruple in quadratic, whatever there was to start with.

use num_traits::ToPrimitive;

use crate::pattern::Pattern;

/// How a population grows with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// As a puffer's.
    Linear,
    /// As a breeder's or a spacefiller's.
    Quadratic,
    /// Such as a replicator's.
    Other,
}

impl Growth {
    /// "linear", "quadratic" or "other".
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
            Self::Other => "other",
        }
    }
}

/// Nothing is called growing before something as slow as c/64 could have crossed the pattern.
const SLOWEST_CROSSING: u64 = 64;
/// A run ends at this generation, or if that is later, after 16 such crossings.
const LONGEST_RUN: u64 = 1 << 24;
/// The same for growth of no clear order: several times the life of any known small methuselah.
const LONGEST_IRREGULAR_RUN: u64 = 1 << 19;
/// Growth of a clear order ends the run once it has added this many cells.
const AMPLE_CELLS: f64 = (1 << 17) as f64;

pub(crate) struct Trend {
    first_population: f64,
    /// The length of run after which everything has had time to take part.
    crossed_at: u64,
    /// The populations since the last doubling.
    samples: Vec<f64>,
    means: Vec<f64>,
}

fn population(pattern: &Pattern) -> f64 {
    pattern.population().to_f64().unwrap_or(f64::MAX)
}

impl Trend {
    /// From a pattern that has been run for that long.
    pub(crate) fn new(pattern: &Pattern, run: u64) -> Self {
        // Far enough for any pattern to be listed, and leaves room for the sums below.
        const MAX_SIDE: u64 = 1 << 46;
        let side = pattern.bounds().map_or(0, |bounds| {
            let side = bounds.width().max(bounds.height()).to_u64();
            side.map_or(MAX_SIDE, |side| side.min(MAX_SIDE))
        });
        Self {
            first_population: population(pattern),
            crossed_at: run + SLOWEST_CROSSING * side,
            samples: Vec::new(),
            means: Vec::new(),
        }
    }

    pub(crate) fn add_sample(&mut self, pattern: &Pattern) {
        self.samples.push(population(pattern));
    }

    /// The run has doubled since the last call.
    pub(crate) fn end_doubling(&mut self) {
        if !self.samples.is_empty() {
            let sum: f64 = self.samples.iter().sum();
            self.means.push(sum / self.samples.len() as f64);
            self.samples.clear();
        }
    }

    /// Linear or quadratic, if the last three rises agree on one to within 8%. Chaos that spreads
    /// is less even, and is quadratic if the means themselves quadruple to within 20%.
    pub(crate) fn order(&self) -> Option<Growth> {
        let [a, b, c, d] = *self.means.last_chunk()?;
        let rises = [b - a, c - b, d - c];
        let is_steady = |factor: f64| {
            let is_near = |two: &[f64]| (two[1] / two[0] / factor - 1.0).abs() < 0.08;
            rises[0] > 0.0 && rises.windows(2).all(is_near)
        };
        let orders = [(Growth::Linear, 2.0), (Growth::Quadratic, 4.0)];
        let found = orders.into_iter().find(|(_, factor)| is_steady(*factor));
        let is_spreading = [b / a, c / b, d / c]
            .iter()
            .all(|factor| (factor / 4.0 - 1.0).abs() < 0.2);
        found
            .map(|(order, _)| order)
            .or(is_spreading.then_some(Growth::Quadratic))
    }

    /// Whether there is no more to be learnt by going on.
    pub(crate) fn has_seen_enough(&self, run: u64) -> bool {
        let is_ample = |last: &f64| *last > AMPLE_CELLS + 8.0 * self.first_population;
        let is_clear = self.order().is_some() && self.means.last().is_some_and(is_ample);
        let is_irregular = self.order().is_none() && self.is_growing(run);
        let longest = if is_irregular {
            LONGEST_IRREGULAR_RUN
        } else {
            LONGEST_RUN
        };
        (is_clear && run >= self.crossed_at) || run >= longest.max(16 * self.crossed_at)
    }

    /// Whether it is still growing. A replicator's population swings, so with no clear order it is
    /// enough to have risen by half over each two doublings, three times running.
    pub(crate) fn is_growing(&self, run: u64) -> bool {
        let swings_upward =
            |means: &[f64; 7]| (0..3).all(|at| means[2 * at + 2] > 1.5 * means[2 * at]);
        run >= self.crossed_at
            && (self.order().is_some() || self.means.last_chunk().is_some_and(swings_upward))
    }
}
