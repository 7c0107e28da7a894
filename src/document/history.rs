//! Undo, as a stack of whole documents.
//!
//! Documents share whatever did not change, so a step costs only what its edit changed. The
//! exception is the generation that was on screen, which may share nothing with any other. Only the
//! nearest steps keep its cells. The others keep its number, and undoing to them runs it again.

use std::collections::VecDeque;

use petri::BigInt;

use super::{Document, Timeline};

const MAX_STEPS: usize = 1000;
/// The bytes that each stack may spend on generations that could be computed again.
const DERIVED_BUDGET: usize = 16 << 20;

/// A document, and the generation of it to show. If the document is at another generation, it still
/// has to be run to this one.
#[derive(Clone, Debug)]
pub struct Moment {
    pub document: Document,
    pub generation: BigInt,
}

impl From<Document> for Moment {
    fn from(document: Document) -> Self {
        Self {
            generation: document.now().generation().clone(),
            document,
        }
    }
}

struct UndoStep {
    moment: Moment,
    /// The approximate memory that only this step holds for its seed and patches.
    fact_bytes: usize,
    /// The approximate memory that only this step holds for what could be computed again.
    derived_bytes: usize,
}

/// The steps to undo, or the steps to redo, with the nearest last.
#[derive(Default)]
struct Stack(VecDeque<UndoStep>);

impl Stack {
    fn bytes(&self) -> usize {
        let bytes = |step: &UndoStep| step.fact_bytes + step.derived_bytes;
        self.0.iter().map(bytes).sum()
    }

    /// Adds a step. `successor` is the document that replaces the one in `moment`, and memory that
    /// the two share is not counted.
    fn push(&mut self, mut moment: Moment, successor: &Document) {
        let document = &mut moment.document;
        document.timeline = document.timeline.without_checkpoints();
        document.floating = None;
        let timeline = &document.timeline;
        let nearest = self.0.back().map(|step| step.moment.document.now());
        let step = UndoStep {
            fact_bytes: timeline.facts().bytes_beyond(successor.timeline.facts()),
            derived_bytes: timeline.derived_bytes(nearest.unwrap_or(timeline.seed())),
            moment,
        };
        self.0.push_back(step);
        if self.0.len() > MAX_STEPS {
            self.0.pop_front();
        }
        self.forget_distant_generations();
    }

    fn forget_distant_generations(&mut self) {
        let mut spent = 0;
        // The nearest step is always whole, so that one undo never has to wait.
        for step in self.0.iter_mut().rev().skip(1) {
            spent += step.derived_bytes;
            if spent > DERIVED_BUDGET && step.derived_bytes > 0 {
                let document = &mut step.moment.document;
                let facts = document.timeline.facts().clone();
                let seed = facts.seed.clone();
                document.timeline = Timeline::resumed(facts, seed);
                document.selection = None;
                step.derived_bytes = 0;
            }
        }
    }

    fn pop(&mut self, current: &Document) -> Option<Moment> {
        let mut moment = self.0.pop_back()?.moment;
        let timeline = &mut moment.document.timeline;
        timeline.inherit_checkpoints(&current.timeline);
        Some(moment)
    }
}

#[derive(Default)]
pub struct History {
    past: Stack,
    future: Stack,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.0.is_empty()
    }

    pub fn nearest_undo(&self) -> Option<&Document> {
        self.past.0.back().map(|step| &step.moment.document)
    }

    pub fn can_redo(&self) -> bool {
        !self.future.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.past.bytes() + self.future.bytes()
    }

    /// Makes the change from `before` to `after` one undo.
    pub fn record(&mut self, before: Document, after: &Document) {
        self.past.push(before.into(), after);
        self.future.0.clear();
    }

    pub fn undo(&mut self, current: Moment) -> Option<Moment> {
        let earlier = self.past.pop(&current.document)?;
        self.future.push(current, &earlier.document);
        Some(earlier)
    }

    pub fn redo(&mut self, current: Moment) -> Option<Moment> {
        let later = self.future.pop(&current.document)?;
        self.past.push(current, &later.document);
        Some(later)
    }

    /// Goes back one step as [`undo`](Self::undo) does, but adds nothing to redo.
    pub fn retract(&mut self, current: &Document) -> Option<Moment> {
        self.past.pop(current)
    }

    /// Drops the most distant steps until the rest fit the budget. The nearest undo and the nearest
    /// redo always stay.
    pub fn thin(&mut self, budget: usize) {
        while self.bytes() > budget {
            if self.past.0.len() > 1 {
                self.past.0.pop_front();
            } else if self.future.0.len() > 1 {
                self.future.0.pop_front();
            } else {
                return;
            }
        }
    }
}
