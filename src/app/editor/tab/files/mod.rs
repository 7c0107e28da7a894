//! These parts of a tab keep its work safe. `saving` writes files, `exports` holds an export until
//! its generation is reached, and `autosave` feeds recovery. `drawings` tracks which file the cells
//! belong to, and `disk_changes` reports a file that something else has changed.

pub mod autosave;
pub mod disk_changes;
pub mod drawings;
pub mod exports;
pub mod saving;
