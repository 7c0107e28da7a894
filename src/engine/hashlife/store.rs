//! The node store: every distinct square that HashLife has seen, and what became of it.
//!
//! A square of 32x32 cells is a leaf, kept as bits. A larger one is a branch, kept as the ids of its
//! quarters. Equal squares have equal ids, so a result found once is found everywhere. Id 0 is empty
//! space of any size.

use super::interner::{Full, Interner, Key, Reservation};
use super::memo::Memo;
use super::memory::Zeroable;
use crate::pattern::{BLANK, Plane, Quarters, four_by_four};

pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
/// Set in the id of a leaf, so that branches of different levels never have the same quarters.
pub(super) const LEAF_BIT: Id = 1 << 30;
/// The level of a branch whose quarters are leaves.
pub(super) const BASE_LEVEL: u32 = 6;

/// A row in each word, with the lowest bit on the left.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Leaf([u32; 32]);

impl Leaf {
    /// The 32x32 cells of a plane from that column and row on.
    #[inline(always)]
    pub(super) fn cut(plane: &Plane, left: usize, top: usize) -> Self {
        let mut leaf = Self::default();
        for (row, word) in leaf.0.iter_mut().zip(&plane[top..top + 32]) {
            *row = (word >> left) as u32;
        }
        leaf
    }

    #[inline(always)]
    pub(super) fn is_blank(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }
}

/// Multiplies to 128 bits and folds the halves together.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Arbitrary odd bits, different for each `index`.
const fn salt(index: usize) -> u64 {
    0x9e37_79b9_7f4a_7c15_u64
        .wrapping_mul(2 * index as u64 + 1)
        .rotate_left(29)
        .wrapping_mul(0xd6e8_feb8_6659_fd93)
        | 1
}

#[inline(always)]
fn hash_words(words: &[u32]) -> u64 {
    let mut sum = 0u64;
    for (at, four) in words.chunks_exact(4).enumerate() {
        let (low, high) = (
            u64::from(four[0]) | u64::from(four[1]) << 32,
            u64::from(four[2]) | u64::from(four[3]) << 32,
        );
        sum = sum.wrapping_add(mix(low ^ salt(2 * at), high ^ salt(2 * at + 1)));
    }
    mix(sum, salt(99))
}

// SAFETY: these hold only integers.
unsafe impl Zeroable for Leaf {}
// SAFETY: as above.
unsafe impl Zeroable for Quarters<Id> {}
// SAFETY: as above.
unsafe impl Zeroable for Memo {}
// SAFETY: it has no bytes.
unsafe impl Zeroable for () {}

impl Key for Leaf {
    type Memo = ();
    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words(&self.0)
    }
}

impl Key for Quarters<Id> {
    type Memo = Memo;
    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words(self)
    }
}

/// What one thread needs in order to add nodes.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Reservations {
    pub(super) branches: Reservation,
    pub(super) leaves: Reservation,
}

pub(super) struct Store {
    pub(super) branches: Interner<Quarters<Id>>,
    pub(super) leaves: Interner<Leaf>,
}

impl Store {
    #[inline(always)]
    pub(super) fn quarters(&self, branch: Id) -> Quarters<Id> {
        *self.branches.key(branch)
    }

    /// Four leaves side by side.
    #[inline(always)]
    pub(super) fn plane(&self, [nw, ne, sw, se]: Quarters<Id>) -> Plane {
        let mut plane = BLANK;
        for (half, (west, east)) in plane.chunks_exact_mut(32).zip([(nw, ne), (sw, se)]) {
            let (west, east) = (
                self.leaves.key(west & !LEAF_BIT),
                self.leaves.key(east & !LEAF_BIT),
            );
            for ((row, west), east) in half.iter_mut().zip(&west.0).zip(&east.0) {
                *row = u64::from(*west) | u64::from(*east) << 32;
            }
        }
        plane
    }

    #[inline(always)]
    pub(super) fn leaf(
        &self,
        leaf: &Leaf,
        hash: u64,
        reservations: &mut Reservations,
    ) -> Result<Id, Full> {
        if leaf.is_blank() {
            Ok(EMPTY)
        } else {
            Ok(self.leaves.intern(leaf, hash, &mut reservations.leaves)? | LEAF_BIT)
        }
    }

    #[inline(always)]
    pub(super) fn branch(
        &self,
        quarters: Quarters<Id>,
        reservations: &mut Reservations,
    ) -> Result<Id, Full> {
        if quarters == [EMPTY; 4] {
            Ok(EMPTY)
        } else {
            self.branches
                .intern(&quarters, quarters.hash(), &mut reservations.branches)
        }
    }

    /// The sixteen parts of a square whose own quarters are branches, row by row.
    #[inline(always)]
    pub(super) fn grid(&self, [nw, ne, sw, se]: Quarters<Id>) -> [[Id; 4]; 4] {
        four_by_four([
            self.quarters(nw),
            self.quarters(ne),
            self.quarters(sw),
            self.quarters(se),
        ])
    }

    /// The quarters of the middle of a square, whose own quarters are branches.
    #[inline(always)]
    pub(super) fn middle(&self, [nw, ne, sw, se]: Quarters<Id>) -> Quarters<Id> {
        [
            self.quarters(nw)[3],
            self.quarters(ne)[2],
            self.quarters(sw)[1],
            self.quarters(se)[0],
        ]
    }
}

/// Branches to be found together, so that their cache misses overlap instead of following each other.
#[derive(Default)]
pub(super) struct Lookups(Vec<(Quarters<Id>, u64, usize)>);

impl Lookups {
    /// Asks for a branch, whose id is wanted at that place in a list.
    #[inline(always)]
    pub(super) fn ask(&mut self, store: &Store, quarters: Quarters<Id>, place: usize) {
        if quarters != [EMPTY; 4] {
            let hash = quarters.hash();
            store.branches.prefetch_slot(hash);
            self.0.push((quarters, hash, place));
        }
    }

    /// Fills in the list, except where a branch is empty.
    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        store: &Store,
        reservations: &mut Reservations,
        list: &mut [Id],
    ) -> Result<(), Full> {
        for (_, hash, _) in &self.0 {
            store.branches.prefetch_match(*hash);
        }
        for (quarters, hash, place) in &self.0 {
            list[*place] = store
                .branches
                .intern(quarters, *hash, &mut reservations.branches)?;
        }
        self.0.clear();
        Ok(())
    }
}
