//! Keeps the free gliders, and says when each comes near a core.
//!
//! For each heading the plane is cut into diagonal corridors. A corridor keeps its gliders in
//! order, and the cores beside it, and has one alarm, which is set for the next time that a glider
//! reaches a core. A glider's *lane* is its position across its heading, and its *place* is its
//! position along it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::blocks::SIDE;
use super::glider::{Course, FRAME, Glider, Heading, Shape};

/// The number of lanes in a corridor.
const WIDTH: i64 = 32;
/// What a cycle adds to a glider's place.
const SPEED: i64 = 2;

/// How far a glider must be from the middle of a core, along x or y, to be safe for a round.
///
/// A core's cells lie within half a block and a frame of its middle. What they do spreads by a cell
/// in each generation, and a round has as many of those as a block has cells on a side. Meanwhile
/// the glider comes a quarter of that nearer, or goes nearly as much further.
const CLEAR_AT_REST: i64 = SIDE as i64 / 2 + FRAME + SIDE as i64;
const CLEAR_COMING: i64 = CLEAR_AT_REST + SIDE as i64 / 4;
const CLEAR_GOING: i64 = CLEAR_AT_REST - (SIDE as i64 / 4 - 1);
/// These are the same distances in places and lanes, which are sums and differences of x and y.
const BEFORE: i64 = 2 * CLEAR_COMING;
const AFTER: i64 = 2 * CLEAR_GOING;
const BESIDE: i64 = CLEAR_COMING + CLEAR_GOING;

/// A heading, and a lane divided by the width.
type CorridorKey = (Heading, i64);

/// A glider in its corridor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Flier {
    /// The glider's place in cycle 0.
    start: i64,
    lane: i64,
    shape: Shape,
}

impl Flier {
    fn of(glider: Glider) -> (CorridorKey, Self) {
        let Course { x, y, heading } = glider.course;
        let (lane, start) = lane_and_place(heading, (x, y));
        let shape = glider.shape;
        let key = (heading, lane.div_euclid(WIDTH));
        (key, Self { start, lane, shape })
    }

    fn glider(self, heading: Heading) -> Glider {
        let (dx, dy) = heading.velocity();
        let x = dx * (self.start + self.lane) / 2;
        let y = dy * (self.start - self.lane) / 2;
        Glider {
            course: Course { x, y, heading },
            shape: self.shape,
        }
    }

    /// Returns a bound that sorts before every glider with that start.
    fn bound(start: i64) -> Self {
        Self {
            start,
            lane: i64::MIN,
            shape: Shape::FIRST,
        }
    }

    /// Returns the first cycle in which the glider is near the core at that place.
    fn arrival(self, core: i64) -> i64 {
        (core - BEFORE - self.start + SPEED - 1).div_euclid(SPEED)
    }
}

fn lane_and_place(heading: Heading, (x, y): (i64, i64)) -> (i64, i64) {
    let (dx, dy) = heading.velocity();
    (dx * x - dy * y, dx * x + dy * y)
}

/// Lists the corridors beside a core with that middle, and the core's place in each.
fn corridors_beside(middle: (i64, i64)) -> impl Iterator<Item = (CorridorKey, i64)> {
    Heading::ALL.into_iter().flat_map(move |heading| {
        let (lane, place) = lane_and_place(heading, middle);
        ((lane - BESIDE).div_euclid(WIDTH)..=(lane + BESIDE).div_euclid(WIDTH))
            .map(move |corridor| ((heading, corridor), place))
    })
}

#[derive(Default)]
struct Corridor {
    fliers: BTreeSet<Flier>,
    /// The number of cores at each place.
    cores: BTreeMap<i64, u32>,
    /// The cycle before which no glider is near a core.
    alarm: Option<i64>,
}

impl Corridor {
    /// Returns the place of the first core that the glider has not left behind.
    fn next_core(&self, flier: Flier, now: i64) -> Option<i64> {
        let mut ahead = self.cores.range(flier.start + SPEED * now - AFTER..);
        ahead.next().map(|(&place, _)| place)
    }

    /// Returns the foremost glider that is behind that place.
    fn last_before(&self, place: i64, now: i64) -> Option<Flier> {
        let mut behind = self.fliers.range(..Flier::bound(place - SPEED * now));
        behind.next_back().copied()
    }

    fn wake_by(&mut self, cycle: i64, key: CorridorKey, alarms: &mut Alarms) {
        if self.alarm.is_none_or(|alarm| cycle < alarm) {
            if let Some(later) = self.alarm.replace(cycle) {
                alarms.remove(&(later, key));
            }
            alarms.insert((cycle, key));
        }
    }

    fn is_unused(&self) -> bool {
        self.fliers.is_empty() && self.cores.is_empty() && self.alarm.is_none()
    }
}

type Alarms = BTreeSet<(i64, CorridorKey)>;

#[derive(Default)]
pub(super) struct Corridors {
    corridors: FxHashMap<CorridorKey, Corridor>,
    alarms: Alarms,
    glider_count: usize,
}

impl Corridors {
    pub(super) fn glider_count(&self) -> usize {
        self.glider_count
    }

    pub(super) fn corridor_count(&self) -> usize {
        self.corridors.len()
    }

    pub(super) fn gliders(&self) -> impl Iterator<Item = Glider> {
        self.corridors.iter().flat_map(|(&(heading, _), corridor)| {
            (corridor.fliers.iter()).map(move |flier| flier.glider(heading))
        })
    }

    /// Returns the cycle before which no glider is near a core.
    pub(super) fn next_alarm(&self) -> Option<i64> {
        self.alarms.first().map(|&(cycle, _)| cycle)
    }

    /// Returns the last cycle in which the glider will be near the core that it is near now, if
    /// there is such a core.
    pub(super) fn near_until(&self, glider: Glider, now: i64) -> Option<i64> {
        let (key, flier) = Flier::of(glider);
        let core = self.corridors.get(&key)?.next_core(flier, now)?;
        (flier.arrival(core) <= now).then(|| (core + AFTER - flier.start).div_euclid(SPEED))
    }

    pub(super) fn add_glider(&mut self, glider: Glider, now: i64) {
        let (key, flier) = Flier::of(glider);
        let corridor = self.corridors.entry(key).or_default();
        corridor.fliers.insert(flier);
        self.glider_count += 1;
        if let Some(core) = corridor.next_core(flier, now) {
            corridor.wake_by(flier.arrival(core), key, &mut self.alarms);
        }
    }

    pub(super) fn remove_glider(&mut self, glider: Glider) {
        let (key, flier) = Flier::of(glider);
        let corridor = self.corridors.get_mut(&key).expect("the glider was added");
        corridor.fliers.remove(&flier);
        self.glider_count -= 1;
        if corridor.is_unused() {
            self.corridors.remove(&key);
        }
    }

    pub(super) fn add_core(&mut self, middle: (i64, i64), now: i64) {
        for (key, place) in corridors_beside(middle) {
            let corridor = self.corridors.entry(key).or_default();
            *corridor.cores.entry(place).or_default() += 1;
            if let Some(flier) = corridor.last_before(place + AFTER + 1, now) {
                corridor.wake_by(flier.arrival(place), key, &mut self.alarms);
            }
        }
    }

    pub(super) fn remove_core(&mut self, middle: (i64, i64)) {
        for (key, place) in corridors_beside(middle) {
            let corridor = self.corridors.get_mut(&key).expect("the core was added");
            let count = corridor.cores.get_mut(&place).expect("the core was added");
            *count -= 1;
            if *count == 0 {
                corridor.cores.remove(&place);
            }
            if corridor.is_unused() {
                self.corridors.remove(&key);
            }
        }
    }

    /// Takes out every glider that is near a core.
    pub(super) fn take_near(&mut self, now: i64, mut taken: impl FnMut(Glider)) {
        while let Some(&(cycle, key)) = self.alarms.first()
            && cycle <= now
        {
            self.alarms.pop_first();
            let corridor = self.corridors.get_mut(&key).expect("it has an alarm");
            corridor.alarm = None;
            // The search goes from the back of the corridor to the front, and skips each run of
            // gliders or of cores in one step.
            let mut from = Flier::bound(i64::MIN);
            while let Some(&flier) = corridor.fliers.range(from..).next()
                && let Some(core) = corridor.next_core(flier, now)
            {
                if flier.arrival(core) <= now {
                    corridor.fliers.remove(&flier);
                    self.glider_count -= 1;
                    taken(flier.glider(key.0));
                } else {
                    let foremost = corridor.last_before(core - BEFORE, now).unwrap_or(flier);
                    corridor.wake_by(foremost.arrival(core), key, &mut self.alarms);
                    from = Flier::bound(foremost.start + 1);
                }
            }
            if corridor.is_unused() {
                self.corridors.remove(&key);
            }
        }
    }
}
