//! Makes one visit to a tile, which borrows a margin, runs the kernel and sees what changed.

use std::sync::atomic::Ordering::Relaxed;

use super::grid::{Grid, Planes, TileId};
use super::layout::{MARGIN, OWN, SIDE, Seam};
use crate::engine::kernel::{Kernel, Lanes, Square, Stride, Vectorised, each_vector};
use crate::engine::prefetch;
use crate::pattern::low_bits;

const WEST_COLUMNS: u64 = low_bits(MARGIN) << MARGIN;
const EAST_COLUMNS: u64 = low_bits(MARGIN) << SIDE;
const WEST: Square = Square::mask(WEST_COLUMNS, 0, 64);
const EAST: Square = Square::mask(EAST_COLUMNS, 0, 64);
const NORTH: Square = Square::mask(u64::MAX, 0, 2 * MARGIN);
const SOUTH: Square = Square::mask(u64::MAX, SIDE, 64);

/// Cells are prefetched this many visits ahead, since a visit also reads the next tile to the east.
const PREFETCH_DISTANCE: usize = 2;

/// A tile to visit, and afterwards the outcome.
pub(super) struct Visit {
    pub(super) id: TileId,
    /// The tile's next cells, which are valid only if `has_changed` is set.
    pub(super) cells: Planes,
    pub(super) has_changed: bool,
    /// A bit for each direction in which the change is seen by a tile that is not linked.
    pub(super) unlinked: u8,
    /// The cost of the generations that were run, in the kernel's unit.
    pub(super) work: f32,
}

impl Visit {
    /// Starts fetching what the visits before this one, in reading order, will not have touched.
    #[inline(always)]
    fn prefetch(&self, grid: &Grid) {
        let [.., south, _] = grid.tiles[self.id as usize].neighbours;
        let (own, south) = (
            &grid.cells[self.id as usize][0],
            &grid.cells[south as usize][0],
        );
        for line in (0..64).step_by(8) {
            prefetch(&own.0[line]);
            prefetch(&self.cells[0].0[line]);
        }
        prefetch(&south.0[0]);
        prefetch(&south.0[8]);
    }
}

/// The visits that one thread makes. They only read the grid, apart from setting flags to wake
/// tiles.
pub(super) struct Batch<'a> {
    pub(super) grid: &'a Grid,
    pub(super) kernel: &'a Kernel,
    pub(super) stride: Stride,
    pub(super) visits: &'a mut [Visit],
    /// Whether the tiles' cells are likely to be in this core's cache still, from the stride
    /// before.
    pub(super) is_in_cache: bool,
}

impl Vectorised for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self {
            grid,
            kernel,
            stride,
            visits,
            is_in_cache,
        } = self;
        let mut scratch = kernel.scratch();
        for at in 0..visits.len() {
            if let Some(later) = visits.get(at + PREFETCH_DISTANCE)
                && !is_in_cache
            {
                later.prefetch(grid);
            }
            let visit = &mut visits[at];
            let tile = &grid.tiles[visit.id as usize];
            let seam = tile.seam.as_deref();
            let with_margin = &mut visit.cells[..];
            for (plane, square) in with_margin.iter_mut().enumerate() {
                match seam {
                    None => gather::<V>(grid, visit.id, plane, square),
                    Some(seam) => gather_across(grid, seam, plane, square),
                }
            }
            let dead_edge = seam
                .filter(|seam| seam.has_dead_edge)
                .map(|seam| &seam.on_board);
            kernel.advance::<V>(with_margin, stride, dead_edge, &mut scratch);
            visit.work = scratch.take_work();

            let mut changes = Changes::<V>::new();
            for (square, old) in with_margin.iter_mut().zip(&grid.cells[visit.id as usize]) {
                if let Some(seam) = seam {
                    square.keep::<V>(&seam.on_board);
                }
                changes.keep_own(square, old);
            }
            visit.has_changed = changes.anywhere.intersects(changes.anywhere);
            if visit.has_changed {
                let directions = changes.directions();
                visit.unlinked = if seam.is_some() {
                    u8::MAX
                } else {
                    directions & !tile.linked
                };
                grid.awake[visit.id as usize].store(true, Relaxed);
                for (direction, &other) in tile.neighbours.iter().enumerate() {
                    // This selects without a branch, since a branch here could not be predicted.
                    let woken = std::hint::select_unpredictable(
                        directions >> direction & 1 != 0,
                        other,
                        visit.id,
                    );
                    grid.awake[woken as usize].store(true, Relaxed);
                }
            }
        }
    }
}

/// Fills a square with a tile's cells and its margin. Margins are stored blank, so the shifted rows
/// of the nine tiles can simply be ored together.
#[inline(always)]
fn gather<V: Lanes>(grid: &Grid, id: TileId, plane: usize, with_margin: &mut Square) {
    let [nw, n, ne, w, e, sw, s, se] = grid.tiles[id as usize].neighbours;
    let square = |id: TileId| &grid.cells[id as usize][plane];
    let (north, middle, south) = (
        [square(nw), square(n), square(ne)],
        [square(w), square(id), square(e)],
        [square(sw), square(s), square(se)],
    );
    each_vector::<V>(
        64,
        #[inline(always)]
        |at| {
            let mut rows = joined::<V>(middle, at);
            if at < MARGIN {
                rows = rows.or(joined(north, at + SIDE));
            }
            if at + V::COUNT > MARGIN + SIDE {
                rows = rows.or(joined(south, at - SIDE));
            }
            with_margin.set(at, rows);
        },
    );
}

#[inline(always)]
fn joined<V: Lanes>([west, middle, east]: [&Square; 3], at: usize) -> V {
    west.get::<V>(at)
        .shr(SIDE as u32)
        .or(middle.get(at))
        .or(east.get::<V>(at).shl(SIDE as u32))
}

#[inline(always)]
fn gather_across(grid: &Grid, seam: &Seam, plane: usize, with_margin: &mut Square) {
    *with_margin = Square::BLANK;
    for &(key, blit) in &seam.blits {
        blit.copy(
            &grid.cells[grid.find(key) as usize][plane].0,
            &mut with_margin.0,
        );
    }
}

/// The cells that differ, folded onto one vector for each band of rows.
struct Changes<V> {
    anywhere: V,
    north: V,
    south: V,
}

impl<V: Lanes> Changes<V> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            anywhere: V::zero(),
            north: V::zero(),
            south: V::zero(),
        }
    }

    /// Blanks the margin of `with_margin`, and notes how the rest differs from `old`.
    #[inline(always)]
    fn keep_own(&mut self, with_margin: &mut Square, old: &Square) {
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| {
                let rows = with_margin.get::<V>(at).and(OWN.get(at));
                with_margin.set(at, rows);
                let differing = rows.xor(old.get(at));
                self.anywhere = self.anywhere.or(differing);
                self.north = self.north.or(differing.and(NORTH.get(at)));
                self.south = self.south.or(differing.and(SOUTH.get(at)));
            },
        );
    }

    /// Returns a bit for each neighbour that borrows some of the changed cells.
    #[inline(always)]
    fn directions(&self) -> u8 {
        let Self {
            anywhere,
            north,
            south,
        } = *self;
        let (west, east) = (WEST.get(0), EAST.get(0));
        u8::from(north.intersects(west))
            | u8::from(north.intersects(north)) << 1
            | u8::from(north.intersects(east)) << 2
            | u8::from(anywhere.intersects(west)) << 3
            | u8::from(anywhere.intersects(east)) << 4
            | u8::from(south.intersects(west)) << 5
            | u8::from(south.intersects(south)) << 6
            | u8::from(south.intersects(east)) << 7
    }
}

/// Fills the square of a tile that has no seam, margin included.
pub(super) struct Gather<'a> {
    pub(super) grid: &'a Grid,
    pub(super) id: TileId,
    pub(super) with_margin: &'a mut [Square],
}

impl Vectorised for Gather<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        for (plane, square) in self.with_margin.iter_mut().enumerate() {
            gather::<V>(self.grid, self.id, plane, square);
        }
    }
}

/// Finds the directions in which a neighbour borrows live cells of this square.
pub(super) struct LiveEdges<'a>(pub(super) &'a Square);

impl Vectorised for LiveEdges<'_> {
    type Output = u8;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u8 {
        let mut changes = Changes::<V>::new();
        changes.keep_own(&mut { *self.0 }, &Square::BLANK);
        changes.directions()
    }
}
