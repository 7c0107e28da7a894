//! Flushing and locking, which some file systems lack. Network shares are the usual case, and Petri
//! goes on there without them.

use std::fs::File;
use std::io;

/// Waits until the file is on the disk, as far as its file system can promise that.
pub fn flush(file: &File) -> io::Result<()> {
    let outcome = file.sync_all();
    // On macOS `sync_all` asks for a full flush of the drive, which an SMB share refuses. Such a
    // share does accept a plain `fsync`.
    #[cfg(target_os = "macos")]
    let outcome = match outcome {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(file).map_err(Into::into),
        outcome => outcome,
    };
    match outcome {
        Err(error) if is_unsupported(&error) => Ok(()),
        outcome => outcome,
    }
}

#[cfg(unix)]
fn is_unsupported(error: &io::Error) -> bool {
    use rustix::io::Errno;
    let refusals = [
        Errno::NOTSUP,
        Errno::OPNOTSUPP,
        Errno::NOSYS,
        Errno::INVAL,
        Errno::NOTTY,
    ];
    Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno))
}

#[cfg(windows)]
fn is_unsupported(error: &io::Error) -> bool {
    const INVALID_FUNCTION: i32 = 1;
    const NOT_SUPPORTED: i32 = 50;
    matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED))
}

/// Waits for the file's lock, and holds it until the file is closed. Where there are no locks, it
/// returns at once.
pub fn lock(file: &File) {
    let is_interrupted = |error: io::Error| error.kind() == io::ErrorKind::Interrupted;
    while file.lock().is_err_and(is_interrupted) {}
}
