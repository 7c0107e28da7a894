//! Runs any rule on a square in which little is happening, at a cost that follows the rows that can
//! change.
//!
//! A circuit costs the same for three cells as for thousands. Here a row is instead looked up in
//! the rule's [`BlockTable`], and only if it or a row beside it differs from two generations ago.
//! Otherwise the answer of that generation still stands. So blank rows cost nothing, a still life
//! costs one generation of a stride, and a blinker two. The square stays in row order.
//!
//! Looking up single 2x2 blocks would skip still more cells, but its branches cannot be predicted,
//! and it takes half as long again on ordinary patterns.

use super::block_table::{BlockTable, Padded};
use super::logic::Logic;
use super::{Lanes, Square, each_vector};
use crate::pattern::low_bits;

/// The cost of finding the due rows, as the number of rows that could be looked up meanwhile.
const ROWS_OF_OVERHEAD: f32 = 8.0;
/// The share of a circuit's nominal cost from which looking rows up was measured to be slower.
const SHARE_OF_CIRCUIT: f32 = 0.7;

/// A rule as it runs on sparse squares.
pub(super) struct SparseRule {
    /// The table for even generations and, if it differs, for odd ones.
    tables: Vec<BlockTable>,
    /// With more due rows than this, the rule's logic is quicker on the whole square.
    most_rows: u32,
}

impl SparseRule {
    /// Makes the rule, given the logic that it gives way to on busy squares, if any.
    pub(super) fn new(tables: Vec<BlockTable>, whole: Option<&Logic>) -> Self {
        let break_even = |logic: &Logic| {
            let share = logic.circuit().map_or(1.0, |_| SHARE_OF_CIRCUIT);
            let rows = 64.0 * share * logic.cost() as f32 / tables[0].cost() as f32;
            (rows - ROWS_OF_OVERHEAD) as u32
        };
        Self {
            most_rows: whole.map_or(64, break_even),
            tables,
        }
    }

    /// Returns the cost of a generation that looks up so many rows, as a multiple of Life's.
    #[inline(always)]
    pub(super) fn cost(&self, rows: f32) -> f32 {
        (ROWS_OF_OVERHEAD + rows) / 64.0 * self.tables[0].cost() as f32
    }
}

/// So many rows are due that computing the whole square is quicker.
pub(super) struct TooBusy;

/// One generation of a stride.
#[derive(Clone, Copy)]
pub(super) struct Generation {
    /// The generations of the stride that came before this one.
    pub(super) index: usize,
    pub(super) is_odd: bool,
    /// The side of the unrelated patches into which the square is divided. Each has its own rim.
    pub(super) patch: usize,
}

impl Generation {
    /// Returns a mask of the rows, or the columns, that lie inside so many rings of each patch.
    #[inline(always)]
    fn inside(self, rings: usize) -> u64 {
        let copies = match self.patch {
            16 => 0x0001_0001_0001_0001,
            32 => 0x0000_0001_0000_0001,
            _ => 1,
        };
        (low_bits(self.patch - rings) >> rings << rings) * copies
    }
}

/// The live cells of the last two generations of a stride, and what the rule made of each.
pub(super) struct Recent {
    inputs: [Padded; 2],
    outputs: [Square; 2],
}

impl Recent {
    pub(super) fn new() -> Self {
        Self {
            inputs: [Padded::BLANK; 2],
            outputs: [Square::BLANK; 2],
        }
    }

    /// Returns the next generation, and the number of rows that it looked up. After an error, the
    /// stride must be finished another way.
    #[inline(always)]
    pub(super) fn step<V: Lanes>(
        &mut self,
        cells: &Square,
        rule: &SparseRule,
        generation: Generation,
    ) -> Result<(&Square, usize), TooBusy> {
        let (index, alternates) = (generation.index, rule.tables.len() == 2);
        // The first generation is held against a blank one, and the second against the first.
        let slot = index % 2;
        let is_fresh = index == 0 || (index == 1 && alternates);
        let earlier = match index {
            _ if is_fresh => &Padded::BLANK,
            1 => &self.inputs[0],
            _ => &self.inputs[slot],
        };
        // Changes in the rim that earlier generations have spoilt do not count.
        let (sound, mut changed) = (generation.inside(index), 0);
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| {
                let differing = cells.get::<V>(at).xor(earlier.get(at));
                changed |= differing.and(V::splat(sound)).occupied_lanes() << at;
            },
        );
        changed &= sound;
        let due = (changed << 1 | changed | changed >> 1) & generation.inside(index + 1);
        if due.count_ones() > rule.most_rows {
            return Err(TooBusy);
        }

        each_vector::<V>(
            64,
            #[inline(always)]
            |at| self.inputs[slot].set(at, cells.get::<V>(at)),
        );
        if index < 2 {
            each_vector::<V>(
                64,
                #[inline(always)]
                |at| {
                    let rows = if is_fresh {
                        V::zero()
                    } else {
                        self.outputs[0].get(at)
                    };
                    self.outputs[slot].set(at, rows);
                },
            );
        }
        let (input, output) = (&self.inputs[slot], &mut self.outputs[slot]);
        let table = &rule.tables[usize::from(alternates && generation.is_odd)];
        let rows = table.step_rows(input, due, output);
        Ok((output, rows))
    }
}
