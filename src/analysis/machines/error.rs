//! Says which machines can be examined, and why the others cannot.

use crate::engine::RunError;
use crate::geometry::Point;
use crate::pattern::Snapshot;

/// Why a machine could not be examined.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MachineError {
    /// No spaceship has a live cell at that place.
    #[error("no spaceship has a live cell at {},{}", .0.x, .0.y)]
    NoShip(Point),
    /// The pattern's cells are too many, or too far apart, to list.
    #[error("the limits for a machine are 2^23 live cells, and 2^60 cells a side")]
    TooLarge,
    /// The rule is a rule file or has a longer range.
    #[error("objects cannot be told apart under this rule")]
    OtherRule,
    /// The run was cancelled, or went beyond a limit.
    #[error(transparent)]
    Run(#[from] RunError),
}

/// Returns the live cells without their marks, if the rule's objects can be told apart.
pub(super) fn plain(machine: &Snapshot) -> Result<Snapshot, MachineError> {
    Some(machine.plain())
        .filter(|plain| plain.rule().is_separable())
        .ok_or(MachineError::OtherRule)
}
