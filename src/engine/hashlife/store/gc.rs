//! Keeps the store within its memory, by growing it while there is room and then by collecting
//! garbage.

use super::interner::Interner;
use super::{Branch, EMPTY, Id, LEAF_BIT, Reservations, Store, StoredLeaf};
use crate::engine::GaveUp;

/// A number of branches, then a number of leaves.
type Counts = [usize; 2];

const FIRST_CAPACITY: Counts = [1024, 256];
const MAX_CAPACITY: usize = LEAF_BIT as usize / 2;

/// What making room did to the ids.
#[derive(PartialEq)]
pub enum Ids {
    Kept,
    /// Every id but the root's is void, and must not be used again.
    Renumbered,
}

impl<L: StoredLeaf> Store<L> {
    const BYTES: Counts = [
        Interner::<Branch>::BYTES_PER_ENTRY,
        Interner::<L>::BYTES_PER_ENTRY,
    ];

    fn bytes_for(counts: Counts) -> usize {
        counts[0] * Self::BYTES[0] + counts[1] * Self::BYTES[1]
    }

    pub fn new() -> Result<Self, GaveUp> {
        let refused = |_| GaveUp::OutOfMemory;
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

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.capacities())
    }

    /// Makes room in a full store. The root survives, and so do the `pinned` nodes with their
    /// results, which is what lets an interrupted step go on from where it was.
    pub fn grow_or_collect(
        &mut self,
        memory: usize,
        root: &mut Id,
        pinned: &[Id],
        reservations: &mut [Reservations<L>],
    ) -> Result<Ids, GaveUp> {
        for reservations in reservations {
            self.branches.release(&mut reservations.branches);
            self.leaves.release(&mut reservations.leaves);
        }
        let bytes = Self::bytes_for;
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
            let mut reached = self.find_reached(*root, pinned, true);
            if bytes(reached.counts()) > memory / 2 {
                reached = self.find_reached(*root, pinned, false);
            }
            *root = reached.renumbered(*root);
            self.compact(&reached);
        }
        // Branches and leaves each get a twentieth of what is free, and share the rest in
        // proportion to their demand so far.
        let kept = self.lengths();
        let free = memory.saturating_sub(bytes(kept));
        let share = |at: usize| {
            (free as f64
                * (0.9 * (lengths[at] * Self::BYTES[at]) as f64 / bytes(lengths) as f64 + 0.05))
                as usize
        };
        let shared = [0, 1].map(|at| (kept[at] + share(at) / Self::BYTES[at]).min(MAX_CAPACITY));
        self.resize(shared, true)?;
        if free < memory / 8 || (0..2).any(|at| shared[at] < kept[at] + 16) {
            return Err(GaveUp::OutOfMemory);
        }
        Ok(if is_crowded {
            Ids::Renumbered
        } else {
            Ids::Kept
        })
    }

    fn resize(&mut self, capacities: Counts, always: bool) -> Result<(), GaveUp> {
        if always || capacities[0] != self.branches.capacity() {
            self.branches
                .resize(capacities[0])
                .map_err(|_| GaveUp::OutOfMemory)?;
        }
        if always || capacities[1] != self.leaves.capacity() {
            self.leaves
                .resize(capacities[1])
                .map_err(|_| GaveUp::OutOfMemory)?;
        }
        Ok(())
    }

    /// Finds the nodes that the root and the pinned ones need. The results of pinned nodes are
    /// always among them, and those of the others if `keeps_results`.
    fn find_reached(&self, root: Id, pinned: &[Id], keeps_results: bool) -> Reached {
        let mut reached = Reached {
            bits: self.lengths().map(|length| vec![0; length.div_ceil(64)]),
            before: Default::default(),
        };
        let result = |branch: Id| self.memo(branch).any_result().map(|(_, result)| result);
        // The first entry of each set must stay first.
        let mut pending = vec![root, EMPTY, Id(LEAF_BIT)];
        for &id in pinned {
            pending.push(id);
            if !id.is_leaf() {
                pending.extend(result(id));
            }
        }
        while let Some(id) = pending.pop() {
            if reached.insert(id) && !id.is_leaf() {
                pending.extend(self.quarters(id));
                if keeps_results {
                    pending.extend(result(id));
                }
            }
        }
        for (bits, before) in reached.bits.iter().zip(&mut reached.before) {
            let mut total = 0;
            for word in bits {
                before.push(total);
                total += word.count_ones();
            }
        }
        reached
    }

    fn compact(&mut self, reached: &Reached) {
        self.leaves
            .compact(|index, _, ()| reached.contains(Id(index | LEAF_BIT)));
        self.branches.compact(|index, branch, memo| {
            let is_kept = reached.contains(Id(index));
            if is_kept {
                *branch = Branch::new(branch.quarters().map(|quarter| reached.renumbered(quarter)));
                if let Some((step_key, result)) = std::mem::take(memo).any_result()
                    && reached.contains(result)
                {
                    memo.set_result(step_key, reached.renumbered(result));
                }
            }
            is_kept
        });
    }
}

/// A bit for each node to keep. A node's new index is the number of kept ones before it.
struct Reached {
    bits: [Vec<u64>; 2],
    /// For each word of `bits`, how many bits are set in the words before it.
    before: [Vec<u32>; 2],
}

impl Reached {
    /// Returns the set and the word in which a node's bit lies, and that bit.
    fn place(id: Id) -> (usize, usize, u64) {
        (
            usize::from(id.is_leaf()),
            (id.0 & !LEAF_BIT) as usize / 64,
            1 << (id.0 % 64),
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
        let index = self.before[set][word] + (self.bits[set][word] & (bit - 1)).count_ones();
        Id(id.0 & LEAF_BIT | index)
    }

    fn counts(&self) -> Counts {
        self.bits
            .each_ref()
            .map(|bits| bits.iter().map(|word| word.count_ones() as usize).sum())
    }
}
