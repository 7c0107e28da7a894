//! Holds tiles and the dense engine as a pair, and moves the cells to whichever has less work to
//! do.
//!
//! Only one of the two exists at a time, and the cells change over as a pattern. `choice::density`
//! makes the decisions, from the counts that are gathered here.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::choice::{DensityCosts, Reviews, TileLoad};
use super::dense::{Dense, Fingerprint};
use super::kernel::Kernel;
use super::tiles::{self, Tiles};
use super::{Advanced, Engine, EngineName, GaveUp, Limits, Overrides, Stop, Workers, ratio};
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Board;

pub(super) struct Direct {
    kernel: Arc<Kernel>,
    board: Option<Board>,
    workers: Arc<Workers>,
    overrides: Overrides,
    costs: DensityCosts,
    reviews: Reviews,
    current: Current,
}

/// The engine that has the cells.
enum Current {
    Tiles(Box<Tiles>),
    Dense {
        dense: Box<Dense>,
        /// During a review, the fingerprints from one stride of tiles before the review's end.
        earlier: Option<Vec<Fingerprint>>,
    },
}

impl Direct {
    pub(super) fn new(
        kernel: Arc<Kernel>,
        board: Option<Board>,
        workers: Arc<Workers>,
        overrides: Overrides,
    ) -> Self {
        let tiles = Tiles::new(kernel.clone(), board, workers.clone(), overrides);
        Self {
            costs: DensityCosts::new(kernel.clone(), board, overrides),
            kernel,
            board,
            workers,
            overrides,
            reviews: Reviews::new(),
            current: Current::Tiles(Box::new(tiles)),
        }
    }

    /// Moves the cells to the dense engine if that beats tiles under that load, and says whether
    /// it did.
    fn try_dense(&mut self, pattern: &Pattern, load: TileLoad, memory: usize) -> bool {
        // An empty pattern has no corners, but the dense engine must take it if tiles may not.
        let if_empty = (pattern.is_empty() && !self.costs.allows_tiles()).then_some([(0, 0); 2]);
        let Some(region) = self
            .costs
            .dense_region(load, memory, || corners(pattern).or(if_empty))
        else {
            return false;
        };
        // The old cells are freed first, so that their memory is used again.
        self.current = Current::Tiles(self.blank_tiles());
        let dense = Dense::new(pattern, region, self.kernel.clone(), self.workers.clone());
        self.current = Current::Dense {
            dense: Box::new(dense),
            earlier: None,
        };
        true
    }

    fn blank_tiles(&self) -> Box<Tiles> {
        let (kernel, workers) = (self.kernel.clone(), self.workers.clone());
        Box::new(Tiles::new(kernel, self.board, workers, self.overrides))
    }

    fn loaded_tiles(&self, pattern: &Pattern, memory: usize) -> Result<Current, GaveUp> {
        let mut tiles = self.blank_tiles();
        tiles.load(pattern, memory)?;
        Ok(Current::Tiles(tiles))
    }

    /// Lays out a pattern of which nothing is known, on the engine that is likely to suit it.
    fn lay_out(&mut self, pattern: &Pattern, memory: usize) -> Result<(), GaveUp> {
        if !self.try_dense(pattern, self.costs.guess_load(pattern), memory) {
            if !self.costs.allows_tiles() {
                return Err(GaveUp::Unsupported);
            }
            self.current = self.loaded_tiles(pattern, memory)?;
        }
        Ok(())
    }

    fn review(&mut self, memory: usize) {
        match &mut self.current {
            Current::Tiles(tiles) => {
                let load = TileLoad {
                    busy: tiles.busy() as f64,
                    work: tiles.work() as f64,
                };
                // The pattern is costly to make, so the tiles' own extent is tried first.
                if self
                    .costs
                    .dense_region(load, memory, || tiles.corners())
                    .is_some()
                {
                    let pattern = tiles.pattern();
                    self.try_dense(&pattern, load, memory);
                }
            }
            Current::Dense { dense, earlier } => {
                let now = dense.fingerprints();
                let Some(before) = earlier.take() else {
                    *earlier = Some(now);
                    return self
                        .reviews
                        .continue_after(tiles::full_stride(self.board) as u64);
                };
                let changed = || before.iter().zip(&now).filter(|(a, b)| a != b);
                let cells = changed().map(|(_, patch)| patch.cells).sum();
                if self
                    .costs
                    .prefers_tiles(dense.squares_run(), changed().count(), cells)
                {
                    let pattern = dense.pattern();
                    // Tiles take more memory. If they do not fit, the dense engine keeps the cells.
                    if let Ok(tiles) = self.loaded_tiles(&pattern, memory) {
                        self.current = tiles;
                    }
                }
            }
        }
        self.reviews.schedule(self.name());
    }

    fn run(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced {
        let mut left = generations.clone();
        let mut outcome = Ok(());
        while !left.is_zero() && outcome.is_ok() {
            outcome = self.make_ready(limits.memory).and_then(|()| {
                let is_odd = starts_odd != (generations.bit(0) != left.bit(0));
                let share = ratio(&left, generations);
                let part = self.advance_part(&left, is_odd, &limits.for_part(1.0 - share, share));
                self.reviews
                    .ran(part.generations.to_u64().unwrap_or(u64::MAX));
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
        let step = match &self.current {
            // Tiles that are asleep can skip any number of generations.
            Current::Tiles(tiles) if tiles.busy() == 0 => left.clone(),
            // A stride of another length would wake every tile.
            Current::Tiles(_) => {
                let stride = tiles::full_stride(self.board) as u64;
                BigUint::from(self.reviews.until_next().next_multiple_of(stride)).min(left.clone())
            }
            Current::Dense { .. } => BigUint::from(self.reviews.until_next()).min(left.clone()),
        };
        let limits = limits.for_part(0.0, ratio(&step, left));
        match &mut self.current {
            Current::Tiles(tiles) => tiles.advance(&step, is_odd, &limits),
            Current::Dense { dense, .. } => {
                let step = step.to_u64().expect("it ends at the next review");
                dense.advance(step, is_odd, &limits)
            }
        }
    }

    /// Holds a review if one is due, and lays the cells out again if they have outgrown their
    /// region.
    fn make_ready(&mut self, memory: usize) -> Result<(), Stop> {
        if self.reviews.until_next() == 0 {
            self.review(memory);
        }
        if let Current::Dense { dense, .. } = &self.current
            && dense.is_outgrown()
        {
            let pattern = dense.pattern();
            // The pattern fitted when it was loaded, so now it has outgrown the memory.
            self.lay_out(&pattern, memory)
                .or(Err(GaveUp::OutOfMemory))?;
        }
        Ok(())
    }
}

impl Engine for Direct {
    fn name(&self) -> EngineName {
        match self.current {
            Current::Tiles(_) => EngineName::Tiles,
            Current::Dense { .. } => EngineName::Dense,
        }
    }

    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), GaveUp> {
        let has_run = std::mem::replace(&mut self.reviews, Reviews::new()).has_run();
        match &mut self.current {
            // The pattern is most likely an edit, of which tiles copy only what changed.
            Current::Tiles(tiles) if has_run => tiles.load(pattern, memory),
            _ => self.lay_out(pattern, memory),
        }
    }

    fn advance(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced {
        // Entering the pool here wakes the threads once, and not again after every review.
        let is_shared = matches!(&self.current, Current::Dense { dense, .. } if dense.is_shared());
        match self.workers.clone().pool_if(is_shared) {
            Some(pool) => pool.install(|| self.run(generations, starts_odd, limits)),
            None => self.run(generations, starts_odd, limits),
        }
    }

    fn pattern(&mut self) -> Pattern {
        match &mut self.current {
            Current::Tiles(tiles) => tiles.pattern(),
            Current::Dense { dense, .. } => dense.pattern(),
        }
    }

    fn bytes(&self) -> usize {
        match &self.current {
            Current::Tiles(tiles) => tiles.bytes(),
            Current::Dense { dense, .. } => dense.bytes(),
        }
    }
}

/// Returns the top-left and bottom-right cells, if machine integers hold them with room to spare.
fn corners(pattern: &Pattern) -> Option<[(i64, i64); 2]> {
    let bounds = pattern.bounds().filter(|_| pattern.is_near())?;
    let pair = |cell: &Point| cell.x.to_i64().zip(cell.y.to_i64());
    Some([pair(bounds.top_left())?, pair(bounds.bottom_right())?])
}
