//! Helps with building from spaceships and other objects.
//!
//! `lookahead` tells what will come of placing a piece. It rests on `runs` for the first contact,
//! `prospect` for what is wrecked, and `signal` for the spaceship that passes through. `snap` finds
//! the places where a piece survives, on a lane that `lanes` has found. `vary` tries one spaceship
//! on other lanes and with other delays, and `rewind` winds separate objects back in time.

mod lanes;
pub mod lookahead;
mod prospect;
pub mod rewind;
pub mod runs;
pub mod signal;
pub mod snap;
pub mod vary;
