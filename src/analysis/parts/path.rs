//! Works out where things that move steadily can be, and when two of them can meet.
//!
//! A thing is wrapped in an octagon that moves at its velocity and holds it in every phase. Cells
//! affect one another only within two places, so things whose octagons never come that close can
//! never interact. Every rounding here errs toward a meeting.

use num_integer::Integer;

use super::sparse::{Cell, Place};
use crate::motion::Interval;

/// Returns a place's coordinates along an octagon's four axes.
fn project((x, y): Place) -> [i64; 4] {
    [x, y, x + y, x - y]
}

/// The distance along each axis at which two cells can still share a neighbour.
const REACH: [i64; 4] = [2, 2, 4, 4];
/// A relative margin that is far more than the error of the few operations on doubles that give a
/// time.
const ROUNDING: f64 = 1e-9;

/// A move in so many generations. It is kept in lowest terms, so that equal velocities compare
/// equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Velocity {
    pub(crate) shift: Place,
    pub(crate) generations: i64,
}

impl Velocity {
    pub(crate) const STILL: Self = Self {
        shift: (0, 0),
        generations: 1,
    };

    pub(crate) fn new((dx, dy): Place, generations: u64) -> Self {
        let generations = generations as i64;
        let common = generations.gcd(&dx).gcd(&dy);
        Self {
            shift: (dx / common, dy / common),
            generations: generations / common,
        }
    }

    /// Returns the speed relative to `other` along each axis, in cells a generation. It is exactly
    /// 0 where the two keep pace.
    pub(crate) fn relative_to(self, other: Self) -> [f64; 4] {
        let (own, others) = (project(self.shift), project(other.shift));
        std::array::from_fn(|axis| {
            let gained = own[axis] * other.generations - others[axis] * self.generations;
            gained as f64 / (self.generations * other.generations) as f64
        })
    }
}

/// An octagon, as its least and greatest x, y, x + y and x - y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    low: [i64; 4],
    high: [i64; 4],
}

impl Hull {
    /// The hull of nothing, which is of use only as the start of a union.
    pub(crate) const EMPTY: Self = Self {
        low: [i64::MAX; 4],
        high: [i64::MIN; 4],
    };

    /// Returns the least hull round the cells, of which there must be at least one.
    pub(crate) fn of(cells: &[Cell]) -> Self {
        cells.iter().fold(Self::EMPTY, |hull, cell| {
            let at = project(cell.place());
            hull.union(Self { low: at, high: at })
        })
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: std::array::from_fn(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub(crate) fn moved(self, offset: Place) -> Self {
        let by = project(offset);
        Self {
            low: std::array::from_fn(|axis| self.low[axis] + by[axis]),
            high: std::array::from_fn(|axis| self.high[axis] + by[axis]),
        }
    }

    /// Returns the hull after moving for that time, rounded outward to whole cells.
    pub(crate) fn after(self, velocity: Velocity, time: i64) -> Self {
        let by = project(velocity.shift).map(|shift| shift * time);
        let floor = |cells: i64| cells.div_euclid(velocity.generations);
        Self {
            low: std::array::from_fn(|axis| self.low[axis] + floor(by[axis])),
            high: std::array::from_fn(|axis| self.high[axis] - floor(-by[axis])),
        }
    }

    pub(crate) fn size(self) -> i64 {
        self.side(0).max(self.side(1))
    }

    fn side(self, axis: usize) -> i64 {
        self.high[axis] - self.low[axis]
    }

    /// Returns the least and the most that this hull can move along an axis and be within reach of
    /// `other`.
    fn gap(self, other: Self, axis: usize) -> (f64, f64) {
        let least = other.low[axis] - self.high[axis] - REACH[axis];
        let most = other.high[axis] - self.low[axis] + REACH[axis];
        (least as f64, most as f64)
    }
}

/// Moves both ends of an interval outward, by more than the rounding that they may have suffered.
fn widened(Interval { from, until }: Interval) -> Interval {
    let slack = |time: f64| ROUNDING * (time.abs() + 1.0);
    Interval {
        from: from - slack(from),
        until: until + slack(until),
    }
}

/// Narrows an interval to the times at which `rate * time <= limit`.
fn limited(times: Interval, (rate, limit): (f64, f64)) -> Option<Interval> {
    if rate == 0.0 {
        return (limit >= -ROUNDING).then_some(times);
    }
    times.intersection(widened(Interval::of_overlap(
        rate,
        f64::NEG_INFINITY,
        limit,
    )?))
}

/// A hull at time 0, and how it moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub(crate) hull: Hull,
    pub(crate) velocity: Velocity,
}

impl Path {
    /// Returns the times within `during`, if any, at which the two paths are within reach.
    pub(crate) fn meets(&self, other: &Path, during: Interval) -> Option<Interval> {
        let speeds = self.velocity.relative_to(other.velocity);
        overlap(self.hull, other.hull, speeds, during)
    }

    /// Says whether `other` can ever meet a copy of this path from an endless stream. The copies'
    /// source moves at `source` and is now where this path is. The copies that count are those
    /// still to come, and those that left up to `lead` generations ago.
    ///
    /// At time `t`, the copy of age `a` has moved by `source * t + (velocity - source) * a`. That
    /// gives linear inequalities in `t` and `a`, from which `a` is eliminated (Fourier-Motzkin).
    pub(crate) fn stream_meets(&self, source: Velocity, lead: i64, other: &Path) -> bool {
        let with_time = source.relative_to(other.velocity);
        let with_age = self.velocity.relative_to(source);
        // Each row stands for `row[0] * t + row[1] * a <= row[2]`.
        let mut rows = vec![[0.0, -1.0, 0.0], [-1.0, 1.0, lead as f64]];
        for axis in 0..4 {
            let (least, most) = self.hull.gap(other.hull, axis);
            rows.push([with_time[axis], with_age[axis], most + 0.5]);
            rows.push([-with_time[axis], -with_age[axis], 0.5 - least]);
        }
        let free_of_age = rows.iter().filter(|row| row[1] == 0.0);
        let mut limits: Vec<(f64, f64)> = free_of_age.map(|row| (row[0], row[2])).collect();
        for upper in rows.iter().filter(|row| row[1] > 0.0) {
            for lower in rows.iter().filter(|row| row[1] < 0.0) {
                let sum = |at: usize| upper[at] / upper[1] - lower[at] / lower[1];
                let is_parallel = sum(0).abs() < ROUNDING * ROUNDING.sqrt();
                limits.push((if is_parallel { 0.0 } else { sum(0) }, sum(2)));
            }
        }

        limits
            .into_iter()
            .try_fold(Interval::FUTURE, limited)
            .is_some()
    }
}

fn overlap(a: Hull, b: Hull, speeds: [f64; 4], mut during: Interval) -> Option<Interval> {
    for (axis, speed) in speeds.into_iter().enumerate() {
        let (least, most) = a.gap(b, axis);
        during = during.intersection(widened(Interval::of_overlap(speed, least, most)?))?;
    }
    Some(during)
}

/// Paths of one velocity, in nested hulls. A hull moves as everything in it does, so one test rules
/// out all of its pairs, and the time stays near linear in the number of paths.
struct Tree {
    hull: Hull,
    inside: Inside,
}

enum Inside {
    /// A path's index.
    One(usize),
    Halves(Box<[Tree; 2]>),
}

impl Tree {
    fn new(paths: &[Path], members: &mut [usize]) -> Self {
        let hulls = members.iter().map(|&member| paths[member].hull);
        let hull = hulls.fold(Hull::EMPTY, Hull::union);
        let inside = if let [only] = members {
            Inside::One(*only)
        } else {
            let (axis, middle) = (usize::from(hull.side(1) > hull.side(0)), members.len() / 2);
            members.select_nth_unstable_by_key(middle, |&member| paths[member].hull.low[axis]);
            let (first, second) = members.split_at_mut(middle);
            Inside::Halves(Box::new([
                Self::new(paths, first),
                Self::new(paths, second),
            ]))
        };
        Self { hull, inside }
    }
}

/// A callback that gets two paths' indices and when they are within reach. It may narrow the times
/// that are searched.
type Visitor<'a> = &'a mut dyn FnMut(usize, usize, Interval, &mut Interval);

/// Many paths, ready to be searched for pairs that meet.
pub(crate) struct Traffic {
    trees: Vec<(Velocity, Tree)>,
}

impl Traffic {
    pub(crate) fn new(paths: impl IntoIterator<Item = Path>) -> Self {
        let paths: Vec<Path> = paths.into_iter().collect();
        let mut members: Vec<usize> = (0..paths.len()).collect();
        members.sort_unstable_by_key(|&member| paths[member].velocity);
        let trees = members
            .chunk_by_mut(|&a, &b| paths[a].velocity == paths[b].velocity)
            .map(|alike| (paths[alike[0]].velocity, Tree::new(&paths, alike)))
            .collect();
        Self { trees }
    }

    /// Visits the pairs of different velocities that come within reach.
    pub(crate) fn for_each_meeting(&self, mut during: Interval, visit: Visitor<'_>) {
        for (at, (velocity, tree)) in self.trees.iter().enumerate() {
            for (other_velocity, other) in &self.trees[..at] {
                let speeds = velocity.relative_to(*other_velocity);
                search(tree, other, speeds, &mut during, visit);
            }
        }
    }

    /// Returns the generations for which no two paths of different velocities can meet, or `None`
    /// if they never can.
    pub(crate) fn first_meeting(&self) -> Option<u64> {
        let mut first = None;
        self.for_each_meeting(Interval::FUTURE, &mut |_, _, times, searched| {
            first = Some(times.from as u64);
            searched.until = times.from.floor() - 0.5;
        });
        first
    }

    /// Visits the pairs that move alike and are within reach, as they always will be.
    pub(crate) fn for_each_neighbour(&self, mut visit: impl FnMut(usize, usize)) {
        let mut trees: Vec<&Tree> = self.trees.iter().map(|(_, tree)| tree).collect();
        let mut always = Interval::FUTURE;
        while let Some(tree) = trees.pop() {
            if let Inside::Halves(halves) = &tree.inside {
                let [first, second] = &**halves;
                search(first, second, [0.0; 4], &mut always, &mut |a, b, _, _| {
                    visit(a, b)
                });
                trees.extend([first, second]);
            }
        }
    }
}

fn search(a: &Tree, b: &Tree, speeds: [f64; 4], during: &mut Interval, visit: Visitor<'_>) {
    if during.from > during.until {
        return;
    }
    let Some(times) = overlap(a.hull, b.hull, speeds, *during) else {
        return;
    };
    let mut pairs = match (&a.inside, &b.inside) {
        (Inside::One(a), Inside::One(b)) => return visit(*a, *b, times, during),
        (Inside::Halves(halves), Inside::One(_)) => [(&halves[0], b), (&halves[1], b)],
        (Inside::Halves(halves), _) if a.hull.size() > b.hull.size() => {
            [(&halves[0], b), (&halves[1], b)]
        }
        (_, Inside::Halves(halves)) => [(a, &halves[0]), (a, &halves[1])],
    };
    // The sooner pair goes first, so that a search for the first meeting can skip the other.
    let start = |(a, b): (&Tree, &Tree)| overlap(a.hull, b.hull, speeds, times).map(|at| at.from);
    if start(pairs[1]) < start(pairs[0]) {
        pairs.reverse();
    }
    for (a, b) in pairs {
        search(a, b, speeds, during, visit);
    }
}
