//! Defines the terms in which machines are examined: a group of cells, a shape that is whole, and
//! the phases of a part.
//!
//! All of them speak of live cells, so the caller drops any marks first.

use crate::analysis::parts::cycle::Cycle;
use crate::analysis::parts::sparse::{Cell, Place, Stepper, for_each_site};
use crate::analysis::parts::union_find::clusters;
use crate::rule::State;

/// Splits sorted cells into groups. A group is linked across at most one empty cell.
pub(crate) fn groups(cells: &[Cell]) -> Vec<Vec<Cell>> {
    clusters(cells, 2)
}

/// Some cells, with the dead cells that touch them.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    cells: Vec<Cell>,
    /// The places that touch a cell, corners included, and hold none.
    rim: Vec<Place>,
}

impl Shape {
    /// Makes the shape of some sorted cells.
    pub(crate) fn new(cells: Vec<Cell>) -> Self {
        let mut rim = Vec::new();
        for_each_site(&cells, |site| {
            if site.own().is_none() {
                rim.push(site.place);
            }
        });
        Self { cells, rim }
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Returns whether the shape is whole when it is moved by `offset`: its cells are there, and
    /// the others that touch them are dead. Nothing else in its box matters.
    pub(crate) fn is_whole(&self, offset: Place, state_at: impl Fn(i64, i64) -> State) -> bool {
        let state = |(x, y): Place| state_at(x + offset.0, y + offset.1);
        (self.cells.iter()).all(|cell| state(cell.place()) == cell.state)
            && self.rim.iter().all(|&place| state(place) == 0)
    }
}

/// Every phase of some cells that return exactly when they are run alone.
#[derive(Clone, Debug)]
pub(crate) struct Periodic {
    /// The shape at each generation of one period. The first has the cells that were given.
    pub(crate) phases: Vec<Shape>,
    /// How far the cells move in a period.
    pub(crate) displacement: Place,
}

impl Periodic {
    /// Runs sorted cells alone, and returns their phases if they return, in place or moved, within
    /// `limit` generations. The stepper must be that of a separable rule on the plane.
    pub(crate) fn of(cells: &[Cell], stepper: &Stepper, is_odd: bool, limit: u64) -> Option<Self> {
        // A cycle may add sparks that the cells lack, but then the cells themselves never return.
        let cycle = Cycle::of(cells, stepper, is_odd, limit)
            .filter(|cycle| cycle.phases[0].len() == cells.len())?;
        Some(Self {
            phases: cycle.phases.into_iter().map(Shape::new).collect(),
            displacement: cycle.displacement,
        })
    }

    pub(crate) fn is_ship(&self) -> bool {
        self.displacement != (0, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::parts::sparse::list;
    use crate::{Pattern, Point, Rule, Seed};

    fn pattern(rle: &str) -> Pattern {
        let seed = Seed::read(rle.as_bytes()).unwrap().seed;
        seed.snapshot.pattern().at_origin()
    }

    fn cells(rle: &str) -> Vec<Cell> {
        list(&pattern(rle), &Point::default()).unwrap()
    }

    #[test]
    fn a_block_is_whole_in_a_bi_block_but_not_in_a_beacon() {
        let block = Shape::new(cells("2o$2o!"));
        let is_whole = |rle, offset| {
            let pattern = pattern(rle);
            block.is_whole(offset, |x, y| pattern.state_at(x, y))
        };
        assert!(is_whole("2ob2o$2ob2o!", (0, 0)) && is_whole("2ob2o$2ob2o!", (3, 0)));
        assert!(!is_whole("2o$2o$2b2o$2b2o!", (0, 0)) && !is_whole("2o$o!", (0, 0)));
    }

    #[test]
    fn a_group_is_linked_across_one_empty_cell_and_not_two() {
        assert_eq!(groups(&cells("obo2$4bo!")).len(), 1);
        assert_eq!(groups(&cells("o2bo3$o!")).len(), 3);
    }

    #[test]
    fn only_cells_that_return_exactly_are_periodic() {
        let stepper = Stepper::new(&Rule::default());
        let of = |rle| Periodic::of(&cells(rle), &stepper, false, 64);
        let summary = |rle| of(rle).map(|found| (found.phases.len(), found.is_ship()));
        assert_eq!(summary("3o!"), Some((2, false)));
        assert_eq!(summary("bo$2bo$3o!"), Some((4, true)));
        assert_eq!(summary("2o$o!"), None);
    }
}
