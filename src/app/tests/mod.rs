//! The editor without a window, driven by scripts of events. Replies can be held back, to stage races.

mod building;
mod classroom;
mod drawing;
mod files;
mod grading;
mod keys;
mod memory;
mod panels;
mod pasting;
mod plain;
mod recovery;
mod rules;
mod saving;
#[cfg(feature = "lua")]
mod scripts;
mod searching;
mod selection;
mod soak;
pub mod support;
mod tabs;
mod time;
