//! Recognises a spaceship among a field's cells, in any rule, by running it alone.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::{Area, Field, Place};
use crate::motion::{self, Offset, Orbit, Phase};
use crate::pattern::set_bits;

/// Cells with no more than this many blank ones between them are tried as one ship, so that ships
/// in close formation are found together.
const FORMATION_GAP: i32 = 6;
/// The longest side of a ship. Larger ones are left to the analysis.
const LARGEST: i32 = 60;
/// The most shapes that are remembered.
const MAX_SHAPES: usize = 1 << 15;

/// A spaceship in all its phases. Places count from the top-left corner of its first phase.
pub(super) struct Ship {
    phases: Vec<Vec<Place>>,
    displacement: Place,
    /// An area that holds every phase if it moves at the ship's velocity.
    hull: Area,
}

impl Ship {
    fn new(phases: Vec<Vec<Place>>, displacement: Place) -> Option<Self> {
        let period = phases.len() as i32;
        let wound_back = |(cells, time): (&Vec<Place>, i32)| {
            let extent = Area::around(cells.iter().copied())?;
            Some(carried(extent, displacement, -time, period))
        };
        let each = phases.iter().zip(0..).filter_map(wound_back);
        Some(Self {
            hull: each.reduce(Area::union)?,
            phases,
            displacement,
        })
    }

    pub(super) fn period(&self) -> u32 {
        self.phases.len() as u32
    }

    /// Returns the velocity in cells a generation.
    pub(super) fn velocity(&self) -> (f64, f64) {
        let speed = |cells: i32| f64::from(cells) / f64::from(self.period());
        (speed(self.displacement.0), speed(self.displacement.1))
    }

    /// Returns the ship's cells at that age, and how far they are to be moved.
    pub(super) fn at(&self, age: u32) -> (&[Place], Place) {
        let displacement = (self.displacement.0.into(), self.displacement.1.into());
        let (phase, (dx, dy)) = motion::phase_at(age.into(), self.phases.len(), displacement);
        (&self.phases[phase], (dx as i32, dy as i32))
    }

    pub(super) fn hull_at(&self, age: u32) -> Area {
        let period = self.period() as i32;
        carried(self.hull, self.displacement, age as i32, period)
    }
}

/// Moves an area by `displacement` in each period for that time, and rounds it outward.
fn carried(area: Area, (dx, dy): Place, time: i32, period: i32) -> Area {
    // Nearly every ship has period 4, and a shift is far quicker than a division.
    let floor = |cells: i32| match period {
        4 => (cells * time) >> 2,
        _ => (cells * time).div_euclid(period),
    };
    Area {
        left: area.left + floor(dx),
        top: area.top + floor(dy),
        right: area.right - floor(-dx),
        bottom: area.bottom - floor(-dy),
    }
}

enum KnownShape {
    Ship(Rc<Ship>),
    NoShipWithin(u32),
}

/// Recognises ships, and remembers the shapes that it has tried. What it remembers never changes an
/// answer.
#[derive(Default)]
pub(super) struct ShipRecogniser {
    known: FxHashMap<Box<[u64]>, KnownShape>,
    rows: Vec<u64>,
}

impl ShipRecogniser {
    /// Returns the extent of the cells in or close to an area, if they are small and stand apart.
    /// If they do not, the error is the area that was looked through.
    pub(super) fn isolate(field: &Field, start: Area) -> Result<Area, Area> {
        let mut area = field.extent(start).ok_or(start)?;
        while area.longer_side() <= LARGEST {
            let around = field.extent(area.grown(FORMATION_GAP)).ok_or(area)?;
            if around == area {
                return Ok(area);
            }
            area = around;
        }
        Err(area)
    }

    /// Returns the ship that an isolated area holds, if its period is at most `limit`.
    pub(super) fn ship(
        &mut self,
        field: &Field,
        area: Area,
        limit: u32,
        trial_field: &mut Field,
    ) -> Option<Rc<Ship>> {
        field.read(area, &mut self.rows);
        match self.known.get(&self.rows[..]) {
            Some(KnownShape::Ship(ship)) => return (ship.period() <= limit).then(|| ship.clone()),
            Some(KnownShape::NoShipWithin(tried)) if *tried >= limit => return None,
            _ => {}
        }
        let ship = try_alone(&self.rows, limit, trial_field).map(Rc::new);
        if self.known.len() >= MAX_SHAPES {
            self.known.clear();
        }
        let known = ship
            .clone()
            .map_or(KnownShape::NoShipWithin(limit), KnownShape::Ship);
        self.known.insert(self.rows[..].into(), known);
        ship
    }
}

/// The cells of one generation on a field, as a word for each row of their extent.
struct Rows {
    extent: Area,
    rows: Vec<u64>,
}

impl Phase for Rows {
    fn shape_hash(&self) -> u64 {
        FxBuildHasher.hash_one(&self.rows)
    }

    fn offset_to(&self, later: &Self) -> Option<Offset> {
        let (from, to) = (self.extent, later.extent);
        (self.rows == later.rows)
            .then_some(((to.left - from.left).into(), (to.top - from.top).into()))
    }
}

/// Lists the live cells of some rows, whose top-left cell is given.
fn cells_of(rows: &[u64], (left, top): Place) -> Vec<Place> {
    let mut cells = Vec::with_capacity(64);
    for (row, y) in rows.iter().zip(top..) {
        cells.extend(set_bits(*row).map(|x| (left + x as i32, y)));
    }
    cells
}

/// Runs a shape alone on `trial_field`, and returns the ship that it is, if its period is at most
/// `limit`.
fn try_alone(shape: &[u64], limit: u32, trial_field: &mut Field) -> Option<Ship> {
    trial_field.load(&cells_of(shape, (0, 0)));
    let start = trial_field.extent(trial_field.bounds())?;
    let step = |last: &Rows| {
        trial_field.step(1).ok()?;
        let extent = trial_field.extent(last.extent.grown(1))?;
        (extent.longer_side() <= LARGEST).then(|| {
            let mut rows = Vec::new();
            trial_field.read(extent, &mut rows);
            Rows { extent, rows }
        })
    };
    let first = Rows {
        extent: start,
        rows: shape.to_vec(),
    };
    let orbit = motion::run_until_repeat(first, limit as usize, step).filter(Orbit::is_ship)?;
    let cells = |Rows { extent, rows }: &Rows| {
        cells_of(rows, (extent.left - start.left, extent.top - start.top))
    };
    let (dx, dy) = orbit.displacement;
    Ship::new(
        orbit.phases.iter().map(cells).collect(),
        (dx as i32, dy as i32),
    )
}
