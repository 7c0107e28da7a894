//! Copies cells between patterns and tiles. In both directions only what has changed is copied.

use num_traits::Zero;
use rayon::prelude::*;

use super::grid::{Grid, NO_TILE};
use super::layout::{Blit, INSET, SIDE, TileKey, tiles_under};
use super::visit::LiveEdges;
use super::{Tiles, ships};
use crate::engine::{FastPath, GaveUp};
use crate::pattern::{BLANK, CENTRE_Y, Cells, LeafKey, Node, Pattern};

/// With fewer leaves than this, a second thread costs more than it saves.
const LEAVES_WORTH_SHARING: usize = 512;

impl Grid {
    /// Returns the top-left cell of tile 0, 0, counted from that of leaf 0, 0.
    fn corner(&self) -> (i64, i64) {
        let (x, y) = self.board.map_or((-INSET, -INSET), |board| board.corner());
        (x, y - CENTRE_Y)
    }

    fn tiles_under(&self, (column, row): LeafKey) -> impl Iterator<Item = (TileKey, Blit)> + use<> {
        tiles_under(column * 64 - self.corner().0, row * 64 - self.corner().1)
    }

    fn leaves_over(&self, (column, row): TileKey) -> impl Iterator<Item = LeafKey> + use<> {
        let span = |first: i64| first >> 6..=(first + SIDE as i64 - 1) >> 6;
        let (left, top) = (
            column * SIDE as i64 + self.corner().0,
            row * SIDE as i64 + self.corner().1,
        );
        span(top).flat_map(move |y| span(left).map(move |x| (x, y)))
    }

    fn leaf(&self, key: LeafKey, planes: usize) -> Node {
        let cells = Cells::from_planes(planes, |index| {
            let mut plane = BLANK;
            for (tile, blit) in self.tiles_under(key) {
                let id = self.find(tile);
                if id != NO_TILE {
                    blit.reversed()
                        .copy(&self.cells[id as usize][index].0, &mut plane);
                }
            }
            plane
        });
        cells.into_node()
    }
}

impl Tiles {
    pub(super) fn import(&mut self, pattern: &Pattern, memory: usize) -> Result<(), GaveUp> {
        if !fits(pattern, self.grid.bytes_per_tile(), memory) {
            return Err(GaveUp::TooLarge);
        }
        let local = self.recentred(pattern)?;
        // The tiles never held the ships, so those that are still wanted come in as changes.
        self.fleet.clear();
        self.lifts_ships = self.overrides.allows(FastPath::LiftedShips)
            && self.grid.board.is_none()
            && self.kernel.is_plain()
            && !self.kernel.alternates()
            && local.level() <= ships::RANGE_BITS;
        let mut changed = local.leaves_changed_from(&self.export());
        changed.sort_unstable_by_key(|&((x, y), _)| (y, x));
        let grid = &mut self.grid;
        for (key, leaf) in &changed {
            for (tile, blit) in grid.tiles_under(*key) {
                if blit.is_blank(leaf.plane(0)) && grid.find(tile) == NO_TILE {
                    continue;
                }
                let id = grid.wake(tile) as usize;
                grid.tiles[id].is_published = true;
                for (index, square) in grid.cells[id].iter_mut().enumerate() {
                    blit.copy(leaf.plane(index), &mut square.0);
                }
            }
        }
        if !changed.is_empty() {
            for id in 1..grid.len() {
                if grid.cells[id][0].0 != BLANK {
                    grid.wake_unlinked(
                        id as u32,
                        self.kernel.instructions.run(LiveEdges(&grid.cells[id][0])),
                    );
                }
            }
            grid.wake_all();
            self.tiles_after_sweep = grid.len();
            self.due = grid.len() - 1;
        }
        self.published = local;
        Ok(())
    }

    /// Tiles have machine coordinates, so a pattern that is far away is run near the origin.
    fn recentred(&mut self, pattern: &Pattern) -> Result<Pattern, GaveUp> {
        let local = pattern.translated(&-&self.home);
        if local.is_near() {
            return Ok(local);
        }
        let mut home = pattern
            .bounds()
            .map(|bounds| bounds.centre())
            .unwrap_or_default();
        if let Some(board) = self.grid.board {
            for (at, length) in [(&mut home.x, board.width()), (&mut home.y, board.height())] {
                if length != 0 {
                    at.set_zero();
                }
            }
        }
        let local = Some(pattern.translated(&-&home))
            .filter(Pattern::is_near)
            .ok_or(GaveUp::TooLarge)?;
        self.grid = Grid::new(self.grid.board, self.kernel.planes());
        self.published = Pattern::new();
        self.home = home;
        Ok(local)
    }

    /// Returns the cells in the tiles, counted from `home`. Lifted ships are not among them.
    pub(super) fn export(&mut self) -> Pattern {
        let grid = &mut self.grid;
        let mut stale = std::mem::take(&mut grid.dropped_keys);
        for (tile, dirty) in grid
            .tiles
            .iter_mut()
            .zip(&mut grid.dirty)
            .filter(|(_, dirty)| **dirty)
        {
            stale.push(tile.key);
            (tile.is_published, *dirty) = (true, false);
        }
        let mut keys: Vec<LeafKey> = stale
            .into_iter()
            .flat_map(|tile| grid.leaves_over(tile))
            .collect();
        if !keys.is_empty() {
            keys.sort_unstable_by_key(|&(x, y)| (y, x));
            keys.dedup();
            let (grid, planes) = (&self.grid, self.kernel.planes());
            let leaf = |&key: &LeafKey| (key, grid.leaf(key, planes));
            let leaves = match self.workers.pool_if(keys.len() >= LEAVES_WORTH_SHARING) {
                Some(pool) => pool.install(|| keys.par_iter().map(leaf).collect()),
                None => keys.iter().map(leaf).collect(),
            };
            self.published = self.published.with_leaves(leaves);
        }
        self.published.clone()
    }
}

/// Guesses whether the pattern's tiles fit in memory. A solid region takes one and a half tiles for
/// each leaf, and a sparse one takes more.
fn fits(pattern: &Pattern, bytes_per_tile: usize, memory: usize) -> bool {
    pattern
        .root()
        .leaves()
        .saturating_mul(2 * bytes_per_tile as u64)
        <= memory as u64
}
