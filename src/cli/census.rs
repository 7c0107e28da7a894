//! `petri census` runs a pattern until its fate is clear, and lists its objects.

use super::input::AnalysisArguments;
use super::{Failure, output};
use crate::descriptions::describe_census;
use crate::{catalogue, json};

pub fn run(analysis: AnalysisArguments) -> Result<(), Failure> {
    let snapshot = analysis.input.load()?.snapshot;
    let census = output::with_progress("running", |control| {
        analysis.analyst().census(&snapshot, control)
    });
    let census = census.map_err(|error| analysis.input.failure(error))?;
    let rule = census.snapshot.rule();
    if analysis.json {
        if !census.has_objects {
            output::note(&analysis.input.name(), "there is no census under this rule");
        }
        return output::print_line(json::census(&census));
    }
    let end = if census.tallies.is_empty() { '.' } else { ':' };
    output::print_line(format!("{}{end}", describe_census(&census)))?;
    for tally in &census.tallies {
        let line = format!(
            "{:>7}  {:<24} {:<28} {}",
            tally.places.len(),
            catalogue::name_of_object(&tally.object, rule).unwrap_or("(unnamed)"),
            tally.object.describe(),
            tally.object.apgcode.as_deref().unwrap_or("")
        );
        output::print_line(line.trim_end())?;
    }
    Ok(())
}
