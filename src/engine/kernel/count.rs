//! Counting the live cells of each 3x3 block with logic alone.

use super::{Lanes, Square};

/// A row, and how many are alive of each *triple*: a cell and its two side neighbours.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    pub(super) cells: V,
    pub(super) ones: V,
    pub(super) twos: V,
    /// The triples with one or two alive.
    pub(super) mixed: V,
}

impl<V: Lanes> Row<V> {
    #[inline(always)]
    pub(super) fn of(cells: V) -> Self {
        let west = cells.shl(1);
        let (ones, twos, mixed);
        if V::HAS_TERNARY_LOGIC {
            let east = cells.shr(1);
            ones = V::parity(west, east, cells);
            twos = V::majority(west, east, cells);
            mixed = ones.xor(twos);
        } else {
            // Each comparison of two cells serves both of them, which saves an instruction.
            let unlike_west = cells.xor(west);
            let unlike_east = unlike_west.shr(1);
            mixed = unlike_west.or(unlike_east);
            ones = unlike_east.xor(west);
            twos = ones.xor(mixed);
        }
        Self {
            cells,
            ones,
            twos,
            mixed,
        }
    }

    /// For a change that only moves lanes, which is cheaper than summing again.
    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(V) -> V) -> Self {
        Self {
            cells: change(self.cells),
            ones: change(self.ones),
            twos: change(self.twos),
            mixed: change(self.mixed),
        }
    }
}

/// A row and the two beside it. Rows go in pairs, so that the compiler works out only once whatever
/// depends on just a row and its partner.
#[derive(Clone, Copy)]
pub(super) struct Band<V> {
    pub(super) middle: Row<V>,
    pub(super) partner: Row<V>,
    pub(super) outer: Row<V>,
}

/// The number `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
pub(super) struct Count<V> {
    pub(super) ones: V,
    pub(super) twos: [V; 2],
    pub(super) fours: V,
}

impl<V: Lanes> Band<V> {
    /// How many are alive of each cell and its eight neighbours.
    #[inline(always)]
    pub(super) fn nine_cells(self) -> Count<V> {
        self.count_with(self.middle.ones, self.middle.twos)
    }

    #[inline(always)]
    pub(super) fn neighbours(self) -> Count<V> {
        let one_side = self.middle.ones.xor(self.middle.cells);
        self.count_with(one_side, self.middle.twos.and_not(one_side))
    }

    /// Adds the other two rows to the middle one's part.
    #[inline(always)]
    fn count_with(self, ones: V, twos: V) -> Count<V> {
        let (partner, outer) = (self.partner, self.outer);
        Count {
            ones: V::parity(ones, partner.ones, outer.ones),
            twos: [
                V::majority(ones, partner.ones, outer.ones),
                V::parity(twos, partner.twos, outer.twos),
            ],
            fours: V::majority(twos, partner.twos, outer.twos),
        }
    }
}

/// Goes down interleaved rows a vector at a time, so that each row is summed only once. It is a row
/// ahead, so the caller may overwrite each vector once it has its band.
pub(super) struct Walk<V> {
    above: Row<V>,
    here: Row<V>,
}

impl<V: Lanes> Walk<V> {
    #[inline(always)]
    pub(super) fn new(above: Row<V>, here: Row<V>) -> Self {
        Self { above, here }
    }

    /// The band round the vector at word `at` of that many rows, after which it moves down. `after`
    /// is the row below the last.
    #[inline(always)]
    pub(super) fn band(
        &mut self,
        cells: &Square,
        at: usize,
        rows: usize,
        after: Row<V>,
    ) -> Band<V> {
        let below = if at + V::COUNT < rows {
            Row::of(cells.get(at + V::COUNT))
        } else {
            after
        };
        let middle = std::mem::replace(&mut self.here, below);
        let above = std::mem::replace(&mut self.above, middle);
        // In a loop that is not written out, nothing would be shared.
        let is_lower = V::IS_UNROLLED && at / V::COUNT % 2 == 1;
        let (partner, outer) = if is_lower {
            (above, below)
        } else {
            (below, above)
        };
        Band {
            middle,
            partner,
            outer,
        }
    }
}
