//! Telling what a pattern is and what becomes of it. Nothing here changes the pattern.

mod ash;
mod census;
mod clock;
mod compare;
mod identify;
mod object;
mod pick;
mod separate;
mod settle;
mod sparse;

use std::time::{Duration, Instant};

pub use census::{Census, Tally};
pub use compare::{Comparison, Marker, Mistake};
pub use identify::Identity;
pub use object::Object;

use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::pattern::Snapshot;
use clock::Clock;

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

    /// One that reckons its time from the work done, so that its answers are the same on any machine.
    pub(crate) fn counting_work(options: Options, time_limit: Duration) -> Self {
        Self {
            counts_work: true,
            ..Self::new(options, time_limit)
        }
    }

    fn begin<'a>(&self, start: &Snapshot, control: &'a Control) -> Analysis<'a> {
        Analysis {
            universe: Universe::with_options(start.clone(), self.options.clone()),
            control,
            clock: if self.counts_work {
                Clock::Work(0.0.into())
            } else {
                Clock::Wall(Instant::now())
            },
            time_limit: self.time_limit,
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
struct Analysis<'a> {
    universe: Universe,
    control: &'a Control,
    clock: Clock,
    time_limit: Duration,
}

impl Analysis<'_> {
    fn after(&mut self, snapshot: &Snapshot, generations: u64) -> Result<Snapshot, RunError> {
        self.control.report(self.time_used());
        self.universe.load(snapshot.clone());
        self.universe
            .advance(&generations.into(), &self.control.for_part())?;
        let reached = self.universe.snapshot();
        self.clock.count_run(reached.pattern(), generations);
        Ok(reached)
    }

    /// As a share of the time limit.
    fn time_used(&self) -> f64 {
        self.clock.share_of(self.time_limit)
    }
}
