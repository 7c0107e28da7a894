//! A field is a fixed array of cells on which one thread runs millions of small two-state patterns
//! in turn.
//!
//! The array is cut into *strips* 56 cells wide, and those into *blocks* of 8 rows. A `step` visits
//! only the blocks near a change. With steps of four generations, ash of period 1, 2 and 4 *sleeps*
//! and costs nothing.

mod blocks;
mod grid;
mod step;

use super::Options;
use super::kernel::Kernel;
use crate::rule::Rule;
use blocks::{BLOCK_ROWS, Block, Changed, FLAG_WORDS, Used, for_each_flag_word};
pub(crate) use grid::{Area, Place};
use grid::{Grid, RIM, SIDE, STRIP_COLUMNS, strip_origin};
use step::{Step, Stepper};

/// The cells were about to leave the array.
#[derive(Debug)]
pub(crate) struct OutOfRoom;

/// The cells of one block that the last step changed.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    /// The least area that holds the changed cells.
    pub(crate) area: Area,
    slot: usize,
}

pub(crate) struct Field {
    stepper: Stepper,
    cells: Grid,
    /// Every cell that has been alive since [`begin_trace`](Self::begin_trace).
    trace: Grid,
    changed: Changed,
    used: Used,
}

impl Field {
    /// The most generations in a step.
    pub(crate) const STEP: u32 = RIM as u32;
    /// The middle of a strip, and of a word of flags.
    pub(crate) const CENTRE: Place = (SIDE / 2 + STRIP_COLUMNS / 2, SIDE / 2);
    /// The area in which cells may be. The border round it leaves room for one more step.
    pub(crate) const ROOM: Area = Area {
        left: 2 * STRIP_COLUMNS,
        top: 2 * STRIP_COLUMNS,
        right: SIDE - 2 * STRIP_COLUMNS,
        bottom: SIDE - 2 * STRIP_COLUMNS,
    };

    /// Makes a field for a rule of two states and range 1, without B0 or a board.
    pub(crate) fn new(rule: &Rule, options: &Options) -> Self {
        Self {
            stepper: Stepper::new(Kernel::new(rule, options.instructions, options.overrides)),
            cells: Grid::new(),
            trace: Grid::new(),
            changed: Changed::new(),
            used: Used::new(Area::of_cell(Self::CENTRE)),
        }
    }

    /// Starts afresh with those cells in the middle. They must fit.
    pub(crate) fn load(&mut self, cells: &[Place]) {
        for block in &self.used.blocks {
            self.cells.words_mut()[block.rows()].fill(0);
            self.trace.words_mut()[block.rows()].fill(0);
        }
        self.used.clear(Area::of_cell(Self::CENTRE));
        self.changed.clear();
        self.stepper.forget_visits();
        if let Some(area) = Area::around(cells.iter().copied()) {
            let dx = Self::CENTRE.0 - area.left.midpoint(area.right);
            let dy = Self::CENTRE.1 - area.top.midpoint(area.bottom);
            self.add(cells, (dx, dy)).expect("the cells fit");
        }
    }

    /// Brings those cells to life, moved by `offset`.
    pub(crate) fn add(&mut self, cells: &[Place], (dx, dy): Place) -> Result<(), OutOfRoom> {
        let Some(area) = Area::around(cells.iter().copied()) else {
            return Ok(());
        };
        if !Self::ROOM.contains(area.moved((dx, dy))) {
            return Err(OutOfRoom);
        }
        for &(x, y) in cells {
            self.cells.set((x + dx, y + dy));
        }
        self.wake(area.moved((dx, dy)));
        Ok(())
    }

    pub(crate) fn erase(&mut self, area: Area) {
        self.cells.erase(area);
        self.wake(area);
    }

    fn wake(&mut self, edited: Area) {
        let reached = Area {
            left: edited.left - RIM,
            right: edited.right + RIM,
            ..edited
        };
        for_each_flag_word(reached, |word, bits| {
            self.changed.flags[word] |= bits;
            self.changed.strips |= 1 << (word / FLAG_WORDS);
            self.used.add(word, bits);
        });
    }

    /// Advances by up to [`STEP`](Self::STEP) generations, and tells how many squares that took.
    /// If there is no room, nothing has changed.
    #[inline]
    pub(crate) fn step(&mut self, generations: u32) -> Result<usize, OutOfRoom> {
        if !Self::ROOM.contains(self.used.bounds) {
            return Err(OutOfRoom);
        }
        Ok(self.stepper.kernel.instructions.run(Step {
            stepper: &mut self.stepper,
            cells: &mut self.cells,
            changed: &mut self.changed,
            used: &mut self.used,
            generations: generations as usize,
        }))
    }

    /// Says whether the last step changed nothing, so that no other step of the same length will.
    #[inline]
    pub(crate) fn is_asleep(&self) -> bool {
        self.changed.strips == 0
    }

    /// Returns an area that holds every cell that has been alive at the end of any step since the
    /// last `load`.
    #[inline]
    pub(crate) fn bounds(&self) -> Area {
        self.used.bounds
    }

    /// Returns false only if nothing in the area has changed in the last step, or since.
    #[inline]
    pub(crate) fn may_have_changed(&self, area: Area) -> bool {
        let mut changed = 0;
        if let Some(area) = area.intersection(self.bounds()) {
            for_each_flag_word(area, |word, bits| {
                changed |= self.changed.flags[word] & bits
            });
        }
        changed != 0
    }

    #[inline]
    pub(crate) fn is_blank(&self, area: Area) -> bool {
        let area = area.intersection(self.bounds());
        area.is_none_or(|area| self.cells.is_blank(area))
    }

    /// Returns the least area that holds the live cells of this one.
    #[inline]
    pub(crate) fn extent(&self, area: Area) -> Option<Area> {
        self.cells.extent(area.intersection(self.bounds())?)
    }

    /// Replaces `rows` by those of an [`extent`](Self::extent) at most 64 cells wide.
    pub(crate) fn read(&self, extent: Area, rows: &mut Vec<u64>) {
        self.cells.read(extent, rows);
    }

    pub(crate) fn cells(&self, area: Area) -> Vec<Place> {
        let area = area.intersection(self.bounds());
        area.map_or_else(Vec::new, |area| self.cells.cells(area))
    }

    pub(crate) fn population(&self) -> u32 {
        let rows = |block: &Block| &self.cells.words()[block.rows()];
        let all = self.used.blocks.iter().flat_map(rows);
        all.map(|row| row.count_ones()).sum()
    }

    /// Returns how much the last step added to the population, if there has been no edit since.
    pub(crate) fn gain(&self) -> i32 {
        let slots = self.stepper.changed_slots();
        slots.map(|slot| self.gain_in(slot)).sum()
    }

    /// Returns the part of the [`gain`](Self::gain) that comes from some of the changes.
    pub(crate) fn gain_of(&self, changes: &[Change]) -> i32 {
        changes.iter().map(|change| self.gain_in(change.slot)).sum()
    }

    #[inline]
    fn gain_in(&self, slot: usize) -> i32 {
        let (block, changed) = self.stepper.slot(slot);
        let now = &self.cells.words()[block.rows()];
        let gain = |(changed, now): (&u64, &u64)| {
            (changed & now).count_ones() as i32 - (changed & !now).count_ones() as i32
        };
        changed.iter().zip(now).map(gain).sum()
    }

    /// Replaces `changes` by those of the last step, strip by strip from north to south. It returns
    /// a hash of them.
    pub(crate) fn list_changes(&self, changes: &mut Vec<Change>) -> u64 {
        /// This multiplier is odd, and its bits are well mixed.
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        changes.clear();
        let mut hash = 0u64;
        for slot in self.stepper.changed_slots() {
            let (block, rows) = self.stepper.slot(slot);
            let columns = rows.iter().fold(0, |all, row| all | row);
            let (mut occupied, mut digest) = (0u8, block.at() as u64);
            for (at, row) in rows.iter().enumerate() {
                occupied |= u8::from(*row != 0) << at;
                digest = digest.rotate_left(7).wrapping_add(*row);
            }
            hash = (hash.rotate_left(29) ^ digest).wrapping_mul(MIXER);
            let top = block.top() as i32 + occupied.trailing_zeros() as i32;
            let bottom = (block.top() + BLOCK_ROWS) as i32 - occupied.leading_zeros() as i32;
            let area = Area::in_strip(block.strip(), columns, top..bottom);
            changes.push(Change { area, slot });
        }
        hash
    }

    /// Replaces `rows` by a copy of the cells, for [`has_returned`](Self::has_returned).
    pub(crate) fn remember(&self, rows: &mut Vec<u64>) {
        rows.clear();
        for block in &self.used.blocks {
            rows.extend_from_slice(&self.cells.words()[block.rows()]);
        }
    }

    pub(crate) fn has_returned(&self, remembered: &[u64]) -> bool {
        let earlier = remembered.as_chunks::<BLOCK_ROWS>().0.iter();
        let earlier = earlier.chain(std::iter::repeat(&[0; BLOCK_ROWS]));
        let mut pairs = self.used.blocks.iter().zip(earlier);
        pairs.all(|(block, rows)| self.cells.words()[block.rows()] == *rows)
    }

    /// Starts the trace, as the cells that are alive now.
    pub(crate) fn begin_trace(&mut self) {
        for block in &self.used.blocks {
            self.trace.words_mut()[block.rows()].copy_from_slice(&self.cells.words()[block.rows()]);
        }
    }

    /// Adds the births of the last step to the trace.
    pub(crate) fn extend_trace(&mut self) {
        for block in self.stepper.visits() {
            let rows = self.trace.words_mut()[block.rows()].iter_mut();
            for (traced, row) in rows.zip(&self.cells.words()[block.rows()]) {
                *traced |= row;
            }
        }
    }

    /// Cuts the trace into clusters that have two empty cells around them, and so cannot affect one
    /// another, and gives the live cells of each, counted from one of them. The trace is used up.
    pub(crate) fn for_each_cluster(&mut self, mut visit: impl FnMut(&[Place])) {
        let mut cluster = Vec::with_capacity(64);
        for block in &self.used.blocks {
            loop {
                let rows = &self.trace.words()[block.rows()];
                if rows.iter().fold(0, |all, row| all | row) == 0 {
                    break;
                }
                let row = rows.iter().take_while(|row| **row == 0).count();
                let x = strip_origin(block.strip()) + rows[row].trailing_zeros() as i32;
                let start = (x, (block.top() + row) as i32);
                self.trace.take_cluster(start, &mut cluster);
                cluster.retain(|place| self.cells.is_alive(*place));
                if let Some(&(left, top)) = cluster.first() {
                    for place in &mut cluster {
                        *place = (place.0 - left, place.1 - top);
                    }
                    visit(&cluster);
                }
            }
        }
    }
}
