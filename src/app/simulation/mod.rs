//! The thread that runs a universe. It only proposes successors: the editor owns the truth.
//!
//! Requests and reports carry an epoch, so that the editor can drop a late report. Reports return
//! through a mailbox of one slot, and during play a snapshot is made only once the last was taken.

mod pacing;
mod speed;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use petri::{BigInt, Control, EngineKind, Options, RunError, Snapshot, Universe, last_generation};

use pacing::{Pace, Pacer};
pub use speed::Speed;

/// Making snapshots may take one part in this many of the thread's time.
const SNAPSHOT_SHARE: u32 = 8;
const MAX_SAMPLED_CELLS: u32 = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Epoch(u64);

impl Epoch {
    pub fn raise(&mut self) {
        self.0 += 1;
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub epoch: Epoch,
    pub start: Snapshot,
    pub goal: Goal,
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// At the set speed, and no further than this generation.
    Play(Option<BigInt>),
    /// As fast as possible, to exactly this generation.
    Reach(BigInt),
}

/// A snapshot, and about how much memory it holds beyond the one before it.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub snapshot: Snapshot,
    pub bytes: usize,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub epoch: Epoch,
    /// Oldest first; the last is the newest generation.
    pub checkpoints: Vec<Checkpoint>,
    /// Set once the request is over.
    pub ending: Option<Result<(), Fault>>,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("an internal error")]
    Panic,
}

#[derive(Default)]
struct SharedState {
    request: Option<Request>,
    control: Control,
    speed: Speed,
    mailbox: Option<Report>,
    is_closed: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<SharedState>,
    changed: Condvar,
}

impl Shared {
    /// The state is plain data, and is whole even after a panic.
    fn state(&self) -> MutexGuard<'_, SharedState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Simulation(Arc<Shared>);

impl Simulation {
    pub fn start() -> Self {
        let shared = Arc::new(Shared::default());
        let theirs = shared.clone();
        std::thread::spawn(move || serve(&theirs));
        Self(shared)
    }

    /// Cancels the work in flight, and starts on the request if there is one.
    pub fn replace(&self, request: Option<Request>) {
        let mut state = self.0.state();
        std::mem::take(&mut state.control).cancel();
        state.request = request;
        self.0.changed.notify_one();
    }

    pub fn set_speed(&self, speed: Speed) {
        self.0.state().speed = speed;
    }

    pub fn take_report(&self) -> Option<Report> {
        self.0.state().mailbox.take()
    }

    /// Of the step in flight.
    pub fn progress(&self) -> f32 {
        self.0.state().control.progress()
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.0.state().is_closed = true;
        self.replace(None);
    }
}

fn serve(shared: &Shared) {
    let mut kept: Option<(Options, Universe)> = None;
    loop {
        let mut state = shared
            .changed
            .wait_while(shared.state(), |state| {
                state.request.is_none() && !state.is_closed
            })
            .unwrap_or_else(PoisonError::into_inner);
        let (Some(request), control) = (state.request.take(), state.control.clone()) else {
            return;
        };
        drop(state);
        let mut universe = match kept.take() {
            Some((options, universe)) if options == request.options => universe,
            _ => Universe::with_options(Snapshot::default(), request.options.clone()),
        };
        let mut run = Run {
            shared,
            universe: &mut universe,
            control,
            epoch: request.epoch,
            latest: request.start.clone(),
            checkpoints: Vec::new(),
        };
        match catch_unwind(AssertUnwindSafe(|| run.carry_out(&request.goal))) {
            Ok(()) => kept = Some((request.options, universe)),
            Err(_) => run.post(Some(Err(Fault::Panic))),
        }
    }
}

struct Run<'a> {
    shared: &'a Shared,
    universe: &'a mut Universe,
    control: Control,
    epoch: Epoch,
    latest: Snapshot,
    checkpoints: Vec<Checkpoint>,
}

impl Run<'_> {
    fn carry_out(&mut self, goal: &Goal) {
        self.universe.load(self.latest.clone());
        let outcome = match goal {
            Goal::Play(until) => self.play(until.as_ref()),
            Goal::Reach(target) => self.reach(target),
        };
        if !self.control.is_cancelled() {
            self.mark();
            self.post(Some(outcome.map_err(Fault::from)));
        }
    }

    fn advance_to(&mut self, target: &BigInt) -> Result<(), RunError> {
        self.universe
            .advance(&(target - self.universe.generation()), &self.control)
    }

    fn reach(&mut self, target: &BigInt) -> Result<(), RunError> {
        // Checkpoints just short of the goal make stepping back from it quick. On a far jump they
        // would spoil HashLife's few long steps, and its cache serves as well.
        if (target - self.universe.generation()).bits() <= 24 {
            if self.latest.pattern().population() <= MAX_SAMPLED_CELLS.into() {
                self.sample_toward(target)?;
            }
            for short in [1024, 32] {
                if target - 2 * short > *self.universe.generation() {
                    self.advance_to(&(target - short))?;
                    self.mark();
                }
            }
        }
        self.advance_to(target)
    }

    /// Stops here and there on the way, for the population plot, for as long as that is quick.
    fn sample_toward(&mut self, target: &BigInt) -> Result<(), RunError> {
        const SAMPLES: u32 = 256;
        const TIME: Duration = Duration::from_millis(30);
        let (began, leg) = (
            Instant::now(),
            (target - self.universe.generation()) / SAMPLES + 1,
        );
        while self.universe.generation() + &leg < *target && began.elapsed() < TIME {
            self.universe.advance(&leg, &self.control)?;
            self.mark();
        }
        Ok(())
    }

    fn play(&mut self, until: Option<&BigInt>) -> Result<(), RunError> {
        const LONGEST_REST: f64 = 0.02;
        let (began, mut pacer) = (Instant::now(), Pacer::default());
        let mut next_snapshot = began;
        let end = until.cloned().unwrap_or_else(last_generation);
        while *self.universe.generation() < end && !self.control.is_cancelled() {
            let speed = self.shared.state().speed;
            match pacer.next(speed, began.elapsed().as_secs_f64()) {
                Pace::Run(step) => {
                    self.advance_to(&(self.universe.generation() + &step).min(end.clone()))?;
                    pacer.ran(
                        &step,
                        began.elapsed().as_secs_f64(),
                        speed,
                        self.universe.engine() == Some(EngineKind::HashLife),
                    );
                }
                Pace::Rest { seconds } => {
                    let rest = Duration::from_secs_f64(seconds.clamp(0.0, LONGEST_REST));
                    drop(
                        self.shared
                            .changed
                            .wait_timeout_while(self.shared.state(), rest, |_| {
                                !self.control.is_cancelled()
                            }),
                    );
                }
            }
            let started = Instant::now();
            let is_awaited = self
                .shared
                .state()
                .mailbox
                .as_ref()
                .is_none_or(|report| report.epoch != self.epoch);
            if is_awaited
                && started >= next_snapshot
                && self.universe.generation() != self.latest.generation()
            {
                self.mark();
                self.post(None);
                next_snapshot = started + started.elapsed() * SNAPSHOT_SHARE;
            }
        }
        if until.is_some() {
            Ok(())
        } else {
            Err(RunError::OutOfRange)
        }
    }

    fn mark(&mut self) {
        let snapshot = self.universe.snapshot();
        let bytes = snapshot.pattern().bytes_beyond(self.latest.pattern());
        self.latest = snapshot.clone();
        self.checkpoints.push(Checkpoint { snapshot, bytes });
    }

    fn post(&mut self, ending: Option<Result<(), Fault>>) {
        let report = Report {
            epoch: self.epoch,
            checkpoints: std::mem::take(&mut self.checkpoints),
            ending,
        };
        // What is replaced may be large, and is freed after the lock is let go.
        let _replaced = self.shared.state().mailbox.replace(report);
    }
}
