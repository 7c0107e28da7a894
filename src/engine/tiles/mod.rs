//! The tile engine computes every generation, but only where something is happening.
//!
//! The grid is cut into tiles of 52x52 cells. A visit borrows six cells from the neighbours on
//! every side, which makes a 64x64 square, and runs six generations there. A tile is visited only
//! if it, or a part of a neighbour that it borrows, changed in the stride before: otherwise the
//! same input would give the same output. So still lifes and oscillators of period 2, 3 and 6 cost
//! nothing.
//!
//! A stride has two phases. First all visits read the old cells and write to spare squares, on any
//! number of threads. Then one thread swaps the spares in. The result cannot depend on the order
//! of the visits.
//!
//! A spaceship would keep tiles awake for ever, so on the plane it is taken out: see `ships`.

mod exchange;
mod grid;
mod layout;
mod ships;
mod traffic;
mod visit;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rayon::prelude::*;

use super::kernel::{Kernel, Stride};
use super::{Advanced, Engine, EngineName, FastPath, GaveUp, Limits, Overrides, Stop, Workers};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Board;
use grid::{Grid, NO_TILE, TileId};
use layout::MARGIN;
pub(super) use layout::{SIDE, full_stride};
use ships::Fleet;
use visit::{Batch, Visit};

/// The bytes that tiles of two states take for each leaf of their pattern, roughly.
pub(super) const BYTES_PER_LEAF: u64 = 2600;
/// The number of visits at Life's cost that make it worth waking other threads.
const VISITS_WORTH_SHARING: usize = 96;
/// At least this many tiles are made before the unused ones are dropped.
const TILES_BETWEEN_SWEEPS: usize = 128;
/// About this many visits fit in a core's own cache.
const VISITS_IN_CACHE: usize = 256;
/// The number of visits between looks at the clock.
const VISITS_PER_CHECK: usize = 1000;

pub(super) struct Tiles {
    kernel: Arc<Kernel>,
    workers: Arc<Workers>,
    overrides: Overrides,
    grid: Grid,
    /// The first `due` visits belong to the present stride. The rest only keep their spare squares.
    visits: Vec<Visit>,
    due: usize,
    /// The cost of one generation on all the tiles of the last stride, in the kernel's unit.
    work: usize,
    /// The last stride. A sleeping tile is known to repeat only over a stride of this length and
    /// parity.
    last_stride: Option<Stride>,
    tiles_after_sweep: usize,
    /// The cell of the pattern that is 0, 0 here.
    home: Point,
    published: Pattern,
    fleet: Fleet,
    lifts_ships: bool,
    visits_until_search: usize,
}

/// What is left of one call to `advance`.
struct Remaining {
    full_stride: usize,
    left: u64,
    is_odd: bool,
    visits_unchecked: usize,
    total: u64,
}

impl Tiles {
    pub(super) fn new(
        kernel: Arc<Kernel>,
        board: Option<Board>,
        workers: Arc<Workers>,
        overrides: Overrides,
    ) -> Self {
        Self {
            grid: Grid::new(board, kernel.planes()),
            kernel,
            workers,
            overrides,
            visits: Vec::new(),
            due: 0,
            work: 0,
            last_stride: None,
            tiles_after_sweep: 0,
            home: Point::default(),
            published: Pattern::new(),
            fleet: Fleet::default(),
            lifts_ships: false,
            visits_until_search: traffic::LEAST_VISITS_BETWEEN_SEARCHES,
        }
    }

    /// Returns the number of tiles that the last stride visited.
    pub(super) fn busy(&self) -> usize {
        self.due
    }

    /// Returns the cost of one generation on those tiles, in the kernel's unit.
    pub(super) fn work(&self) -> usize {
        self.work
    }

    #[cfg(test)]
    pub(super) fn ships_in_flight(&self) -> usize {
        self.fleet.len()
    }

    /// Returns two corners of a box that is about as large as the cells in the tiles.
    pub(super) fn corners(&self) -> Option<[(i64, i64); 2]> {
        let boxes = self.grid.tiles[1..].iter().map(|tile| {
            let corner = (tile.key.0 * SIDE as i64, tile.key.1 * SIDE as i64);
            [corner; 2]
        });
        boxes.reduce(|[first, last], [(x, y), _]| {
            [
                (first.0.min(x), first.1.min(y)),
                (last.0.max(x), last.1.max(y)),
            ]
        })
    }

    /// Runs strides until none remain, or the work becomes worth sharing or stops being so.
    fn run_strides(
        &mut self,
        remaining: &mut Remaining,
        is_shared: bool,
        limits: &Limits,
    ) -> Result<(), Stop> {
        while remaining.left > 0 {
            let generations = remaining.left.min(remaining.full_stride as u64) as usize;
            self.make_room(limits.memory)?;
            self.land_ships(generations as u64);
            let is_search_due =
                self.visits_until_search == 0 || self.overrides.forces(FastPath::LiftedShips);
            if self.lifts_ships && is_search_due {
                self.lift_ships(generations as u64);
            }
            let stride = Stride {
                generations,
                starts_odd: remaining.is_odd && self.kernel.alternates(),
            };
            self.list_due(stride);
            self.visit_due(stride, is_shared);
            remaining.left -= generations as u64;
            remaining.is_odd ^= generations % 2 == 1;
            self.visits_until_search = self.visits_until_search.saturating_sub(self.due);
            if self.due == 0 {
                self.skip_while_asleep(remaining, generations as u64);
            }
            remaining.visits_unchecked += self.work + 1;
            if remaining.visits_unchecked >= VISITS_PER_CHECK && remaining.left > 0 {
                remaining.visits_unchecked = 0;
                limits.check(1.0 - remaining.left as f64 / remaining.total as f64)?;
            }
            if is_shared != self.is_worth_sharing(is_shared) {
                break;
            }
        }
        Ok(())
    }

    /// Skips whole strides until a ship is due, since they change nothing while every tile is
    /// asleep.
    fn skip_while_asleep(&mut self, remaining: &mut Remaining, stride: u64) {
        let skipped = remaining.left.min(self.fleet.time_clear()) / stride * stride;
        remaining.left -= skipped;
        self.fleet.advance(skipped);
    }

    /// Says whether to use several threads. Shared work stays shared down to half of the threshold,
    /// so that it does not go back and forth.
    fn is_worth_sharing(&self, is_shared: bool) -> bool {
        self.workers.count() > 1
            && self.work >= VISITS_WORTH_SHARING / if is_shared { 2 } else { 1 }
    }

    fn make_room(&mut self, memory: usize) -> Result<(), GaveUp> {
        if self.grid.len() > self.tiles_after_sweep * 3 / 2 + TILES_BETWEEN_SWEEPS
            || self.bytes() > memory
        {
            self.grid.sweep();
            self.tiles_after_sweep = self.grid.len();
            self.visits.truncate(self.grid.len());
            if self.bytes() > memory {
                return Err(GaveUp::OutOfMemory);
            }
        }
        Ok(())
    }

    fn list_due(&mut self, stride: Stride) {
        // Under B0 an odd stride is followed by one of the other parity, so nothing may sleep.
        let flips_parity = self.kernel.alternates() && stride.generations % 2 == 1;
        if self.last_stride != Some(stride) || flips_parity {
            self.grid.wake_all();
            self.last_stride = Some(stride);
        }
        *self.grid.awake[NO_TILE as usize].get_mut() = false;
        self.due = 0;
        for start in (0..self.grid.len()).step_by(64) {
            let end = self.grid.len().min(start + 64);
            let flags = self.grid.awake[start..end].iter_mut().enumerate();
            let awake = flags.fold(0, |bits, (at, flag)| {
                bits | u64::from(std::mem::take(flag.get_mut())) << at
            });
            for at in crate::pattern::set_bits(awake) {
                if self.due == self.visits.len() {
                    self.visits.push(Visit {
                        id: NO_TILE,
                        cells: self.grid.blank_planes(),
                        has_changed: false,
                        unlinked: 0,
                        work: 0.0,
                    });
                }
                self.visits[self.due].id = (start + at) as TileId;
                self.due += 1;
            }
        }
    }

    fn visit_due(&mut self, stride: Stride, is_shared: bool) {
        let (grid, kernel, visits) = (&self.grid, &*self.kernel, &mut self.visits[..self.due]);
        let is_in_cache = !is_shared && visits.len() <= VISITS_IN_CACHE;
        let run = |visits: &mut [Visit]| {
            kernel.instructions.run(Batch {
                grid,
                kernel,
                stride,
                visits,
                is_in_cache,
            })
        };
        if is_shared {
            // A few visits go in one part for each thread, so that tiles stay in one core's cache.
            let fair_share = self.due.div_ceil(self.workers.count());
            let part = fair_share
                .min(VISITS_IN_CACHE * self.due / self.work.max(1) + 1)
                .max(fair_share / 8);
            visits.par_chunks_mut(part.max(1)).for_each(run);
        } else {
            run(visits);
        }
        self.fleet.advance(stride.generations as u64);
        let mut work = 0.0;
        for at in 0..self.due {
            let visit = &mut self.visits[at];
            work += f64::from(visit.work);
            if !visit.has_changed {
                continue;
            }
            let id = visit.id;
            std::mem::swap(&mut self.grid.cells[id as usize], &mut visit.cells);
            self.grid.dirty[id as usize] = true;
            if visit.unlinked != 0 {
                self.grid.wake_unlinked(id, visit.unlinked);
            }
            self.report_obstacle(id);
        }
        self.work = (work / stride.generations as f64) as usize;
    }
}

impl Engine for Tiles {
    fn name(&self) -> EngineName {
        EngineName::Tiles
    }

    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), GaveUp> {
        self.import(pattern, memory)
    }

    fn advance(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced {
        // A run too long for 64 bits is shortened by a multiple of this. Only a grid that is wholly
        // asleep gets through so many generations, and such a grid repeats with this period.
        const SKIPPED_UNIT: u64 = MARGIN as u64;
        let total = generations.to_u64().unwrap_or_else(|| {
            (SKIPPED_UNIT << 60) + (generations % SKIPPED_UNIT).to_u64().unwrap_or(0)
        });
        let mut remaining = Remaining {
            full_stride: full_stride(self.grid.board),
            left: total,
            is_odd: starts_odd,
            visits_unchecked: 0,
            total,
        };
        let workers = self.workers.clone();
        let mut outcome = limits.check(0.0);
        while remaining.left > 0 && outcome.is_ok() {
            outcome = match workers.pool_if(self.is_worth_sharing(false)) {
                Some(pool) => pool.install(|| self.run_strides(&mut remaining, true, limits)),
                None => self.run_strides(&mut remaining, false, limits),
            };
        }
        let has_skipped = total - remaining.left >= 1 << 60;
        Advanced {
            generations: if has_skipped {
                generations - remaining.left
            } else {
                (total - remaining.left).into()
            },
            outcome,
        }
    }

    fn pattern(&mut self) -> Pattern {
        let mut cells = self.export();
        if !self.fleet.is_empty() {
            cells = cells.union(&self.fleet.pattern());
        }
        cells.translated(&self.home)
    }

    fn bytes(&self) -> usize {
        self.grid.len() * self.grid.bytes_per_tile() + self.fleet.bytes()
    }
}
