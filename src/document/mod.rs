//! The user's work, as a value that is cheap to copy. It knows no window, file or thread.
//!
//! A [`Document`] is a [`Timeline`] of generations, with the selection and any floating cells. An
//! [`Edit`] is a pure function from one document to the next, and [`History`] keeps earlier
//! documents for undo.

mod checkpoints;
mod edit;
mod floating;
mod history;
mod patch;
mod post;
mod samples;
mod soup;
mod timeline;

use petri::internal::Origins;
use petri::{About, Pattern, Rect, Snapshot};

pub use checkpoints::Checkpoint;
pub use edit::{Blend, Edit, Edited, cells_lost, with_rule};
pub use floating::{Floating, FloatingLabel, Hold};
pub use history::{History, Moment};
pub use patch::{Patch, run_through};
pub use soup::Soup;
pub use timeline::{Facts, Timeline};

#[derive(Clone, Debug)]
pub struct Document {
    pub timeline: Timeline,
    pub about: About,
    pub selection: Option<Selection>,
    pub floating: Option<Floating>,
    pub drawing: Drawing,
}

/// A number that tells apart the unrelated patterns that one tab holds in turn, so that a new
/// pattern is never saved over the file of the one before. Undo brings back the earlier number with
/// the earlier cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Drawing(pub u64);

#[derive(Clone, Debug)]
pub struct Selection {
    pub rect: Rect,
    /// The cells of a picked object. If this is set, other cells in the box are not selected.
    pub only: Option<Pattern>,
}

impl Selection {
    /// Selects everything in the box.
    pub fn of(rect: Rect) -> Self {
        Self { rect, only: None }
    }
}

/// Returns whether two snapshots are copies of one value. This is quick, as no cells are compared.
pub fn is_same(a: &Snapshot, b: &Snapshot) -> bool {
    a.pattern().is_same(b.pattern()) && a.generation() == b.generation() && a.rule() == b.rule()
}

impl Document {
    pub fn new(timeline: Timeline, mut about: About) -> Self {
        // Commands that were not read from a file are measured as if these cells had been.
        if about.origins.is_none() && about.comments.contains("[[") {
            about.origins = Some(Origins::of(timeline.seed()));
        }
        Self {
            timeline,
            about,
            selection: None,
            floating: None,
            drawing: Drawing::default(),
        }
    }

    pub fn now(&self) -> &Snapshot {
        self.timeline.now()
    }

    /// Returns whether the document has no cell at any generation.
    pub fn is_empty(&self) -> bool {
        self.timeline.seed().pattern().is_empty()
            && !self.timeline.has_later_edits()
            && self.floating.is_none()
    }

    /// Returns whether some cells have been lifted off the grid, to be moved.
    pub fn has_lifted_cells(&self) -> bool {
        self.floating.as_ref().is_some_and(Floating::is_lifted)
    }

    /// Returns the box of the floating cells, or else of the selection.
    pub fn active_rect(&self) -> Option<Rect> {
        match (&self.floating, &self.selection) {
            (Some(floating), _) => Some(floating.placed_rect()),
            (None, Some(selection)) => Some(selection.rect.clone()),
            (None, None) => None,
        }
    }

    /// Returns the selected cells, or all cells if nothing is selected.
    pub fn chosen(&self) -> Snapshot {
        let now = self.now();
        match &self.selection {
            None => now.clone(),
            Some(Selection {
                only: Some(only), ..
            }) => now.with_pattern(now.pattern().within(only)),
            Some(Selection { rect, .. }) => now.with_pattern(now.pattern().cropped(rect)),
        }
    }

    /// Changes the cells on screen, unless they are the same value already.
    pub fn set_cells(&mut self, pattern: Pattern) {
        let edited = self.now().with_pattern(pattern);
        if !edited.pattern().is_same(self.now().pattern()) {
            self.timeline.edit(edited);
        }
    }
}
