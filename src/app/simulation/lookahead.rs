//! The thread that works out what will come of placing the floating cells.

use std::panic::{AssertUnwindSafe, catch_unwind};

use petri::internal::{Lookahead, LookaheadResult};
use petri::{Control, Options, Pattern, Snapshot};

use super::placing_report::LookaheadReport;
use super::{Epoch, LatestOnly};
use crate::document::{Blend, Document, Edit};

/// A request to work out what will come of landing the document's floating cells.
#[derive(Clone, Debug)]
pub struct Question {
    pub epoch: Epoch,
    pub document: Document,
    /// The grid as it was before the floating cells were lifted off it, unless they were pasted.
    pub before_lifting: Option<Snapshot>,
    pub blend: Blend,
    pub options: Options,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub epoch: Epoch,
    /// The report, or `None` if looking ahead would take too long or the rule does not allow it.
    pub report: Option<LookaheadReport>,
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
                let slide = self.slide(&result, scene, lookahead, control);
                Some(LookaheadReport::new(result, slide, scene))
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

    /// Returns how much later than before lifted cells pass a glider on, if its lane is the same.
    fn slide(
        &self,
        result: &LookaheadResult,
        scene: &Snapshot,
        lookahead: &mut Lookahead,
        control: &Control,
    ) -> Option<i64> {
        let (before, signal) = (self.before_lifting.as_ref()?, result.signal.as_ref()?);
        if before.generation() != scene.generation() {
            return None;
        }
        let lifted = before.pattern().without(scene.pattern());
        (lookahead.delay_of_move(scene, &lifted, signal, control)).ok()?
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
