//! These jobs list the scripts in the user's scripts folder, and add one to it.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Failure, JobKind, Link, Work};
use crate::storage::script_folders;
use crate::storage::wording::{display_path, plain_cause};

impl JobKind {
    pub const LISTING_SCRIPTS: Self = Self::named("listing scripts");
    pub const ADDING_A_SCRIPT: Self = Self::named("adding a script");
}

#[derive(Clone, Debug)]
pub struct ListScriptsJob {
    pub folder: PathBuf,
    /// Whether to create the folder, because the user is being told to put scripts in it.
    pub creates_folder: bool,
}

impl Work for ListScriptsJob {
    type Answer = Vec<String>;

    fn kind(&self) -> JobKind {
        JobKind::LISTING_SCRIPTS
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, _: &Link<'_>) -> Result<Vec<String>, Failure> {
        let list = || {
            if self.creates_folder {
                std::fs::create_dir_all(&self.folder)?;
            }
            script_folders::scripts_in(&self.folder)
        };
        list().map_err(|error| {
            let folder = display_path(&self.folder);
            Failure::new(format!("{folder}: {}", plain_cause(&error)))
        })
    }
}

#[derive(Clone, Debug)]
pub struct AddScriptJob {
    pub folder: PathBuf,
    pub path: PathBuf,
    /// The script's text, if it has no file.
    pub source: Option<Arc<str>>,
}

impl Work for AddScriptJob {
    type Answer = PathBuf;

    fn kind(&self) -> JobKind {
        JobKind::ADDING_A_SCRIPT
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, _: &Link<'_>) -> Result<PathBuf, Failure> {
        let failure =
            |path, error| Failure::new(format!("{}: {}", display_path(path), plain_cause(&error)));
        let text = match &self.source {
            Some(source) => source.as_bytes().to_vec(),
            None => std::fs::read(&self.path).map_err(|error| failure(&self.path, error))?,
        };
        script_folders::add_script(&self.folder, &self.path, &text)
            .map_err(|error| failure(&self.folder, error))
    }
}
