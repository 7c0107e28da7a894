//! These jobs find something out about a pattern.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use petri::internal::Stability;
use petri::{Analyst, BigInt, Census, Identity, RunError, Snapshot, Universe};

use super::{Failure, JobKind, Link, Work};
use crate::descriptions::{Fact, describe_with_details, facts};
use crate::document::{Patch, run_through};
use crate::storage::names::OwnNames;
use crate::text::describe_identity;

const TIME_LIMIT: Duration = Duration::from_secs(30);
const SETTLING_TIME_LIMIT: Duration = Duration::from_millis(1500);

impl JobKind {
    pub const IDENTIFYING: Self = Self::named("identifying").shown_as("Identifying");
    pub const FINDING_PERIOD: Self = Self::named("finding period").shown_as("Finding the period");
    pub const TAKING_CENSUS: Self = Self::named("taking census").shown_as("Taking the census");
    pub const FINDING_SETTLING: Self = Self::named("finding settling");
    pub const COUNTING_CHANGES: Self = Self::named("counting changes");
}

fn stopped(error: RunError) -> Failure {
    Failure::new(format!("The analysis stopped: {error}."))
}

/// Finds out what kind of thing the cells are.
#[derive(Clone, Debug)]
pub struct IdentifyJob {
    pub cells: Snapshot,
    /// The library's folders, whose files may give a name.
    pub folders: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Identified {
    pub identity: Identity,
    /// The name that the library has for the object, if it has one.
    pub name: Option<String>,
    pub details: Details,
}

/// What is known beyond an identity, in words.
#[derive(Clone, Debug, Default)]
pub struct Details {
    pub summary: String,
    pub facts: Vec<Fact>,
}

impl Work for IdentifyJob {
    type Answer = Identified;

    fn kind(&self) -> JobKind {
        JobKind::IDENTIFYING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Identified, Failure> {
        let cells = &self.cells;
        let (options, control) = (link.options.clone(), link.control);
        match Analyst::new(options, TIME_LIMIT).identify_with_details(cells, control) {
            Ok((identity, details)) => {
                let name = OwnNames::in_folders(self.folders, control).of(cells, &identity);
                let details = Details {
                    summary: describe_with_details(&identity, &details),
                    facts: facts(&details, cells.rule()),
                };
                Ok(Identified {
                    identity,
                    name,
                    details,
                })
            }
            Err(error) => Err(stopped(error)),
        }
    }
}

/// Finds the period of the cells, to make it the size of a step.
#[derive(Clone, Debug)]
pub struct FindPeriodJob {
    pub cells: Snapshot,
    /// What the cells are, in words, such as "the selection".
    pub subject: &'static str,
}

#[derive(Clone, Debug)]
pub struct Period {
    pub generations: u64,
    pub subject: &'static str,
}

impl Work for FindPeriodJob {
    type Answer = Period;

    fn kind(&self) -> JobKind {
        JobKind::FINDING_PERIOD
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Period, Failure> {
        let (cells, subject) = (&self.cells, self.subject);
        let (options, control) = (link.options.clone(), link.control);
        match Analyst::new(options, TIME_LIMIT).identify(cells, control) {
            Ok(Identity::Periodic(object)) => Ok(Period {
                generations: object.period,
                subject,
            }),
            Ok(Identity::Gun(generations)) => Ok(Period {
                generations,
                subject,
            }),
            Ok(other) => Err(Failure::new(format!(
                "No period was found for {subject} ({}), so the step is as it was.",
                describe_identity(&other)
            ))),
            Err(error) => Err(stopped(error)),
        }
    }
}

/// Runs the cells to their end, and counts the objects that are left.
#[derive(Clone, Debug)]
pub struct CensusJob {
    pub cells: Snapshot,
    /// The library's folders, whose files may give names.
    pub folders: Vec<PathBuf>,
}

/// A census, with the names that are needed to show it.
#[derive(Clone, Debug)]
pub struct Counted {
    pub census: Census,
    /// The name of the object in each line of the census, if it has a name.
    pub names: Vec<Option<String>>,
    /// For a pattern that never settles, its name if it has one, and a description of what it is.
    pub source: Option<(Option<String>, String)>,
}

impl Work for CensusJob {
    type Answer = Counted;

    fn kind(&self) -> JobKind {
        JobKind::TAKING_CENSUS
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Counted, Failure> {
        let cells = &self.cells;
        let (options, control) = (link.options.clone(), link.control);
        let analyst = Analyst::new(options, TIME_LIMIT);
        let census = analyst.census(cells, control).map_err(stopped)?;
        let own = OwnNames::in_folders(self.folders, control);
        let objects = census.tallies.iter().map(|tally| &tally.object);
        let names = objects
            .map(|object| own.of_object(object, cells.rule()))
            .collect();
        let answer = (census.stability == Stability::NeverSettles)
            .then(|| analyst.identify_with_details(cells, control));
        let source = answer.and_then(Result::ok).map(|(identity, details)| {
            (
                own.of(cells, &identity),
                describe_with_details(&identity, &details),
            )
        });
        Ok(Counted {
            census,
            names,
            source,
        })
    }
}

/// Runs a copy of the cells for a moment, to say when the run on screen will settle.
#[derive(Clone, Debug)]
pub struct FindSettlingJob(pub Snapshot);

impl Work for FindSettlingJob {
    type Answer = Census;

    fn kind(&self) -> JobKind {
        JobKind::FINDING_SETTLING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Census, Failure> {
        let analyst = Analyst::new(link.options.clone(), SETTLING_TIME_LIMIT);
        analyst.census(&self.0, link.control).map_err(|error| {
            Failure::new(format!(
                "Petri cannot look ahead to say when this run settles: {error}."
            ))
        })
    }
}

/// Counts the births and deaths between a generation and the one before, leaving out any edit of
/// the later generation.
#[derive(Clone, Debug)]
pub struct CountChangesJob {
    /// An earlier generation, from which to run.
    pub base: Snapshot,
    pub patches: Vec<Arc<Patch>>,
    pub generation: BigInt,
}

impl Work for CountChangesJob {
    type Answer = (BigInt, BigInt);

    fn kind(&self) -> JobKind {
        JobKind::COUNTING_CHANGES
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<(BigInt, BigInt), Failure> {
        let Self {
            base,
            patches,
            generation,
        } = self;
        let (options, control) = (link.options.clone(), link.control);
        let mut universe = Universe::with_options(base, options);
        let changes =
            run_through(&mut universe, &patches, &(generation - 1), control).and_then(|()| {
                let before = universe.snapshot();
                universe.advance(&1.into(), control)?;
                Ok(births_and_deaths(&before, &universe.snapshot()))
            });
        changes
            .map_err(|error| Failure::new(format!("Births and deaths cannot be counted: {error}.")))
    }
}

pub fn births_and_deaths(before: &Snapshot, after: &Snapshot) -> (BigInt, BigInt) {
    let (before, after) = (before.live_cells(), after.live_cells());
    let births = after.without(&before).population();
    let deaths = &births + before.population() - after.population();
    (births, deaths)
}
