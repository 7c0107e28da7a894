//! What passes between the editor and a script's job.

use std::path::PathBuf;

use super::console::Console;
use crate::script::{Ending, Question, Reply, Script, ViewState, Workspace};

#[derive(Clone, Debug)]
pub enum ScriptEvent {
    Run(PathBuf),
    Reply(Reply),
    /// A key or a click, in Golly's words.
    Input(String),
}

#[derive(Clone, Debug)]
pub struct ScriptJob {
    pub script: Script,
    pub view_state: ViewState,
}

#[derive(Clone, Debug)]
pub enum ToScript {
    /// The first lets it tidy up, and a second does not.
    Stop,
    Reply(Reply),
    Input(String),
    ViewState(ViewState),
}

/// All that a script has done since it was last heard from. `None` stands for no change.
#[derive(Clone, Debug, Default)]
pub struct ScriptNews {
    pub workspace: Option<Workspace>,
    pub output: Console,
    pub status: Option<String>,
    pub title: Option<String>,
    pub clipboard: Option<String>,
    pub is_listening: Option<bool>,
    pub question: Option<Question>,
}

#[derive(Clone, Debug)]
pub struct ScriptEnd {
    /// `None` if the script would not end, and was left behind.
    pub workspace: Option<Workspace>,
    pub ending: Ending,
}
