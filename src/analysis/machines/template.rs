//! A [`Template`] is a part as it is sought: in each of its phases, and in each orientation.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::find_error::FindError;
use super::shape::{Periodic, Shape, groups};
use crate::analysis::is_odd;
use crate::analysis::parts::orientation::{Orientation, Orientations};
use crate::analysis::parts::sparse::{
    Cell, Extent, Place, Stepper, lay_out, offset_between, shape, sorted,
};
use crate::control::Control;
use crate::geometry::{Point, Symmetry};
use crate::pattern::Snapshot;
use crate::rule::{Rule, State};

/// The orientations with Golly's names for them. Of two that give the same cells, the earlier is
/// reported.
pub(super) const ORIENTATIONS: [(Symmetry, &str); 8] = [
    (Symmetry::IDENTITY, "identity"),
    (Symmetry::CLOCKWISE, "rcw"),
    (Symmetry::HALF_TURN, "flip"),
    (Symmetry::ANTICLOCKWISE, "rccw"),
    (Symmetry::FLIP_X, "flip_x"),
    (Symmetry::FLIP_Y, "flip_y"),
    (Symmetry::TRANSPOSE, "swap_xy"),
    (Symmetry::ALL[7], "swap_xy_flip"),
];

/// A part may have this many cells, and this many along a side.
const LARGEST_PART: i64 = 1 << 20;
const LONGEST_PERIOD: usize = 4096;
/// A large part is run for fewer generations, so that its phases have about this many cells.
const CELLS_OF_ALL_PHASES: usize = 1 << 21;
/// The longest period of a spaceship that is left out of a part.
const LONGEST_SHIP_PERIOD: u64 = 32;

/// A part that has been made ready to be sought.
#[derive(Debug)]
pub struct Template {
    /// The rule of the search, on the plane and without marks.
    pub(super) rule: Rule,
    /// The point from which the cells of the phases are counted.
    pub(super) origin: Point,
    pub(super) phases: Vec<Shape>,
    /// The poses, of which no two have the same cells.
    pub(super) poses: Vec<Pose>,
    repeats: bool,
    /// Whether the first phase is of an odd generation.
    is_odd: bool,
}

/// One phase in one orientation.
#[derive(Debug)]
pub(super) struct Pose {
    pub(super) phase: usize,
    /// The index in [`ORIENTATIONS`].
    pub(super) orientation: usize,
    /// The cell of the phase that comes first in reading order once it is turned.
    anchor: Place,
    /// The box of the turned cells, counted from the anchor.
    pub(super) extent: Extent,
}

impl Pose {
    /// Returns where a place of the part lies in this pose, counted from the anchor.
    pub(super) fn map(&self, (x, y): Place) -> Place {
        let (symmetry, _) = ORIENTATIONS[self.orientation];
        symmetry.map(x - self.anchor.0, y - self.anchor.1)
    }
}

impl Template {
    /// Works out the phases of a part under `rule`, which is that of the pattern to be searched.
    ///
    /// If the part does not repeat, its spaceships are left out of each generation, since a
    /// reflector often comes with a glider and a gun makes them. If it still does not repeat, it is
    /// sought as it is drawn.
    pub fn new(part: &Snapshot, rule: &Rule, control: &Control) -> Result<Self, FindError> {
        let rule = rule.plain().on(None);
        let alone = under(part, &rule)?;
        if alone.pattern().is_empty() {
            return Err(FindError::EmptyPart);
        }
        let is_modest = |cells: &[Cell]| {
            let side = Extent::of(cells.iter().copied()).map_or(0, Extent::longer_side);
            side.max(cells.len() as i64) <= LARGEST_PART
        };
        let (origin, cells) = lay_out(&alone)
            .filter(|(_, cells)| is_modest(cells))
            .ok_or(FindError::PartTooLarge)?;
        let is_odd = is_odd(part);
        let phases = rule.is_separable().then(|| {
            let stepper = Stepper::new(&rule);
            let limit = (CELLS_OF_ALL_PHASES / cells.len()).min(LONGEST_PERIOD);
            let periodic = Periodic::of(&cells, &stepper, is_odd, limit as u64);
            (periodic.map(|periodic| periodic.phases))
                .or_else(|| phases_without_ships(&cells, &stepper, is_odd, limit, control))
        });
        let phases = phases.flatten();
        let mut template = Self {
            repeats: phases.is_some(),
            phases: phases.unwrap_or_else(|| vec![Shape::new(cells)]),
            poses: Vec::new(),
            rule,
            origin,
            is_odd,
        };
        template.add_poses(control)?;
        Ok(template)
    }

    /// Returns the number of phases, or `None` if the part is sought as it is drawn.
    pub fn period(&self) -> Option<usize> {
        self.repeats.then_some(self.phases.len())
    }

    /// Adds a pose for each phase and orientation that gives new cells. An orientation in which the
    /// rule would behave differently is left out.
    fn add_poses(&mut self, control: &Control) -> Result<(), FindError> {
        let allowed = Orientations::of(&self.rule);
        let turned = |phase: usize, orientation: usize| {
            Orientation::from(ORIENTATIONS[orientation].0).shape_of(self.phases[phase].cells())
        };
        // Only hashes are kept, since the cells of all the poses could fill the memory.
        let mut seen: FxHashMap<u64, Vec<(usize, usize)>> = FxHashMap::default();
        for (phase, shape) in self.phases.iter().enumerate() {
            FindError::check(control)?;
            for (orientation, (symmetry, _)) in ORIENTATIONS.into_iter().enumerate() {
                if !allowed.has(symmetry) {
                    continue;
                }
                let cells = turned(phase, orientation);
                let parity = self.rule.alternates() && phase % 2 == 1;
                let alike = seen.entry(FxBuildHasher.hash_one((&cells, parity)));
                let alike = alike.or_default();
                if alike.iter().any(|&(p, o)| turned(p, o) == cells) {
                    continue;
                }
                alike.push((phase, orientation));
                let places = shape.cells().iter().map(|cell| cell.place());
                let anchor = places.min_by_key(|&(x, y)| {
                    let (x, y) = symmetry.map(x, y);
                    (y, x)
                });
                self.poses.push(Pose {
                    phase,
                    orientation,
                    anchor: anchor.expect("no phase is empty"),
                    extent: Extent::of(cells).expect("no phase is empty"),
                });
            }
        }
        Ok(())
    }

    /// Returns whether the pose can be seen in a scene. Under a rule that alternates, a phase
    /// belongs to even or to odd generations.
    pub(super) fn suits(&self, pose: &Pose, scene: &Snapshot) -> bool {
        let is_pose_odd = self.is_odd != (pose.phase % 2 == 1);
        !self.repeats || !self.rule.alternates() || is_pose_odd == is_odd(scene)
    }

    /// Returns whether the pose is whole. `state_at` counts from the place of the anchor.
    pub(super) fn is_whole(&self, pose: &Pose, state_at: impl Fn(Place) -> State) -> bool {
        self.phases[pose.phase].is_whole((0, 0), |x, y| state_at(pose.map((x, y))))
    }

    /// Returns the live cells of another part, as they would be in the generation of the first
    /// phase.
    pub(super) fn beside(&self, other: &Snapshot) -> Result<Snapshot, FindError> {
        Ok(under(other, &self.rule)?.with_generation(u8::from(self.is_odd).into()))
    }
}

/// Returns the live cells of a part under another rule, which must have all their states.
fn under(part: &Snapshot, rule: &Rule) -> Result<Snapshot, FindError> {
    let cells = part.live_cells();
    let alone = Snapshot::new(cells.clone(), rule.clone());
    if alone.pattern().population() < cells.population() {
        return Err(FindError::OtherStates);
    }
    Ok(alone)
}

/// Runs the cells and drops the groups that are spaceships from each generation. Returns the phases
/// if the first comes back within `limit` generations.
fn phases_without_ships(
    cells: &[Cell],
    stepper: &Stepper,
    is_odd: bool,
    limit: usize,
    control: &Control,
) -> Option<Vec<Shape>> {
    let mut ships: FxHashMap<(Vec<Cell>, bool), bool> = FxHashMap::default();
    let mut without_ships = |cells: &[Cell], is_odd: bool| {
        let mut rest = groups(cells);
        rest.retain(|group| {
            let key = (shape(group), is_odd && stepper.alternates);
            !*ships.entry(key).or_insert_with(|| {
                let periodic = Periodic::of(group, stepper, is_odd, LONGEST_SHIP_PERIOD);
                periodic.is_some_and(|periodic| periodic.is_ship())
            })
        });
        sorted(rest.concat())
    };
    let mut phases = vec![without_ships(cells, is_odd)];
    let mut kept = 0;
    while phases.len() <= limit && kept <= CELLS_OF_ALL_PHASES && !control.is_cancelled() {
        let is_next_odd = is_odd != (phases.len() % 2 == 1);
        let last = &phases[phases.len() - 1];
        let next = without_ships(&stepper.step(last, !is_next_odd), is_next_odd);
        let is_in_step = !stepper.alternates || is_next_odd == is_odd;
        if is_in_step && offset_between(&phases[0], &next).is_some() {
            return Some(phases.into_iter().map(Shape::new).collect());
        }
        // Cells that have died out or exploded will not come back.
        if next.is_empty() || next.len() > 20 * cells.len() + 100 {
            break;
        }
        kept += next.len();
        phases.push(next);
    }
    None
}
