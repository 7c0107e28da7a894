//! This file holds Hensel's letters, which name the arrangements of a cell's neighbours up to
//! rotation and reflection.
//!
//! The ca-rules crate reads this notation but cannot print it or say what is wrong with a rule,
//! and both need these tables.

use std::sync::LazyLock;

use super::table::{CENTRE, Neighbourhood, TruthTable, bit_at};
use crate::geometry::Symmetry;

/// One example of each letter for one to four neighbours, with the 3x3 block written row by row. An
/// arrangement of five to seven neighbours takes the letter of its complement.
const EXAMPLES: [(char, u16); 31] = [
    ('c', 0b100_000_000),
    ('e', 0b010_000_000),
    ('a', 0b110_000_000),
    ('c', 0b101_000_000),
    ('e', 0b010_100_000),
    ('i', 0b010_000_010),
    ('k', 0b100_001_000),
    ('n', 0b100_000_001),
    ('a', 0b110_100_000),
    ('c', 0b101_000_100),
    ('e', 0b010_101_000),
    ('i', 0b111_000_000),
    ('j', 0b110_001_000),
    ('k', 0b100_001_010),
    ('n', 0b101_100_000),
    ('q', 0b110_000_001),
    ('r', 0b110_000_010),
    ('y', 0b101_000_010),
    ('a', 0b111_100_000),
    ('c', 0b101_000_101),
    ('e', 0b010_101_010),
    ('i', 0b101_101_000),
    ('j', 0b110_001_010),
    ('k', 0b110_001_100),
    ('n', 0b111_000_100),
    ('q', 0b110_100_001),
    ('r', 0b110_101_000),
    ('t', 0b111_000_010),
    ('w', 0b110_001_001),
    ('y', 0b110_000_101),
    ('z', 0b110_000_011),
];

static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
    let moore = Neighbourhood::Moore;
    let mut letters = [None; 512];
    for (letter, example) in EXAMPLES {
        for symmetry in Symmetry::ALL {
            let image: u16 = moore
                .offsets()
                .filter(|&(dx, dy)| example & bit_at(dx, dy) != 0)
                .map(|(dx, dy)| symmetry.map(dx, dy))
                .map(|(dx, dy)| bit_at(dx, dy))
                .sum();
            letters[usize::from(image)] = Some(letter);
            if moore.count(image) < 4 {
                letters[usize::from(image ^ moore.mask())] = Some(letter);
            }
        }
    }
    letters
});

/// Returns the letter of an arrangement. There is no letter for zero neighbours or for all eight.
pub(super) fn letter(cells: u16) -> Option<char> {
    LETTERS[usize::from(cells & !CENTRE)]
}

/// Returns, in alphabetical order, the letters of the arrangements of `count` neighbours that pass
/// `keep`.
pub(super) fn letters(count: usize, keep: impl Fn(u16) -> bool) -> String {
    let mut found: Vec<char> = TruthTable::INDICES
        .filter(|&cells| {
            cells & CENTRE == 0 && Neighbourhood::Moore.count(cells) == count && keep(cells)
        })
        .filter_map(letter)
        .collect();
    found.sort_unstable();
    found.dedup();
    found.into_iter().collect()
}
