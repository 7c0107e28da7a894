//! The parts of a tab that move it through the generations.

pub mod playback;
pub mod running;
pub mod settling;
pub mod trail;
