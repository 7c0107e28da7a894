//! The reasons why a call can fail.

use petri::internal::RewindError;
use petri::{RunError, WriteError};

/// What Golly raises to end a script. Scripts look for these words in the errors that they catch.
pub const ABORT: &str = "GOLLY: ABORT SCRIPT";

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{ABORT}")]
    Abort,
    #[error("{what} must be {form}")]
    Expected { what: &'static str, form: String },
    #[error("there is no {kind} called \"{name}\"")]
    Unknown { kind: &'static str, name: String },
    #[error("there is no selection")]
    NoSelection,
    #[error("the cell {0}, {1} is outside the board")]
    OffBoard(i64, i64),
    #[error("the rectangle is outside the board")]
    RectOffBoard,
    #[error("the rule has no state {0}")]
    NoSuchState(i64),
    #[error("that is more than {0} cells from the origin")]
    TooFar(&'static str),
    #[error("that needs more memory than the limit allows")]
    OutOfMemory,
    #[error("Petri has no {0}")]
    Lacking(&'static str),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("that cannot be wound back: {0}")]
    Rewind(#[from] RewindError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

pub type Result<T> = std::result::Result<T, Fault>;

/// Returns the number if it is from `first` to `last`, and otherwise an error that names `what`.
pub fn within(what: &'static str, number: i64, first: i64, last: i64) -> Result<i64> {
    if (first..=last).contains(&number) {
        Ok(number)
    } else {
        Err(Fault::Expected {
            what,
            form: format!("from {first} to {last}"),
        })
    }
}
