//! Running a pattern until it is known what it is and what becomes of it.

pub mod ash;
pub mod board;
pub mod census;
pub mod growth;
pub mod identify;
pub mod mechanism;
pub mod recurrence;
pub mod settle;
