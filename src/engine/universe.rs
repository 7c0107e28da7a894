//! The public face of the engines, which runs them in turns until a run is done.

use std::time::Instant;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::choice::{Chooser, Turn};
use super::clock::Clock;
use super::slots::Slots;
use super::{
    Advanced, EngineKind, EngineName, Limits, Options, Overrides, RunError, Stop, has_passed, ratio,
};
use crate::control::Control;
use crate::geometry::{COORDINATE_BITS, Point, last_generation};
use crate::pattern::Snapshot;
use crate::rule::Family;

/// Runs a snapshot forward on whichever engine suits. Apart from the snapshot it is only a cache.
///
/// ```
/// use petri::{Control, Pattern, Rule, Snapshot, Universe};
/// let glider = Pattern::from_cells([(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)]);
/// let mut universe = Universe::new(Snapshot::new(glider, Rule::life()));
/// universe.advance(&4_000_000_000_i64.into(), &Control::new())?;
/// let bounds = universe.snapshot().pattern().bounds().unwrap();
/// assert_eq!(bounds.top_left().x, 1_000_000_000.into());
/// # Ok::<(), petri::RunError>(())
/// ```
pub struct Universe {
    slots: Slots,
    chooser: Chooser,
    clock: Clock,
}

impl Universe {
    /// Makes a universe with the default [`Options`].
    pub fn new(snapshot: Snapshot) -> Self {
        Self::with_options(snapshot, Options::default())
    }

    /// Makes a universe, which computes nothing until the first [`advance`](Self::advance).
    pub fn with_options(snapshot: Snapshot, options: Options) -> Self {
        Self {
            clock: if options.overrides.has_counted_clock {
                Clock::counted()
            } else {
                Clock::real()
            },
            chooser: Chooser::new(snapshot.rule(), &options),
            slots: Slots::new(snapshot, options),
        }
    }

    /// Goes on from another snapshot. Under the same rule, what has been learnt is kept.
    pub fn load(&mut self, snapshot: Snapshot) {
        self.slots.load(snapshot);
        if !self.slots.has_active_engine() {
            self.chooser = Chooser::new(self.slots.latest().rule(), self.slots.options());
        }
    }

    /// Returns the generation that has been reached.
    pub fn generation(&self) -> &BigInt {
        self.slots.generation()
    }

    /// Returns the engine that ran last.
    pub fn engine(&self) -> Option<EngineKind> {
        self.engine_name().map(|name| match name {
            EngineName::HashLife => EngineKind::HashLife,
            EngineName::Tiles | EngineName::Dense | EngineName::Streams | EngineName::Ranged => {
                EngineKind::Tiles
            }
        })
    }

    /// Returns the engine that ran last, under its own name.
    #[doc(hidden)]
    pub fn engine_name(&self) -> Option<EngineName> {
        self.slots.last_engine()
    }

    /// Returns the cells as they are now. The cost follows what has changed since the last call.
    pub fn snapshot(&mut self) -> Snapshot {
        self.slots.snapshot().clone()
    }

    /// Runs exactly that many generations.
    ///
    /// # Errors
    /// It fails if it stops early. The universe is then at some whole generation on the way.
    pub fn advance(&mut self, generations: &BigInt, control: &Control) -> Result<(), RunError> {
        self.advance_until(generations, control, None)
    }

    /// Runs as [`advance`](Self::advance) does, but treats passing the deadline as a cancellation.
    pub(crate) fn advance_until(
        &mut self,
        generations: &BigInt,
        control: &Control,
        deadline: Option<Instant>,
    ) -> Result<(), RunError> {
        let total = generations.to_biguint().ok_or(RunError::OutOfRange)?;
        self.check_range(generations)?;
        control.report(0.0);
        self.chooser.begin_run();
        let mut left = total.clone();
        while !left.is_zero() {
            if has_passed(deadline) {
                return Err(RunError::Cancelled);
            }
            if let Family::Missing(_) = self.slots.latest().rule().family() {
                return Err(RunError::MissingRule);
            }
            let turn = self.chooser.next_turn(&left, &mut self.slots)?;
            let progress = (1.0 - ratio(&left, &total), ratio(&turn.generations, &total));
            let advanced = self.take_turn(&turn, control, deadline, progress);
            left -= advanced.generations;
            match advanced.outcome {
                Err(Stop::Interrupted) if control.is_cancelled() => {
                    return Err(RunError::Cancelled);
                }
                Ok(()) | Err(Stop::Interrupted) => {}
                Err(Stop::GaveUp(reason)) => {
                    self.slots.discard(turn.slot, reason);
                    self.chooser.gave_up(turn.slot, reason)?;
                }
            }
        }
        control.report(1.0);
        Ok(())
    }

    /// Moves the cells to the turn's engine, runs it, and tells the chooser how long it took. The
    /// last argument is the share of the run that is done, and the share that this turn makes up.
    fn take_turn(
        &mut self,
        turn: &Turn,
        control: &Control,
        deadline: Option<Instant>,
        (before, share): (f64, f64),
    ) -> Advanced {
        let grace = self.grace();
        self.slots.is_turn_brief = grace.is_some();
        if let Err(reason) = self.slots.switch_to(turn.slot) {
            return Advanced {
                generations: BigUint::ZERO,
                outcome: Err(reason.into()),
            };
        }
        let started = self.clock.seconds();
        let limits = Limits {
            control: control.clone(),
            deadline,
            clock: self.clock.clone(),
            end_of_turn: started + turn.seconds.clamp(0.0, grace.unwrap_or(f64::INFINITY)),
            memory: self.slots.memory_for(turn.slot),
            before,
            share,
        };
        let advanced = self.slots.advance(&turn.generations, &limits);
        let seconds = self.clock.seconds() - started;
        self.chooser.ran(turn.slot, &advanced.generations, seconds);
        advanced
    }

    /// Returns the seconds for which the engines may still run without a memory limit. Asking the
    /// system for its memory takes longer than a tiny run, and in its first millisecond a small
    /// pattern cannot fill any machine.
    fn grace(&self) -> Option<f64> {
        const SECONDS: f64 = 0.001;
        const MOST_LEAVES: u64 = 16;
        let options = self.slots.options();
        // A forced dense engine would lay out a whole board, however large.
        let is_usual = options.memory.is_none() && options.overrides == Overrides::default();
        let is_small = self.slots.latest().pattern().root().leaves() <= MOST_LEAVES;
        (is_usual && is_small)
            .then(|| SECONDS - self.clock.seconds())
            .filter(|&left| left > 0.0)
    }

    fn check_range(&self, generations: &BigInt) -> Result<(), RunError> {
        let end = self.generation() + generations;
        let latest = self.slots.latest();
        let could_stray = || {
            let distance = (&end - latest.generation()) * latest.rule().range();
            let reach = Point::new(distance.clone(), distance);
            let bounds = latest.pattern().bounds();
            bounds.is_some_and(|bounds| {
                !(bounds.top_left() - &reach).is_in_reach()
                    || !(bounds.bottom_right() + &reach).is_in_reach()
            })
        };
        let is_far_out = u64::from(latest.pattern().level()) >= COORDINATE_BITS;
        if end > last_generation() || (is_far_out && could_stray()) {
            Err(RunError::OutOfRange)
        } else {
            Ok(())
        }
    }
}
