//! Works out what a pattern is and what becomes of it. Nothing here changes the pattern.
//!
//! Answers rest on a proof: the pattern is split into parts, each part is shown to repeat alone,
//! and the parts are shown never to meet. `parts` holds the tools for those three steps. `fate`
//! runs a pattern until they succeed, and extends the proof to guns, puffers and boards. `building`
//! uses the same tools to help with placing spaceships and other objects. `framing` finds the box
//! that a camera should show, and `grading` checks students' answers. `budget` holds the time
//! limit.

mod budget;
mod building;
mod fate;
mod framing;
mod grading;
mod machines;
mod parts;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub use building::lookahead::{LookaheadResult, Reaction};
pub use building::rewind::RewindError;
pub use building::runs::Lookahead;
pub use building::signal::Signal;
pub use building::snap::SnapError;
pub use building::vary::{Variant, VariantResult, Variations, VaryError};
pub use fate::census::{Census, Stability};
pub use fate::growth::Growth;
pub use fate::identify::{Identity, IdentityDetails};
pub use fate::recurrence::Recurrence;
pub use grading::{Comparison, Grader, Mistake};
pub use machines::damage::{Damage, DamageReport, Patience};
pub use machines::error::MachineError;
pub use machines::find::{Copies, PartCopy};
pub use machines::find_error::FindError;
pub use machines::replace::CopyEdit;
pub use machines::template::Template;
pub use machines::trace::{Output, Trace, TraceOutcome};
pub use machines::watch::Watch;
pub use parts::glider::GliderChange;
pub use parts::object::Object;
pub(crate) use parts::orientation::Orientations;
pub use parts::pick::Ship;
pub use parts::sorter::Phases;
pub(crate) use parts::sorter::{Sorter, clusters};
pub(crate) use parts::sparse;
pub use parts::statistics::Statistics;
pub use parts::tally::Tally;

use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::pattern::Snapshot;
use budget::{Budget, Clock};
use fate::settle;
use parts::split::Splitter;

/// Runs patterns in order to describe them, within a time limit.
///
/// ```
/// use petri::{Analyst, Control, Identity, Seed};
/// let glider = Seed::read(b"bo$2bo$3o!")?.seed.snapshot;
/// let identity = Analyst::default().identify(&glider, &Control::new())?;
/// let Identity::Periodic(object) = identity else { panic!() };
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
    /// Makes an analyst that runs patterns with `options`, and gives up on a question after about
    /// `time_limit`.
    pub fn new(options: Options, time_limit: Duration) -> Self {
        Self {
            options,
            time_limit,
            counts_work: false,
        }
    }

    /// Makes an analyst with no time limit. It suits work such as rewinding, where every search has
    /// a limit of its own.
    #[doc(hidden)]
    pub fn unhurried(options: Options) -> Self {
        Self::new(options, Duration::MAX)
    }

    /// Makes an analyst that estimates its time from the work done instead of reading the clock, so
    /// that its answers are the same on any machine.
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

/// The default analyst has the default options and a limit of twenty seconds.
impl Default for Analyst {
    fn default() -> Self {
        Self::new(Options::default(), Duration::from_secs(20))
    }
}

/// The working state of an [`Analyst`] while it answers one question.
struct Analysis {
    universe: Universe,
    splitter: Splitter,
    budget: Budget,
    /// The number of generations that a pattern is run before the costly search for guns, puffers
    /// and long periods begins.
    first_hard_look: u64,
}

impl Analysis {
    /// Advances a snapshot in order to complete an answer that is already known. Far past the time
    /// limit it fails with `RunError::Cancelled`, which [`Budget::unless_late`] tells from a real
    /// cancellation.
    fn after(&mut self, snapshot: &Snapshot, generations: u64) -> Result<Snapshot, RunError> {
        self.run_until(snapshot, generations, self.budget.last_deadline())
    }

    /// Advances a snapshot in search of an answer. Returns `None` as soon as time is up.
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

/// Returns `snapshot` advanced by `generations`. The universe serves only as a cache, and is
/// quickest when it is given the snapshot that it last returned.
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

/// Removes the marks that do not affect the live cells. Otherwise a glider under History would seem
/// to grow, because of its trail.
fn without_annotations(snapshot: &Snapshot) -> Snapshot {
    snapshot.without_idle_marks().without_trail()
}
