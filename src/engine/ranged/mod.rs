//! The engine for Larger than Life, whose range is too great for the other two.
//!
//! Cells are bytes, in large tiles that exist only where something lives. Each tile has at
//! most one rectangle that is *due*: the cells within reach of a change in the last generation. A
//! generation copies each due area with its margin into a window, counts there (`filter`, `step`)
//! and makes a new tile, on any number of threads. Then the new tiles are swapped in.

mod filter;
mod layout;
mod step;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::kernel::InstructionSet;
use super::{Advanced, Engine, Limits, RunError, Workers};
use crate::geometry::Point;
use crate::pattern::{CENTRE_Y, Cells, LeafKey, Node, Pattern};
use crate::rule::{Board, RangedRule, State};
use layout::{Area, Layout, Piece, TileKey};
use step::{Plan, Scratch, Step};

/// Due cells that make it worth waking other threads.
const CELLS_WORTH_SHARING: usize = 100_000;
/// A leaf of a pattern is this many cells wide.
const LEAF: usize = 64;

/// Row by row.
type Tile = Box<[State]>;

pub(super) struct Ranged {
    plan: Plan,
    reach: (i64, i64),
    layout: Layout,
    instructions: InstructionSet,
    workers: Arc<Workers>,
    tiles: FxHashMap<TileKey, Tile>,
    due: FxHashMap<TileKey, Area>,
    /// The cell of the pattern that is 0, 0 here.
    origin: Point,
    /// The cells as last loaded or handed back, moved so that their leaves line up with the tiles,
    /// and the leaves that have changed since.
    published: Pattern,
    stale: FxHashSet<LeafKey>,
}

/// A tile after a generation in which some of it was restless.
struct Update {
    key: TileKey,
    tile: Option<Tile>,
    restless: Area,
}

impl Ranged {
    pub(super) fn new(
        rule: &RangedRule,
        board: Option<Board>,
        instructions: InstructionSet,
        workers: Arc<Workers>,
    ) -> Self {
        // Long rows stream through the cache best. The margin is copied and summed along with the
        // tile, so it should not dwarf it.
        let (width, height) = (512, if rule.reach().1 <= 32 { 128 } else { 512 });
        Self {
            plan: Plan::new(rule),
            reach: rule.reach(),
            layout: Layout {
                width,
                height,
                board,
            },
            instructions,
            workers,
            tiles: FxHashMap::default(),
            due: FxHashMap::default(),
            origin: Point::default(),
            published: Pattern::new(),
            stale: FxHashSet::default(),
        }
    }

    fn blank_tile(&self) -> Tile {
        vec![0; self.layout.tile_cells()].into()
    }

    /// The tile that a leaf lies in, and its area there.
    fn place_of(&self, (column, row): LeafKey) -> (TileKey, Area) {
        let along = |at: i64, side: usize| {
            let leaves = (side / LEAF) as i64;
            let start = at.rem_euclid(leaves) as usize * LEAF;
            (at.div_euclid(leaves), start..start + LEAF)
        };
        let (x, columns) = along(column, self.layout.width);
        let (y, rows) = along(row, self.layout.height);
        ((x, y), Area { columns, rows })
    }

    /// Makes all within reach of the area due.
    fn wake(&mut self, key: TileKey, area: &Area) {
        for Piece { key, area, .. } in self.layout.around(key, area, self.reach) {
            let due = self.due.entry(key).or_insert_with(|| area.clone());
            due.include(&area);
        }
    }

    fn advance_tile(
        &self,
        key: TileKey,
        area: &Area,
        odd_generation: bool,
        scratch: &mut Scratch,
    ) -> Option<Update> {
        let (tile_width, margin) = (self.layout.width, self.plan.margin);
        let width = self.plan.window_width(area);
        let window = scratch.blank_window(width * (area.rows.len() + 2 * margin.1 as usize));
        for Piece { place, key, area } in self.layout.around(key, area, margin) {
            let Some(tile) = self.tiles.get(&key) else {
                continue;
            };
            for (y, row) in (place.1..).zip(area.rows) {
                let cells = &tile[row * tile_width..][area.columns.clone()];
                window[y * width + place.0..][..cells.len()].copy_from_slice(cells);
            }
        }
        let old = self.tiles.get(&key);
        let mut tile = old.cloned().unwrap_or_else(|| self.blank_tile());
        let restless = self.instructions.run(Step {
            plan: &self.plan,
            scratch,
            area,
            tile: &mut tile,
            tile_width,
            odd_generation,
            odd_corner: self.layout.board.is_none() && self.origin.x.bit(0) != self.origin.y.bit(0),
        })?;
        let is_occupied = |row: &[State]| row.iter().fold(0, |any, state| any | state) != 0;
        let (earlier, later) = tile.split_at(restless.rows.start * tile_width);
        let is_needed = later
            .chunks(tile_width)
            .chain(earlier.chunks(tile_width))
            .any(is_occupied);
        Some(Update {
            key,
            tile: is_needed.then_some(tile),
            restless,
        })
    }

    /// One generation, or none at all.
    fn step(
        &mut self,
        odd_generation: bool,
        limits: &Limits,
        scratch: &mut Scratch,
    ) -> Result<(), RunError> {
        if self.bytes() > limits.memory {
            return Err(RunError::OutOfMemory);
        }
        let mut due: Vec<(&TileKey, &Area)> = self.due.iter().collect();
        // In reading order, a tile finds the margin that it borrows still in the cache.
        due.sort_unstable_by_key(|((x, y), _)| (*y, *x));
        let cells: usize = due.iter().map(|(_, area)| area.cells()).sum();
        let advance = |scratch: &mut Scratch, &(key, area): &(&TileKey, &Area)| {
            limits.check(0.0)?;
            Ok(self.advance_tile(*key, area, odd_generation, scratch))
        };
        let is_worth_sharing = due.len() > 1 && cells >= CELLS_WORTH_SHARING;
        let updates: Result<Vec<_>, RunError> = match self.workers.pool_if(is_worth_sharing) {
            Some(pool) => pool.install(|| {
                let parts = due
                    .par_iter()
                    .with_min_len(due.len().div_ceil(4 * self.workers.count()));
                parts.map_init(Scratch::default, advance).collect()
            }),
            None => due.iter().map(|due| advance(scratch, due)).collect(),
        };
        let updates = updates?;
        self.due.clear();
        for update in updates.into_iter().flatten() {
            self.apply(update);
        }
        Ok(())
    }

    fn apply(
        &mut self,
        Update {
            key,
            tile,
            restless,
        }: Update,
    ) {
        match tile {
            Some(tile) => self.tiles.insert(key, tile),
            None => self.tiles.remove(&key),
        };
        self.wake(key, &restless);
        let leaves = |tile: i64, side: usize, cells: &std::ops::Range<usize>| {
            let first = tile * (side / LEAF) as i64;
            (cells.start / LEAF..cells.end.div_ceil(LEAF)).map(move |at| first + at as i64)
        };
        for row in leaves(key.1, self.layout.height, &restless.rows) {
            let keys =
                leaves(key.0, self.layout.width, &restless.columns).map(|column| (column, row));
            self.stale.extend(keys);
        }
        // A lone spaceship would otherwise leave an endless list behind it.
        if self.stale.len() > 1000 + 4 * self.due.len().max(self.tiles.len()) * 64 {
            self.publish();
        }
    }

    fn publish(&mut self) {
        let stale = std::mem::take(&mut self.stale);
        let leaf = |key: LeafKey| {
            let (tile, area) = self.place_of(key);
            let Some(tile) = self.tiles.get(&tile) else {
                return (key, Node::Empty);
            };
            let mut rows = [[0; LEAF]; LEAF];
            for (row, y) in rows.iter_mut().zip(area.rows) {
                row.copy_from_slice(&tile[y * self.layout.width..][area.columns.clone()]);
            }
            (key, Cells::from_states(&rows).into_node())
        };
        self.published = self
            .published
            .with_leaves(stale.into_iter().map(leaf).collect());
    }

    /// How far the published cells are from the pattern's.
    fn shift(&self) -> Point {
        &self.origin - &Point::new(0, CENTRE_Y)
    }
}

impl Engine for Ranged {
    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), RunError> {
        // Tiles have machine coordinates, so a pattern that is far away is run near the origin.
        self.origin = match (self.layout.board, pattern.bounds()) {
            (Some(board), _) => Point::new(board.corner().0, board.corner().1),
            (None, Some(bounds)) if !pattern.is_near() => bounds.centre(),
            (None, _) => Point::new(0, CENTRE_Y),
        };
        self.published = pattern.translated(&-&self.shift());
        let least_bytes = pattern.root().leaves().saturating_mul((LEAF * LEAF) as u64);
        if !self.published.is_near() || least_bytes > memory as u64 {
            return Err(RunError::TooLargeForTiles);
        }
        self.tiles.clear();
        self.due.clear();
        self.stale.clear();
        for (leaf, node) in self.published.leaves_changed_from(&Pattern::new()) {
            let Some(cells) = node.as_leaf() else {
                continue;
            };
            let ((key, area), width) = (self.place_of(leaf), self.layout.width);
            self.wake(key, &area);
            let mut tile = self.tiles.remove(&key).unwrap_or_else(|| self.blank_tile());
            for (row, y) in area.rows.enumerate() {
                tile[y * width..][area.columns.clone()].copy_from_slice(&cells.state_row(row));
            }
            self.tiles.insert(key, tile);
            if self.bytes() > memory {
                return Err(RunError::TooLargeForTiles);
            }
        }
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced {
        let total = generations.to_u64().unwrap_or(u64::MAX);
        let mut scratch = Scratch::default();
        for done in 0..total {
            if self.due.is_empty() {
                break;
            }
            let outcome = limits
                .check(done as f64 / total as f64)
                .and_then(|()| self.step(starts_odd != (done % 2 == 1), limits, &mut scratch));
            if outcome.is_err() {
                return Advanced {
                    generations: done.into(),
                    outcome,
                };
            }
        }
        Advanced {
            generations: generations.clone(),
            outcome: Ok(()),
        }
    }

    fn pattern(&mut self) -> Pattern {
        self.publish();
        self.published.translated(&self.shift())
    }

    /// The tiles, and those that the next generation will make.
    fn bytes(&self) -> usize {
        (self.tiles.len() + self.due.len()) * self.layout.tile_cells()
    }
}
