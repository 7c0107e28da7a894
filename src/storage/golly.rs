//! An installed Golly, and the folders that its scripts expect.

use std::fs;
use std::path::{Path, PathBuf};

use super::rules;

/// The folder of Golly's patterns and scripts, if it is in one of the usual places.
pub fn installed() -> Option<PathBuf> {
    let fixed = ["/usr/share/golly", "/usr/local/share/golly"].map(PathBuf::from);
    // Elsewhere Golly is unpacked by hand, into a folder that is named for its version.
    let parents = [
        Some("/Applications".into()),
        std::env::var_os("ProgramFiles"),
        std::env::home_dir().map(Into::into),
    ];
    let is_golly = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.starts_with("golly")
    };
    let entries = parents.into_iter().flatten().flat_map(fs::read_dir);
    let unpacked = entries.flatten().flatten().filter(is_golly);
    fixed
        .into_iter()
        .chain(unpacked.map(|entry| entry.path()))
        .find(|folder| folder.join("Patterns").is_dir())
}

/// Those of Petri's own may not exist yet.
#[derive(Clone, Debug)]
pub struct ScriptFolders {
    pub golly: Option<PathBuf>,
    /// For what scripts keep between runs, and for the modules that they share.
    pub data: PathBuf,
    pub rules: PathBuf,
}

impl ScriptFolders {
    pub fn of_this_user() -> Self {
        let rules = rules::own_folder();
        Self {
            golly: installed(),
            data: rules.with_file_name("scripts"),
            rules,
        }
    }

    /// A script that lies within a Golly belongs to that one, wherever it has been unpacked.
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
}
