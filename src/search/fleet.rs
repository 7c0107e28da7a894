//! Follows the spaceships that are *lifted* out of a field, which cost almost nothing while they
//! fly.
//!
//! No ship is ever assumed to have escaped. Each holds a *corridor*, which is all that it could
//! affect in the next few generations. If a cell appears there, or another ship is about to come
//! close, it *lands*: its cells are put back, before anything can have touched them.

use std::rc::Rc;

use super::ship::Ship;
use crate::engine::{Area, Field, OutOfRoom, Place};
use crate::motion::Interval;

/// The generations that one corridor lasts while the ship is near the field's cells. It is a whole
/// number of steps.
const CORRIDOR_GENERATIONS: u32 = 32;
/// If nothing is changing within this many cells of a corridor, the corridor is safe for as many
/// generations.
const CALM: u32 = 12;
/// Cells affect one another from two places apart.
const REACH: i32 = 2;
/// The field is seen only between steps, and its cells may spread during one.
const CLEARANCE: i32 = REACH + Field::STEP as i32 - 1;

struct Flight {
    ship: Rc<Ship>,
    /// The ship's top-left corner when it was lifted, in generation `since`.
    corner: Place,
    since: u32,
    corridor: Area,
    /// The generation at which the corridor ends.
    until: u32,
    /// The generation at which the flight must next be looked at, unless a ship lands or is lifted.
    due: u32,
    /// No other ship comes within reach before this generation.
    meets_at: Option<u32>,
}

impl Flight {
    fn hull_at(&self, generation: u32) -> Area {
        let age = generation - self.since;
        self.ship.hull_at(age).moved(self.corner)
    }

    /// Returns the first generation at which the two ships could be within reach, if there is any.
    fn meeting(&self, other: &Self, now: u32) -> Option<u32> {
        let (a, b) = (self.hull_at(now).grown(REACH), other.hull_at(now));
        let (own, others) = (self.ship.velocity(), other.ship.velocity());
        let axes = [
            (own.0 - others.0, b.left - a.right, b.right - a.left),
            (own.1 - others.1, b.top - a.bottom, b.bottom - a.top),
        ];
        let mut times = Interval::FUTURE;
        for (speed, least, most) in axes {
            // An area's far edges are outside it, so these bounds have a cell to spare. That covers
            // rounding, which ships that keep pace along this axis do not suffer.
            let spare = i32::from(speed == 0.0);
            let overlap =
                Interval::of_overlap(speed, (least + spare).into(), (most - spare).into());
            times = times.intersection(overlap?)?;
        }
        Some(now.saturating_add(times.from as u32))
    }

    /// Says whether the ship can fly through the next step, and sets when that must be asked again.
    fn may_fly(&mut self, field: &Field, now: u32) -> bool {
        let is_new = now >= self.until;
        if is_new {
            let hull = self.hull_at(now).grown(CLEARANCE);
            // Neither the ship nor the field's cells can be faster than light.
            let out_of_reach = field.bounds().gap_to(hull) as u32 / 2;
            let until_meeting = self
                .meets_at
                .map_or(u32::MAX, |time| time.saturating_sub(now));
            let safe = out_of_reach.min(until_meeting) / Field::STEP * Field::STEP;
            if safe >= CORRIDOR_GENERATIONS {
                self.due = now + safe;
                return true;
            } else if until_meeting < CORRIDOR_GENERATIONS {
                return false;
            }
            self.until = now + CORRIDOR_GENERATIONS;
            self.corridor = hull.union(self.hull_at(self.until).grown(CLEARANCE));
        }
        let is_calm = !field.may_have_changed(self.corridor.grown(CALM as i32));
        self.due = self
            .until
            .min(now + Field::STEP + if is_calm { CALM } else { 0 });
        (is_calm && !is_new) || field.is_blank(self.corridor)
    }

    fn has_left(&self, bounds: Area, now: u32) -> bool {
        let (hull, (dx, dy)) = (self.hull_at(now), self.ship.velocity());
        (dx >= 0.0 && hull.left >= bounds.right)
            || (dx <= 0.0 && hull.right <= bounds.left)
            || (dy >= 0.0 && hull.top >= bounds.bottom)
            || (dy <= 0.0 && hull.bottom <= bounds.top)
    }
}

#[derive(Default)]
pub(super) struct Fleet {
    flights: Vec<Flight>,
    /// No flight is due before this generation.
    due: u32,
}

impl Fleet {
    pub(super) fn clear(&mut self) {
        self.flights.clear();
        self.due = u32::MAX;
    }

    pub(super) fn len(&self) -> usize {
        self.flights.len()
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = &Ship> {
        self.flights.iter().map(|flight| &*flight.ship)
    }

    /// Returns the place at which the latest ship was lifted.
    pub(super) fn last_departure(&self) -> Option<Place> {
        self.flights.last().map(|flight| flight.corner)
    }

    /// Takes the ship that fills `area` out of the field, unless it is about to meet another.
    pub(super) fn lift(&mut self, field: &mut Field, ship: Rc<Ship>, area: Area, now: u32) {
        let mut new = Flight {
            ship,
            corner: (area.left, area.top),
            since: now,
            corridor: area,
            until: now,
            due: now,
            meets_at: None,
        };
        let meetings = self.flights.iter().map(|other| new.meeting(other, now));
        new.meets_at = meetings.flatten().min();
        if let Some(first) = new.meets_at {
            if first < now + CORRIDOR_GENERATIONS {
                return;
            }
            for other in &mut self.flights {
                let times = [other.meets_at, new.meeting(other, now)];
                other.meets_at = times.into_iter().flatten().min();
                other.due = now;
            }
        }
        field.erase(area);
        self.flights.push(new);
        self.due = now;
    }

    /// Lands the ships that cannot fly through the next step. It must be called before every step.
    #[inline]
    pub(super) fn tend(&mut self, field: &mut Field, now: u32) -> Result<(), OutOfRoom> {
        while now >= self.due {
            let must_land = |flight: &mut Flight| now >= flight.due && !flight.may_fly(field, now);
            if let Some(index) = self.flights.iter_mut().position(must_land) {
                self.land(index, field, now)?;
            }
            let times = self.flights.iter().map(|flight| flight.due);
            self.due = times.min().unwrap_or(u32::MAX);
        }
        Ok(())
    }

    fn land(&mut self, index: usize, field: &mut Field, now: u32) -> Result<(), OutOfRoom> {
        let flight = &self.flights[index];
        let (cells, (dx, dy)) = flight.ship.at(now - flight.since);
        field.add(cells, (flight.corner.0 + dx, flight.corner.1 + dy))?;
        let landed = self.flights.remove(index);
        for index in 0..self.flights.len() {
            // The ship that landed may now be in this one's way.
            self.flights[index].due = now;
            let flight = &self.flights[index];
            if flight.meets_at.is_some() && landed.meets_at.is_some() {
                let others = self.flights[..index]
                    .iter()
                    .chain(&self.flights[index + 1..]);
                let first = others.filter_map(|other| flight.meeting(other, now)).min();
                self.flights[index].meets_at = first;
            }
        }
        Ok(())
    }

    /// Returns the generation up to which the fleet needs no tending.
    pub(super) fn due(&self) -> u32 {
        self.due
    }

    pub(super) fn expects_meeting(&self) -> bool {
        self.flights.iter().any(|flight| flight.meets_at.is_some())
    }

    /// Says whether no ship can ever meet another, or any cell that stays within the field's
    /// bounds.
    pub(super) fn has_left(&self, field: &Field, now: u32) -> bool {
        let bounds = field.bounds().grown(CLEARANCE);
        !self.expects_meeting() && self.flights.iter().all(|one| one.has_left(bounds, now))
    }
}
