//! Reports first damage and traces, for the window, the subcommands and scripts alike.
//!
//! The analysis counts time from the pattern that it was given. A report adds that pattern's
//! generation, so that its numbers are those of the window's counter.

pub mod json;
pub mod words;
