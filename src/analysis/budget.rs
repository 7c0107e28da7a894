//! Tracks how much time an analysis has left, and whether it has been cancelled.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::control::Control;
use crate::engine::RunError;
use crate::pattern::Pattern;

/// The rough cost in seconds of any call to the engines. This and the next three costs drive
/// `Clock::Work`.
const PER_RUN: f64 = 10e-6;
/// The cost of an engine handing back one leaf.
const PER_LEAF: f64 = 2e-6;
/// The cost of one generation of one leaf.
const PER_LEAF_GENERATION: f64 = 0.1e-6;
/// The cost of one generation of one cell in a list.
const PER_CELL_GENERATION: f64 = 0.1e-6;
/// The share of the time limit by which the details of an answer may overrun it.
const GRACE: f64 = 0.25;
/// Once a pattern is known to repeat, finding when it settled and naming its objects takes another
/// run of about the same length. That work is given up at this multiple of the time limit.
const TIMES_TO_FINISH: u32 = 2;

pub(crate) enum Clock {
    /// The time used is the real time since this moment.
    Wall(Instant),
    /// The time used is estimated in seconds from the work done, so it is the same on every machine
    /// and under any load.
    Work(Cell<f64>),
}

pub(crate) struct Budget {
    pub(crate) control: Control,
    pub(crate) clock: Clock,
    pub(crate) limit: Duration,
}

impl Budget {
    pub(crate) fn restart(&mut self) {
        match &mut self.clock {
            Clock::Wall(began) => *began = Instant::now(),
            Clock::Work(seconds) => seconds.set(0.0),
        }
    }

    /// Returns the time used as a share of the limit.
    pub(crate) fn time_used(&self) -> f64 {
        match &self.clock {
            Clock::Wall(began) => began.elapsed().div_duration_f64(self.limit),
            Clock::Work(seconds) => seconds.get() / self.limit.as_secs_f64(),
        }
    }

    pub(crate) fn has_time(&self) -> bool {
        self.time_used() < 1.0 && !self.control.is_cancelled()
    }

    /// Counts one generation of that many listed cells, and returns whether there is time for it.
    pub(crate) fn may_step(&self, cells: usize) -> bool {
        self.count(PER_CELL_GENERATION * cells as f64);
        self.has_time()
    }

    /// Works like [`may_step`](Self::may_step), but allows the `GRACE` for the details of a known
    /// answer.
    pub(crate) fn may_step_late(&self, cells: usize) -> bool {
        self.count(PER_CELL_GENERATION * cells as f64);
        self.time_used() < 1.0 + GRACE && !self.control.is_cancelled()
    }

    /// Works like [`may_step`](Self::may_step), but allows `TIMES_TO_FINISH` times the limit. It is
    /// for work without which a finished proof would be of no use.
    pub(crate) fn may_finish(&self, cells: usize) -> bool {
        self.count(PER_CELL_GENERATION * cells as f64);
        self.time_used() < TIMES_TO_FINISH.into() && !self.control.is_cancelled()
    }

    /// Returns when the search for an answer must end. A clock that counts work has no deadline.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        match self.clock {
            Clock::Wall(began) => began.checked_add(self.limit),
            Clock::Work(_) => None,
        }
    }

    /// Returns when the work of completing an answer must end.
    pub(crate) fn last_deadline(&self) -> Option<Instant> {
        let extra = self.limit.checked_mul(TIMES_TO_FINISH - 1)?;
        self.deadline()?.checked_add(extra)
    }

    /// Gives `None` for work that a deadline stopped, and leaves a real cancellation as an error.
    pub(crate) fn unless_late<T>(&self, work: Result<T, RunError>) -> Result<Option<T>, RunError> {
        match work {
            Err(RunError::Cancelled) if !self.control.is_cancelled() => Ok(None),
            work => work.map(Some),
        }
    }

    /// Fails if the analysis was cancelled. Call this after work that stops silently, so that a
    /// cancellation is not mistaken for a lack of time.
    pub(crate) fn check_cancelled(&self) -> Result<(), RunError> {
        if self.control.is_cancelled() {
            Err(RunError::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Counts a run of the engines that ended in this pattern.
    pub(crate) fn count_run(&self, pattern: &Pattern, generations: u64) {
        let per_leaf = PER_LEAF + PER_LEAF_GENERATION * generations as f64;
        self.count(PER_RUN + per_leaf * pattern.root().leaves() as f64);
    }

    fn count(&self, cost: f64) {
        if let Clock::Work(seconds) = &self.clock {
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

    #[test]
    fn a_deadline_stops_a_run_that_would_never_end_under_any_family() {
        let cells = Pattern::random(&Rect::sized(Point::default(), 200, 200).unwrap(), 0.4, 1);
        for rule in ["B2/S", "B2/S:K900*,900", "R50,C0,S1-9000,B1-9000,NM"] {
            let soup = Snapshot::new(cells.clone().unwrap(), rule.parse().unwrap());
            let analyst = Analyst::new(Options::default(), Duration::from_millis(20));
            let mut analysis = analyst.begin(&soup, &Control::new());
            assert_eq!(analysis.after_in_time(&soup, 1 << 40), Ok(None), "{rule}");
        }
    }
}
