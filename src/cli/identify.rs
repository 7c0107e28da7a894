//! `petri identify` tells what kind of object a pattern is.

use petri::Identity;

use super::input::AnalysisArguments;
use super::{Failure, output};
use crate::descriptions::{describe_with_details, facts};
use crate::json;
use crate::storage::names::OwnNames;

pub fn run(analysis: AnalysisArguments) -> Result<(), Failure> {
    let snapshot = analysis.input.load()?.snapshot;
    let answer = output::with_progress("looking", |control| {
        analysis.analyst().identify_with_details(&snapshot, control)
    });
    let (identity, details) = answer.map_err(|error| analysis.input.failure(error))?;
    let name = OwnNames::of_this_user().of(&snapshot, &identity);
    if analysis.json {
        let mut fields = json::identity(&snapshot, &identity, &details);
        if fields["name"].is_null() {
            fields["name"] = name.into();
        }
        return output::print_line(fields);
    }
    let name = name.map(|name| format!("{name}: ")).unwrap_or_default();
    output::print_line(name + &describe_with_details(&identity, &details))?;
    if let Identity::Periodic(object) = &identity
        && let Some(code) = &object.apgcode
    {
        output::print_line(format!("apgcode: {code}"))?;
    }
    for fact in facts(&details, snapshot.rule()) {
        output::print_line(format!("{}: {}", fact.label.to_lowercase(), fact.value))?;
    }
    Ok(())
}
