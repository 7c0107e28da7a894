//! This file says from which cells LifeViewer measures the commands in a pattern's comments.

use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};

/// The cells from which X, Y and PASTE are measured. LifeViewer derives them from the size of a
/// file's data, so they are noted on reading, and the numbers are converted on writing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origins {
    /// The origin of X and Y.
    pub view: Point,
    /// The origin of PASTE.
    pub paste: Point,
}

impl Origins {
    /// Returns the origins in a file whose data has this width and height.
    pub(super) fn for_size(size: &Point, has_board: bool) -> Self {
        let half = Point::new(&size.x / 2, &size.y / 2);
        match has_board {
            true => Self {
                view: Point::default(),
                paste: -&half,
            },
            false => Self {
                view: half,
                paste: Point::default(),
            },
        }
    }

    /// Returns the origins in a file that holds these cells with no blank margin.
    pub fn of(snapshot: &Snapshot) -> Self {
        Self::around(snapshot.pattern(), snapshot.rule().board().is_some())
    }

    pub(super) fn around(cells: &Pattern, has_board: bool) -> Self {
        let bounds = cells.bounds();
        let size = bounds.map(|bounds| Point::new(bounds.width(), bounds.height()));
        Self::for_size(&size.unwrap_or_default(), has_board)
    }
}
