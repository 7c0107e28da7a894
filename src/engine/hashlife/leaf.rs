//! Defines the smallest squares that HashLife keeps, and how four of them are advanced.
//!
//! With two states the kernel is so quick that a large leaf pays. With more, each cell costs a
//! look-up, and circuits repeat at a far smaller scale, so the leaf is small.

use super::store::{Key, StoredLeaf, Zeroable, hash_words};
use crate::engine::kernel::{Kernel, Lanes, Scratch, SmallSquare, Square, Stride};
use crate::pattern::{BLANK, Cells, Plane, Quarters, StateSquare};

pub(in crate::engine) trait Leaf: StoredLeaf + 'static {
    /// A leaf is two to this power cells wide.
    const LEVEL: u32;
    /// The level of a branch whose quarters are leaves.
    const BASE_LEVEL: u32 = Self::LEVEL + 1;

    /// Less work than this many branches is not worth waking other threads for.
    const BRANCHES_ALONE: usize;
    /// Work is not worth sharing either if its batches are smaller than this on average.
    const LEAST_SHARED_BATCH: usize;

    /// A pattern's 64x64 cells, in the form that these leaves are cut from.
    type Sheet;
    const BLANK_SHEET: Self::Sheet;

    fn unpack(cells: &Cells) -> Self::Sheet;
    fn pack(sheet: &Self::Sheet) -> Cells;
    /// Copies the leaf whose top-left cell is at that column and row of the sheet.
    fn cut(sheet: &Self::Sheet, left: usize, top: usize) -> Self;
    /// Puts the leaf on a blank part of the sheet.
    fn paint(&self, sheet: &mut Self::Sheet, left: usize, top: usize);

    fn middle(four: Quarters<&Self>) -> Self;
    /// Returns the middle of four leaves, after at most half a leaf's width in generations.
    fn advance<V: Lanes>(
        four: Quarters<&Self>,
        stride: Stride,
        kernel: &Kernel,
        scratch: &mut Scratch,
    ) -> Self;
}

/// 32x32 cells of two states: a row in each word, with the lowest bit on the left.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::engine) struct BitLeaf([u32; 32]);

impl BitLeaf {
    #[inline(always)]
    fn joined([nw, ne, sw, se]: Quarters<&Self>) -> Plane {
        let mut plane = BLANK;
        for (half, (west, east)) in plane.chunks_exact_mut(32).zip([(nw, ne), (sw, se)]) {
            for ((row, west), east) in half.iter_mut().zip(&west.0).zip(&east.0) {
                *row = u64::from(*west) | u64::from(*east) << 32;
            }
        }
        plane
    }
}

// SAFETY: it holds only integers.
#[allow(unsafe_code)]
unsafe impl Zeroable for BitLeaf {}

impl Key for BitLeaf {
    type Memo = ();
    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words(&self.0)
    }
}

impl StoredLeaf for BitLeaf {
    #[inline(always)]
    fn is_blank(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }
}

impl Leaf for BitLeaf {
    const LEVEL: u32 = 5;
    /// This many branches take about a quarter of a millisecond.
    const BRANCHES_ALONE: usize = 512;
    const LEAST_SHARED_BATCH: usize = 1;
    type Sheet = Plane;
    const BLANK_SHEET: Plane = BLANK;

    fn unpack(cells: &Cells) -> Plane {
        *cells.plane(0)
    }

    fn pack(sheet: &Plane) -> Cells {
        Cells::from_planes(1, |_| *sheet)
    }

    #[inline(always)]
    fn cut(sheet: &Plane, left: usize, top: usize) -> Self {
        let mut leaf = Self::default();
        for (row, word) in leaf.0.iter_mut().zip(&sheet[top..top + 32]) {
            *row = (word >> left) as u32;
        }
        leaf
    }

    fn paint(&self, sheet: &mut Plane, left: usize, top: usize) {
        for (word, row) in sheet[top..top + 32].iter_mut().zip(&self.0) {
            *word |= u64::from(*row) << left;
        }
    }

    #[inline(always)]
    fn middle(four: Quarters<&Self>) -> Self {
        Self::cut(&Self::joined(four), 16, 16)
    }

    #[inline(always)]
    fn advance<V: Lanes>(
        four: Quarters<&Self>,
        stride: Stride,
        kernel: &Kernel,
        scratch: &mut Scratch,
    ) -> Self {
        let mut square = [Square(Self::joined(four))];
        kernel.advance::<V>(&mut square, stride, None, scratch);
        Self::cut(&square[0].0, 16, 16)
    }
}

/// 4x4 cells of any state: a row in each word, with the lowest byte on the left.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::engine) struct ByteLeaf([u32; 4]);

impl ByteLeaf {
    #[inline(always)]
    fn joined(four: Quarters<&Self>) -> SmallSquare {
        let mut rows = [0; 8];
        for (y, row) in rows.iter_mut().enumerate() {
            let (west, east) = (four[y / 4 * 2], four[y / 4 * 2 + 1]);
            *row = u64::from(west.0[y % 4]) | u64::from(east.0[y % 4]) << 32;
        }
        rows
    }

    #[inline(always)]
    fn middle_of(rows: SmallSquare) -> Self {
        Self([rows[2], rows[3], rows[4], rows[5]].map(|row| (row >> 16) as u32))
    }
}

// SAFETY: it holds only integers.
#[allow(unsafe_code)]
unsafe impl Zeroable for ByteLeaf {}

impl Key for ByteLeaf {
    type Memo = ();
    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words(&self.0)
    }
}

impl StoredLeaf for ByteLeaf {
    #[inline(always)]
    fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

impl Leaf for ByteLeaf {
    const LEVEL: u32 = 2;
    /// This many branches take about two milliseconds, which is enough to tell the size of the
    /// batches.
    const BRANCHES_ALONE: usize = 8192;
    /// A signal along a wire gives batches of four or five. These leaves cost so little that
    /// threads would then spend their time passing each other the same few nodes.
    const LEAST_SHARED_BATCH: usize = 7;
    type Sheet = StateSquare;
    const BLANK_SHEET: StateSquare = [[0; 64]; 64];

    fn unpack(cells: &Cells) -> StateSquare {
        cells.to_states()
    }

    fn pack(sheet: &StateSquare) -> Cells {
        Cells::from_states(sheet)
    }

    fn cut(sheet: &StateSquare, left: usize, top: usize) -> Self {
        Self(std::array::from_fn(|y| {
            u32::from_le_bytes(sheet[top + y].as_chunks().0[left / 4])
        }))
    }

    fn paint(&self, sheet: &mut StateSquare, left: usize, top: usize) {
        for (row, word) in sheet[top..].iter_mut().zip(self.0) {
            row[left..left + 4].copy_from_slice(&word.to_le_bytes());
        }
    }

    #[inline(always)]
    fn middle(four: Quarters<&Self>) -> Self {
        Self::middle_of(Self::joined(four))
    }

    #[inline(always)]
    fn advance<V: Lanes>(
        four: Quarters<&Self>,
        stride: Stride,
        kernel: &Kernel,
        _: &mut Scratch,
    ) -> Self {
        let rule = kernel.byte_rule();
        Self::middle_of(rule.advance_small(Self::joined(four), stride.generations))
    }
}
