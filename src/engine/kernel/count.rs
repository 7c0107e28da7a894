//! Counts the live cells of each 3x3 block with logic alone.

use super::Lanes;

/// A number from 0 to 3 for every cell of a row, as two bits.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

impl<V: Lanes> Sum<V> {
    #[inline(always)]
    fn map(self, change: impl Fn(V) -> V) -> Self {
        Self {
            ones: change(self.ones),
            twos: change(self.twos),
        }
    }
}

/// A row of cells with two sums for each cell: of its two side neighbours, and of those and itself.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    pub(super) cells: V,
    sides: Sum<V>,
    pub(super) triples: Sum<V>,
}

impl<V: Lanes> Row<V> {
    #[inline(always)]
    pub(super) fn of(cells: V) -> Self {
        let (west, east) = (cells.shl(1), cells.shr(1));
        Self {
            cells,
            sides: Sum {
                ones: west.xor(east),
                twos: west.and(east),
            },
            triples: Sum {
                ones: V::parity(west, east, cells),
                twos: V::majority(west, east, cells),
            },
        }
    }

    /// Sums a row as [`of`](Self::of) does, but is an instruction shorter if the sum of the sides
    /// is never used.
    #[inline(always)]
    pub(super) fn for_triples(cells: V) -> Self {
        let mut row = Self::of(cells);
        if !V::HAS_TERNARY_LOGIC {
            // Each comparison of two cells serves both of them.
            let west = cells.shl(1);
            let unlike_west = cells.xor(west);
            let unlike_east = unlike_west.shr(1);
            row.triples.ones = unlike_east.xor(west);
            row.triples.twos = row.triples.ones.xor(unlike_west.or(unlike_east));
        }
        row
    }

    /// Applies a change that only moves lanes to the row and its sums, which is cheaper than
    /// summing again.
    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(V) -> V + Copy) -> Self {
        Self {
            cells: change(self.cells),
            sides: self.sides.map(change),
            triples: self.triples.map(change),
        }
    }
}

/// A row and the triples of the two beside it. Rows go in pairs, so that the compiler works out
/// only once whatever depends on just a row and its partner.
#[derive(Clone, Copy)]
pub(super) struct Band<V> {
    pub(super) middle: Row<V>,
    pub(super) partner: Sum<V>,
    pub(super) outer: Sum<V>,
}

/// The number `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
pub(super) struct Count<V> {
    pub(super) ones: V,
    pub(super) twos: [V; 2],
    pub(super) fours: V,
}

impl<V: Lanes> Band<V> {
    #[inline(always)]
    pub(super) fn neighbours(self) -> Count<V> {
        self.count_with(self.middle.sides)
    }

    /// Counts each cell and its neighbours.
    #[inline(always)]
    pub(super) fn nine_cells(self) -> Count<V> {
        self.count_with(self.middle.triples)
    }

    #[inline(always)]
    fn count_with(self, middle: Sum<V>) -> Count<V> {
        let (partner, outer) = (self.partner, self.outer);
        Count {
            ones: V::parity(middle.ones, partner.ones, outer.ones),
            twos: [
                V::majority(middle.ones, partner.ones, outer.ones),
                V::parity(middle.twos, partner.twos, outer.twos),
            ],
            fours: V::majority(middle.twos, partner.twos, outer.twos),
        }
    }
}

/// Goes down interleaved rows a vector at a time, so that each row is summed only once. It is a row
/// ahead, so the caller may overwrite each vector once it has its band.
pub(super) struct Walk<V> {
    above: Sum<V>,
    here: Row<V>,
}

impl<V: Lanes> Walk<V> {
    #[inline(always)]
    pub(super) fn new(above: Row<V>, here: Row<V>) -> Self {
        Self {
            above: above.triples,
            here,
        }
    }

    /// Returns the band round the present vector, which starts at word `at`, and moves on to the
    /// vector below.
    #[inline(always)]
    pub(super) fn next(&mut self, at: usize, below: Row<V>) -> Band<V> {
        let middle = std::mem::replace(&mut self.here, below);
        let above = std::mem::replace(&mut self.above, middle.triples);
        // In a loop that is not written out, nothing would be shared.
        let is_lower_of_pair = V::IS_UNROLLED && at / V::COUNT % 2 == 1;
        let (partner, outer) = if is_lower_of_pair {
            (above, below.triples)
        } else {
            (below.triples, above)
        };
        Band {
            middle,
            partner,
            outer,
        }
    }
}
