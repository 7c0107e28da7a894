//! Makes Catagolue's soups, which are 256 cells from the SHA-256 of an ID and their images under a
//! symmetry.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::analysis::Orientations;
use crate::engine::Place;
use crate::geometry::Symmetry;
use crate::pattern::{Pattern, set_bits};

/// The turns and mirrors that leave a soup the same. The names are those of the groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymmetryGroup {
    /// The soup has no symmetry.
    C1,
    /// A half turn.
    C2,
    /// A quarter turn.
    C4,
    /// A horizontal mirror.
    D2Plus,
    /// A diagonal mirror.
    D2Cross,
    /// A horizontal mirror and a vertical one.
    D4Plus,
    /// Both diagonal mirrors.
    D4Cross,
    /// All four mirrors.
    D8,
}

/// One of Catagolue's twenty kinds of soup. It parses from, and prints as, its name there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry {
    name: &'static str,
    group: SymmetryGroup,
    /// How many of the hash's bits make a row.
    row_bits: i32,
    /// The gap between a soup and its images along x and y: 1 if the centre lies between two cells,
    /// and 0 if it lies on one.
    gap: Place,
}

/// The error for a name that is none of the twenty symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", SoupSymmetry::ALL.map(|symmetry| symmetry.name).join(", "))]
pub struct UnknownSymmetry;

impl SoupSymmetry {
    /// The plain soup of 16x16 cells, with no symmetry.
    pub const C1: Self = Self::rows("C1", 16);

    /// All twenty kinds of soup.
    pub const ALL: [Self; 20] = [
        Self::C1,
        Self::new("C2_1", SymmetryGroup::C2, (0, 0)),
        Self::new("C2_2", SymmetryGroup::C2, (0, 1)),
        Self::new("C2_4", SymmetryGroup::C2, (1, 1)),
        Self::new("C4_1", SymmetryGroup::C4, (0, 0)),
        Self::new("C4_4", SymmetryGroup::C4, (1, 1)),
        Self::new("D2_+1", SymmetryGroup::D2Plus, (0, 0)),
        Self::new("D2_+2", SymmetryGroup::D2Plus, (0, 1)),
        Self::new("D2_x", SymmetryGroup::D2Cross, (0, 0)),
        Self::new("D4_+1", SymmetryGroup::D4Plus, (0, 0)),
        Self::new("D4_+2", SymmetryGroup::D4Plus, (1, 0)),
        Self::new("D4_+4", SymmetryGroup::D4Plus, (1, 1)),
        Self::new("D4_x1", SymmetryGroup::D4Cross, (0, 0)),
        Self::new("D4_x4", SymmetryGroup::D4Cross, (1, 1)),
        Self::new("D8_1", SymmetryGroup::D8, (0, 0)),
        Self::new("D8_4", SymmetryGroup::D8, (1, 1)),
        Self::rows("8x32", 32),
        Self::rows("4x64", 64),
        Self::rows("2x128", 128),
        Self::rows("1x256", 256),
    ];

    const fn new(name: &'static str, group: SymmetryGroup, gap: Place) -> Self {
        Self {
            name,
            group,
            row_bits: 16,
            gap,
        }
    }

    const fn rows(name: &'static str, row_bits: i32) -> Self {
        Self {
            row_bits,
            ..Self::new(name, SymmetryGroup::C1, (0, 0))
        }
    }

    /// Returns the turns and mirrors that leave these soups the same.
    pub fn group(self) -> SymmetryGroup {
        self.group
    }

    /// Says, along x and along y, whether the centre lies between two cells and not on one.
    pub fn is_between_cells(self) -> (bool, bool) {
        (self.gap.0 == 1, self.gap.1 == 1)
    }

    /// Says whether the soup is a long rectangle with no symmetry, such as `8x32`.
    pub fn is_oblong(self) -> bool {
        self.row_bits != Self::C1.row_bits
    }

    /// Says whether a rule with those orientations keeps these soups symmetric as they run.
    pub(super) fn suits(self, orientations: &Orientations) -> bool {
        let generators: &[Symmetry] = match self.group {
            SymmetryGroup::C1 => &[],
            SymmetryGroup::C2 => &[Symmetry::HALF_TURN],
            SymmetryGroup::C4 => &[Symmetry::CLOCKWISE],
            SymmetryGroup::D2Plus => &[Symmetry::FLIP_Y],
            SymmetryGroup::D2Cross => &[Symmetry::TRANSPOSE],
            SymmetryGroup::D4Plus => &[Symmetry::FLIP_Y, Symmetry::HALF_TURN],
            SymmetryGroup::D4Cross => &[Symmetry::TRANSPOSE, Symmetry::HALF_TURN],
            SymmetryGroup::D8 => &[Symmetry::TRANSPOSE, Symmetry::CLOCKWISE],
        };
        generators.iter().all(|turn| orientations.has(*turn))
    }

    /// Returns how many times a soup holds each of its parts.
    pub(super) fn images(self) -> u32 {
        match self.group {
            SymmetryGroup::C1 => 1,
            SymmetryGroup::C2 | SymmetryGroup::D2Plus | SymmetryGroup::D2Cross => 2,
            SymmetryGroup::C4 | SymmetryGroup::D4Plus | SymmetryGroup::D4Cross => 4,
            SymmetryGroup::D8 => 8,
        }
    }

    /// Makes the soup of that ID, which apgsearch calls a seed.
    pub fn soup(self, id: &str) -> Pattern {
        let mut cells = Vec::new();
        self.list(id, &mut cells);
        Pattern::from_cells(cells.into_iter().map(|(x, y)| (x.into(), y.into(), 1)))
    }

    /// Replaces `cells` by the cells of the soup with that ID. Some may be listed twice.
    pub(super) fn list(self, id: &str, cells: &mut Vec<Place>) {
        cells.clear();
        let hash = Sha256::digest(id.as_bytes());
        for (bytes, first) in hash.as_chunks().0.iter().zip([0, 64, 128, 192]) {
            for bit in set_bits(u64::from_be_bytes(*bytes)) {
                let index = first + 63 - bit as i32;
                cells.push((index & (self.row_bits - 1), index >> self.row_bits.ilog2()));
            }
        }
        let (mut across, mut down) = self.gap;
        // Catagolue keeps an older C2_2 for these IDs.
        if self.group == SymmetryGroup::C2 && id.starts_with("l_") {
            std::mem::swap(&mut across, &mut down);
        }
        let half_turn = |(x, y): Place| (-x - across, -y - down);
        let quarter_turn = |(x, y): Place| (y, -x - down);
        let flip = |(x, y): Place| (x, -y - down);
        let transpose = |(x, y): Place| (y, x);
        match self.group {
            SymmetryGroup::C1 => {}
            SymmetryGroup::C2 => add_images(cells, half_turn),
            SymmetryGroup::C4 => {
                add_images(cells, quarter_turn);
                add_images(cells, half_turn);
            }
            SymmetryGroup::D2Plus => add_images(cells, flip),
            SymmetryGroup::D2Cross => {
                cells.retain(|(x, y)| x >= y);
                add_images(cells, transpose);
            }
            SymmetryGroup::D4Plus => {
                add_images(cells, flip);
                add_images(cells, half_turn);
            }
            SymmetryGroup::D4Cross => {
                let lower = cells.iter().filter(|(x, y)| x <= y);
                let turned: Vec<Place> = lower.map(|place| quarter_turn(*place)).collect();
                cells.retain(|(x, y)| x >= y);
                cells.extend(turned);
                add_images(cells, transpose);
                add_images(cells, half_turn);
            }
            SymmetryGroup::D8 => {
                cells.retain(|(x, y)| x >= y);
                add_images(cells, transpose);
                add_images(cells, quarter_turn);
                add_images(cells, half_turn);
            }
        }
    }
}

fn add_images(cells: &mut Vec<Place>, map: impl Fn(Place) -> Place) {
    let originals = cells.len();
    cells.extend_from_within(..);
    for cell in &mut cells[originals..] {
        *cell = map(*cell);
    }
}

impl FromStr for SoupSymmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let is_named = |symmetry: &Self| symmetry.name.eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or(UnknownSymmetry)
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name)
    }
}
