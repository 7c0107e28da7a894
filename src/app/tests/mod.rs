//! The editor without a window, driven by scripts of events. Replies can be held back, to stage races.

mod building;
mod classroom;
mod drawing;
mod files;
mod keys;
mod ledger;
mod marking;
mod memory;
mod panels;
mod pasting;
mod plain;
mod recovery;
pub mod rig;
mod rules;
mod saving;
mod screen;
#[cfg(feature = "lua")]
mod scripts;
mod searching;
mod selection;
mod soak;
mod tabs;
mod time;
