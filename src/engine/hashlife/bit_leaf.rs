//! Defines the leaves for rules of two states, in three sizes.

use super::leaf::Leaf;
use super::store::{Key, StoredLeaf, Zeroable, hash_words};
use crate::engine::kernel::{Kernel, Lanes, Scratch, Square, Stride};
use crate::pattern::{BLANK, Cells, Plane, Quarters};

pub(super) type SmallLeaf = BitLeaf<u8, 8>;
pub(super) type MediumLeaf = BitLeaf<u16, 16>;
pub(super) type LargeLeaf = BitLeaf<u32, 32>;

/// An integer that holds one row of a leaf, with the lowest bit on the left.
pub(in crate::engine) trait Row:
    Copy + Default + PartialEq + Into<u64> + Zeroable + Send + Sync + 'static
{
    fn low_bits_of(word: u64) -> Self;
}

macro_rules! rows {
    ($($integer:ty),*) => {$(
        // SAFETY: it is an integer.
        #[allow(unsafe_code)]
        unsafe impl Zeroable for $integer {}

        impl Row for $integer {
            #[inline(always)]
            fn low_bits_of(word: u64) -> Self {
                word as Self
            }
        }
    )*};
}
rows!(u8, u16, u32);

/// A square of cells that is `SIDE` wide, which must be the number of bits in a row.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine) struct BitLeaf<R, const SIDE: usize>([R; SIDE]);

impl<R: Row, const SIDE: usize> BitLeaf<R, SIDE> {
    /// Four leaves make a patch. So many patches fit along one side of the kernel's square.
    const PATCHES_ACROSS: usize = 64 / (2 * SIDE);

    /// Puts four leaves in the top-left corner of a plane.
    #[inline(always)]
    fn joined([nw, ne, sw, se]: Quarters<&Self>) -> Plane {
        let mut plane = BLANK;
        for (half, (west, east)) in plane.chunks_exact_mut(SIDE).zip([(nw, ne), (sw, se)]) {
            for ((row, &west), &east) in half.iter_mut().zip(&west.0).zip(&east.0) {
                *row = west.into() | east.into() << SIDE;
            }
        }
        plane
    }

    /// Returns the column and row at which a patch starts in the kernel's square.
    #[inline(always)]
    fn corner_of(patch: usize) -> (usize, usize) {
        let across = Self::PATCHES_ACROSS;
        (patch % across * 2 * SIDE, patch / across * 2 * SIDE)
    }
}

impl<R: Row, const SIDE: usize> Default for BitLeaf<R, SIDE> {
    #[inline(always)]
    fn default() -> Self {
        Self([R::default(); SIDE])
    }
}

// SAFETY: it holds only rows, which are `Zeroable`.
#[allow(unsafe_code)]
unsafe impl<R: Row, const SIDE: usize> Zeroable for BitLeaf<R, SIDE> {}

impl<R: Row, const SIDE: usize> Key for BitLeaf<R, SIDE> {
    type Memo = ();

    #[inline(always)]
    fn hash(&self) -> u64 {
        let mut words = [0; SIDE];
        for (y, &row) in self.0.iter().enumerate() {
            words[y * SIDE / 32] |= (row.into() as u32) << (y * SIDE % 32);
        }
        hash_words(&words[..(SIDE * SIDE / 32).max(4)])
    }
}

impl<R: Row, const SIDE: usize> StoredLeaf for BitLeaf<R, SIDE> {
    #[inline(always)]
    fn is_blank(&self) -> bool {
        self.0.iter().fold(0, |any, &row| any | row.into() as u32) == 0
    }
}

impl<R: Row, const SIDE: usize> Leaf for BitLeaf<R, SIDE> {
    const LEVEL: u32 = SIDE.ilog2();
    /// This many branches take from a quarter of a millisecond to one.
    const BRANCHES_ALONE: usize = 512 * Self::PATCHES_ACROSS * Self::PATCHES_ACROSS;
    /// Small leaves cost so little that threads gain nothing from sharing a few at a time.
    const LEAST_SHARED_BATCH: usize = if Self::PATCHES_ACROSS == 1 { 1 } else { 7 };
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
        for (row, word) in leaf.0.iter_mut().zip(&sheet[top..top + SIDE]) {
            *row = R::low_bits_of(word >> left);
        }
        leaf
    }

    fn paint(&self, sheet: &mut Plane, left: usize, top: usize) {
        for (word, &row) in sheet[top..top + SIDE].iter_mut().zip(&self.0) {
            *word |= row.into() << left;
        }
    }

    #[inline(always)]
    fn middle(four: Quarters<&Self>) -> Self {
        Self::cut(&Self::joined(four), SIDE / 2, SIDE / 2)
    }

    #[inline(always)]
    fn advance<'a, V: Lanes>(
        mut fours: impl Iterator<Item = Quarters<&'a Self>>,
        stride: Stride,
        kernel: &Kernel,
        scratch: &mut Scratch,
        mut found: impl FnMut(Self),
    ) {
        while let Some(first) = fours.next() {
            let (mut square, mut patches) = ([Square(Self::joined(first))], 1);
            if const { Self::PATCHES_ACROSS == 1 } {
                kernel.advance::<V>(&mut square, stride, None, scratch);
            } else {
                for four in fours.by_ref().take(Self::PATCHES_ACROSS.pow(2) - 1) {
                    let (left, top) = Self::corner_of(patches);
                    let rows = &mut square[0].0[top..top + 2 * SIDE];
                    for (word, row) in rows.iter_mut().zip(Self::joined(four)) {
                        *word |= row << left;
                    }
                    patches += 1;
                }
                kernel.advance_patches(&mut square[0], 2 * SIDE, stride, scratch);
            }
            for (left, top) in (0..patches).map(Self::corner_of) {
                found(Self::cut(&square[0].0, left + SIDE / 2, top + SIDE / 2));
            }
        }
    }
}
