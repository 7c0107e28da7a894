//! Cells above the grid, on their way to a new place.

use petri::{Pattern, Point, Rect, Rule};

/// They are shifted into place only when they land, so moving them costs nothing at any size.
#[derive(Clone, Debug)]
pub struct Floating {
    /// The cells and their box are counted from `offset`.
    pub pattern: Pattern,
    pub rect: Rect,
    pub offset: Point,
    pub hold: Hold,
    /// The rule that comes with them, to be taken up when they land.
    pub rule: Option<Rule>,
    /// The generations by which they alone have been advanced, or if negative wound back.
    pub lead: i64,
}

/// Where floating cells came from, which decides how they move.
#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    /// Taken off the grid at this offset, and moved by dragging.
    Lifted { from: Point },
    /// Pasted or picked in the library. They hang from the pointer, this far from it. `is_aimed`
    /// tells that the arrow keys have moved them since the pointer last did.
    Hanging { nudge: Point, is_aimed: bool },
    /// Pasted, and then put in a place of their own. They no longer follow the pointer.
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
    /// The cells in `rect`, floating where they are.
    pub fn new(pattern: &Pattern, rect: &Rect, hold: Hold) -> Self {
        let offset = rect.centre();
        Self {
            pattern: pattern.translated(&-&offset),
            rect: rect.translated(&-&offset),
            offset,
            hold,
            rule: None,
            lead: 0,
        }
    }

    pub fn is_lifted(&self) -> bool {
        matches!(self.hold, Hold::Lifted { .. })
    }

    /// Whether they are only where the pointer happened to leave them.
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

    /// Moves them, unless that would take them out of reach.
    pub fn shift(&mut self, step: &Point) {
        let moved = self.placed_rect().translated(step);
        if !moved.top_left().is_in_reach() || !moved.bottom_right().is_in_reach() {
            return;
        }
        self.offset = &self.offset + step;
        if let Hold::Hanging { nudge, is_aimed } = &mut self.hold {
            *nudge = &*nudge + step;
            *is_aimed = true;
        }
    }

    /// Cells that hang from the pointer go to the cell under it. Lifted ones stay.
    pub fn follow(&mut self, pointed: &Point) {
        if let Hold::Hanging { nudge, is_aimed } = &mut self.hold {
            self.offset = pointed + &*nudge;
            *is_aimed = false;
        }
    }

    /// The same cells at another time. A box that was tight stays so, and any other only grows.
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

    /// Takes a turned copy of the cells and its box, and puts the middle of that box where the
    /// middle was. The middle thus never moves, so a full turn comes home whatever the box's shape.
    pub(super) fn replace_with_turned(&mut self, pattern: &Pattern, rect: &Rect) {
        let back = &self.rect.centre() - &rect.centre();
        self.pattern = pattern.translated(&back);
        self.rect = rect.translated(&back);
    }
}
