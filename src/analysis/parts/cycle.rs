//! Cells that repeat when they are run alone.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHasher};

use super::path::{Hull, Path, Velocity};
use super::sparse::{Cell, Place, Stepper, moved, offset_between};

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
    /// They need not be whole: a spaceship that lacks its sparks grows them again, and the first
    /// phase then has them too. But it has every cell that was given.
    pub(crate) fn of(cells: &[Cell], stepper: &Stepper, is_odd: bool, limit: u64) -> Option<Self> {
        let is_odd_at = |time: usize| stepper.alternates && is_odd != (time % 2 == 1);
        let mut run = vec![cells.to_vec()];
        let mut times_by_shape = FxHashMap::default();
        let mut kept = 0;
        for time in 0..=limit as usize {
            let now = &run[time];
            kept += now.len();
            if now.is_empty() || now.len() > 50 * cells.len() + 100 || kept > 2 * MAX_PHASE_CELLS {
                return None;
            }
            let key = (shape_hash(now), is_odd_at(time));
            if let Some(before) = times_by_shape.insert(key, time)
                && let Some(displacement) = offset_between(&run[before], now)
            {
                let cycle = Self::wound_back(&run[before..time], before, displacement);
                let first = &cycle.phases[0];
                let is_whole = cells.iter().all(|cell| first.binary_search(cell).is_ok());
                return is_whole.then_some(cycle);
            }
            run.push(stepper.step(now, is_odd_at(time)));
        }
        None
    }

    /// The cycle that goes through `lap` from generation `start` on.
    fn wound_back(lap: &[Vec<Cell>], start: usize, displacement: Place) -> Self {
        let period = lap.len() as i64;
        let phase = |time: i64| {
            let since = time - start as i64;
            let laps = since.div_euclid(period);
            let offset = (laps * displacement.0, laps * displacement.1);
            moved(&lap[since.rem_euclid(period) as usize], offset).collect()
        };
        Self::new((0..period).map(phase).collect(), displacement)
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

fn shape_hash(cells: &[Cell]) -> u64 {
    let mut hasher = FxHasher::default();
    for cell in moved(cells, (-cells[0].x, -cells[0].y)) {
        cell.hash(&mut hasher);
    }
    hasher.finish()
}

/// A cycle at a place: where one object would be at any time, earlier or later, if it were alone.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Shared among the parts that look alike.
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

    /// The part that is at time 0 as this one is at `time`.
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

    /// Enough to tell this part from the others of a pattern at that time.
    pub(crate) fn first_cell(&self, time: i64) -> Cell {
        self.at(time).next().expect("no phase is empty")
    }

    fn phase_and_place(&self, time: i64) -> (i64, Place) {
        let (time, period) = (time + self.phase, self.cycle.period() as i64);
        let (laps, (dx, dy)) = (time.div_euclid(period), self.cycle.displacement);
        let place = (self.place.0 + laps * dx, self.place.1 + laps * dy);
        (time.rem_euclid(period), place)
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

/// The cells of them all at that time, in no order.
pub(crate) fn cells_at(parts: &[Part], time: i64) -> impl Iterator<Item = Cell> {
    parts.iter().flat_map(move |part| part.at(time))
}
