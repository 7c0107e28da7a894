//! Everything that touches the disk.
//!
//! `open` and `save` read and write patterns, and `rules` finds the rule files that they name.
//! `settings`, `recovery` and `haul` hold Petri's own stored formats, in the folders that `user`
//! gives. Files are replaced through `atomic`, so that a kill does not leave one half written.

pub mod atomic;
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "for the window"))]
pub mod folders;
pub mod golly;
pub mod haul;
pub mod names;
pub mod open;
#[cfg(feature = "gui")]
pub mod recovery;
#[cfg(feature = "gui")]
pub mod rule_file;
pub mod rules;
pub mod save;
#[cfg_attr(
    not(all(feature = "gui", feature = "lua")),
    allow(dead_code, reason = "for scripts")
)]
pub mod script_folders;
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "for the window"))]
pub mod settings;
#[cfg(feature = "gui")]
pub mod source;
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "for the window"))]
pub mod user;
pub mod wording;
