//! The tests share these helpers. `rig` stands in for the shell, `screen` lays out the panels
//! without a display, and `ledger` records which work is safe.

pub mod ledger;
pub mod rig;
pub mod screen;
