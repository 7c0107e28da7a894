//! These types say what is to be read, where it goes, and what else to try if the reading fails.

use std::path::PathBuf;
use std::sync::Arc;

use petri::Hints;
use petri::internal::ScriptLanguage;

use crate::storage::source::Source;

pub(super) const NO_TEXT: &str = "The clipboard holds no text.";

/// Something to read a pattern from.
#[derive(Clone, Debug)]
pub enum Input {
    File(PathBuf, Hints),
    Text(Arc<str>, Hints),
    Clipboard,
}

impl Input {
    pub fn file(path: PathBuf) -> Self {
        Self::File(path, Hints::default())
    }

    /// Returns the input that reads the same file or text with other hints.
    pub fn rereading(source: &Source, hints: Hints) -> Self {
        match source {
            Source::File(path, _) => Self::File(path.clone(), hints),
            Source::Text(text) => Self::Text(text.clone(), hints),
        }
    }
}

/// Where a pattern goes once it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placing {
    NewTab,
    /// The pattern floats and follows the pointer. An empty document takes it whole instead, as if
    /// it had been opened.
    Paste,
    /// The pattern lands where it was copied from, or where its file puts it.
    InPlace,
    /// The pattern floats and follows the pointer, even in an empty document.
    Stamp,
}

/// Something else to try, where a reading has failed or needs a choice.
#[derive(Clone, Debug)]
pub enum Retry {
    Load(Input, Placing),
    OpenAs(Input),
    FindRule(String),
    RunScript(PathBuf),
    /// Shows a text that is a script, so that the user can decide whether to run it.
    ShowScript(ScriptLanguage, Arc<str>),
}

/// A retry, with the label of its button.
#[derive(Clone, Debug)]
pub struct Offer {
    pub label: String,
    pub retry: Retry,
}

/// A zip that holds several patterns, of which the user picks one.
#[derive(Clone, Debug)]
pub struct ZipMembers {
    pub zip_name: String,
    pub members: Vec<Offer>,
}

/// Returns the file that the text names by a path or a `file:` address, as a file manager copies
/// it.
pub(super) fn copied_file(text: &str) -> Option<PathBuf> {
    let line = text
        .lines()
        .map(str::trim)
        .find(|line| !matches!(*line, "" | "copy" | "cut" | "x-special/nautilus-clipboard"))?;
    let path = match line.strip_prefix("file://") {
        Some(address) => PathBuf::from(
            &*percent_encoding::percent_decode_str(address)
                .decode_utf8()
                .ok()?,
        ),
        None => PathBuf::from(line.trim_matches('"')),
    };
    (path.is_absolute() && path.is_file()).then_some(path)
}
