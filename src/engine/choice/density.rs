//! Decides between tiles and the dense engine, by which of them has less work to do.
//!
//! The cost of tiles follows how many of them are busy, and the cost of the dense engine follows
//! its area. Both are counted and not timed, at *reviews* that grow rarer as the run goes on. The
//! unit of cost is one generation of Life on one square of the dense engine.

use std::sync::Arc;

use crate::engine::dense::Region;
use crate::engine::kernel::Kernel;
use crate::engine::{EngineName, Overrides, approximate, tiles};
use crate::pattern::Pattern;
use crate::rule::Board;

/// The generations before the first review, and the fewest between any two.
const FIRST_REVIEW: u64 = 48;
/// The generations run so far are divided by this to give the wait for the next review.
const REVIEW_SPACING: u64 = 2;
/// The dense engine is reviewed at least this often, which costs it about a hundredth.
const LATEST_DENSE_REVIEW: u64 = 512;
/// The cost of a visit to a tile, besides the generations that it runs.
const VISIT_COST: f64 = 7.0;
/// The further cost of a visit at a board's edge.
const SEAM_COST: f64 = 24.0;
/// The dense engine must be cheaper by this factor, so that the cells do not go back and forth.
const HYSTERESIS: f64 = 1.15;
/// On the plane, fewer busy tiles than this do not pay for the dense engine's blank border.
const LEAST_TILES: f64 = 32.0;
/// The number of tiles under each leaf of a solid pattern.
const TILES_PER_LEAF: f64 = 1.5;
/// A tile that changes is visited, and so are a few quiet ones beside it.
const VISITS_PER_CHANGE: f64 = 1.2;
/// A visit computes this many times the cells that its tile keeps.
const PATCHES_PER_SQUARE: f64 = 1.5;

/// The schedule of reviews since a pattern was loaded.
pub(in crate::engine) struct Reviews {
    generations_run: u64,
    until_next: u64,
}

impl Reviews {
    pub(in crate::engine) fn new() -> Self {
        Self {
            generations_run: 0,
            until_next: FIRST_REVIEW,
        }
    }

    pub(in crate::engine) fn has_run(&self) -> bool {
        self.generations_run > 0
    }

    /// Returns the generations that may be run before the next review.
    pub(in crate::engine) fn until_next(&self) -> u64 {
        self.until_next
    }

    pub(in crate::engine) fn ran(&mut self, generations: u64) {
        self.generations_run = self.generations_run.saturating_add(generations);
        self.until_next = self.until_next.saturating_sub(generations);
    }

    /// Sets the next review, after one that has left the cells with that engine.
    pub(in crate::engine) fn schedule(&mut self, engine: EngineName) {
        self.until_next = (self.generations_run / REVIEW_SPACING).max(FIRST_REVIEW);
        if engine == EngineName::Dense {
            self.until_next = self.until_next.min(LATEST_DENSE_REVIEW);
        }
    }

    /// Continues the present review after that many more generations.
    pub(in crate::engine) fn continue_after(&mut self, generations: u64) {
        self.until_next = generations;
    }
}

/// What tiles have to do in each generation.
#[derive(Clone, Copy)]
pub(in crate::engine) struct TileLoad {
    /// The number of tiles that are visited.
    pub(in crate::engine) busy: f64,
    /// The cost of the kernel on all of them.
    pub(in crate::engine) work: f64,
}

/// Compares the two engines under one rule and board.
pub(in crate::engine) struct DensityCosts {
    kernel: Arc<Kernel>,
    board: Option<Board>,
    overrides: Overrides,
}

impl DensityCosts {
    pub(in crate::engine) fn new(
        kernel: Arc<Kernel>,
        board: Option<Board>,
        overrides: Overrides,
    ) -> Self {
        Self {
            kernel,
            board,
            overrides,
        }
    }

    pub(in crate::engine) fn allows_tiles(&self) -> bool {
        self.overrides.allows_engine(EngineName::Tiles)
    }

    /// Guesses the load of a pattern that has not been run, by taking all of it to be busy.
    pub(in crate::engine) fn guess_load(&self, pattern: &Pattern) -> TileLoad {
        let leaves = pattern.root().leaves() as f64;
        let cells = approximate(pattern.population().magnitude());
        self.load_of(leaves * TILES_PER_LEAF, cells / leaves.max(1.0))
    }

    fn load_of(&self, busy: f64, cells_per_square: f64) -> TileLoad {
        let work = busy * self.kernel.cost_with(cells_per_square);
        TileLoad { busy, work }
    }

    /// Returns the region for the dense engine to lay out, if that beats tiles under that load.
    /// `corners` gives the pattern's top-left and bottom-right cells.
    pub(in crate::engine) fn dense_region(
        &self,
        load: TileLoad,
        memory: usize,
        corners: impl FnOnce() -> Option<[(i64, i64); 2]>,
    ) -> Option<Region> {
        if !self.kernel.is_plain() || !self.overrides.allows_engine(EngineName::Dense) {
            return None;
        }
        let region = match self.board {
            Some(board) => Region::of_board(board)?,
            None if load.busy < LEAST_TILES && self.allows_tiles() => return None,
            None => {
                corners().and_then(|[first, last]| Region::around(first, last, &self.kernel))?
            }
        };
        let cost = region.squares() * self.kernel.cost() as f64;
        let fits = region.bytes(&self.kernel) <= memory as f64;
        let is_better = !self.allows_tiles() || cost * HYSTERESIS < self.tile_cost(load);
        (fits && is_better).then_some(region)
    }

    /// Says whether tiles should take over from the dense engine, given the squares that it runs,
    /// the number of tile-sized patches that changed in one stride, and the live cells in those.
    pub(in crate::engine) fn prefers_tiles(
        &self,
        squares: usize,
        changed: usize,
        cells: usize,
    ) -> bool {
        let dense_cost = (squares * self.kernel.cost()) as f64;
        let cells_per_square = PATCHES_PER_SQUARE * cells as f64 / changed.max(1) as f64;
        let load = self.load_of(changed as f64 * VISITS_PER_CHANGE, cells_per_square);
        self.allows_tiles() && self.tile_cost(load) <= dense_cost
    }

    /// Returns the cost of one generation on tiles.
    fn tile_cost(&self, load: TileLoad) -> f64 {
        let on_edge = self.board.map_or(0.0, |board| {
            let share = |length: u64| (2.0 * tiles::SIDE as f64 / length as f64).min(1.0);
            1.0 - (1.0 - share(board.width())) * (1.0 - share(board.height()))
        });
        let per_visit = VISIT_COST + SEAM_COST * on_edge;
        load.work + load.busy * per_visit / tiles::full_stride(self.board) as f64
    }
}
