//! Replacing a file so that it is always either the old one or the new one, whole.
//!
//! The new content goes to a draft beside the file, which is then renamed. A writer holds a lock on
//! its draft, and the system lifts that lock however the writer ends. So a draft that nobody has
//! locked was left by a kill, and the next write in that folder removes it.
//!
//! The exception is a file that a rename would harm, or that is in a folder where no draft can be
//! made. `sharing` overwrites such a file in place.

mod optional;
mod sharing;

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

pub use optional::{flush, lock};

const MAX_LINKS: usize = 40;
/// Drafts are named as in `.petri-k3Zx9Q.tmp`.
const DRAFT_PREFIX: &str = ".petri-";
const DRAFT_LETTERS: usize = 6;
const DRAFT_SUFFIX: &str = ".tmp";
/// The retries take a second in all, which outlasts a virus scanner's or an indexer's look at a
/// file.
const RETRIES: u32 = 20;
const RETRY_PAUSE: Duration = Duration::from_millis(50);

/// Replaces a file in one step, and keeps its links, owner, group and permissions. If the path is a
/// [stream](is_stream), the bytes are appended instead.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = behind_links(path)?;
    if is_stream(&target) {
        return write_to_stream(&target, bytes);
    }
    let folder = folder_of(&target);
    remove_abandoned_drafts(folder);
    let Ok(old) = fs::metadata(&target) else {
        return replace(new_draft(folder)?, &target, bytes);
    };
    if old.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    sharing::check_writable(&target, &old)?;
    match replace_if_alike(&target, &old, bytes) {
        Ok(true) => Ok(()),
        Err(error) if !is_refusal(&error) => Err(error),
        Ok(false) | Err(_) => sharing::overwrite(&target, bytes),
    }
}

/// Replaces the file by a draft. Returns false, and changes nothing, if the draft could not take
/// the old file's place without a loss of links, owner or permissions.
fn replace_if_alike(target: &Path, old: &Metadata, bytes: &[u8]) -> io::Result<bool> {
    let draft = new_draft(folder_of(target))?;
    if !sharing::make_alike(draft.as_file(), target, old) {
        return Ok(false);
    }
    replace(draft, target, bytes).map(|()| true)
}

fn is_refusal(error: &io::Error) -> bool {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem)
}

fn replace(mut draft: NamedTempFile, target: &Path, bytes: &[u8]) -> io::Result<()> {
    draft.as_file_mut().write_all(bytes)?;
    flush(draft.as_file())?;
    retry_while_in_use(|| fs::rename(draft.path(), target))?;
    draft.disable_cleanup(true);
    // On Windows the lock keeps readers out.
    drop(draft);
    // The file is whole either way; this only hurries the rename to the disk.
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Returns whether the path is a pipe, a device, or the name of an open descriptor such as
/// `/dev/stdout`. A descriptor may lead to a plain file, but the user's shell has then already
/// chosen whether to replace that file or append to it.
pub fn is_stream(path: &Path) -> bool {
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
    is_special || behind_links(path).is_ok_and(|target| descriptor_folder(&target).is_some())
}

fn write_to_stream(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_ours = descriptor_folder(path)
        .is_some_and(|folder| fs::canonicalize("/dev/fd").is_ok_and(|ours| ours == folder));
    // Opened anew, a redirected output would get a position of its own, and what is printed next
    // would overwrite these bytes.
    let mut stream: Box<dyn Write> = match path.file_name().and_then(OsStr::to_str) {
        Some("1") if is_ours => Box::new(io::stdout()),
        Some("2") if is_ours => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(path)?),
    };
    stream.write_all(bytes)?;
    stream.flush()
}

/// Returns the path's real folder, if that folder lists a process's open descriptors.
fn descriptor_folder(path: &Path) -> Option<PathBuf> {
    let folder = fs::canonicalize(folder_of(path)).ok()?;
    let is_listing =
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"));
    is_listing.then_some(folder)
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Follows symbolic links to their target. Unlike `canonicalize`, this follows a link to a file
/// that does not exist yet, and stops at the name of a descriptor.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) if descriptor_folder(&path).is_none() => path = folder_of(&path).join(next),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| {
        let file = File::options().write(true).create_new(true).open(path)?;
        // Where there are no locks, no draft is ever taken for abandoned.
        lock(&file);
        if path.exists() {
            Ok(file)
        } else {
            // Another writer removed the draft just before it was locked. This error makes tempfile
            // try again.
            Err(io::ErrorKind::AlreadyExists.into())
        }
    };
    tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .rand_bytes(DRAFT_LETTERS)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, create)
}

fn is_draft_name(name: &str) -> bool {
    name.strip_prefix(DRAFT_PREFIX)
        .and_then(|rest| rest.strip_suffix(DRAFT_SUFFIX))
        .is_some_and(|letters| {
            letters.len() == DRAFT_LETTERS
                && letters.bytes().all(|letter| letter.is_ascii_alphanumeric())
        })
}

/// Removes the drafts that no writer has locked. This is only tidying, so failures are ignored.
fn remove_abandoned_drafts(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten() {
        if entry.file_name().to_str().is_some_and(is_draft_name)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Retries `replace` while the file is in use. Windows, and its shared folders, refuse to replace a
/// file that another program has open.
fn retry_while_in_use(mut replace: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 0..RETRIES {
        match replace() {
            Err(error) if is_in_use(&error) => std::thread::sleep(RETRY_PAUSE),
            outcome => return outcome,
        }
    }
    Err(io::Error::new(
        io::ErrorKind::ResourceBusy,
        "another program seems to have the file open; close it there, or use another name",
    ))
}

fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    match error.raw_os_error() {
        Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION) if cfg!(windows) => true,
        _ => error.kind() == io::ErrorKind::ResourceBusy,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_removes_abandoned_drafts_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let in_progress = new_draft(folder.path()).unwrap();
        let (_, abandoned) = new_draft(folder.path()).unwrap().keep().unwrap();
        let unrelated = folder.path().join(".petri-my-notes.tmp");
        fs::write(&unrelated, "mine").unwrap();
        write(&folder.path().join("a.rle"), b"o!").unwrap();
        assert!(!abandoned.exists() && in_progress.path().exists() && unrelated.exists());
    }

    #[test]
    fn writers_in_one_folder_leave_each_other_alone() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for name in ["a", "b", "c", "d"] {
                let path = folder.path().join(name);
                scope.spawn(move || {
                    for _ in 0..25 {
                        write(&path, b"o!").unwrap();
                    }
                });
            }
        });
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    }

    #[test]
    fn a_file_in_use_is_waited_for_briefly() {
        let failing = |kind: io::ErrorKind, mut times: u32| {
            retry_while_in_use(|| {
                if times == 0 {
                    return Ok(());
                }
                times -= 1;
                Err(kind.into())
            })
        };
        assert!(failing(io::ErrorKind::ResourceBusy, 3).is_ok());
        let error = failing(io::ErrorKind::ResourceBusy, u32::MAX).unwrap_err();
        assert!(error.to_string().contains("another program"));
        let error = failing(io::ErrorKind::StorageFull, 1).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
    }

    #[test]
    #[cfg(windows)]
    fn a_file_that_another_program_holds_is_left_whole() {
        use std::os::windows::fs::OpenOptionsExt;
        const SHARE_READ: u32 = 1;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("held.csv");
        fs::write(&path, "old").unwrap();
        let held = File::options()
            .read(true)
            .share_mode(SHARE_READ)
            .open(&path)
            .unwrap();
        assert_eq!(
            write(&path, b"new").unwrap_err().kind(),
            io::ErrorKind::ResourceBusy
        );
        assert_eq!(fs::read(&path).unwrap(), b"old");
        std::thread::spawn(move || {
            std::thread::sleep(2 * RETRY_PAUSE);
            drop(held);
        });
        write(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
