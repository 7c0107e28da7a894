//! This engine runs machines that are mostly streams of gliders, such as self-constructors. A
//! glider that is far from everything is only a line in space and time, and costs nothing until it
//! arrives somewhere.
//!
//! `region` explains the method. It keeps the free gliders in `corridors`, asks `meetings` when two
//! of them collide, and runs all other cells on a `grid` of remembered `blocks`. A long machine is
//! cut into two regions by `halves`, so that its ends can run on two threads.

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
use super::{Advanced, Engine, EngineName, FastPath, GaveUp, Limits, Overrides, Stop, Workers};
use crate::pattern::Pattern;
use exchange::Sheet;
use glider::{Flights, Glider};
use halves::{Border, Halves};
pub(super) use region::CrowdLimit;
use region::{BLOCK_BYTES, GLIDER_BYTES, Region};

/// Within this level and this generation, coordinates and their sums fit in 64 bits.
const MAX_LEVEL: u32 = 48;
const LAST_GENERATION: u64 = 1 << 56;
/// More leaves than this would take seconds to load, and a load cannot be cancelled.
const MAX_LEAVES: u64 = 1 << 21;

/// Estimates the share of the pattern's cells that are in the gliders of the kernel's rule.
pub(super) fn share_of_gliders(pattern: &Pattern, kernel: &Kernel) -> f64 {
    exchange::share_of_gliders(pattern, &Flights::of(kernel))
}

pub(super) fn can_hold(pattern: &Pattern) -> bool {
    pattern.level() <= MAX_LEVEL && pattern.root().leaves() <= MAX_LEAVES
}

enum Layout {
    Whole(Box<Region>),
    Halves(Box<Halves>),
}

pub(super) struct Streams {
    kernel: Arc<Kernel>,
    workers: Arc<Workers>,
    flights: Arc<Flights>,
    crowd_limit: Option<CrowdLimit>,
    overrides: Overrides,
    layout: Layout,
}

impl Streams {
    /// Makes an empty engine, which never gives up for crowding if it has no limit. The kernel's
    /// rule must have two states, and must not alternate.
    pub(super) fn new(
        kernel: Arc<Kernel>,
        workers: Arc<Workers>,
        crowd_limit: Option<CrowdLimit>,
        overrides: Overrides,
    ) -> Self {
        let flights = Arc::new(Flights::of(&kernel));
        let empty = Region::new(
            kernel.clone(),
            flights.clone(),
            None,
            &[],
            &Sheet::default(),
        );
        Self {
            kernel,
            workers,
            flights,
            crowd_limit,
            overrides,
            layout: Layout::Whole(Box::new(empty)),
        }
    }

    fn lay_out(&mut self, pattern: &Pattern, memory: usize, may_halve: bool) -> Result<(), GaveUp> {
        if !can_hold(pattern) {
            return Err(GaveUp::Unsupported);
        }
        let (gliders, rest) = exchange::split(pattern, &self.flights, memory / GLIDER_BYTES / 2)
            .filter(|(_, rest)| rest.len() * BLOCK_BYTES <= memory / 2)
            .ok_or(GaveUp::OutOfMemory)?;
        let region = |gliders: &[Glider], rest: &Sheet| {
            Region::new(
                self.kernel.clone(),
                self.flights.clone(),
                self.crowd_limit,
                gliders,
                rest,
            )
        };
        let is_forced = self.overrides.forces(FastPath::Halves);
        let border = Border::through(&rest).filter(|_| may_halve);
        self.layout = match (border, self.workers.pool_if(border.is_some())) {
            (Some(border), Some(pool)) => Layout::Halves(Box::new(
                pool.install(|| Halves::new(border, is_forced, &gliders, &rest, region)),
            )),
            _ => Layout::Whole(Box::new(region(&gliders, &rest))),
        };
        Ok(())
    }

    /// Returns the generations since the cells were laid out.
    fn generation(&self) -> u64 {
        match &self.layout {
            Layout::Whole(region) => region.generation(),
            Layout::Halves(halves) => halves.generation(),
        }
    }

    /// Runs that many generations, joining the halves if need be, and adds the generations that it
    /// has run to `done`.
    fn run(&mut self, generations: u64, limits: &Limits, done: &mut u64) -> Result<(), Stop> {
        let start = self.generation();
        let end = start.saturating_add(generations);
        let outcome = match &mut self.layout {
            _ if end > LAST_GENERATION => Err(GaveUp::Unsupported.into()),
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
    fn name(&self) -> EngineName {
        EngineName::Streams
    }

    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), GaveUp> {
        self.lay_out(pattern, memory, self.overrides.allows(FastPath::Halves))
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
