//! Golly's Lua scripts.
//!
//! A script is a slow edit. It works on its own copy of the documents, a [`Workspace`], and hands
//! back another. All that it learns of the user, and all that it shows, goes through a [`Host`]: the
//! terminal or the window.

mod algorithm;
mod host;
mod layer;
#[cfg(feature = "lua")]
mod lua;

use std::path::PathBuf;
use std::sync::Arc;

use petri::{Control, Pattern, Rect};

use crate::storage::script_folders::ScriptFolders;
pub use host::{Host, PathKind, Question, Reply, Tone, ViewState};
pub use layer::{Content, Layer, LayerId, Step, View, Workspace};
#[cfg(feature = "lua")]
pub use lua::run;

/// A script to run, and what it starts with.
#[derive(Clone, Debug)]
pub struct Script {
    /// Absolute, as the paths in a script start from its folder.
    pub path: PathBuf,
    /// For one that is built in, and so is not at that path.
    pub source: Option<&'static str>,
    pub workspace: Workspace,
    pub folders: ScriptFolders,
    pub copied: Option<Copied>,
}

/// What the user last copied. The clipboard's text lacks the selection's empty border.
#[derive(Clone, Debug)]
pub struct Copied {
    pub text: Arc<str>,
    pub cells: Pattern,
    pub rect: Rect,
}

/// The two ways to end a script from another thread.
#[derive(Clone, Debug, Default)]
pub struct StopSignals {
    /// Raises an error that the script may catch, to tidy up.
    pub stop: Control,
    /// Raises one that it cannot.
    pub force: Control,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// With the status that `os.exit` gave, or else 0.
    Finished(i32),
    Stopped,
    /// With the error, after its file and line.
    Failed(String),
}

#[cfg(not(feature = "lua"))]
pub fn run(
    script: Script,
    _: petri::Options,
    _: Box<dyn Host>,
    _: Option<StopSignals>,
) -> (Workspace, Ending) {
    let cause = "this build runs no scripts; build it with the `lua` feature";
    (script.workspace, Ending::Failed(cause.to_owned()))
}
