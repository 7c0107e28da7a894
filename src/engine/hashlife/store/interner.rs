//! The interner is a set that gives each distinct key one small number, and that many threads can
//! add to at once.
//!
//! Entries lie in one array, in the order they were made. An open-addressed table of 32-bit slots
//! finds them: the low bits of a slot are the entry's index, and the spare high bits are a *tag*
//! from its hash, so that a look-up seldom touches a wrong entry. Slots come in *groups* of four,
//! which fill from the front. A key is nearly always in its first group, which is searched with no
//! branch for the processor to guess.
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
use std::hint::select_unpredictable;
use std::io;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use super::memory::{MappedArray, Zeroable};
use crate::engine::prefetch;

/// The number of entries that a thread reserves at once, so that threads seldom write to one cache
/// line.
const RESERVED_AT_ONCE: usize = 128;
const ENTRIES_PER_GROUP: usize = 2;
/// This bit is set in every tag, and so in every slot that is in use.
const IN_USE: u32 = 1 << 31;

type Group = [AtomicU32; 4];

/// Returns the place of the group's first empty slot, or its length if it is full.
#[inline(always)]
fn slots_in_use(slots: [u32; 4]) -> usize {
    let [a, b, c, d] = slots;
    (a / IN_USE + b / IN_USE + c / IN_USE + d / IN_USE) as usize
}

/// The default key is all zeros. It always has index 0, and elsewhere it stands for an unused
/// entry.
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

/// Returns a number that no set has had before.
fn new_epoch() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

/// There is no room for another key.
pub struct Full;

pub(super) struct Interner<K: Key> {
    entries: MappedArray<Entry<K>>,
    groups: MappedArray<Group>,
    index_mask: u32,
    /// The end of the entries that may be reserved: 0 while the table is out of date.
    limit: usize,
    epoch: u64,
    /// Whether threads may race. If not, a plain store does for the compare-and-swap, which would
    /// hold up the look-ups after it. A race would then leave a key in twice, and do no other harm.
    pub(super) is_shared: bool,
    reserved: Padded<AtomicUsize>,
}

/// A value on a cache line of its own, away from the fields that threads only read.
#[repr(align(128))]
pub struct Padded<T>(pub T);

impl<K: Key> Interner<K> {
    pub(super) const BYTES_PER_ENTRY: usize =
        size_of::<Entry<K>>() + size_of::<Group>() / ENTRIES_PER_GROUP;

    pub(super) fn new(capacity: usize) -> io::Result<Self> {
        let mut set = Self {
            entries: MappedArray::zeroed(capacity)?,
            groups: MappedArray::zeroed(1)?,
            index_mask: 0,
            limit: 0,
            epoch: new_epoch(),
            is_shared: true,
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

    #[inline(always)]
    pub(super) fn table(&self) -> Table<'_, K> {
        Table {
            set: self,
            entries: &self.entries,
            groups: &self.groups,
            index_mask: self.index_mask,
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
        const AHEAD: usize = 64;
        self.close();
        let length = self.len();
        *self.reserved.0.get_mut() = length;
        self.entries.resize(capacity)?;
        self.groups = MappedArray::zeroed(capacity.div_ceil(ENTRIES_PER_GROUP))?;
        self.index_mask = capacity.next_power_of_two() as u32 - 1;
        let table = self.table();
        for start in (1..length).step_by(AHEAD) {
            let batch = start as u32..length.min(start + AHEAD) as u32;
            // SAFETY: this borrow of the set is exclusive, so no other thread is writing.
            let key = |index| unsafe { table.key(index) };
            let mut hashes = [0; AHEAD];
            for (hash, index) in hashes.iter_mut().zip(batch.clone()) {
                *hash = key(index).hash();
                table.prefetch_group(*hash);
            }
            for (hash, index) in hashes.into_iter().zip(batch) {
                if *key(index) != K::default() {
                    table.list(index, hash);
                }
            }
        }
        self.limit = capacity;
        Ok(())
    }
}

/// A handle for look-ups in a set. It is a copy of the few fields that they need, which can stay in
/// registers where the set's own would be read again after every atomic load.
#[derive(Clone, Copy)]
pub(super) struct Table<'a, K: Key> {
    set: &'a Interner<K>,
    entries: &'a [Entry<K>],
    groups: &'a [Group],
    index_mask: u32,
}

impl<'a, K: Key> Table<'a, K> {
    /// # Safety
    /// No thread may be writing that entry. So it is enough that `index` is 0, or that this set
    /// gave it out since it was last compacted.
    #[inline(always)]
    pub(super) unsafe fn key(self, index: u32) -> &'a K {
        // SAFETY: the caller vouches that the key is not changing.
        unsafe { &*self.entries[index as usize].key.get() }
    }

    #[inline(always)]
    pub(super) fn memo(self, index: u32) -> &'a K::Memo {
        &self.entries[index as usize].memo
    }

    #[inline(always)]
    pub(super) fn prefetch_entry(self, index: u32) {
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
    fn first_group(self, hash: u64) -> usize {
        (((hash >> 32) * self.groups.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn next_group(self, at: usize) -> usize {
        if at + 1 == self.groups.len() {
            0
        } else {
            at + 1
        }
    }

    #[inline(always)]
    fn slots(self, group: usize) -> [u32; 4] {
        // The slots are read from the back, so that no empty slot is ever seen before one in use.
        let [a, b, c, d] = &self.groups[group];
        let (d, c, b, a) = (
            d.load(Acquire),
            c.load(Acquire),
            b.load(Acquire),
            a.load(Acquire),
        );
        [a, b, c, d]
    }

    #[inline(always)]
    fn tag(self, hash: u64) -> u32 {
        (hash as u32 | IN_USE) & !self.index_mask
    }

    /// Returns the index in a slot that has the tag, or a number above the index mask if none has.
    #[inline(always)]
    fn tagged([a, b, c, d]: [u32; 4], tag: u32) -> u32 {
        (a ^ tag).min(b ^ tag).min((c ^ tag).min(d ^ tag))
    }

    #[inline(always)]
    pub(super) fn prefetch_group(self, hash: u64) {
        prefetch(self.groups.as_ptr().wrapping_add(self.first_group(hash)));
    }

    /// Returns the index that a key with this hash most likely has, or 0, and starts fetching that
    /// entry. An index other than 0 has always been published.
    #[inline(always)]
    pub(super) fn guess(self, hash: u64) -> u32 {
        let index = Self::tagged(self.slots(self.first_group(hash)), self.tag(hash));
        let index = select_unpredictable(index <= self.index_mask, index, 0);
        self.prefetch_entry(index);
        index
    }

    /// Returns the index of a key other than the default, which is added if it is new.
    #[inline(always)]
    pub(super) fn intern(
        self,
        key: &K,
        hash: u64,
        reservation: &mut Reservation<K>,
    ) -> Result<u32, Full> {
        let tag = self.tag(hash);
        // SAFETY: an index in the table has been published.
        let holds_key = |index| index <= self.index_mask && unsafe { self.key(index) } == key;
        let mut group = self.first_group(hash);
        loop {
            let slots = self.slots(group);
            let likeliest = Self::tagged(slots, tag);
            if likeliest <= self.index_mask {
                if holds_key(likeliest) {
                    return Ok(likeliest);
                } else if let Some(slot) = slots.iter().find(|&slot| holds_key(slot ^ tag)) {
                    return Ok(slot ^ tag);
                }
            }
            let Some(empty) = self.groups[group].get(slots_in_use(slots)) else {
                group = self.next_group(group);
                continue;
            };
            let index = self.set.next_unused(reservation)?;
            // SAFETY: the entry is this reservation's own, and not yet published.
            unsafe { self.entries[index].key.get().write(*key) };
            if self.publish(empty, tag | index as u32) {
                reservation.entries.start += 1;
                return Ok(index as u32);
            }
        }
    }

    /// Fills an empty slot, unless another thread gets there first.
    #[inline(always)]
    fn publish(self, empty: &AtomicU32, slot: u32) -> bool {
        if self.set.is_shared {
            return empty.compare_exchange(0, slot, Release, Relaxed).is_ok();
        }
        empty.store(slot, Release);
        true
    }

    /// Gives a slot to an entry that has none, while no other thread uses the set.
    #[inline(always)]
    fn list(self, index: u32, hash: u64) {
        let mut group = self.first_group(hash);
        loop {
            if let Some(empty) = self.groups[group].get(slots_in_use(self.slots(group))) {
                return empty.store(self.tag(hash) | index, Relaxed);
            }
            group = self.next_group(group);
        }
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
        set.table().intern(&key, key.hash(), reservation).ok()
    }

    #[test]
    fn keys_with_one_hash_overflow_their_group_and_stay_apart() {
        let (set, mut reservation) = (Interner::new(1024).unwrap(), Reservation::default());
        let mut add_all = || {
            // This hash picks the last group, so the search also wraps round.
            let add = |number| {
                set.table()
                    .intern(&Branch([number; 4]), u64::MAX, &mut reservation)
                    .ok()
            };
            (1..=20).map(add).collect::<Option<Vec<u32>>>()
        };
        let indices = Some((1..=20).collect());
        assert_eq!([add_all(), add_all()], [indices.clone(), indices]);
    }

    #[test]
    fn threads_that_race_for_the_same_keys_agree_on_one_index_for_each() {
        const THREADS: usize = 4;
        const KEYS: u32 = 20_000;
        let set = Interner::<Branch>::new(KEYS as usize + THREADS * RESERVED_AT_ONCE + 1).unwrap();
        let barrier = std::sync::Barrier::new(THREADS);
        let add_all = || {
            let mut reservation = Reservation::default();
            let add = |number: u32| {
                // Waiting for each other keeps the threads at the same keys.
                if number % 500 == 1 {
                    barrier.wait();
                }
                // Sixteen keys share each hash, so the threads also race for slots with different
                // keys.
                let hash = Branch([number / 16; 4]).hash();
                set.table()
                    .intern(&Branch([number; 4]), hash, &mut reservation)
                    .ok()
            };
            (1..=KEYS).map(add).collect::<Vec<_>>()
        };
        let lists = std::thread::scope(|scope| {
            [(); THREADS]
                .map(|()| scope.spawn(add_all))
                .map(|thread| thread.join().unwrap())
        });
        assert!(lists.iter().all(|list| *list == lists[0]));
        for (number, index) in (1..).zip(&lists[0]) {
            // SAFETY: the threads have ended, so no entry is being written.
            let key = unsafe { set.table().key(index.unwrap()) };
            assert_eq!(key.0, [number; 4]);
        }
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
