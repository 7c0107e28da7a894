//! Finds the exact generation in which the cells of a box first change, while the pattern as a
//! whole is run in long steps.
//!
//! Nothing moves faster than the rule's range, so the box's next N generations depend only on the
//! cells within N ranges of it. Those are cut out and run one generation at a time. If the cut-out
//! repeats, the box is quiet for all N generations however many they are, and N is doubled.

use num_bigint::BigInt;

use super::cutout::cut_out;
use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::geometry::{GENERATION_BITS, Rect};
use crate::pattern::{Pattern, Snapshot};

/// A cut-out that does not repeat is followed for two to this power of generations.
const LOOK_BITS: u64 = 8;

/// A box whose live cells are watched for a change.
pub struct Watch {
    rect: Rect,
    cells: Pattern,
    /// The next cut-out is wide enough for two to this power of generations.
    span_bits: u64,
    universe: Universe,
}

impl Watch {
    /// Starts to watch the cells that the box holds in `start`.
    pub fn new(rect: Rect, start: &Snapshot, options: Options) -> Self {
        Self {
            cells: live_cells_in(&rect, start),
            rect,
            span_bits: LOOK_BITS,
            universe: Universe::with_options(Snapshot::default(), options),
        }
    }

    /// Returns `None` if the box has changed in `now`. Otherwise it returns a later generation
    /// before which the box will not change, and at which to ask again.
    pub fn next_look(
        &mut self,
        now: &Snapshot,
        control: &Control,
    ) -> Result<Option<BigInt>, RunError> {
        if live_cells_in(&self.rect, now) != self.cells {
            return Ok(None);
        }
        let span = BigInt::from(1) << self.span_bits;
        let first = cut_out(now, &self.rect, span.clone()).without_idle_marks();
        self.universe.load(first.clone());
        for step in 1..=1 << LOOK_BITS {
            self.universe.advance(&1.into(), &control.for_part())?;
            let later = self.universe.snapshot();
            if live_cells_in(&self.rect, &later) != self.cells {
                break;
            }
            let is_in_step = step % 2 == 0 || !now.rule().has_b0();
            if is_in_step && later.pattern() == first.pattern() {
                self.span_bits = (self.span_bits + 1).min(GENERATION_BITS);
                return Ok(Some(now.generation() + span));
            }
        }
        self.span_bits = (self.span_bits - 1).max(LOOK_BITS);
        Ok(Some(self.universe.generation().clone()))
    }
}

fn live_cells_in(rect: &Rect, snapshot: &Snapshot) -> Pattern {
    (snapshot.with_pattern(snapshot.pattern().cropped(rect))).live_cells()
}
