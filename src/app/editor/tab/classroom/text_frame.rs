//! The [`TextFrame`] is the box of cells that the Text panel shows. "Copy as a grid" takes the same
//! box.

use petri::{Pattern, Rect, Snapshot};

#[derive(Default)]
pub struct TextFrame {
    rect: Option<Rect>,
    /// The area that the user's typed text last covered, with its dead rows and columns.
    typed: Option<Rect>,
    /// The cells to which the box was last fitted.
    cells: Option<Pattern>,
}

impl TextFrame {
    pub const MAX_SIDE: u32 = 120;

    /// Returns the box, or `None` if the panel is hidden, or the pattern is too large or has no
    /// cells.
    pub fn rect(&self) -> Option<&Rect> {
        self.rect.as_ref()
    }

    /// Makes the box `rect`, which is the area that the user's typed text covers.
    pub fn retyped(&mut self, now: &Snapshot, rect: Rect) {
        self.rect = Some(rect.clone());
        self.typed = Some(rect);
        self.cells = Some(now.pattern().clone());
    }

    /// Fits the box to the cells on screen. `files_frame` is the frame of the tab's grid or list,
    /// if the tab was read from such a file.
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
        // A classroom grid has the rows that `petri run` would print, however it was stepped. Any
        // other box only grows, so that its text does not jump about as the pattern runs.
        let kept = match files_frame {
            Some(_) => self.typed.clone(),
            None => self.rect.take(),
        };
        let needed = around([files_frame, cells.bounds()]);
        let grown = around([kept, needed.clone()]);
        let board = now.rule().board().map(|board| board.rect());
        let is_small = |rect: &Rect| rect.width().max(rect.height()) <= Self::MAX_SIDE.into();
        let choices = [board, grown, needed, cells.bounds()];
        self.rect = choices.into_iter().flatten().find(is_small);
        self.cells = Some(cells.clone());
    }
}
