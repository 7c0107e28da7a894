//! The folders that Golly's scripts expect, and the user's own scripts.

use std::io;
use std::path::{Path, PathBuf};

use petri::internal::sanitize;

use super::{golly, open, rules};

/// The folders that a script can ask for. The two that are Petri's own may not exist yet.
#[derive(Clone, Debug)]
pub struct ScriptFolders {
    /// The folder of an installed Golly.
    pub golly: Option<PathBuf>,
    /// The folder of the user's own scripts. It also holds what scripts keep between runs, and the
    /// modules that they share.
    pub data: PathBuf,
    pub rules: PathBuf,
}

impl ScriptFolders {
    pub fn of_this_user() -> Self {
        let rules = rules::own_folder();
        Self {
            golly: golly::installed(),
            data: rules.with_file_name("scripts"),
            rules,
        }
    }

    /// Returns the folders for one script. A script that lies inside a copy of Golly uses that
    /// copy, wherever it has been unpacked.
    pub fn near(self, script: &Path) -> Self {
        let mut folders = script.ancestors();
        let own = folders.find(|folder| folder.join("Scripts/Lua/gplus").is_dir());
        Self {
            golly: own.map(Path::to_owned).or(self.golly),
            ..self
        }
    }

    pub fn gollys_scripts(&self) -> Option<PathBuf> {
        Some(self.golly.as_ref()?.join("Scripts").join("Lua"))
    }

    pub fn gollys_python(&self) -> Option<PathBuf> {
        Some(self.golly.as_ref()?.join("Scripts").join("Python"))
    }
}

/// Returns the names of the scripts in a folder, in alphabetical order. Subfolders hold modules,
/// and are left out. So are hidden files, and names that could not be shown as they are.
pub fn scripts_in(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match std::fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?.flatten(),
    };
    let mut names: Vec<String> = entries
        .filter(|entry| open::script_language(&entry.path()).is_some() && entry.path().is_file())
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.') && sanitize(name) == *name)
        .collect();
    names.sort_by_key(|name| name.to_lowercase());
    Ok(names)
}

/// Puts a script in a folder under that name, and returns the path that it got. No other script is
/// replaced: a name that is taken by another text gets a number.
pub fn add_script(folder: &Path, name: &Path, text: &[u8]) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let extension = name.extension().unwrap_or_default().to_string_lossy();
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        match std::fs::read(&path) {
            Ok(present) if present == text => break,
            Ok(_) => path = folder.join(format!("{stem}-{number}.{extension}")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                super::atomic::write(&path, text)?;
                break;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(path)
}
