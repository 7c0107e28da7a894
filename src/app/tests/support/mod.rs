//! What the tests share: a stand-in for the shell, a screen without a display, and a record of what is safe.

pub mod ledger;
pub mod rig;
pub mod screen;
