//! Describes boxes that move in straight lines, and when two of them meet.
//!
//! All of the arithmetic is in doubles. Places and times stay below 2^46, so rounding errs by far
//! less than the half cell that is allowed for it.

use crate::motion::Interval;

/// Cells that are three apart share no neighbour, and so evolve as if each were alone.
const TOUCHING: f64 = 2.5;

/// A box that holds all of something's cells at all times. Pairs are x, then y.
#[derive(Clone, Copy)]
pub(in crate::engine::tiles) struct Course {
    /// The box's top-left cell at time 0. `high` is its bottom-right cell.
    pub(super) low: [f64; 2],
    pub(super) high: [f64; 2],
    /// The velocity, in cells a generation.
    pub(super) velocity: [f64; 2],
}

impl Course {
    pub(in crate::engine::tiles) fn still(first: (i64, i64), last: (i64, i64)) -> Self {
        Self {
            low: [first.0 as f64, first.1 as f64],
            high: [last.0 as f64, last.1 as f64],
            velocity: [0.0; 2],
        }
    }

    /// Returns this course moved so that its own cell 0, 0 is at that place at that time.
    pub(super) fn through(self, (x, y): (i64, i64), time: u64) -> Self {
        let moved = |at: [f64; 2]| {
            [
                at[0] + x as f64 - self.velocity[0] * time as f64,
                at[1] + y as f64 - self.velocity[1] * time as f64,
            ]
        };
        Self {
            low: moved(self.low),
            high: moved(self.high),
            ..self
        }
    }

    /// Returns the first generation from `now` on in which the two boxes may touch.
    pub(super) fn meets(&self, other: &Self, now: u64) -> Option<u64> {
        let mut times = Interval::starting_at(now as f64);
        for axis in 0..2 {
            // The boxes touch along this axis while this one has gained from `least` to `most`
            // cells on the other.
            let least = other.low[axis] - self.high[axis] - TOUCHING;
            let most = other.high[axis] - self.low[axis] + TOUCHING;
            let speed = self.velocity[axis] - other.velocity[axis];
            times = times.intersection(Interval::of_overlap(speed, least, most)?)?;
        }
        Some(times.from as u64)
    }

    /// Returns where the box's middle lies across that velocity. Moving at that velocity does not
    /// change the result.
    pub(super) fn lane(&self, [along_x, along_y]: [f64; 2]) -> f64 {
        let middle = |axis: usize| (self.low[axis] + self.high[axis]) / 2.0;
        along_y * middle(0) - along_x * middle(1)
    }

    /// Returns how far the box extends across that velocity. Two boxes can meet only if their lanes
    /// are no further apart than the sum of their reaches.
    pub(super) fn reach(&self, [along_x, along_y]: [f64; 2]) -> f64 {
        let half = |axis: usize| (self.high[axis] - self.low[axis] + TOUCHING) / 2.0;
        along_y.abs() * half(0) + along_x.abs() * half(1)
    }
}
