//! Names the objects by which two runs differ, and checks whether they will be left alone.

use super::shape::groups;
use crate::analysis::is_odd;
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::path::{Hull, Path, Velocity};
use crate::analysis::parts::sparse::{Cell, holds, list, sorted, to_pattern};
use crate::analysis::parts::split::Splitter;
use crate::control::Control;
use crate::geometry::Point;
use crate::motion::Interval;
use crate::pattern::{Pattern, Snapshot};

/// A larger difference is not separated into objects.
const MAX_CELLS: u32 = 4000;
/// The pattern is examined this many cells beyond a difference, to find the whole objects that the
/// differing cells belong to.
pub(crate) const MARGIN: u64 = 32;
/// The number of generations for which cells are followed, to tell whether they repeat.
const LOOK: u64 = 32;

/// Returns the cells together with all of their neighbours.
pub(crate) fn with_neighbours(pattern: &Pattern) -> Pattern {
    let widened = |pattern: &Pattern, step: Point| {
        pattern
            .union(&pattern.translated(&step))
            .union(&pattern.translated(&-&step))
    };
    widened(&widened(pattern, Point::new(1, 0)), Point::new(0, 1))
}

impl Splitter {
    /// Returns the objects of `one` that `other` lacks, or `None` if some of the difference is
    /// still active.
    pub(crate) fn changed_parts(
        &mut self,
        one: &Snapshot,
        other: &Snapshot,
        origin: &Point,
        control: &Control,
    ) -> Option<Vec<Part>> {
        let extra = one.pattern().changes_from(other.pattern());
        let missing = other.pattern().without(one.pattern());
        if extra.population() > MAX_CELLS.into() || missing.population() > MAX_CELLS.into() {
            return None;
        }
        // What is left of an object that has only lost cells has changed too.
        let changed = extra.union(&one.pattern().within(&with_neighbours(&missing)));
        let Some(bounds) = changed.bounds() else {
            return Some(Vec::new());
        };
        let surroundings = one.pattern().cropped(&bounds.grown(MARGIN));
        let (changed, extra) = (list(&changed, origin)?, list(&extra, origin)?);
        let mut touched = groups(&list(&surroundings, origin)?);
        touched.retain(|group| group.iter().any(|cell| holds(&changed, *cell)));
        let cells: Vec<Cell> = sorted(touched.into_iter().flatten());
        let split = self.split(&cells, is_odd(one), LOOK, |_| !control.is_cancelled());
        if split.active.iter().any(|cell| holds(&changed, *cell)) {
            return None;
        }
        let mut parts = [split.free, split.involved].concat();
        parts.retain(|part| part.at(0).any(|cell| holds(&extra, cell)));
        let parts_now = PartsAtMoment::new(&parts, &self.stepper, is_odd(one));
        (parts_now.traffic.first_meeting().is_none() && parts_now.neighbours_keep_apart())
            .then_some(parts)
    }

    /// Returns whether these parts of `now` are on course to meet nothing else in it. Cells that do
    /// not repeat by themselves, such as those of a gun, are taken to stay where they are.
    pub(crate) fn are_left_alone(
        &mut self,
        parts: &[Part],
        now: &Snapshot,
        origin: &Point,
    ) -> bool {
        if parts.is_empty() {
            return true;
        }
        // On a board, a spaceship meets an edge or comes round again.
        if now.rule().board().is_some() && parts.iter().any(Part::is_ship) {
            return false;
        }
        let rest = now
            .pattern()
            .without(&to_pattern(cells_at(parts, 0), origin));
        let Some(rest) = list(&rest, origin) else {
            return false;
        };
        let own: Vec<Path> = parts.iter().map(Part::path).collect();
        let meets = |other: Path| {
            own.iter().any(|own| {
                own.velocity != other.velocity && own.meets(&other, Interval::FUTURE).is_some()
            })
        };
        !groups(&rest)
            .iter()
            .any(|group| match self.exactly(group, is_odd(now), LOOK) {
                Some(others) => others.iter().map(Part::path).any(meets),
                None => meets(Path {
                    hull: Hull::of(group),
                    velocity: Velocity::STILL,
                }),
            })
    }
}
