//! `petri census` runs a pattern until its fate is clear, and lists its objects.

use super::input::AnalysisArguments;
use super::{Failure, output};
use crate::descriptions::describe_census;
use crate::json;
use crate::storage::names::OwnNames;

pub fn run(analysis: AnalysisArguments) -> Result<(), Failure> {
    let snapshot = analysis.input.load()?.snapshot;
    let census = output::with_progress("running", |control| {
        analysis.analyst().census(&snapshot, control)
    });
    let census = census.map_err(|error| analysis.input.failure(error))?;
    let rule = census.snapshot.rule();
    let own = OwnNames::of_this_user();
    let names = (census.tallies.iter()).map(|tally| own.of_object(&tally.object, rule));
    if analysis.json {
        if !census.has_objects {
            output::note(&analysis.input.name(), "there is no census under this rule");
        }
        let mut fields = json::census(&census);
        let objects = fields["objects"].as_array_mut().into_iter().flatten();
        for (object, name) in objects.zip(names) {
            if object["name"].is_null() {
                object["name"] = name.into();
            }
        }
        return output::print_line(fields);
    }
    let end = if census.tallies.is_empty() { '.' } else { ':' };
    output::print_line(format!("{}{end}", describe_census(&census)))?;
    for (tally, name) in census.tallies.iter().zip(names) {
        let line = format!(
            "{:>7}  {:<24} {:<28} {}",
            tally.places.len(),
            name.as_deref().unwrap_or("(unnamed)"),
            tally.object.describe(),
            tally.object.apgcode.as_deref().unwrap_or("")
        );
        output::print_line(line.trim_end())?;
    }
    Ok(())
}
