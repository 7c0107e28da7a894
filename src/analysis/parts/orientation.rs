//! Lists the ways in which an object can be turned or mirrored and still be the same object.
//!
//! A square grid has eight orientations. A hexagonal grid has twelve, but it is sheared onto
//! squares, where only four of them look like a turn or a mirror. A rule has the orientations that
//! leave its table unchanged.

use super::sparse::{Cell, Place, block_table, shape, sorted};
use crate::geometry::Symmetry;
use crate::rule::{CENTRE, Neighbourhood, Rule, TruthTable, bit_at};

/// A linear map of the grid onto itself, given by where it takes a step east and a step south.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orientation {
    east: Place,
    south: Place,
}

impl From<Symmetry> for Orientation {
    fn from(symmetry: Symmetry) -> Self {
        Self {
            east: symmetry.map(1, 0),
            south: symmetry.map(0, 1),
        }
    }
}

impl Orientation {
    /// Returns the six turns of a hexagon, each with and without a mirror.
    fn hexagonal() -> impl Iterator<Item = Self> {
        const RING: [Place; 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)];
        // South is two places round the ring from east, and a mirror counts them the other way.
        (0..6).flat_map(|turn| {
            [2, 4].map(|apart| Self {
                east: RING[turn],
                south: RING[(turn + apart) % 6],
            })
        })
    }

    pub(crate) fn map(self, (x, y): Place) -> Place {
        (
            x * self.east.0 + y * self.south.0,
            x * self.east.1 + y * self.south.1,
        )
    }

    /// Returns the cells in this orientation, sorted and with the first at 0, 0.
    pub(crate) fn shape_of(self, cells: &[Cell]) -> Vec<Cell> {
        let images = cells.iter().map(|cell| cell.at(self.map(cell.place())));
        shape(&sorted(images))
    }

    /// Maps a 3x3 block of cells, given as an index into a rule's table. The block must have no
    /// cell that this orientation would move outside it.
    pub(crate) fn map_block(self, block: u16) -> u16 {
        let places = (0..9).map(|at| (at % 3 - 1, at / 3 - 1));
        places
            .filter(|&(dx, dy)| block & bit_at(dx, dy) != 0)
            .map(|place| self.map(place))
            .map(|(dx, dy)| bit_at(dx, dy))
            .sum()
    }

    /// Returns whether the table depends only on the cells of `mask`, and is the same in this
    /// orientation.
    fn keeps(self, table: &TruthTable, mask: u16) -> bool {
        let is_same = |block| table.get(block) == table.get(self.map_block(block & mask));
        TruthTable::INDICES.into_iter().all(is_same)
    }
}

/// The orientations under which a rule is the same.
#[derive(Clone, Debug)]
pub(crate) struct Orientations(Vec<Orientation>);

impl Orientations {
    pub(crate) fn of(rule: &Rule) -> Self {
        let table = block_table(rule, false);
        let square = Symmetry::ALL.into_iter().map(Orientation::from);
        let square = square.filter(|turn| turn.keeps(&table, TruthTable::ALL_ALIVE));
        let square = Self(square.collect());
        if square.are_those_of_a_square() && rule.neighbourhood() != Neighbourhood::Hexagonal {
            return square;
        }
        // The table decides, since a rule file or a long `MAP` can spell a hexagonal rule too.
        let mask = Neighbourhood::Hexagonal.mask() | CENTRE;
        let hexagonal = Orientation::hexagonal().filter(|turn| turn.keeps(&table, mask));
        let hexagonal = Self(hexagonal.collect());
        if hexagonal.0.len() > square.0.len() {
            hexagonal
        } else {
            square
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Orientation> {
        self.0.iter().copied()
    }

    pub(crate) fn has(&self, symmetry: Symmetry) -> bool {
        self.0.contains(&symmetry.into())
    }

    /// Returns whether all eight orientations of a square are included.
    pub(crate) fn are_those_of_a_square(&self) -> bool {
        Symmetry::ALL.into_iter().all(|symmetry| self.has(symmetry))
    }

    /// Returns whether any of the orientations exists only on hexagons.
    pub(crate) fn are_hexagonal(&self) -> bool {
        let square = Symmetry::ALL.map(Orientation::from);
        self.iter().any(|turn| !square.contains(&turn))
    }

    /// Returns the lengths of a displacement along the two axes, the greater first. On hexagons
    /// they depend on the heading, so the least over all orientations are taken.
    pub(crate) fn least_shift(&self, displacement: Place) -> (u64, u64) {
        let lengths = |turn: Orientation| {
            let (dx, dy) = turn.map(displacement);
            let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
            (dx.max(dy), dx.min(dy))
        };
        let least = self.iter().map(lengths).min();
        least.expect("every rule is the same when nothing is turned")
    }
}
