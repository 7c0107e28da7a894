//! Defines the leaf for rules of more than two states.

use super::leaf::Leaf;
use super::store::{Key, StoredLeaf, Zeroable, hash_words};
use crate::engine::kernel::{Kernel, Lanes, Scratch, SmallSquare, Stride};
use crate::pattern::{Cells, Quarters, StateSquare};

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
    fn advance<'a, V: Lanes>(
        fours: impl Iterator<Item = Quarters<&'a Self>>,
        stride: Stride,
        kernel: &Kernel,
        _: &mut Scratch,
        mut found: impl FnMut(Self),
    ) {
        let rule = kernel.byte_rule();
        for four in fours {
            found(Self::middle_of(
                rule.advance_small(Self::joined(four), stride.generations),
            ));
        }
    }
}
