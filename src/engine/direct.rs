//! Computing every generation, on tiles or on the dense path, whichever is less work.
//!
//! Tiles cost by how many of them are busy, and the dense path by its area. Both are counted, not
//! timed, at reviews that grow rarer as the run goes on. The cells change over as a pattern.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::dense::{Dense, Region};
use super::kernel::Kernel;
use super::tiles::{self, Tiles};
use super::{Advanced, Engine, Limits, RunError, Workers, ratio};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Board;

/// The generations before the first review, and at least between any two.
const FIRST_REVIEW: u64 = 48;
/// The generations between reviews are this fraction of those run so far.
const REVIEW_SPACING: u64 = 2;
/// The dense path is reviewed at least this often, which costs it about a hundredth.
const LATEST_DENSE_REVIEW: u64 = 512;
/// Costs are counted in generations of Life on one square of the dense path. This is what a visit
/// to a tile costs besides its generations, and what it costs more at a board's edge.
const VISIT_COST: f64 = 7.0;
const SEAM_COST: f64 = 24.0;
/// The dense path must promise this much less work, lest the cells go back and forth.
const HYSTERESIS: f64 = 1.15;
/// On the plane, fewer busy tiles than this do not pay for a moat.
const LEAST_TILES: f64 = 32.0;
/// The tiles under each leaf of a solid pattern.
const TILES_PER_LEAF: f64 = 1.5;
/// A tile that changes is visited, and so are a few quiet ones beside it.
const VISITS_PER_CHANGE: f64 = 1.2;

pub(super) struct Direct {
    kernel: Arc<Kernel>,
    board: Option<Board>,
    workers: Arc<Workers>,
    path: Path,
    /// Generations since the last load, and until the next review.
    age: u64,
    until_review: u64,
}

enum Path {
    Tiles(Box<Tiles>),
    Dense {
        dense: Box<Dense>,
        /// During a review, the cells as they were one stride of tiles before its end.
        earlier: Option<Vec<u64>>,
    },
}

impl Direct {
    pub(super) fn new(kernel: Arc<Kernel>, board: Option<Board>, workers: Arc<Workers>) -> Self {
        let tiles = Tiles::new(kernel.clone(), board, workers.clone());
        Self {
            kernel,
            board,
            workers,
            path: Path::Tiles(Box::new(tiles)),
            age: 0,
            until_review: FIRST_REVIEW,
        }
    }

    #[cfg(test)]
    pub(super) fn is_dense(&self) -> bool {
        matches!(self.path, Path::Dense { .. })
    }

    /// What a generation costs on that many busy tiles.
    fn tile_cost(&self, busy: f64) -> f64 {
        let on_edge = self.board.map_or(0.0, |board| {
            let share = |length: u64| (2.0 * tiles::SIDE as f64 / length as f64).min(1.0);
            1.0 - (1.0 - share(board.width())) * (1.0 - share(board.height()))
        });
        let per_visit = VISIT_COST + SEAM_COST * on_edge;
        busy * (self.kernel.cost() as f64 + per_visit / tiles::full_stride(self.board) as f64)
    }

    /// The region to lay out, if that beats so many busy tiles. `corners` are the first and last cell.
    fn dense_region(
        &self,
        busy: f64,
        memory: usize,
        corners: impl FnOnce() -> Option<[(i64, i64); 2]>,
    ) -> Option<Region> {
        let region = match self.board {
            _ if !self.kernel.is_plain() => return None,
            Some(board) => Region::of_board(board)?,
            None if busy < LEAST_TILES => return None,
            None => {
                corners().and_then(|[first, last]| Region::around(first, last, &self.kernel))?
            }
        };
        let cost = region.squares() * self.kernel.cost() as f64;
        let fits = region.bytes(&self.kernel) <= memory as f64;
        (fits && cost * HYSTERESIS < self.tile_cost(busy)).then_some(region)
    }

    /// Moves the cells to the dense path if that beats so many busy tiles, and says whether it did.
    fn try_dense(&mut self, pattern: &Pattern, busy: f64, memory: usize) -> bool {
        let Some(region) = self.dense_region(busy, memory, || corners(pattern)) else {
            return false;
        };
        // The old cells are freed first, so that their memory is used again.
        self.path = Path::Tiles(self.blank_tiles());
        let dense = Dense::new(pattern, region, self.kernel.clone(), self.workers.clone());
        self.path = Path::Dense {
            dense: Box::new(dense),
            earlier: None,
        };
        true
    }

    fn blank_tiles(&self) -> Box<Tiles> {
        let (kernel, workers) = (self.kernel.clone(), self.workers.clone());
        Box::new(Tiles::new(kernel, self.board, workers))
    }

    fn use_tiles(&mut self, pattern: &Pattern, memory: usize) -> Result<(), RunError> {
        let mut tiles = self.blank_tiles();
        tiles.load(pattern, memory)?;
        self.path = Path::Tiles(tiles);
        Ok(())
    }

    /// Lays out cells of which nothing is known, on the guess that all of them are busy.
    fn lay_out(&mut self, pattern: &Pattern, memory: usize) -> Result<(), RunError> {
        let busy = pattern.root().leaves() as f64 * TILES_PER_LEAF;
        if self.try_dense(pattern, busy, memory) {
            Ok(())
        } else {
            self.use_tiles(pattern, memory)
        }
    }

    fn review(&mut self, memory: usize) {
        self.until_review = (self.age / REVIEW_SPACING).max(FIRST_REVIEW);
        match &mut self.path {
            Path::Tiles(_) => self.review_tiles(memory),
            Path::Dense { dense, earlier } => {
                let now = dense.fingerprints();
                let Some(before) = earlier.take() else {
                    *earlier = Some(now);
                    self.until_review = tiles::full_stride(self.board) as u64;
                    return;
                };
                let busy = before.iter().zip(&now).filter(|(a, b)| a != b).count();
                let cost = (dense.squares_run() * self.kernel.cost()) as f64;
                if self.tile_cost(busy as f64 * VISITS_PER_CHANGE) <= cost {
                    let pattern = self.pattern();
                    // Tiles take more memory. Without it, the cells stay where they are.
                    let _ = self.use_tiles(&pattern, memory);
                }
            }
        }
        if let Path::Dense { .. } = self.path {
            self.until_review = self.until_review.min(LATEST_DENSE_REVIEW);
        }
    }

    fn review_tiles(&mut self, memory: usize) {
        let Path::Tiles(tiles) = &self.path else {
            return;
        };
        let busy = tiles.busy() as f64;
        // The pattern is dear to make, so the tiles' own extent is tried first.
        if self
            .dense_region(busy, memory, || tiles.corners())
            .is_some()
        {
            let pattern = self.pattern();
            self.try_dense(&pattern, busy, memory);
        }
    }

    fn run(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced {
        let mut left = generations.clone();
        let mut outcome = Ok(());
        while !left.is_zero() && outcome.is_ok() {
            outcome = self.make_ready(limits.memory).and_then(|()| {
                let is_odd = starts_odd != (generations.bit(0) != left.bit(0));
                let share = ratio(&left, generations);
                let part = self.advance_part(&left, is_odd, &limits.for_part(1.0 - share, share));
                let done = part.generations.to_u64().unwrap_or(u64::MAX);
                self.age = self.age.saturating_add(done);
                self.until_review = self.until_review.saturating_sub(done);
                left -= part.generations;
                part.outcome
            });
        }
        Advanced {
            generations: generations - left,
            outcome,
        }
    }

    /// Runs until the next review is due, at most.
    fn advance_part(&mut self, left: &BigUint, is_odd: bool, limits: &Limits) -> Advanced {
        let step = match &self.path {
            // Tiles that are asleep can skip any number of generations.
            Path::Tiles(tiles) if tiles.busy() == 0 => left.clone(),
            // A stride of another length would wake every tile.
            Path::Tiles(_) => {
                let stride = tiles::full_stride(self.board) as u64;
                BigUint::from(self.until_review.next_multiple_of(stride)).min(left.clone())
            }
            Path::Dense { .. } => BigUint::from(self.until_review).min(left.clone()),
        };
        let limits = limits.for_part(0.0, ratio(&step, left));
        match &mut self.path {
            Path::Tiles(tiles) => tiles.advance(&step, is_odd, &limits),
            Path::Dense { dense, .. } => {
                let step = step.to_u64().expect("it ends at the next review");
                dense.advance(step, is_odd, &limits)
            }
        }
    }

    fn make_ready(&mut self, memory: usize) -> Result<(), RunError> {
        if self.until_review == 0 {
            self.review(memory);
        }
        match &self.path {
            Path::Dense { dense, .. } if dense.is_outgrown() => {
                let pattern = dense.pattern();
                self.lay_out(&pattern, memory)
                    .map_err(|_| RunError::OutOfMemory)
            }
            _ => Ok(()),
        }
    }
}

impl Engine for Direct {
    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), RunError> {
        let has_run = self.age > 0;
        self.age = 0;
        self.until_review = FIRST_REVIEW;
        match &mut self.path {
            // Most likely it is an edit, of which tiles copy only what changed.
            Path::Tiles(tiles) if has_run => tiles.load(pattern, memory),
            _ => self.lay_out(pattern, memory),
        }
    }

    fn advance(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced {
        // Waking the threads once spares doing so at every review.
        let is_shared = matches!(&self.path, Path::Dense { dense, .. } if dense.is_shared());
        match self.workers.clone().pool_if(is_shared) {
            Some(pool) => pool.install(|| self.run(generations, starts_odd, limits)),
            None => self.run(generations, starts_odd, limits),
        }
    }

    fn pattern(&mut self) -> Pattern {
        match &mut self.path {
            Path::Tiles(tiles) => tiles.pattern(),
            Path::Dense { dense, .. } => dense.pattern(),
        }
    }

    fn bytes(&self) -> usize {
        match &self.path {
            Path::Tiles(tiles) => tiles.bytes(),
            Path::Dense { dense, .. } => dense.bytes(),
        }
    }
}

/// The top-left and bottom-right cells, if machine integers hold them with room to spare.
fn corners(pattern: &Pattern) -> Option<[(i64, i64); 2]> {
    let bounds = pattern.bounds().filter(|_| pattern.is_near())?;
    let pair = |cell: &Point| cell.x.to_i64().zip(cell.y.to_i64());
    Some([pair(bounds.top_left())?, pair(bounds.bottom_right())?])
}
