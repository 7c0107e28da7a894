//! Help with building from spaceships: looking ahead, snapping, varying and winding back.

pub mod lookahead;
pub mod pick;
pub mod rewind;
pub mod snap;
pub mod vary;
