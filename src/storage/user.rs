//! The folders that Petri keeps for a user, and helpers for the files in them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// The paths at which Petri keeps its own files, in the system's usual places.
#[derive(Clone, Debug)]
pub struct Places {
    pub settings: PathBuf,
    pub recovery: PathBuf,
    pub stamps: PathBuf,
    pub hauls: PathBuf,
}

impl Places {
    pub fn of_this_user() -> Self {
        match directories::ProjectDirs::from("", "", "Petri") {
            Some(folders) => Self::within(folders.config_dir(), folders.data_local_dir()),
            None => Self::within(
                &std::env::temp_dir().join("petri"),
                &std::env::temp_dir().join("petri"),
            ),
        }
    }

    pub fn within(config: &Path, data: &Path) -> Self {
        Self {
            settings: config.join("settings.json"),
            recovery: data.join("recovery"),
            stamps: data.join("stamps"),
            hauls: data.join("hauls"),
        }
    }
}

/// A file's time and size, which tell whether it has changed since it was read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    modified: Option<SystemTime>,
    length: u64,
}

impl Fingerprint {
    /// Returns the file's present fingerprint, or `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            modified: metadata.modified().ok(),
            length: metadata.len(),
        })
    }
}

/// Returns the first of `name.ext`, `name 2.ext` and so on that does not exist.
pub fn unused_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let numbered = |number: u32| {
        folder.join(if number == 1 {
            format!("{name}.{extension}")
        } else {
            format!("{name} {number}.{extension}")
        })
    };
    (1..)
        .map(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .expect("some number is free")
}

/// Moves a damaged file out of the way without destroying it.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = unused_path(
        path.parent().unwrap_or(Path::new("")),
        &path.file_stem().unwrap_or_default().to_string_lossy(),
        "damaged",
    );
    fs::rename(path, &aside).map(|()| aside)
}
