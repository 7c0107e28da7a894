//! Follows one small area of a large pattern, generation by generation.
//!
//! Nothing travels faster than a cell a generation. So the next `n` generations of an area depend
//! only on the cells within `n` of it, and those can be cut out and run alone.

use std::num::NonZeroUsize;
use std::ops::Range;

use num_bigint::BigInt;

use crate::analysis::advanced;
use crate::control::Control;
use crate::engine::{EngineKind, Options, RunError, Universe};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Edges, State};

/// A search over more generations than this is halved, since each half needs a smaller cut-out.
pub(crate) const SHORT_SPAN: u64 = 32;

/// Returns the cells that can affect `area` within that many generations. Near a board's edge that
/// is joined to another, that is all of them.
pub(crate) fn cut_out(
    snapshot: &Snapshot,
    area: &Rect,
    generations: impl Into<BigInt>,
) -> Snapshot {
    let distance = generations.into() * snapshot.rule().range();
    let distance = Point::new(distance.clone(), distance);
    let reach = Rect::spanning(
        &(area.top_left() - &distance),
        &(area.bottom_right() + &distance),
    );
    let crosses_a_join = snapshot.rule().board().is_some_and(|board| {
        board.edges() != Edges::Dead && board.rect().union(&reach) != board.rect()
    });
    if crosses_a_join {
        return snapshot.clone();
    }
    let cells = snapshot.pattern().cropped(&reach);
    snapshot.successor(cells, snapshot.generation().clone())
}

/// Returns the options for running cut-outs. They are small and new, so tiles on one thread suit.
pub(crate) fn for_cut_outs(options: &Options) -> Options {
    let options = options.clone().threads(NonZeroUsize::MIN);
    options.engine(Some(EngineKind::Tiles))
}

/// Returns a function that reads the pattern's cells, counted from `origin`.
pub(crate) fn reader(pattern: &Pattern, origin: &Point) -> impl Fn(i64, i64) -> State {
    let near = (i32::try_from(&origin.x).ok()).zip(i32::try_from(&origin.y).ok());
    move |x, y| match near {
        Some((left, top)) => pattern.state_at(x + i64::from(left), y + i64::from(top)),
        None => pattern.state(&(origin + &Point::new(x, y))),
    }
}

/// Which of the generations that pass a test is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Seek {
    Earliest,
    Latest,
}

impl Seek {
    /// Puts items that are in order of time into the order in which they should be searched.
    pub(crate) fn in_order<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        if self == Self::Latest {
            items.reverse();
        }
        items
    }
}

/// Something to look for. The test must read only the cells in `area`.
pub(crate) struct Quarry<'a> {
    pub(crate) area: Rect,
    pub(crate) is_there: &'a dyn Fn(&Pattern) -> bool,
}

/// Runs cut-outs.
pub(crate) struct Scout {
    universe: Universe,
    control: Control,
}

impl Scout {
    pub(crate) fn new(options: &Options, control: &Control) -> Self {
        Self {
            universe: Universe::with_options(Snapshot::default(), for_cut_outs(options)),
            control: control.clone(),
        }
    }

    fn after(&mut self, now: &Snapshot, time: u64) -> Result<Snapshot, RunError> {
        advanced(&mut self.universe, now, time, &self.control)
    }

    /// Returns the earliest or latest of the `times` after `start` at which the quarry is there.
    pub(crate) fn find(
        &mut self,
        quarry: &Quarry<'_>,
        start: &Snapshot,
        times: Range<u64>,
        seek: Seek,
    ) -> Result<Option<u64>, RunError> {
        if times.is_empty() {
            return Ok(None);
        }
        let near = cut_out(start, &quarry.area, times.end);
        if times.start > 0 {
            let later = self.after(&near, times.start)?;
            let found = self.find(quarry, &later, 0..times.end - times.start, seek)?;
            return Ok(found.map(|time| times.start + time));
        }
        if times.end <= SHORT_SPAN {
            return self.step_through(quarry, near, times.end, seek);
        }
        // Where only still lifes and blinkers are near, two generations stand for all of them.
        if self.after(&near, 2)?.pattern() == near.pattern() {
            let skipped = match seek {
                Seek::Earliest => 0,
                Seek::Latest => (times.end - 2) & !1,
            };
            let found = self.step_through(quarry, near, 3.min(times.end - skipped), seek)?;
            return Ok(found.map(|time| skipped + time));
        }
        for half in seek.in_order([0..times.end / 2, times.end / 2..times.end]) {
            if let Some(time) = self.find(quarry, &near, half, seek)? {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    fn step_through(
        &mut self,
        quarry: &Quarry<'_>,
        mut now: Snapshot,
        generations: u64,
        seek: Seek,
    ) -> Result<Option<u64>, RunError> {
        let mut found = None;
        for time in 0..generations {
            if time > 0 {
                now = self.after(&now, 1)?;
            }
            if (quarry.is_there)(now.pattern()) {
                found = Some(time);
                if seek == Seek::Earliest {
                    break;
                }
            }
        }
        Ok(found)
    }
}
