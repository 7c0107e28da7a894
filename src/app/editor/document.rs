//! The user's work, as a value that is cheap to copy.

use petri::{About, Pattern, Point, Rect, Snapshot};

use super::Timeline;

#[derive(Clone, Debug)]
pub struct Document {
    /// The same through all edits, and different after New or Open.
    pub id: u64,
    pub timeline: Timeline,
    pub about: About,
    pub selection: Option<Selection>,
    pub floating: Option<Floating>,
}

#[derive(Clone, Debug)]
pub struct Selection {
    pub rect: Rect,
    /// For a picked object, its cells: others in the box are not selected.
    pub only: Option<Pattern>,
}

/// Cells above the grid. They are shifted into place only when they land.
#[derive(Clone, Debug)]
pub struct Floating {
    /// Both around the cell 0, 0, about which they turn.
    pub pattern: Pattern,
    pub rect: Rect,
    pub offset: Point,
    /// Taken from the grid, and not pasted.
    pub is_lifted: bool,
    /// The rule that comes with it, to be taken up when it lands.
    pub rule: Option<petri::Rule>,
}

impl Floating {
    pub fn new(pattern: &Pattern, rect: &Rect, is_lifted: bool) -> Self {
        let offset = rect.centre();
        Self {
            pattern: pattern.translated(&-&offset),
            rect: rect.translated(&-&offset),
            offset,
            is_lifted,
            rule: None,
        }
    }

    pub fn placed_rect(&self) -> Rect {
        self.rect.translated(&self.offset)
    }
}

impl Document {
    pub fn new(id: u64, timeline: Timeline, about: About) -> Self {
        Self {
            id,
            timeline,
            about,
            selection: None,
            floating: None,
        }
    }

    pub fn now(&self) -> &Snapshot {
        self.timeline.now()
    }

    /// The box of whatever is selected or floating.
    pub fn active_rect(&self) -> Option<Rect> {
        self.floating
            .as_ref()
            .map(Floating::placed_rect)
            .or_else(|| {
                self.selection
                    .as_ref()
                    .map(|selection| selection.rect.clone())
            })
    }

    /// The selected cells, or all of them if nothing is selected.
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
