//! The thread that runs a universe. It only proposes later generations, and the editor decides
//! whether they enter the document.
//!
//! Requests and reports carry an epoch, so that the editor can drop a late report. During play, the
//! thread makes a snapshot only once the editor has taken the previous one. `pacing` decides the
//! length and timing of the steps, and `lookahead` is a second thread, for floating cells. Play
//! may also run a `companion` to compare with, and `watching` may stop it early.

mod companion;
mod latest_only;
pub mod lookahead;
mod pacing;
pub mod placing_report;
mod speed;
#[cfg(test)]
mod tests;
mod watching;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use petri::{BigInt, EngineKind, Options, Rect, RunError, Snapshot, Universe, last_generation};

use crate::document::{Checkpoint, Patch, run_through};
pub use companion::{Companion, CompanionRun, Difference};
pub use latest_only::{LatestOnly, Link};
use pacing::{Pace, Pacer};
pub use speed::Speed;
pub use watching::Watching;

/// Making snapshots may take one part in this many of the thread's time. The share is smaller when
/// running flat out.
const SNAPSHOT_SHARE: u32 = 8;
const SNAPSHOT_SHARE_FLAT_OUT: u32 = 16;
const MAX_SAMPLED_CELLS: u32 = 100_000;

/// The number of a request, which is unique across all tabs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Epoch(pub u64);

#[derive(Clone, Debug)]
pub struct Request {
    pub epoch: Epoch,
    pub start: Snapshot,
    /// The timeline's edits. The run applies each one when it reaches that edit's generation.
    pub patches: Vec<Arc<Patch>>,
    pub goal: Goal,
    /// Another tab, which is run in step and compared in each report.
    pub companion: Option<Companion>,
    pub speed: Speed,
    /// The options of each universe that the request needs.
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// Play at the set speed, in steps of `step` generations, and no further than `until`, or than
    /// the first change in the box `watched`.
    Play {
        step: BigInt,
        until: Option<BigInt>,
        watched: Option<Rect>,
    },
    /// Run as fast as possible to exactly this generation.
    Reach(BigInt),
}

#[derive(Clone, Debug)]
pub struct Report {
    pub epoch: Epoch,
    /// The generations captured since the previous report, oldest first.
    pub checkpoints: Vec<Checkpoint>,
    /// How the companion differs from the last of the checkpoints.
    pub difference: Option<Difference>,
    /// Whether play has ended because the watched box changed.
    pub has_seen_a_change: bool,
    /// How the request ended, or `None` while it is still running.
    pub ending: Option<Result<(), Fault>>,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("an internal error")]
    Panic,
}

/// The handle of the simulation thread. Dropping it frees the engines and their caches.
pub struct Simulation {
    thread: LatestOnly<Request, Report>,
    speed_bits: Arc<AtomicU64>,
}

impl Simulation {
    pub fn start() -> Self {
        Self::serving(RequestWork::carry_out)
    }

    /// Starts a thread that calls `serve` for each request. `serve` is a parameter so that a test
    /// can make it panic.
    fn serving(serve: impl Fn(&mut RequestWork<'_>, &Goal) + Send + 'static) -> Self {
        let speed_bits = Arc::new(AtomicU64::new(Speed::default().to_bits()));
        let their_speed_bits = speed_bits.clone();
        let mut kept: Option<(Options, Universe)> = None;
        let thread = LatestOnly::start(move |request: Request, link| {
            let universe = match kept.take() {
                Some((options, universe)) if options == request.options => universe,
                _ => Universe::with_options(Snapshot::default(), request.options.clone()),
            };
            let mut work = RequestWork {
                link,
                speed_bits: &their_speed_bits,
                universe,
                epoch: request.epoch,
                patches: request.patches,
                companion: (request.companion)
                    .map(|other| CompanionRun::new(other, request.options.clone())),
                watching: match &request.goal {
                    Goal::Play {
                        watched: Some(rect),
                        ..
                    } => Some(Watching::new(
                        rect.clone(),
                        &request.start,
                        request.options.clone(),
                    )),
                    _ => None,
                },
                latest: request.start,
                checkpoints: Vec::new(),
            };
            match catch_unwind(AssertUnwindSafe(|| serve(&mut work, &request.goal))) {
                Ok(()) => kept = Some((request.options, work.universe)),
                Err(_) => {
                    // The companion may be what panicked.
                    work.companion = None;
                    work.post(Some(Err(Fault::Panic)));
                }
            }
        });
        Self { thread, speed_bits }
    }

    /// Cancels the work in flight, and starts on the request if there is one.
    pub fn replace(&self, request: Option<Request>) {
        if let Some(request) = &request {
            self.set_speed(request.speed);
        }
        self.thread.replace(request);
    }

    pub fn set_speed(&self, speed: Speed) {
        self.speed_bits.store(speed.to_bits(), Relaxed);
    }

    pub fn take_report(&self) -> Option<Report> {
        self.thread.take_reply()
    }

    /// Returns the progress of the step in flight, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.thread.progress()
    }
}

/// The state that the thread needs while it carries out one request.
struct RequestWork<'a> {
    link: &'a Link<'a, Request, Report>,
    speed_bits: &'a AtomicU64,
    universe: Universe,
    epoch: Epoch,
    patches: Vec<Arc<Patch>>,
    companion: Option<CompanionRun>,
    watching: Option<Watching>,
    latest: Snapshot,
    checkpoints: Vec<Checkpoint>,
}

impl RequestWork<'_> {
    fn carry_out(work: &mut RequestWork<'_>, goal: &Goal) {
        work.universe.load(work.latest.clone());
        let outcome = match goal {
            Goal::Play { step, until, .. } => work.play(step, until.as_ref()),
            Goal::Reach(target) => work.reach(target),
        };
        if !work.link.control().is_cancelled() {
            work.take_checkpoint();
            work.post(Some(outcome.map_err(Fault::from)));
        }
    }

    fn advance_to(&mut self, target: &BigInt) -> Result<(), RunError> {
        let (universe, control) = (&mut self.universe, self.link.control());
        match &mut self.watching {
            Some(watching) => watching.run_through(universe, &self.patches, target, control)?,
            None => run_through(universe, &self.patches, target, control)?,
        }
        match &mut self.companion {
            Some(companion) => companion.advance_to(universe.generation(), control),
            None => Ok(()),
        }
    }

    fn has_seen_a_change(&self) -> bool {
        self.watching
            .as_ref()
            .is_some_and(Watching::has_seen_a_change)
    }

    fn reach(&mut self, target: &BigInt) -> Result<(), RunError> {
        // Checkpoints just short of the goal make stepping back quick. A far jump takes none, since
        // they would break up HashLife's few long steps, and its cache serves the same end.
        if (target - self.universe.generation()).bits() <= 24 {
            if self.latest.pattern().population() <= MAX_SAMPLED_CELLS.into() {
                self.sample_toward(target)?;
            }
            for short in [1024, 32] {
                if target - 2 * short > *self.universe.generation() {
                    self.advance_to(&(target - short))?;
                    self.take_checkpoint();
                }
            }
        }
        self.advance_to(target)
    }

    /// Takes evenly spaced checkpoints on the way to `target`, for the population plot. It stops
    /// early if they take too long.
    fn sample_toward(&mut self, target: &BigInt) -> Result<(), RunError> {
        const SAMPLES: u32 = 256;
        const TIME: Duration = Duration::from_millis(30);
        let began = Instant::now();
        let stride = (target - self.universe.generation()) / SAMPLES + 1;
        while self.universe.generation() + &stride < *target && began.elapsed() < TIME {
            self.advance_to(&(self.universe.generation() + &stride))?;
            self.take_checkpoint();
        }
        Ok(())
    }

    fn play(&mut self, step: &BigInt, until: Option<&BigInt>) -> Result<(), RunError> {
        const LONGEST_REST: f64 = 0.02;
        let mut pacer = Pacer::new(step, &self.latest.pattern().population());
        let began = Instant::now();
        let mut next_snapshot = began;
        let end = until.cloned().unwrap_or_else(last_generation);
        while *self.universe.generation() < end && !self.link.control().is_cancelled() {
            let speed = Speed::from_bits(self.speed_bits.load(Relaxed));
            match pacer.next(speed, began.elapsed().as_secs_f64()) {
                Pace::Run(steps) => {
                    let target = self.universe.generation() + &steps * step;
                    self.advance_to(&target.min(end.clone()))?;
                    if self.has_seen_a_change() {
                        return Ok(());
                    }
                    let is_hashlife = self.universe.engine() == Some(EngineKind::HashLife);
                    pacer.ran(&steps, began.elapsed().as_secs_f64(), speed, is_hashlife);
                }
                Pace::Rest { seconds } => {
                    let seconds = seconds.clamp(0.0, LONGEST_REST);
                    self.link.rest(Duration::from_secs_f64(seconds));
                }
            }
            let started = Instant::now();
            if !self.link.has_unread_reply()
                && started >= next_snapshot
                && self.universe.generation() != self.latest.generation()
            {
                self.take_checkpoint();
                self.post(None);
                let share = speed
                    .rate()
                    .map_or(SNAPSHOT_SHARE_FLAT_OUT, |_| SNAPSHOT_SHARE);
                next_snapshot = started + started.elapsed() * share;
            }
        }
        if until.is_some() {
            Ok(())
        } else {
            Err(RunError::OutOfRange)
        }
    }

    /// Adds a snapshot of the current generation to the next report.
    fn take_checkpoint(&mut self) {
        let snapshot = self.universe.snapshot();
        let bytes = snapshot.pattern().bytes_beyond(self.latest.pattern());
        self.latest = snapshot.clone();
        self.checkpoints.push(Checkpoint { snapshot, bytes });
    }

    fn post(&mut self, ending: Option<Result<(), Fault>>) {
        let companion = self.companion.as_mut();
        let difference = companion.and_then(|other| other.difference_from(&self.latest));
        self.link.post(Report {
            difference,
            has_seen_a_change: self.has_seen_a_change(),
            epoch: self.epoch,
            checkpoints: std::mem::take(&mut self.checkpoints),
            ending,
        });
    }
}
