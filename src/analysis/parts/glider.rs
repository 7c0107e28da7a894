//! Gives gliders their lane, timing, colour and delay, by the conventions of Life's community.

use num_bigint::BigInt;

use crate::analysis::parts::cycle::Part;
use crate::analysis::parts::sparse::{Cell, Extent, Place, sorted};
use crate::geometry::Point;

/// The phase `bo$2bo$3o!`, which flies south-east, counted from the middle of its box.
const PHASE: [Place; 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// How one glider compares with the glider that it came of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GliderChange {
    /// The generations lost against free flight along the two lanes. For a half turn it is the
    /// round trip from where the first glider was at the start.
    pub delay: i64,
    /// Whether the two gliders have the same colour.
    pub keeps_colour: bool,
}

/// A glider's course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glider {
    /// The glider's move in four generations.
    heading: Place,
    /// A time at which the glider is in `PHASE`, mirrored to suit its heading.
    time: i64,
    /// The middle of its box at that time.
    middle: Place,
}

impl Glider {
    /// Returns the part's course, if the part is a glider.
    pub(crate) fn of(part: &Part) -> Option<Self> {
        let heading @ (dx, dy) = part.cycle.displacement;
        if part.cycle.period() != 4 || (dx.abs(), dy.abs()) != (1, 1) {
            return None;
        }
        (0..4).find_map(|time| {
            let corner = Extent::of(part.at(time))?.first;
            let middle = (corner.0 + 1, corner.1 + 1);
            let phase = sorted(PHASE.map(|(x, y)| Cell {
                x: middle.0 + x * dx,
                y: middle.1 + y * dy,
                state: 1,
            }));
            part.at(time).eq(phase).then_some(Self {
                heading,
                time,
                middle,
            })
        })
    }

    /// Returns the column in which the middle cell crosses row 0.
    pub(crate) fn lane(self, origin: &Point) -> BigInt {
        let slope = self.heading.0 * self.heading.1;
        &origin.x + self.middle.0 - (&origin.y + self.middle.1) * slope
    }

    /// Returns the time at which the middle cell is in column 0.
    pub(crate) fn timing(self, origin: &Point) -> BigInt {
        self.time - (&origin.x + self.middle.0) * 4 * self.heading.0
    }

    /// Returns the parity of x + y at the leading corner, in the phase that is a rotation of
    /// `3o$2bo$bo!`. North-east and south-west, that phase is `PHASE`. On the other two headings it
    /// comes two generations later, when the box has moved by one cell.
    fn colour(self) -> i64 {
        let has_moved = self.heading.0 == self.heading.1;
        (self.middle.0 + self.middle.1 + i64::from(has_moved)).rem_euclid(2)
    }

    /// Returns, in quarters of a cell, where a point that moves evenly with the glider is at time
    /// 0. The point is the middle cell, moved half a cell towards the row of three.
    fn point(self) -> Place {
        let ((x, y), (dx, dy)) = (self.middle, self.heading);
        (4 * x - self.time * dx, 4 * y + (2 - self.time) * dy)
    }

    pub(crate) fn change_from(self, input: Self) -> GliderChange {
        let (from, to) = (input.point(), self.point());
        let ((in_x, in_y), (out_x, out_y)) = (input.heading, self.heading);
        let is_right_angle = in_x * out_x + in_y * out_y == 0;
        let (along_x, along_y) = match is_right_angle {
            true => (in_x + out_x, in_y + out_y),
            false => self.heading,
        };
        GliderChange {
            delay: -((to.0 - from.0) * along_x + (to.1 - from.1) * along_y) / 2,
            keeps_colour: self.colour() == input.colour(),
        }
    }
}
