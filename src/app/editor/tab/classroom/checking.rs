//! Checks the generation on screen against an answer, another tab, or a student's prediction.

use std::path::Path;

use petri::internal::{Camera, Comparison};
use petri::{Point, Seed, Snapshot};

use super::prediction::Prediction;
use crate::app::editor::Pointer;
use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::origin::Origin;
use crate::app::editor::tab::time::in_step::{InStep, OtherTab};
use crate::app::jobs::{Candidate, CompareJob, Compared, Exercise, JobKind};
use crate::app::simulation::Difference;
use crate::document::{Document, is_same};

pub struct Comparing {
    candidate: Candidate,
    /// The cells that the latest job was for. `is_current` says whether `result` came from that
    /// job.
    asked_about: Option<Snapshot>,
    is_current: bool,
    result: Option<Compared>,
}

impl Comparing {
    /// Returns the last result, which may be for another generation.
    pub fn result(&self) -> Option<&Compared> {
        self.result.as_ref()
    }

    pub fn is_current(&self) -> bool {
        self.is_current
    }
}

#[derive(Default)]
pub enum Checking {
    #[default]
    Nothing,
    Comparing(Box<Comparing>),
    InStep(Box<InStep>),
    Predicting(Box<Prediction>),
}

impl Checking {
    pub fn prediction(&self) -> Option<&Prediction> {
        match self {
            Self::Predicting(prediction) => Some(prediction),
            Self::Nothing | Self::Comparing(_) | Self::InStep(_) => None,
        }
    }

    pub fn in_step(&self) -> Option<&InStep> {
        match self {
            Self::InStep(in_step) => Some(in_step),
            Self::Nothing | Self::Comparing(_) | Self::Predicting(_) => None,
        }
    }

    /// Takes the present state of the tab that is being run in step.
    pub fn follow(&mut self, other: OtherTab) {
        if let Self::InStep(in_step) = self {
            in_step.follow(other);
        }
    }

    pub fn take_difference(&mut self, difference: Option<Difference>) {
        if let (Self::InStep(in_step), Some(difference)) = (self, difference) {
            in_step.take(difference);
        }
    }

    /// Returns the file of the answer that is being compared with the board.
    pub fn compared_file(&self) -> Option<&Path> {
        match self {
            Self::Comparing(comparing) if let Candidate::File(path) = &comparing.candidate => {
                Some(path)
            }
            _ => None,
        }
    }

    pub fn is_comparing(&self) -> bool {
        matches!(self, Self::Comparing(_) | Self::InStep(_))
    }

    pub fn is_active(&self) -> bool {
        !matches!(self, Self::Nothing)
    }

    /// Returns the missing and extra cells to draw.
    pub fn graded(&self) -> Option<Comparison> {
        match self {
            Self::Predicting(prediction) => prediction.graded(),
            Self::InStep(in_step) => in_step.comparison().cloned(),
            Self::Comparing(comparing) if comparing.is_current => {
                Some(comparing.result.as_ref()?.comparison.clone())
            }
            Self::Nothing | Self::Comparing(_) => None,
        }
    }

    pub fn compare_with(&mut self, candidate: Candidate) {
        *self = Self::Comparing(Box::new(Comparing {
            candidate,
            asked_about: None,
            is_current: false,
            result: None,
        }));
    }

    pub fn predict(&mut self, now: &Snapshot, context: &mut Context<'_>) {
        *self = match Prediction::of(now, context.window.out.options_for_quick_work()) {
            Some(prediction) => Self::Predicting(Box::new(prediction)),
            None if now.pattern().is_empty() => {
                context.inform("There are no live cells to predict from.");
                Self::Nothing
            }
            None => {
                context.inform("Predicting is for patterns of up to 64 cells a side.");
                Self::Nothing
            }
        };
    }

    pub fn grade_prediction(&mut self) {
        if let Self::Predicting(prediction) = self {
            prediction.grade();
        }
    }

    /// Handles Enter, which toggles the guess under the keyboard's cursor. If there is no cursor,
    /// it grades the prediction.
    pub fn confirm(&mut self, cursor: Option<&Point>) {
        match (self, cursor) {
            (Self::Predicting(prediction), Some(cell)) => {
                prediction.press(cell);
                prediction.let_go();
            }
            (checking, _) => checking.grade_prediction(),
        }
    }

    /// Passes the pointer to the prediction, if there is one. Returns true for a press that the
    /// prediction took, which must then not draw.
    pub fn takes(&mut self, pointer: Pointer, camera: &Camera) -> bool {
        let Self::Predicting(prediction) = self else {
            return false;
        };
        match pointer {
            Pointer::Down(press) => prediction.press(&camera.cell_at(press.at)),
            Pointer::Moved(at) => prediction.drag(&camera.cell_at(at)),
            Pointer::Up | Pointer::Left => prediction.let_go(),
        }
        matches!(pointer, Pointer::Down(_))
    }

    pub fn compared(&mut self, result: Compared) {
        if let Self::Comparing(comparing) = self {
            comparing.candidate = result.candidate.clone();
            comparing.result = Some(result);
            comparing.is_current = true;
        }
    }

    /// Keeps the prediction or the comparison in step with the generation on screen. `is_busy` says
    /// that the generation is about to change again, so no comparison is started yet.
    pub fn reconcile(
        &mut self,
        document: &Document,
        origin: &Origin,
        is_busy: bool,
        context: &mut Context<'_>,
    ) {
        let now = document.now();
        match self {
            Self::Predicting(prediction) if !is_same(prediction.now(), now) => {
                self.predict(now, context);
            }
            Self::Comparing(comparing) => {
                if comparing
                    .asked_about
                    .take_if(|asked| !is_same(asked, now))
                    .is_some()
                {
                    comparing.is_current = false;
                    context.cancel(JobKind::COMPARING);
                }
                if comparing.asked_about.is_none() && !is_busy {
                    comparing.asked_about = Some(now.clone());
                    let job = compare_job(comparing.candidate.clone(), document, origin);
                    context.start(job);
                } else if !comparing.is_current
                    && !is_busy
                    && !context.is_busy_with(JobKind::COMPARING)
                {
                    // The job failed or was cancelled, and the user already knows that.
                    *self = Self::Nothing;
                }
            }
            Self::InStep(in_step) => {
                if !in_step.reconcile(now, is_busy, context) {
                    *self = Self::Nothing;
                }
            }
            Self::Nothing => context.cancel(JobKind::COMPARING),
            Self::Predicting(_) => {}
        }
    }
}

/// Makes the job that compares a candidate with the generation on screen. To name a student's
/// mistake, the job must run from the seed. That is pointless if a later generation was edited, so
/// the job then starts from the cells on screen.
fn compare_job(candidate: Candidate, document: &Document, origin: &Origin) -> CompareJob {
    let (timeline, now) = (&document.timeline, document.now());
    let start = if !timeline.has_later_edits() {
        timeline.seed()
    } else {
        now
    };
    let mut seed = Seed::new(start.clone());
    seed.style = origin.style().clone();
    let generations = now.generation() - start.generation();
    CompareJob {
        candidate,
        exercise: Exercise { seed, generations },
    }
}
