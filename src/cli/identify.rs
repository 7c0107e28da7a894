//! `petri identify`

use petri::Identity;
use serde_json::{Value, json};

use super::input::Question;
use super::{Failure, output};
use crate::storage::library;
use crate::text::describe_identity;

pub fn run(question: Question) -> Result<(), Failure> {
    let snapshot = question.input.load()?.snapshot;
    let identity = output::with_progress("looking", |control| {
        question.analyst().identify(&snapshot, control)
    });
    let identity = identity.map_err(|error| question.input.failure(error))?;
    let name = library::name_of(&snapshot, &identity);
    if question.json {
        let mut fields = fields(&identity);
        fields["name"] = name.map(library::in_running_text).into();
        return output::print_line(fields);
    }
    output::print_line(
        name.map(|name| format!("{name}: ")).unwrap_or_default() + &describe_identity(&identity),
    )?;
    match identity {
        Identity::Periodic(petri::Object {
            apgcode: Some(code),
            ..
        }) => output::print_line(format!("apgcode: {code}")),
        _ => Ok(()),
    }
}

fn fields(identity: &Identity) -> Value {
    match identity {
        Identity::Periodic(object) => json!({
            "kind": object.kind(),
            "period": object.period.to_string(),
            "dx": object.displacement.0.to_string(),
            "dy": object.displacement.1.to_string(),
            "apgcode": object.apgcode,
        }),
        Identity::Gun(period) => json!({"kind": "gun", "period": period.to_string()}),
        Identity::Grows(seen) => json!({"kind": "grows", "looked_until": seen.to_string()}),
        Identity::Settles(at) => json!({"kind": "settles", "settled_at": at.to_string()}),
        Identity::Dies(at) => json!({"kind": "dies", "settled_at": at.to_string()}),
        Identity::Unknown(seen) => json!({"kind": "unknown", "looked_until": seen.to_string()}),
        _ => json!({"kind": "unknown"}),
    }
}
