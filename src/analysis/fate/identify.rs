//! Tells what kind of thing a pattern is: an oscillator, a gun, something that dies, and so on.

use num_bigint::BigInt;

use super::ash::Ash;
use super::growth::Growth;
use super::recurrence::{COMMON_PERIODS, RARE_PERIODS, Recurrence};
use super::settle::{Fate, Trajectory};
use crate::analysis::parts::cycle::{MAX_PHASE_CELLS, Part, cells_at};
use crate::analysis::parts::meeting::common_period;
use crate::analysis::parts::object::Namer;
use crate::analysis::parts::path::Velocity;
use crate::analysis::parts::separate;
use crate::analysis::parts::sparse::{Place, Stepper, lay_out, offset_between, sorted};
use crate::analysis::parts::statistics::Statistics;
use crate::analysis::parts::tally::{ObjectKinds, Tally};
use crate::analysis::{Analysis, Analyst, Object, is_odd, without_annotations};
use crate::control::Control;
use crate::engine::RunError;
use crate::pattern::Snapshot;
use crate::rule::Rule;

/// What a pattern turned out to be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Identity {
    /// The pattern returns exactly as given.
    Periodic(Object),
    /// The pattern ends up staying in place and sending out spaceships with this period, for ever.
    Gun(u64),
    /// The population was still rising steadily at this generation.
    Grows(BigInt),
    /// From this generation on, the pattern is only still lifes, oscillators and departing
    /// spaceships.
    Settles(BigInt),
    /// This is the first generation with no cells.
    Dies(BigInt),
    /// The pattern was run as far as this generation, and was not shown to be any of the above.
    Unknown(BigInt),
}

/// What is learnt about a pattern beyond its [`Identity`]. Each field suits only some identities.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct IdentityDetails {
    /// The number of objects in a still life. A strict still life has one.
    pub parts: Option<usize>,
    /// The period with which all the objects of a settled pattern are in the same phase again.
    pub final_period: Option<u64>,
    /// The measurements of an oscillator or spaceship, unless it is too large.
    pub statistics: Option<Statistics>,
    /// What a gun, puffer or rake leaves in each period, where that was shown.
    pub emits: Vec<Tally>,
    /// The order of a pattern's growth, unless time ran out before that was clear.
    pub growth: Option<Growth>,
    /// How a puffer or rake moves.
    pub engine: Option<Recurrence>,
    /// Whether the identity was proved to hold for ever, and not only observed.
    pub is_proven: bool,
    /// The population at the last generation that was run. It is given only for an unproven
    /// identity.
    pub last_population: Option<BigInt>,
}

impl IdentityDetails {
    fn proven() -> Self {
        Self {
            is_proven: true,
            ..Self::default()
        }
    }
}

type Answer = (Identity, IdentityDetails);

fn proven(identity: Identity) -> Answer {
    (identity, IdentityDetails::proven())
}

/// Returns an answer that only says what was seen as far as the snapshot `last`.
fn observed(identity: fn(BigInt) -> Identity, last: &Snapshot) -> Answer {
    let details = IdentityDetails {
        last_population: Some(last.pattern().population()),
        ..IdentityDetails::default()
    };
    (identity(last.generation().clone()), details)
}

impl Analyst {
    /// Tells what the pattern is. Every answer but growth is shown to hold for ever.
    ///
    /// # Errors
    /// Fails if the work is cancelled, or the pattern outgrows the memory.
    pub fn identify(&self, start: &Snapshot, control: &Control) -> Result<Identity, RunError> {
        let start = &without_annotations(start);
        let ((identity, _), _) = self.begin(start, control).identify(start)?;
        Ok(identity)
    }

    /// Returns what [`identify`](Self::identify) does, together with the details. Measuring some of
    /// them takes further runs, so this may be slower.
    #[doc(hidden)]
    pub fn identify_with_details(
        &self,
        start: &Snapshot,
        control: &Control,
    ) -> Result<(Identity, IdentityDetails), RunError> {
        let start = &without_annotations(start);
        let mut analysis = self.begin(start, control);
        let ((identity, mut details), run) = analysis.identify(start)?;
        match (&identity, run) {
            _ if !start.rule().is_separable() => {}
            (Identity::Periodic(object), _) if object.kind() == "still life" => {
                let stepper = Stepper::new(start.rule());
                let objects =
                    |(_, cells): (_, Vec<_>)| separate::objects(&cells, 1, &stepper, false).len();
                details.parts = lay_out(start).map(objects);
            }
            (Identity::Periodic(object), _) => {
                let mut measured = start.clone();
                if !object.needs_board {
                    let on_plane = start.with_rule(start.rule().on(None));
                    measured = on_plane.with_pattern(object.pattern.clone());
                }
                details.statistics = Statistics::of(&measured, object.period, &analysis.budget);
            }
            (_, Some(run)) if details.growth == Some(Growth::Linear) && !details.is_proven => {
                details.engine = analysis.observed_engine(&run.last_modest)?;
            }
            _ => {}
        }
        analysis.budget.check_cancelled()?;
        Ok((identity, details))
    }
}

impl Analysis {
    /// Returns the identity and the details that come with its proof. It also returns the run that
    /// led to them, unless the pattern came back at once.
    fn identify(&mut self, start: &Snapshot) -> Result<(Answer, Option<Trajectory>), RunError> {
        let object = self.first_return(start, COMMON_PERIODS, 0.4);
        if let Some(object) = self.budget.unless_late(object)?.flatten() {
            return Ok((proven(Identity::Periodic(object)), None));
        }
        let (fate, run) = self.fate(start, |_| false)?;
        let answer = match fate {
            Fate::Settles(ash) => {
                let answer = self.identify_ash(&ash, &run);
                let unknown = || observed(Identity::Unknown, run.now());
                self.budget.unless_late(answer)?.unwrap_or_else(unknown)
            }
            Fate::Emits(emitter) => {
                let mut details = IdentityDetails {
                    emits: ObjectKinds::new(start.rule()).tallies(
                        &emitter.exhaust,
                        0,
                        &emitter.origin,
                    ),
                    ..IdentityDetails::proven()
                };
                if emitter.recurrence.displacement == (0, 0) {
                    (Identity::Gun(emitter.recurrence.period), details)
                } else {
                    details.growth = Some(Growth::Linear);
                    details.engine = Some(emitter.recurrence);
                    (Identity::Grows(run.now().generation().clone()), details)
                }
            }
            Fate::Grows(growth) => {
                let (identity, details) = observed(Identity::Grows, run.now());
                (identity, IdentityDetails { growth, ..details })
            }
            Fate::Unknown => {
                let object = self.first_return(start, RARE_PERIODS, 1.0);
                match self.budget.unless_late(object)?.flatten() {
                    Some(object) => proven(Identity::Periodic(object)),
                    None => observed(Identity::Unknown, run.now()),
                }
            }
        };
        Ok((answer, Some(run)))
    }

    /// Tells whether a pattern that ended as `ash` died, settled or was periodic from the start.
    fn identify_ash(&mut self, ash: &Ash, run: &Trajectory) -> Result<Answer, RunError> {
        let (start, settled) = (&run.snapshots[0], self.first_settled(ash, &run.snapshots)?);
        let generation = settled.generation().clone();
        if settled.live_cells().is_empty() {
            return Ok(proven(Identity::Dies(generation)));
        }
        let recurrence = common_recurrence(ash).map(|known| least(ash, known, start.rule()));
        if generation == *start.generation()
            && let Some(recurrence) = recurrence
        {
            let object = self.periodic(start, recurrence)?;
            return Ok(proven(Identity::Periodic(object)));
        }
        let final_period = recurrence.map(|whole| whole.period);
        let details = IdentityDetails {
            final_period: final_period.or_else(|| common_period(motions(ash).map(|(own, _)| own))),
            ..IdentityDetails::proven()
        };
        Ok((Identity::Settles(generation), details))
    }

    /// Names the object in a snapshot that is known to go on returning.
    pub(crate) fn periodic(
        &mut self,
        start: &Snapshot,
        recurrence: Recurrence,
    ) -> Result<Object, RunError> {
        match start.rule().board() {
            Some(board) => self.object_on_board(start, board, recurrence),
            None => self.named(start, recurrence.period, recurrence.displacement),
        }
    }

    /// Does the work of [`periodic`](Self::periodic) for a snapshot on the plane.
    pub(crate) fn named(
        &mut self,
        start: &Snapshot,
        period: u64,
        displacement: Place,
    ) -> Result<Object, RunError> {
        let namer = Namer::new(start.rule());
        let mut best = None;
        if start.rule().is_separable()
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

    /// Looks for a moving front that repeats, in linear growth that could not be proved.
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

/// Returns the period and the velocity of each thing in the ash.
fn motions(ash: &Ash) -> impl Iterator<Item = (u64, Velocity)> {
    let bulk = ash.bulk.iter();
    let bulk = bulk.map(|bulk| (bulk.period, Velocity::new(bulk.displacement, bulk.period)));
    let of_part = |part: &Part| (part.cycle.period(), part.velocity());
    ash.parts.iter().map(of_part).chain(bulk)
}

/// Shortens a known recurrence of the ash where possible. Parts can return sooner together than
/// each does alone, by taking one another's places.
fn least(ash: &Ash, mut known: Recurrence, rule: &Rule) -> Recurrence {
    if ash.bulk.is_some() {
        return known;
    }
    let at = |time| sorted(cells_at(&ash.parts, time));
    for factor in 2..=(ash.parts.len() as u64).min(1 << 10) {
        while known.period.is_multiple_of(factor) {
            let period = known.period / factor;
            let is_in_step = period.is_multiple_of(2) || !rule.alternates();
            let found = is_in_step.then(|| offset_between(&at(0), &at(period as i64)));
            let Some(displacement) = found.flatten() else {
                break;
            };
            known = Recurrence {
                period,
                displacement,
            };
        }
    }
    known
}

/// Returns when and where all of the ash returns at once, if all of it has the same velocity.
fn common_recurrence(ash: &Ash) -> Option<Recurrence> {
    let all: Vec<(u64, Velocity)> = motions(ash).collect();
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
