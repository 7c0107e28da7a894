//! Undo as a stack of whole documents, and the one way in which they are changed.

use petri::Control;

use super::timeline::is_same;
use super::{Document, Edit, Editor, Job, JobKind};

/// What undo and the timeline's checkpoints may hold between them.
const BUDGET: usize = 512 << 20;
const MAX_STEPS: usize = 1000;
/// Edits of more cells than this run in the background.
const QUICK_CELLS: u32 = 200_000;

#[derive(Default)]
pub struct History {
    /// Each with about the memory that only it holds.
    past: Vec<(Document, usize)>,
    future: Vec<Document>,
}

/// Checkpoints are only a cache, and a paste that has not landed is not yet part of the work.
fn bare(document: &Document) -> Document {
    Document {
        timeline: document.timeline.without_checkpoints(),
        floating: None,
        about: document.about.clone(),
        selection: document.selection.clone(),
        id: document.id,
    }
}

fn differs(a: &Document, b: &Document) -> bool {
    let (ours, theirs) = (a.timeline.edits(), b.timeline.edits());
    a.id != b.id
        || a.about != b.about
        || !is_same(a.now(), b.now())
        || ours.len() != theirs.len()
        || !ours.iter().zip(theirs).all(|(a, b)| is_same(a, b))
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn bytes(&self) -> usize {
        self.past.iter().map(|(_, bytes)| bytes).sum()
    }

    fn push(&mut self, before: &Document, after: &Document) {
        self.past.push((
            bare(before),
            before.now().pattern().bytes_beyond(after.now().pattern()),
        ));
        while self.past.len() > MAX_STEPS || (self.bytes() > BUDGET / 4 * 3 && self.past.len() > 1)
        {
            self.past.remove(0);
        }
    }

    pub fn checkpoint_budget(&self) -> usize {
        BUDGET.saturating_sub(self.bytes())
    }
}

impl Editor {
    /// Makes the step from `before` to the document as it is now one undo, if it changed anything.
    pub(super) fn record(&mut self, before: &Document) {
        if differs(before, &self.document) {
            self.record_always(before);
        }
    }

    fn record_always(&mut self, before: &Document) {
        self.history.push(before, &self.document);
        self.history.future.clear();
        self.work_changed();
    }

    /// An undoable change that is quick at any size.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.document.clone();
        change(&mut self.document);
        self.record(&before);
        self.resume();
    }

    pub(super) fn undo(&mut self) {
        if let Some((earlier, _)) = self.history.past.pop() {
            let current = self.restore(earlier);
            self.history.future.push(bare(&current));
        }
    }

    pub(super) fn redo(&mut self) {
        if let Some(later) = self.history.future.pop() {
            let current = self.restore(later);
            self.history.push(&current, &self.document);
        }
    }

    /// Puts lifted cells back, as if they had never been touched.
    pub(super) fn abandon_lift(&mut self) {
        if let Some((earlier, _)) = self.history.past.pop() {
            self.restore(earlier);
        }
    }

    fn restore(&mut self, mut document: Document) -> Document {
        self.pause();
        document
            .timeline
            .inherit_checkpoints(&self.document.timeline);
        let current = std::mem::replace(&mut self.document, document);
        if current.id != self.document.id {
            self.fit_everything();
        }
        self.work_changed();
        current
    }

    /// Applies an edit at once or, if it may be slow, as a job. Input then waits its turn.
    pub(super) fn edit(&mut self, edit: Edit) {
        if edit.lifts() {
            self.pause();
        }
        self.suspend();
        let floating = self
            .document
            .floating
            .iter()
            .map(|floating| floating.pattern.population());
        let filled = if let Edit::Fill(rect, _) = &edit {
            rect.width() * rect.height()
        } else {
            0.into()
        };
        if floating
            .chain([self.document.now().pattern().population(), filled])
            .any(|cells| cells > QUICK_CELLS.into())
        {
            return self.start(Job::Edit(Box::new(self.document.clone()), edit));
        }
        match edit.apply(self.document.clone(), &Control::new()) {
            Ok((document, remark)) => self.edited(document, remark),
            Err(error) => self.edit_failed(error.to_string()),
        }
    }

    pub(super) fn edited(&mut self, document: Document, remark: Option<String>) {
        let before = std::mem::replace(&mut self.document, document);
        let is_lifted = |document: &Document| {
            document
                .floating
                .as_ref()
                .is_some_and(|floating| floating.is_lifted)
        };
        // From lifting to landing is one undo.
        match (is_lifted(&before), is_lifted(&self.document)) {
            (false, true) => self.record_always(&before),
            (true, _) => self.work_changed(),
            (false, false) => self.record(&before),
        }
        if before.now().rule().board() != self.document.now().rule().board() {
            self.fit_everything();
        }
        remark.into_iter().for_each(|remark| self.warn(remark));
        self.resume();
    }

    pub(super) fn edit_failed(&mut self, message: String) {
        self.waiting.clear();
        self.warn(message);
        self.resume();
    }

    pub(super) fn is_editing(&self) -> bool {
        self.is_busy_with(JobKind::Editing)
    }
}
