//! Telling which process holds a slot, when the home folder's file system has no locks. The holder
//! writes its host and process number into the slot's lock file. Another window can then ask the
//! system whether that process still runs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

#[derive(Serialize, Deserialize)]
struct Holder {
    host: Option<String>,
    process: u32,
    /// The process's start time, which tells it from a later process with the same number.
    started: Option<u64>,
}

/// Whether the process that holds a slot is still running.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Running,
    Gone,
    /// The holder cannot be checked. It may be running on another machine that shares the home
    /// folder.
    Unknown,
}

/// Records this process in the lock file as the holder.
pub fn record(mut lock: &File) -> io::Result<()> {
    let process = std::process::id();
    let holder = Holder {
        host: System::host_name().ok(),
        process,
        started: start_time(process),
    };
    lock.set_len(0)?;
    lock.write_all(&serde_json::to_vec(&holder)?)
}

pub fn presence(lock: &Path) -> Presence {
    let bytes = fs::read(lock).unwrap_or_default();
    match serde_json::from_slice::<Holder>(&bytes) {
        Ok(holder) if holder.host == System::host_name().ok() => match start_time(holder.process) {
            None => Presence::Gone,
            started if started == holder.started => Presence::Running,
            // Setting the clock also changes the time at which a process seems to have started.
            Some(_) => Presence::Unknown,
        },
        _ => Presence::Unknown,
    }
}

/// Returns the time at which a process started, or `None` if no such process is running.
fn start_time(process: u32) -> Option<u64> {
    let (mut system, id) = (System::new().ok()?, Pid::from_u32(process));
    let only = ProcessesToUpdate::Some(&[id]);
    system.refresh_processes_specifics(only, true, ProcessRefreshKind::nothing());
    let process = system.process(id)?;
    (process.status() != ProcessStatus::Zombie).then(|| process.start_time())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_holder_is_known_only_on_its_own_machine() {
        let lock = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(presence(lock.path()), Presence::Unknown);
        record(lock.as_file()).unwrap();
        assert_eq!(presence(lock.path()), Presence::Running);
        for (host, expected) in [
            (System::host_name().ok(), Presence::Gone),
            (Some("another machine".to_owned()), Presence::Unknown),
        ] {
            let holder = Holder {
                host,
                process: i32::MAX as u32,
                started: Some(1),
            };
            fs::write(lock.path(), serde_json::to_vec(&holder).unwrap()).unwrap();
            assert_eq!(presence(lock.path()), expected);
        }
    }
}
