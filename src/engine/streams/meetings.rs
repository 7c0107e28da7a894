//! Works out when two gliders come near enough to affect each other.
//!
//! Seen from one glider, all those of another heading move along parallel lines. So each heading is
//! kept sorted by line and by place on the line, once for each other heading, and the next meeting
//! takes a few look-ups however many gliders there are. Of any two, the one added later holds the
//! alarm.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::glider::{Course, FRAME, Glider, Heading};

/// Two gliders can affect each other only when the corners of their frames are this near, since
/// their cells may then share a neighbour.
const REACH: i64 = FRAME + 1;

#[derive(Default)]
pub(super) struct Meetings {
    /// The `(line, place)` of each glider in cycle 0, indexed by its heading and then by the
    /// observer's.
    sorted: [[BTreeSet<(i64, i64)>; 4]; 4],
    /// The cycle of each course's next meeting. Either glider may have gone since the alarm was
    /// set.
    alarms: BTreeSet<(i64, Course)>,
}

/// The direction in which an observer moves among the gliders of another heading, at two such steps
/// to a cycle.
#[derive(Clone, Copy)]
struct Approach(i64, i64);

impl Approach {
    fn of(observer: Heading, other: Heading) -> Self {
        let (ours, theirs) = (observer.velocity(), other.velocity());
        Self((ours.0 - theirs.0) / 2, (ours.1 - theirs.1) / 2)
    }

    fn line_and_place(self, Course { x, y, .. }: Course) -> (i64, i64) {
        (self.1 * x - self.0 * y, self.0 * x + self.1 * y)
    }

    /// Returns what one step adds to the place.
    fn stride(self) -> i64 {
        self.0.abs() + self.1.abs()
    }
}

fn others(heading: Heading) -> impl Iterator<Item = Heading> {
    (Heading::ALL.into_iter()).filter(move |&other| other != heading)
}

impl Meetings {
    /// Adds all the gliders in cycle 0. It goes a heading at a time from the most crowded on, which
    /// is quicker than adding them one by one.
    pub(super) fn of(gliders: &[Glider]) -> Self {
        let mut groups = Heading::ALL.map(|heading| (heading, Vec::new()));
        for &Glider { course, .. } in gliders {
            groups[course.heading.index()].1.push(course);
        }
        groups.sort_by_key(|(_, group)| Reverse(group.len()));
        let mut meetings = Self::default();
        for (heading, group) in groups {
            for observer in others(heading) {
                let approach = Approach::of(observer, heading);
                let entries = group.iter().map(|&course| approach.line_and_place(course));
                meetings.sorted[heading.index()][observer.index()] = entries.collect();
            }
            for course in group {
                meetings.set_alarm(course, 0);
            }
        }
        meetings
    }

    pub(super) fn add(&mut self, course: Course, now: i64) {
        for observer in others(course.heading) {
            let entry = Approach::of(observer, course.heading).line_and_place(course);
            self.sorted[course.heading.index()][observer.index()].insert(entry);
        }
        self.set_alarm(course, now);
    }

    pub(super) fn remove(&mut self, course: Course) {
        for observer in others(course.heading) {
            let entry = Approach::of(observer, course.heading).line_and_place(course);
            self.sorted[course.heading.index()][observer.index()].remove(&entry);
        }
    }

    fn set_alarm(&mut self, course: Course, now: i64) {
        if let Some(cycle) = self.next_meeting(course, now) {
            self.alarms.insert((cycle, course));
        }
    }

    /// Returns the cycle before which no gliders meet.
    pub(super) fn next_alarm(&self) -> Option<i64> {
        self.alarms.first().map(|&(cycle, _)| cycle)
    }

    /// Returns one of two gliders that may meet from cycle `now` to just before `end`. Called until
    /// it returns `None`, it gives at least one of every such pair.
    pub(super) fn take_due(&mut self, now: i64, end: i64) -> Option<Course> {
        while self.next_alarm()? < end {
            let (_, course) = self.alarms.pop_first()?;
            let (own, entry) = self.among_companions(course);
            if own.contains(&entry)
                && let Some(cycle) = self.next_meeting(course, now)
            {
                // The glider may come through this meeting unharmed, and must then look for its
                // next.
                self.alarms.insert((cycle.max(end), course));
                if cycle < end {
                    return Some(course);
                }
            }
        }
        None
    }

    fn next_meeting(&self, course: Course, now: i64) -> Option<i64> {
        if self.has_close_companion(course) {
            return Some(now);
        }
        let meetings = others(course.heading).filter_map(|other| {
            let approach = Approach::of(course.heading, other);
            let (line, start) = approach.line_and_place(course);
            let (reach, speed) = (REACH * approach.stride(), 2 * approach.stride());
            let place = start + speed * now;
            let sorted = &self.sorted[other.index()][course.heading.index()];
            let nearest = first_from(sorted, line, reach, place - reach)?;
            Some(now + (nearest - reach - place).max(0) / speed)
        });
        meetings.min()
    }

    /// Returns the gliders of the same heading by row and column, and this one's entry among them.
    fn among_companions(&self, course: Course) -> (&BTreeSet<(i64, i64)>, (i64, i64)) {
        // An observer at a right angle sorts the gliders by row and column.
        let observer = Heading::ALL[course.heading.index() ^ 1];
        let entry = Approach::of(observer, course.heading).line_and_place(course);
        (
            &self.sorted[course.heading.index()][observer.index()],
            entry,
        )
    }

    /// Says whether a glider of the same heading is within reach, where it will then stay.
    fn has_close_companion(&self, course: Course) -> bool {
        let (sorted, (line, place)) = self.among_companions(course);
        let mut from = (line - REACH, place - REACH);
        while let Some(other) = sorted.range(from..).find(|&&other| other != (line, place))
            && other.0 <= line + REACH
        {
            if (other.1 - place).abs() <= REACH {
                return true;
            }
            // A row may hold any number of gliders, so those too far along it are skipped.
            from = (other.0 + i64::from(other.1 > place), place - REACH);
        }
        false
    }

    pub(super) fn alarm_count(&self) -> usize {
        self.alarms.len()
    }
}

/// Returns the least place from `start` on, on the lines within `reach` of `middle`.
fn first_from(sorted: &BTreeSet<(i64, i64)>, middle: i64, reach: i64, start: i64) -> Option<i64> {
    let mut first = None;
    let mut next_line = middle - reach;
    while let Some(&(line, place)) = sorted.range((next_line, start)..).next()
        && line <= middle + reach
    {
        next_line = line;
        if place >= start {
            first = Some(place.min(first.unwrap_or(place)));
            next_line += 1;
        }
    }
    first
}
