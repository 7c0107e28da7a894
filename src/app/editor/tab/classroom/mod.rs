//! These parts of a tab serve a class. `checking` compares one answer or one `prediction` with the
//! board, `grading` grades a whole folder of answers, and `text_frame` chooses the cells that the
//! Text panel shows. `enclosing` chooses a grid's edges.

pub mod checking;
pub mod enclosing;
pub mod grading;
pub mod prediction;
pub mod text_frame;
