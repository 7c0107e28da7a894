//! The thread that works out what will come of placing the floating cells, and the words in which
//! its results are shown.

use std::panic::{AssertUnwindSafe, catch_unwind};

use petri::internal::{Lookahead, LookaheadResult, Reaction};
use petri::{Control, Options, Pattern, Snapshot, Tally};

use super::{Epoch, LatestOnly};
use crate::descriptions::{name_objects, object_name};
use crate::document::{Blend, Document, Edit};
use crate::text::{capitalised, counted, grouped};

/// The most kinds of object that a report names. More kinds than this are only counted.
const MAX_NAMED: usize = 3;

/// A request to work out what will come of landing the document's floating cells.
#[derive(Clone, Debug)]
pub struct Question {
    pub epoch: Epoch,
    pub document: Document,
    pub blend: Blend,
    pub options: Options,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub epoch: Epoch,
    /// The report, or `None` if looking ahead would take too long or the rule does not allow it.
    pub report: Option<LookaheadReport>,
}

#[derive(Clone, Debug)]
pub struct LookaheadReport {
    pub result: LookaheadResult,
    /// The result in words, such as "Paperclip, clean, by generation 56". The line is empty if the
    /// grid has no cells for the piece to meet.
    pub line: String,
    /// A sentence about the objects that are destroyed, such as "It uses up a block.".
    pub casualties: Option<String>,
}

pub struct LookaheadThread(LatestOnly<Question, Answer>);

impl LookaheadThread {
    /// Starts the thread, which calls `wake` after each answer.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        // The lookahead's caches are kept for the next question, unless the memory limit changes.
        let mut kept: Option<Lookahead> = None;
        let mut kept_limit = 0;
        Self(LatestOnly::start(move |question: Question, link| {
            let limit = question.options.memory_limit();
            let is_same_limit = std::mem::replace(&mut kept_limit, limit) == limit;
            let fresh = || Lookahead::new(question.options.clone());
            let mut lookahead = kept.take().filter(|_| is_same_limit).unwrap_or_else(fresh);
            let post = |answer| {
                link.post(answer);
                wake();
            };
            let work = || question.answer(&mut lookahead, link.control(), post);
            match catch_unwind(AssertUnwindSafe(work)) {
                Ok(()) => kept = Some(lookahead),
                Err(_) => post(question.answer_with(None)),
            }
        }))
    }

    pub fn replace(&self, question: Option<Question>) {
        self.0.replace(question);
    }

    pub fn take_answer(&self) -> Option<Answer> {
        self.0.take_reply()
    }
}

impl Question {
    /// Looks ahead to each horizon in turn and posts an answer for each, until one gives no report.
    /// An empty answer is posted only for the first horizon, so that it never replaces a report.
    pub fn answer(
        &self,
        lookahead: &mut Lookahead,
        control: &Control,
        mut post: impl FnMut(Answer),
    ) {
        let landing = self.landing(control);
        for (turn, horizon) in Lookahead::HORIZONS.into_iter().enumerate() {
            let report = landing.as_ref().and_then(|(scene, piece, placed)| {
                let result = lookahead
                    .look_ahead(scene, piece, placed, horizon, control)
                    .ok()??;
                let line = describe(&result, scene);
                let casualties = casualties(&result, scene);
                Some(LookaheadReport {
                    result,
                    line,
                    casualties,
                })
            });
            let is_last = report.is_none();
            if !is_last || turn == 0 {
                post(self.answer_with(report));
            }
            if is_last {
                break;
            }
        }
    }

    fn answer_with(&self, report: Option<LookaheadReport>) -> Answer {
        Answer {
            epoch: self.epoch,
            report,
        }
    }

    /// Returns the scene under the rule that it will have after the landing, the floating cells at
    /// their position, and the whole pattern after the landing.
    fn landing(&self, control: &Control) -> Option<(Snapshot, Pattern, Pattern)> {
        let floating = self.document.floating.as_ref()?;
        let land = Edit::Land(self.blend);
        let landed = land
            .apply(self.document.clone(), &self.options, control)
            .ok()?
            .document;
        Some((
            landed
                .now()
                .with_pattern(self.document.now().pattern().clone()),
            floating.pattern.translated(&floating.offset),
            landed.now().pattern().clone(),
        ))
    }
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
        Reaction::Survives { made, removed } => match (&made[..], &removed[..]) {
            ([], []) => format!("{subject} survives"),
            ([], _) => format!(
                "{subject} survives, and stops {} in the next {horizon}",
                list(removed)
            ),
            _ => format!("{subject} survives, and makes {}", list(made)),
        },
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
    let is_told = matches!(&result.reaction, Reaction::Survives { made, .. } if made.is_empty());
    let objects = name_objects(&result.destroyed, scene.rule(), MAX_NAMED);
    (!is_told && !result.destroyed.is_empty()).then(|| format!("It uses up {objects}."))
}

fn count(tallies: &[Tally]) -> usize {
    tallies.iter().map(|tally| tally.places.len()).sum()
}
