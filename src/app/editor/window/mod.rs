//! These parts of the window work on the row of tabs as a whole.
//!
//! `launch`, `session` and `quitting` begin and end the program, `opener` and `importer` make tabs,
//! and `file_watch` checks their files. `questions` routes the answers to dialogs, and
//! `job_results` routes the outcomes of jobs. `preferences` changes the settings, and `soup_search`
//! runs searches.

pub mod file_watch;
pub mod importer;
pub mod job_results;
pub mod launch;
pub mod opener;
pub mod preferences;
pub mod questions;
pub mod quitting;
pub mod session;
pub mod soup_search;
