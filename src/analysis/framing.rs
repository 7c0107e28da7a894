//! Where the action is, for a camera: a pattern without the spaceships that have left it.

use super::cycle::Cycle;
use super::forest::clusters;
use super::sparse::{Cell, Extent, Stepper, lay_out};
use super::{is_odd, is_separable};
use crate::geometry::Rect;
use crate::pattern::{Pattern, Snapshot};

/// These three keep the answer quick enough for the window's thread.
const MAX_LISTED_CELLS: u32 = 30_000;
const MAX_CROPPED_CELLS: u32 = 1 << 22;
const MAX_ESCAPEE_CELLS: usize = 40;
/// The squares that are tried for the bulk, by their reach from its middle.
const LEAST_REACH: u64 = 256;
const REACH_FACTOR: u64 = 4;
const GREATEST_REACH: u64 = 1 << 32;

impl Snapshot {
    /// The box of everything but lone small spaceships, unless those are all that there is. Where
    /// the cells are too many or too far apart to be listed, it leaves out what is far from most.
    #[doc(hidden)]
    pub fn main_bounds(&self) -> Option<Rect> {
        if self.rule().board().is_some() || !is_separable(self.rule()) {
            return self.pattern().bounds();
        }
        if let Some(bounds) = self.bounds_without_ships() {
            return Some(bounds);
        }
        let Some(bulk) = bulk(self.pattern()) else {
            return self.pattern().bounds();
        };
        let bulk = self.with_pattern(bulk);
        bulk.bounds_without_ships()
            .or_else(|| bulk.pattern().bounds())
    }

    fn bounds_without_ships(&self) -> Option<Rect> {
        if self.pattern().population() > MAX_LISTED_CELLS.into() {
            return None;
        }
        let bounds = self.pattern().bounds()?;
        let (origin, cells) = lay_out(self)?;
        let stepper = Stepper::new(self.rule());
        let is_spaceship = |cluster: &Vec<Cell>| {
            let cycle = || Cycle::of(cluster, &stepper, is_odd(self), 4);
            cluster.len() <= MAX_ESCAPEE_CELLS
                && cycle().is_some_and(|cycle| cycle.displacement != (0, 0))
        };
        let mut staying = clusters(&cells, 2);
        staying.retain(|cluster| !is_spaceship(cluster));
        let extent = Extent::of(staying.into_iter().flatten());
        Some(extent.map_or(bounds, |extent| extent.to_rect(&origin)))
    }
}

/// Two thirds of the cells or more, with a wide empty band around them.
fn bulk(pattern: &Pattern) -> Option<Pattern> {
    let population = pattern.population();
    if population > MAX_CROPPED_CELLS.into() {
        return None;
    }
    let middle = pattern.crowded_place();
    let within = |reach| pattern.cropped(&Rect::spanning(&middle, &middle).grown(reach));
    let mut reach = LEAST_REACH;
    let mut near = within(reach);
    while reach < GREATEST_REACH {
        reach *= REACH_FACTOR;
        let wider = within(reach);
        if wider.population() == near.population() && near.population() * 3 >= &population * 2 {
            return Some(near);
        }
        near = wider;
    }
    None
}
