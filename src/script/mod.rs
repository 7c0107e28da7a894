//! Golly's scripts.
//!
//! A script is a slow edit. It works on its own copy of the documents, a [`Workspace`], and hands
//! back the changed copy. All that it learns from the user, and all that it shows, goes through a
//! [`Host`], which is the terminal or the window.
//!
//! The calls in `api` know no language. They work on one `Session`, and take and return the values
//! of `value`. A language only runs the script and converts those values.

mod algorithm;
mod api;
mod array;
mod fault;
mod host;
mod layer;
#[cfg(feature = "lua")]
mod lua;
mod rle;
mod session;
mod value;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use petri::{Control, Options, Pattern, Rect};

use crate::storage::script_folders::ScriptFolders;
pub use host::{Host, PathKind, Question, Reply, Tone, ViewState};
pub use layer::{Content, Layer, LayerId, Step, View, Workspace};
use session::{Abort, Session};

/// A script to run, and what it starts with.
#[derive(Clone, Debug)]
pub struct Script {
    /// The script's path. It must be absolute, because relative paths in the script start from its
    /// folder.
    pub path: PathBuf,
    /// The text of a built-in script, which is not read from `path`.
    pub source: Option<&'static str>,
    pub workspace: Workspace,
    pub folders: ScriptFolders,
    pub copied: Option<Copied>,
}

/// The cells that the user last copied. They are passed along because the clipboard's text lacks
/// the selection's empty border.
#[derive(Clone, Debug)]
pub struct Copied {
    pub text: Arc<str>,
    pub cells: Pattern,
    pub rect: Rect,
}

/// The two signals by which another thread can end a script.
#[derive(Clone, Debug, Default)]
pub struct StopSignals {
    /// Cancelling this control raises an error that the script may catch, in order to tidy up.
    pub stop: Control,
    /// Cancelling this control raises an error that the script cannot catch.
    pub force: Control,
}

/// The way in which a script ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// The script ended by itself, with the status that it gave to `os.exit`, or else 0.
    Finished(i32),
    /// The user stopped the script.
    Stopped,
    /// The script failed with this message, which starts with the file and line.
    Failed(String),
}

/// Runs a script, and returns the layers as it left them, however it ended. Without `stop_signals`
/// the script cannot be stopped.
pub fn run(
    script: Script,
    options: Options,
    host: Box<dyn Host>,
    stop_signals: Option<StopSignals>,
) -> (Workspace, Ending) {
    let (path, source) = (script.path.clone(), script.source);
    let abort = Rc::new(Abort::new(stop_signals));
    let session = Rc::new(RefCell::new(Session::new(script, options, host, abort)));
    let outcome = lua::run(&session, &path, source);
    session.borrow_mut().finish(outcome)
}

#[cfg(not(feature = "lua"))]
mod lua {
    use super::fault::{Fault, Result};

    pub fn run(_: &super::session::Shared, _: &std::path::Path, _: Option<&str>) -> Result<()> {
        let cause = "this build runs no Lua; build it with the `lua` feature";
        Err(Fault::Refused(cause.to_owned()))
    }
}
