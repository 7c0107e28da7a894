//! Converts between bit planes and a byte for each cell, for work that needs a cell's state and not
//! only whether it lives.

use super::{BLANK, Cells};
use crate::rule::State;

pub(crate) type StateRow = [State; 64];
/// A leaf's cells, row by row.
pub(crate) type StateSquare = [StateRow; 64];

/// One plane says whether a cell is occupied, and eight hold the bits of `state - 1`.
const MAX_PLANES: usize = 9;
/// The lowest bit of every byte.
const EACH: u64 = u64::from_le_bytes([1; 8]);

/// Returns a word with a 1 in each byte where `word` is not 0.
#[inline(always)]
pub(crate) fn nonzero_bytes(word: u64) -> u64 {
    ((word | ((word & (EACH * 0x7f)) + EACH * 0x7f)) >> 7) & EACH
}

/// Gathers the lowest bit of each byte into one byte.
#[inline(always)]
pub(crate) fn low_bit_of_each(word: u64) -> u8 {
    ((word & EACH).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Returns a row's states, given its word in each plane.
#[inline]
pub(crate) fn unpack_row(words: impl Iterator<Item = u64>) -> StateRow {
    let mut eights = [0u64; 8];
    for (plane, word) in words.enumerate() {
        if word == 0 {
            continue;
        }
        for (eight, bits) in eights.iter_mut().zip(word.to_le_bytes()) {
            let spread = nonzero_bytes((u64::from(bits) * EACH) & 0x8040_2010_0804_0201);
            // The first plane adds 1 to the state, and the others add the bits of `state - 1`.
            *eight += spread << plane.saturating_sub(1);
        }
    }
    let mut row = [0; 64];
    row.copy_from_slice(eights.map(u64::to_le_bytes).as_flattened());
    row
}

/// Returns a row's word in each of that many planes.
#[inline]
pub(crate) fn pack_row(row: &StateRow, planes: usize) -> [u64; MAX_PLANES] {
    let mut words = [0; MAX_PLANES];
    for (at, eight) in row.as_chunks().0.iter().enumerate() {
        let states = u64::from_le_bytes(*eight);
        if states == 0 {
            continue;
        }
        let occupied = nonzero_bytes(states);
        words[0] |= u64::from(low_bit_of_each(occupied)) << (8 * at);
        for (bit, word) in words[1..planes].iter_mut().enumerate() {
            *word |= u64::from(low_bit_of_each((states - occupied) >> bit)) << (8 * at);
        }
    }
    words
}

/// Returns how many planes it takes to hold the states up to `highest`.
pub(crate) fn planes_for(highest: State) -> usize {
    1 + (State::BITS - highest.saturating_sub(1).leading_zeros()) as usize
}

/// Yields, for each plane, whether a cell in that state has its bit set. The state must not be 0.
pub(crate) fn planes_of_state(state: State) -> impl Iterator<Item = bool> {
    let bits = u16::from(state - 1) << 1 | 1;
    (0..MAX_PLANES).map(move |plane| bits >> plane & 1 != 0)
}

/// Returns the state that has those bits set, which reverses [`planes_of_state`].
pub(crate) fn state_in_planes(planes: impl DoubleEndedIterator<Item = bool>) -> State {
    let bits = planes.rfold(0, |bits: u16, is_set| bits << 1 | u16::from(is_set));
    (bits >> 1) as State + 1
}

impl Cells {
    pub(crate) fn state_row(&self, y: usize) -> StateRow {
        unpack_row(self.planes().map(|plane| plane[y]))
    }

    pub(crate) fn to_states(&self) -> StateSquare {
        let mut rows = [[0; 64]; 64];
        for (y, row) in rows.iter_mut().enumerate() {
            if self.plane(0)[y] != 0 {
                *row = self.state_row(y);
            }
        }
        rows
    }

    /// Says whether any cell is in a state above `highest`, which must not be 0.
    pub(super) fn has_state_above(&self, highest: State) -> bool {
        // The planes are compared with the bits of `highest - 1`, from the lowest to the highest.
        let mut is_above = BLANK;
        for bit in 0..State::BITS as usize {
            let is_set = (highest - 1) >> bit & 1 != 0;
            for (is_above, row) in is_above.iter_mut().zip(self.plane(bit + 1)) {
                *is_above = if is_set {
                    *is_above & row
                } else {
                    *is_above | row
                };
            }
        }
        is_above != BLANK
    }

    pub(crate) fn from_states(rows: &StateSquare) -> Self {
        let highest = rows.as_flattened().iter().fold(0, |most, &it| it.max(most));
        let mut planes = vec![BLANK; planes_for(highest)];
        for (y, row) in rows.iter().enumerate() {
            let words = pack_row(row, planes.len());
            for (plane, word) in planes.iter_mut().zip(words) {
                plane[y] = word;
            }
        }
        Self::from_planes(planes.len(), |index| planes[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_is_above_exactly_the_lower_ones() {
        for state in 1..=State::MAX {
            let mut cells = Cells::default();
            cells.paint(9, 1 << 40, state);
            cells.paint(9, 1, 1);
            for highest in 1..=State::MAX {
                assert_eq!(cells.has_state_above(highest), state > highest);
            }
        }
    }
}
