//! Tells what a placed piece does to the spaceship that hits it, in the terms of a trace.
//!
//! Beside a gun nothing ever settles, so the end of a run says little about a reflector. One ship
//! is therefore traced twice: through the piece alone, which gives its turn and delay, and through
//! the whole scene, which tells whether it comes round again.

use super::runs::{Lookahead, ParallelRuns};
use crate::analysis::machines::difference::with_neighbours;
use crate::analysis::machines::shape::groups;
use crate::analysis::machines::trace::{Trace, TraceOutcome, Tracer};
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::sparse::{list, sorted, to_pattern};
use crate::analysis::{advanced, is_odd, without_annotations};
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::Point;
use crate::motion::Interval;
use crate::pattern::{Pattern, Snapshot};

/// The number of generations that a piece is given to pass a spaceship on and come to rest.
const LONGEST_PASSAGE: u64 = 1024;
/// A ship is traced from the first of these times before it hits at which it is already there.
const LEADS: [u64; 3] = [48, 16, 0];

/// What becomes of the first spaceship that hits a piece, or of a piece that is a spaceship.
#[derive(Clone, Debug, PartialEq)]
pub struct Signal {
    /// The ship's way through the piece alone. A piece that is a ship is traced in the scene.
    pub trace: Trace,
    /// The period of the loop that the ship goes round in the scene, if it does.
    pub period: Option<u64>,
    /// Whether what leaves the piece is taken up by another part of the scene.
    pub is_passed_on: bool,
}

/// A signal, with what is needed to draw its route.
pub(super) struct SignalInScene {
    pub(super) signal: Signal,
    /// The scene and the piece, at a time when the ship is still whole.
    pub(super) start: Snapshot,
    pub(super) time: u64,
    pub(super) ship: Pattern,
}

impl Lookahead {
    /// Returns the still lifes and oscillators of which a piece consists, apart from any signals of
    /// its own. Published parts come with a glider, and a lifted part may be busy with one.
    pub(super) fn stationary_parts(
        &mut self,
        piece: &Snapshot,
        origin: &Point,
        control: &Control,
    ) -> Result<Option<Vec<Part>>, RunError> {
        const STRIDE: u64 = 64;
        const MAX_PASSAGES: u64 = 4;
        match self.parts_of(piece, origin) {
            Some(parts) if parts.iter().all(Part::is_ship) => return Ok(None),
            Some(parts) if !parts.iter().any(Part::is_ship) => return Ok(Some(parts)),
            _ => {}
        }
        let too_many = (piece.pattern().population() * 2u32 + 200u32).min(Self::MAX_CELLS.into());
        let mut later = piece.with_rule(piece.rule().on(None));
        for time in (STRIDE..=MAX_PASSAGES * LONGEST_PASSAGE).step_by(STRIDE as usize) {
            if later.pattern().population() > too_many {
                break;
            }
            later = advanced(&mut self.universes[2], &later, STRIDE, control)?;
            if time.is_multiple_of(LONGEST_PASSAGE)
                && let Some(parts) = self.parts_at_rest(&later, origin)
            {
                let parts: Vec<Part> = parts
                    .iter()
                    .map(|part| part.after(-(time as i64)))
                    .collect();
                // What a synthesis or a methuselah leaves was not there to begin with.
                let cells = to_pattern(cells_at(&parts, 0), origin);
                let kept = cells.within(piece.pattern());
                return Ok((3 * kept.population() > 2 * cells.population()).then_some(parts));
            }
        }
        Ok(None)
    }

    /// Returns the still lifes and oscillators, if all else is spaceships that are leaving them.
    fn parts_at_rest(&mut self, now: &Snapshot, origin: &Point) -> Option<Vec<Part>> {
        let (mut ships, mut staying) = (Vec::new(), Vec::new());
        for group in groups(&list(now.pattern(), origin)?) {
            match self.splitter.at_a_glance(&group, is_odd(now)) {
                Some(parts) if parts.iter().all(Part::is_ship) => ships.extend(parts),
                _ => staying.extend(group),
            }
        }
        if !self.splitter.are_left_alone(&ships, now, origin) {
            return None;
        }
        if staying.is_empty() {
            return Some(Vec::new());
        }
        let parts = self.parts_of(&now.with_pattern(to_pattern(staying, origin)), origin)?;
        Some(parts).filter(|parts| !parts.iter().any(Part::is_ship))
    }

    /// Returns whether the piece is more than still lifes and oscillators.
    pub fn has_signal(&mut self, piece: &Snapshot) -> bool {
        let piece = piece.plain();
        let origin = piece.pattern().first_cell().unwrap_or_default();
        (self.parts_of(&piece, &origin)).is_none_or(|parts| parts.iter().any(Part::is_ship))
    }

    /// Traces a piece that is one spaceship, if the scene only guides or eats it.
    pub(super) fn signal_of_ship(
        &mut self,
        start: &ParallelRuns,
        ship: &Part,
        tracer: &Tracer<'_>,
        horizon: u64,
    ) -> Result<Option<SignalInScene>, RunError> {
        if !start.are_apart() {
            return Ok(None);
        }
        let passage = tracer.follow(&start.with, ship, horizon, &mut self.splitter)?;
        let period = match passage.outcome {
            TraceOutcome::Loops(period) => Some(period),
            TraceOutcome::Eaten { .. } => None,
            TraceOutcome::Clean if passage.stopped.iter().all(Vec::is_empty) => None,
            _ => return Ok(None),
        };
        Ok(Some(SignalInScene {
            signal: Signal {
                trace: passage.described(ship, tracer.origin, &mut self.kinds),
                period,
                is_passed_on: false,
            },
            start: start.with.clone(),
            time: 0,
            ship: start.alone.pattern().clone(),
        }))
    }

    /// Traces the first spaceship of the scene that hits these stationary parts.
    pub(super) fn signal_through(
        &mut self,
        start: &ParallelRuns,
        parts: &[Part],
        tracer: &Tracer<'_>,
        horizon: u64,
    ) -> Result<Option<SignalInScene>, RunError> {
        let Some((ship, contact)) = self.first_ship_to_hit(start, parts, tracer, horizon)? else {
            return Ok(None);
        };
        // The trace begins well clear of the piece if it can. Close to it, the next ship of a
        // stream may be disturbed in only one run, and would then be taken for this one come round.
        let mut begun = None;
        for time in LEADS.map(|lead| contact.saturating_sub(lead)) {
            let with = advanced(&mut self.universes[0], &start.with, time, tracer.control)?;
            let cells = to_pattern(ship.at(time as i64), tracer.origin);
            if with.pattern().within(&with_neighbours(&cells)) == cells {
                begun = Some((time, with, cells));
                break;
            }
        }
        let Some((time, with, cells)) = begun else {
            return Ok(None);
        };
        let trace = self.trace_alone(&start.alone, parts, &ship, tracer)?;
        let arriving = ship.after(time as i64);
        let passage = tracer.follow(&with, &arriving, horizon, &mut self.splitter)?;
        let passage = passage.after(-(time as i64));
        let in_scene = passage.described(&ship, tracer.origin, &mut self.kinds);
        let is_taken_up = match in_scene.outcome {
            TraceOutcome::Loops(_) | TraceOutcome::Eaten { .. } => true,
            TraceOutcome::Clean => {
                in_scene.outputs != trace.outputs && in_scene.stopped == trace.stopped
            }
            _ => false,
        };
        let signal = Signal {
            period: match in_scene.outcome {
                TraceOutcome::Loops(period) => Some(period),
                _ => None,
            },
            is_passed_on: is_taken_up && trace.outputs.iter().flatten().next().is_some(),
            trace,
        };
        Ok(Some(SignalInScene {
            signal,
            start: with,
            time,
            ship: cells,
        }))
    }

    /// Returns the ship as it would be at time 0, and the last time before it hits. The piece's
    /// own spaceships are left out of the search, since they may reach the scene sooner.
    fn first_ship_to_hit(
        &mut self,
        start: &ParallelRuns,
        parts: &[Part],
        tracer: &Tracer<'_>,
        horizon: u64,
    ) -> Result<Option<(Part, u64)>, RunError> {
        let bare = to_pattern(cells_at(parts, 0), tracer.origin);
        let runs = ParallelRuns {
            with: (start.without).with_pattern(start.without.pattern().union(&bare)),
            alone: start.alone.with_pattern(bare),
            ..start.clone()
        };
        let (apart, Some(1..)) = self.run_until_contact(&runs, horizon, tracer.control)? else {
            return Ok(None);
        };
        let contact = self.all_after(&apart, 1, tracer.control)?.disturbed();
        let ship = contact.first_cell().and_then(|cell| {
            let offset = &cell - tracer.origin;
            let offset = (offset.x.try_into().ok()?, offset.y.try_into().ok()?);
            Some(apart.without.ship_part_at(&cell)?.moved(offset))
        });
        Ok(ship.map(|ship| (ship.after(-(apart.time as i64)), apart.time)))
    }

    /// Traces one spaceship through stationary parts, with nothing else there. `scene` gives the
    /// rule and the generation of time 0.
    fn trace_alone(
        &mut self,
        scene: &Snapshot,
        parts: &[Part],
        ship: &Part,
        tracer: &Tracer<'_>,
    ) -> Result<Trace, RunError> {
        let arrival = |part: &Part| ship.path().meets(&part.path(), Interval::ALWAYS);
        let first = (parts.iter().filter_map(arrival)).map(|times| times.from as i64);
        // The time is even, so that a rule that alternates is in step.
        let time = (first.min().unwrap_or(0) - 2) & !1;
        let cells = sorted(cells_at(parts, time).chain(ship.at(time)));
        let plane = scene.with_rule(scene.rule().on(None));
        let with = plane.with_pattern(to_pattern(cells, tracer.origin));
        let size = with
            .pattern()
            .bounds()
            .map(|all| all.width() + all.height());
        let crossing = 4 * size
            .and_then(|size| u16::try_from(size).ok())
            .map_or(0, u64::from);
        let limit = LONGEST_PASSAGE + crossing;
        let passage = tracer.follow(&with, &ship.after(time), limit, &mut self.splitter)?;
        Ok((passage.after(-time)).described(ship, tracer.origin, &mut self.kinds))
    }

    /// Returns how much later a moved piece passes its glider on than it did as `before`, if the
    /// glider still leaves on the same lane. That is what a timing slide is for.
    ///
    /// # Errors
    /// Fails if the work is cancelled, or the pattern outgrows the memory.
    pub fn delay_of_move(
        &mut self,
        scene: &Snapshot,
        before: &Pattern,
        signal: &Signal,
        control: &Control,
    ) -> Result<Option<i64>, RunError> {
        let before = without_annotations(&scene.with_pattern(before.clone()));
        let input = signal.trace.ship.object.pattern.clone();
        let (Some([new]), Some(origin)) = (signal.trace.outputs.as_deref(), input.first_cell())
        else {
            return Ok(None);
        };
        let input = Snapshot::new(input, before.rule().on(None));
        let input = self.parts_of(&input.with_generation(before.generation().clone()), &origin);
        let parts = self.stationary_parts(&before, &origin, control)?;
        let (Some([ship]), Some(parts)) = (input.as_deref(), parts) else {
            return Ok(None);
        };
        let tracer = Tracer {
            origin: &origin,
            options: &self.options.clone(),
            control,
        };
        let earlier = self.trace_alone(&before, &parts, ship, &tracer)?;
        Ok(match (earlier.outcome, earlier.outputs.as_deref()) {
            (TraceOutcome::Clean, Some([old]))
                if old.ship.lane == new.ship.lane
                    && old.ship.object.displacement == new.ship.object.displacement =>
            {
                (new.change.zip(old.change)).map(|(new, old)| new.delay - old.delay)
            }
            _ => None,
        })
    }
}
