//! Counting neighbours with logic alone, and Conway's rule on top of that.

use super::{Lanes, Square, each_vector};

/// For every cell of a row, how many of it and its two side neighbours are alive, as two bits.
#[derive(Clone, Copy)]
struct Triples<V> {
    ones: V,
    twos: V,
}

impl<V: Lanes> Triples<V> {
    #[inline(always)]
    fn of(row: V) -> Self {
        let (west, east) = (row.shl(1), row.shr(1));
        Self {
            ones: V::parity(west, east, row),
            twos: V::majority(west, east, row),
        }
    }
}

/// A count of eight neighbours: `ones + 2 * (twos[0] + twos[1]) + 4 * fours`.
pub(super) struct Count<V> {
    pub(super) ones: V,
    pub(super) twos: [V; 2],
    pub(super) fours: V,
}

/// Walks an interleaved square a vector at a time. Each row is summed once, for the two rows that
/// use it. It reads ahead, so the caller may overwrite each vector once it has its count.
pub(super) struct Counter<V> {
    rows: usize,
    first: Triples<V>,
    above: Triples<V>,
    here: Triples<V>,
}

impl<V: Lanes> Counter<V> {
    #[inline(always)]
    pub(super) fn new(cells: &Square, rows: usize) -> Self {
        let first = Triples::of(cells.get::<V>(0));
        let last = Triples::of(cells.get::<V>(rows - V::COUNT));
        Self {
 rows,
            first,
            here: first,
            above: Triples {
                ones: last.ones.previous_lanes(),
                twos: last.twos.previous_lanes(),
            },
        }
    }

    #[inline(always)]
    pub(super) fn next(&mut self, cells: &Square, at: usize) -> Count<V> {
        let below = if at + V::COUNT < self.rows {
            Triples::of(cells.get(at + V::COUNT))
        } else {
            Triples {
                ones: self.first.ones.next_lanes(),
                twos: self.first.twos.next_lanes(),
            }
        };
        let above = std::mem::replace(&mut self.above, std::mem::replace(&mut self.here, below));
        let row = cells.get::<V>(at);
        let (west, east) = (row.shl(1), row.shr(1));
        let (ones, twos) = (west.xor(east), west.and(east));
        Count {
            ones: V::parity(above.ones, below.ones, ones),
            twos: [
                V::majority(above.ones, below.ones, ones),
                V::parity(above.twos, below.twos, twos),
            ],
            fours: V::majority(above.twos, below.twos, twos),
        }
    }
}

/// One generation of Life on that many interleaved rows.
#[inline(always)]
pub(super) fn step<V: Lanes>(cells: &mut Square, rows: usize) {
    let mut counter = Counter::<V>::new(cells, rows);
    each_vector::<V>(rows, #[inline(always)] |at| {
        let count = counter.next(cells, at);
        let two_or_three = count.twos[0].xor(count.twos[1]).and_not(count.fours);
        cells.set(at, two_or_three.and(count.ones.or(cells.get(at))));
    });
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
        33..=48 if V::COUNT == V::Narrow::COUNT => advance_band::<V::Narrow, 48>(square, top, generations),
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
