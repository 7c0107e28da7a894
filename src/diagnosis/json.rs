//! Writes first damage and traces as JSON. `start` is the pattern that was examined.

use petri::internal::{Damage, DamageReport, Output, Ship, Trace, TraceOutcome};
use petri::{Rect, Snapshot};
use serde_json::{Value, json};

use super::words::colour;
use crate::json::place;

pub fn damage(report: &DamageReport, start: &Snapshot) -> Value {
    json!({
        "parts": report.parts.to_string(),
        "damage": report.damage.as_ref().map(|damage| loss(damage, start)),
    })
}

pub fn trace(trace: &Trace, start: &Snapshot) -> Value {
    let list = |outputs: &Vec<Output>| -> Value {
        outputs.iter().map(|each| output(each, start)).collect()
    };
    let mut fields = json!({
        "ship": ship(&trace.ship, start),
        "outputs": trace.outputs.as_ref().map(list),
        "stopped": trace.stopped.as_ref().map(list),
        "damage": null,
    });
    let outcome = match &trace.outcome {
        TraceOutcome::Wrecks(damage) => {
            fields["damage"] = loss(damage, start);
            "wrecks"
        }
        TraceOutcome::Loops(period) => {
            fields["period"] = period.to_string().into();
            "loops"
        }
        TraceOutcome::Eaten { after, place } => {
            fields["eaten"] = moment(*after, place, start);
            "eaten"
        }
        TraceOutcome::Clean => "clean",
        TraceOutcome::Litters => "litters",
        TraceOutcome::Unknown => "unknown",
    };
    fields["outcome"] = outcome.into();
    fields
}

fn loss(damage: &Damage, start: &Snapshot) -> Value {
    moment(damage.after, &damage.place, start)
}

fn moment(after: u64, rect: &Rect, start: &Snapshot) -> Value {
    let mut fields = place(rect);
    fields["generation"] = (start.generation() + after).to_string().into();
    fields
}

fn ship(ship: &Ship, start: &Snapshot) -> Value {
    let bounds = ship.object.pattern.bounds();
    let mut fields = bounds.as_ref().map_or(json!({}), place);
    fields["apgcode"] = ship.object.apgcode.clone().into();
    fields["heading"] = ship.object.heading().into();
    if let Some(timing) = &ship.timing {
        fields["lane"] = ship.lane.to_string().into();
        fields["timing"] = (start.generation() + timing).to_string().into();
    }
    fields
}

fn output(output: &Output, start: &Snapshot) -> Value {
    let mut fields = ship(&output.ship, start);
    if let Some(change) = output.change {
        fields["delay"] = change.delay.to_string().into();
        fields["colour"] = colour(change).into();
    }
    fields
}
