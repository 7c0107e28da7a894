//! The wording of Lua's errors for a script and its user.

use mlua::Error;

use crate::script::fault::ABORT;

/// The chunk name of Petri's own Lua files. An error is reported at the script's line that called
/// into them, and never at one of their own lines.
pub const PRELUDE: &str = "[petri]";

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
