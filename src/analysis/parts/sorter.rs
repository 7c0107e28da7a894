//! Offers the analysis's separation and naming to the soup search, which finds its own clusters.

use std::sync::Arc;

use super::cycle::{Cycle, Part};
use super::sparse::{Cell, Stepper, list, sorted};
use super::split::Splitter;
use super::tally::ObjectKinds;
use super::union_find;
use crate::analysis::Object;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// Separates clusters into named objects, under a two-state rule without B0. It remembers the
/// shapes that it has met.
pub(crate) struct Sorter {
    splitter: Splitter,
    kinds: ObjectKinds,
}

impl Sorter {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self {
            splitter: Splitter::new(rule),
            kinds: ObjectKinds::new(rule),
        }
    }

    /// Returns the objects among the cells, if together they repeat within `limit` generations.
    pub(crate) fn objects(&mut self, places: &[(i32, i32)], limit: u64) -> Option<Vec<Object>> {
        let parts = self.splitter.exactly(&cells(places), false, limit)?;
        let object = |part| self.kinds.object(part, &Point::default());
        Some(parts.iter().map(object).collect())
    }

    /// Names a pattern of that period as one object, without separating it.
    pub(crate) fn object(&mut self, pattern: &Pattern, period: u64) -> Option<Object> {
        let cells = list(pattern, &Point::default())?;
        let cycle = Cycle::of(&cells, &self.splitter.stepper, false, period)?;
        let part = Part::new(Arc::new(cycle));
        Some(self.kinds.object(&part, &Point::default()))
    }
}

/// The cells of an object in each generation of its period.
#[derive(Clone, Debug, PartialEq)]
pub struct Phases {
    /// The live cells of each generation, as x and y.
    pub cells: Vec<Vec<(i64, i64)>>,
    /// How far the object moves in a period.
    pub displacement: (i64, i64),
}

impl Phases {
    pub(crate) fn of(pattern: &Pattern, rule: &Rule, period: u64) -> Option<Self> {
        let cells = list(pattern, &Point::default())?;
        let cycle = Cycle::of(&cells, &Stepper::new(rule), false, period)?;
        let places = |phase: &Vec<Cell>| phase.iter().map(|cell| cell.place()).collect();
        Some(Self {
            cells: cycle.phases.iter().map(places).collect(),
            displacement: cycle.displacement,
        })
    }
}

/// Groups the cells that are linked by steps of up to `reach` in any direction.
pub(crate) fn clusters(places: &[(i32, i32)], reach: i64) -> Vec<Vec<(i32, i32)>> {
    let place = |cell: &Cell| (cell.x as i32, cell.y as i32);
    let found = union_find::clusters(&cells(places), reach);
    (found.iter())
        .map(|cluster| cluster.iter().map(place).collect())
        .collect()
}

fn cells(places: &[(i32, i32)]) -> Vec<Cell> {
    sorted(places.iter().map(|&(x, y)| Cell {
        x: x.into(),
        y: y.into(),
        state: 1,
    }))
}
