//! A set that gives each distinct key one small number, and that many threads can add to at once.
//!
//! Entries lie in one array, in the order they were made. An open-addressed table of 32-bit slots
//! finds them: the low bits of a slot are the entry's index, and the spare high bits are part of its
//! hash, so that a look-up seldom touches a wrong entry.
//!
//! # Why sharing is sound
//! While the set is shared it only grows. A thread writes a key into an entry of its own
//! [`Reservation`], which nobody else knows of, and only then publishes the index with a releasing
//! compare-and-swap on an empty slot. Every other thread learns of an index through an acquiring
//! load, so it sees the finished key, and a published key never changes. If two threads race with
//! one key they meet at the same empty slot; the loser finds the winner's key there and keeps its
//! own entry for next time. Moving and removing entries needs `&mut self`, and voids every
//! reservation.

use std::cell::UnsafeCell;
use std::io;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use super::memory::{MappedArray, Zeroable};
use crate::engine::prefetch;

/// Entries that a thread reserves at once, so that threads seldom write to one cache line.
const RESERVED_AT_ONCE: usize = 128;
const SLOTS_PER_ENTRY: usize = 2;

/// The default key is all zeros. It always has index 0, and elsewhere it marks an unused entry.
pub(in crate::engine) trait Key: Zeroable + Copy + Default + PartialEq {
    /// What is kept beside the key. It may change through a shared reference.
    type Memo: Zeroable + Default + Sync;
    fn hash(&self) -> u64;
}

#[derive(Default)]
#[repr(C)]
struct Entry<K: Key> {
    key: UnsafeCell<K>,
    memo: K::Memo,
}

// SAFETY: both fields are `Zeroable`.
unsafe impl<K: Key> Zeroable for Entry<K> {}
// SAFETY: see the module's comment.
unsafe impl<K: Key + Sync> Sync for Entry<K> {}

/// The entries that one thread may fill.
#[derive(Default)]
pub(super) struct Reservation<K> {
    entries: Range<usize>,
    /// The epoch of the set that gave them. In any other, the reservation counts as empty.
    epoch: u64,
    key: PhantomData<K>,
}

/// A number that no set has had before.
fn new_epoch() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

/// There is no room for another key.
pub struct Full;

pub(super) struct Interner<K: Key> {
    entries: MappedArray<Entry<K>>,
    slots: MappedArray<AtomicU32>,
    index_mask: u32,
    /// The end of the entries that may be reserved: 0 while the table is out of date.
    limit: usize,
    epoch: u64,
    reserved: Padded<AtomicUsize>,
}

/// On a cache line of its own, away from the fields that threads only read.
#[repr(align(128))]
pub struct Padded<T>(pub T);

impl<K: Key> Interner<K> {
    pub(super) const BYTES_PER_ENTRY: usize =
        size_of::<Entry<K>>() + SLOTS_PER_ENTRY * size_of::<u32>();

    pub(super) fn new(capacity: usize) -> io::Result<Self> {
        let mut set = Self {
            entries: MappedArray::zeroed(capacity)?,
            slots: MappedArray::zeroed(1)?,
            index_mask: 0,
            limit: 0,
            epoch: new_epoch(),
            reserved: Padded(1.into()),
        };
        set.resize(capacity)?;
        Ok(set)
    }

    pub(super) fn capacity(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn len(&self) -> usize {
        self.reserved.0.load(Relaxed).min(self.capacity())
    }

    /// # Safety
    /// No thread may be writing that entry. So it is enough that `index` is 0, or that this set
    /// gave it out since it was last compacted.
    #[inline(always)]
    pub(super) unsafe fn key(&self, index: u32) -> &K {
        // SAFETY: the caller vouches that the key is not changing.
        unsafe { &*self.entries[index as usize].key.get() }
    }

    #[inline(always)]
    pub(super) fn memo(&self, index: u32) -> &K::Memo {
        &self.entries[index as usize].memo
    }

    #[inline(always)]
    pub(super) fn prefetch_entry(&self, index: u32) {
        let entry = self
            .entries
            .as_ptr()
            .wrapping_add(index as usize)
            .cast::<u8>();
        for line in 0..size_of::<Entry<K>>().div_ceil(64) {
            prefetch(entry.wrapping_add(64 * line));
        }
        if !size_of::<Entry<K>>().is_power_of_two() {
            prefetch(entry.wrapping_add(size_of::<Entry<K>>() - 1));
        }
    }

    #[inline(always)]
    fn first_slot(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch_slot(&self, hash: u64) {
        prefetch(self.slots.as_ptr().wrapping_add(self.first_slot(hash)));
    }

    /// Starts fetching the entry that a look-up will most likely find.
    #[inline(always)]
    pub(super) fn prefetch_match(&self, hash: u64) {
        let slot = self.slots[self.first_slot(hash)].load(Relaxed);
        let is_likely = (slot ^ hash as u32) & !self.index_mask == 0;
        self.prefetch_entry(std::hint::select_unpredictable(
            is_likely,
            slot & self.index_mask,
            0,
        ));
    }

    /// The index of a key other than the default, which is added if it is new.
    #[inline(always)]
    pub(super) fn intern(
        &self,
        key: &K,
        hash: u64,
        reservation: &mut Reservation<K>,
    ) -> Result<u32, Full> {
        let tag = hash as u32 & !self.index_mask;
        let mut at = self.first_slot(hash);
        loop {
            let mut slot = self.slots[at].load(Acquire);
            if slot == 0 {
                let index = self.next_unused(reservation)?;
                // SAFETY: the entry is this reservation's own, and not yet published.
                unsafe { self.entries[index].key.get().write(*key) };
                match self.slots[at].compare_exchange(0, tag | index as u32, AcqRel, Acquire) {
                    Ok(_) => {
                        reservation.entries.start += 1;
                        return Ok(index as u32);
                    }
                    Err(winner) => slot = winner,
                }
            }
            let index = slot & self.index_mask;
            // SAFETY: an index in the table has been published.
            if slot & !self.index_mask == tag && unsafe { self.key(index) } == key {
                return Ok(index);
            }
            at = self.next_slot(at);
        }
    }

    #[inline(always)]
    fn next_slot(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() {
            0
        } else {
            at + 1
        }
    }

    #[inline(always)]
    fn next_unused(&self, reservation: &mut Reservation<K>) -> Result<usize, Full> {
        if reservation.entries.is_empty() || reservation.epoch != self.epoch {
            let start = self.reserved.0.fetch_add(RESERVED_AT_ONCE, Relaxed);
            reservation.entries = start..self.limit.min(start + RESERVED_AT_ONCE);
            reservation.epoch = self.epoch;
            if reservation.entries.is_empty() {
                return Err(Full);
            }
        }
        Ok(reservation.entries.start)
    }

    /// Gives up a reservation's entries. One may hold the key of a lost race, which would stand
    /// twice in a new table, so release them all before resizing or compacting.
    pub(super) fn release(&mut self, reservation: &mut Reservation<K>) {
        let released = std::mem::take(reservation);
        if released.epoch == self.epoch {
            for index in released.entries {
                self.entries[index] = Entry::default();
            }
        }
    }

    /// Refuses new keys until the table has been built anew.
    fn close(&mut self) {
        self.limit = 0;
        self.epoch = new_epoch();
    }

    /// Keeps the entries that `keep` passes, in order and closed up; it may rewrite them.
    /// The set is then full until it is [resized](Self::resize).
    pub(super) fn compact(&mut self, mut keep: impl FnMut(u32, &mut K, &mut K::Memo) -> bool) {
        self.close();
        let mut kept = 1;
        for index in 1..self.len() {
            let mut entry = std::mem::take(&mut self.entries[index]);
            if keep(index as u32, entry.key.get_mut(), &mut entry.memo) {
                self.entries[kept] = entry;
                kept += 1;
            }
        }
        *self.reserved.0.get_mut() = kept;
    }

    /// Makes room for `capacity` entries, at least those in use, and builds the table anew.
    /// If the system refuses, the keys stay readable and the set is full.
    pub(super) fn resize(&mut self, capacity: usize) -> io::Result<()> {
        const AHEAD: usize = 32;
        self.close();
        let length = self.len();
        *self.reserved.0.get_mut() = length;
        self.entries.resize(capacity)?;
        self.slots = MappedArray::zeroed(capacity * SLOTS_PER_ENTRY)?;
        self.index_mask = capacity.next_power_of_two() as u32 - 1;
        for start in (1..length).step_by(AHEAD) {
            let batch = start as u32..length.min(start + AHEAD) as u32;
            let mut hashes = [0; AHEAD];
            for (hash, index) in hashes.iter_mut().zip(batch.clone()) {
                *hash = self.entries[index as usize].key.get_mut().hash();
                self.prefetch_slot(*hash);
            }
            for (hash, index) in hashes.into_iter().zip(batch) {
                if *self.entries[index as usize].key.get_mut() == K::default() {
                    continue;
                }
                let mut at = self.first_slot(hash);
                while *self.slots[at].get_mut() != 0 {
                    at = self.next_slot(at);
                }
                *self.slots[at].get_mut() = hash as u32 & !self.index_mask | index;
            }
        }
        self.limit = capacity;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::Branch;
    use super::*;

    fn add(
        set: &Interner<Branch>,
        number: u32,
        reservation: &mut Reservation<Branch>,
    ) -> Option<u32> {
        let key = Branch([number; 4]);
        set.intern(&key, key.hash(), reservation).ok()
    }

    #[test]
    fn a_reservation_is_worth_nothing_in_another_set() {
        let [first, second] = [(); 2].map(|()| Interner::new(1024).unwrap());
        let (mut stray, mut own) = (Reservation::default(), Reservation::default());
        add(&first, 1, &mut stray);
        let taken = [2, 3].map(|number| add(&second, number, &mut own));
        assert!(!taken.contains(&add(&second, 4, &mut stray)));
        assert_eq!([2, 3].map(|number| add(&second, number, &mut own)), taken);
    }

    #[test]
    fn a_compacted_set_takes_no_key_until_its_table_is_rebuilt() {
        let (mut set, mut reservation) = (Interner::new(1024).unwrap(), Reservation::default());
        assert_eq!(
            [7, 8].map(|number| add(&set, number, &mut reservation)),
            [Some(1), Some(2)]
        );
        set.compact(|index, _, _| index == 2);
        assert_eq!(add(&set, 9, &mut reservation), None);
        set.resize(1024).unwrap();
        assert_eq!(add(&set, 8, &mut reservation), Some(1));
        assert!(add(&set, 9, &mut reservation) > Some(1));
    }
}
