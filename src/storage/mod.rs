//! Everything that touches the disk.

pub mod atomic;
#[cfg(feature = "gui")]
pub mod folders;
pub mod open;
#[cfg(feature = "gui")]
pub mod recovery;
pub mod rules;
#[cfg(feature = "gui")]
pub mod settings;
#[cfg(feature = "gui")]
pub mod source;
#[cfg(feature = "gui")]
pub mod user;
pub mod wording;
