//! Unsaved work, kept on disk against a quit, a crash or a kill.
//!
//! Each window has a *slot*: `NAME.json` for the work, and `NAME.lock`, which it keeps locked. The
//! system drops the lock however the process ends, so work whose lock is free has been left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use petri::{About, Format, Seed, Snapshot};
use serde::{Deserialize, Serialize};

use super::atomic;
use super::user::Fingerprint;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    /// The seed, then each later generation that was edited.
    pub edits: Vec<Snapshot>,
    pub now: Snapshot,
    pub about: About,
    /// The file that it came from, and how that was then.
    pub file: Option<(PathBuf, Option<Fingerprint>)>,
}

/// Patterns are macrocell text, which holds any size, rule and generation.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    name: String,
    author: String,
    comments: String,
    file: Option<PathBuf>,
    fingerprint: Option<Fingerprint>,
    edits: Vec<String>,
    /// Absent if it is the last edit.
    now: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecoveryError {
    #[error("{}", super::open::plain_cause(.0))]
    Disk(#[from] io::Error),
    #[error("it is damaged")]
    Damaged,
    #[error("it was written by a later version of Petri")]
    Newer,
}

#[derive(Debug)]
pub struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    pub fn create(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (lock, path) = tempfile::Builder::new()
            .prefix("work-")
            .rand_bytes(12)
            .suffix(".lock")
            .tempfile_in(folder)?
            .keep()?;
        lock.lock()?;
        Ok(Self {
            path: path.with_extension("json"),
            _lock: lock,
        })
    }

    /// Takes the slots that have work and no window, latest first.
    pub fn abandoned(folder: &Path) -> Vec<Self> {
        let claim = |path: PathBuf| {
            let lock = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(path.with_extension("lock"))
                .ok()?;
            lock.try_lock().ok().map(|()| Self { path, _lock: lock })
        };
        let paths = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut slots: Vec<Self> = paths
            .filter(|path| {
                path.extension()
                    .is_some_and(|extension| extension == "json")
            })
            .filter_map(claim)
            .collect();
        slots.sort_by_cached_key(|slot| {
            std::cmp::Reverse(
                slot.path
                    .metadata()
                    .and_then(|metadata| metadata.modified())
                    .ok(),
            )
        });
        slots
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, work: &Work) -> io::Result<()> {
        let text = |snapshot: &Snapshot| {
            let mut seed = Seed::new(snapshot.clone());
            seed.style = seed.style.converted(Format::Macrocell);
            String::from_utf8(seed.write().map_err(io::Error::other)?.bytes)
                .map_err(io::Error::other)
        };
        let (file, fingerprint) = work
            .file
            .clone()
            .filter(|(path, _)| path.to_str().is_some())
            .unzip();
        let stored = Stored {
            version: VERSION,
            name: work.about.name.clone(),
            author: work.about.author.clone(),
            comments: work.about.comments.clone(),
            file,
            fingerprint: fingerprint.flatten(),
            edits: work.edits.iter().map(text).collect::<io::Result<_>>()?,
            now: (work.edits.last() != Some(&work.now))
                .then(|| text(&work.now))
                .transpose()?,
        };
        atomic::write(&self.path, &serde_json::to_vec(&stored)?)
    }

    pub fn clear(&self) -> io::Result<()> {
        fs::remove_file(&self.path).or_else(|error| {
            if error.kind() == io::ErrorKind::NotFound {
                Ok(())
            } else {
                Err(error)
            }
        })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        if !self.path.exists() {
            // One that is left over does no harm.
            let _ = fs::remove_file(self.path.with_extension("lock"));
        }
    }
}

pub fn read(path: &Path) -> Result<Work, RecoveryError> {
    let json: serde_json::Value =
        serde_json::from_slice(&fs::read(path)?).map_err(|_| RecoveryError::Damaged)?;
    if json["version"]
        .as_u64()
        .is_some_and(|version| version > VERSION.into())
    {
        return Err(RecoveryError::Newer);
    }
    let stored: Stored = serde_json::from_value(json).map_err(|_| RecoveryError::Damaged)?;
    let snapshot = |text: &String| {
        Seed::read(text.as_bytes())
            .map(|reading| reading.seed.snapshot)
            .map_err(|_| RecoveryError::Damaged)
    };
    let edits: Vec<Snapshot> = stored
        .edits
        .iter()
        .map(snapshot)
        .collect::<Result<_, _>>()?;
    let last = edits
        .last()
        .filter(|_| edits.is_sorted_by(|a, b| a.generation() < b.generation()))
        .ok_or(RecoveryError::Damaged)?;
    let now = stored.now.as_ref().map_or(Ok(last.clone()), snapshot)?;
    if now.generation() < edits[0].generation() {
        return Err(RecoveryError::Damaged);
    }
    let mut about = About::default();
    (about.name, about.author, about.comments) = (stored.name, stored.author, stored.comments);
    Ok(Work {
        edits,
        now,
        about,
        file: stored.file.map(|path| (path, stored.fingerprint)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version_1() -> Work {
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/recovery-1.json")).unwrap()
    }

    #[test]
    fn version_1_opens_whole() {
        let work = version_1();
        let facts = |snapshot: &Snapshot| {
            format!(
                "{} {} {}",
                snapshot.generation(),
                snapshot.pattern().population(),
                snapshot.rule()
            )
        };
        assert_eq!(
            work.edits
                .iter()
                .chain([&work.now])
                .map(facts)
                .collect::<Vec<_>>(),
            ["0 3 B3/S23", "7 4 B36/S23", "9 4 B36/S23"]
        );
        assert_eq!(
            [&work.about.name, &work.about.author, &work.about.comments],
            ["Blinker", "A student", "one\ntwo"]
        );
        assert_eq!(work.file.unwrap().0, Path::new("blinker.rle"));
    }

    #[test]
    fn work_is_abandoned_only_once_its_window_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (first, second) = (
            Slot::create(folder.path()).unwrap(),
            Slot::create(folder.path()).unwrap(),
        );
        first.write(&version_1()).unwrap();
        second
            .write(&Work {
                file: None,
                ..version_1()
            })
            .unwrap();
        assert!(Slot::abandoned(folder.path()).is_empty());
        drop(first);
        let left = Slot::abandoned(folder.path());
        assert_eq!(
            left.iter()
                .map(|slot| read(slot.path()).unwrap())
                .collect::<Vec<_>>(),
            [version_1()]
        );
    }
}
