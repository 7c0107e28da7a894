//! Shows on the grid the cells that "What came before?" or "Make it stable" proposes.

use egui::Painter;
use petri::internal::solver::Aim;

use super::ghosts;
use super::viewport::Viewport;
use crate::app::ui::FrameContext;

pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let Some(proposal) = frame.tab.proposal() else {
        return;
    };
    ghosts::outlines(
        painter,
        viewport,
        proposal.overcrowded(),
        frame.colours.danger,
    );
    let Some(cells) = proposal.ghosts() else {
        return;
    };
    // A parent lies over the cells that it will replace, so those are dimmed to let it be seen.
    let puzzle = proposal.puzzle();
    if let (Aim::Before(_), Some(bounds)) = (puzzle.aim, puzzle.subject.pattern().bounds()) {
        let veil = frame.colours.ground().gamma_multiply(0.7);
        painter.rect_filled(viewport.place(&bounds).intersect(viewport.rect), 0, veil);
    }
    ghosts::outlines(painter, viewport, &cells, frame.colours.outcome);
}
