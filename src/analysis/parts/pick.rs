//! Finds the object under the pointer, quickly enough for the window's thread.

use num_bigint::BigInt;
use num_integer::Integer;

use crate::analysis::parts::cycle::Part;
use crate::analysis::parts::glider::Glider;
use crate::analysis::parts::separate::{Separation, Ties};
use crate::analysis::parts::sparse::{Cell, Stepper, list, to_pattern};
use crate::analysis::parts::split::Splitter;
use crate::analysis::parts::tally::ObjectKinds;
use crate::analysis::parts::union_find::clusters;
use crate::analysis::{Object, is_odd};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};

/// How far from the pointer an object may reach.
const REACH: u64 = 80;
/// The pointer picks a cell that is at most this many cells away.
const SLACK: i64 = 2;

/// A spaceship in a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Ship {
    /// The ship, with its cells at their place in the pattern and with its own heading.
    pub object: Object,
    /// The column in which the ship's path crosses row 0, or the row of a horizontal ship. It is
    /// measured at the middle of a glider, and at the left or top edge of any other ship. It stays
    /// the same as the ship flies.
    pub lane: BigInt,
    /// For a glider, the number of generations until its middle is in column 0.
    pub timing: Option<BigInt>,
}

impl Ship {
    pub(crate) fn new(part: &Part, origin: &Point, kinds: &mut ObjectKinds) -> Self {
        let (dx, dy) = part.cycle.displacement;
        let cells = (0..part.cycle.period() as i64).flat_map(|time| part.at(time));
        let glider = Glider::of(part);
        let lane = if let Some(glider) = glider {
            glider.lane(origin)
        } else if dy == 0 {
            &origin.y + cells.map(|cell| cell.y).min().unwrap_or(0)
        } else {
            // In units of 1/dy of a cell, a cell's line crosses row 0 at x * dy - y * dx.
            let (dx, dy) = (dx * dy.signum(), dy.abs());
            let least = cells.map(|cell| cell.x * dy - cell.y * dx).min();
            (&origin.x * dy - &origin.y * dx + least.unwrap_or(0)).div_floor(&dy.into())
        };
        Self {
            object: kinds.object(part, origin),
            lane,
            timing: glider.map(|glider| glider.timing(origin)),
        }
    }
}

fn distance(a: Cell, (x, y): (i64, i64)) -> i64 {
    (a.x - x).abs().max((a.y - y).abs())
}

/// The cells around the pointer, counted from it. The target is the nearest of them.
struct Pointing {
    cells: Vec<Cell>,
    target: Cell,
}

impl Pointing {
    fn at(snapshot: &Snapshot, place: &Point, reach: u64) -> Option<Self> {
        let around = |reach| {
            let square = Rect::spanning(place, place).grown(reach);
            list(&snapshot.pattern().cropped(&square), place)
        };
        let near = around(SLACK as u64)?.into_iter();
        let target = near.min_by_key(|cell| distance(*cell, (0, 0)))?;
        Some(Self {
            cells: around(reach)?,
            target,
        })
    }

    /// Returns how many generations of these cells can be followed within a frame.
    fn look(&self) -> u64 {
        if self.cells.len() < 1500 { 32 } else { 4 }
    }

    /// Returns the part that holds the target, if it is a spaceship or lies apart from all active
    /// cells.
    fn part(&self, snapshot: &Snapshot) -> Option<Part> {
        const MAX_STEPPED_CELLS: usize = 100_000;
        let stepped = std::cell::Cell::new(0);
        let may_step = |cells| {
            stepped.set(stepped.get() + cells);
            stepped.get() < MAX_STEPPED_CELLS
        };
        let mut splitter = Splitter::new(snapshot.rule());
        let split = splitter.split(&self.cells, is_odd(snapshot), self.look(), may_step);
        let ships = split.involved.into_iter().filter(Part::is_ship);
        ships
            .chain(split.free)
            .find(|part| part.at(0).any(|cell| cell == self.target))
    }

    /// Returns the cells that are linked to the target by a chain of shared neighbours.
    fn cluster(&self, range: u32) -> Vec<Cell> {
        const LONGEST_STEP: i64 = 4;
        let mut clusters =
            clusters(&self.cells, LONGEST_STEP.min(2 * i64::from(range))).into_iter();
        clusters
            .find(|cluster| cluster.contains(&self.target))
            .unwrap_or_default()
    }

    /// Returns all the cells that soon interact with the target.
    fn group(&self, snapshot: &Snapshot) -> Vec<Cell> {
        let stepper = Stepper::new(&snapshot.rule().on(None));
        let mut separation = Separation::new(&self.cells, &stepper, is_odd(snapshot));
        for _ in 0..self.look() {
            separation.step(Ties::AnyPrevention);
        }
        let mut groups = separation.group_first(self.cells.iter().copied());
        let index = groups.iter().position(|group| group.contains(&self.target));
        let members = index.map_or_else(Vec::new, |index| groups.swap_remove(index));
        // A spark has no descendants to tie it to its object.
        let is_beside = |cell: &Cell| {
            members
                .iter()
                .any(|member| distance(*cell, member.place()) <= 2)
        };
        let is_spark = |group: &Vec<Cell>| {
            group.iter().any(is_beside) && stepper.step(group, is_odd(snapshot)).is_empty()
        };
        let sparks: Vec<Cell> = groups.into_iter().filter(is_spark).flatten().collect();
        [members, sparks].concat()
    }
}

impl Pattern {
    /// Returns the first cell in reading order that is not dead.
    #[doc(hidden)]
    pub fn first_cell(&self) -> Option<Point> {
        let bounds = self.bounds()?;
        let top_row = Rect::sized(bounds.top_left().clone(), bounds.width(), 1)?;
        Some(self.cropped(&top_row).bounds()?.top_left().clone())
    }
}

impl Snapshot {
    /// Returns the cells of the one object at or next to `cell`. That is a spaceship or anything
    /// else that repeats by itself, or failing that, all the cells that soon interact with that
    /// cell.
    pub fn object_at(&self, cell: &Point) -> Option<Pattern> {
        let near = self.plain_around(cell, REACH);
        let pointing = Pointing::at(&near, cell, REACH)?;
        let cells = if !near.rule().is_separable() {
            pointing.cluster(near.rule().range())
        } else if let Some(part) = pointing.part(&near) {
            part.at(0).collect()
        } else {
            pointing.group(&near)
        };
        Some(self.pattern().within(&to_pattern(cells, cell)))
    }

    /// Returns the small spaceship at or next to `cell`. This is quick enough to call at each move
    /// of the pointer.
    #[doc(hidden)]
    pub fn ship_at(&self, cell: &Point) -> Option<Ship> {
        const SHIP_REACH: u64 = 24;
        const MAX_CELLS: usize = 400;
        let near = self.plain_around(cell, SHIP_REACH);
        let pointing = Pointing::at(&near, cell, SHIP_REACH)?;
        if pointing.cells.len() > MAX_CELLS || !near.rule().is_separable() {
            return None;
        }
        let part = pointing.part(&near).filter(Part::is_ship)?;
        Some(Ship::new(&part, cell, &mut ObjectKinds::new(near.rule())))
    }

    /// Returns the spaceship at or next to `cell`, counted from there. The rule must be separable.
    pub(crate) fn ship_part_at(&self, cell: &Point) -> Option<Part> {
        let near = self.plain_around(cell, REACH);
        let part = Pointing::at(&near, cell, REACH)?.part(&near);
        part.filter(Part::is_ship)
    }

    /// Returns the live cells near a place, without their marks.
    fn plain_around(&self, cell: &Point, reach: u64) -> Snapshot {
        let square = Rect::spanning(cell, cell).grown(reach);
        let near = self.with_pattern(self.pattern().cropped(&square));
        near.plain()
    }
}
