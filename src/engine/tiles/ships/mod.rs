//! Follows the spaceships that have been taken out of the tiles.
//!
//! A ship that is alone is only a kind, a place and a start time, from which its cells follow at
//! any generation. So it is *lifted* out of the tiles, which then sleep, and costs nothing until it
//! *lands*: until it is put back, exactly as it would have been.
//!
//! Each ship is *due* at the first generation in which it may touch another ship, or an *obstacle*,
//! which is a tile with cells in it. The fleet is told of every new obstacle, and brings those
//! times forward. A ship lands before it is due, and is then an obstacle to the others. Landing too
//! early is never wrong, so all the geometry is in boxes, and nothing is assumed about the rule.

mod course;
mod kind;

use std::sync::Arc;

use crate::engine::kernel::Kernel;
use crate::pattern::Pattern;
pub(super) use course::Course;
pub(super) use kind::Placed;
use kind::{Recogniser, ShipKind};

/// Ships fly only within two to this power of the origin, and for as many generations after the
/// cells were loaded. Anything further is for HashLife.
pub(super) const RANGE_BITS: u32 = 44;
const END_OF_FLIGHT: u64 = 1 << RANGE_BITS;
/// A new ship is compared with all the others, so without a limit a gun would slow down for ever.
const MOST_SHIPS: usize = 8192;
/// The comparisons of two ships that cost as much as a visit to a tile.
const COMPARISONS_PER_VISIT: usize = 16;

struct Ship {
    kind: Arc<ShipKind>,
    /// The generation at which the ship was lifted. Its corner was then at `corner`.
    start: u64,
    corner: (i64, i64),
    course: Course,
    lane: f64,
    due: u64,
}

impl Ship {
    fn at(&self, now: u64) -> Placed {
        self.kind.after(now - self.start, self.corner)
    }
}

/// The ships of one velocity, in order of their lanes.
struct Convoy {
    velocity: [f64; 2],
    greatest_reach: f64,
    ships: Vec<Ship>,
}

#[derive(Default)]
pub(super) struct Fleet {
    recogniser: Recogniser,
    convoys: Vec<Convoy>,
    count: usize,
    /// The number of generations since the cells were loaded.
    now: u64,
    /// The generation at which the first ship is due, if there are any ships.
    first_due: u64,
}

impl Fleet {
    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn has_room(&self) -> bool {
        self.count < MOST_SHIPS && self.now < END_OF_FLIGHT
    }

    pub(super) fn bytes(&self) -> usize {
        self.count * size_of::<Ship>()
    }

    /// Drops every ship, and starts the clock again.
    pub(super) fn clear(&mut self) {
        *self = Self {
            recogniser: std::mem::take(&mut self.recogniser),
            ..Self::default()
        };
    }

    pub(super) fn advance(&mut self, generations: u64) {
        self.now = self.now.saturating_add(generations);
    }

    /// Returns the generations for which no ship needs to land.
    pub(super) fn time_clear(&self) -> u64 {
        if self.is_empty() {
            u64::MAX
        } else {
            self.first_due - self.now
        }
    }

    /// Takes the cells if they are a ship, and says whether it did. The fleet must then be told of
    /// every obstacle again. What it cost, in visits to tiles, is added to `work`.
    pub(super) fn lift(&mut self, cells: &Placed, kernel: &Kernel, work: &mut usize) -> bool {
        let Some(kind) = self.recogniser.kind_of(&cells.shape, kernel, work) else {
            return false;
        };
        let course = kind.course.through(cells.corner, self.now);
        let velocity = course.velocity;
        let meetings = self
            .ships()
            .filter_map(|it| it.course.meets(&course, self.now));
        let due = meetings.fold(END_OF_FLIGHT, u64::min);
        *work += self.count / COMPARISONS_PER_VISIT;

        self.first_due = if self.is_empty() {
            due
        } else {
            self.first_due.min(due)
        };
        self.count += 1;
        let ship = Ship {
            kind,
            start: self.now,
            corner: cells.corner,
            course,
            lane: course.lane(velocity),
            due,
        };
        let convoy = self.convoy(velocity);
        convoy.greatest_reach = convoy.greatest_reach.max(course.reach(velocity));
        let place = convoy.ships.partition_point(|it| it.lane < ship.lane);
        convoy.ships.insert(place, ship);
        true
    }

    fn convoy(&mut self, velocity: [f64; 2]) -> &mut Convoy {
        let known = self.convoys.iter().position(|it| it.velocity == velocity);
        let at = known.unwrap_or_else(|| {
            self.convoys.push(Convoy {
                velocity,
                greatest_reach: 0.0,
                ships: Vec::new(),
            });
            self.convoys.len() - 1
        });
        &mut self.convoys[at]
    }

    /// Makes sure that every ship is due before it reaches that box.
    pub(super) fn warn_of(&mut self, obstacle: &Course) {
        for convoy in &mut self.convoys {
            let lane = obstacle.lane(convoy.velocity);
            let reach = obstacle.reach(convoy.velocity) + convoy.greatest_reach;
            let first = convoy.ships.partition_point(|it| it.lane < lane - reach);
            let near = convoy.ships[first..].iter_mut();
            for ship in near.take_while(|it| it.lane <= lane + reach) {
                if let Some(time) = ship.course.meets(obstacle, self.now) {
                    ship.due = ship.due.min(time);
                    self.first_due = self.first_due.min(time);
                }
            }
        }
    }

    /// Removes and returns the ships that cannot fly for that many more generations.
    pub(super) fn land(&mut self, generations: u64) -> Vec<Placed> {
        let (now, mut landed) = (self.now, Vec::new());
        for convoy in &mut self.convoys {
            let due = convoy.ships.extract_if(.., |it| it.due < now + generations);
            landed.extend(due.map(|ship| ship.at(now)));
        }
        self.convoys.retain(|convoy| !convoy.ships.is_empty());
        self.count -= landed.len();
        self.first_due = self.ships().map(|it| it.due).fold(END_OF_FLIGHT, u64::min);
        landed
    }

    /// Returns the cells of all the ships.
    pub(super) fn pattern(&self) -> Pattern {
        let ships: Vec<Placed> = self.ships().map(|ship| ship.at(self.now)).collect();
        Pattern::from_cells(ships.iter().flat_map(Placed::cells))
    }

    fn ships(&self) -> impl Iterator<Item = &Ship> {
        self.convoys.iter().flat_map(|convoy| &convoy.ships)
    }
}
