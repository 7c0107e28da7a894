//! The folder in which the window keeps its searches, as one haul for each rule and symmetry.
//!
//! A window writes to a haul only while it holds the lock file beside it, and reads the haul afresh
//! once it has the lock. So two windows take turns at a search, and neither undoes the other's
//! work. The system lifts a lock however its window ends.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use petri::internal::{Haul, Search};
use sha2::{Digest, Sha256};

use super::{HaulError, encode, read};
use crate::storage::atomic;

/// The most characters of a rule's name that go into the name of a file.
const NAME_LETTERS: usize = 40;

/// Returns a name such as `B36_S23-C1`. It has only characters that are safe in any file system, so
/// two rules may get the same name.
pub fn file_stem(search: &Search) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
    let rule = search.rule().to_string();
    let rule: String = rule.chars().take(NAME_LETTERS).map(plain).collect();
    format!("{rule}-{}", search.symmetry())
}

/// Returns the path of a search's haul. A hash in the name tells apart rules that have the same
/// [`file_stem`], and two rule files of one name.
pub fn path_of(folder: &Path, search: &Search) -> PathBuf {
    let rule = search.rule();
    let hash = Sha256::digest(format!("{rule}\n{}", rule.source().unwrap_or("")));
    let hash: String = hash[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    folder.join(format!("{}-{hash}.json", file_stem(search)))
}

/// Returns the hauls in the folder, with the most recently searched first.
pub fn paths(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "json") && path.is_file());
    paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    paths.reverse();
    paths
}

/// The right to add to one haul, which lasts until the claim is dropped.
pub struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    /// Claims the haul of a search. Returns `None` while another window has it.
    pub fn take(folder: &Path, search: &Search) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder)?;
        let path = path_of(folder, search);
        let mut options = File::options();
        let lock = (options.append(true).create(true)).open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Where there are no locks, the worst is that two windows search the same soups.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { path, _lock: lock })),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the haul. Returns `None` if none has been saved yet.
    pub fn read(&self) -> Result<Option<Haul>, HaulError> {
        let is_there = self.path.try_exists()?;
        is_there.then(|| read(&self.path)).transpose()
    }

    pub fn write(&self, haul: &Haul) -> io::Result<()> {
        atomic::write(&self.path, &encode(haul))
    }
}
