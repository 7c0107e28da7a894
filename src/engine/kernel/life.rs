//! Counting neighbours with logic alone, and Conway's rule on top of that.

use super::{Lanes, Square, each_vector};

/// A number from 0 to 3 for every cell of a row, as two bits.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

/// A row, and how many are alive of each cell's two side neighbours, and of those and the cell.
#[derive(Clone, Copy)]
struct Row<V> {
    cells: V,
    sides: Sum<V>,
    triples: Sum<V>,
}

impl<V: Lanes> Row<V> {
    #[inline(always)]
    fn of(cells: V) -> Self {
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
}

/// A count of eight neighbours: `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
pub(super) struct Count<V> {
    /// The cells whose neighbours they are.
    pub(super) centre: V,
    pub(super) ones: V,
    pub(super) twos: [V; 2],
    pub(super) fours: V,
}

/// Walks an interleaved square a vector at a time. Each row is summed once, for the two rows that
/// use it. It reads ahead, so the caller may overwrite each vector once it has its count.
pub(super) struct Counter<V> {
    rows: usize,
    first: Sum<V>,
    above: Sum<V>,
    here: Row<V>,
}

impl<V: Lanes> Counter<V> {
    #[inline(always)]
    pub(super) fn new(cells: &Square, rows: usize) -> Self {
        let here = Row::of(cells.get::<V>(0));
        let last = Row::of(cells.get::<V>(rows - V::COUNT)).triples;
        Self {
            rows,
            first: here.triples,
            here,
            above: Sum {
                ones: last.ones.previous_lanes(),
                twos: last.twos.previous_lanes(),
            },
        }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, cells: &Square, at: usize) -> Count<V> {
        let Row {
            cells: centre,
            sides,
            triples,
        } = self.here;
        let above = std::mem::replace(&mut self.above, triples);
        let below = if at + V::COUNT < self.rows {
            self.here = Row::of(cells.get(at + V::COUNT));
            self.here.triples
        } else {
            Sum {
                ones: self.first.ones.next_lanes(),
                twos: self.first.twos.next_lanes(),
            }
        };
        Count {
            centre,
            ones: V::parity(above.ones, sides.ones, below.ones),
            twos: [
                V::majority(above.ones, sides.ones, below.ones),
                V::parity(above.twos, sides.twos, below.twos),
            ],
            fours: V::majority(above.twos, sides.twos, below.twos),
        }
    }
}

/// One generation of Life on that many interleaved rows.
#[inline(always)]
pub(super) fn step<V: Lanes>(cells: &mut Square, rows: usize) {
    let mut counter = Counter::<V>::new(cells, rows);
    each_vector::<V>(
        rows,
        #[inline(always)]
        |at| {
            let count = counter.next(cells, at);
            let two_or_three = count.twos[0].xor(count.twos[1]).and_not(count.fours);
            cells.set(at, two_or_three.and(count.ones.or(count.centre)));
        },
    );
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
