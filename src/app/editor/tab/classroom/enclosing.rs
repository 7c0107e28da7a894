//! Puts a board exactly round a classroom grid, so that the grid stops growing and keeps its row
//! and column numbers.

use petri::{Board, Edges, Format, Rect, Seed, Style};

use crate::app::editor::tab::time::running::Running;
use crate::document::{Document, Timeline};

/// A larger grid is left to the Rule panel's usual way, which can work in the background.
const MAX_SIDE: u64 = 1000;

/// Returns the rows and columns of the grid that the document started from. There are none if it is
/// not a grid, if it has a board, or if it has edits on the way that a new start would drop.
fn frame_of(document: &Document, style: &Style) -> Option<Rect> {
    let start = document.timeline.seed();
    let is_grid = matches!(style.format(), Format::Grid | Format::Csv | Format::Board);
    let is_open = start.rule().board().is_none() && !document.timeline.has_later_edits();
    (is_grid && is_open && !start.pattern().is_empty()).then(|| {
        let mut seed = Seed::new(start.clone());
        seed.style = style.clone();
        seed.frame()
    })
}

/// Returns the board with these edges that has the size of the document's grid.
pub fn board_for(document: &Document, style: &Style, edges: Edges) -> Option<Board> {
    let frame = frame_of(document, style)?;
    let [width, height] = [frame.width(), frame.height()]
        .map(|side| u64::try_from(side).ok().filter(|side| *side <= MAX_SIDE));
    Board::new(width?, height?, edges).ok()
}

/// Puts the start on that board, and runs it again to the generation that was on screen.
pub fn enclose(edges: Edges, style: &Style, running: &mut Running<'_, '_>) {
    let document = running.editing.document();
    let (Some(frame), Some(board)) = (frame_of(document, style), board_for(document, style, edges))
    else {
        return;
    };
    let (start, shown) = (
        document.timeline.seed(),
        document.now().generation().clone(),
    );
    let shift = board.rect().top_left() - frame.top_left();
    let moved = start.with_pattern(start.pattern().translated(&shift));
    let enclosed = moved.with_rule(start.rule().on(Some(board)));
    running.editing.change(|document| {
        document.about.move_commands(&shift);
        document.timeline = Timeline::new(enclosed);
    });
    running.go_to(shown);
}
