//! Moves ships between the grid and the fleet.

use super::Tiles;
use super::grid::{Grid, TileId};
use super::layout::{INSET, MARGIN, SIDE};
use super::ships::{Course, Placed};
use super::visit::Gather;
use crate::engine::kernel::Square;
use crate::pattern::planes_of_state;

/// The visits between two searches for ships are one of these multiples of what the last search
/// cost, depending on whether it found any.
const SPACING_AFTER_SUCCESS: usize = 8;
const SPACING_AFTER_FAILURE: usize = 32;
/// The visits before the first search, and the fewest between two, so that short runs have no
/// search.
pub(super) const LEAST_VISITS_BETWEEN_SEARCHES: usize = 200;
/// Looking at this many tiles' flags costs as much as a visit.
const FLAGS_PER_VISIT: usize = 32;

impl Tiles {
    /// Lifts every ship that has a tile's square to itself. One that is too near something else is
    /// due at once, and lands again before the next stride.
    pub(super) fn lift_ships(&mut self, generations: u64) {
        let (before, mut work) = (self.fleet.len(), self.grid.len() / FLAGS_PER_VISIT);
        let mut with_margin = self.grid.blank_planes();
        for id in 1..self.grid.len() as TileId {
            if !*self.grid.awake[id as usize].get_mut() || !self.fleet.has_room() {
                continue;
            }
            work += 1;
            self.kernel.instructions.run(Gather {
                grid: &self.grid,
                id,
                with_margin: &mut with_margin,
            });
            if let Some(cells) = Placed::in_square(&with_margin, self.grid.square_corner(id))
                && self.fleet.lift(&cells, &self.kernel, &mut work)
            {
                self.grid.toggle(&cells);
            }
        }
        if self.fleet.len() > before {
            work += self.grid.len() / 2;
            for id in 1..self.grid.len() as TileId {
                self.grid.is_obstacle[id as usize] = false;
                if self.grid.cells[id as usize][0] != Square::BLANK {
                    self.report_obstacle(id);
                }
            }
            self.land_ships(generations);
        }
        let spacing = if self.fleet.len() > before {
            SPACING_AFTER_SUCCESS
        } else {
            SPACING_AFTER_FAILURE
        };
        self.visits_until_search = (work * spacing).max(LEAST_VISITS_BETWEEN_SEARCHES);
    }

    /// Puts back the ships that could touch something in a stride of that length.
    pub(super) fn land_ships(&mut self, generations: u64) {
        while self.fleet.time_clear() < generations {
            for ship in self.fleet.land(generations) {
                for id in self.grid.toggle(&ship) {
                    self.report_obstacle(id);
                }
            }
        }
    }

    /// Tells the fleet that a tile has cells, unless the fleet already knows. Those cells cannot
    /// leave the tile's square within one stride.
    #[inline]
    pub(super) fn report_obstacle(&mut self, id: TileId) {
        if !std::mem::replace(&mut self.grid.is_obstacle[id as usize], true) {
            let (x, y) = self.grid.square_corner(id);
            self.fleet.warn_of(&Course::still((x, y), (x + 63, y + 63)));
        }
    }
}

impl Grid {
    /// Returns the top-left cell of a tile's square, margin included.
    fn square_corner(&self, id: TileId) -> (i64, i64) {
        let (column, row) = self.tiles[id as usize].key;
        let start = |at: i64| at * SIDE as i64 - MARGIN as i64 - INSET;
        (start(column), start(row))
    }

    /// Takes cells out that are there, or puts them in where there are none. Returns their tiles.
    fn toggle(&mut self, cells: &Placed) -> Vec<TileId> {
        let (side, margin) = (SIDE as i64, MARGIN as i64);
        let (mut ids, mut last) = (Vec::new(), cells.corner);
        for (x, y, state) in cells.cells() {
            last = (last.0.max(x), last.1.max(y));
            let (x, y) = (x + INSET, y + INSET);
            let id = self.wake((x.div_euclid(side), y.div_euclid(side)));
            let (column, row) = (x.rem_euclid(side) + margin, y.rem_euclid(side) + margin);
            let planes = self.cells[id as usize].iter_mut();
            for (plane, is_set) in planes.zip(planes_of_state(state)) {
                plane.0[row as usize] ^= u64::from(is_set) << column;
            }
            self.dirty[id as usize] = true;
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        let seeing = |first: i64, last: i64| {
            (first + INSET - margin).div_euclid(side)..=(last + INSET + margin).div_euclid(side)
        };
        for row in seeing(cells.corner.1, last.1) {
            for column in seeing(cells.corner.0, last.0) {
                self.wake((column, row));
            }
        }
        ids
    }
}
