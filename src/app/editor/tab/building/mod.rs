//! These parts of a tab help to build with spaceships. `lookahead` shows what a floating piece will
//! do, `snapping` finds places for the piece on a lane, and `varying` tries a spaceship on other
//! lanes and at other times. `solving` proposes a parent, or cells that make a still life.
//! `debugging` finds the first damage, and traces a spaceship. `picking` asks which spaceship is
//! meant.

pub mod debugging;
pub mod lookahead;
pub mod picking;
pub mod snapping;
pub mod solving;
pub mod varying;
