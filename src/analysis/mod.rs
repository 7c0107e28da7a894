//! Telling what a pattern is and what becomes of it. Nothing here changes the pattern.
//!
//! Answers rest on an argument: the pattern is split into parts (`split`), each is shown to repeat
//! alone (`cycle`), and they are shown never to meet (`path`, `meeting`). `mechanism` extends that
//! to guns and puffers, and `settle` runs the pattern until one of these succeeds. On a
//! `board` only a return of the whole is proof.

mod budget;
mod building;
mod fate;
mod framing;
mod grading;
mod parts;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use building::lookahead::{Lookahead, LookaheadResult, Reaction};
pub use building::pick::Ship;
pub use building::rewind::RewindError;
pub use building::snap::SnapError;
pub use building::vary::{Variant, VariantResult, Variations, VaryError};
pub use fate::census::{Census, Stability};
pub use fate::growth::Growth;
pub use fate::identify::{Identity, Verdict};
pub use fate::recurrence::Recurrence;
pub use grading::{Comparison, Grader, Mistake};
pub use parts::object::Object;
pub(crate) use parts::orientation::Orientations;
pub use parts::sorter::Phases;
pub(crate) use parts::sorter::{Sorter, clusters};
pub use parts::statistics::Statistics;
pub use parts::tally::Tally;

use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::pattern::Snapshot;
use crate::rule::{Rule, RuleKind};
use budget::{Budget, Clock};
use fate::settle;
use parts::split::Splitter;

/// Runs patterns in order to describe them, within a time limit.
///
/// ```
/// use petri::{Analyst, Control, Identity, Seed};
/// let glider = Seed::read(b"bo$2bo$3o!")?.seed.snapshot;
/// let Identity::Periodic(object) = Analyst::default().identify(&glider, &Control::new())? else { panic!() };
/// assert_eq!(object.describe(), "c/4 diagonal spaceship");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analyst {
    options: Options,
    time_limit: Duration,
    counts_work: bool,
}

impl Analyst {
    /// One that runs patterns with those options, and gives up after about that long.
    pub fn new(options: Options, time_limit: Duration) -> Self {
        Self {
            options,
            time_limit,
            counts_work: false,
        }
    }

    /// One with no time limit, for winding back: every search that it makes has a limit of its own.
    #[doc(hidden)]
    pub fn unhurried(options: Options) -> Self {
        Self::new(options, Duration::MAX)
    }

    /// One that reckons its time from the work done, so that its answers are the same on any machine.
    pub(crate) fn counting_work(options: Options, time_limit: Duration) -> Self {
        Self {
            counts_work: true,
            ..Self::new(options, time_limit)
        }
    }

    fn begin(&self, start: &Snapshot, control: &Control) -> Analysis {
        Analysis {
            universe: Universe::with_options(start.clone(), self.options.clone()),
            splitter: Splitter::new(start.rule()),
            budget: Budget {
                control: control.clone(),
                clock: if self.counts_work {
                    Clock::Work(0.0.into())
                } else {
                    Clock::Wall(Instant::now())
                },
                limit: self.time_limit,
            },
            first_hard_look: settle::FIRST_HARD_LOOK,
        }
    }
}

/// With the default options and twenty seconds.
impl Default for Analyst {
    fn default() -> Self {
        Self::new(Options::default(), Duration::from_secs(20))
    }
}

/// One question being worked on.
struct Analysis {
    universe: Universe,
    splitter: Splitter,
    budget: Budget,
    /// The generations that a run lasts before guns, puffers and long periods are looked for.
    first_hard_look: u64,
}

impl Analysis {
    /// Runs on, to complete an answer. If that overruns the time limit by far it ends as a
    /// cancellation does, and [`Budget::unless_late`] tells the two apart.
    fn after(&mut self, snapshot: &Snapshot, generations: u64) -> Result<Snapshot, RunError> {
        self.run_until(snapshot, generations, self.budget.last_deadline())
    }

    /// Runs on, in search of an answer. It gives `None` as soon as time is up.
    fn after_in_time(
        &mut self,
        snapshot: &Snapshot,
        generations: u64,
    ) -> Result<Option<Snapshot>, RunError> {
        let reached = self.run_until(snapshot, generations, self.budget.deadline());
        self.budget.unless_late(reached)
    }

    fn run_until(
        &mut self,
        snapshot: &Snapshot,
        generations: u64,
        deadline: Option<Instant>,
    ) -> Result<Snapshot, RunError> {
        self.budget.check_cancelled()?;
        let control = &self.budget.control;
        control.report(self.budget.time_used());
        self.universe.load(snapshot.clone());
        (self.universe).advance_until(&generations.into(), &control.for_part(), deadline)?;
        let reached = self.universe.snapshot();
        self.budget.count_run(reached.pattern(), generations);
        Ok(reached.without_trail())
    }
}

/// The universe is only a cache. It is quickest when given the snapshot that it last returned.
fn advanced(
    universe: &mut Universe,
    snapshot: &Snapshot,
    generations: u64,
    control: &Control,
) -> Result<Snapshot, RunError> {
    if control.is_cancelled() {
        return Err(RunError::Cancelled);
    }
    universe.load(snapshot.clone());
    universe.advance(&generations.into(), &control.for_part())?;
    Ok(universe.snapshot())
}

fn is_odd(snapshot: &Snapshot) -> bool {
    snapshot.generation().bit(0)
}

/// Whether cells can be followed one by one, and so a pattern be taken apart into objects.
fn is_separable(rule: &Rule) -> bool {
    rule.kind() == RuleKind::Block
}

/// Without the marks that have no effect, or every glider would grow by its trail.
fn without_annotations(snapshot: &Snapshot) -> Snapshot {
    snapshot.without_idle_marks().without_trail()
}
