//! Checks cell by cell whether parts that come close really affect one another.

use num_integer::Integer;

use super::cycle::{Part, cells_at};
use super::path::Traffic;
use super::sparse::{Place, Stepper, sorted};
use super::union_find::UnionFind;
use crate::motion::Interval;

/// The most cells, over all generations, that are stepped to show that one group of neighbours
/// keeps apart.
const MAX_WORK: u64 = 1 << 26;

/// A set of parts at one moment, with their paths, ready for questions about their meetings.
pub(crate) struct PartsAtMoment<'a> {
    parts: &'a [Part],
    stepper: &'a Stepper,
    is_odd: bool,
    pub(crate) traffic: Traffic,
}

/// A moment at which two parts affect one another.
pub(crate) struct Contact {
    /// The time of the contact. The generation after it differs from what the two parts would make
    /// apart.
    pub(crate) time: i64,
    pub(crate) place: Place,
}

impl<'a> PartsAtMoment<'a> {
    pub(crate) fn new(parts: &'a [Part], stepper: &'a Stepper, is_odd: bool) -> Self {
        Self {
            parts,
            stepper,
            is_odd,
            traffic: Traffic::new(parts.iter().map(Part::path)),
        }
    }

    /// Returns whether parts with the same velocity never affect one another. Parts that are within
    /// reach of each other are run together for their common period.
    pub(crate) fn neighbours_keep_apart(&self) -> bool {
        let mut sets = UnionFind::new(self.parts.len());
        self.traffic.for_each_neighbour(|a, b| sets.join(a, b));
        if sets.sets() == self.parts.len() {
            return true;
        }
        let keeps_apart = |group: &Vec<Part>| {
            let cells = cells_at(group, 0).count() as u64;
            common_period(group.iter().map(|part| part.cycle.period()))
                .filter(|period| period.saturating_mul(cells) <= MAX_WORK)
                .is_some_and(|period| (0..period as i64).all(|time| !self.interact(group, time)))
        };
        let groups = sets.group(self.parts.iter().cloned());
        groups
            .iter()
            .filter(|group| group.len() > 1)
            .all(keeps_apart)
    }

    /// Returns the last contact between two parts of different velocities, from the time `start` up
    /// to but not including `end`.
    pub(crate) fn last_contact(&self, start: f64, end: i64) -> Option<Contact> {
        let mut last = None;
        let during = Interval {
            from: start,
            until: end as f64 - 1.0,
        };
        self.traffic
            .for_each_meeting(during, &mut |a, b, times, searched| {
                let pair = [self.parts[a].clone(), self.parts[b].clone()];
                let mut times = times.from.ceil() as i64..=times.until.floor() as i64;
                if let Some(time) = times.rfind(|&time| self.interact(&pair, time)) {
                    let place = pair[0].first_cell(time).place();
                    last = Some(Contact { time, place });
                    searched.from = time as f64 + 0.5;
                }
            });
        last
    }

    fn interact(&self, group: &[Part], time: i64) -> bool {
        let cells = sorted(cells_at(group, time));
        let overlap = cells.windows(2).any(|two| two[0].place() == two[1].place());
        let is_odd = self.is_odd != time.is_odd();
        overlap || self.stepper.step(&cells, is_odd) != sorted(cells_at(group, time + 1))
    }
}

/// Returns the least common multiple, unless it overflows.
pub(crate) fn common_period(periods: impl IntoIterator<Item = u64>) -> Option<u64> {
    periods.into_iter().try_fold(1, |common: u64, period| {
        (common / common.gcd(&period)).checked_mul(period)
    })
}
