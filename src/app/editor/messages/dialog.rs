//! These are the dialogs in which the editor asks the user something.

use std::path::PathBuf;

use super::script_dialog::ScriptDialog;
use crate::app::editor::{Export, Form};
use crate::app::jobs::{Then, Writing, ZipMembers};
use crate::script::{self, PathKind};

#[derive(Clone, Debug)]
pub enum Dialog {
    Form(Form),
    /// The "Open as" dialog. Yes opens the text as the importer last showed it.
    OpenAs,
    Members(ZipMembers),
    /// A tab with unsaved work is to close. Yes saves first, and Secondary discards the work.
    Unsaved,
    /// Writing would replace what a file holds, and the text tells the user why that matters. Yes
    /// picks another name, and only Secondary replaces the file.
    Replace(Box<Writing>, &'static str),
    /// The system's file dialog is open.
    Choosing(PathRequest),
    /// The system has no file dialog, so the user types the path.
    TypePath(PathRequest),
    /// Quitting would lose work because the autosave failed, and the text gives the cause. Yes
    /// saves the work elsewhere, and Secondary quits.
    CannotAutosave(String),
    /// Quitting would drop a hand-in or an export. Yes stays, and Secondary quits.
    Unfinished,
    Script(script::Question),
    AboutScripts(ScriptDialog),
}

#[derive(Clone, Debug)]
pub struct PathRequest {
    pub purpose: Purpose,
    /// Where the dialog starts. This is a folder when opening, and a file when saving.
    pub suggestion: PathBuf,
    pub then: Then,
}

/// Why a path is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    OpenAs,
    OpenAnswer,
    GradeFolder,
    SaveSeed,
    SaveGeneration,
    Export(Export),
    SaveHaul,
    AddFolder,
    RunScript,
    /// The running script has asked for a path.
    ForScript(PathKind),
}
