//! Saving over a file that is shared with another user or a group, or that has a second name.
//!
//! A rename puts a new file in the old one's place. Where the new one cannot be given all that the
//! old one had, the old one is overwritten instead.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::flush;

/// Fails unless the user may write to the file. A rename would check only the folder's permissions.
pub fn check_writable(path: &Path, old: &Metadata) -> io::Result<()> {
    // Some shares cannot open a file for writing without emptying it. Their error does not mean
    // that the file is read-only, so only a denial counts.
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    if old.permissions().readonly() || File::options().write(true).open(path).is_err_and(is_denied)
    {
        let cause = "the file is read-only";
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    Ok(())
}

/// Gives the draft the old file's owner, group and permissions. Returns whether it can then take
/// that file's place with nothing lost.
#[cfg(unix)]
pub fn make_alike(draft: &File, path: &Path, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only the result matters, since a share may refuse both calls and yet give every file the same
    // owner and permissions.
    let _ = fchown(draft, Some(old.uid()), Some(old.gid()));
    let _ = draft.set_permissions(old.permissions());
    let access = |file: &Metadata| (file.uid(), file.gid(), file.mode());
    old.nlink() <= 1
        && draft
            .metadata()
            .is_ok_and(|new| access(&new) == access(old))
        && have_one_access_list(draft, path)
}

/// On Windows a new file takes its permissions from the folder.
#[cfg(not(unix))]
pub fn make_alike(_draft: &File, _path: &Path, _old: &Metadata) -> bool {
    true
}

#[cfg(target_os = "linux")]
fn have_one_access_list(draft: &File, path: &Path) -> bool {
    /// The largest size that Linux allows for an extended attribute.
    const MAX_BYTES: usize = 1 << 16;
    let (mut old, mut new) = (vec![0; MAX_BYTES], vec![0; MAX_BYTES]);
    let names = ["system.posix_acl_access", "system.nfs4_acl"];
    names.into_iter().all(|name| {
        let old_length = rustix::fs::getxattr(path, name, &mut old[..]).unwrap_or(0);
        let new_length = rustix::fs::fgetxattr(draft, name, &mut new[..]).unwrap_or(0);
        old[..old_length] == new[..new_length]
    })
}

/// Only Linux shows a file's access list as an attribute.
#[cfg(all(unix, not(target_os = "linux")))]
fn have_one_access_list(_draft: &File, _path: &Path) -> bool {
    true
}

/// Writes over the file itself. If that fails, its old content is put back.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.metadata()?.len();
    let shared_length = old_length.min(bytes.len() as u64);
    let (head, tail) = bytes.split_at(shared_length as usize);
    let mut old_head = Vec::new();
    // A file that can be written but not read is saved all the same.
    let _ = File::open(path).and_then(|old| old.take(shared_length).read_to_end(&mut old_head));

    // The file grows first, so a full disk shows before any old byte has gone.
    let outcome = write_at(&mut file, shared_length, tail)
        .and_then(|()| write_at(&mut file, 0, head))
        .and_then(|()| file.set_len(bytes.len() as u64));
    if outcome.is_err() {
        // The first error is the one that the user needs to hear of.
        let _ = file.set_len(old_length);
        let _ = write_at(&mut file, 0, &old_head);
    }
    outcome.and_then(|()| flush(&file))
}

fn write_at(file: &mut File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)?;
    flush(file)
}
