//! The box of cells that the Text panel shows, and so that Copy as grid takes.

use petri::{Pattern, Rect, Snapshot};

#[derive(Default)]
pub struct TextFrame {
    /// Like a file's frame, it grows and never shrinks.
    rect: Option<Rect>,
    /// The cells that it was last fitted to.
    cells: Option<Pattern>,
}

impl TextFrame {
    pub const MAX_SIDE: u32 = 120;

    /// `None` if the panel is not shown, or the pattern is too large or has no cells.
    pub fn rect(&self) -> Option<&Rect> {
        self.rect.as_ref()
    }

    /// `rect` is what the typed text covers.
    pub fn retyped(&mut self, now: &Snapshot, rect: Rect) {
        self.rect = Some(rect);
        self.cells = Some(now.pattern().clone());
    }

    /// `files_frame` is that of a grid or a list.
    pub fn keep_up(&mut self, now: &Snapshot, files_frame: Option<Rect>) {
        let cells = now.pattern();
        if self
            .cells
            .as_ref()
            .is_some_and(|known| known.is_same(cells))
        {
            return;
        }
        let around =
            |boxes: [Option<Rect>; 2]| boxes.into_iter().flatten().reduce(|a, b| a.union(&b));
        let needed = around([files_frame, cells.bounds()]);
        let grown = around([self.rect.take(), needed.clone()]);
        let board = now.rule().board().map(|board| board.rect());
        let is_small = |rect: &Rect| rect.width().max(rect.height()) <= Self::MAX_SIDE.into();
        let choices = [board, grown, needed, cells.bounds()];
        self.rect = choices.into_iter().flatten().find(is_small);
        self.cells = Some(cells.clone());
    }
}
