//! This file holds Hensel's letters, which name the arrangements of a cell's neighbours up to
//! rotation and reflection, and the letters o, m and p that do the same on hexagons.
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

/// Returns the letter of an arrangement on hexagons, where only two to four neighbours have one.
/// As in chemistry, the letters stand for ortho, meta and para.
fn hexagonal_letter(cells: u16) -> Option<char> {
    const RING: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
    let is_alive = RING.map(|(dx, dy)| cells & bit_at(dx, dy) != 0);
    let pairs = |apart: usize| {
        let is_pair = |&at: &usize| is_alive[at] && is_alive[(at + apart) % 6];
        (0..6).filter(is_pair).count()
    };
    // The live neighbours are counted, then the pairs that touch, then those that face another.
    match (pairs(0), pairs(1), pairs(3)) {
        (2, 1, _) | (3, 2, _) | (4, 3, _) => Some('o'),
        (2, 0, 0) | (3, 1, _) | (4, 2, 2) => Some('m'),
        (2..=4, ..) => Some('p'),
        _ => None,
    }
}

/// Returns the letter of an arrangement. There is none where a count has only one arrangement, nor
/// in von Neumann's neighbourhood.
pub(super) fn letter(neighbourhood: Neighbourhood, cells: u16) -> Option<char> {
    match neighbourhood {
        Neighbourhood::Moore => LETTERS[usize::from(cells & !CENTRE)],
        Neighbourhood::Hexagonal => hexagonal_letter(cells),
        Neighbourhood::VonNeumann => None,
    }
}

/// Returns, in alphabetical order, the letters of the arrangements of `count` neighbours that pass
/// `keep`.
pub(super) fn letters(
    neighbourhood: Neighbourhood,
    count: usize,
    keep: impl Fn(u16) -> bool,
) -> String {
    let mut found: Vec<char> = TruthTable::INDICES
        .filter(|&cells| cells & CENTRE == 0 && neighbourhood.count(cells) == count && keep(cells))
        .filter_map(|cells| letter(neighbourhood, cells))
        .collect();
    found.sort_unstable();
    found.dedup();
    found.into_iter().collect()
}
