//! `petri census`

use petri::{Rect, Rule, Tally};
use serde_json::{Value, json};

use super::input::Question;
use super::{Failure, output};
use crate::catalogue;
use crate::findings::describe_census;

pub fn run(question: Question) -> Result<(), Failure> {
    let snapshot = question.input.load()?.snapshot;
    let census = output::with_progress("running", |control| {
        question.analyst().census(&snapshot, control)
    });
    let census = census.map_err(|error| question.input.failure(error))?;
    let rule = census.snapshot.rule();
    if question.json {
        let with_places = |tally: &Tally| {
            let mut object = object(tally, rule);
            object["places"] = tally.places.iter().map(place).collect();
            object
        };
        let active = census.active.bounds().map(|bounds| {
            json!({"population": census.active.population().to_string(), "bounds": place(&bounds)})
        });
        let mut fields = json!({
            "settled_at": census.settled_at.as_ref().map(ToString::to_string),
            "looked_until": census.snapshot.generation().to_string(),
            "active": active,
        });
        fields["objects"] = if census.has_objects {
            census.tallies.iter().map(with_places).collect()
        } else {
            output::note(&question.input.name(), "there is no census under this rule");
            Value::Null
        };
        return output::print_line(fields);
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

/// A list of objects as JSON, without their places.
pub fn objects(tallies: &[Tally], rule: &Rule) -> Value {
    tallies.iter().map(|tally| object(tally, rule)).collect()
}

fn object(tally: &Tally, rule: &Rule) -> Value {
    json!({
        "apgcode": tally.object.apgcode,
        "name": catalogue::name_of_object(&tally.object, rule).map(catalogue::in_running_text),
        "kind": tally.object.kind(),
        "count": tally.places.len().to_string(),
    })
}

fn place(rect: &Rect) -> Value {
    json!({
        "x": rect.top_left().x.to_string(),
        "y": rect.top_left().y.to_string(),
        "width": rect.width().to_string(),
        "height": rect.height().to_string(),
    })
}
