//! [`Launch`] is everything that the shell tells the editor at the start.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use petri::Options;

use crate::storage::script_folders::ScriptFolders;
use crate::storage::settings::Settings;

pub struct Launch {
    pub settings: Settings,
    pub machine: Options,
    pub cores: NonZeroUsize,
    pub files: Vec<PathBuf>,
    /// Recovery files that no window holds, oldest first.
    pub orphaned_autosaves: Vec<PathBuf>,
    pub stamps_folder: PathBuf,
    pub hauls_folder: PathBuf,
    /// The folder of Golly's patterns, if Golly is installed.
    pub gollys_folder: Option<PathBuf>,
    pub rules_folder: PathBuf,
    pub script_folders: ScriptFolders,
    pub working_folder: PathBuf,
    pub entropy: u64,
}
