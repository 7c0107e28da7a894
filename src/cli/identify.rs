//! `petri identify` tells what kind of object a pattern is.

use petri::Identity;

use super::input::AnalysisArguments;
use super::{Failure, output};
use crate::findings::{describe_verdict, facts};
use crate::{catalogue, json};

pub fn run(analysis: AnalysisArguments) -> Result<(), Failure> {
    let snapshot = analysis.input.load()?.snapshot;
    let verdict = output::with_progress("looking", |control| {
        analysis.analyst().examine(&snapshot, control)
    });
    let verdict = verdict.map_err(|error| analysis.input.failure(error))?;
    if analysis.json {
        return output::print_line(json::verdict(&snapshot, &verdict));
    }
    let name = catalogue::name_of(&snapshot, &verdict.identity);
    let name = name.map(|name| format!("{name}: ")).unwrap_or_default();
    output::print_line(name + &describe_verdict(&verdict))?;
    if let Identity::Periodic(object) = &verdict.identity
        && let Some(code) = &object.apgcode
    {
        output::print_line(format!("apgcode: {code}"))?;
    }
    for fact in facts(&verdict, snapshot.rule()) {
        output::print_line(format!("{}: {}", fact.label.to_lowercase(), fact.value))?;
    }
    Ok(())
}
