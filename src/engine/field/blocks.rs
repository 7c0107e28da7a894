//! Defines a field's blocks, and sets of them.

use std::ops::Range;

use super::grid::{Area, CORE, STRIDE, STRIPS};
use crate::pattern::{low_bits, set_bits};

pub(super) const BLOCK_ROWS: usize = 8;
/// The number of words of flags for each strip. The last is always zero.
pub(super) const FLAG_WORDS: usize = 8;

/// A block, as its first word in a grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Block(u32);

impl Block {
    /// A block that is always blank, with which a square is filled up.
    pub(super) const SPARE: Self = Self(STRIDE as u32);

    /// Returns the block that has that bit in that word of flags.
    #[inline(always)]
    pub(super) fn flagged(word: usize, bit: usize) -> Self {
        let top = (word % FLAG_WORDS * 64 + bit) * BLOCK_ROWS;
        Self((word / FLAG_WORDS * STRIDE + top) as u32)
    }

    /// Returns the block's word of flags, and its bit there.
    #[inline(always)]
    pub(super) fn flag(self) -> (usize, usize) {
        let index = self.top() / BLOCK_ROWS;
        (self.strip() * FLAG_WORDS + index / 64, index % 64)
    }

    #[inline(always)]
    pub(super) fn strip(self) -> usize {
        self.at() / STRIDE
    }

    #[inline(always)]
    pub(super) fn top(self) -> usize {
        self.at() % STRIDE
    }

    #[inline(always)]
    pub(super) fn at(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) fn rows(self) -> Range<usize> {
        self.at()..self.at() + BLOCK_ROWS
    }

    #[inline(always)]
    pub(super) fn below(self, blocks: usize) -> Self {
        Self(self.0 + (blocks * BLOCK_ROWS) as u32)
    }
}

/// A bit for each block, counting down each strip in turn.
type Flags = Box<[u64; STRIPS * FLAG_WORDS]>;

fn no_flags() -> Flags {
    Box::new([0; STRIPS * FLAG_WORDS])
}

/// Calls `visit` with each word of flags that an area's blocks are in, and their bits.
#[inline(always)]
pub(super) fn for_each_flag_word(area: Area, mut visit: impl FnMut(usize, u64)) {
    let first = area.top as usize / BLOCK_ROWS;
    let last = (area.bottom - 1) as usize / BLOCK_ROWS;
    for word in first / 64..last / 64 + 1 {
        let from = first.saturating_sub(64 * word);
        let bits = low_bits((last + 1 - 64 * word).min(64)) >> from << from;
        for strip in area.strips() {
            visit(strip * FLAG_WORDS + word, bits);
        }
    }
}

/// The blocks in which, or within four columns of which, a cell has just changed.
pub(super) struct Changed {
    pub(super) flags: Flags,
    /// A bit for each strip that has a changed block.
    pub(super) strips: u64,
}

impl Changed {
    pub(super) fn new() -> Self {
        Self {
            flags: no_flags(),
            strips: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        for strip in set_bits(std::mem::take(&mut self.strips)) {
            self.flags[strip * FLAG_WORDS..][..FLAG_WORDS].fill(0);
        }
    }

    /// Adds bits to a word, and to the words beside it in the strips to the west and the east.
    #[inline(always)]
    pub(super) fn add(&mut self, word: usize, [west, own, east]: [u64; 3]) {
        let words = &mut self.flags[word - FLAG_WORDS..][..=2 * FLAG_WORDS];
        words[0] |= west;
        words[FLAG_WORDS] |= own;
        words[2 * FLAG_WORDS] |= east;
        let strips = u64::from(west != 0) | u64::from(own != 0) << 1 | u64::from(east != 0) << 2;
        self.strips |= strips << (word / FLAG_WORDS - 1);
    }
}

/// The blocks that have been visited or edited since the field was loaded. All others are blank.
pub(super) struct Used {
    flags: Flags,
    pub(super) blocks: Vec<Block>,
    pub(super) bounds: Area,
}

impl Used {
    pub(super) fn new(bounds: Area) -> Self {
        Self {
            flags: no_flags(),
            blocks: Vec::new(),
            bounds,
        }
    }

    pub(super) fn clear(&mut self, bounds: Area) {
        for block in self.blocks.drain(..) {
            self.flags[block.flag().0] = 0;
        }
        self.bounds = bounds;
    }

    #[inline(always)]
    pub(super) fn add(&mut self, word: usize, bits: u64) {
        let new = bits & !self.flags[word];
        if new != 0 {
            self.add_new(word, new);
        }
    }

    #[inline(never)]
    fn add_new(&mut self, word: usize, bits: u64) {
        self.flags[word] |= bits;
        for bit in set_bits(bits) {
            let block = Block::flagged(word, bit);
            let rows = block.top() as i32..(block.top() + BLOCK_ROWS) as i32;
            self.bounds = self.bounds.union(Area::in_strip(block.strip(), CORE, rows));
            self.blocks.push(block);
        }
    }
}
