//! Classifies growth that cannot be proved, by watching the population.
//!
//! Each time that the run doubles in length, the mean population over the new half is noted. The
//! differences between successive means double in linear growth and quadruple in quadratic growth,
//! whatever the first population was.

use num_traits::ToPrimitive;

use crate::pattern::Pattern;

/// How a population grows with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// The population grows in proportion to time, as a puffer's does.
    Linear,
    /// The population grows with the square of time, as a breeder's or a spacefiller's does.
    Quadratic,
    /// The population grows in some other way, as a replicator's does.
    Other,
}

impl Growth {
    /// Returns "linear", "quadratic" or "other".
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
            Self::Other => "other",
        }
    }
}

/// A pattern is not said to grow until it has run this many generations for each cell of its longer
/// side. By then even a signal at c/64 has had time to cross it.
const SLOWEST_CROSSING: u64 = 64;
/// A run ends at this generation, or after 16 times the crossing time if that is later.
const LONGEST_RUN: u64 = 1 << 24;
/// This replaces `LONGEST_RUN` for growth that is neither linear nor quadratic. It is several times
/// the life of any known small methuselah.
const LONGEST_IRREGULAR_RUN: u64 = 1 << 19;
/// Linear or quadratic growth ends the run once it has added this many cells.
const AMPLE_CELLS: f64 = (1 << 17) as f64;

/// The record of a run's population, from which its growth is judged.
pub(crate) struct PopulationTrend {
    first_population: f64,
    /// The length of run by which a slow signal could have crossed the whole pattern.
    crossed_at: u64,
    /// The populations since the last doubling.
    samples: Vec<f64>,
    /// The mean population in each earlier doubling.
    means: Vec<f64>,
}

fn population(pattern: &Pattern) -> f64 {
    pattern.population().to_f64().unwrap_or(f64::MAX)
}

impl PopulationTrend {
    /// Starts a record at a pattern that has already been run for `run` generations.
    pub(crate) fn new(pattern: &Pattern, run: u64) -> Self {
        // This cap is wide enough for any pattern that can be listed, and keeps the sums below from
        // overflowing.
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

    /// Notes the mean of the samples. Call this each time that the run has doubled in length.
    pub(crate) fn end_doubling(&mut self) {
        if !self.samples.is_empty() {
            let sum: f64 = self.samples.iter().sum();
            self.means.push(sum / self.samples.len() as f64);
            self.samples.clear();
        }
    }

    /// Returns linear or quadratic growth, if the last three rises of the mean agree on it to
    /// within 8%. Spreading chaos is less even, so it counts as quadratic if the means themselves
    /// quadruple to within 20%.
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

    /// Returns whether running further is unlikely to change the answer.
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

    /// Returns whether the population is still growing. A replicator's population swings, so growth
    /// of no clear order counts if the mean has risen by half over two doublings, three times in a
    /// row.
    pub(crate) fn is_growing(&self, run: u64) -> bool {
        let swings_upward =
            |means: &[f64; 7]| (0..3).all(|at| means[2 * at + 2] > 1.5 * means[2 * at]);
        run >= self.crossed_at
            && (self.order().is_some() || self.means.last_chunk().is_some_and(swings_upward))
    }
}
