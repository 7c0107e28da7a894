//! The node store: every distinct square that HashLife has seen, and what became of it.
//!
//! A square of 32x32 cells is a leaf, kept as bits. A larger one is a branch, kept as the ids of its
//! quarters. Equal squares have equal ids, so a result found once is found everywhere. Id 0 is empty
//! space of any size.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::interner::{Cursor, Full, Interner, Key};
use super::memory::Plain;
use crate::pattern::{BLANK, Plane, Quarters};

pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
/// Set in the id of a leaf, so that branches of different levels never have the same quarters.
pub(super) const LEAF_BIT: Id = 1 << 30;
/// Set in a noted result, so that zeroed memory means unknown.
const KNOWN_BIT: u32 = 1 << 31;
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
unsafe impl Plain for Leaf {}
// SAFETY: as above.
unsafe impl Plain for Quarters<Id> {}
// SAFETY: as above.
unsafe impl Plain for Results {}
// SAFETY: it has no bytes.
unsafe impl Plain for () {}

impl Key for Leaf {
    type Notes = ();
    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words(&self.0)
    }
}

impl Key for Quarters<Id> {
    type Notes = Results;
    #[inline(always)]
    fn hash(&self) -> u64 {
        hash_words(self)
    }
}

/// Which of a branch's futures is meant.
#[derive(Clone, Copy)]
pub(super) enum Span {
    /// As many generations as a quarter of its side, the most that its cells decide.
    Full,
    /// A shorter time, named by a number other than 0.
    Partial(u32),
}

/// The middle of a branch at a later time. The full result is the same at every speed, so a change
/// of speed loses only partial ones. Threads that race to note a result write the same value.
#[derive(Default)]
pub(super) struct Results {
    full: AtomicU32,
    /// The pass in which some thread began on this branch. It is a hint, and never waited on.
    claim: AtomicU32,
    partial: AtomicU64,
}

impl Results {
    #[inline(always)]
    pub(super) fn get(&self, span: Span) -> Option<Id> {
        match span {
            Span::Full => Some(self.full.load(Acquire))
                .filter(|&noted| noted != 0)
                .map(|noted| noted & !KNOWN_BIT),
            Span::Partial(name) => Some(self.partial.load(Acquire))
                .filter(|noted| noted >> 32 == name.into())
                .map(|noted| noted as Id),
        }
    }

    #[inline(always)]
    pub(super) fn set(&self, span: Span, result: Id) {
        match span {
            Span::Full => self.full.store(result | KNOWN_BIT, Release),
            Span::Partial(name) => self
                .partial
                .store(u64::from(name) << 32 | u64::from(result), Release),
        }
    }

    /// Claims the branch, unless another thread has in this pass.
    #[inline(always)]
    pub(super) fn try_claim(&self, pass: u32) -> bool {
        let is_free = self.claim.load(Relaxed) != pass;
        if is_free {
            self.claim.store(pass, Relaxed);
        }
        is_free
    }

    pub(super) fn known(&self) -> impl Iterator<Item = (Span, Id)> + use<> {
        let name = (self.partial.load(Relaxed) >> 32) as u32;
        let noted = |span| Some((span, self.get(span)?));
        [
            noted(Span::Full),
            noted(Span::Partial(name)).filter(|_| name != 0),
        ]
        .into_iter()
        .flatten()
    }
}

/// What one thread needs in order to add nodes.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Cursors {
    pub(super) branches: Cursor,
    pub(super) leaves: Cursor,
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
    pub(super) fn leaf(&self, leaf: &Leaf, hash: u64, cursors: &mut Cursors) -> Result<Id, Full> {
        if leaf.is_blank() {
            Ok(EMPTY)
        } else {
            Ok(self.leaves.intern(leaf, hash, &mut cursors.leaves)? | LEAF_BIT)
        }
    }

    #[inline(always)]
    pub(super) fn branch(&self, quarters: Quarters<Id>, cursors: &mut Cursors) -> Result<Id, Full> {
        if quarters == [EMPTY; 4] {
            Ok(EMPTY)
        } else {
            self.branches
                .intern(&quarters, quarters.hash(), &mut cursors.branches)
        }
    }

    /// Several branches at once, so that their cache misses overlap instead of following each other.
    #[inline(always)]
    pub(super) fn branches<const N: usize>(
        &self,
        all: [Quarters<Id>; N],
        cursors: &mut Cursors,
    ) -> Result<[Id; N], Full> {
        let mut hashes = [0; N];
        for (hash, quarters) in hashes.iter_mut().zip(&all) {
            *hash = quarters.hash();
            self.branches.prefetch_slot(*hash);
        }
        for hash in hashes {
            self.branches.prefetch_match(hash);
        }
        let mut ids = [EMPTY; N];
        for at in 0..N {
            if all[at] != [EMPTY; 4] {
                ids[at] = self
                    .branches
                    .intern(&all[at], hashes[at], &mut cursors.branches)?;
            }
        }
        Ok(ids)
    }
}
