//! [`Editing`] holds a document with its undo history, and applies edits to it.

use petri::{About, BigInt, Control, Snapshot};

use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::origin::Origin;
use crate::app::editor::{Command, EditCommand};
use crate::app::jobs::EditJob;
use crate::document::{Document, Drawing, Edit, Edited, Facts, History, Moment, Timeline};

/// Edits of more cells than this run in the background.
const QUICK_CELLS: u32 = 200_000;

pub struct Editing {
    document: Document,
    history: History,
    /// No drawing of this tab has had a higher number.
    last_drawing: Drawing,
    /// An edit has dropped the edits of later generations, and the user has yet to be told.
    has_dropped_later_edits: bool,
}

impl Editing {
    pub fn new(document: Document) -> Self {
        Self {
            last_drawing: document.drawing,
            document,
            history: History::default(),
            has_dropped_later_edits: false,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Gives access for changes that are not undo steps by themselves: selecting, moving in time,
    /// and a stroke that is under way.
    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.document
    }

    /// Returns the document that an undo would bring back.
    pub fn before_last_edit(&self) -> Option<&Document> {
        self.history.nearest_undo()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn has_history(&self) -> bool {
        self.can_undo() || self.can_redo()
    }

    /// Returns about how much memory the document and its undo hold.
    pub fn bytes(&self) -> usize {
        let timeline = &self.document.timeline;
        let nothing = Facts::from(Snapshot::default());
        let shown = timeline.now().pattern();
        self.history.bytes()
            + timeline.facts().bytes_beyond(&nothing)
            + shown.bytes_beyond(timeline.seed().pattern())
    }

    /// Thins the undo history towards `budget` bytes, and returns the bytes that it still holds.
    pub fn thin_history(&mut self, budget: usize) -> usize {
        self.history.thin(budget);
        self.history.bytes()
    }

    /// Makes the step from `before` to the document as it is now one undo, if it changed anything.
    pub fn record(&mut self, before: Document) {
        let (old, new) = (&before.timeline, &self.document.timeline);
        let is_unchanged = before.about == self.document.about
            && before.drawing == self.document.drawing
            && old.facts().is_same(new.facts())
            && old.now().generation() == new.now().generation();
        if !is_unchanged {
            self.history.record(before, &self.document);
        }
    }

    /// Records one of the user's own edits, as [`record`](Self::record) does. Cells that are put on
    /// an empty board also start generation 0, however long that board has run.
    pub fn record_edit(&mut self, before: Document) {
        let (was, now) = (before.now(), self.document.now());
        let was_empty = was.pattern().is_empty() && !before.has_lifted_cells();
        let is_drawn_on = was.generation() == now.generation() && !now.pattern().is_empty();
        self.has_dropped_later_edits |= is_drawn_on
            && !was.pattern().is_same(now.pattern())
            && was.rule() == now.rule()
            && before.timeline.last_edit() > now.generation()
            && self.document.timeline.last_edit() <= now.generation();
        if was_empty && is_drawn_on && before.timeline.is_past_seed() {
            self.document.timeline = Timeline::new(now.with_generation(BigInt::ZERO));
            if !before.timeline.seed().pattern().is_empty() {
                self.document.about = About::default();
                self.document.drawing = self.new_drawing();
            }
        }
        self.record(before);
    }

    /// Tells the user if editing the past has dropped what they did later.
    pub fn reconcile(&mut self, context: &mut Context<'_>) {
        if std::mem::take(&mut self.has_dropped_later_edits) {
            let news = "This edit has dropped the edits and pastes of later generations.";
            offer_undo(news, context);
        }
    }

    fn new_drawing(&mut self) -> Drawing {
        self.last_drawing.0 += 1;
        self.last_drawing
    }

    /// Makes a change as one undo step. The change must be quick at any size of pattern.
    pub fn change(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.document.clone();
        change(&mut self.document);
        self.record_edit(before);
    }

    /// Applies an edit at once or, if it may be slow, as a job.
    pub fn edit(&mut self, edit: Edit, context: &mut Context<'_>) {
        self.try_edit(edit, context);
    }

    /// Puts the floating cells down. Returns false if they cannot land where they are.
    pub fn land(&mut self, context: &mut Context<'_>) -> bool {
        self.try_edit(Edit::Land(context.window.tools.blend), context)
    }

    fn try_edit(&mut self, edit: Edit, context: &mut Context<'_>) -> bool {
        if edit.cost(&self.document) > QUICK_CELLS.into() {
            context.start(EditJob {
                document: self.document.clone(),
                edit,
            });
            return true;
        }
        let options = context.window.out.options_for_quick_work();
        match edit.apply(self.document.clone(), &options, &Control::new()) {
            Ok(edited) => {
                self.accept(edited, context);
                true
            }
            Err(error) => {
                context.warn(error.to_string());
                false
            }
        }
    }

    /// Takes the result of an edit as the document. Everything from lifting cells to landing them
    /// is one undo step.
    pub fn accept(&mut self, edited: Edited, context: &mut Context<'_>) {
        let before = std::mem::replace(&mut self.document, edited.document);
        match (before.has_lifted_cells(), self.document.has_lifted_cells()) {
            (false, true) => self.history.record(before, &self.document),
            (false, false) => self.record_edit(before),
            (true, _) => {}
        }
        if let Some(news) = edited.news {
            context.inform(news);
        }
        if let Some(warning) = edited.warning {
            context.warn(warning);
        }
    }

    /// Gives up the floating cells. Lifted cells go back as if they had never been touched, and
    /// pasted cells are dropped.
    pub fn abandon_floating(&mut self) {
        if self.document.has_lifted_cells()
            && let Some(moment) = self.history.retract(&self.document)
        {
            self.document = moment.document;
        }
        self.document.floating = None;
    }

    /// Undoes one step. Like `redo`, it takes the generation that is shown or is being travelled
    /// to, and returns the generation to show.
    pub fn undo(&mut self, generation: BigInt) -> Option<BigInt> {
        let earlier = self.history.undo(self.moment(generation))?;
        self.document = earlier.document;
        Some(earlier.generation)
    }

    pub fn redo(&mut self, generation: BigInt) -> Option<BigInt> {
        let later = self.history.redo(self.moment(generation))?;
        self.document = later.document;
        Some(later.generation)
    }

    fn moment(&self, generation: BigInt) -> Moment {
        Moment {
            document: self.document.clone(),
            generation,
        }
    }

    /// Empties the board. The tab keeps its file, if it has one, and the user's own name and notes.
    /// A name and notes that came from the library or a paste go with the cells.
    pub fn clear(&mut self, origin: &Origin) {
        let empty = Snapshot::default().with_rule(self.document.now().rule().clone());
        let drawing = match origin.path() {
            Some(_) => self.document.drawing,
            None => self.new_drawing(),
        };
        self.change(|document| {
            document.timeline = Timeline::new(empty);
            document.selection = None;
            document.drawing = drawing;
            if origin.is_borrowed(&document.about) {
                document.about = About::default();
            }
            document.about.remove_labels(|_| true);
        });
    }

    pub fn reset(&mut self, context: &mut Context<'_>) {
        if self.document.timeline.has_later_drawing() {
            let news = "Back at the start, without the cells that you drew or erased on the way.";
            offer_undo(news, context);
        }
        self.edit(Edit::Restart, context);
    }

    pub fn make_seed(&mut self) {
        let now = self.document.now();
        // Under B0 the generation's parity is part of the pattern.
        let generation = if now.rule().has_b0() {
            now.generation() % 2
        } else {
            BigInt::ZERO
        };
        let seed = now.with_generation(generation);
        self.change(|document| {
            let age = document.age();
            document.about.start_later(&age);
            document.timeline = Timeline::new(seed);
            document.selection = None;
        });
    }

    /// Whether cells are floating or an object is picked. Either would mean nothing at another
    /// generation.
    pub fn holds_cells_of_this_generation(&self) -> bool {
        let selection = self.document.selection.as_ref();
        self.document.floating.is_some() || selection.is_some_and(|picked| picked.only.is_some())
    }

    /// Deselects a picked object if the generation has changed. `before` is what was on screen
    /// until now.
    pub fn moved_on_from(&mut self, before: &Snapshot) {
        if before.generation() != self.document.now().generation() {
            let selection = &mut self.document.selection;
            selection.take_if(|selection| selection.only.is_some());
        }
    }
}

fn offer_undo(news: &str, context: &mut Context<'_>) {
    let undo = ("Undo".to_owned(), Command::from(EditCommand::Undo).into());
    context.offer(news.to_owned(), vec![undo]);
}
