//! The folders that Golly's scripts expect.

use std::path::{Path, PathBuf};

use super::{golly, rules};

/// The folders that a script can ask for. The two that are Petri's own may not exist yet.
#[derive(Clone, Debug)]
pub struct ScriptFolders {
    /// The folder of an installed Golly.
    pub golly: Option<PathBuf>,
    /// The folder for what scripts keep between runs, and for the modules that they share.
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
}
