//! The arithmetic of things that repeat and move steadily, such as spaceships.
//!
//! Tiles, the soup search and the analysis each follow spaceships, on cells that they store in
//! their own way. They share two questions. `orbit` runs some cells alone until they return, and
//! `interval` finds when two moving boxes overlap. Nothing here knows of rules or of how cells are
//! stored.

mod interval;
mod orbit;

pub(crate) use interval::Interval;
pub(crate) use orbit::{Offset, Orbit, Phase, phase_at, run_until_repeat};
