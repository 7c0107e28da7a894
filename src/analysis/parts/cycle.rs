//! Finds the cycle of some cells that repeat when they are run alone, and places copies of it in
//! space and time.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::path::{Hull, Path, Velocity};
use super::sparse::{Cell, Place, Stepper, moved, offset_between};
use crate::motion::{self, Offset, Orbit, Phase};

/// The most cells, over all phases, that are kept of one object.
pub(crate) const MAX_PHASE_CELLS: usize = 1 << 22;

/// Every phase of something that repeats, and how far it moves in a period.
#[derive(Debug)]
pub(crate) struct Cycle {
    pub(crate) phases: Vec<Vec<Cell>>,
    pub(crate) displacement: Place,
    path: Path,
}

impl Cycle {
    /// Runs the cells alone, for at most `limit` generations, until they repeat.
    ///
    /// The cells need not be whole: a spaceship that lacks its sparks grows them again, and the
    /// first phase then has them too. But that phase must have every cell that was given.
    pub(crate) fn of(cells: &[Cell], stepper: &Stepper, is_odd: bool, limit: u64) -> Option<Self> {
        let mut kept = 0;
        let mut if_manageable = |now: Vec<Cell>, is_odd: bool| {
            kept += now.len();
            let is_manageable = !now.is_empty()
                && now.len() <= 50 * cells.len() + 100
                && kept <= 2 * MAX_PHASE_CELLS;
            is_manageable.then_some(Generation {
                cells: now,
                is_odd: is_odd && stepper.alternates,
            })
        };
        let start = if_manageable(cells.to_vec(), is_odd)?;
        let step =
            |last: &Generation| if_manageable(stepper.step(&last.cells, last.is_odd), !last.is_odd);
        let cycle = Self::wound_back(&motion::run_until_repeat(start, limit as usize, step)?);
        let first = &cycle.phases[0];
        let is_whole = cells.iter().all(|cell| first.binary_search(cell).is_ok());
        is_whole.then_some(cycle)
    }

    /// Makes the cycle whose first phase is where the orbit would have been before its lead-in.
    fn wound_back(orbit: &Orbit<Generation>) -> Self {
        let period = orbit.phases.len();
        let phase = |time: i64| {
            let (phase, offset) =
                motion::phase_at(time - orbit.lead_in as i64, period, orbit.displacement);
            moved(&orbit.phases[phase].cells, offset).collect()
        };
        Self::new((0..period as i64).map(phase).collect(), orbit.displacement)
    }

    fn new(phases: Vec<Vec<Cell>>, displacement: Place) -> Self {
        let velocity = Velocity::new(displacement, phases.len() as u64);
        let mut hull = Hull::EMPTY;
        for (phase, time) in phases.iter().zip(0..) {
            hull = hull.union(Hull::of(phase).after(velocity, -time));
        }
        Self {
            phases,
            displacement,
            path: Path { hull, velocity },
        }
    }

    pub(crate) fn period(&self) -> u64 {
        self.phases.len() as u64
    }
}

/// The cells of one generation of a run.
struct Generation {
    cells: Vec<Cell>,
    /// Whether the generation is odd. It is always false under a rule to which that does not
    /// matter.
    is_odd: bool,
}

impl Phase for Generation {
    fn shape_hash(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.is_odd.hash(&mut hasher);
        for cell in moved(&self.cells, (-self.cells[0].x, -self.cells[0].y)) {
            cell.hash(&mut hasher);
        }
        hasher.finish()
    }

    fn offset_to(&self, later: &Self) -> Option<Offset> {
        offset_between(&self.cells, &later.cells).filter(|_| self.is_odd == later.is_odd)
    }
}

/// A cycle at a place: where one object would be at any time, earlier or later, if it were alone.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// The cycle, which is shared among the parts that look alike.
    pub(crate) cycle: Arc<Cycle>,
    place: Place,
    /// The phase at time 0.
    phase: i64,
}

impl Part {
    pub(crate) fn new(cycle: Arc<Cycle>) -> Self {
        Self {
            cycle,
            place: (0, 0),
            phase: 0,
        }
    }

    pub(crate) fn moved(&self, (dx, dy): Place) -> Self {
        Self {
            place: (self.place.0 + dx, self.place.1 + dy),
            ..self.clone()
        }
    }

    /// Returns the part that is at time 0 as this one is at `time`.
    pub(crate) fn after(&self, time: i64) -> Self {
        let (phase, place) = self.phase_and_place(time);
        Self {
            cycle: self.cycle.clone(),
            place,
            phase,
        }
    }

    pub(crate) fn at(&self, time: i64) -> impl ExactSizeIterator<Item = Cell> {
        let (phase, place) = self.phase_and_place(time);
        let cells = self.cycle.phases[phase as usize].iter();
        cells.map(move |cell| cell.moved(place))
    }

    /// Returns the part's first cell at that time, which is enough to tell it from a pattern's
    /// other parts.
    pub(crate) fn first_cell(&self, time: i64) -> Cell {
        self.at(time).next().expect("no phase is empty")
    }

    fn phase_and_place(&self, time: i64) -> (i64, Place) {
        let Cycle {
            phases,
            displacement,
            ..
        } = &*self.cycle;
        let (phase, (dx, dy)) = motion::phase_at(time + self.phase, phases.len(), *displacement);
        (phase as i64, (self.place.0 + dx, self.place.1 + dy))
    }

    pub(crate) fn is_ship(&self) -> bool {
        self.cycle.displacement != (0, 0)
    }

    pub(crate) fn velocity(&self) -> Velocity {
        self.cycle.path.velocity
    }

    pub(crate) fn path(&self) -> Path {
        let Path { hull, velocity } = self.cycle.path;
        Path {
            hull: hull.moved(self.place).after(velocity, self.phase),
            velocity,
        }
    }
}

/// Lists the cells of all the parts at that time, in no order.
pub(crate) fn cells_at(parts: &[Part], time: i64) -> impl Iterator<Item = Cell> {
    parts.iter().flat_map(move |part| part.at(time))
}
