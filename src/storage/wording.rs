//! Wording paths and the system's errors for messages.

use std::io;
use std::path::Path;

use petri::internal::sanitize;

/// Returns the system's words for an error, without its number or the names of temporary files.
pub fn plain_cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder, not a file".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        _ => error
            .to_string()
            .split(" (os error")
            .next()
            .unwrap_or_default()
            .to_lowercase(),
    }
}

/// Returns the path as text that is safe to print.
pub fn display_path(path: &Path) -> String {
    sanitize(&path.to_string_lossy())
}

/// Returns the file's name, without its folder, as text that is safe to print.
pub fn display_name(path: &Path) -> String {
    display_path(path.file_name().map_or(path, Path::new))
}
