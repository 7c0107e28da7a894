//! Tells whether some cells are a spaceship, by running them alone. No ship is known beforehand, so
//! any rule's will do, and so will several that fly side by side.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::course::Course;
use crate::engine::kernel::{Kernel, Square, Stride};
use crate::motion::{self, Offset, Orbit, Phase};
use crate::pattern::{planes_of_state, set_bits, state_in_planes};
use crate::rule::State;

/// Larger and slower ships are too rare in soups to be worth the tests that fail.
const MOST_CELLS: u32 = 100;
const LONGEST_SIDE: u32 = 40;
const LONGEST_PERIOD: usize = 48;
/// The column and row at which a shape is put in a square to be run, clear of the rim.
const INSET: i64 = 12;
/// Most shapes are passing sparks, so all are forgotten when there are this many.
const MOST_REMEMBERED: usize = 512;

/// A few cells in reading order, counted from the top-left corner of their box.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::engine::tiles) struct Shape(Vec<(u8, u8, State)>);

/// A shape, and where its corner is.
#[derive(Clone)]
pub(in crate::engine::tiles) struct Placed {
    pub(in crate::engine::tiles) shape: Shape,
    pub(in crate::engine::tiles) corner: (i64, i64),
}

impl Placed {
    /// Reads the cells of a square whose own corner is given, unless there are none or too many for
    /// a ship.
    pub(in crate::engine::tiles) fn in_square(
        planes: &[Square],
        (x, y): (i64, i64),
    ) -> Option<Self> {
        let occupied = &planes[0].0;
        let columns = occupied.iter().fold(0, |any, row| any | row);
        if columns == 0 || columns.ilog2() - columns.trailing_zeros() >= LONGEST_SIDE {
            return None;
        }
        let left = columns.trailing_zeros() as usize;
        let top = occupied.iter().position(|&row| row != 0)?;
        let bottom = occupied.iter().rposition(|&row| row != 0)?;
        let count: u32 = occupied[top..=bottom]
            .iter()
            .map(|row| row.count_ones())
            .sum();
        if bottom - top >= LONGEST_SIDE as usize || count > MOST_CELLS {
            return None;
        }
        let mut cells = Vec::with_capacity(count as usize);
        for (row, &bits) in occupied.iter().enumerate().take(bottom + 1).skip(top) {
            for column in set_bits(bits) {
                let state = state_in_planes(planes.iter().map(|it| it.0[row] >> column & 1 != 0));
                cells.push(((column - left) as u8, (row - top) as u8, state));
            }
        }
        Some(Self {
            shape: Shape(cells),
            corner: (x + left as i64, y + top as i64),
        })
    }

    pub(in crate::engine::tiles) fn cells(&self) -> impl Iterator<Item = (i64, i64, State)> {
        let (left, top) = self.corner;
        let cells = self.shape.0.iter();
        cells.map(move |&(x, y, state)| (left + i64::from(x), top + i64::from(y), state))
    }
}

impl Phase for Placed {
    fn shape_hash(&self) -> u64 {
        FxBuildHasher.hash_one(&self.shape)
    }

    fn offset_to(&self, later: &Self) -> Option<Offset> {
        let (from, to) = (self.corner, later.corner);
        (self.shape == later.shape).then_some((to.0 - from.0, to.1 - from.1))
    }
}

/// A spaceship, from one phase and in one orientation.
pub(super) struct ShipKind {
    /// The phases of a whole period. The first has its corner at 0, 0.
    phases: Vec<Placed>,
    displacement: (i64, i64),
    pub(super) course: Course,
}

impl ShipKind {
    fn new(phases: Vec<Placed>, displacement: (i64, i64)) -> Self {
        let velocity =
            [displacement.0, displacement.1].map(|cells| cells as f64 / phases.len() as f64);
        let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        for (time, phase) in phases.iter().enumerate() {
            for (x, y, _) in phase.cells() {
                for (axis, at) in [x, y].into_iter().enumerate() {
                    let at_start = at as f64 - velocity[axis] * time as f64;
                    low[axis] = low[axis].min(at_start);
                    high[axis] = high[axis].max(at_start);
                }
            }
        }
        Self {
            phases,
            displacement,
            course: Course {
                low,
                high,
                velocity,
            },
        }
    }

    /// Returns the ship so many generations after its corner was at that place.
    pub(super) fn after(&self, generations: u64, (x, y): (i64, i64)) -> Placed {
        let (phase, (dx, dy)) =
            motion::phase_at(generations as i64, self.phases.len(), self.displacement);
        let mut ship = self.phases[phase].clone();
        ship.corner.0 += x + dx;
        ship.corner.1 += y + dy;
        ship
    }
}

/// The shapes that have been run, and what they turned out to be.
#[derive(Default)]
pub(super) struct Recogniser {
    known: FxHashMap<Shape, Option<Arc<ShipKind>>>,
}

impl Recogniser {
    /// Returns the kind of ship that a shape is, if any, and adds the generations that it had to
    /// run to `work`.
    pub(super) fn kind_of(
        &mut self,
        shape: &Shape,
        kernel: &Kernel,
        work: &mut usize,
    ) -> Option<Arc<ShipKind>> {
        if let Some(known) = self.known.get(shape) {
            return known.clone();
        }
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        let kind = run_alone(shape, kernel, work).map(Arc::new);
        self.known.insert(shape.clone(), kind.clone());
        kind
    }
}

fn run_alone(shape: &Shape, kernel: &Kernel, work: &mut usize) -> Option<ShipKind> {
    let (mut planes, mut scratch) = (vec![Square::BLANK; kernel.planes()], kernel.scratch());
    let first = Placed {
        shape: shape.clone(),
        corner: (0, 0),
    };
    let step = |last: &Placed| {
        let origin = (last.corner.0 - INSET, last.corner.1 - INSET);
        planes.fill(Square::BLANK);
        for (x, y, state) in last.cells() {
            for (plane, is_set) in planes.iter_mut().zip(planes_of_state(state)) {
                plane.0[(y - origin.1) as usize] |= u64::from(is_set) << (x - origin.0);
            }
        }
        *work += 1;
        kernel.advance_any(&mut planes, Stride::ONE, None, &mut scratch);
        Placed::in_square(&planes, origin)
    };
    let orbit = motion::run_until_repeat(first, LONGEST_PERIOD, step).filter(Orbit::is_ship)?;
    Some(ShipKind::new(orbit.phases, orbit.displacement))
}
