//! Carries out HashLife's recursion, as one thread sees it.
//!
//! The middle of a branch, later on, follows from nine overlapping half-size squares: advance each,
//! regroup the nine results into four squares, and advance those. For a step shorter than the most
//! that the branch allows, the first round only takes the middles, and no time passes in it.
//!
//! ```text
//!   the branch       first round      second round
//!   a b c d
//!   e f g h           1 2 3             P Q        1 is the middle of a b e f, later on; 2 is
//!   i j k l           4 5 6             R S        that of b c f g. P is the middle of 1 2 4 5,
//!   m n o p           7 8 9                        later still. P Q R S lie where f g j k did.
//! ```
//!
//! Done one branch at a time, that is a chain of cache misses, each waiting for the last. So
//! branches of one level go through each round together, as a *batch*, and their misses overlap.
//!
//! Threads need no queue of tasks. All start at the same root and share what they find through the
//! store. Each skips branches that another has claimed, and comes back to them last, to help. While
//! any thread is only helping, the others claim less at a time, so that it finds work of its own.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::base::BaseCases;
use super::leaf::Leaf;
use super::pass::{Interruption, Pass};
use super::store::{Claim, EMPTY, Full, Id, Lookups, Reservations, StepKey, Store};
use crate::engine::kernel::{Scratch, Stride};
use crate::pattern::block_at;

const BRANCHES_PER_CHECK: usize = 256;

/// A range of places in a stepper's stack.
type List = Range<usize>;

/// Where some work begins and ends, as shares of the pass.
#[derive(Clone, Copy)]
struct Progress(f64, f64);

impl Progress {
    fn part(self, parts: Range<usize>, of: usize) -> Self {
        let each = (self.1 - self.0) / of as f64;
        Self(
            self.0 + each * parts.start as f64,
            self.0 + each * parts.end as f64,
        )
    }
}

pub(super) struct Stepper<'a, L: Leaf> {
    pass: &'a Pass<'a, L>,
    store: &'a Store<L>,
    reservations: &'a mut Reservations<L>,
    claim: Claim,
    is_helping: bool,
    /// The lists of every level that is under way. After an interruption, these are the nodes worth
    /// keeping.
    pub(super) stack: Vec<Id>,
    /// The places in `stack` whose results were not known, for every level that is under way.
    unknown: Vec<usize>,
    lookups: Lookups,
    scratch: Scratch,
    found: Vec<(L, u64)>,
    branches_done: usize,
    batches_done: usize,
    next_check: usize,
}

impl<'a, L: Leaf> Stepper<'a, L> {
    pub(super) fn new(
        pass: &'a Pass<'a, L>,
        thread: usize,
        reservations: &'a mut Reservations<L>,
    ) -> Self {
        Self {
            pass,
            store: pass.store,
            reservations,
            claim: Claim::new(pass.number, thread),
            is_helping: false,
            stack: Vec::new(),
            unknown: Vec::new(),
            lookups: Lookups::default(),
            scratch: pass.kernel.scratch(),
            found: Vec::new(),
            branches_done: 0,
            batches_done: 0,
            next_check: BRANCHES_PER_CHECK,
        }
    }

    pub(super) fn run(&mut self, root: Id, level: u32) -> Result<Id, Interruption> {
        self.stack.push(root);
        let outcome = self.results(0..1, level, Progress(0.0, 1.0));
        self.pass.is_over.store(true, Relaxed);
        outcome.map(|results| self.stack[results.start])
    }

    fn step_key(&self, level: u32) -> StepKey {
        StepKey::new(self.pass.exponent.min(level - 2), self.pass.starts_odd)
    }

    /// Pushes the results of a list of branches. The branches stay, since a pass that starts again
    /// after a collection finds the results only through them.
    #[inline(always)]
    fn results(
        &mut self,
        branches: List,
        level: u32,
        progress: Progress,
    ) -> Result<List, Interruption> {
        let (step_key, first) = (self.step_key(level), self.unknown.len());
        let list = self.push_list(branches.len());
        self.unknown.resize(first + list.len(), 0);
        let (below, results) = self.stack.split_at_mut(list.start);
        let unknown = &mut self.unknown[first..];
        let count = (self.store).recall(step_key, (&below[branches], results), list.start, unknown);
        self.unknown.truncate(first + count);
        if self.unknown.len() > first {
            self.work_out(first, level, progress)?;
        }
        Ok(list)
    }

    /// Replaces the branches at the unknown places from `first` on with their results. It takes
    /// those that no thread has claimed first, and then joins in on whichever are still unknown.
    fn work_out(
        &mut self,
        first: usize,
        level: u32,
        progress: Progress,
    ) -> Result<(), Interruption> {
        let (store, step_key, was_helping) = (self.store, self.step_key(level), self.is_helping);
        let mut joins_others = false;
        while self.unknown.len() > first {
            let (count, start, mut next) = (self.unknown.len() - first, self.stack.len(), 0);
            while next < count {
                let most = if joins_others {
                    self.pass.batch
                } else {
                    (count - next)
                        .div_ceil(1 + self.pass.helpers.0.load(Relaxed))
                        .min(self.pass.batch)
                };
                let passed = next;
                while next < count && self.stack.len() - start < most {
                    self.try_claim(self.stack[self.unknown[first + next]], level, joins_others);
                    next += 1;
                }
                if self.stack.len() > start {
                    self.set_helping(joins_others);
                    self.advance(
                        start..self.stack.len(),
                        level,
                        progress.part(passed..next, count),
                    )?;
                    self.stack.truncate(start);
                }
            }
            let mut kept = first;
            for at in first..self.unknown.len() {
                let place = self.unknown[at];
                match store.memo(self.stack[place]).result(step_key) {
                    Some(result) => self.stack[place] = result,
                    None => {
                        self.unknown[kept] = place;
                        kept += 1;
                    }
                }
            }
            self.unknown.truncate(kept);
            joins_others = true;
        }
        self.set_helping(was_helping);
        Ok(())
    }

    /// Adds the branch to the batch on top of the stack, if it can be claimed.
    #[inline(always)]
    fn try_claim(&mut self, branch: Id, level: u32, joins_others: bool) {
        let store = self.store;
        if store
            .memo(branch)
            .try_claim(self.step_key(level), self.claim, joins_others)
        {
            self.stack.push(branch);
            for quarter in store.quarters(branch) {
                if level == L::BASE_LEVEL {
                    store.prefetch_leaf(quarter);
                } else {
                    store.prefetch_branch(quarter);
                }
            }
        }
    }

    #[inline(always)]
    fn set_helping(&mut self, is_helping: bool) {
        if is_helping && !self.is_helping {
            self.pass.helpers.0.fetch_add(1, Relaxed);
        } else if !is_helping && self.is_helping {
            self.pass.helpers.0.fetch_sub(1, Relaxed);
        }
        self.is_helping = is_helping;
    }

    /// Finds and memoises the results of a batch.
    fn advance(
        &mut self,
        batch: List,
        level: u32,
        mut progress: Progress,
    ) -> Result<(), Interruption> {
        self.branches_done += batch.len();
        self.batches_done += 1;
        if self.branches_done >= self.next_check {
            self.check(progress.0)?;
        }
        if level == L::BASE_LEVEL {
            return Ok(self.advance_base_cases(batch)?);
        }
        let store = self.store;
        let mut nines = self.push_list(9 * batch.len());
        if level - 2 <= self.pass.exponent {
            self.find_overlapping(batch.clone(), nines.start)?;
            nines = self.results(nines, level - 1, progress.part(0..1, 2))?;
            progress = progress.part(1..2, 2);
        } else {
            self.find_middles(batch.clone(), nines.start, level - 1)?;
        }

        let fours = self.push_list(4 * batch.len());
        let rows = self.stack[nines].as_chunks::<3>().0;
        let mut round = self.lookups.round(store, fours.len());
        for (nine, place) in rows.as_chunks::<3>().0.iter().zip(fours.clone().step_by(4)) {
            round.ask(block_at(nine, 0, 0), place);
            round.ask(block_at(nine, 1, 0), place + 1);
            round.ask(block_at(nine, 0, 1), place + 2);
            round.ask(block_at(nine, 1, 1), place + 3);
        }
        round.answer(self.reservations, &mut self.stack)?;
        let fours = self.results(fours, level - 1, progress)?;

        let results = self.push_list(batch.len());
        let mut round = self.lookups.round(store, results.len());
        for (quarters, place) in self.stack[fours].as_chunks().0.iter().zip(results.clone()) {
            round.ask(*quarters, place);
        }
        round.answer(self.reservations, &mut self.stack)?;
        for (&branch, &result) in self.stack[batch].iter().zip(&self.stack[results]) {
            store.memo(branch).set_result(self.step_key(level), result);
        }
        Ok(())
    }

    fn advance_base_cases(&mut self, batch: List) -> Result<(), Full> {
        let pass = self.pass;
        pass.kernel.instructions.run(BaseCases {
            step_key: self.step_key(L::BASE_LEVEL),
            branches: &self.stack[batch],
            stride: Stride {
                generations: 1 << pass.exponent.min(L::BASE_LEVEL - 2),
                starts_odd: pass.starts_odd,
            },
            store: self.store,
            kernel: pass.kernel,
            reservations: self.reservations,
            scratch: &mut self.scratch,
            found: &mut self.found,
        })
    }

    #[inline(always)]
    fn push_list(&mut self, length: usize) -> List {
        let start = self.stack.len();
        self.stack.resize(start + length, EMPTY);
        start..start + length
    }

    /// Puts each branch's nine overlapping squares on the stack, from `first` on.
    #[inline(always)]
    fn find_overlapping(&mut self, batch: List, first: usize) -> Result<(), Full> {
        let store = self.store;
        let mut round = self.lookups.round(store, 5 * batch.len());
        for (at, place) in batch.zip((first..).step_by(9)) {
            let [nw, ne, sw, se] = store.quarters(self.stack[at]);
            let grid = store.grid([nw, ne, sw, se]);
            self.stack[place..][..9]
                .copy_from_slice(&[nw, EMPTY, ne, EMPTY, EMPTY, EMPTY, sw, EMPTY, se]);
            round.ask(block_at(&grid, 1, 0), place + 1);
            round.ask(block_at(&grid, 0, 1), place + 3);
            round.ask(block_at(&grid, 1, 1), place + 4);
            round.ask(block_at(&grid, 2, 1), place + 5);
            round.ask(block_at(&grid, 1, 2), place + 7);
        }
        round.answer(self.reservations, &mut self.stack)
    }

    /// Works as `find_overlapping` does, but gives only the middles of the nine squares, which are
    /// of `level`.
    fn find_middles(&mut self, batch: List, first: usize, level: u32) -> Result<(), Full> {
        let store = self.store;
        let mut round = self.lookups.round(store, 9 * batch.len());
        for (at, place) in batch.zip((first..).step_by(9)) {
            let grid = store.grid(store.quarters(self.stack[at]));
            for square in 0..9 {
                let block = block_at(&grid, square % 3, square / 3);
                if level > L::BASE_LEVEL {
                    round.ask(store.middle(block), place + square);
                } else if block != [EMPTY; 4] {
                    let leaf = L::middle(store.four_leaves(block));
                    self.stack[place + square] =
                        store.leaf(&leaf, leaf.hash(), self.reservations)?;
                }
            }
        }
        round.answer(self.reservations, &mut self.stack)
    }

    #[cold]
    fn check(&mut self, progress: f64) -> Result<(), Interruption> {
        let pass = self.pass;
        self.next_check = self.branches_done + BRANCHES_PER_CHECK;
        pass.limits.check(progress).map_err(Interruption::Stopped)?;
        if pass.is_over.load(Relaxed) {
            Err(Interruption::Recalled)
        } else if pass.could_share
            && self.branches_done >= L::BRANCHES_ALONE
            && self.branches_done >= L::LEAST_SHARED_BATCH * self.batches_done
        {
            Err(Interruption::WorthSharing)
        } else {
            Ok(())
        }
    }
}
