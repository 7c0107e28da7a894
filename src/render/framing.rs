//! Chooses which part of the grid a picture shows.

use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// The longest side of a board that is shown whole. On a larger board each cell would be under a
/// pixel, so the cells are framed as on the plane.
const MAX_SHOWN_BOARD: u64 = 4096;

pub(super) struct Framing {
    /// The part to show, if that does not depend on the cells.
    pub(super) fixed: Option<Rect>,
    /// Whether the view may move with a spaceship.
    pub(super) may_follow: bool,
}

impl Framing {
    /// Fixes the view on the part that was asked for, or else on the rule's board if it has one.
    pub(super) fn new(asked: Option<Rect>, rule: &Rule, may_follow: bool) -> Self {
        let board = rule
            .board()
            .filter(|board| board.width().max(board.height()) <= MAX_SHOWN_BOARD);
        Self {
            fixed: asked.or(board.and_then(|board| board.finite_rect())),
            may_follow,
        }
    }

    /// Returns the part to show when the cells have those bounds.
    pub(super) fn region_for(&self, bounds: Option<Rect>, margin: u64) -> Rect {
        let origin = || Rect::spanning(&Point::default(), &Point::default());
        self.fixed
            .clone()
            .unwrap_or_else(|| bounds.unwrap_or_else(origin).grown(margin))
    }
}
