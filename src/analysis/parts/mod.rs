//! The tools of the proof: taking a pattern apart, showing that each part repeats alone, and showing
//! that the parts never meet.

pub mod cycle;
pub mod meeting;
pub mod object;
pub mod orientation;
pub mod path;
pub mod separate;
pub mod sorter;
pub mod sparse;
pub mod split;
pub mod statistics;
pub mod tally;
pub mod union_find;
