//! This job finds a machine's first damage, or traces a spaceship through it.

use std::sync::Arc;

use petri::internal::{Damage, MachineError, Patience, TraceOutcome};
use petri::{Analyst, BigInt, Pattern, Point, Rect, RunError, Snapshot, Universe};

use super::{Failure, JobKind, Link, Work};
use crate::diagnosis::words;
use crate::document::{Patch, Timeline, run_through};
use crate::text::{brief, counted};

/// The most spaceships that are listed as coming out or being stopped.
const MAX_LISTED: usize = 4;

impl JobKind {
    pub const FINDING_DAMAGE: Self = Self::named("finding damage").shown_as("Looking for damage");
    pub const TRACING: Self = Self::named("tracing").shown_as("Tracing");
}

#[derive(Clone, Debug)]
pub struct DiagnoseJob {
    pub probe: Probe,
    /// The number of generations to look ahead.
    pub limit: u64,
}

/// What is asked of a machine.
#[derive(Clone, Debug)]
pub enum Probe {
    Damage {
        machine: PastGeneration,
        working: Option<Box<PastGeneration>>,
    },
    /// Traces the spaceship that has a live cell at `cell`.
    Trace { machine: Snapshot, cell: Point },
}

/// One generation of a timeline, which may have to be computed again.
#[derive(Clone, Debug)]
pub struct PastGeneration {
    base: Snapshot,
    patches: Vec<Arc<Patch>>,
    generation: BigInt,
}

impl PastGeneration {
    /// Stands for that generation, or for the seed of a timeline that begins later.
    pub fn of(timeline: &Timeline, generation: &BigInt) -> Self {
        Self {
            base: timeline.base_for(generation),
            patches: timeline.facts().patches.clone(),
            generation: generation.max(timeline.seed().generation()).clone(),
        }
    }

    fn compute(&self, link: &Link<'_>) -> Result<Snapshot, MachineError> {
        let mut universe = Universe::with_options(self.base.clone(), link.options.clone());
        run_through(&mut universe, &self.patches, &self.generation, link.control)?;
        Ok(universe.snapshot())
    }
}

/// An answer, ready to be shown.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    pub headline: String,
    pub details: Vec<String>,
    /// Whether the headline tells of a lost part.
    pub is_damage: bool,
    /// Whether a longer look might give another answer.
    pub is_open: bool,
    /// Where a part is lost, or a signal is eaten.
    pub spot: Option<Spot>,
    /// The cells that a traced signal passes over.
    pub route: Pattern,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub generation: BigInt,
    pub place: Rect,
}

impl Spot {
    fn of(damage: &Damage, machine: &Snapshot) -> Self {
        Self {
            generation: machine.generation() + damage.after,
            place: damage.place.clone(),
        }
    }
}

impl Work for DiagnoseJob {
    type Answer = Box<Diagnosis>;

    fn kind(&self) -> JobKind {
        match self.probe {
            Probe::Damage { .. } => JobKind::FINDING_DAMAGE,
            Probe::Trace { .. } => JobKind::TRACING,
        }
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Box<Diagnosis>, Failure> {
        let diagnosis = match &self.probe {
            Probe::Damage { machine, working } => {
                damage(machine, working.as_deref(), self.limit, link)
            }
            Probe::Trace { machine, cell } => trace(machine, cell, self.limit, link),
        };
        diagnosis.map(Box::new).map_err(|error| match error {
            MachineError::NoShip(_) => Failure::new("That is not a spaceship."),
            _ => Failure::new(format!("This machine cannot be examined: {error}.")),
        })
    }
}

fn damage(
    machine: &PastGeneration,
    working: Option<&PastGeneration>,
    limit: u64,
    link: &Link<'_>,
) -> Result<Diagnosis, MachineError> {
    let is_after_an_edit = !machine.patches.is_empty();
    let machine = &machine.compute(link)?;
    let working = working.map(|working| working.compute(link)).transpose()?;
    let analyst = Analyst::unhurried(link.options.clone());
    let search = |working| analyst.damage(machine, working, Patience::until(limit), link.control);
    let report = search(working.as_ref())?;
    let mut diagnosis = Diagnosis {
        headline: words::damage(&report, limit, machine),
        details: remarks(machine),
        is_damage: report.damage.is_some(),
        is_open: report.damage.is_none() && report.parts > 0,
        spot: (report.damage.as_ref()).map(|damage| Spot::of(damage, machine)),
        route: Pattern::new(),
    };
    if let (Some(working), None) = (&working, &report.damage) {
        diagnosis
            .details
            .extend(drift(machine, working, limit, link)?);
    }
    if let (Some(working), Some(_)) = (&working, &report.damage) {
        diagnosis
            .details
            .extend(source_of_trouble(machine, working));
    }
    if is_after_an_edit {
        let generation = brief(machine.generation());
        diagnosis.details.push(format!(
            "It was watched from the last edit, in generation {generation}, so any earlier damage is left out."
        ));
    }
    // The other copy may be broken too, and must not hide that the machine is.
    let is_earlier = |alone: &Damage| {
        (report.damage.as_ref())
            .is_none_or(|new| alone.after < new.after && alone.place != new.place)
    };
    if working.is_some()
        && let Some(alone) = search(None)?.damage.filter(is_earlier)
    {
        let loss = words::loss(&alone, machine);
        (diagnosis.details).insert(0, format!("Judged alone, it first loses {loss}."));
        if report.damage.is_none() {
            diagnosis.headline = format!("No new damage in {}", counted(limit, "generation"));
            diagnosis.spot = Some(Spot::of(&alone, machine));
        }
    }
    Ok(diagnosis)
}

/// Returns a remark on where the two copies differ, if that is one small place. A still life with a
/// cell erased is no longer a part, so the first loss is then that of a neighbour.
fn source_of_trouble(machine: &Snapshot, working: &Snapshot) -> Option<String> {
    const LARGEST_SIDE: u32 = 4;
    let place = machine
        .live_cells()
        .toggled(&working.live_cells())
        .bounds()?;
    let Point { x, y } = place.top_left();
    (place.width().max(place.height()) <= LARGEST_SIDE.into()).then(|| {
        let (x, y, generation) = (brief(x), brief(y), brief(machine.generation()));
        format!("The change is at {x},{y} in generation {generation}. Only parts that were whole then are watched.")
    })
}

/// Returns a remark if the two copies drift apart. A gun can stop without losing any part.
fn drift(
    machine: &Snapshot,
    working: &Snapshot,
    limit: u64,
    link: &Link<'_>,
) -> Result<Option<String>, RunError> {
    let later = |start: &Snapshot| {
        let plain = start.plain();
        let mut universe = Universe::with_options(plain, link.options.clone());
        universe.advance(&limit.into(), link.control)?;
        Ok::<_, RunError>(universe.snapshot())
    };
    let differing =
        |a: &Snapshot, b: &Snapshot| a.live_cells().toggled(&b.live_cells()).population();
    let (first, last) = (
        differing(machine, working),
        differing(&later(machine)?, &later(working)?),
    );
    let cells = counted(last.clone(), "cell");
    Ok((last > first)
        .then(|| format!("It does run differently: by then the two differ in {cells}.")))
}

fn trace(
    machine: &Snapshot,
    cell: &Point,
    limit: u64,
    link: &Link<'_>,
) -> Result<Diagnosis, MachineError> {
    let analyst = Analyst::unhurried(link.options.clone());
    let trace = analyst.trace(machine, cell, limit, link.control)?;
    let mut details = words::outputs(&trace, machine);
    if details.len() > MAX_LISTED {
        let more = details.split_off(MAX_LISTED - 1).len();
        details.push(format!("There are {more} more."));
    }
    details.insert(0, format!("In: {}", words::course(&trace.ship, machine)));
    details.extend(remarks(machine));
    Ok(Diagnosis {
        headline: words::trace(&trace, machine),
        details,
        is_damage: matches!(trace.outcome, TraceOutcome::Wrecks(_)),
        is_open: trace.outcome == TraceOutcome::Unknown,
        spot: match &trace.outcome {
            TraceOutcome::Wrecks(damage) => Some(Spot::of(damage, machine)),
            // The generation before is the last in which there is something to see.
            TraceOutcome::Eaten { after, place } => Some(Spot {
                generation: machine.generation() + after - 1,
                place: place.clone(),
            }),
            _ => None,
        },
        route: analyst.route(machine, &trace, link.control)?,
    })
}

fn remarks(machine: &Snapshot) -> Vec<String> {
    let remark = "Marks that act on live cells were ignored, so the run on screen may differ.";
    Vec::from_iter(machine.has_acting_marks().then(|| remark.to_owned()))
}
