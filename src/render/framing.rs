//! Which part of the grid a picture shows.

use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// On a larger board the cells would be under a pixel each, so they are framed as on the plane.
const MAX_SHOWN_BOARD: u64 = 4096;

pub(super) struct Framing {
    /// The part to show, if that does not depend on the cells.
    pub(super) fixed: Option<Rect>,
    /// Whether the view may move with a spaceship.
    pub(super) may_follow: bool,
}

impl Framing {
    /// The part that was asked for, or else the rule's board.
    pub(super) fn new(asked: Option<Rect>, rule: &Rule, may_follow: bool) -> Self {
        let board = rule
            .board()
            .filter(|board| board.width().max(board.height()) <= MAX_SHOWN_BOARD);
        Self {
            fixed: asked.or(board.and_then(|board| board.finite_rect())),
            may_follow,
        }
    }

    /// The part to show of cells that have those bounds.
    pub(super) fn region_for(&self, bounds: Option<Rect>, margin: u64) -> Rect {
        let origin = || Rect::spanning(&Point::default(), &Point::default());
        self.fixed
            .clone()
            .unwrap_or_else(|| bounds.unwrap_or_else(origin).grown(margin))
    }
}
