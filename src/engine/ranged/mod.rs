//! This engine runs Larger than Life, whose range is too great for the kernel that the others
//! share.
//!
//! Cells are in large tiles that exist only where something lives. Each tile has at most one
//! rectangle that is *due*: the cells within reach of a change in the last generation. A generation
//! copies each due area with its margin into a window, counts there and makes a new tile, on any
//! number of threads. Then the new tiles are swapped in.
//!
//! A square neighbourhood of two states is counted on `bits`, and any other rule on `bytes`.

mod bits;
mod bytes;
mod filter;
mod layout;
mod visit;

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::kernel::InstructionSet;
use super::{Advanced, Engine, EngineName, FastPath, GaveUp, Limits, Options, Stop, Workers};
use crate::geometry::Point;
use crate::pattern::{CENTRE_Y, LeafKey, Node, Pattern};
use crate::rule::{Board, RangedRule};
use bits::BitCounter;
use bytes::ByteCounter;
use layout::{Area, Layout, Piece, TILE_WIDTH, TileKey};
use visit::{Counter, LEAF, Tile, Visit};

/// The number of bytes of due cells that make it worth waking other threads.
const BYTES_WORTH_SHARING: usize = 100_000;

/// Makes the engine with the counter that suits the rule.
pub(super) fn engine(
    rule: &RangedRule,
    board: Option<Board>,
    options: &Options,
    workers: Arc<Workers>,
) -> Box<dyn Engine> {
    // The margin is copied and summed along with the tile, so it should not dwarf it.
    let height = if rule.reach().1 <= 32 { 128 } else { 512 };
    let (layout, reach) = (Layout { height, board }, rule.reach());
    let instructions = options.instructions;
    match BitCounter::new(rule).filter(|_| options.overrides.allows(FastPath::RangedBits)) {
        Some(counter) => Box::new(Ranged::new(counter, reach, layout, instructions, workers)),
        None => {
            let counter = ByteCounter::new(rule);
            Box::new(Ranged::new(counter, reach, layout, instructions, workers))
        }
    }
}

struct Ranged<C: Counter> {
    counter: C,
    reach: (i64, i64),
    layout: Layout,
    instructions: InstructionSet,
    workers: Arc<Workers>,
    tiles: FxHashMap<TileKey, Tile<C::Word>>,
    due: FxHashMap<TileKey, Area>,
    /// The cell of the pattern that is 0, 0 here.
    origin: Point,
    /// The cells as last loaded or handed back, moved so that their leaves line up with the tiles,
    /// and the leaves that have changed since.
    published: Pattern,
    stale: FxHashSet<LeafKey>,
}

/// A tile after a generation in which some of it was *restless*: it changed, or may be about to.
struct Update<W> {
    key: TileKey,
    tile: Option<Tile<W>>,
    restless: Area,
}

impl<C: Counter> Ranged<C> {
    const ROW_WORDS: usize = TILE_WIDTH / C::CELLS_PER_WORD;

    fn new(
        counter: C,
        reach: (i64, i64),
        layout: Layout,
        instructions: InstructionSet,
        workers: Arc<Workers>,
    ) -> Self {
        Self {
            counter,
            reach,
            layout,
            instructions,
            workers,
            tiles: FxHashMap::default(),
            due: FxHashMap::default(),
            origin: Point::default(),
            published: Pattern::new(),
            stale: FxHashSet::default(),
        }
    }

    fn blank_tile(&self) -> Tile<C::Word> {
        vec![C::Word::default(); Self::ROW_WORDS * self.layout.height].into()
    }

    fn bytes_for(cells: usize) -> usize {
        cells / C::CELLS_PER_WORD * size_of::<C::Word>()
    }

    /// Returns where in its tile a row of a leaf's area lies.
    fn words_of(area: &Area, row: usize) -> Range<usize> {
        let start = (area.rows.start + row) * TILE_WIDTH + area.columns.start;
        start / C::CELLS_PER_WORD..(start + LEAF) / C::CELLS_PER_WORD
    }

    /// Returns the tile that a leaf lies in, and its area there.
    fn place_of(&self, (column, row): LeafKey) -> (TileKey, Area) {
        let along = |at: i64, side: usize| {
            let leaves = (side / LEAF) as i64;
            let start = at.rem_euclid(leaves) as usize * LEAF;
            (at.div_euclid(leaves), start..start + LEAF)
        };
        let (x, columns) = along(column, TILE_WIDTH);
        let (y, rows) = along(row, self.layout.height);
        ((x, y), Area { columns, rows })
    }

    /// Makes every cell within reach of the area due.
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
        limits: &Limits,
        scratch: &mut C::Scratch,
    ) -> Option<Update<C::Word>> {
        let visit = Visit {
            layout: &self.layout,
            tiles: &self.tiles,
            key,
            area,
            odd_generation,
            odd_corner: self.layout.board.is_none() && self.origin.x.bit(0) != self.origin.y.bit(0),
            instructions: self.instructions,
            limits,
        };
        let old = self.tiles.get(&key);
        let mut tile = old.cloned().unwrap_or_else(|| self.blank_tile());
        let restless = self.counter.advance(&visit, &mut tile, scratch)?;
        // A fold, unlike `any`, is vectorised.
        let is_occupied = |row: &[C::Word]| {
            let blank = C::Word::default();
            row.iter().fold(false, |any, &word| any | (word != blank))
        };
        let (earlier, later) = tile.split_at(restless.rows.start * Self::ROW_WORDS);
        let is_needed = later
            .chunks(Self::ROW_WORDS)
            .chain(earlier.chunks(Self::ROW_WORDS))
            .any(is_occupied);
        Some(Update {
            key,
            tile: is_needed.then_some(tile),
            restless,
        })
    }

    /// Runs one generation. If it is stopped, no cell has changed.
    fn step(
        &mut self,
        odd_generation: bool,
        limits: &Limits,
        scratch: &mut C::Scratch,
    ) -> Result<(), Stop> {
        if self.bytes() > limits.memory {
            return Err(GaveUp::OutOfMemory.into());
        }
        let mut due: Vec<(&TileKey, &Area)> = self.due.iter().collect();
        // In reading order, a tile finds the margin that it borrows still in the cache.
        due.sort_unstable_by_key(|((x, y), _)| (*y, *x));
        let cells: usize = due.iter().map(|(_, area)| area.cells()).sum();
        let advance = |scratch: &mut C::Scratch, &(key, area): &(&TileKey, &Area)| {
            let update = self.advance_tile(*key, area, odd_generation, limits, scratch);
            // This comes last, since the tile may have been given up half way.
            limits.check(0.0).map(|()| update)
        };
        let is_worth_sharing = due.len() > 1 && Self::bytes_for(cells) >= BYTES_WORTH_SHARING;
        let updates: Result<Vec<_>, Stop> = match self.workers.pool_if(is_worth_sharing) {
            Some(pool) => pool.install(|| {
                let parts = due
                    .par_iter()
                    .with_min_len(due.len().div_ceil(4 * self.workers.count()));
                parts.map_init(C::Scratch::default, advance).collect()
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

    fn apply(&mut self, update: Update<C::Word>) {
        let Update {
            key,
            tile,
            restless,
        } = update;
        match tile {
            Some(tile) => self.tiles.insert(key, tile),
            None => self.tiles.remove(&key),
        };
        self.wake(key, &restless);
        let leaves = |tile: i64, side: usize, cells: &Range<usize>| {
            let first = tile * (side / LEAF) as i64;
            (cells.start / LEAF..cells.end.div_ceil(LEAF)).map(move |at| first + at as i64)
        };
        for row in leaves(key.1, self.layout.height, &restless.rows) {
            let keys = leaves(key.0, TILE_WIDTH, &restless.columns).map(|column| (column, row));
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
            let cells = C::read_leaf(|row| &tile[Self::words_of(&area, row)]);
            (key, cells.into_node())
        };
        self.published = self
            .published
            .with_leaves(stale.into_iter().map(leaf).collect());
    }

    /// Returns how far the published cells are from the pattern's.
    fn shift(&self) -> Point {
        &self.origin - &Point::new(0, CENTRE_Y)
    }
}

impl<C: Counter> Engine for Ranged<C> {
    fn name(&self) -> EngineName {
        EngineName::Ranged
    }

    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), GaveUp> {
        // Tiles have machine coordinates, so a pattern that is far away is run near the origin.
        self.origin = match (self.layout.board, pattern.bounds()) {
            (Some(board), _) => Point::new(board.corner().0, board.corner().1),
            (None, Some(bounds)) if !pattern.is_near() => bounds.centre(),
            // Small patterns lie round the cell 0, 0, which should not be at the corner of four
            // tiles.
            (None, _) => Point::new(-(LEAF as i64), CENTRE_Y - LEAF as i64),
        };
        self.published = pattern.translated(&-&self.shift());
        let leaf_bytes = Self::bytes_for(LEAF * LEAF) as u64;
        let least_bytes = pattern.root().leaves().saturating_mul(leaf_bytes);
        if !self.published.is_near() || least_bytes > memory as u64 {
            return Err(GaveUp::TooLarge);
        }
        self.tiles.clear();
        self.due.clear();
        self.stale.clear();
        for (leaf, node) in self.published.leaves_changed_from(&Pattern::new()) {
            let Some(cells) = node.as_leaf() else {
                continue;
            };
            let (key, area) = self.place_of(leaf);
            self.wake(key, &area);
            let mut tile = self.tiles.remove(&key).unwrap_or_else(|| self.blank_tile());
            for row in 0..LEAF {
                C::write_row(cells, row, &mut tile[Self::words_of(&area, row)]);
            }
            self.tiles.insert(key, tile);
            if self.bytes() > memory {
                return Err(GaveUp::TooLarge);
            }
        }
        Ok(())
    }

    fn advance(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced {
        let total = generations.to_u64().unwrap_or(u64::MAX);
        let mut scratch = C::Scratch::default();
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

    /// Counts the tiles, and those that the next generation will make.
    fn bytes(&self) -> usize {
        (self.tiles.len() + self.due.len()) * Self::bytes_for(self.layout.tile_cells())
    }
}
