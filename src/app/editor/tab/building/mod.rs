//! The parts of a tab that help to build with spaceships.

pub mod lookahead;
pub mod snapping;
pub mod varying;
