//! What the editor asks.

use std::path::PathBuf;

use crate::app::editor::{Export, Form};
use crate::app::jobs::{Then, Writing, ZipMembers};
use crate::script::{self, PathKind};

#[derive(Clone, Debug)]
pub enum Dialog {
    Form(Form),
    /// Yes opens the text as the importer last showed it.
    OpenAs,
    Members(ZipMembers),
    /// A tab with unsaved work is to close. Yes saves first, and Secondary discards the work.
    Unsaved,
    /// Writing would replace what a file holds, for this reason. Yes picks another name, and only
    /// Secondary replaces the file.
    Replace(Box<Writing>, &'static str),
    /// The system's file dialog is open.
    Choosing(PathRequest),
    /// There is no such dialog, so the path is typed.
    TypePath(PathRequest),
    /// Quitting would lose work, for this reason. Yes saves it elsewhere, and Secondary quits.
    CannotAutosave(String),
    /// Quitting would drop a hand-in or an export. Yes stays, and Secondary quits.
    Unfinished,
    Script(script::Question),
}

#[derive(Clone, Debug)]
pub struct PathRequest {
    pub purpose: Purpose,
    /// A folder for opening, and a file for saving.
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
    /// The script that is running has asked.
    ForScript(PathKind),
}
