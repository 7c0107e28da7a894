//! `petri identify`

use petri::internal::Verdict;
use petri::{Identity, Rule};
use serde_json::{Value, json};

use super::input::Question;
use super::{Failure, census, output};
use crate::catalogue;
use crate::findings::{decimal, describe_verdict, facts};

pub fn run(question: Question) -> Result<(), Failure> {
    let snapshot = question.input.load()?.snapshot;
    let verdict = output::with_progress("looking", |control| {
        question.analyst().examine(&snapshot, control)
    });
    let verdict = verdict.map_err(|error| question.input.failure(error))?;
    let name = catalogue::name_of(&snapshot, &verdict.identity);
    if question.json {
        let mut fields = fields(&verdict.identity);
        fields["name"] = name.map(catalogue::in_running_text).into();
        add_details(&mut fields, &verdict, snapshot.rule());
        return output::print_line(fields);
    }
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

fn add_details(fields: &mut Value, verdict: &Verdict, rule: &Rule) {
    const PLACES: usize = 4;
    fields["proven"] = verdict.is_proven.into();
    if let Some(population) = &verdict.last_population {
        fields["population"] = population.to_string().into();
    }
    if let Some(parts) = verdict.parts {
        fields["parts"] = parts.to_string().into();
    }
    if let Some(statistics) = &verdict.statistics {
        fields["mod"] = statistics.time_to_copy.to_string().into();
        fields["heat"] = decimal(statistics.heat, PLACES).into();
        fields["min_population"] = statistics.min_population.to_string().into();
        fields["max_population"] = statistics.max_population.to_string().into();
        if let Some(volatility) = statistics.volatility {
            fields["volatility"] = decimal(volatility, PLACES).into();
        }
        if let Some((least, greatest)) = &statistics.rule_range {
            fields["min_rule"] = least.to_string().into();
            fields["max_rule"] = greatest.to_string().into();
        }
    }
    if !verdict.emits.is_empty() {
        fields["emits"] = census::objects(&verdict.emits, rule);
    }
    if let Some(growth) = verdict.growth {
        fields["growth"] = growth.name().into();
    }
    if let Some(engine) = verdict.engine {
        fields["engine"] = json!({
            "period": engine.period.to_string(),
            "dx": engine.displacement.0.to_string(),
            "dy": engine.displacement.1.to_string(),
        });
    }
}
