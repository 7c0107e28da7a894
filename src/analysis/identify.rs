//! What kind of thing a pattern is.

use num_bigint::BigInt;

use super::ash::Ash;
use super::cycle::{MAX_PHASE_CELLS, Part, cells_at};
use super::growth::Growth;
use super::meeting::common_period;
use super::object::Namer;
use super::path::Velocity;
use super::recurrence::{Recurrence, returned};
use super::settle::{Fate, Run};
use super::sparse::{Place, Stepper, lay_out, offset_between, sorted};
use super::statistics::Statistics;
use super::tally::{Kinds, Tally};
use super::{Analysis, Analyst, Object, essence, is_odd, is_separable, separate};
use crate::control::Control;
use crate::engine::RunError;
use crate::pattern::Snapshot;

/// Periods up to the first are looked for at once, and the rest only if nothing else explains.
const COMMON_PERIODS: u64 = 1200;
const RARE_PERIODS: u64 = 1 << 20;

/// What a pattern turned out to be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Identity {
    /// It returns exactly as given.
    Periodic(Object),
    /// In the end it stays, and sends out spaceships every so many generations, for ever.
    Gun(u64),
    /// Its population was still rising steadily at this generation.
    Grows(BigInt),
    /// From this generation on it is only still lifes, oscillators and departing spaceships.
    Settles(BigInt),
    /// This is its first generation with no cells.
    Dies(BigInt),
    /// None of these, as far as this generation.
    Unknown(BigInt),
}

/// An identity, and the details that go with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// What it is.
    pub identity: Identity,
    /// For a still life, the objects in it: 1 if it is strict.
    pub parts: Option<usize>,
    /// For an oscillator or spaceship that is not too large.
    pub statistics: Option<Statistics>,
    /// What a gun, puffer or rake leaves in each period, where that was shown.
    pub emits: Vec<Tally>,
    /// For what grows, unless time ran out before it was clear.
    pub growth: Option<Growth>,
    /// How a puffer or rake moves.
    pub engine: Option<Recurrence>,
    /// Whether it was shown to hold for ever, and not only seen.
    pub is_proven: bool,
    /// For what is unknown or only seen, the population at the last generation looked at.
    pub last_population: Option<BigInt>,
}

impl Verdict {
    fn proven(identity: Identity) -> Self {
        Self {
            identity,
            parts: None,
            statistics: None,
            emits: Vec::new(),
            growth: None,
            engine: None,
            is_proven: true,
            last_population: None,
        }
    }

    fn seen(identity: fn(BigInt) -> Identity, last: &Snapshot) -> Self {
        Self {
            is_proven: false,
            last_population: Some(last.pattern().population()),
            ..Self::proven(identity(last.generation().clone()))
        }
    }
}

impl Analyst {
    /// Tells what the pattern is. Every answer but growth is shown to hold for ever.
    ///
    /// # Errors
    /// If it is cancelled, or the pattern outgrows the memory.
    pub fn identify(&self, start: &Snapshot, control: &Control) -> Result<Identity, RunError> {
        let start = &essence(start);
        Ok(self.begin(start, control).verdict(start)?.0.identity)
    }

    /// As [`identify`](Self::identify), with the details.
    #[doc(hidden)]
    pub fn examine(&self, start: &Snapshot, control: &Control) -> Result<Verdict, RunError> {
        let start = &essence(start);
        let mut analysis = self.begin(start, control);
        let (mut verdict, run) = analysis.verdict(start)?;
        match (&verdict.identity, run) {
            _ if !is_separable(start.rule()) => {}
            (Identity::Periodic(object), _) if object.kind() == "still life" => {
                let stepper = Stepper::new(start.rule());
                let objects =
                    |(_, cells): (_, Vec<_>)| separate::objects(&cells, 1, &stepper, false).len();
                verdict.parts = lay_out(start).map(objects);
            }
            (Identity::Periodic(object), _) => {
                // A join would cut a spaceship in two.
                let on_plane = start.with_rule(start.rule().on(None));
                let measured = if object.displacement == (0, 0) {
                    start
                } else {
                    &on_plane
                };
                verdict.statistics = Statistics::of(measured, object.period, &analysis.budget);
            }
            (_, Some(run)) if verdict.growth == Some(Growth::Linear) && !verdict.is_proven => {
                verdict.engine = analysis.observed_engine(&run.last_modest)?;
            }
            _ => {}
        }
        analysis.budget.check_cancelled()?;
        Ok(verdict)
    }
}

impl Analysis {
    /// With the run that led to it, if one was needed.
    fn verdict(&mut self, start: &Snapshot) -> Result<(Verdict, Option<Run>), RunError> {
        if let Some(object) = self.first_return(start, COMMON_PERIODS, 0.4)? {
            return Ok((Verdict::proven(Identity::Periodic(object)), None));
        }
        let (fate, run) = self.fate(start, |_| false)?;
        let verdict = match fate {
            Fate::Settles(ash) => Verdict::proven(self.settled_identity(&ash, &run)?),
            Fate::Emits(emitter) => {
                let emits = Kinds::new(start.rule()).tallies(&emitter.exhaust, 0, &emitter.origin);
                if emitter.recurrence.displacement == (0, 0) {
                    Verdict {
                        emits,
                        ..Verdict::proven(Identity::Gun(emitter.recurrence.period))
                    }
                } else {
                    Verdict {
                        emits,
                        growth: Some(Growth::Linear),
                        engine: Some(emitter.recurrence),
                        ..Verdict::proven(Identity::Grows(run.now().generation().clone()))
                    }
                }
            }
            Fate::Grows(growth) => Verdict {
                growth,
                ..Verdict::seen(Identity::Grows, run.now())
            },
            Fate::Unknown => match self.first_return(start, RARE_PERIODS, 1.0)? {
                Some(object) => Verdict::proven(Identity::Periodic(object)),
                None => Verdict::seen(Identity::Unknown, run.now()),
            },
        };
        Ok((verdict, Some(run)))
    }

    fn settled_identity(&mut self, ash: &Ash, run: &Run) -> Result<Identity, RunError> {
        let (start, settled) = (&run.snapshots[0], self.first_settled(ash, &run.snapshots)?);
        let generation = settled.generation().clone();
        if settled.live_cells().is_empty() {
            return Ok(Identity::Dies(generation));
        }
        if generation == *start.generation()
            && let Some(recurrence) = common_recurrence(ash)
        {
            let Recurrence {
                period,
                displacement,
            } = self.least(start, ash, recurrence)?;
            return Ok(Identity::Periodic(self.named(
                start,
                period,
                displacement,
            )?));
        }
        Ok(Identity::Settles(generation))
    }

    /// Things can return sooner together than each alone, by taking one another's places. And a
    /// board is only ever seen to return at a multiple of its period.
    fn least(
        &mut self,
        start: &Snapshot,
        ash: &Ash,
        mut known: Recurrence,
    ) -> Result<Recurrence, RunError> {
        let is_whole = ash.parts.is_empty();
        let count = ash.parts.len() as u64;
        let largest_factor = if is_whole {
            known.period
        } else {
            count.min(1 << 10)
        };
        for factor in 2..=largest_factor {
            while known.period.is_multiple_of(factor) {
                let period = known.period / factor;
                let found = if is_whole {
                    returned(start, &self.after(start, period)?)
                } else if ash.bulk.is_none()
                    && (period.is_multiple_of(2) || !start.rule().alternates())
                {
                    let at = |time| sorted(cells_at(&ash.parts, time));
                    offset_between(&at(0), &at(period as i64))
                } else {
                    None
                };
                let Some(displacement) = found else { break };
                known = Recurrence {
                    period,
                    displacement,
                };
            }
        }
        Ok(known)
    }

    /// Looks at every generation up to `limit`, or until that share of the time is used.
    fn first_return(
        &mut self,
        start: &Snapshot,
        limit: u64,
        time_share: f64,
    ) -> Result<Option<Object>, RunError> {
        let too_many = start.pattern().population() * 20 + 2000;
        let mut now = start.clone();
        for period in 1..=limit {
            now = self.after(&now, 1)?;
            if let Some(offset) = returned(start, &now) {
                let (period, offset) = self.without_joins(start, period, offset)?;
                return self.named(start, period, offset).map(Some);
            } else if now.pattern().is_empty()
                || now.pattern().population() > too_many
                || self.budget.time_used() > time_share
            {
                break;
            }
        }
        Ok(None)
    }

    /// A spaceship that crosses a board's join is seen whole again only some periods later, and on
    /// the far side. Its own period and displacement are those that it has on the plane.
    fn without_joins(
        &mut self,
        start: &Snapshot,
        period: u64,
        offset: Place,
    ) -> Result<(u64, Place), RunError> {
        if start.rule().board().is_some() && offset != (0, 0) {
            let on_plane = start.with_rule(start.rule().on(None));
            let mut now = on_plane.clone();
            for time in 1..=period {
                now = self.after(&now, 1)?;
                if let Some(offset) = returned(&on_plane, &now).filter(|offset| *offset != (0, 0)) {
                    return Ok((time, offset));
                }
            }
        }
        Ok((period, offset))
    }

    /// The object that the snapshot is known to be.
    pub(super) fn named(
        &mut self,
        start: &Snapshot,
        period: u64,
        displacement: Place,
    ) -> Result<Object, RunError> {
        let namer = Namer::new(start.rule());
        let mut best = None;
        if is_separable(start.rule())
            && start.pattern().population() * period <= MAX_PHASE_CELLS.into()
        {
            let mut phase = start.clone();
            for _ in 0..period {
                let code = lay_out(&phase).and_then(|(_, cells)| namer.best_code(&cells));
                best = best.into_iter().chain(code).min();
                phase = self.after(&phase, 1)?;
            }
        }
        Ok(namer.object(start.pattern().clone(), period, displacement, best))
    }

    fn observed_engine(&mut self, snapshot: &Snapshot) -> Result<Option<Recurrence>, RunError> {
        const LOOK: u64 = 128;
        let Some((origin, cells)) = lay_out(snapshot).filter(|_| snapshot.rule().board().is_none())
        else {
            return Ok(None);
        };
        let may_step = |cells| self.budget.may_step(cells);
        let split = self
            .splitter
            .split(&cells, is_odd(snapshot), LOOK, may_step);
        self.moving_end(snapshot, &origin, &cells, &split.active)
    }
}

/// When and where all of the ash returns at once, if it all moves alike.
fn common_recurrence(ash: &Ash) -> Option<Recurrence> {
    let bulk = ash
        .bulk
        .iter()
        .map(|bulk| (bulk.period, Velocity::new(bulk.displacement, bulk.period)));
    let of_part = |part: &Part| (part.cycle.period(), part.velocity());
    let all: Vec<(u64, Velocity)> = ash.parts.iter().map(of_part).chain(bulk).collect();
    let velocity = all.first()?.1;
    if all.iter().any(|(_, other)| *other != velocity) {
        return None;
    }
    let period = common_period(all.iter().map(|(period, _)| *period))?;
    let laps = i64::try_from(period).ok()? / velocity.generations;
    Some(Recurrence {
        period,
        displacement: (laps * velocity.shift.0, laps * velocity.shift.1),
    })
}
