//! The node store keeps every distinct square that HashLife has seen, and what became of it.
//!
//! The smallest square is a leaf, kept as cells. A larger one is a branch, kept as the ids of its
//! quarters. Equal squares have equal ids, so a result found once is found everywhere.

#[deny(unsafe_code)]
mod gc;
mod interner;
mod lookups;
#[deny(unsafe_code)]
mod memo;
mod memory;

use crate::pattern::{Quarters, four_by_four};
pub(super) use gc::Ids;
pub(super) use interner::{Full, Key, Padded};
use interner::{Interner, Reservation};
pub(super) use lookups::Lookups;
use memo::Memo;
pub(super) use memo::{Claim, StepKey};
pub(super) use memory::Zeroable;

/// A node of the store. Only the store makes ids, and only of entries that are wholly written,
/// which is why reading through one needs no lock. An id is good in the store that made it, until a
/// collection answers [`Ids::Renumbered`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(u32);

/// Empty space of any size.
pub(super) const EMPTY: Id = Id(0);
/// This bit is set in the id of a leaf, so that branches of different levels never have the same
/// quarters. It also puts that id beyond the end of the branches.
const LEAF_BIT: u32 = 1 << 30;

impl Id {
    fn is_leaf(self) -> bool {
        self.0 & LEAF_BIT != 0
    }

    /// Returns the node's index among the leaves, or that of the blank leaf if this is not a leaf's
    /// id.
    #[inline(always)]
    fn leaf_index(self) -> u32 {
        self.0.saturating_sub(LEAF_BIT)
    }
}

/// The ids of four quarters, as bare numbers so that they hash and compare as one block.
#[derive(Clone, Copy, Default, PartialEq)]
struct Branch([u32; 4]);

impl Branch {
    #[inline(always)]
    fn new([nw, ne, sw, se]: Quarters<Id>) -> Self {
        Self([nw.0, ne.0, sw.0, se.0])
    }

    #[inline(always)]
    fn quarters(self) -> Quarters<Id> {
        let [nw, ne, sw, se] = self.0;
        [Id(nw), Id(ne), Id(sw), Id(se)]
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.is_same(Self::default())
    }

    /// Returns the upper pair of ids and the lower.
    #[inline(always)]
    fn rows(self) -> [u64; 2] {
        let [nw, ne, sw, se] = self.0;
        [
            u64::from(nw) | u64::from(ne) << 32,
            u64::from(sw) | u64::from(se) << 32,
        ]
    }

    /// Compares as `==` does, but with no branch for the processor to predict.
    #[inline(always)]
    fn is_same(self, other: Self) -> bool {
        let ([a, b], [c, d]) = (self.rows(), other.rows());
        (a ^ c) | (b ^ d) == 0
    }
}

/// Multiplies to 128 bits and folds the halves together.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Returns an arbitrary odd number, which is different for each `index`.
#[inline(always)]
const fn salt(index: usize) -> u64 {
    0x9e37_79b9_7f4a_7c15_u64
        .wrapping_mul(2 * index as u64 + 1)
        .rotate_left(29)
        .wrapping_mul(0xd6e8_feb8_6659_fd93)
        | 1
}

#[inline(always)]
pub(super) fn hash_words(words: &[u32]) -> u64 {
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

// SAFETY: it holds only integers.
unsafe impl Zeroable for Branch {}
// SAFETY: it holds only an integer.
unsafe impl Zeroable for Memo {}
// SAFETY: it has no bytes.
unsafe impl Zeroable for () {}

impl Key for Branch {
    type Memo = Memo;
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [upper, lower] = self.rows();
        mix(upper ^ salt(0), lower ^ salt(1)).wrapping_mul(salt(2))
    }
}

/// All that the store needs to know of a leaf.
pub(in crate::engine) trait StoredLeaf: Key<Memo = ()> + Send + Sync {
    fn is_blank(&self) -> bool;
}

/// What one thread needs in order to add nodes.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Reservations<L> {
    branches: Reservation<Branch>,
    leaves: Reservation<L>,
}

pub(super) struct Store<L: StoredLeaf> {
    branches: Interner<Branch>,
    leaves: Interner<L>,
}

impl<L: StoredLeaf> Store<L> {
    /// Says whether more than one thread is about to add nodes.
    pub(super) fn set_shared(&mut self, is_shared: bool) {
        self.branches.is_shared = is_shared;
        self.leaves.is_shared = is_shared;
    }

    /// Returns the quarters of a branch.
    ///
    /// This and [`cells`](Self::cells) are sound only if the id came from this store since its last
    /// collection that answered [`Ids::Renumbered`]. An older id may name an entry that another
    /// thread is writing. The compiler does not check this, so `HashLife::grow_or_collect` upholds
    /// it: it is the only caller of the collector, no stepper is alive then, and it drops every id
    /// but the root.
    #[inline(always)]
    pub(super) fn quarters(&self, branch: Id) -> Quarters<Id> {
        // SAFETY: a current `Id` names a published entry, and a leaf's would fail the bounds check.
        unsafe { self.branches.table().key(branch.0) }.quarters()
    }

    /// Returns the cells of a leaf. The id must be current, as [`quarters`](Self::quarters)
    /// explains.
    #[inline(always)]
    pub(super) fn cells(&self, leaf: Id) -> &L {
        // SAFETY: a current `Id` names a published entry, and a branch's gives index 0.
        unsafe { self.leaves.table().key(leaf.leaf_index()) }
    }

    #[inline(always)]
    pub(super) fn memo(&self, branch: Id) -> &Memo {
        self.branches.table().memo(branch.0)
    }

    /// Replaces each branch with its result, if that is known. Fills `unknown` with the places of
    /// the others, counted from `first`, and says how many there are.
    #[inline(always)]
    pub(super) fn recall(
        &self,
        step_key: StepKey,
        (branches, results): (&[Id], &mut [Id]),
        first: usize,
        unknown: &mut [usize],
    ) -> usize {
        let (table, mut count) = (self.branches.table(), 0);
        for (at, (&branch, result)) in branches.iter().zip(results).enumerate() {
            let (is_recorded, recorded) = table.memo(branch.0).read(step_key);
            let is_known = is_recorded | (branch == EMPTY);
            *result = Id(std::hint::select_unpredictable(
                is_known, recorded.0, branch.0,
            ));
            unknown[count] = first + at;
            count += usize::from(!is_known);
        }
        count
    }

    #[inline(always)]
    pub(super) fn prefetch_branch(&self, branch: Id) {
        self.branches.table().prefetch_entry(branch.0);
    }

    #[inline(always)]
    pub(super) fn prefetch_leaf(&self, leaf: Id) {
        self.leaves.table().prefetch_entry(leaf.0 & !LEAF_BIT);
    }

    /// Starts fetching a leaf's slot, which is the first of the two cache misses in looking the
    /// leaf up.
    #[inline(always)]
    pub(super) fn prefetch_leaf_slot(&self, hash: u64) {
        self.leaves.table().prefetch_group(hash);
    }

    /// Starts fetching the entry that a leaf's slot points to. Call it once the slot has had time
    /// to arrive.
    #[inline(always)]
    pub(super) fn prefetch_leaf_match(&self, hash: u64) {
        self.leaves.table().guess(hash);
    }

    #[inline(always)]
    pub(super) fn four_leaves(&self, [nw, ne, sw, se]: Quarters<Id>) -> Quarters<&L> {
        [
            self.cells(nw),
            self.cells(ne),
            self.cells(sw),
            self.cells(se),
        ]
    }

    #[inline(always)]
    pub(super) fn leaf(
        &self,
        leaf: &L,
        hash: u64,
        reservations: &mut Reservations<L>,
    ) -> Result<Id, Full> {
        if leaf.is_blank() {
            Ok(EMPTY)
        } else {
            let index = self
                .leaves
                .table()
                .intern(leaf, hash, &mut reservations.leaves)?;
            Ok(Id(index | LEAF_BIT))
        }
    }

    #[inline(always)]
    pub(super) fn branch(
        &self,
        quarters: Quarters<Id>,
        reservations: &mut Reservations<L>,
    ) -> Result<Id, Full> {
        let branch = Branch::new(quarters);
        if branch.is_empty() {
            Ok(EMPTY)
        } else {
            self.branches
                .table()
                .intern(&branch, branch.hash(), &mut reservations.branches)
                .map(Id)
        }
    }

    /// Returns the sixteen parts of a square whose own quarters are branches, row by row.
    #[inline(always)]
    pub(super) fn grid(&self, [nw, ne, sw, se]: Quarters<Id>) -> [[Id; 4]; 4] {
        four_by_four([
            self.quarters(nw),
            self.quarters(ne),
            self.quarters(sw),
            self.quarters(se),
        ])
    }

    /// Returns the quarters of the middle of a square, whose own quarters are branches.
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
