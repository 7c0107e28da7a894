//! Helps with building from spaceships and other objects.
//!
//! `pick` finds the object under the pointer. `lookahead` tells what will come of placing a piece,
//! and `snap` finds the places on a spaceship's lane where a piece survives. `vary` tries one
//! spaceship on other lanes and with other delays, and `rewind` winds separate objects back in
//! time.

pub mod lookahead;
pub mod pick;
pub mod rewind;
pub mod snap;
pub mod vary;
