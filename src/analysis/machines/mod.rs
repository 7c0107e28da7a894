//! Examines machines, which are patterns built of known parts.
//!
//! `shape` defines the terms that the tools share. `find` finds the copies of a part, and `watch`
//! finds the generation in which a box first changes.

pub mod find;
pub mod find_error;
pub mod replace;
mod scan;
pub mod shape;
pub mod template;
pub mod watch;
