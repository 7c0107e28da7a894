//! Keeping the store within its memory: growing while there is room, then collecting garbage.

use super::interner::Interner;
use super::store::{EMPTY, Id, LEAF_BIT, Leaf, Reservations, Store};
use crate::engine::RunError;
use crate::pattern::Quarters;

/// Of branches, then of leaves.
type Counts = [usize; 2];

const BYTES: Counts = [
    Interner::<Quarters<Id>>::BYTES_PER_ENTRY,
    Interner::<Leaf>::BYTES_PER_ENTRY,
];
const FIRST_CAPACITY: Counts = [1024, 256];
const MAX_CAPACITY: usize = LEAF_BIT as usize / 2;

fn bytes(counts: Counts) -> usize {
    counts[0] * BYTES[0] + counts[1] * BYTES[1]
}

/// What making room did to the ids.
#[derive(PartialEq)]
pub(super) enum Ids {
    Kept,
    /// All but the root are void.
    Renumbered,
}

impl Store {
    pub(super) fn new() -> Result<Self, RunError> {
        let refused = |_| RunError::OutOfMemory;
        Ok(Self {
            branches: Interner::new(FIRST_CAPACITY[0]).map_err(refused)?,
            leaves: Interner::new(FIRST_CAPACITY[1]).map_err(refused)?,
        })
    }

    fn lengths(&self) -> Counts {
        [self.branches.len(), self.leaves.len()]
    }

    fn capacities(&self) -> Counts {
        [self.branches.capacity(), self.leaves.capacity()]
    }

    pub(super) fn bytes(&self) -> usize {
        bytes(self.capacities())
    }

    /// Makes room in a full store. The root survives, and so do the `pinned` nodes with their
    /// results, which is what lets an interrupted step go on from where it was.
    pub(super) fn grow_or_collect(
        &mut self,
        memory: usize,
        root: &mut Id,
        pinned: &[Id],
        reservations: &mut [Reservations],
    ) -> Result<Ids, RunError> {
        for reservations in reservations {
            self.branches.release(&mut reservations.branches);
            self.leaves.release(&mut reservations.leaves);
        }
        let (lengths, capacities) = (self.lengths(), self.capacities());
        // Each growth rebuilds a table, so small ones grow fast; large ones spare the memory.
        let grow = |capacity: usize| match bytes(capacities) >> 20 {
            ..32 => capacity * 4,
            32..96 => capacity * 2,
            _ => capacity / 2 * 3,
        };
        let grown = [0, 1].map(|at| {
            if lengths[at] == capacities[at] {
                grow(capacities[at])
            } else {
                capacities[at]
            }
        });
        if bytes(grown) <= memory && grown.iter().all(|&capacity| capacity <= MAX_CAPACITY) {
            return self.resize(grown, false).map(|()| Ids::Kept);
        }
        let is_crowded = bytes(lengths) > memory / 8 * 7
            || lengths.iter().any(|&length| length > MAX_CAPACITY / 8 * 7);
        if is_crowded {
            let mut marks = self.mark(*root, pinned, true);
            if bytes(marks.counts()) > memory / 2 {
                marks = self.mark(*root, pinned, false);
            }
            *root = marks.renumbered(*root);
            self.compact(&marks);
        }
        // What is free is shared out in proportion to the demand so far.
        let kept = self.lengths();
        let free = memory.saturating_sub(bytes(kept));
        let share = |at: usize| {
            (free as f64 * (0.9 * (lengths[at] * BYTES[at]) as f64 / bytes(lengths) as f64 + 0.05))
                as usize
        };
        let shared = [0, 1].map(|at| (kept[at] + share(at) / BYTES[at]).min(MAX_CAPACITY));
        self.resize(shared, true)?;
        if free < memory / 8 || (0..2).any(|at| shared[at] < kept[at] + 16) {
            return Err(RunError::OutOfMemory);
        }
        Ok(if is_crowded {
            Ids::Renumbered
        } else {
            Ids::Kept
        })
    }

    fn resize(&mut self, capacities: Counts, always: bool) -> Result<(), RunError> {
        if always || capacities[0] != self.branches.capacity() {
            self.branches
                .resize(capacities[0])
                .map_err(|_| RunError::OutOfMemory)?;
        }
        if always || capacities[1] != self.leaves.capacity() {
            self.leaves
                .resize(capacities[1])
                .map_err(|_| RunError::OutOfMemory)?;
        }
        Ok(())
    }

    fn mark(&self, root: Id, pinned: &[Id], keeps_results: bool) -> Marks {
        let mut marks = Marks {
            bits: self.lengths().map(|length| vec![0; length.div_ceil(64)]),
            before: Default::default(),
        };
        let result = |id: Id| {
            let branch = Some(id).filter(|id| id & LEAF_BIT == 0)?;
            Some(self.branches.memo(branch).any_result()?.1)
        };
        let mut pending: Vec<Id> = pinned
            .iter()
            .flat_map(|&id| result(id).into_iter().chain([id]))
            .chain([root, EMPTY, LEAF_BIT])
            .collect();
        while let Some(id) = pending.pop() {
            if marks.insert(id) && id & LEAF_BIT == 0 {
                pending.extend(self.quarters(id));
                pending.extend(result(id).filter(|_| keeps_results));
            }
        }
        let running_total = |bits: &Vec<u64>| {
            bits.iter()
                .scan(0, |sum, word| {
                    Some(std::mem::replace(sum, *sum + word.count_ones()))
                })
                .collect()
        };
        marks.before = marks.bits.each_ref().map(running_total);
        marks
    }

    fn compact(&mut self, marks: &Marks) {
        self.leaves
            .compact(|index, _, ()| marks.contains(index | LEAF_BIT));
        self.branches.compact(|id, quarters, memo| {
            if marks.contains(id) {
                *quarters = quarters.map(|quarter| marks.renumbered(quarter));
                if let Some((step_key, result)) = std::mem::take(memo).any_result()
                    && marks.contains(result)
                {
                    memo.set_result(step_key, marks.renumbered(result));
                }
            }
            marks.contains(id)
        });
    }
}

/// A bit for each node to keep. A node's new index is the number of kept ones before it.
struct Marks {
    bits: [Vec<u64>; 2],
    before: [Vec<u32>; 2],
}

impl Marks {
    /// Which set, which word, and the bit in it.
    fn place(id: Id) -> (usize, usize, u64) {
        (
            usize::from(id & LEAF_BIT != 0),
            (id & !LEAF_BIT) as usize / 64,
            1 << (id % 64),
        )
    }

    fn contains(&self, id: Id) -> bool {
        let (set, word, bit) = Self::place(id);
        self.bits[set][word] & bit != 0
    }

    fn insert(&mut self, id: Id) -> bool {
        let is_new = !self.contains(id);
        let (set, word, bit) = Self::place(id);
        self.bits[set][word] |= bit;
        is_new
    }

    fn renumbered(&self, id: Id) -> Id {
        let (set, word, bit) = Self::place(id);
        id & LEAF_BIT | (self.before[set][word] + (self.bits[set][word] & (bit - 1)).count_ones())
    }

    fn counts(&self) -> Counts {
        self.bits
            .each_ref()
            .map(|bits| bits.iter().map(|word| word.count_ones() as usize).sum())
    }
}
