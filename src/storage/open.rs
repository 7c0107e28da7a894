//! Opening pattern files, and reading patterns from streams.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use petri::internal::{MAX_TEXT_BYTES, ScriptLanguage};
use petri::{Control, Hints, ReadError, Reading, Seed};

use super::rules;
use super::wording::plain_cause;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{}", plain_cause(.0))]
    Disk(#[from] io::Error),
    #[error("{}{}", .0, advice(.0))]
    Content(#[from] ReadError),
    #[error("this is a {} script, not a pattern; `petri script` runs it", .0.name())]
    Script(ScriptLanguage),
}

fn advice(error: &ReadError) -> String {
    match error.missing_rule() {
        Some(name) => format!("; {}", rules::advice_for_missing(name)),
        None => String::new(),
    }
}

impl OpenError {
    /// Returns the error as `FILE:LINE: cause`, or as `FILE: cause` if it has no line.
    pub fn in_file(&self, name: &str) -> String {
        match self {
            Self::Content(error) if let Some(line) = error.line() => {
                format!("{name}:{line}: {self}")
            }
            _ => format!("{name}: {self}"),
        }
    }

    pub fn alternatives(&self) -> &[petri::Alternative] {
        if let Self::Content(error) = self {
            error.alternatives()
        } else {
            &[]
        }
    }
}

/// Returns the language of a path that is named like a script. A script is never read as a pattern,
/// even if it has cells in it.
pub fn script_language(path: &Path) -> Option<ScriptLanguage> {
    ScriptLanguage::of_name(&path.to_string_lossy())
}

pub fn open(path: &Path, hints: &Hints, control: &Control) -> Result<Reading, OpenError> {
    if path.is_dir() {
        return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
    }
    let file = File::open(path)?;
    if let Some(language) = script_language(path) {
        return Err(OpenError::Script(language));
    }
    let length = file.metadata()?.len();
    if length > MAX_TEXT_BYTES as u64 {
        return Err(ReadError::from(petri::Cause::TooLarge("512 MiB of text")).into());
    }
    read_near(Some(path), file, length as usize, hints, control)
}

/// Returns the content of a file that may be a pattern, and refuses a script.
pub fn bytes(path: &Path) -> Result<Vec<u8>, OpenError> {
    let bytes = any_bytes(path)?;
    if let Some(language) = script_language(path) {
        return Err(OpenError::Script(language));
    }
    Ok(bytes)
}

/// Returns a file's content. It reads at most one byte past the size limit, so that an endless file
/// ends up refused as too large.
pub fn any_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_TEXT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a pattern from a stream, which has no folder in which to look for rule files.
pub fn read(
    stream: impl Read,
    expected_length: usize,
    hints: &Hints,
    control: &Control,
) -> Result<Reading, OpenError> {
    read_near(None, stream, expected_length, hints, control)
}

/// Reads a pattern, and at most one byte past the size limit, so that an endless stream is refused.
/// Rule files are sought as the hints say, then beside `path` and in the other usual places.
fn read_near(
    path: Option<&Path>,
    stream: impl Read,
    expected_length: usize,
    hints: &Hints,
    control: &Control,
) -> Result<Reading, OpenError> {
    let mut bytes = Vec::with_capacity(expected_length);
    stream
        .take(MAX_TEXT_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    let mut hints = hints.clone();
    hints.rules = rules::with_usual_places(&hints.rules, path);
    Ok(Seed::read_with(&bytes, &hints, control)?)
}
