//! The dense engine computes every cell of a rectangle in every generation, with none of the tiles'
//! bookkeeping.
//!
//! The rectangle is cut into *slabs*, which are bands of rows that fit in a core's cache. Round
//! each is a *halo*: a copy of the cells beside it, or across the board's joins, 16 deep. So a slab
//! runs for 16 generations with no word from the others, on any thread. Then the halos are filled
//! again.
//!
//! A slab is cut into *columns* one word wide, which the kernel runs in place. A word has 56 cells
//! of its own and a margin of four on either side, so a column runs for four generations alone, in
//! the innermost cache. Five sixths of the cells that are computed are kept, against two thirds in
//! tiles.
//!
//! ```text
//!   +----------------------------------+
//!   |               halo               |
//!   |   +----+------+------+------+-+  |
//!   |   |    |column|      |      | |  |    one slab
//!   |   +----+------+------+------+-+  |
//!   +----------------------------------+
//! ```
//!
//! On the endless plane the rectangle is a board with dead edges, and a *moat* of blank cells round
//! the pattern. It is good until cells come near the edge, and must then be laid out afresh.

mod exchange;
mod halo;
mod layout;
mod slab;

use std::sync::Arc;

use rayon::prelude::*;

use super::kernel::{Kernel, Square, Stride};
use super::{Advanced, Limits, Workers};
use crate::pattern::Pattern;
use crate::rule::{Board, Edges};
use halo::Halo;
use layout::{Layout, OWN, word};
use slab::SlabRun;

/// The number of squares at Life's cost that make it worth waking other threads for each stride.
const SQUARES_WORTH_SHARING: f64 = 300.0;
/// The work between looks at the clock, in generations of one square at Life's cost.
const WORK_PER_CHECK: usize = 20_000;
/// Laying a rectangle out costs about as much as this many generations of Life on it.
const LAYOUT_COST: f64 = 60.0;
/// The rows of the patches that [`Dense::fingerprints`] tells apart, which makes them about as
/// large as tiles, and the distance between the rows that it looks at.
const PATCH_ROWS: usize = 48;
const SAMPLE_SPACING: usize = 5;

/// The cells to lay out.
#[derive(Clone, Copy)]
pub(super) struct Region {
    board: Board,
    /// The region's top-left cell.
    corner: (i64, i64),
    /// Whether the plane goes on beyond the region.
    is_open: bool,
}

impl Region {
    /// Returns the region of a whole board, or `None` if a side is endless.
    pub(super) fn of_board(board: Board) -> Option<Self> {
        (board.width() != 0 && board.height() != 0).then_some(Self {
            board,
            corner: board.corner(),
            is_open: false,
        })
    }

    /// Returns a part of the plane round the cells from `first` to `last`, unless it is larger than
    /// any board.
    pub(super) fn around(first: (i64, i64), last: (i64, i64), kernel: &Kernel) -> Option<Self> {
        let (width, height) = (last.0 - first.0 + 1, last.1 - first.1 + 1);
        // With this moat, a pattern that spreads at half the speed of light wastes as much on blank
        // cells as on being laid out again.
        let generations = LAYOUT_COST / kernel.cost() as f64;
        let room = (generations * width.min(height) as f64 / 4.0).sqrt();
        let moat = 2 * layout::HALO as i64 + room as i64;
        let side = |length: i64| (length + 2 * moat) as u64;
        Some(Self {
            board: Board::new(side(width), side(height), Edges::Dead).ok()?,
            corner: (first.0 - moat, first.1 - moat),
            is_open: true,
        })
    }

    /// Returns the rough number of squares that the region takes for each plane.
    pub(super) fn squares(&self) -> f64 {
        let with_halo = |length: u64| (length + 2 * layout::halo_of(&self.board) as u64) as f64;
        let columns = (with_halo(self.board.width()) / OWN as f64).ceil();
        columns * (with_halo(self.board.height()) / 64.0).ceil()
    }

    /// Returns an upper guess at the memory that the region takes for its cells, the pattern that
    /// it hands back, and the copies that fill its halos.
    pub(super) fn bytes(&self, kernel: &Kernel) -> f64 {
        let copies = 4.0 * (self.board.width() + self.board.height()) as f64;
        3.0 * self.squares() * (kernel.planes() * size_of::<Square>()) as f64 + 32.0 * copies
    }
}

/// The cells round the edge of one slab.
struct Border {
    halo: Halo,
    /// On the plane, the words and bits from which a cell could reach the region's edge in one
    /// stride.
    brink: Vec<(usize, u64)>,
}

impl Border {
    fn is_reached(&self, slab: &[Square]) -> bool {
        let mut brink = self.brink.iter();
        brink.any(|&(at, bits)| word(slab, at) & bits != 0)
    }
}

pub(super) struct Dense {
    kernel: Arc<Kernel>,
    workers: Arc<Workers>,
    layout: Layout,
    corner: (i64, i64),
    squares: Vec<Square>,
    /// The border of each slab.
    borders: Vec<Border>,
    /// What the slabs lent one another after the last stride, and room for the next.
    trays: [Vec<u64>; 2],
    is_outgrown: bool,
    is_shared: bool,
    /// The number of columns that the last stride did not skip as blank.
    columns_run: usize,
    bytes: usize,
}

impl Dense {
    /// Lays a pattern out. The region must hold it, and the kernel must be of a
    /// [plain](Kernel::is_plain) rule.
    pub(super) fn new(
        pattern: &Pattern,
        region: Region,
        kernel: Arc<Kernel>,
        workers: Arc<Workers>,
    ) -> Self {
        let halo_share = layout::halo_of(&region.board) as f64 / layout::HALO as f64;
        let work = region.squares() * kernel.cost() as f64 * halo_share;
        let threads = workers
            .count()
            .min((2.0 * work / SQUARES_WORTH_SHARING) as usize);
        let lanes = kernel.instructions.lanes();
        let layout = Layout::new(region.board, kernel.planes(), lanes, threads);
        let (halos, tray_words) = Halo::of_slabs(&layout);
        let border = |(slab, halo)| Border {
            halo,
            brink: if region.is_open {
                brink(&layout, slab)
            } else {
                Vec::new()
            },
        };
        let mut dense = Self {
            corner: region.corner,
            squares: vec![Square::BLANK; layout.slabs * layout.slab_words() / 64],
            borders: halos.into_iter().enumerate().map(border).collect(),
            trays: [(); 2].map(|()| vec![0; layout.slabs * tray_words]),
            is_outgrown: false,
            is_shared: threads > 1 && layout.slabs > 1,
            columns_run: layout.slabs * layout.columns,
            bytes: region.bytes(&kernel) as usize,
            layout,
            kernel,
            workers,
        };
        dense.import(pattern);
        let slabs = dense.squares.chunks(dense.layout.slab_words() / 64);
        let trays = dense.trays[0].chunks_mut(tray_words);
        for ((slab, tray), border) in slabs.zip(trays).zip(&dense.borders) {
            border.halo.lend(slab, dense.layout.planes, tray);
            dense.is_outgrown |= border.is_reached(slab);
        }
        dense
    }

    /// Runs that many generations. It stops short, with no error, if the pattern [has
    /// outgrown](Self::is_outgrown) the region.
    pub(super) fn advance(&mut self, total: u64, starts_odd: bool, limits: &Limits) -> Advanced {
        let workers = self.workers.clone();
        match workers.pool_if(self.is_shared) {
            Some(pool) => pool.install(|| self.run_strides(total, starts_odd, true, limits)),
            None => self.run_strides(total, starts_odd, false, limits),
        }
    }

    fn run_strides(
        &mut self,
        total: u64,
        starts_odd: bool,
        is_shared: bool,
        limits: &Limits,
    ) -> Advanced {
        let (mut done, mut work_unchecked) = (0, 0);
        let mut outcome = limits.check(0.0);
        while done < total && outcome.is_ok() && !self.is_outgrown() {
            let stride = Stride {
                generations: (total - done).min(self.layout.halo as u64) as usize,
                starts_odd: starts_odd != (done % 2 == 1),
            };
            self.run_slabs(stride, is_shared);
            done += stride.generations as u64;
            work_unchecked += self.squares.len() * self.kernel.cost() * stride.generations;
            if work_unchecked >= WORK_PER_CHECK && done < total {
                work_unchecked = 0;
                outcome = limits.check(done as f64 / total as f64);
            }
        }
        Advanced {
            generations: done.into(),
            outcome,
        }
    }

    fn run_slabs(&mut self, stride: Stride, is_shared: bool) {
        let (layout, kernel, borders) = (&self.layout, &*self.kernel, &self.borders);
        let [last_tray, next_tray] = &mut self.trays;
        let run = |(slab, (squares, tray)): (usize, (&mut [Square], &mut [u64]))| {
            let border = &borders[slab];
            border.halo.fill(squares, layout.planes, last_tray);
            let columns = kernel.instructions.run(SlabRun {
                layout,
                kernel,
                slab,
                squares,
                stride,
            });
            border.halo.lend(squares, layout.planes, tray);
            (columns, border.is_reached(squares))
        };
        let add = |a: (usize, bool), b: (usize, bool)| (a.0 + b.0, a.1 || b.1);
        let (slab, tray) = (layout.slab_words() / 64, next_tray.len() / layout.slabs);
        (self.columns_run, self.is_outgrown) = if is_shared {
            let slabs = self
                .squares
                .par_chunks_mut(slab)
                .zip(next_tray.par_chunks_mut(tray));
            slabs.enumerate().map(run).reduce(|| (0, false), add)
        } else {
            let slabs = self
                .squares
                .chunks_mut(slab)
                .zip(next_tray.chunks_mut(tray));
            slabs.enumerate().map(run).fold((0, false), add)
        };
        self.trays.swap(0, 1);
    }

    /// Says whether the slabs run on several threads.
    pub(super) fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// Says whether cells of the plane are so near the region's edge that the engine cannot run on.
    pub(super) fn is_outgrown(&self) -> bool {
        self.is_outgrown
    }

    /// Returns the number of squares of each plane that a generation now takes.
    pub(super) fn squares_run(&self) -> usize {
        self.columns_run * self.layout.column_words() / self.layout.planes / 64
    }

    /// Returns a hash of some rows of each patch of the board. Comparing two lists tells how much
    /// has changed.
    pub(super) fn fingerprints(&self) -> Vec<Fingerprint> {
        const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut hashes = Vec::new();
        for rows in self.layout.rows.chunks(PATCH_ROWS) {
            hashes.extend(self.layout.pieces(0..self.layout.width).map(|piece| {
                let sampled = rows.iter().step_by(SAMPLE_SPACING);
                sampled.fold(Fingerprint::default(), |so_far, row| {
                    let bits = word(&self.squares, row + piece.column) & piece.mask();
                    Fingerprint {
                        hash: (so_far.hash.rotate_left(23) ^ bits).wrapping_mul(SCRAMBLER),
                        cells: so_far.cells + bits.count_ones() as usize * SAMPLE_SPACING,
                    }
                })
            }));
        }
        hashes
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}

/// What some sampled rows tell of a patch that is about as large as a tile.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Fingerprint {
    hash: u64,
    /// The rough number of cells that are not dead.
    pub(super) cells: usize,
}

fn brink(layout: &Layout, slab: usize) -> Vec<(usize, u64)> {
    let (depth, width) = (layout.halo as i64, layout.width);
    let mut words = Vec::new();
    for y in layout.own_rows(slab).take_while(|y| *y < layout.height) {
        let row = layout.row_in_slab(slab, y).expect("it owns the row");
        let is_inner = (depth..layout.height - depth).contains(&y);
        let western = if is_inner { depth } else { width - depth };
        let pieces = layout
            .pieces(0..western)
            .chain(layout.pieces(width - depth..width));
        words.extend(pieces.map(|piece| (row + piece.column, piece.mask())));
    }
    words
}
