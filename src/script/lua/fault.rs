//! The reasons why a call can fail, and the wording of errors for a script and its user.

use mlua::Error;
use petri::internal::RewindError;
use petri::{RunError, WriteError};

/// What Golly raises to end a script. Scripts look for these words in the errors that they catch.
pub const ABORT: &str = "GOLLY: ABORT SCRIPT";

/// The chunk name of Petri's own Lua files. An error is reported at the script's line that called
/// into them, and never at one of their own lines.
pub const PRELUDE: &str = "[petri]";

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

/// Words an error as Lua words its own: the file and line, and then the cause.
pub fn describe(error: &Error) -> String {
    match error {
        Error::CallbackError { traceback, cause } => match &**cause {
            Error::RuntimeError(text) if text == ABORT => text.clone(),
            // A nested script has failed, and its error already gives the file and line.
            Error::CallbackError { .. } | Error::SyntaxError { .. } => describe(cause),
            _ => place_of_call(traceback) + &describe(cause),
        },
        Error::BadArgument { pos, cause, .. } => {
            format!("bad argument #{pos} ({})", describe(cause))
        }
        Error::FromLuaConversionError { from, to, .. } => match &**to {
            "i64" if matches!(*from, "number" | "string") => "whole number expected".to_owned(),
            "i64" => format!("whole number expected, got {from}"),
            other => format!("{} expected, got {from}", other.to_lowercase()),
        },
        Error::MemoryError(_) => "the script needs more memory than the limit allows".to_owned(),
        Error::RuntimeError(text)
            if text.starts_with(PRELUDE)
                && let Some((_, cause)) = text.split_once(": ") =>
        {
            place_of_call(text) + cause
        }
        Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => text.clone(),
        other => other.to_string(),
    }
}

/// Returns the script's innermost place in a traceback, such as "a.lua:3: " for the line "a.lua:3:
/// in main chunk".
fn place_of_call(traceback: &str) -> String {
    let places = traceback
        .lines()
        .filter_map(|line| line.split_once(": in "));
    places
        .map(|(place, _)| place.trim_start())
        .find(|place| *place != "[C]" && !place.starts_with(PRELUDE))
        .map_or(String::new(), |place| format!("{place}: "))
}
