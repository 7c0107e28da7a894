//! Chooses the edges of a classroom grid. They are part of the exercise, so they apply from its
//! start. They lie exactly round the grid, which keeps its row and column numbers.

use petri::{Board, Edges, Format, Point, Snapshot, Style};

use crate::app::editor::tab::time::running::Running;
use crate::document::{Document, Timeline};

/// A larger grid is left to the Rule panel's usual way, which can work in the background.
const MAX_SIDE: u64 = 1000;

/// Returns the board that gives the document's grid these edges, which is no board if `edges` is
/// `None`, and how far the cells must move to lie on it. There is no answer if the document is not
/// such a grid, or has edits on the way that a new start would drop.
pub fn plan(
    document: &Document,
    style: &Style,
    edges: Option<Edges>,
) -> Option<(Option<Board>, Point)> {
    let start = document.timeline.seed();
    let has_a_size = match start.rule().board() {
        Some(board) => board.width().min(board.height()) > 0 && style.is_classroom(),
        None => style.is_classroom() && style.format() != Format::Pairs,
    };
    if !has_a_size || document.timeline.has_later_edits() || start.pattern().is_empty() {
        return None;
    }
    let frame = style.frame_round(start);
    let [width, height] = [frame.width(), frame.height()]
        .map(|side| u64::try_from(side).ok().filter(|side| *side <= MAX_SIDE));
    let (width, height) = (width?, height?);
    let board = match edges {
        Some(edges) => Some(Board::new(width, height, edges).ok()?),
        None => None,
    };
    let place = board.map_or_else(
        || style.frame_round(&Snapshot::default()),
        |board| board.rect(),
    );
    Some((board, place.top_left() - frame.top_left()))
}

/// Gives the start these edges, and runs it again to the generation that was on screen.
pub fn enclose(edges: Option<Edges>, style: &Style, running: &mut Running<'_, '_>) {
    let document = running.editing.document();
    let Some((board, shift)) = plan(document, style, edges) else {
        return;
    };
    let (start, shown) = (
        document.timeline.seed(),
        document.now().generation().clone(),
    );
    let enclosed = Snapshot::new(start.pattern().translated(&shift), start.rule().on(board))
        .with_generation(start.generation().clone());
    running.editing.change(|document| {
        document.about.move_commands(&shift);
        document.timeline = Timeline::new(enclosed);
    });
    running.go_to(shown);
}
