//! The place of one document in the recovery folder.
//!
//! A slot is `NAME.json` for the work, and `NAME.lock`, which its window keeps locked. The system
//! drops the lock however the process ends, so work whose lock is free has lost its window, and is
//! called an orphan. Where the file system has no locks, `holder` stands in for them.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Work;
use super::holder::{self, Presence};
use super::journal::Journal;
use crate::storage::atomic;

/// A file below this size is not worth writing afresh.
const SMALL_FILE: u64 = 1 << 18;

pub struct Slot {
    path: PathBuf,
    /// What this slot has written to its file. It is `None` if the file may be incomplete or came
    /// from another process, and the next write then starts afresh.
    written: Option<Written>,
    _lock: File,
}

struct Written {
    journal: Journal,
    length: u64,
    /// The file's length when it was last written afresh.
    fresh_length: u64,
}

impl Slot {
    pub fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        make_private(folder);
        loop {
            let lock = tempfile::Builder::new()
                .prefix("work-")
                .rand_bytes(12)
                .suffix(".lock")
                .tempfile_in(folder)?;
            atomic::lock(lock.as_file());
            holder::record(lock.as_file())?;
            let (lock, path) = lock.keep()?;
            // Another window may have removed the lock file as a leftover before it was locked.
            if path.try_exists()? {
                return Ok(Self::new(path.with_extension("json"), lock));
            }
        }
    }

    fn new(path: PathBuf, lock: File) -> Self {
        Self {
            path,
            written: None,
            _lock: lock,
        }
    }

    /// Takes the slots that have work and no window, oldest first. Locks without work are removed.
    pub fn orphans(folder: &Path) -> Vec<Self> {
        make_private(folder);
        let is_ours = |path: &PathBuf| {
            path.extension()
                .is_some_and(|extension| extension == "json" || extension == "lock")
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let paths: BTreeSet<PathBuf> = entries
            .map(|entry| entry.path())
            .filter(is_ours)
            .map(|path| path.with_extension("json"))
            .collect();
        let mut slots: Vec<Self> = paths.into_iter().filter_map(Self::claim).collect();
        slots.retain(|slot| slot.path.exists());
        slots.sort_by_cached_key(|slot| slot.path.metadata().and_then(|file| file.modified()).ok());
        slots
    }

    /// Takes the slot at this path. Returns `None` if a window still has it.
    fn claim(path: PathBuf) -> Option<Self> {
        let lock_path = path.with_extension("lock");
        let mut options = File::options();
        let lock = options
            .write(true)
            .create(true)
            .truncate(false)
            .open(&lock_path)
            .ok()?;
        match lock.try_lock() {
            Ok(()) => Some(Self::new(path, lock)),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(_)) => match holder::presence(&lock_path) {
                Presence::Running => None,
                Presence::Gone => {
                    // A failure is ignored, because the work must come back even on a full disk.
                    let _ = holder::record(&lock);
                    Some(Self::new(path, lock))
                }
                Presence::Unknown => Self::new(path, lock).moved(),
            },
        }
    }

    /// Moves the work to a new slot. If the work's window is still open somewhere, that window
    /// writes the old file afresh at its next edit, so two windows never share a file.
    fn moved(self) -> Option<Self> {
        let slot = Self::create(self.path.parent()?).ok()?;
        fs::rename(&self.path, &slot.path).ok()?;
        Some(slot)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends the changes to the file. Once a large file has doubled in length, it is written
    /// afresh.
    pub fn write(&mut self, work: &Work) -> io::Result<()> {
        // `written` is put back only on success, so a failed write is followed by a fresh one.
        if let Some(mut written) = self.written.take()
            && written.length < (2 * written.fresh_length).max(SMALL_FILE)
            && let Ok(mut file) = File::options().append(true).open(&self.path)
        {
            let lines = written.journal.lines_for(work)?;
            file.write_all(&lines)?;
            atomic::flush(&file)?;
            written.length += lines.len() as u64;
            self.written = Some(written);
            return Ok(());
        }
        let mut journal = Journal::default();
        let lines = journal.lines_for(work)?;
        atomic::write(&self.path, &lines)?;
        self.written = Some(Written {
            journal,
            length: lines.len() as u64,
            fresh_length: lines.len() as u64,
        });
        Ok(())
    }

    pub fn clear(&mut self) -> io::Result<()> {
        self.written = None;
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }
}

/// Keeps other users out of the folder. A share that refuses has its own rules of access.
#[cfg(unix)]
fn make_private(folder: &Path) {
    use std::os::unix::fs::PermissionsExt;
    let _ = fs::set_permissions(folder, fs::Permissions::from_mode(0o700));
}

/// On Windows, a user's own folders are private already.
#[cfg(not(unix))]
fn make_private(_folder: &Path) {}

impl Drop for Slot {
    fn drop(&mut self) {
        if !self.path.exists() {
            // If this fails, the lock file is removed at the next launch.
            let _ = fs::remove_file(self.path.with_extension("lock"));
        }
    }
}
