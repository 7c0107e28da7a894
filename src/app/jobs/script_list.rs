//! This job lists the scripts in the user's scripts folder.

use std::path::PathBuf;

use super::{Failure, JobKind, Link, Work};
use crate::storage::script_folders;
use crate::storage::wording::{display_path, plain_cause};

impl JobKind {
    pub const LISTING_SCRIPTS: Self = Self::named("listing scripts");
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
