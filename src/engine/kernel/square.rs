//! Holds 64x64 cells as vectors see them, in row order or interleaved.

use super::{Lanes, each_vector};
use crate::pattern::{BLANK, Plane};

/// A plane that vectors can load without crossing cache lines.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Square(pub(crate) Plane);

impl Square {
    pub(crate) const BLANK: Self = Self(BLANK);

    /// Makes the rectangle of those columns and of rows `top..bottom`.
    pub(crate) const fn mask(columns: u64, top: usize, bottom: usize) -> Self {
        let mut square = Self::BLANK;
        let mut row = top;
        while row < bottom {
            square.0[row] = columns;
            row += 1;
        }
        square
    }

    /// Returns the vector that starts at word `at`.
    #[inline(always)]
    pub(crate) fn get<V: Lanes>(&self, at: usize) -> V {
        V::load(&self.0[at..])
    }

    #[inline(always)]
    pub(crate) fn set<V: Lanes>(&mut self, at: usize, vector: V) {
        vector.store(&mut self.0[at..]);
    }

    #[inline(always)]
    pub(crate) fn keep<V: Lanes>(&mut self, mask: &Self) {
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| self.set(at, self.get::<V>(at).and(mask.get(at))),
        );
    }

    #[inline(always)]
    pub(crate) fn is_blank<V: Lanes>(&self) -> bool {
        let mut any = V::zero();
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| any = any.or(self.get(at)),
        );
        any.occupied_lanes() == 0
    }

    /// Returns the vectors that would come before the first and after the last of an interleaved
    /// square.
    #[inline(always)]
    pub(super) fn beyond<V: Lanes>(&self) -> [V; 2] {
        [
            self.get::<V>(64 - V::COUNT).previous_lanes(),
            self.get::<V>(0).next_lanes(),
        ]
    }

    /// Returns a bit for each row that is not blank.
    #[inline(always)]
    pub(super) fn occupied_rows<V: Lanes>(&self) -> u64 {
        let mut rows = 0;
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| rows |= self.get::<V>(at).occupied_lanes() << at,
        );
        rows
    }

    /// Makes a square that starts with those rows, interleaved. The number of rows must be a
    /// multiple of the number of lanes squared.
    #[inline(always)]
    pub(super) fn interleaving<V: Lanes>(rows: &[u64]) -> Self {
        let mut square = Self::BLANK;
        let [spread, packed] = spacings::<V>(rows.len());
        transpose::<V>((rows, spread), (&mut square.0[..rows.len()], packed));
        square
    }

    /// Undoes [`interleaving`](Self::interleaving).
    #[inline(always)]
    pub(super) fn write_in_row_order<V: Lanes>(&self, rows: &mut [u64]) {
        let [spread, packed] = spacings::<V>(rows.len());
        transpose::<V>((&self.0[..rows.len()], packed), (rows, spread));
    }
}

/// The words from one block to the next, and from one vector of a block to the next.
type Spacing = [usize; 2];

/// Returns the spacing of a square in row order, and then of an interleaved one.
#[inline(always)]
fn spacings<V: Lanes>(rows: usize) -> [Spacing; 2] {
    [[V::COUNT, rows / V::COUNT], [V::COUNT * V::COUNT, V::COUNT]]
}

#[inline(always)]
fn transpose<V: Lanes>((source, from): (&[u64], Spacing), (target, to): (&mut [u64], Spacing)) {
    for block in 0..source.len() / (V::COUNT * V::COUNT) {
        let mut vectors = [V::zero(); 8];
        for (at, vector) in vectors[..V::COUNT].iter_mut().enumerate() {
            *vector = V::load(&source[block * from[0] + at * from[1]..]);
        }
        V::transpose(&mut vectors);
        for (at, vector) in vectors[..V::COUNT].iter().enumerate() {
            vector.store(&mut target[block * to[0] + at * to[1]..]);
        }
    }
}
