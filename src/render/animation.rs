//! Chooses which generations a GIF shows, and which part of the grid.
//!
//! No frame is kept. The pattern is run once to find the box that it stays in, and again to be
//! drawn.

use std::ops::RangeInclusive;
use std::time::Duration;

use num_bigint::BigInt;

use super::framing::Framing;
use crate::analysis::{Analyst, Identity};
use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::geometry::{Point, Rect};
use crate::pattern::Snapshot;

const MAX_FRAMES: u64 = 400;
/// The number of frames for a pattern that does not repeat.
const OPEN_FRAMES: u64 = 150;
/// The number of periods that are shown of a spaceship when the view cannot follow it.
const UNFOLLOWED_PERIODS: u64 = 6;
/// The time limit for finding a period. It is estimated from the work done, so a busy machine makes
/// the same GIF.
const SEARCH_EFFORT: Duration = Duration::from_secs(3);
/// The number of empty cells around what is shown. A gun gets more, so that its stream is seen.
const MARGIN: u64 = 3;
const GUN_MARGIN: u64 = 8;
/// The most leaves that are examined to find the box. Past this, only some frames are measured. The
/// pattern is then thousands of cells wide, so what sticks out in the other frames is a few pixels
/// at most.
const MEASURED_LEAVES: u64 = 1 << 20;

/// The user's choices for a GIF. A field that is `None` is chosen to suit the pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Film {
    /// The number of generations to show after the first.
    pub generations: Option<u64>,
    /// The speed of the GIF. Each generation gets a frame, unless there are more than 400.
    pub frames_per_second: Option<u64>,
    /// The most pixels that the longer side of the cells may take.
    pub side: Option<u64>,
}

impl Film {
    /// The values that `generations` may have.
    pub const GENERATIONS: RangeInclusive<u64> = 1..=1_000_000_000;
    /// The values that `frames_per_second` may have. Browsers slow down a GIF that is any faster.
    pub const SPEEDS: RangeInclusive<u64> = 1..=50;
    /// The values that `side` may have.
    pub const SIDES: RangeInclusive<u64> = 16..=4096;
}

pub(super) struct Animation {
    universe: Universe,
    first: Snapshot,
    /// The number of generations until the GIF starts again.
    period: u64,
    /// Whether the user chose the generations. The last of them is then shown too, whereas a loop
    /// stops just before it would repeat its first frame.
    is_range: bool,
    /// The number of cells that the view moves in a period, as x and y.
    drift: [f64; 2],
    pub(super) frames: u64,
    /// What the first frame shows.
    pub(super) region: Rect,
}

impl Animation {
    pub(super) fn plan(
        start: &Snapshot,
        film: Film,
        framing: &Framing,
        options: &Options,
        control: &Control,
    ) -> Result<Self, RunError> {
        let identity = match film.generations {
            Some(_) => None,
            None => Some(
                Analyst::counting_work(options.clone(), SEARCH_EFFORT).identify(start, control)?,
            ),
        };
        let (period, (dx, dy)) = match &identity {
            Some(Identity::Periodic(object))
                if object.displacement == (0, 0) || framing.may_follow =>
            {
                (object.period, object.displacement)
            }
            Some(Identity::Periodic(object)) => (object.period * UNFOLLOWED_PERIODS, (0, 0)),
            Some(Identity::Gun(period)) => (*period, (0, 0)),
            _ => {
                let asked = film
                    .generations
                    .map(|count| count.min(*Film::GENERATIONS.end()) + 1);
                (asked.unwrap_or(OPEN_FRAMES), (0, 0))
            }
        };
        let mut animation = Self {
            universe: Universe::with_options(start.clone(), options.clone()),
            first: start.clone(),
            period,
            is_range: identity.is_none(),
            drift: [dx as f64, dy as f64],
            frames: period.min(MAX_FRAMES),
            region: framing.region_for(None, MARGIN),
        };
        if let Some(Identity::Gun(_)) = identity {
            // The loop is seamless only once the stream has left the picture. So the gun is first
            // run for eight generations for each cell of the picture's width and height.
            let region = framing.region_for(start.main_bounds(), GUN_MARGIN);
            let periods: BigInt = 8 * (region.width() + region.height()) / period + 2;
            animation.universe.advance(&(periods * period), control)?;
            animation.first = animation.universe.snapshot();
            animation.region = region;
        } else if framing.fixed.is_none() {
            animation.region = framing.region_for(animation.bounds(control)?, MARGIN);
        }
        Ok(animation)
    }

    /// Returns the cells of a frame. It is quickest to ask for frames in order.
    pub(super) fn frame(&mut self, number: u64, control: &Control) -> Result<Snapshot, RunError> {
        // A range ends on its last generation, however many are skipped on the way.
        let ahead = if self.is_range {
            number * (self.period - 1) / (self.frames - 1).max(1)
        } else {
            number * self.period / self.frames
        };
        let generation = self.first.generation() + ahead;
        if generation < *self.universe.generation() {
            self.universe.load(self.first.clone());
        }
        let ahead = generation - self.universe.generation();
        self.universe.advance(&ahead, control)?;
        Ok(self.universe.snapshot())
    }

    /// Returns how many cells the view has moved by that frame, in following a spaceship.
    pub(super) fn drift_at(&self, number: u64) -> [f64; 2] {
        self.drift
            .map(|cells| cells * number as f64 / self.frames as f64)
    }

    /// Returns the box of the cells of all frames, as the moving view sees them.
    fn bounds(&mut self, control: &Control) -> Result<Option<Rect>, RunError> {
        let leaves = self.first.pattern().root().leaves().max(1);
        let stride = self.frames.div_ceil((MEASURED_LEAVES / leaves).max(1));
        let last = self.frames - 1;
        let mut all: Option<Rect> = None;
        for number in (0..last).step_by(stride as usize).chain([last]) {
            let Some(bounds) = self.frame(number, control)?.pattern().bounds() else {
                continue;
            };
            let [dx, dy] = self.drift_at(number).map(|cells| cells.round() as i64);
            let seen = bounds.translated(&Point::new(-dx, -dy));
            all = Some(match all {
                Some(all) => all.union(&seen),
                None => seen,
            });
        }
        Ok(all)
    }
}
