//! Floating cells, which have been lifted or pasted and have not yet landed on the grid.

use petri::internal::{Label, Post};
use petri::{About, Pattern, Point, Rect, Rule};

/// Cells that float above the grid. Their pattern is shifted into place only when they land, so
/// moving them costs nothing at any size.
#[derive(Clone, Debug)]
pub struct Floating {
    /// The cells. Their coordinates, and those of `rect`, are relative to `offset`.
    pub pattern: Pattern,
    pub rect: Rect,
    pub offset: Point,
    pub hold: Hold,
    /// The rule that came with the cells, which the document takes up when they land.
    pub rule: Option<Rule>,
    /// The number of generations by which the cells have been advanced apart from the grid. It is
    /// negative if they have been wound back.
    pub lead: i64,
    pub labels: Vec<FloatingLabel>,
}

/// A label that floats along with cells.
#[derive(Clone, Debug)]
pub struct FloatingLabel {
    /// The label, whose cell is relative to the floating cells' offset.
    pub label: Label,
    /// The index and the cell of the document's label, if it was lifted and not pasted.
    pub lifted_from: Option<(usize, Point)>,
}

/// Where floating cells came from, which decides how they move.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    /// The cells were taken off the grid at the offset `from`, and are moved by dragging.
    Lifted { from: Point },
    /// The cells were pasted or picked in the library, and follow the pointer at the distance
    /// `nudge`. `is_aimed` is true if the arrow keys have moved them since the pointer last did.
    Hanging { nudge: Point, is_aimed: bool },
    /// The cells were pasted and then given a fixed place, so they no longer follow the pointer.
    Pinned,
}

impl Hold {
    pub fn from_pointer() -> Self {
        Self::Hanging {
            nudge: Point::default(),
            is_aimed: false,
        }
    }
}

impl Floating {
    /// Makes the cells float where they are, with `rect` as their box.
    pub fn new(pattern: &Pattern, rect: &Rect, hold: Hold) -> Self {
        let offset = rect.centre();
        Self {
            pattern: pattern.translated(&-&offset),
            rect: rect.translated(&-&offset),
            offset,
            hold,
            rule: None,
            lead: 0,
            labels: Vec::new(),
        }
    }

    /// Takes along the labels of a pattern that is being pasted.
    pub fn bring_labels(&mut self, about: &About) {
        let pasted = Post::of(about).labels.into_iter().map(|mut label| {
            (label.cell, label.track) = (&label.cell - &self.offset, None);
            let lifted_from = None;
            FloatingLabel { label, lifted_from }
        });
        self.labels = pasted.collect();
    }

    pub(super) fn map_labels(&mut self, image: impl Fn(&Point) -> Point) {
        for floating in &mut self.labels {
            floating.label.cell = image(&floating.label.cell);
        }
    }

    pub fn is_lifted(&self) -> bool {
        matches!(self.hold, Hold::Lifted { .. })
    }

    /// Returns whether the cells are merely where the pointer left them, and were not placed on
    /// purpose.
    pub fn is_adrift(&self) -> bool {
        matches!(
            self.hold,
            Hold::Hanging {
                is_aimed: false,
                ..
            }
        )
    }

    pub fn placed_rect(&self) -> Rect {
        self.rect.translated(&self.offset)
    }

    /// Moves the cells, unless that would take them beyond the limit of coordinates.
    pub fn shift(&mut self, step: &Point) {
        let moved = self.placed_rect().translated(step);
        if !moved.is_in_reach() {
            return;
        }
        self.offset = &self.offset + step;
        if let Hold::Hanging { nudge, is_aimed } = &mut self.hold {
            *nudge = &*nudge + step;
            *is_aimed = true;
        }
    }

    /// Moves the cells to the cell `pointed`, if they follow the pointer. Otherwise they stay where
    /// they are.
    pub fn follow(&mut self, pointed: &Point) {
        if let Hold::Hanging { nudge, is_aimed } = &mut self.hold {
            self.offset = pointed + &*nudge;
            *is_aimed = false;
        }
    }

    /// Replaces the cells with what they are `generations` later. A box that fitted the cells
    /// tightly still does, and any other box only grows.
    pub(super) fn evolve(&mut self, pattern: Pattern, generations: i64) {
        self.lead += generations;
        if let Some(bounds) = pattern.bounds() {
            let was_tight = self.pattern.bounds().as_ref() == Some(&self.rect);
            self.rect = if was_tight {
                bounds
            } else {
                self.rect.union(&bounds)
            };
        }
        self.pattern = pattern;
    }

    /// Replaces the cells and their box with a turned copy, whose middle is put where the old
    /// middle was. The middle thus never moves, so a full turn brings the cells back whatever the
    /// box's shape.
    pub(super) fn replace_with_turned(&mut self, pattern: &Pattern, rect: &Rect) {
        let back = &self.rect.centre() - &rect.centre();
        self.pattern = pattern.translated(&back);
        self.map_labels(|cell| cell + &back);
        self.rect = rect.translated(&back);
    }
}
