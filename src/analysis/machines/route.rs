//! Collects the cells that a signal passes over, so that its way through a machine can be drawn.

use super::error::{MachineError, plain};
use super::trace::{Pair, STRIDE, Trace, TraceOutcome, Tracer};
use crate::analysis::Analyst;
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};

/// A glider moves one cell in this time, so its track has no gap.
const SAMPLE: u64 = 4;
/// A route is cut short once this many leaves have been compared, over all samples.
const MAX_WORK: u64 = 1 << 20;

impl TraceOutcome {
    /// Returns the time at which the signal is wrecked, eaten or back where it began.
    pub fn end(&self) -> Option<u64> {
        match self {
            Self::Wrecks(damage) => Some(damage.after),
            Self::Loops(after) | Self::Eaten { after, .. } => Some(*after),
            Self::Clean | Self::Litters | Self::Unknown => None,
        }
    }
}

impl Analyst {
    /// Returns the cells that a traced signal passes over in `machine`, all in state 1.
    #[doc(hidden)]
    pub fn route(
        &self,
        machine: &Snapshot,
        trace: &Trace,
        control: &Control,
    ) -> Result<Pattern, MachineError> {
        let tracer = Tracer {
            origin: &Point::default(),
            options: &self.options,
            control,
        };
        let generations = trace.outcome.end().unwrap_or(trace.limit);
        Ok(tracer.route(&plain(machine)?, &trace.ship.object.pattern, generations)?)
    }
}

impl Tracer<'_> {
    /// Returns the cells that differ because of `ship`, at any time in so many generations.
    pub(crate) fn route(
        &self,
        with: &Snapshot,
        ship: &Pattern,
        generations: u64,
    ) -> Result<Pattern, RunError> {
        let mut now = Pair {
            with: with.clone(),
            without: with.with_pattern(with.pattern().without(ship)),
            time: 0,
        };
        let [mut whole, mut close_up] = self.runners();
        let (mut route, mut work) = (ship.clone(), 0);
        while now.time < generations && work < MAX_WORK {
            let Some(bounds) = now.difference().bounds() else {
                break;
            };
            let span = STRIDE.min(generations - now.time);
            let mut near = now.cut_out(&bounds.grown(span), span);
            for _ in 0..span / SAMPLE {
                near = close_up.after(&near, SAMPLE)?;
                work = near.with.pattern().root().leaves().saturating_add(work);
                route = route.union(&near.difference());
            }
            now = whole.after(&now, span)?;
        }
        Ok(route.recoloured(|_| 1))
    }
}
