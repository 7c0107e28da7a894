//! Examines machines: where their parts are, when they first break, and what becomes of a signal.
//!
//! `shape` defines the terms that the tools share. `find` finds the copies of a part, and `watch`
//! finds the generation in which a box first changes. `inventory` lists a machine's parts, and
//! `damage` finds the first that is lost. `trace` follows one spaceship, with `difference` to name
//! what it has changed and `route` to draw its way. `cutout` runs a small area alone.

pub mod cutout;
pub mod damage;
pub mod difference;
pub mod error;
pub mod find;
pub mod find_error;
pub mod inventory;
pub mod replace;
pub mod route;
mod scan;
pub mod shape;
pub mod template;
pub mod trace;
pub mod watch;
