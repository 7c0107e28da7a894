//! The parts of a tab that save it, export it and keep it in recovery.

pub mod autosave;
pub mod disk_changes;
pub mod drawings;
pub mod exports;
pub mod saving;
