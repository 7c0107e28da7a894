//! Counting neighbours with logic alone, and Conway's rule on top of that.

use super::{Lanes, Square};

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
    first: Triples<V>,
    above: Triples<V>,
    here: Triples<V>,
}

impl<V: Lanes> Counter<V> {
    #[inline(always)]
    pub(super) fn new(cells: &Square) -> Self {
        let first = Triples::of(cells.get::<V>(0));
        let last = Triples::of(cells.get::<V>(64 - V::COUNT));
        Self {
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
        let below = if at + V::COUNT < 64 {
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

/// One generation of Life on an interleaved square.
#[inline(always)]
pub(super) fn step<V: Lanes>(cells: &mut Square) {
    let mut counter = Counter::<V>::new(cells);
    for index in 0..64 / V::COUNT {
        let at = index * V::COUNT;
        let count = counter.next(cells, at);
        let two_or_three = count.twos[0].xor(count.twos[1]).and_not(count.fours);
        cells.set(at, two_or_three.and(count.ones.or(cells.get(at))));
    }
}
