//! This file defines the truth table over the 512 ways to fill a 3x3 block, and the neighbourhoods
//! within that block.

use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

/// Returns the bit that stands for the cell at an offset in a table's index. The north-west cell
/// has the highest bit, as in `MAP`.
pub(crate) const fn bit_at(dx: i64, dy: i64) -> u16 {
    1 << (4 - 3 * dy - dx)
}

pub(crate) const CENTRE: u16 = bit_at(0, 0);

/// Which of the eight surrounding cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All eight surrounding cells.
    Moore,
    /// All the surrounding cells but north-east and south-west. This is a hexagonal grid, sheared
    /// onto squares.
    Hexagonal,
    /// The four cells that share a side with the centre.
    VonNeumann,
}

impl Neighbourhood {
    pub(super) const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// Returns the offsets of a cell's neighbours.
    pub fn offsets(self) -> impl Iterator<Item = (i64, i64)> {
        let block = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        block.filter(move |&(dx, dy)| self.mask() & bit_at(dx, dy) != 0)
    }

    pub(crate) fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub(crate) fn count(self, cells: u16) -> usize {
        (cells & self.mask()).count_ones() as usize
    }

    pub(super) fn size(self) -> usize {
        self.count(TruthTable::ALL_ALIVE)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TruthTable([u64; 8]);

impl TruthTable {
    pub(crate) const INDICES: Range<u16> = 0..512;
    pub(crate) const ALL_ALIVE: u16 = 511;

    pub(crate) fn from_fn(is_set: impl Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for cells in Self::INDICES {
            words[usize::from(cells / 64)] |= u64::from(is_set(cells)) << (cells % 64);
        }
        Self(words)
    }

    pub(crate) fn get(&self, cells: u16) -> bool {
        self.0[usize::from(cells / 64)] >> (cells % 64) & 1 != 0
    }

    /// Whether no 3x3 block is set in both tables.
    #[inline]
    pub(crate) fn is_disjoint(&self, other: &Self) -> bool {
        let words = self.0.iter().zip(&other.0);
        words.fold(0, |common, (a, b)| common | a & b) == 0
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| join(self.0[at], other.0[at])))
    }
}

impl BitAnd for TruthTable {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for TruthTable {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for TruthTable {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Not for TruthTable {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}
