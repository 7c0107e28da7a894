//! Helps with building from spaceships and other objects.
//!
//! `pick` finds the object under the pointer. `lookahead` tells what will come of placing a piece,
//! with `prospect` for what is wrecked and `signal` for the spaceship that passes through. `snap`
//! finds the places where a piece survives, on a lane that `lanes` has found. `vary` tries one
//! spaceship on other lanes and with other delays, and `rewind` winds separate objects back in
//! time.

mod lanes;
pub mod lookahead;
pub mod pick;
mod prospect;
pub mod rewind;
pub mod signal;
pub mod snap;
pub mod vary;
