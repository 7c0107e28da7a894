//! The time that an analysis has used.

use std::cell::Cell;
use std::time::{Duration, Instant};

use num_traits::ToPrimitive;

use crate::pattern::Pattern;

/// Rough costs in seconds: of any call to the engines, of handing back one leaf, of one generation of
/// a leaf, and of one generation of a cell that is stepped on its own.
const PER_RUN: f64 = 10e-6;
const PER_LEAF: f64 = 2e-6;
const PER_LEAF_GENERATION: f64 = 0.1e-6;
const PER_CELL_GENERATION: f64 = 0.3e-6;

pub(super) enum Clock {
    /// Real time since this moment.
    Wall(Instant),
    /// Seconds reckoned from the work done, which are the same on every machine and under any load.
    Work(Cell<f64>),
}

impl Clock {
    pub(super) fn share_of(&self, limit: Duration) -> f64 {
        match self {
            Self::Wall(began) => began.elapsed().div_duration_f64(limit),
            Self::Work(seconds) => seconds.get() / limit.as_secs_f64(),
        }
    }

    /// Counts a run of the engines that ended in this pattern.
    pub(super) fn count_run(&self, pattern: &Pattern, generations: u64) {
        let per_leaf = PER_LEAF + PER_LEAF_GENERATION * generations as f64;
        self.count(PER_RUN + per_leaf * pattern.root().leaves() as f64);
    }

    /// Counts one generation, cell by cell.
    pub(super) fn count_sparse_step(&self, pattern: &Pattern) {
        self.count(PER_CELL_GENERATION * pattern.population().to_f64().unwrap_or(f64::MAX));
    }

    fn count(&self, cost: f64) {
        if let Self::Work(seconds) = self {
            seconds.set(seconds.get() + cost);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Analyst, Control, EngineKind, Identity, Options, Point, Rect, Snapshot};

    #[test]
    fn counted_work_gives_up_at_the_same_generation_on_a_fast_engine_and_a_slow_one() {
        let cells = Pattern::random(&Rect::sized(Point::default(), 300, 300).unwrap(), 0.4, 1);
        let soup = Snapshot::new(cells.unwrap(), Default::default());
        let [fast, slow] = [EngineKind::Tiles, EngineKind::HashLife].map(|engine| {
            let options = Options::default().engine(Some(engine));
            let analyst = Analyst::counting_work(options, Duration::from_millis(10));
            analyst.identify(&soup, &Control::new()).unwrap()
        });
        assert!(
            matches!(&fast, Identity::Unknown(seen) if *seen > 100.into()),
            "{fast:?}"
        );
        assert_eq!(fast, slow);
    }
}
