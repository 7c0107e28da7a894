//! The parts of a tab that check and grade answers.

pub mod checking;
pub mod grading;
pub mod prediction;
pub mod text_frame;
