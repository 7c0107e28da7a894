//! These tests drive the editor without a window, by scripts of events. `support` stands in for the
//! shell, and can hold replies back in order to stage races. Each other file covers one subject.

mod building;
mod classroom;
mod debugging;
mod drawing;
mod files;
mod finding;
mod grading;
mod grids;
mod keys;
mod memory;
mod panels;
mod pasting;
mod plain;
mod posts;
#[cfg(feature = "lua")]
mod python_scripts;
mod recovery;
mod rules;
mod saving;
#[cfg(feature = "lua")]
mod script_commands;
#[cfg(feature = "lua")]
mod scripts;
mod searching;
mod selection;
mod soak;
mod solving;
pub mod support;
mod tabs;
mod time;
