//! What a settled pattern is made of, and since when.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Analysis;
use super::cycle::{Part, cells_at};
use super::meeting::Company;
use super::separate::{self, Separation, Ties};
use super::sparse::{Cell, Extent, Place, Stepper, lay_out, sorted, to_pattern};
use super::tally::{self, Kinds, Tally};
use super::{Object, is_odd};
use crate::engine::RunError;
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Board, Edges};

/// The most cells, over a period, that are followed to take a bulk apart.
const MAX_SEPARATED_CELLS: u64 = 1 << 24;

/// Things that each repeat, and have been shown never to meet.
pub(super) struct Ash {
    pub(super) parts: Vec<Part>,
    pub(super) bulk: Option<Bulk>,
    /// What the parts' places count from, and the generation that is their time 0.
    pub(super) origin: Point,
    pub(super) generation: BigInt,
}

/// Cells that are known to return as a whole, and whose phases are not kept.
pub(super) struct Bulk {
    pub(super) pattern: Pattern,
    pub(super) period: u64,
    pub(super) displacement: Place,
}

impl Ash {
    pub(super) fn time_of(&self, snapshot: &Snapshot) -> i64 {
        let time = snapshot.generation() - &self.generation;
        time.to_i64()
            .expect("no analysis goes on for 2^63 generations")
    }

    fn parts_at(&self, snapshot: &Snapshot) -> Pattern {
        to_pattern(cells_at(&self.parts, self.time_of(snapshot)), &self.origin)
    }
}

impl Analysis {
    /// Whether an earlier snapshot is just the ash, wound back to its generation.
    fn explains(&mut self, ash: &Ash, snapshot: &Snapshot) -> Result<bool, RunError> {
        let (pattern, time) = (snapshot.pattern(), ash.time_of(snapshot));
        let in_parts: usize = ash.parts.iter().map(|part| part.at(time).len()).sum();
        let Some(bulk) = &ash.bulk else {
            return Ok(
                pattern.population() == in_parts.into() && ash.parts_at(snapshot) == *pattern
            );
        };
        let parts = ash.parts_at(snapshot);
        let rest = snapshot.with_pattern(pattern.without(&parts));
        if rest.pattern().population() + in_parts != pattern.population()
            || rest.pattern().union(&parts) != *pattern
        {
            return Ok(false);
        }
        let (period, (dx, dy)) = (bulk.period as i64, bulk.displacement);
        let (laps, ahead) = (-time / period, (-time % period) as u64);
        let in_phase = self.after(&rest, ahead)?;
        Ok(in_phase
            .pattern()
            .translated(&Point::new(laps * dx, laps * dy))
            == bulk.pattern
            && *self.after(&in_phase, bulk.period - ahead)?.pattern()
                == rest.pattern().translated(&Point::new(dx, dy)))
    }

    /// The first generation from which the ash explains everything. `run` holds snapshots from the
    /// start to the ash's own.
    pub(super) fn first_settled(
        &mut self,
        ash: &Ash,
        run: &[Snapshot],
    ) -> Result<Snapshot, RunError> {
        let first = self.first_explained(ash, run)?;
        let (Some(last), false) = (run.last(), ash.parts.is_empty()) else {
            return Ok(first);
        };
        // Two objects can disturb one another in passing, and then go on as before.
        let company = Company::new(&ash.parts, &self.splitter.stepper, is_odd(last));
        let time = ash.time_of(&first);
        match company.last_contact(time as f64, 0) {
            None => Ok(first),
            Some(contact) => {
                let disturbed = self.after(&first, (contact.time + 1 - time) as u64)?;
                self.first_explained(ash, &[disturbed, last.clone()])
            }
        }
    }

    fn first_explained(&mut self, ash: &Ash, run: &[Snapshot]) -> Result<Snapshot, RunError> {
        let mut earlier = run.iter().rev().cloned();
        let mut settled = earlier.next().expect("a run has a start");
        let mut unsettled = loop {
            match earlier.next() {
                None => return Ok(settled),
                Some(snapshot) if self.explains(ash, &snapshot)? => settled = snapshot,
                Some(snapshot) => break snapshot,
            }
        };
        while let Some(gap @ 2..) = (settled.generation() - unsettled.generation()).to_u64() {
            let middle = self.after(&unsettled, gap / 2)?;
            if self.explains(ash, &middle)? {
                settled = middle;
            } else {
                unsettled = middle;
            }
        }
        Ok(settled)
    }

    /// The objects of a snapshot that the ash explains.
    pub(super) fn objects(&mut self, ash: &Ash, snapshot: &Snapshot) -> Result<Objects, RunError> {
        let time = ash.time_of(snapshot);
        let mut objects = Objects {
            parts: ash.parts.iter().map(|part| part.after(time)).collect(),
            others: Vec::new(),
            origin: ash.origin.clone(),
            board: snapshot.rule().board(),
        };
        let Some(bulk) = &ash.bulk else {
            return Ok(objects);
        };
        let rest = snapshot.with_pattern(snapshot.pattern().without(&ash.parts_at(snapshot)));
        match (lay_out(&rest), objects.board) {
            (None, _) => objects.others.push(self.as_one_object(&rest, bulk)?),
            (Some((origin, cells)), Some(board)) => {
                objects.origin = origin;
                self.separate_on_board(&rest, &cells, board, bulk.period, &mut objects);
            }
            (Some((origin, cells)), None) => {
                let offset = &origin - &objects.origin;
                let offset = (
                    offset.x.to_i64().unwrap_or(0),
                    offset.y.to_i64().unwrap_or(0),
                );
                let is_odd = is_odd(snapshot);
                let groups = if bulk.period * cells.len() as u64 <= MAX_SEPARATED_CELLS {
                    separate::objects(&cells, bulk.period, &self.splitter.stepper, is_odd)
                } else {
                    vec![cells]
                };
                for group in groups {
                    if let Some(parts) = self.splitter.exactly(&group, is_odd, bulk.period) {
                        objects
                            .parts
                            .extend(parts.iter().map(|part| part.moved(offset)));
                    } else {
                        let alone = rest.with_pattern(to_pattern(group, &origin));
                        objects.others.push(self.as_one_object(&alone, bulk)?);
                    }
                }
            }
        }
        Ok(objects)
    }

    /// Some of a bulk, which may repeat sooner than the whole.
    fn as_one_object(&mut self, cells: &Snapshot, bulk: &Bulk) -> Result<Object, RunError> {
        let (dx, dy) = bulk.displacement;
        for period in (1..=bulk.period).filter(|period| bulk.period.is_multiple_of(*period)) {
            let laps = (bulk.period / period) as i64;
            let offset = Point::new(dx / laps, dy / laps);
            if *self.after(cells, period)?.pattern() == cells.pattern().translated(&offset) {
                return self.named(cells, period, (dx / laps, dy / laps));
            }
        }
        self.named(cells, bulk.period, bulk.displacement)
    }

    /// A board's period can be vast, so its cells are followed only briefly. A group that does not
    /// repeat on the plane needs the board, and has the board's period.
    fn separate_on_board(
        &mut self,
        snapshot: &Snapshot,
        cells: &[Cell],
        board: Board,
        period: u64,
        objects: &mut Objects,
    ) {
        const LOOKS: [u64; 2] = [8, 128];
        const LONGEST_PERIOD: u64 = 1200;
        let stepper = Stepper::new(snapshot.rule());
        let mut separation = Separation::new(cells, &stepper, is_odd(snapshot));
        for look in LOOKS {
            for _ in 0..look {
                separation.step(Ties::AnyPrevention);
            }
            let elapsed: u64 = LOOKS.iter().filter(|&&other| other <= look).sum();
            let limit = if look == LOOKS[0] {
                look / 2
            } else {
                period.clamp(60, LONGEST_PERIOD)
            };
            (objects.parts, objects.others) = (Vec::new(), Vec::new());
            for group in separation.groups_now() {
                let group = unwrapped(group, board);
                match self.splitter.exactly(&group, is_odd(snapshot), limit) {
                    Some(parts) => {
                        let wound_back = parts.iter().map(|part| part.after(-(elapsed as i64)));
                        objects.parts.extend(wound_back);
                    }
                    None => objects.others.push(Object {
                        period,
                        displacement: (0, 0),
                        apgcode: None,
                        pattern: to_pattern(group, &objects.origin),
                    }),
                }
            }
            if objects.others.is_empty() {
                break;
            }
        }
    }
}

/// The objects of one snapshot.
pub(super) struct Objects {
    pub(super) parts: Vec<Part>,
    /// Those that are too large to be parts, or that need a board. Each is at its place.
    pub(super) others: Vec<Object>,
    pub(super) origin: Point,
    board: Option<Board>,
}

impl Objects {
    pub(super) fn tallies(self, kinds: &mut Kinds) -> Vec<Tally> {
        let mut tallies = kinds.tallies(&self.parts, 0, &self.origin);
        for object in self.others {
            if let Some(place) = object.pattern.bounds() {
                tally::add(&mut tallies, object, place);
            }
        }
        tallies.sort_by_key(|tally| Reverse(tally.places.len()));
        if let Some(board) = self.board {
            for place in tallies.iter_mut().flat_map(|tally| &mut tally.places) {
                *place = onto_board(place, board);
            }
        }
        tallies
    }
}

/// Puts together an object that lies across a torus's join.
fn unwrapped(cells: Vec<Cell>, board: Board) -> Vec<Cell> {
    let Some(extent) = Extent::of(cells.iter().copied()).filter(|_| board.edges() == Edges::Torus)
    else {
        return cells;
    };
    let lap = |at: i64, span: i64, side: u64| {
        let side = side as i64;
        if 2 * span > side && 2 * at < side {
            side
        } else {
            0
        }
    };
    sorted(cells.into_iter().map(|cell| {
        cell.moved((
            lap(cell.x, extent.last.0 - extent.first.0, board.width()),
            lap(cell.y, extent.last.1 - extent.first.1, board.height()),
        ))
    }))
}

/// Brings back a place that was worked out as if the board went on.
fn onto_board(place: &Rect, board: Board) -> Rect {
    match board.resolve(place.top_left()) {
        Some(corner) => place.translated(&(&corner - place.top_left())),
        None => place.clone(),
    }
}
