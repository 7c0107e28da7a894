//! Writes identities and censuses as JSON, for the subcommands and for scripts. Numbers are written
//! as decimal strings.

use petri::internal::{Copies, IdentityDetails, PartCopy};
use petri::{Census, Identity, Rect, Rule, Snapshot, Tally};
use serde_json::{Value, json};

use crate::catalogue;
use crate::descriptions::decimal;

pub fn identity(snapshot: &Snapshot, identity: &Identity, details: &IdentityDetails) -> Value {
    let name = catalogue::name_of(snapshot, identity);
    let mut fields = fields(identity);
    fields["name"] = name.map(catalogue::in_running_text).into();
    add_details(&mut fields, details, snapshot.rule());
    fields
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

fn add_details(fields: &mut Value, details: &IdentityDetails, rule: &Rule) {
    const PLACES: usize = 4;
    fields["proven"] = details.is_proven.into();
    if let Some(population) = &details.last_population {
        fields["population"] = population.to_string().into();
    }
    if let Some(period) = details.final_period {
        fields["period"] = period.to_string().into();
    }
    if let Some(parts) = details.parts {
        fields["parts"] = parts.to_string().into();
    }
    if let Some(statistics) = &details.statistics {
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
    if !details.emits.is_empty() {
        fields["emits"] = objects(&details.emits, rule);
    }
    if let Some(growth) = details.growth {
        fields["growth"] = growth.name().into();
    }
    if let Some(engine) = details.engine {
        fields["engine"] = json!({
            "period": engine.period.to_string(),
            "dx": engine.displacement.0.to_string(),
            "dy": engine.displacement.1.to_string(),
        });
    }
}

pub fn census(census: &Census) -> Value {
    let rule = census.snapshot.rule();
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
        Value::Null
    };
    fields
}

/// Returns a list of objects as JSON, without their places.
pub fn objects(tallies: &[Tally], rule: &Rule) -> Value {
    tallies.iter().map(|tally| object(tally, rule)).collect()
}

/// Returns the list of a part's copies.
pub fn copies(copies: &Copies) -> Value {
    let fields = |copy: &PartCopy| {
        let mut fields = place(&copy.bounds);
        fields["phase"] = copy.phase.to_string().into();
        fields["orientation"] = copy.orientation.into();
        fields
    };
    copies.list().iter().map(fields).collect()
}

fn object(tally: &Tally, rule: &Rule) -> Value {
    json!({
        "apgcode": tally.object.apgcode,
        "name": catalogue::name_of_object(&tally.object, rule).map(catalogue::in_running_text),
        "kind": tally.object.kind(),
        "count": tally.places.len().to_string(),
    })
}

pub fn place(rect: &Rect) -> Value {
    json!({
        "x": rect.top_left().x.to_string(),
        "y": rect.top_left().y.to_string(),
        "width": rect.width().to_string(),
        "height": rect.height().to_string(),
    })
}
