//! For machines that are mostly streams of gliders, such as self-constructors. A glider that is far
//! from everything is only a line in space and time, and costs nothing until it arrives somewhere.
//!
//! `region` is the heart of it. A long machine is cut into two regions by `halves`, so that its ends
//! can run on two threads.

mod blocks;
mod corridors;
mod exchange;
mod glider;
mod grid;
mod halves;
mod meetings;
mod region;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::kernel::Kernel;
use super::{Advanced, Engine, Limits, RunError, Workers};
use crate::pattern::Pattern;
use exchange::Sheet;
use glider::{Flights, Glider};
use halves::{Border, Halves};
use region::{BLOCK_BYTES, GLIDER_BYTES, Region};

/// Within these, coordinates and their sums fit in 64 bits.
const MAX_LEVEL: u32 = 48;
const LAST_GENERATION: u64 = 1 << 56;
/// Fewer leaves are quick on any engine.
const MIN_LEAVES: u64 = 512;
/// More would take seconds to load, and a load cannot be cancelled.
const MAX_LEAVES: u64 = 1 << 21;
/// Streams that repeat themselves more than this are HashLife's: it need not even list their gliders.
const MAX_REPETITION: f64 = 32.0;
/// The least share of a pattern's cells that must be in gliders.
const LEAST_SHARE: f64 = 0.5;

/// Whether the pattern is mostly gliders, which do not simply repeat.
pub(super) fn suits(pattern: &Pattern, kernel: &Kernel, repetition: impl FnOnce() -> f64) -> bool {
    kernel.planes() == 1
        && !kernel.alternates()
        && pattern.root().leaves() >= MIN_LEAVES
        && can_hold(pattern)
        && exchange::share_of_gliders(pattern, &Flights::of(kernel)) >= LEAST_SHARE
        && repetition() <= MAX_REPETITION
}

fn can_hold(pattern: &Pattern) -> bool {
    pattern.level() <= MAX_LEVEL && pattern.root().leaves() <= MAX_LEAVES
}

enum Layout {
    Whole(Box<Region>),
    Halves(Box<Halves>),
}

/// Any error but a cancellation means only that another engine should go on from here.
pub(super) struct Streams {
    kernel: Arc<Kernel>,
    workers: Arc<Workers>,
    flights: Arc<Flights>,
    layout: Layout,
}

impl Streams {
    /// The kernel's rule must have two states, and must not alternate.
    pub(super) fn new(kernel: Arc<Kernel>, workers: Arc<Workers>) -> Self {
        let flights = Arc::new(Flights::of(&kernel));
        let empty = Region::new(kernel.clone(), flights.clone(), &[], &Sheet::default());
        Self {
            kernel,
            workers,
            flights,
            layout: Layout::Whole(Box::new(empty)),
        }
    }

    fn lay_out(
        &mut self,
        pattern: &Pattern,
        memory: usize,
        may_halve: bool,
    ) -> Result<(), RunError> {
        if !can_hold(pattern) {
            return Err(RunError::OutOfRange);
        }
        let (gliders, rest) = exchange::part(pattern, &self.flights, memory / GLIDER_BYTES / 2)
            .filter(|(_, rest)| rest.len() * BLOCK_BYTES <= memory / 2)
            .ok_or(RunError::OutOfMemory)?;
        let region = |gliders: &[Glider], rest: &Sheet| {
            Region::new(self.kernel.clone(), self.flights.clone(), gliders, rest)
        };
        let border = Border::through(&rest).filter(|_| may_halve);
        self.layout = match (border, self.workers.pool_if(border.is_some())) {
            (Some(border), Some(pool)) => Layout::Halves(Box::new(
                pool.install(|| Halves::new(border, &gliders, &rest, region)),
            )),
            _ => Layout::Whole(Box::new(region(&gliders, &rest))),
        };
        Ok(())
    }

    /// Since it was laid out.
    fn generation(&self) -> u64 {
        match &self.layout {
            Layout::Whole(region) => region.generation(),
            Layout::Halves(halves) => halves.generation(),
        }
    }

    /// Adds the generations that it runs to `done`.
    fn run(&mut self, generations: u64, limits: &Limits, done: &mut u64) -> Result<(), RunError> {
        let start = self.generation();
        let end = start.saturating_add(generations);
        let outcome = match &mut self.layout {
            _ if end > LAST_GENERATION => Err(RunError::OutOfRange),
            Layout::Whole(region) => region.run_to(end, limits),
            Layout::Halves(halves) => {
                let pool = self
                    .workers
                    .pool()
                    .expect("halves are made only with threads");
                pool.install(|| halves.run_toward(end, limits))
            }
        };
        *done += self.generation() - start;
        outcome?;
        let left = end - self.generation();
        if left > 0 {
            let pattern = self.pattern();
            self.lay_out(&pattern, limits.memory, false)?;
            let share = left as f64 / generations as f64;
            self.run(left, &limits.for_part(1.0 - share, share), done)?;
        }
        Ok(())
    }
}

impl Engine for Streams {
    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), RunError> {
        self.lay_out(pattern, memory, true)
    }

    fn advance(&mut self, generations: &BigUint, _starts_odd: bool, limits: &Limits) -> Advanced {
        let mut done = 0;
        let outcome = self.run(generations.to_u64().unwrap_or(u64::MAX), limits, &mut done);
        Advanced {
            generations: done.into(),
            outcome,
        }
    }

    fn pattern(&mut self) -> Pattern {
        match &mut self.layout {
            Layout::Whole(region) => region.pattern(),
            Layout::Halves(halves) => {
                let pool = self
                    .workers
                    .pool()
                    .expect("halves are made only with threads");
                pool.install(|| halves.pattern())
            }
        }
    }

    fn bytes(&self) -> usize {
        match &self.layout {
            Layout::Whole(region) => region.bytes(),
            Layout::Halves(halves) => halves.bytes(),
        }
    }
}
