//! Looks many branches up together, so that their cache misses overlap instead of following each
//! other.
//!
//! Whether a branch is empty, known or new cannot be predicted, and a wrong guess costs the
//! processor as much as a look-up. So each loop writes every item to the next list, and counts only
//! those that belong there.

use super::interner::{Full, Key, Table};
use super::{Branch, Id, Reservations, Store, StoredLeaf};
use crate::pattern::Quarters;

/// The working memory for a round of look-ups.
#[derive(Default)]
pub struct Lookups(Vec<Lookup>);

#[derive(Clone, Copy, Default)]
struct Lookup {
    branch: Branch,
    hash: u64,
    place: u32,
    guess: u32,
}

impl Lookups {
    /// Begins a round of at most `most` look-ups.
    #[inline(always)]
    pub(in crate::engine::hashlife) fn round<'a, L: StoredLeaf>(
        &'a mut self,
        store: &'a Store<L>,
        most: usize,
    ) -> Round<'a> {
        if self.0.len() < most {
            self.0.resize(most, Lookup::default());
        }
        Round {
            table: store.branches.table(),
            lookups: &mut self.0,
            count: 0,
        }
    }
}

pub struct Round<'a> {
    table: Table<'a, Branch>,
    lookups: &'a mut [Lookup],
    count: usize,
}

impl Round<'_> {
    /// Asks for a branch, whose id is wanted at that place in a list.
    #[inline(always)]
    pub fn ask(&mut self, quarters: Quarters<Id>, place: usize) {
        let branch = Branch::new(quarters);
        let lookup = &mut self.lookups[self.count];
        (lookup.branch, lookup.place) = (branch, place as u32);
        self.count += usize::from(!branch.is_empty());
    }

    /// Fills in the list, except where a branch is empty.
    #[inline(always)]
    pub(in crate::engine::hashlife) fn answer<L>(
        self,
        reservations: &mut Reservations<L>,
        list: &mut [Id],
    ) -> Result<(), Full> {
        let (table, lookups) = (self.table, &mut self.lookups[..self.count]);
        for lookup in &mut *lookups {
            lookup.hash = lookup.branch.hash();
            table.prefetch_group(lookup.hash);
        }
        for lookup in &mut *lookups {
            lookup.guess = table.guess(lookup.hash);
        }
        let mut missed = 0;
        for at in 0..lookups.len() {
            let lookup = lookups[at];
            // SAFETY: a guess is 0 or published.
            let guessed = unsafe { table.key(lookup.guess) };
            list[lookup.place as usize] = Id(lookup.guess);
            lookups[missed] = lookup;
            missed += usize::from(!guessed.is_same(lookup.branch));
        }
        for lookup in &lookups[..missed] {
            let index = table.intern(&lookup.branch, lookup.hash, &mut reservations.branches)?;
            list[lookup.place as usize] = Id(index);
        }
        Ok(())
    }
}
