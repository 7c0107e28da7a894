//! Counting neighbours with logic alone, and Conway's rule on top of that.

use super::{Lanes, Square, each_vector};

/// A number from 0 to 3 for every cell of a row, as two bits.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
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

/// A row, and how many are alive of each cell's two side neighbours, and of those and the cell.
#[derive(Clone, Copy)]
pub(super) struct Row<V> {
    cells: V,
    sides: Sum<V>,
    triples: Sum<V>,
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

    /// For a change that only moves lanes, which is cheaper than summing again.
    #[inline(always)]
    fn map(self, change: impl Fn(V) -> V + Copy) -> Self {
        Self {
            cells: change(self.cells),
            sides: self.sides.map(change),
            triples: self.triples.map(change),
        }
    }
}

/// A count of eight neighbours: `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
pub(super) struct Count<V> {
    /// The cells whose neighbours they are.
    pub(super) centre: V,
    pub(super) ones: V,
    pub(super) twos: [V; 2],
    pub(super) fours: V,
}

/// Walks down interleaved rows a vector at a time, so that each row is summed only once. It is a
/// row ahead, so the caller may overwrite each vector once it has its count.
pub(super) struct Counter<V> {
    above: Sum<V>,
    here: Row<V>,
}

impl<V: Lanes> Counter<V> {
    #[inline(always)]
    pub(super) fn new(above: Row<V>, here: Row<V>) -> Self {
        Self {
            above: above.triples,
            here,
        }
    }

    /// Counts the neighbours of the row that it is at, and moves to the one below.
    #[inline(always)]
    pub(super) fn next(&mut self, below: Row<V>) -> Count<V> {
        self.next_with(self.here.sides, below)
    }

    /// The same, with `middle` for the part of the count that is in the row itself.
    #[inline(always)]
    fn next_with(&mut self, middle: Sum<V>, below: Row<V>) -> Count<V> {
        let here = std::mem::replace(&mut self.here, below);
        let above = std::mem::replace(&mut self.above, here.triples);
        let below = below.triples;
        Count {
            centre: here.cells,
            ones: V::parity(above.ones, middle.ones, below.ones),
            twos: [
                V::majority(above.ones, middle.ones, below.ones),
                V::parity(above.twos, middle.twos, below.twos),
            ],
            fours: V::majority(above.twos, middle.twos, below.twos),
        }
    }

    #[inline(always)]
    fn next_in_life(&mut self, below: Row<V>) -> V {
        if !V::HAS_TERNARY_LOGIC {
            let count = self.next(below);
            let two_or_three = count.twos[0].xor(count.twos[1]).and_not(count.fours);
            return two_or_three.and(count.ones.or(count.centre));
        }
        // Counting the cell too spares the two sums of its sides, and then takes three instructions
        // in place of two. The cell lives if the count is 3, or if it is alive and the count is 4.
        let count = self.next_with(self.here.triples, below);
        let [a, b] = count.twos;
        // It is clear for the counts 0, 1, 4 and 5. A live cell never has 0.
        let is_not_four = V::ternary::<0xe6>(count.fours, a, b);
        let fours_or_centre = count.ones.select(count.fours, count.centre);
        // Set for an odd count with only the second input, or an even one with only the first.
        V::ternary::<0x18>(fours_or_centre, is_not_four, count.ones)
    }

    /// Steps that many interleaved rows in Life. `after` is the row below the last.
    #[inline(always)]
    fn step(&mut self, cells: &mut Square, rows: usize, after: Row<V>) {
        each_vector::<V>(
            rows,
            #[inline(always)]
            |at| {
                let below = if at + V::COUNT < rows {
                    Row::of(cells.get(at + V::COUNT))
                } else {
                    after
                };
                cells.set(at, self.next_in_life(below));
            },
        );
    }
}

/// One generation of Life on that many interleaved rows.
#[inline(always)]
pub(super) fn step<V: Lanes>(cells: &mut Square, rows: usize) {
    let first = Row::of(cells.get::<V>(0));
    let last = Row::of(cells.get::<V>(rows - V::COUNT));
    Counter::new(last.map(V::previous_lanes), first).step(cells, rows, first.map(V::next_lanes));
}

/// One generation of Life on a square, given the vectors before its first and after its last.
#[inline(always)]
pub(super) fn step_between<V: Lanes>(cells: &mut Square, [above, below]: [V; 2]) {
    Counter::new(Row::of(above), Row::of(cells.get(0))).step(cells, 64, Row::of(below));
}

/// One generation of Life on squares that are interleaved as one.
#[inline(always)]
pub(super) fn step_column<V: Lanes>(column: &mut [Square]) {
    let first = column[0].get::<V>(0);
    let last = column[column.len() - 1].get::<V>(64 - V::COUNT);
    let mut counter = Counter::new(Row::of(last.previous_lanes()), Row::of(first));
    for at in 0..column.len() {
        let after = match column.get(at + 1) {
            Some(next) => next.get(0),
            None => first.next_lanes(),
        };
        counter.step(&mut column[at], 64, Row::of(after));
    }
}

/// Runs Life on the lowest band of rows that holds every cell that could come alive. For a lone
/// glider that is a quarter of the square.
#[inline(always)]
pub(super) fn advance<V: Lanes>(square: &mut Square, generations: usize) {
    let occupied = square.occupied_rows::<V>();
    let top = (occupied.trailing_zeros() as usize).saturating_sub(generations);
    let bottom = 64 - (occupied.leading_zeros() as usize).saturating_sub(generations);
    match bottom.saturating_sub(top) {
        _ if occupied == 0 => {}
        ..=16 => advance_band::<V::Narrow, 16>(square, top, generations),
        17..=32 => advance_band::<V::Narrow, 32>(square, top, generations),
        33..=48 if V::COUNT == V::Narrow::COUNT => {
            advance_band::<V::Narrow, 48>(square, top, generations)
        }
        _ => advance_band::<V, 64>(square, top, generations),
    }
}

/// Runs Life on at least the first `rows`. The widest vectors take no longer over all of them.
#[inline(always)]
pub(super) fn advance_top<V: Lanes>(square: &mut Square, rows: usize, generations: usize) {
    match rows {
        ..=32 if V::COUNT == V::Narrow::COUNT => advance_band::<V, 32>(square, 0, generations),
        33..=48 if V::COUNT == V::Narrow::COUNT => advance_band::<V, 48>(square, 0, generations),
        _ => advance_band::<V, 64>(square, 0, generations),
    }
}

#[inline(always)]
fn advance_band<V: Lanes, const ROWS: usize>(square: &mut Square, top: usize, generations: usize) {
    let band = &mut square.0[top.min(64 - ROWS)..][..ROWS];
    // A local square can stay in registers throughout.
    let mut cells = Square::interleaving::<V>(band);
    for _ in 0..generations {
        step::<V>(&mut cells, ROWS);
    }
    cells.write_in_row_order::<V>(band);
}
