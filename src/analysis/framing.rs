//! Finds the box that a camera should show: the pattern without the spaceships that have left it.

use super::is_odd;
use super::parts::cycle::Cycle;
use super::parts::sparse::{Cell, Extent, Stepper, lay_out};
use super::parts::union_find::clusters;
use crate::geometry::Rect;
use crate::pattern::{Pattern, Snapshot};

/// This limit and the next two keep the answer quick enough for the window's thread.
const MAX_LISTED_CELLS: u32 = 30_000;
const MAX_CROPPED_CELLS: u32 = 1 << 22;
const MAX_ESCAPEE_CELLS: usize = 40;
/// The radius of the first square that is tried for the main cluster. Each later square is
/// `REACH_FACTOR` times as wide, up to a radius of `GREATEST_REACH`.
const LEAST_REACH: u64 = 256;
const REACH_FACTOR: u64 = 4;
const GREATEST_REACH: u64 = 1 << 32;
/// Far cells within this distance of one another are listed together. At most `MAX_FAR_GROUPS` such
/// lists are made.
const GROUP_REACH: u64 = 1 << 24;
const MAX_FAR_GROUPS: usize = 256;

impl Snapshot {
    /// Returns the box of everything but lone small spaceships, unless the pattern has nothing
    /// else. If the cells are too many or too far apart to be listed, the box leaves out those that
    /// are far from the majority.
    #[doc(hidden)]
    pub fn main_bounds(&self) -> Option<Rect> {
        if self.rule().board().is_some() || !self.rule().is_separable() {
            return self.pattern().bounds();
        }
        if let Some(bounds) = self.bounds_without_ships() {
            return Some(bounds);
        }
        let Some(main_cluster) = main_cluster(self.pattern()) else {
            return self.pattern().bounds();
        };
        let main_cluster = self.with_pattern(main_cluster);
        main_cluster
            .bounds_without_ships()
            .or_else(|| main_cluster.pattern().bounds())
    }

    /// Returns the box of everything but the lone small spaceships that are flying away from the
    /// rest. A ship that is still on its way in, as in a synthesis, is inside the box.
    #[doc(hidden)]
    pub fn bounds_without_leaving_ships(&self) -> Option<Rect> {
        let (all, core) = (self.pattern().bounds()?, self.main_bounds()?);
        if core == all {
            return Some(all);
        }
        let mut outside = self.pattern().without(&self.pattern().cropped(&core));
        if outside.population() > MAX_LISTED_CELLS.into() {
            return Some(all);
        }
        let (stepper, mut kept) = (Stepper::new(self.rule()), core.clone());
        // Ships that left long ago may be too far apart for one list, so each group has its own.
        for _ in 0..MAX_FAR_GROUPS {
            let Some(first) = outside.first_cell() else {
                return Some(kept);
            };
            let group = outside.cropped(&Rect::spanning(&first, &first).grown(GROUP_REACH));
            outside = outside.without(&group);
            let Some((origin, cells)) = lay_out(&self.with_pattern(group)) else {
                break;
            };
            for cluster in clusters(&cells, 2) {
                let place = Extent::of(cluster.iter().copied())?.to_rect(&origin);
                let course = self.course_of(&cluster, &stepper);
                if !course.is_some_and(|course| is_leaving(&place, course, &core)) {
                    kept = kept.union(&place);
                }
            }
        }
        Some(all)
    }

    /// Returns how far the cells move in a period, if they are a small spaceship.
    fn course_of(&self, cluster: &[Cell], stepper: &Stepper) -> Option<(i64, i64)> {
        if cluster.len() > MAX_ESCAPEE_CELLS {
            return None;
        }
        let cycle = Cycle::of(cluster, stepper, is_odd(self), 4)?;
        Some(cycle.displacement).filter(|course| *course != (0, 0))
    }

    fn bounds_without_ships(&self) -> Option<Rect> {
        if self.pattern().population() > MAX_LISTED_CELLS.into() {
            return None;
        }
        let bounds = self.pattern().bounds()?;
        let (origin, cells) = lay_out(self)?;
        let stepper = Stepper::new(self.rule());
        let mut staying = clusters(&cells, 2);
        staying.retain(|cluster| self.course_of(cluster, &stepper).is_none());
        let extent = Extent::of(staying.into_iter().flatten());
        Some(extent.map_or(bounds, |extent| extent.to_rect(&origin)))
    }
}

/// Returns whether a ship at `place` is past one side of `core`, and is flying further that way.
fn is_leaving(place: &Rect, (dx, dy): (i64, i64), core: &Rect) -> bool {
    let (first, last) = (place.top_left(), place.bottom_right());
    dx < 0 && first.x < core.top_left().x
        || dx > 0 && last.x > core.bottom_right().x
        || dy < 0 && first.y < core.top_left().y
        || dy > 0 && last.y > core.bottom_right().y
}

/// Returns a group of at least two thirds of the cells that has a wide empty band around it, if one
/// is found.
fn main_cluster(pattern: &Pattern) -> Option<Pattern> {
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
