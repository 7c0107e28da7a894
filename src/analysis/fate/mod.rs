//! Runs a pattern until it is known what the pattern is and what becomes of it.
//!
//! `identify` and `census` answer the two public questions. Both use `settle`, which runs the
//! pattern and tries to prove its fate as it goes. `mechanism` proves guns and puffers, with
//! `recurrence` to find their periods, and `growth` measures growth that cannot be proved. Once a
//! pattern has settled, `ash` finds when it did so and which objects it holds, and `board` names
//! the objects on a bounded grid.

pub mod ash;
pub mod board;
pub mod census;
pub mod growth;
pub mod identify;
pub mod mechanism;
pub mod recurrence;
pub mod settle;
