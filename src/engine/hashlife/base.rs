//! Runs HashLife's base case, in which a branch of four leaves is computed cell by cell.

use super::leaf::Leaf;
use super::store::{Full, Id, Reservations, StepKey, Store};
use crate::engine::kernel::{Kernel, Lanes, Scratch, Stride, Vectorised};

/// Finds and memoises the results of a batch of base cases.
pub(super) struct BaseCases<'a, L: Leaf> {
    pub(super) branches: &'a [Id],
    pub(super) stride: Stride,
    pub(super) step_key: StepKey,
    pub(super) store: &'a Store<L>,
    pub(super) kernel: &'a Kernel,
    pub(super) reservations: &'a mut Reservations<L>,
    pub(super) scratch: &'a mut Scratch,
    /// Room for the results and their hashes.
    pub(super) found: &'a mut Vec<(L, u64)>,
}

impl<L: Leaf> Vectorised for BaseCases<'_, L> {
    type Output = Result<(), Full>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let store = self.store;
        // Each look-up waits until all the kernels have run, by when its slot is in the cache.
        self.found.clear();
        let fours = self.branches.iter().map(
            #[inline(always)]
            |&branch| store.four_leaves(store.quarters(branch)),
        );
        L::advance::<V>(
            fours,
            self.stride,
            self.kernel,
            self.scratch,
            #[inline(always)]
            |leaf| {
                let hash = leaf.hash();
                store.prefetch_leaf_slot(hash);
                self.found.push((leaf, hash));
            },
        );
        for (_, hash) in self.found.iter() {
            store.prefetch_leaf_match(*hash);
        }
        for (&branch, (leaf, hash)) in self.branches.iter().zip(self.found.iter()) {
            let result = store.leaf(leaf, *hash, self.reservations)?;
            store.memo(branch).set_result(self.step_key, result);
        }
        Ok(())
    }
}
