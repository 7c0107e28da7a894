//! `petri census`

use petri::Tally;
use serde_json::json;

use super::input::Question;
use super::{Failure, output};
use crate::storage::library;
use crate::text::{counted, grouped};

pub fn run(question: Question) -> Result<(), Failure> {
    let snapshot = question.input.load()?.snapshot;
    let census = output::with_progress("running", |control| {
        question.analyst().census(&snapshot, control)
    });
    let census = census.map_err(|error| question.input.failure(error))?;
    let name = |tally: &Tally| library::name_of_object(&tally.object, snapshot.rule());
    if question.json {
        let object = |tally: &Tally| json!({"apgcode": tally.object.apgcode, "name": name(tally).map(library::in_running_text), "kind": tally.object.kind(), "count": tally.places.len().to_string()});
        return output::print_line(json!({
            "settled_at": census.settled_at.as_ref().map(ToString::to_string),
            "looked_until": census.snapshot.generation().to_string(),
            "objects": census.tallies.iter().map(object).collect::<Vec<_>>(),
        }));
    }
    let generation = grouped(census.snapshot.generation());
    let total: usize = census.tallies.iter().map(|tally| tally.places.len()).sum();
    output::print_line(match census.settled_at {
        None => format!("Not settled by generation {generation}."),
        Some(_) if total == 0 => format!("Dies at generation {generation}."),
        Some(_) => format!(
            "Settles at generation {generation} into {}:",
            counted(total, "object")
        ),
    })?;
    census.tallies.iter().try_for_each(|tally| {
        let (name, code) = (
            name(tally).unwrap_or("(unnamed)"),
            tally.object.apgcode.as_deref().unwrap_or(""),
        );
        output::print_line(
            format!(
                "{:>7}  {name:<24} {:<28} {code}",
                tally.places.len(),
                tally.object.describe()
            )
            .trim_end(),
        )
    })
}
