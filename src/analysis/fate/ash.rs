//! Finds the objects of a settled pattern, and the generation at which it settled.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::board::BoardStepper;
use super::recurrence::{Recurrence, returned};
use crate::analysis::Analysis;
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::separate;
use crate::analysis::parts::sparse::{Place, lay_out, to_pattern};
use crate::analysis::parts::tally::{self, ObjectKinds, Tally};
use crate::analysis::{Object, is_odd};
use crate::engine::RunError;
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::Board;

/// A bulk is separated into objects only if its population times its period is at most this.
const MAX_SEPARATED_CELLS: u64 = 1 << 24;

/// A settled pattern: things that each repeat, and that have been shown never to meet.
pub(crate) struct Ash {
    pub(crate) parts: Vec<Part>,
    pub(crate) bulk: Option<Bulk>,
    /// The point from which the parts' places are counted.
    pub(crate) origin: Point,
    /// The generation that is time 0 for the parts.
    pub(crate) generation: BigInt,
}

/// Cells that are known to return as a whole. Unlike a `Part`, a bulk keeps only one phase, so it
/// can be very large.
pub(crate) struct Bulk {
    pub(crate) pattern: Pattern,
    pub(crate) period: u64,
    pub(crate) displacement: Place,
}

impl Bulk {
    pub(crate) fn recurrence(&self) -> Recurrence {
        Recurrence {
            period: self.period,
            displacement: self.displacement,
        }
    }
}

impl Ash {
    /// Returns the bulk, if the ash has no parts beside it.
    pub(crate) fn whole(&self) -> Option<&Bulk> {
        self.bulk.as_ref().filter(|_| self.parts.is_empty())
    }

    pub(crate) fn time_of(&self, snapshot: &Snapshot) -> i64 {
        let time = snapshot.generation() - &self.generation;
        time.to_i64()
            .expect("no analysis goes on for 2^63 generations")
    }

    fn parts_at(&self, snapshot: &Snapshot) -> Pattern {
        to_pattern(cells_at(&self.parts, self.time_of(snapshot)), &self.origin)
    }
}

impl Analysis {
    /// Returns whether an earlier snapshot is exactly the ash, wound back to that snapshot's
    /// generation.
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

    /// Returns the first generation from which the pattern is nothing but the ash. `run` holds
    /// snapshots in order, from the start to the ash's own generation.
    pub(crate) fn first_settled(
        &mut self,
        ash: &Ash,
        run: &[Snapshot],
    ) -> Result<Snapshot, RunError> {
        if let Some(bulk) = ash.whole() {
            return self.first_repeating(run, bulk.period);
        }
        let first = self.first_explained(ash, run)?;
        let (Some(last), false) = (run.last(), ash.parts.is_empty()) else {
            return Ok(first);
        };
        // Two objects can disturb one another in passing, and then go on as before.
        let parts_now = PartsAtMoment::new(&ash.parts, &self.splitter.stepper, is_odd(last));
        let time = ash.time_of(&first);
        match parts_now.last_contact(time as f64, 0) {
            None => Ok(first),
            Some(contact) => {
                let disturbed = self.after(&first, (contact.time + 1 - time) as u64)?;
                self.first_explained(ash, &[disturbed, last.clone()])
            }
        }
    }

    /// Bisects the run for the first generation that returns after `period`, given that the last
    /// one does. A second copy is kept one period ahead, so that a long period is not run again for
    /// every try.
    fn first_repeating(&mut self, run: &[Snapshot], period: u64) -> Result<Snapshot, RunError> {
        let (mut unsettled, mut settled) = (run[0].clone(), run[run.len() - 1].clone());
        let mut ahead = self.after(&unsettled, period)?;
        if returned(&unsettled, &ahead).is_some() {
            return Ok(unsettled);
        }
        while let Some(gap @ 2..) = (settled.generation() - unsettled.generation()).to_u64() {
            let middle = self.after(&unsettled, gap / 2)?;
            let later = if period <= gap / 2 {
                self.after(&middle, period)?
            } else {
                self.after(&ahead, gap / 2)?
            };
            if returned(&middle, &later).is_some() {
                settled = middle;
            } else {
                (unsettled, ahead) = (middle, later);
            }
        }
        Ok(settled)
    }

    /// Bisects the run for the first generation that is exactly the ash, wound back.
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

    /// Separates a snapshot into objects. The snapshot must be the ash at some generation.
    pub(crate) fn objects(&mut self, ash: &Ash, snapshot: &Snapshot) -> Result<Objects, RunError> {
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
            (None, None) => objects.others.push(self.as_one_object(&rest, bulk)?),
            (laid_out, Some(board)) => {
                let on_board = BoardStepper::new(&rest, board, &self.budget);
                let found = laid_out.and_then(|(origin, cells)| {
                    objects.origin = origin;
                    on_board.objects(&cells, bulk.period, &objects.origin, &mut self.splitter)
                });
                self.budget.check_cancelled()?;
                (objects.parts, objects.others) = found.unwrap_or_else(|| {
                    let whole = Object::needing_board(rest.pattern().clone(), bulk.recurrence());
                    (Vec::new(), vec![whole])
                });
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

    /// Names some of a bulk's cells as one object. Their period may be a divisor of the bulk's.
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
}

/// The objects of one snapshot.
pub(crate) struct Objects {
    pub(crate) parts: Vec<Part>,
    /// The objects that are too large to be parts, or that need a board. Their cells are at their
    /// places in the snapshot.
    pub(crate) others: Vec<Object>,
    pub(crate) origin: Point,
    board: Option<Board>,
}

impl Objects {
    pub(crate) fn tallies(self, kinds: &mut ObjectKinds) -> Vec<Tally> {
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

/// Moves a rectangle back onto the board. Its place was worked out as if the board had no edges.
fn onto_board(place: &Rect, board: Board) -> Rect {
    match board.resolve(place.top_left()) {
        Some(corner) => place.translated(&(&corner - place.top_left())),
        None => place.clone(),
    }
}
