//! Defines the quadtree's leaves, which hold 64x64 cells as bits.

use std::sync::Arc;

use crate::rule::State;

/// A bit for each of 64x64 cells: one word a row, with the lowest bit on the left.
pub(crate) type Plane = [u64; 64];

pub(crate) const BLANK: Plane = [0; 64];

/// A picture of a node in 8x8 pixels, row by row. Each pixel is a density from 0 to 255, and is
/// never 0 where a cell lives.
pub(crate) type Thumbnail = [[u8; 8]; 8];

/// The cells of a leaf, which can still be changed. Plane 0 has a bit set for each cell that is not
/// dead. Any further planes hold the bits of `state - 1`, lowest first, so two-state patterns need
/// none.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Cells {
    occupied: Plane,
    state_bits: Vec<Plane>,
}

impl Default for Cells {
    fn default() -> Self {
        Self {
            occupied: BLANK,
            state_bits: Vec::new(),
        }
    }
}

impl Cells {
    /// Makes cells of `count` planes, by calling `plane` with each index.
    pub(crate) fn from_planes(count: usize, mut plane: impl FnMut(usize) -> Plane) -> Self {
        Self {
            occupied: plane(0),
            state_bits: (1..count).map(plane).collect(),
        }
    }

    pub(crate) fn plane(&self, index: usize) -> &Plane {
        if index == 0 {
            &self.occupied
        } else {
            self.state_bits.get(index - 1).unwrap_or(&BLANK)
        }
    }

    pub(crate) fn planes(&self) -> impl Iterator<Item = &Plane> {
        std::iter::once(&self.occupied).chain(&self.state_bits)
    }

    pub(crate) fn state(&self, x: usize, y: usize) -> State {
        let bit = |plane: &Plane| (plane[y] >> x & 1) as State;
        bit(&self.occupied)
            + self
                .state_bits
                .iter()
                .rev()
                .fold(0, |age, plane| age << 1 | bit(plane))
    }

    /// Gives a state other than dead to the cells of row `y` that are in `mask`.
    #[inline]
    pub(crate) fn paint(&mut self, y: usize, mask: u64, state: State) {
        self.occupied[y] |= mask;
        let age = state - 1;
        if age == 0 && self.state_bits.is_empty() {
            return;
        }
        let needed = (State::BITS - age.leading_zeros()) as usize;
        self.state_bits
            .resize(self.state_bits.len().max(needed), BLANK);
        for (bit, plane) in self.state_bits.iter_mut().enumerate() {
            plane[y] = if age >> bit & 1 != 0 {
                plane[y] | mask
            } else {
                plane[y] & !mask
            };
        }
    }

    /// Freezes the cells into a leaf, or returns `None` if every cell is dead.
    pub(super) fn into_leaf(mut self) -> Option<Arc<Leaf>> {
        if self.occupied == BLANK {
            return None;
        }
        while self.state_bits.last() == Some(&BLANK) {
            self.state_bits.pop();
        }
        let counts: [[u8; 8]; 8] = std::array::from_fn(|band| {
            self.occupied[band * 8..][..8]
                .iter()
                .map(|&row| ones_per_byte(row))
                .sum::<u64>()
                .to_le_bytes()
        });
        let population = counts
            .as_flattened()
            .iter()
            .map(|&count| u32::from(count))
            .sum();
        let thumbnail = counts.map(|band| band.map(|count| count.saturating_mul(4)));
        Some(Arc::new(Leaf {
            cells: self,
            population,
            thumbnail,
        }))
    }
}

fn ones_per_byte(word: u64) -> u64 {
    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}

/// An immutable square of cells, of which at least one is not dead.
pub(crate) struct Leaf {
    cells: Cells,
    population: u32,
    thumbnail: Thumbnail,
}

impl Leaf {
    pub(crate) fn population(&self) -> u32 {
        self.population
    }

    pub(crate) fn thumbnail(&self) -> &Thumbnail {
        &self.thumbnail
    }
}

impl std::ops::Deref for Leaf {
    type Target = Cells;
    fn deref(&self) -> &Cells {
        &self.cells
    }
}

/// Yields the places of a word's set bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        at
    })
}

/// Returns a word whose lowest `count` bits are set. `count` must be from 1 to 64.
pub(crate) const fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}
