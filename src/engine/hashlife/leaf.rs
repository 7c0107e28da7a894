//! Says what HashLife needs of its smallest squares. The size that pays depends on the rule.
//!
//! A larger leaf leaves more of the work to the kernel, and a smaller one finds more squares that
//! repeat. Life's kernel is so quick that its leaves are 32 cells wide. Other rules of two states
//! take 16, or 8 if their kernel is slow. With more states each cell costs a look-up, and circuits
//! repeat at a far smaller scale, so their leaves are 4 wide.

use super::store::StoredLeaf;
use crate::engine::kernel::{Kernel, Lanes, Scratch, Stride};
use crate::pattern::{Cells, Quarters};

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
    /// Gives `found` the middle of each four leaves in turn, after at most half a leaf's width in
    /// generations.
    fn advance<'a, V: Lanes>(
        fours: impl Iterator<Item = Quarters<&'a Self>>,
        stride: Stride,
        kernel: &Kernel,
        scratch: &mut Scratch,
        found: impl FnMut(Self),
    );
}
