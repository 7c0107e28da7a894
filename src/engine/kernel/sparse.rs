//! Runs any rule on a square in which little is happening, at a cost that follows the rows that can
//! change.
//!
//! A circuit costs the same for three cells as for thousands. Here a row is instead looked up in the
//! rule's [`BlockTable`], and only if it or a row beside it differs from two generations ago.
//! Otherwise the answer of that generation still stands. So blank rows cost nothing, a still life
//! costs one generation of a stride, and a blinker two. The square stays in row order.
//!
//! Looking up single 2x2 blocks would skip still more cells, but its branches cannot be predicted,
//! and it takes half as long again on ordinary patterns.

use super::block_table::{BlockTable, Padded};
use super::{Lanes, Square, each_vector};
use crate::pattern::low_bits;

/// The cost of finding the due rows, as the number of rows that could be looked up meanwhile.
const ROWS_OF_OVERHEAD: f32 = 8.0;

/// A rule as it runs on sparse squares.
pub(super) struct SparseRule {
    /// The table for even generations and, if it differs, for odd ones.
    tables: Vec<BlockTable>,
    /// With more due rows than this, the rule's logic is quicker on the whole square.
    most_rows: u32,
}

impl SparseRule {
    /// Makes the rule, given the cost of its logic on a whole square. With none, it never gives way.
    pub(super) fn new(tables: Vec<BlockTable>, whole_cost: Option<usize>) -> Self {
        let rows = |cost| (64 * cost / tables[0].cost()) as f32 - ROWS_OF_OVERHEAD;
        Self {
            most_rows: whole_cost.map_or(64, |cost| rows(cost) as u32),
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
        let ([even_input, odd_input], [even_output, odd_output]) =
            (&mut self.inputs, &mut self.outputs);
        // The first generation is held against a blank one, and the second against the first.
        let (input, output, earlier) = match index {
            0 => (
                even_input,
                even_output,
                Some((&Padded::BLANK, &Square::BLANK)),
            ),
            1 if alternates => (
                odd_input,
                odd_output,
                Some((&Padded::BLANK, &Square::BLANK)),
            ),
            1 => (odd_input, odd_output, Some((&*even_input, &*even_output))),
            _ if index % 2 == 0 => (even_input, even_output, None),
            _ => (odd_input, odd_output, None),
        };
        if let Some((earlier_input, earlier_output)) = earlier {
            each_vector::<V>(
                64,
                #[inline(always)]
                |at| {
                    input.set(at, earlier_input.get::<V>(at));
                    output.set(at, earlier_output.get::<V>(at));
                },
            );
        }

        // Changes in the rim that earlier generations have spoilt do not count.
        let (sound, mut changed) = (generation.inside(index), 0);
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| {
                let rows = cells.get::<V>(at);
                changed |= rows
                    .xor(input.get(at))
                    .and(V::splat(sound))
                    .occupied_lanes()
                    << at;
                input.set(at, rows);
            },
        );
        changed &= sound;
        let due = (changed << 1 | changed | changed >> 1) & generation.inside(index + 1);
        if due.count_ones() > rule.most_rows {
            return Err(TooBusy);
        }
        let table = &rule.tables[usize::from(alternates && generation.is_odd)];
        let rows = table.step_rows(input, due, output);
        Ok((output, rows))
    }
}
