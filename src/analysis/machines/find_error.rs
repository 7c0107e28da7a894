//! Says why the copies of a part could not be found or replaced.

use crate::control::Control;
use crate::engine::RunError;

pub(super) const MAX_COPIES: usize = 1_000_000;

/// Why copies could not be found or replaced.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum FindError {
    /// There is nothing to look for.
    #[error("the part has no live cells")]
    EmptyPart,
    /// The part is past the limit of size.
    #[error("the part is too large: the limit is 2^20 cells, and 2^20 along a side")]
    PartTooLarge,
    /// The part belongs to a rule with more states.
    #[error("the part has states that the pattern's rule lacks")]
    OtherStates,
    /// The copies are too many to list.
    #[error("there are more than a million copies, which is the limit")]
    TooManyCopies,
    /// The cells along the joined edges of a board are too many, or too far apart, to list.
    #[error("the cells along the board's joined edges are too many or too far apart to search")]
    EdgesTooLong,
    /// The new parts together are past the limit of size.
    #[error("the new parts are too large: the limit is 2^26 cells in all, and 2^40 along a side")]
    NewPartsTooLarge,
    /// A new part does not fit where a copy lies.
    #[error("some of the new cells would lie off the board")]
    OffTheBoard,
    /// The work was cancelled, or the new part could not be advanced.
    #[error(transparent)]
    Run(#[from] RunError),
}

impl FindError {
    pub(super) fn check(control: &Control) -> Result<(), Self> {
        match control.is_cancelled() {
            true => Err(RunError::Cancelled.into()),
            false => Ok(()),
        }
    }
}
