//! The request that the window sends to the process that shows a file dialog.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::script::FileType;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub kind: Kind,
    pub title: String,
    /// The types of file to offer. If there are none, every file is shown.
    pub types: Vec<FileType>,
    pub suggestion: OsString,
    /// The system's number for Petri's window.
    pub parent: usize,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Kind {
    File,
    Folder,
    Save,
}

impl Request {
    /// Returns the nearest existing folder to the suggestion, since zenity fails outright on a
    /// folder that does not exist.
    pub fn folder(&self) -> PathBuf {
        let suggestion = Path::new(".").join(&self.suggestion);
        let suggestion = std::path::absolute(&suggestion).unwrap_or(suggestion);
        let folder = suggestion.ancestors().find(|folder| folder.is_dir());
        folder.unwrap_or(&suggestion).to_owned()
    }

    /// Returns the file name to suggest, which is empty unless a file is to be saved.
    pub fn file_name(&self) -> String {
        match Path::new(&self.suggestion).file_name() {
            Some(name) if self.kind == Kind::Save => name.to_string_lossy().into_owned(),
            _ => String::new(),
        }
    }
}
