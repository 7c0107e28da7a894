//! Quick answers about where things are, for pointing and framing.

use rustc_hash::FxHashMap;

use super::separate::Separation;
use super::sparse::{Cell, Cycle, Place, extent};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};

/// How far from the pointer an object may reach.
const REACH: u64 = 80;
const MAX_FRAMED_CELLS: u32 = 30_000;
const MAX_ESCAPEE_CELLS: usize = 40;

impl Snapshot {
    /// The cells of the one object at or next to `cell`: all that interact with it soon.
    pub fn object_at(&self, cell: &Point) -> Option<Pattern> {
        let cells = self
            .pattern()
            .cropped(&Rect::spanning(cell, cell).grown(REACH))
            .cells(cell)?;
        let distance = |a: &Cell, (x, y): Place| (a.0 - x).abs().max((a.1 - y).abs());
        let (nearest, _) = (0..)
            .zip(&cells)
            .filter(|(_, cell)| distance(cell, (0, 0)) <= 2)
            .min_by_key(|(_, cell)| distance(cell, (0, 0)))?;
        let rule = self.rule().on(None);
        let mut separation = Separation::new(&cells, &rule, self.generation().bit(0));
        for _ in 0..if cells.len() < 1500 { 32 } else { 4 } {
            separation.step();
        }
        let (group, surviving) = (separation.group_of(nearest), separation.groups());
        let groups: Vec<_> = (0..cells.len() as u32)
            .map(|label| separation.group_of(label))
            .collect();
        let members: Vec<Cell> = cells
            .iter()
            .zip(&groups)
            .filter(|(_, other)| **other == group)
            .map(|(cell, _)| *cell)
            .collect();
        // A spark has no descendants to tie it to its object.
        let is_spark = |(cell, group): &(&Cell, &u32)| {
            !surviving.contains_key(group)
                && members.iter().any(|&(x, y, _)| distance(cell, (x, y)) <= 2)
        };
        let sparks = cells
            .iter()
            .zip(&groups)
            .filter(is_spark)
            .map(|(cell, _)| *cell);
        Some(Pattern::from_cells(sparks.chain(members.iter().copied())).translated(cell))
    }

    /// The box of everything but lone small spaceships, unless those are all that there is.
    #[doc(hidden)]
    pub fn main_bounds(&self) -> Option<Rect> {
        let bounds = self.pattern().bounds()?;
        let is_modest =
            self.pattern().population() <= MAX_FRAMED_CELLS.into() && self.rule().board().is_none();
        let Some(cells) = is_modest
            .then(|| self.pattern().cells(bounds.top_left()))
            .flatten()
        else {
            return Some(bounds);
        };
        let is_spaceship = |cluster: &Vec<Cell>| {
            let cycle = || Cycle::of(cluster.clone(), self.rule(), self.generation().bit(0), 4);
            cluster.len() <= MAX_ESCAPEE_CELLS
                && cycle().is_some_and(|cycle| cycle.displacement != (0, 0))
        };
        let mut staying = clusters(&cells);
        staying.retain(|cluster| !is_spaceship(cluster));
        if staying.is_empty() {
            return Some(bounds);
        }
        let (first, last) = extent(staying.iter().flatten());
        Some(
            Rect::spanning(&Point::new(first.0, first.1), &Point::new(last.0, last.1))
                .translated(bounds.top_left()),
        )
    }
}

/// Cells joined by steps of up to two, each cluster sorted.
fn clusters(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut unseen: FxHashMap<Place, u8> =
        cells.iter().map(|&(x, y, state)| ((x, y), state)).collect();
    let mut take = |x, y| unseen.remove(&(x, y)).map(|state| (x, y, state));
    let grow = |&(x, y, _): &Cell| {
        let mut cluster = vec![take(x, y)?];
        let mut next = 0;
        while let Some(&(x, y, _)) = cluster.get(next) {
            cluster.extend((0..25).filter_map(|at| take(x + at % 5 - 2, y + at / 5 - 2)));
            next += 1;
        }
        cluster.sort_unstable();
        Some(cluster)
    };
    cells.iter().filter_map(grow).collect()
}
