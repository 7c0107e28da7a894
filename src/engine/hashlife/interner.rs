//! A set that gives each distinct key one small number, and that many threads can add to at once.
//!
//! Entries lie in one array, in the order they were made. An open-addressed table of 32-bit slots
//! finds them: the low bits of a slot are the entry's index, and the spare high bits are part of its
//! hash, so that a look-up seldom touches a wrong entry.
//!
//! # Why sharing is sound
//! While the set is shared it only grows. A thread writes a key into an entry that its own
//! [`Reservation`] has reserved, which nobody else knows of, and only then publishes the index with a
//! releasing compare-and-swap on an empty slot. Every other thread learns of an index through an
//! acquiring load, so it sees the finished key, and a published key never changes. If two threads
//! race with one key they meet at the same empty slot; the loser finds the winner's key there and
//! keeps its own entry for next time. Moving and removing entries needs `&mut self`.

use std::cell::UnsafeCell;
use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use super::memory::{MappedArray, Zeroable};
use crate::engine::prefetch;

/// Entries that a thread reserves at once, so that threads seldom write to one cache line.
const RESERVED_AT_ONCE: usize = 128;
const SLOTS_PER_ENTRY: usize = 2;

/// The default key is all zeros. It always has index 0, and elsewhere it marks an unused entry.
pub(super) trait Key: Zeroable + Copy + Default + PartialEq {
    /// What is kept beside the key. It may change through a shared reference.
    type Memo: Zeroable + Default + Sync;
    fn hash(&self) -> u64;
}

#[derive(Default)]
#[repr(C)]
pub(super) struct Entry<K: Key> {
    key: UnsafeCell<K>,
    pub(super) memo: K::Memo,
}

// SAFETY: both fields are `Zeroable`.
unsafe impl<K: Key> Zeroable for Entry<K> {}
// SAFETY: see the module's comment.
unsafe impl<K: Key + Sync> Sync for Entry<K> {}

/// The entries that one thread may fill, in one particular set.
#[derive(Default)]
pub(super) struct Reservation(Range<usize>);

pub(super) struct Full;

pub(super) struct Interner<K: Key> {
    entries: MappedArray<Entry<K>>,
    slots: MappedArray<AtomicU32>,
    index_mask: u32,
    reserved: Padded<AtomicUsize>,
}

/// On a cache line of its own, away from the fields that threads only read.
#[repr(align(128))]
pub(super) struct Padded<T>(pub(super) T);

impl<K: Key> Interner<K> {
    pub(super) const BYTES_PER_ENTRY: usize =
        size_of::<Entry<K>>() + SLOTS_PER_ENTRY * size_of::<u32>();

    pub(super) fn new(capacity: usize) -> io::Result<Self> {
        let mut set = Self {
            entries: MappedArray::zeroed(capacity)?,
            slots: MappedArray::zeroed(1)?,
            index_mask: 0,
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

    /// `index` must be 0 or come from this set, since it was last compacted.
    #[inline(always)]
    pub(super) fn key(&self, index: u32) -> &K {
        // SAFETY: the entry is published, so its key no longer changes.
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
        reservation: &mut Reservation,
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
                        reservation.0.start += 1;
                        return Ok(index as u32);
                    }
                    Err(winner) => slot = winner,
                }
            }
            if slot & !self.index_mask == tag && self.key(slot & self.index_mask) == key {
                return Ok(slot & self.index_mask);
            }
            at = if at + 1 == self.slots.len() {
                0
            } else {
                at + 1
            };
        }
    }

    #[inline(always)]
    fn next_unused(&self, reservation: &mut Reservation) -> Result<usize, Full> {
        if reservation.0.is_empty() {
            let start = self.reserved.0.fetch_add(RESERVED_AT_ONCE, Relaxed);
            reservation.0 = start..self.capacity().min(start + RESERVED_AT_ONCE);
        }
        if reservation.0.is_empty() {
            Err(Full)
        } else {
            Ok(reservation.0.start)
        }
    }

    /// Gives up a reservation's entries. Every reservation must do so before the set is resized or compacted.
    pub(super) fn release(&mut self, reservation: &mut Reservation) {
        for index in std::mem::take(&mut reservation.0) {
            self.entries[index] = Entry::default();
        }
    }

    /// Keeps the entries that `keep` passes, in order and closed up; it may rewrite them.
    /// A call to [`resize`](Self::resize) must follow.
    pub(super) fn compact(&mut self, mut keep: impl FnMut(u32, &mut K, &mut K::Memo) -> bool) {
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
    /// If the system refuses, the keys stay readable but nothing may be added.
    pub(super) fn resize(&mut self, capacity: usize) -> io::Result<()> {
        const AHEAD: usize = 32;
        let length = self.len();
        *self.reserved.0.get_mut() = length;
        self.entries.resize(capacity)?;
        self.slots = MappedArray::zeroed(capacity * SLOTS_PER_ENTRY)?;
        self.index_mask = capacity.next_power_of_two() as u32 - 1;
        for start in (1..length).step_by(AHEAD) {
            let batch = start as u32..length.min(start + AHEAD) as u32;
            let mut hashes = [0; AHEAD];
            for (hash, index) in hashes.iter_mut().zip(batch.clone()) {
                *hash = self.key(index).hash();
                self.prefetch_slot(*hash);
            }
            for (hash, index) in hashes.into_iter().zip(batch) {
                if *self.key(index) == K::default() {
                    continue;
                }
                let mut at = self.first_slot(hash);
                while *self.slots[at].get_mut() != 0 {
                    at = if at + 1 == self.slots.len() {
                        0
                    } else {
                        at + 1
                    };
                }
                *self.slots[at].get_mut() = hash as u32 & !self.index_mask | index;
            }
        }
        Ok(())
    }
}
