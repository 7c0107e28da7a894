//! Runs one step of a field. A step is up to four generations, so a cell can only change if one
//! within four places changed in the step before. So it visits just the blocks that changed, and
//! those above and below them:
//!
//! ```text
//!   visited   rows kept
//!   [ 8 ]     the lower 4   what is above them is unknown to the kernel
//!   [ 8 ]     all           this block changed
//!   [ 8 ]     the upper 4
//! ```
//!
//! The visited blocks, from wherever they are, are stacked eight to a [`Square`], with four columns
//! of the strips on either side. Each square begins with the last block of the one before.

use super::blocks::{BLOCK_ROWS, Block, Changed, FLAG_WORDS, Used};
use super::grid::{CORE, Grid, RIM, STRIDE, STRIP_COLUMNS};
use crate::engine::kernel::{Kernel, Lanes, Scratch, Square, Vectorised, each_vector};
use crate::pattern::{low_bits, set_bits};

/// The number of blocks in a square. All but the first are new, as the first repeats the square
/// before.
const SLOTS: usize = 64 / BLOCK_ROWS;
const NEW_SLOTS: usize = SLOTS - 1;
/// The columns whose changes wake the strip to the west, this strip, and the one to the east.
const WAKING: [u64; 3] = [0b1111 << RIM, CORE, 0b1111 << STRIP_COLUMNS];

/// Visited blocks that lie one below another, within one word of flags.
struct Stack {
    word: usize,
    first_bit: usize,
    blocks: usize,
}

pub(super) struct Stepper {
    pub(super) kernel: Kernel,
    scratch: Scratch,
    /// The last step's blocks, with spare ones to fill the last square.
    visits: Vec<Block>,
    stacks: Vec<Stack>,
    /// The cells that the last step changed, once it is done.
    squares: Vec<Square>,
    /// A byte for each square, with a bit for each of its slots in which a cell changed.
    changed_slots: Vec<u8>,
    /// A bit for each visit, and for each of [`WAKING`]: whether those columns changed.
    wakes: Vec<[u64; 3]>,
    /// The length of the last step. What sleeps under one length need not under another.
    generations: usize,
}

impl Stepper {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self {
            scratch: kernel.scratch(),
            kernel,
            visits: Vec::new(),
            stacks: Vec::new(),
            squares: Vec::new(),
            changed_slots: Vec::new(),
            wakes: Vec::new(),
            generations: 0,
        }
    }

    pub(super) fn forget_visits(&mut self) {
        self.visits.clear();
    }

    pub(super) fn visits(&self) -> &[Block] {
        &self.visits
    }

    /// Lists the places in the last step's squares of the blocks that changed.
    #[inline]
    pub(super) fn changed_slots(&self) -> impl Iterator<Item = usize> {
        let squares = self.visits.len() / NEW_SLOTS;
        let words = self.changed_slots.as_chunks::<8>().0.iter();
        let of_word = |(word, bytes): (usize, &[u8; 8])| {
            set_bits(u64::from_le_bytes(*bytes)).map(move |bit| 64 * word + bit)
        };
        let slots = words
            .take(squares.div_ceil(8))
            .enumerate()
            .flat_map(of_word);
        slots.take_while(move |slot| *slot < squares * SLOTS)
    }

    /// Returns a block of the last step, and the cells that changed in it. A block that is in two
    /// squares has half of its changes in each of its slots.
    #[inline]
    pub(super) fn slot(&self, slot: usize) -> (Block, &[u64; BLOCK_ROWS]) {
        let (square, at) = (slot / SLOTS, slot % SLOTS);
        let rows = &self.squares[square].0.as_chunks().0[at];
        (self.visits[square * NEW_SLOTS + at], rows)
    }

    /// Turns the changes into the blocks to visit, and tells how many those are.
    #[inline(always)]
    fn list_visits(&mut self, changed: &mut Changed, used: &mut Used) -> usize {
        const WORD_ROWS: usize = 64 * BLOCK_ROWS;
        let near = used.bounds.grown(1);
        let words = near.top as usize / WORD_ROWS..(near.bottom - 1) as usize / WORD_ROWS + 1;
        self.visits.clear();
        self.stacks.clear();
        for strip in set_bits(std::mem::take(&mut changed.strips)) {
            let mut above = 0;
            for word in words.clone() {
                let word = strip * FLAG_WORDS + word;
                let own = std::mem::take(&mut changed.flags[word]);
                let below = changed.flags[word + 1];
                let mut visited = own | own << 1 | own >> 1 | above >> 63 | below << 63;
                above = own;
                used.add(word, visited);
                while visited != 0 {
                    let first_bit = visited.trailing_zeros() as usize;
                    let blocks = (visited >> first_bit).trailing_ones() as usize;
                    visited &= visited.wrapping_add(1 << first_bit);
                    self.add_stack(Stack {
                        word,
                        first_bit,
                        blocks,
                    });
                }
            }
        }
        self.visits.len()
    }

    /// Lists a stack's blocks as visits. It writes more than it needs and takes the rest back,
    /// which is quicker than a loop whose end cannot be predicted.
    #[inline(always)]
    fn add_stack(&mut self, stack: Stack) {
        const AT_ONCE: usize = 16;
        let end = self.visits.len() + stack.blocks;
        let mut first = Block::flagged(stack.word, stack.first_bit);
        while self.visits.len() < end {
            self.visits.extend((0..AT_ONCE).map(|at| first.below(at)));
            first = first.below(AT_ONCE);
        }
        self.visits.truncate(end);
        self.stacks.push(stack);
    }

    #[inline(always)]
    fn wake_stacks(&self, changed: &mut Changed) {
        let mut visit = 0;
        for stack in &self.stacks {
            let [low, high] = [self.wakes[visit / 64], self.wakes[visit / 64 + 1]];
            let bits = |side: usize| {
                let both = u128::from(high[side]) << 64 | u128::from(low[side]);
                ((both >> (visit % 64)) as u64 & low_bits(stack.blocks)) << stack.first_bit
            };
            changed.add(stack.word, [bits(0), bits(1), bits(2)]);
            visit += stack.blocks;
        }
    }
}

/// One step of a field, whose output is the number of squares that it took.
pub(super) struct Step<'a> {
    pub(super) stepper: &'a mut Stepper,
    pub(super) cells: &'a mut Grid,
    pub(super) changed: &'a mut Changed,
    pub(super) used: &'a mut Used,
    pub(super) generations: usize,
}

impl Vectorised for Step<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Lanes>(self) -> usize {
        let (stepper, cells) = (self.stepper, self.cells.words_mut());
        if std::mem::replace(&mut stepper.generations, self.generations) != self.generations {
            wake_all(cells, self.used, self.changed);
        }
        let blocks = stepper.list_visits(self.changed, self.used);
        let count = blocks.saturating_sub(1).div_ceil(NEW_SLOTS);
        stepper.visits.extend_from_slice(&[Block::SPARE; SLOTS]);
        stepper.visits.truncate(NEW_SLOTS * count + 1);
        if stepper.squares.len() < count {
            stepper.squares.resize(count, Square::BLANK);
            stepper.changed_slots.resize(count + 8, 0);
            stepper.wakes.resize(count * SLOTS / 64 + 2, [0; 3]);
        }
        let Stepper {
            kernel,
            scratch,
            visits,
            squares,
            changed_slots,
            wakes,
            ..
        } = stepper;
        let group = |first: usize| visits[first..].first_chunk().expect("visits are padded");
        // Every block is read before any is written.
        for (index, square) in squares[..count].iter_mut().enumerate() {
            let first = NEW_SLOTS * index;
            let mut stacked = gather::<V>(cells, group(first));
            let rows = BLOCK_ROWS * (blocks - first);
            kernel.advance_top::<V>(&mut stacked, rows, self.generations, scratch);
            *square = stacked;
        }
        // `pending` collects the bits of `wakes` from the word `done` on.
        let (mut pending, mut done) = ([0u128; 3], 0);
        for (index, square) in squares[..count].iter_mut().enumerate() {
            let first = NEW_SLOTS * index;
            if first / 64 > done {
                pending = pending.map(|bits| bits >> 64);
                done += 1;
            }
            let slots = scatter::<V>(square, group(first), cells);
            changed_slots[index] = slots[1] as u8;
            for side in 0..3 {
                pending[side] |= u128::from(slots[side]) << (first % 64);
                wakes[done][side] = pending[side] as u64;
                wakes[done + 1][side] = (pending[side] >> 64) as u64;
            }
        }
        stepper.wake_stacks(self.changed);
        count
    }
}

#[inline(never)]
fn wake_all(cells: &[u64], used: &Used, changed: &mut Changed) {
    for block in &used.blocks {
        let columns = cells[block.rows()].iter().fold(0, |all, row| all | row);
        let (word, bit) = block.flag();
        changed.add(
            word,
            WAKING.map(|side| u64::from(columns & side != 0) << bit),
        );
    }
}

#[inline(always)]
fn gather<V: Lanes>(cells: &[u64], group: &[Block; SLOTS]) -> Square {
    let mut square = Square::BLANK;
    each_vector::<V>(
        64,
        #[inline(always)]
        |at| {
            let block = group[at / BLOCK_ROWS];
            let near = &cells[block.at() - STRIDE..block.at() + STRIDE + BLOCK_ROWS];
            let row = at % BLOCK_ROWS;
            let west = V::load(&near[row..]).shr(STRIP_COLUMNS as u32);
            let east = V::load(&near[2 * STRIDE + row..]).shl(STRIP_COLUMNS as u32);
            square.set(at, V::load(&near[STRIDE + row..]).or(west).or(east));
        },
    );
    square
}

/// Writes back the rows that are sure to be right, and leaves in the square the cells that changed.
/// For each of [`WAKING`], it returns a bit for each slot in which those columns changed.
#[inline(always)]
fn scatter<V: Lanes>(square: &mut Square, group: &[Block; SLOTS], cells: &mut [u64]) -> [u64; 3] {
    /// The rows of a block to keep, indexed by whether the square also has the block above, and
    /// then the block below.
    const KEPT: &[[[u64; BLOCK_ROWS]; 2]; 2] = &[
        [[0; 8], [0, 0, 0, 0, CORE, CORE, CORE, CORE]],
        [[CORE, CORE, CORE, CORE, 0, 0, 0, 0], [CORE; 8]],
    ];
    let group = *group;
    let are_joined = |upper: usize| upper < NEW_SLOTS && group[upper].below(1) == group[upper + 1];
    let mut changes = [V::zero(); SLOTS];
    each_vector::<V>(
        64,
        #[inline(always)]
        |at| {
            let (slot, row) = (at / BLOCK_ROWS, at % BLOCK_ROWS);
            let has_above = slot > 0 && are_joined(slot - 1);
            let kept = &KEPT[usize::from(has_above)][usize::from(are_joined(slot))];
            let rows = &mut cells[group[slot].rows()];
            let old = V::load(&rows[row..]);
            let changed = square.get::<V>(at).xor(old).and(V::load(&kept[row..]));
            old.xor(changed).store(&mut rows[row..]);
            square.set(at, changed);
            changes[slot] = changes[slot].or(changed);
        },
    );
    let mut slots = [0; 3];
    each_vector::<V>(
        SLOTS,
        #[inline(always)]
        |first| {
            // Once the vectors are transposed and ored together, each lane stands for one slot.
            let mut vectors = [V::zero(); 8];
            vectors[..V::COUNT].copy_from_slice(&changes[first..][..V::COUNT]);
            V::transpose(&mut vectors);
            let mut columns = V::zero();
            for vector in &vectors[..V::COUNT] {
                columns = columns.or(*vector);
            }
            for side in 0..3 {
                let waking = V::splat(WAKING[side]);
                slots[side] |= columns.and(waking).occupied_lanes() << first;
            }
        },
    );
    slots
}
