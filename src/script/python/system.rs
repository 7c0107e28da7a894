//! What differs between systems in finding Python, giving it pipes and stopping it.

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// The child's ends of three pipes: for replies, for requests, and the lifeline.
pub type Ends = (
    std::io::PipeReader,
    std::io::PipeWriter,
    std::io::PipeReader,
);

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::fd::{AsFd, AsRawFd};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::io::{FdFlags, fcntl_setfd};
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    use super::Ends;

    /// Returns the programs that may be Python 3, likeliest first.
    pub fn usual_programs() -> Vec<&'static str> {
        let mut programs = vec!["python3", "python"];
        // A program that Finder has started has only the system's folders on its path, and the
        // python3 there may be no more than an offer to install one.
        let path = std::env::var_os("PATH").unwrap_or_default();
        let is_bare = || std::env::split_paths(&path).all(|folder| folder != *"/usr/local/bin");
        if cfg!(target_os = "macos") && is_bare() {
            programs.splice(..0, ["/opt/homebrew/bin/python3", "/usr/local/bin/python3"]);
        }
        programs
    }

    /// Starts the child, which inherits its ends and is told their numbers. A child that the user
    /// can stop leads a group, so that whatever it starts can be ended with it.
    pub fn spawn(
        command: &mut Command,
        ends: Ends,
        is_stoppable: bool,
    ) -> io::Result<(Child, Option<Ends>)> {
        for end in [ends.0.as_fd(), ends.1.as_fd(), ends.2.as_fd()] {
            fcntl_setfd(end, FdFlags::empty())?;
            command.arg(end.as_raw_fd().to_string());
        }
        if is_stoppable {
            command.process_group(0);
        }
        Ok((command.spawn()?, None))
    }

    /// Makes the child ask whether it should stop, even if the script is making no calls.
    pub fn nudge(child: &Child) {
        // This fails only if the child has just ended.
        let _ = kill_process(Pid::from_child(child), Signal::INT);
    }

    pub fn kill_with_descendants(child: &mut Child) {
        // These fail only if nothing is left to kill.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill();
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use super::Ends;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    /// Returns the programs that may be Python 3. An active environment's `python` is first on the
    /// path, and python.org's installer may have put only `py` there.
    pub fn usual_programs() -> Vec<&'static str> {
        vec!["python", "py", "python3"]
    }

    /// Starts the child. It may be a launcher that starts the interpreter in turn, so the ends are
    /// not inherited. The interpreter copies them from this process, which must keep them open.
    pub fn spawn(
        command: &mut Command,
        ends: Ends,
        is_stoppable: bool,
    ) -> io::Result<(Child, Option<Ends>)> {
        let (replies, requests, lifeline) = &ends;
        for end in [
            replies.as_raw_handle(),
            requests.as_raw_handle(),
            lifeline.as_raw_handle(),
        ] {
            command.arg(end.addr().to_string());
        }
        command.arg(std::process::id().to_string());
        if is_stoppable {
            command.creation_flags(CREATE_NO_WINDOW);
        }
        Ok((command.spawn()?, Some(ends)))
    }

    /// Windows has no signal for this, so a script that makes no calls is killed without warning.
    pub fn nudge(_: &Child) {}

    pub fn kill_with_descendants(child: &mut Child) {
        if let Ok(None) = child.try_wait() {
            // These fail only if nothing is left to kill.
            let _ = Command::new("taskkill")
                .args(["/F", "/T", "/PID", &child.id().to_string()])
                .creation_flags(CREATE_NO_WINDOW)
                .output();
            let _ = child.kill();
        }
    }
}
