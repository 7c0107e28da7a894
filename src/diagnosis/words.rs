//! Puts first damage and traces into words. `start` is the pattern that was examined.

use petri::internal::{Damage, DamageReport, GliderChange, Output, Ship, Trace, TraceOutcome};
use petri::{Object, Rect, Snapshot};

use crate::descriptions::object_name;
use crate::text::{counted, grouped};

/// Returns the sentence that sums up a search for damage, without its full stop.
pub fn damage(report: &DamageReport, limit: u64, start: &Snapshot) -> String {
    let span = counted(limit, "generation");
    match (&report.damage, report.parts) {
        (Some(damage), _) => format!("It loses {}", loss(damage, start)),
        (None, 0) => "It has no still life or oscillator to watch".to_owned(),
        (None, parts) => format!("No damage to its {} in {span}", counted(parts, "part")),
    }
}

/// Returns a phrase such as "the block at 3,4 in generation 50".
pub fn loss(damage: &Damage, start: &Snapshot) -> String {
    let moment = moment(damage.after, &damage.place, start);
    format!("the {} {moment}", noun(&damage.part, start))
}

fn moment(after: u64, place: &Rect, start: &Snapshot) -> String {
    let (corner, generation) = (place.top_left(), grouped(&(start.generation() + after)));
    format!("at {},{} in generation {generation}", corner.x, corner.y)
}

/// Returns an object's name, or else its kind. The first of a numbered family goes by the plain
/// name, so "eater 1" is "eater".
fn noun(object: &Object, start: &Snapshot) -> String {
    match object_name(object, &start.rule().plain()) {
        code if object.apgcode.as_ref() == Some(&code) => object.kind().to_owned(),
        name => name.trim_end_matches(" 1").to_owned(),
    }
}

/// Returns "the glider", or the like for another spaceship, to begin a sentence.
pub fn subject(trace: &Trace, start: &Snapshot) -> String {
    format!("The {}", noun(&trace.ship.object, start))
}

/// Returns the sentence that sums up a trace, without its full stop.
pub fn trace(trace: &Trace, start: &Snapshot) -> String {
    let deed = match &trace.outcome {
        TraceOutcome::Wrecks(damage) => format!("wrecks {}", loss(damage, start)),
        TraceOutcome::Loops(period) => closes_loop(*period),
        TraceOutcome::Eaten { after, place } => {
            format!("is eaten {}", moment(*after, place, start))
        }
        TraceOutcome::Clean => passage(trace, start),
        TraceOutcome::Litters => format!(
            "{}, and leaves still lifes or oscillators changed",
            passage(trace, start)
        ),
        TraceOutcome::Unknown => format!(
            "is still active or on its way after {}",
            counted(trace.limit, "generation")
        ),
    };
    format!("{} {deed}", subject(trace, start))
}

pub fn closes_loop(period: u64) -> String {
    format!("closes a loop of period {}", grouped(&period.into()))
}

/// Says what comes out, as in "turns north-east, 4 generations later".
fn passage(trace: &Trace, start: &Snapshot) -> String {
    let [outputs, stopped] =
        [&trace.outputs, &trace.stopped].map(|ships| ships.as_deref().unwrap_or_default());
    let some = |ships: &[Output]| match ships {
        [only] => format!("one {}", heading(&only.ship, start)),
        _ if ships.iter().all(|each| each.ship.timing.is_some()) => counted(ships.len(), "glider"),
        _ => counted(ships.len(), "spaceship"),
    };
    let deed = match outputs {
        [] if stopped.is_empty() => return "sends nothing out".to_owned(),
        [] => return format!("stops {}", some(stopped)),
        [only] if only.ship == trace.ship => "flies on undisturbed".to_owned(),
        [only] if only.ship.object.apgcode == trace.ship.object.apgcode => {
            let is_straight = only.ship.object.displacement == trace.ship.object.displacement;
            let verb = if is_straight { "goes on" } else { "turns" };
            let delay = only
                .change
                .map(|change| format!(", {}", delay(change.delay)));
            let compass = only.ship.object.heading().unwrap_or_default();
            format!("{verb} {compass}{}", delay.unwrap_or_default())
        }
        _ => format!("becomes {}", some(outputs)),
    };
    match stopped {
        [] => deed,
        _ => format!("{deed}, and stops {}", some(stopped)),
    }
}

pub fn delay(generations: i64) -> String {
    match generations {
        0 => "with no delay".to_owned(),
        ..0 => format!("{} earlier", counted(-generations, "generation")),
        _ => format!("{} later", counted(generations, "generation")),
    }
}

pub fn colour(change: GliderChange) -> &'static str {
    if change.keeps_colour {
        "kept"
    } else {
        "changed"
    }
}

fn heading(ship: &Ship, start: &Snapshot) -> String {
    let compass = ship.object.heading().unwrap_or_default();
    format!("{} heading {compass}", noun(&ship.object, start))
}

/// Returns a phrase such as "glider heading north-east, lane 13, timing -17".
pub fn course(ship: &Ship, start: &Snapshot) -> String {
    let timing =
        (ship.timing.as_ref()).map(|time| format!(", timing {}", start.generation() + time));
    let (heading, timing) = (heading(ship, start), timing.unwrap_or_default());
    format!("{heading}, lane {}{timing}", ship.lane)
}

/// Returns a line for each spaceship that comes out or is stopped.
pub fn outputs(trace: &Trace, start: &Snapshot) -> Vec<String> {
    let line = |label: &str, output: &Output| {
        let change = (output.change)
            .map(|change| format!(", delay {}, colour {}", change.delay, colour(change)));
        let course = course(&output.ship, start);
        format!("{label}: {course}{}", change.unwrap_or_default())
    };
    let outputs = trace.outputs.iter().flatten().map(|each| line("Out", each));
    let stopped = trace
        .stopped
        .iter()
        .flatten()
        .map(|each| line("Stopped", each));
    outputs.chain(stopped).collect()
}
