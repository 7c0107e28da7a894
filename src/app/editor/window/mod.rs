//! The parts of the window that work on the row of tabs as a whole.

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
