//! HashLife's recursion, as one thread sees it.
//!
//! The middle of a branch, later on, follows from nine overlapping half-size squares: advance each,
//! regroup the nine results into four squares, and advance those. For a step shorter than the most
//! that the branch allows, the first round only takes the middles, and no time passes in it.
//!
//! Threads need no queue of tasks. All start at the same root and share what they find through the
//! store. Each skips squares that another has claimed, and comes back to them last, to help.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::interner::{Full, Key};
use super::store::{BASE_LEVEL, Cursors, EMPTY, Id, LEAF_BIT, Leaf, Span, Store};
use crate::engine::kernel::{Kernel, Lanes, Scratch, Square, Stride, Vectorised};
use crate::engine::{Limits, RunError};
use crate::pattern::{Quarters, block_at, four_by_four, set_bits};

const BRANCHES_PER_CHECK: u32 = 256;
/// Below this level a square is too little work to be worth a claim.
const LOWEST_CLAIMED_LEVEL: u32 = 8;
/// Progress is counted in parts of this, down to the level at which a part would be too small.
pub(super) const WHOLE: u64 = 1 << 16;

/// Why a pass ended early. What it had found stays in the store, so the next pass goes further.
pub(super) enum Interruption {
    Full,
    /// There is enough work for more threads.
    WorthSharing,
    /// Another thread has finished or was interrupted.
    Recalled,
    Stopped(RunError),
}

impl From<Full> for Interruption {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// One attempt at advancing the root by `2^exponent` generations.
pub(super) struct Pass<'a> {
    pub(super) store: &'a Store,
    pub(super) kernel: &'a Kernel,
    pub(super) limits: &'a Limits,
    pub(super) exponent: u32,
    /// Only a single generation may start odd, and only under a rule that cares.
    pub(super) starts_odd: bool,
    pub(super) number: u32,
    pub(super) is_over: AtomicBool,
    pub(super) progress: AtomicU64,
    /// After this many checks, a thread that works alone asks for help.
    pub(super) checks_alone: Option<u32>,
}

pub(super) struct Stepper<'a> {
    pass: &'a Pass<'a>,
    store: &'a Store,
    cursors: &'a mut Cursors,
    scratch: Scratch,
    branches_done: u32,
    /// After an interruption, the branches that were being worked on.
    pub(super) pinned: Vec<Id>,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(pass: &'a Pass<'a>, cursors: &'a mut Cursors) -> Self {
        Self {
            pass,
            store: pass.store,
            cursors,
            scratch: pass.kernel.scratch(),
            branches_done: 0,
            pinned: Vec::new(),
        }
    }

    pub(super) fn run(&mut self, root: Id, level: u32) -> Result<Id, Interruption> {
        let outcome = self.results([root], level, WHOLE);
        self.pass.is_over.store(true, Relaxed);
        outcome.map(|[result]| result)
    }

    fn span(&self, level: u32) -> Span {
        if level - 2 <= self.pass.exponent {
            Span::Full
        } else {
            Span::Partial(1 + 2 * self.pass.exponent + u32::from(self.pass.starts_odd))
        }
    }

    /// The results of branches of one level. Together they make up `share` of the pass.
    #[inline(always)]
    fn results<const N: usize>(
        &mut self,
        branches: [Id; N],
        level: u32,
        share: u64,
    ) -> Result<[Id; N], Interruption> {
        let span = self.span(level);
        let mut results = [EMPTY; N];
        let mut unknown = 0;
        for at in 0..N {
            let known = self.store.branches.notes(branches[at]).get(span);
            results[at] = known.unwrap_or(EMPTY);
            unknown |= u64::from(known.is_none() & (branches[at] != EMPTY)) << at;
        }
        if unknown == 0 {
            self.credit(share);
        } else if let Err(interruption) =
            self.work_out(&branches, &mut results, unknown, level, share)
        {
            self.pinned.extend(branches);
            return Err(interruption);
        }
        Ok(results)
    }

    fn work_out(
        &mut self,
        branches: &[Id],
        results: &mut [Id],
        unknown: u64,
        level: u32,
        share: u64,
    ) -> Result<(), Interruption> {
        let (store, span) = (self.store, self.span(level));
        for quarter in set_bits(unknown).flat_map(|at| store.quarters(branches[at])) {
            match level {
                BASE_LEVEL => store.leaves.prefetch_entry(quarter & !LEAF_BIT),
                _ => store.branches.prefetch_entry(quarter),
            }
        }
        if level == BASE_LEVEL {
            self.credit(share);
            return Ok(self.pass.kernel.instructions.run(BaseCases {
                stepper: self,
                branches,
                results,
                unknown,
            })?);
        }
        let share = if share == 0 {
            0
        } else {
            share / u64::from(unknown.count_ones())
        };
        let mut deferred = 0;
        for at in set_bits(unknown) {
            let notes = store.branches.notes(branches[at]);
            if let Some(result) = notes.get(span) {
                results[at] = result;
            } else if level < LOWEST_CLAIMED_LEVEL || notes.try_claim(self.pass.number) {
                results[at] = self.advance(branches[at], level, share)?;
            } else {
                deferred |= 1 << at;
            }
        }
        for at in set_bits(deferred) {
            results[at] = match store.branches.notes(branches[at]).get(span) {
                Some(result) => result,
                None => self.advance(branches[at], level, 0)?,
            };
        }
        Ok(())
    }

    /// Finds and notes the result of a branch above the base level.
    fn advance(&mut self, branch: Id, level: u32, share: u64) -> Result<Id, Interruption> {
        self.branches_done = self.branches_done.wrapping_add(1);
        if self.branches_done.is_multiple_of(BRANCHES_PER_CHECK) {
            self.check()?;
        }
        let (store, span) = (self.store, self.span(level));
        let [nw, ne, sw, se] = store.quarters(branch);
        let grid = four_by_four([nw, ne, sw, se].map(|quarter| store.quarters(quarter)));
        let mut in_hand = [EMPTY; 13];
        let mut second_round = || {
            let (nine, share) = match span {
                Span::Full => {
                    let between = [
                        block_at(&grid, 1, 0),
                        block_at(&grid, 0, 1),
                        block_at(&grid, 1, 1),
                        block_at(&grid, 2, 1),
                        block_at(&grid, 1, 2),
                    ];
                    let [n, w, middle, e, s] = store.branches(between, self.cursors)?;
                    let overlapping = [nw, n, ne, w, middle, e, sw, s, se];
                    in_hand[..9].copy_from_slice(&overlapping);
                    (self.results(overlapping, level - 1, share / 2)?, share / 2)
                }
                Span::Partial(_) => (self.middles(&grid, level - 1)?, share),
            };
            let nine = [
                [nine[0], nine[1], nine[2]],
                [nine[3], nine[4], nine[5]],
                [nine[6], nine[7], nine[8]],
            ];
            let four = store.branches(
                [
                    block_at(&nine, 0, 0),
                    block_at(&nine, 1, 0),
                    block_at(&nine, 0, 1),
                    block_at(&nine, 1, 1),
                ],
                self.cursors,
            )?;
            in_hand[9..].copy_from_slice(&four);
            let quarters = self.results(four, level - 1, share)?;
            Ok(store.branch(quarters, self.cursors)?)
        };
        let outcome = second_round();
        match outcome {
            Ok(result) => store.branches.notes(branch).set(span, result),
            Err(_) => self.pinned.extend(in_hand),
        }
        outcome
    }

    /// The middles of the nine overlapping squares of `level` in a grid of their quarters.
    fn middles(&mut self, grid: &[[Id; 4]; 4], level: u32) -> Result<[Id; 9], Full> {
        let store = self.store;
        let blocks: [Quarters<Id>; 9] = std::array::from_fn(|at| block_at(grid, at % 3, at / 3));
        if level > BASE_LEVEL {
            return store.branches(blocks.map(|block| store.middle(block)), self.cursors);
        }
        let mut middles = [EMPTY; 9];
        for (middle, block) in middles
            .iter_mut()
            .zip(blocks)
            .filter(|(_, block)| *block != [EMPTY; 4])
        {
            let leaf = Leaf::cut(&store.plane(block), 16, 16);
            *middle = store.leaf(&leaf, leaf.hash(), self.cursors)?;
        }
        Ok(middles)
    }

    #[inline(always)]
    fn credit(&self, share: u64) {
        if share != 0 {
            self.pass.progress.fetch_add(share, Relaxed);
        }
    }

    #[cold]
    fn check(&self) -> Result<(), Interruption> {
        let pass = self.pass;
        pass.limits
            .check(pass.progress.load(Relaxed) as f64 / WHOLE as f64)
            .map_err(Interruption::Stopped)?;
        if pass.is_over.load(Relaxed) {
            Err(Interruption::Recalled)
        } else if pass.checks_alone == Some(self.branches_done / BRANCHES_PER_CHECK) {
            Err(Interruption::WorthSharing)
        } else {
            Ok(())
        }
    }
}

impl Store {
    /// The quarters of the middle of a square, whose own quarters are branches.
    pub(super) fn middle(&self, [nw, ne, sw, se]: Quarters<Id>) -> Quarters<Id> {
        [
            self.quarters(nw)[3],
            self.quarters(ne)[2],
            self.quarters(sw)[1],
            self.quarters(se)[0],
        ]
    }
}

/// Up to nine branches of four leaves each, for the kernel.
struct BaseCases<'a, 'b> {
    stepper: &'a mut Stepper<'b>,
    branches: &'a [Id],
    results: &'a mut [Id],
    unknown: u64,
}

impl Vectorised for BaseCases<'_, '_> {
    type Output = Result<(), Full>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self {
            stepper,
            branches,
            results,
            unknown,
        } = self;
        let (pass, store, span) = (stepper.pass, stepper.store, stepper.span(BASE_LEVEL));
        let stride = Stride {
            generations: 1 << pass.exponent.min(BASE_LEVEL - 2),
            starts_odd: pass.starts_odd,
        };
        // Each look-up waits until all the kernels have run, by when its slot is in the cache.
        let mut found = [(Leaf::default(), 0); 9];
        for at in set_bits(unknown) {
            let mut square = [Square(store.plane(store.quarters(branches[at])))];
            pass.kernel
                .advance::<V>(&mut square, stride, None, &mut stepper.scratch);
            let leaf = Leaf::cut(&square[0].0, 16, 16);
            found[at] = (leaf, leaf.hash());
            store.leaves.prefetch_slot(found[at].1);
        }
        for at in set_bits(unknown) {
            store.leaves.prefetch_match(found[at].1);
        }
        for at in set_bits(unknown) {
            results[at] = store.leaf(&found[at].0, found[at].1, stepper.cursors)?;
            store.branches.notes(branches[at]).set(span, results[at]);
        }
        Ok(())
    }
}
