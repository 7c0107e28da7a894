//! The jobs that find something out about a pattern.

use std::sync::Arc;
use std::time::Duration;

use petri::internal::Stability;
use petri::{Analyst, BigInt, Control, Identity, Options, RunError, Snapshot, Universe};

use crate::app::editor::{Counted, Details, Outcome, births_and_deaths};
use crate::catalogue;
use crate::document::{Patch, run_through};
use crate::findings::{describe_verdict, facts};
use crate::text::describe_identity;

const TIME_LIMIT: Duration = Duration::from_secs(30);
const FORECAST_TIME_LIMIT: Duration = Duration::from_millis(1500);

fn stopped(error: RunError) -> Outcome {
    Outcome::failed(format!("The analysis stopped: {error}."))
}

pub fn identify(cells: &Snapshot, options: Options, control: &Control) -> Outcome {
    match Analyst::new(options, TIME_LIMIT).examine(cells, control) {
        Ok(verdict) => {
            let name = catalogue::name_of(cells, &verdict.identity);
            let details = Details {
                summary: describe_verdict(&verdict),
                facts: facts(&verdict, cells.rule()),
            };
            Outcome::Identified(verdict.identity, name, details)
        }
        Err(error) => stopped(error),
    }
}

pub fn period(
    cells: &Snapshot,
    subject: &'static str,
    options: Options,
    control: &Control,
) -> Outcome {
    match Analyst::new(options, TIME_LIMIT).identify(cells, control) {
        Ok(Identity::Periodic(object)) => Outcome::Period(object.period, subject),
        Ok(Identity::Gun(period)) => Outcome::Period(period, subject),
        Ok(other) => Outcome::failed(format!(
            "No period was found for {subject} ({}), so the step is as it was.",
            describe_identity(&other)
        )),
        Err(error) => stopped(error),
    }
}

pub fn census(cells: &Snapshot, options: Options, control: &Control) -> Outcome {
    let analyst = Analyst::new(options, TIME_LIMIT);
    let census = match analyst.census(cells, control) {
        Ok(census) => census,
        Err(error) => return stopped(error),
    };
    let objects = census.tallies.iter().map(|tally| &tally.object);
    let names = objects
        .map(|object| catalogue::name_of_object(object, cells.rule()))
        .collect();
    let verdict =
        (census.stability == Stability::NeverSettles).then(|| analyst.examine(cells, control));
    let source = verdict.and_then(Result::ok).map(|verdict| {
        (
            catalogue::name_of(cells, &verdict.identity),
            describe_verdict(&verdict),
        )
    });
    Outcome::Counted(Box::new(Counted {
        census,
        names,
        source,
    }))
}

pub fn settling(cells: &Snapshot, options: Options, control: &Control) -> Outcome {
    match Analyst::new(options, FORECAST_TIME_LIMIT).census(cells, control) {
        Ok(census) => Outcome::Settling(census),
        Err(error) => Outcome::failed(format!(
            "Petri cannot look ahead to say when this run settles: {error}."
        )),
    }
}

pub fn count_changes(
    base: Snapshot,
    patches: &[Arc<Patch>],
    generation: &BigInt,
    options: Options,
    control: &Control,
) -> Outcome {
    let mut universe = Universe::with_options(base, options);
    let changes = run_through(&mut universe, patches, &(generation - 1), control).and_then(|()| {
        let before = universe.snapshot();
        universe.advance(&1.into(), control)?;
        Ok(births_and_deaths(&before, &universe.snapshot()))
    });
    match changes {
        Ok((births, deaths)) => Outcome::Changes { births, deaths },
        Err(error) => Outcome::failed(format!("Births and deaths cannot be counted: {error}.")),
    }
}
