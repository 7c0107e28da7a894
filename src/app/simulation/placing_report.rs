//! Puts into words what will come of placing the floating cells.

use petri::internal::{LookaheadResult, Reaction, Signal, TraceOutcome};
use petri::{Snapshot, Tally};

use crate::descriptions::{name_objects, object_name};
use crate::diagnosis::words;
use crate::text::{capitalised, counted, grouped};

/// The most kinds of object that a report names. More kinds than this are only counted.
const MAX_NAMED: usize = 3;

#[derive(Clone, Debug)]
pub struct LookaheadReport {
    pub result: LookaheadResult,
    /// The result in words, such as "Paperclip, clean, by generation 56". The line is empty if the
    /// grid has no cells for the piece to meet.
    pub line: String,
    /// More about the signal, such as the lane on which it leaves.
    pub details: Vec<String>,
    /// A sentence about the objects that are destroyed, such as "It uses up a block.".
    pub casualties: Option<String>,
}

impl LookaheadReport {
    /// Makes the report. `slide` is the delay that moving a lifted piece has added to its glider.
    pub fn new(result: LookaheadResult, slide: Option<i64>, scene: &Snapshot) -> Self {
        let signal = result
            .signal
            .as_ref()
            .filter(|signal| is_news(signal, &result));
        let mut details = signal.map_or(Vec::new(), |signal| words::outputs(&signal.trace, scene));
        details.truncate(MAX_NAMED);
        let passage = signal.map(|signal| match slide.filter(|delay| *delay != 0) {
            Some(delay) => format!(
                "{} leaves on the same lane, {} than before the move",
                words::subject(&signal.trace, scene),
                words::delay(delay)
            ),
            None => words::trace(&signal.trace, scene),
        });
        // Something that is wrecked matters most, and then a loop. The rest goes in small print.
        let is_told = matches!(
            result.reaction,
            Reaction::Destroyed { .. } | Reaction::Makes { .. }
        );
        let news = match (&result.damage, signal.and_then(|signal| signal.period)) {
            (Some(damage), _) if !is_told => {
                Some(format!("It wrecks {}", words::loss(damage, scene)))
            }
            (None, Some(period)) => Some(format!("It {}", words::closes_loop(period))),
            _ => None,
        };
        let is_repeated =
            signal.is_some_and(|it| matches!(it.trace.outcome, TraceOutcome::Loops(_)));
        if news.is_some() && !is_repeated {
            details.splice(0..0, passage.iter().map(|passage| format!("{passage}.")));
        }
        let casualties = casualties(&result, scene).filter(|_| news.is_none() && signal.is_none());
        Self {
            line: news.or(passage).unwrap_or_else(|| describe(&result, scene)),
            details,
            casualties,
            result,
        }
    }
}

/// Returns whether the signal says more than the reaction does. An eater is better described by
/// how many spaceships it stops.
fn is_news(signal: &Signal, result: &LookaheadResult) -> bool {
    let is_sent_on = signal.trace.outputs.iter().flatten().next().is_some();
    is_sent_on || !matches!(result.reaction, Reaction::Survives { .. })
}

fn describe(result: &LookaheadResult, scene: &Snapshot) -> String {
    let horizon = counted(result.horizon, "generation");
    let piece = result.piece.as_ref();
    // The first of a numbered family goes by the plain name, so "eater 1" is "the eater".
    let name = piece.map(|piece| object_name(piece, scene.rule()));
    let subject = name.map_or("it".to_owned(), |name| {
        format!("the {}", name.trim_end_matches(" 1"))
    });
    let list = |tallies: &[Tally]| name_objects(tallies, scene.rule(), MAX_NAMED);
    capitalised(&match &result.reaction {
        Reaction::Misses | Reaction::Continues if scene.pattern().is_empty() => String::new(),
        Reaction::Misses if result.path.is_empty() => {
            format!("nothing touches it for {horizon}")
        }
        Reaction::Misses => format!("misses everything for {horizon}"),
        Reaction::Continues => match result.first_contact {
            None => format!("touches nothing for {horizon}"),
            Some(at) => format!(
                "hits after {}, and is still active after {}",
                counted(at, "generation"),
                grouped(&result.horizon.into())
            ),
        },
        Reaction::Survives { made, removed } => {
            let sends_nothing = |signal: &Signal| signal.trace.outputs.as_deref() == Some(&[]);
            let eats = result.signal.as_ref().is_some_and(sends_nothing);
            match (made.as_deref(), &removed[..]) {
                (Some(made @ [_, ..]), _) => {
                    format!("{subject} survives, and makes {}", list(made))
                }
                (None, _) if !eats => {
                    format!("{subject} survives, and what it changes is active for {horizon}")
                }
                (_, []) if eats => format!("{subject} survives, and eats what hits it"),
                (_, []) => format!("{subject} survives"),
                _ => format!(
                    "{subject} survives, and stops {} in the next {horizon}",
                    list(removed)
                ),
            }
        }
        Reaction::Destroyed { at, made } => {
            let left = match made.as_deref() {
                None => String::new(),
                Some([]) => ", and nothing is left of it".to_owned(),
                Some(made) => format!(", and turns into {}", list(made)),
            };
            format!(
                "{subject} is destroyed after {}{left}",
                counted(*at, "generation")
            )
        }
        Reaction::Makes { made, by } => {
            let by = format!("by generation {}", grouped(&(scene.generation() + by)));
            match count(made) {
                0 => format!("nothing is left of it {by}"),
                1 => format!(
                    "{}, clean, {by}",
                    object_name(&made[0].object, scene.rule())
                ),
                _ => format!("makes {}, {by}", list(made)),
            }
        }
    })
}

/// Names the objects that the piece destroys, unless the main line already lists them as stopped by
/// a piece that survives.
fn casualties(result: &LookaheadResult, scene: &Snapshot) -> Option<String> {
    let is_told = matches!(&result.reaction, Reaction::Survives { made, .. } if made.iter().all(Vec::is_empty));
    let objects = name_objects(&result.destroyed, scene.rule(), MAX_NAMED);
    (!is_told && !result.destroyed.is_empty()).then(|| format!("It uses up {objects}."))
}

fn count(tallies: &[Tally]) -> usize {
    tallies.iter().map(|tally| tally.places.len()).sum()
}
