//! Keeps blocks of 16x16 cells, and remembers the future of each *quad*, which is a square of four
//! blocks. A machine does the same few things over and over, so most quads have been seen before.
//! Larger quads would each hold several gliders, at ever new distances, and would seldom recur.

use std::hash::BuildHasher;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::glider::{Flights, Sighting};
use crate::engine::kernel::{Kernel, Lanes, Scratch, Square, Stride, Vectorised};
use crate::engine::prefetch;
use crate::pattern::{BLANK, Plane, Quarters};

/// The side of a block.
pub(super) const SIDE: usize = 16;
/// The width of the cells round the middle block of a quad, and so the generations that a quad can
/// be run for.
pub(super) const MARGIN: usize = SIDE / 2;
/// The least and the most slots in the tables of blocks and of memos. The most are enough for all
/// that a machine does again and again, and more would only be slower to reach.
const SLOTS: RangeInclusive<usize> = 1 << 12..=1 << 19;

/// 16x16 cells, with a row in each word and the lowest bit on the left.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Block(pub(super) [u16; SIDE]);

impl Block {
    /// Copies the block whose top-left cell is at that column and row of a square.
    #[inline(always)]
    pub(super) fn cut(square: &Plane, left: usize, top: usize) -> Self {
        let mut block = Self::default();
        for (row, word) in block.0.iter_mut().zip(&square[top..top + SIDE]) {
            *row = (word >> left) as u16;
        }
        block
    }

    #[inline(always)]
    pub(super) fn paint(&self, square: &mut Plane, left: usize, top: usize) {
        for (word, &row) in square[top..top + SIDE].iter_mut().zip(&self.0) {
            *word |= u64::from(row) << left;
        }
    }

    pub(super) fn toggled(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] ^ other.0[y]))
    }

    #[inline(always)]
    fn hash(&self) -> usize {
        FxBuildHasher.hash_one(self.0) as usize
    }

    #[inline(always)]
    pub(super) fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct BlockId(u32);

impl BlockId {
    pub(super) const BLANK: Self = Self(0);
}

/// Four blocks, packed so that they are quick to hash and compare.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Quad(u64, u64);

impl Quad {
    #[inline]
    pub(super) fn of([nw, ne, sw, se]: Quarters<BlockId>) -> Self {
        let pair = |west: BlockId, east: BlockId| u64::from(west.0) | u64::from(east.0) << 32;
        Self(pair(nw, ne), pair(sw, se))
    }

    #[inline(always)]
    fn block(self, at: usize) -> BlockId {
        let pair = if at < 2 { self.0 } else { self.1 };
        BlockId((pair >> (at % 2 * 32)) as u32)
    }

    #[inline(always)]
    fn hash(self) -> usize {
        let north = self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let south = self.1.wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        (north.wrapping_add(south) >> 40) as usize
    }
}

/// What the middle block of a quad holds.
#[derive(Clone, Copy)]
pub(super) enum MiddleContents {
    /// The block holds only gliders or parts of them. Those that are listed have the corners of
    /// their frames in it.
    Gliders([Option<Sighting>; 2]),
    /// The block holds something else, or more than two gliders.
    Busy,
}

/// What is remembered of one quad. The default value is correct for the blank quad.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Memo {
    quad: Quad,
    /// The middle block, [`MARGIN`] generations on.
    future: BlockId,
    contents: Option<MiddleContents>,
}

pub(super) struct Blocks {
    kernel: Arc<Kernel>,
    scratch: Scratch,
    /// The blocks, indexed by id. The first `slots` are a hash table, in which a blank block is a
    /// free slot. Once the table is full, blocks are only appended, so equal blocks may have
    /// different ids.
    cells: Vec<Block>,
    slots: usize,
    free_slots: usize,
    /// A cache in which each entry holds the latest of the quads that hash to it.
    memos: Vec<Memo>,
    /// The indices of the quads that have to be run. `found` receives their futures.
    unknown: Vec<usize>,
    found: Vec<Block>,
}

impl Blocks {
    /// Makes tables of no size, which must be [cleared](Self::clear) before use.
    pub(super) fn new(kernel: Arc<Kernel>) -> Self {
        Self {
            scratch: kernel.scratch(),
            kernel,
            cells: Vec::new(),
            slots: 0,
            free_slots: 0,
            memos: Vec::new(),
            unknown: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Forgets everything, and leaves ample space for `in_use` blocks. If the tables were full they
    /// grow, provided that they then take at most half of `room` bytes.
    pub(super) fn clear(&mut self, in_use: usize, room: usize) {
        const GROWTH: usize = 16;
        let grows = self.is_full() && 2 * GROWTH * self.bytes() <= room;
        let wanted = self.slots * if grows { GROWTH } else { 1 };
        let wanted = wanted.clamp(*SLOTS.start(), *SLOTS.end());
        self.slots = wanted.max((16 * in_use).next_power_of_two());
        self.free_slots = self.slots / 3 * 2;
        self.cells.clear();
        self.cells.resize(self.slots, Block::default());
        self.memos.clear();
        self.memos.resize(self.slots, Memo::default());
    }

    pub(super) fn is_full(&self) -> bool {
        self.free_slots == 0
    }

    #[inline(always)]
    fn slot(&self, hash: usize) -> usize {
        hash & (self.slots - 1)
    }

    #[inline(always)]
    pub(super) fn cells(&self, id: BlockId) -> &Block {
        &self.cells[id.0 as usize]
    }

    #[inline(always)]
    pub(super) fn id(&mut self, block: Block) -> BlockId {
        if block.is_blank() {
            return BlockId::BLANK;
        }
        let mut at = self.slot(block.hash());
        while self.cells[at] != block {
            if at == 0 || !self.cells[at].is_blank() {
                at = self.slot(at + 1);
            } else if self.is_full() {
                at = self.cells.len();
                self.cells.push(block);
            } else {
                self.free_slots -= 1;
                self.cells[at] = block;
            }
        }
        BlockId(at as u32)
    }

    /// Starts to fetch what is remembered of the quad.
    #[inline(always)]
    pub(super) fn prefetch(&self, quad: Quad) {
        prefetch(self.memos.as_ptr().wrapping_add(self.slot(quad.hash())));
    }

    /// Fills `futures` with the middle of each quad after at most [`MARGIN`] generations.
    pub(super) fn run(&mut self, quads: &[Quad], generations: usize, futures: &mut Vec<BlockId>) {
        futures.resize(quads.len(), BlockId::BLANK);
        self.unknown.resize(quads.len(), 0);
        // Which quads are known is hard to guess, so the others are gathered without a branch.
        let (mask, memos, unknown) = (self.slots - 1, &self.memos[..], &mut self.unknown[..]);
        let mut count = 0;
        for (at, (quad, future)) in quads.iter().zip(&mut *futures).enumerate() {
            let memo = &memos[quad.hash() & mask];
            *future = memo.future;
            unknown[count] = at;
            count += usize::from((memo.quad != *quad) | (generations != MARGIN));
        }
        self.unknown.truncate(count);
        for &at in &self.unknown {
            (0..4).for_each(|quarter| prefetch(self.cells(quads[at].block(quarter))));
        }
        self.kernel.instructions.run(RunUnknownQuads {
            blocks: self,
            quads,
            generations,
            futures,
        });
    }

    #[inline]
    pub(super) fn contents(&mut self, quad: Quad, flights: &Flights) -> MiddleContents {
        let memo = &self.memos[self.slot(quad.hash())];
        match memo.contents {
            Some(contents) if memo.quad == quad => contents,
            _ => self.inspect(quad, flights),
        }
    }

    #[inline(never)]
    fn inspect(&mut self, quad: Quad, flights: &Flights) -> MiddleContents {
        const MIDDLE: Range<u8> = MARGIN as u8..(MARGIN + SIDE) as u8;
        let mut square = BLANK;
        self.join([quad, Quad::default()], &mut square);
        let (mut gliders, mut count) = ([None; 2], 0);
        flights.take_from(&mut square[..2 * SIDE], |sighting| {
            if MIDDLE.contains(&sighting.column) && MIDDLE.contains(&sighting.row) {
                gliders[count % 2] = Some(sighting);
                count += 1;
            }
        });
        let is_clear = count <= 2 && Block::cut(&square, MARGIN, MARGIN).is_blank();
        let contents = if is_clear {
            MiddleContents::Gliders(gliders)
        } else {
            MiddleContents::Busy
        };
        let slot = self.slot(quad.hash());
        let memo = &mut self.memos[slot];
        if memo.quad == quad {
            memo.contents = Some(contents);
        }
        contents
    }

    /// Lays two quads side by side in the rows.
    #[inline(always)]
    fn join(&self, [west, east]: [Quad; 2], rows: &mut [u64]) {
        for half in 0..2 {
            let pair = |quad: Quad| {
                let block = |at: usize| &self.cells(quad.block(2 * half + at)).0;
                (block(0), block(1))
            };
            let ((a, b), (c, d)) = (pair(west), pair(east));
            for (y, row) in rows[half * SIDE..][..SIDE].iter_mut().enumerate() {
                *row = u64::from(a[y])
                    | u64::from(b[y]) << 16
                    | u64::from(c[y]) << 32
                    | u64::from(d[y]) << 48;
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.len() * size_of::<Block>() + self.memos.len() * size_of::<Memo>()
    }
}

/// Runs the unknown quads, four to a square. A quad spoils only the rim of its neighbours, and
/// never their middles.
struct RunUnknownQuads<'a> {
    blocks: &'a mut Blocks,
    quads: &'a [Quad],
    generations: usize,
    futures: &'a mut [BlockId],
}

impl Vectorised for RunUnknownQuads<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let blocks = self.blocks;
        let stride = Stride {
            generations: self.generations,
            starts_odd: false,
        };
        let unknown = std::mem::take(&mut blocks.unknown);
        for four in unknown.chunks(4) {
            let quad = |at: usize| {
                four.get(at)
                    .map_or_else(Quad::default, |&at| self.quads[at])
            };
            let mut square = [Square::BLANK];
            let (upper, lower) = square[0].0.split_at_mut(2 * SIDE);
            blocks.join([quad(0), quad(1)], upper);
            blocks.join([quad(2), quad(3)], lower);
            (blocks.kernel).advance::<V>(&mut square, stride, None, &mut blocks.scratch);
            let (near, far, cells) = (MARGIN, 2 * SIDE + MARGIN, &square[0].0);
            let middles = [
                Block::cut(cells, near, near),
                Block::cut(cells, far, near),
                Block::cut(cells, near, far),
                Block::cut(cells, far, far),
            ];
            for &block in &middles[..four.len()] {
                prefetch(&blocks.cells[blocks.slot(block.hash())]);
                blocks.found.push(block);
            }
        }
        for (index, &at) in unknown.iter().enumerate() {
            let (quad, future) = (self.quads[at], blocks.id(blocks.found[index]));
            self.futures[at] = future;
            if self.generations == MARGIN {
                let slot = blocks.slot(quad.hash());
                blocks.memos[slot] = Memo {
                    quad,
                    future,
                    contents: None,
                };
            }
        }
        blocks.found.clear();
        blocks.unknown = unknown;
    }
}
