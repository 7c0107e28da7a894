//! The file dialog's process on Linux. It shows the desktop portal's dialog through rfd, or else
//! runs zenity.

use std::ffi::OsString;
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XlibWindowHandle,
};
use x11rb::protocol::xproto::{AtomEnum, Window};

use super::{Failure, Server, portal};
use crate::app::shell::dialog_request::{Kind, Request};
use crate::app::shell::system::show_with_rfd;

/// Returns the command that starts the dialog's process. The process leads a group of its own, so
/// that zenity can be ended with it.
pub fn dialog_command() -> io::Result<Command> {
    // Unlike the program's own path, this link still works after an upgrade has replaced the file.
    let mut command = Command::new("/proc/self/exe");
    command.arg0("petri").process_group(0);
    Ok(command)
}

pub fn end_dialog_process() -> ! {
    // SAFETY: the call takes only plain numbers. The negative one is the group that this process
    // leads.
    unsafe { libc::kill(-std::process::id().cast_signed(), libc::SIGTERM) };
    std::process::exit(1)
}

/// Shows the dialog. Returns `None` if the user cancels, and an error if there is no dialog to
/// show.
pub fn show_dialog(request: &Request) -> io::Result<Option<PathBuf>> {
    let parent = request.parent as Window;
    if portal::has_file_dialog() {
        let dialog = rfd::FileDialog::new().set_parent(&Parent(parent));
        return Ok(show_with_rfd(dialog, request));
    }
    std::thread::spawn(move || adopt_zenity(parent));
    show_with_zenity(request)
}

fn show_with_zenity(request: &Request) -> io::Result<Option<PathBuf>> {
    const CANCELLED: i32 = 1;
    let options: &[&str] = match request.kind {
        Kind::File => &[],
        Kind::Folder => &["--directory"],
        Kind::Save => &["--save", "--confirm-overwrite"],
    };
    let filters = request.types.iter().map(|kind| {
        let wildcard = |extension: &String| match &**extension {
            "*" => " *".to_owned(),
            _ => format!(" *.{extension}"),
        };
        let wildcards: String = kind.extensions.iter().map(wildcard).collect();
        format!("--file-filter={} |{wildcards}", kind.label)
    });
    // zenity starts in a folder only if that is part of the name.
    let mut ended = Command::new("zenity")
        .args(["--file-selection", "--title", &request.title, "--filename"])
        .arg(request.folder().join(request.file_name()))
        .args(options)
        .args(filters)
        .current_dir(request.folder())
        .output()?;
    ended.stdout.pop_if(|last| *last == b'\n');
    if !ended.stdout.is_empty() {
        Ok(Some(OsString::from_vec(ended.stdout).into()))
    } else if ended.status.code() == Some(CANCELLED) {
        Ok(None)
    } else {
        Err(io::Error::other("zenity has failed"))
    }
}

/// Gives zenity's window a parent, so that it stays above Petri.
fn adopt_zenity(parent: Window) -> Result<(), Failure> {
    let server = Server::connect()?;
    let is_zenity = |&window: &Window| {
        let owners = server.numbers(window, server.atoms._NET_WM_PID);
        owners.first().is_some_and(|process| {
            // SAFETY: the call takes a plain number, and fails harmlessly.
            let group = unsafe { libc::getpgid(process.cast_signed()) };
            group == std::process::id().cast_signed()
        })
    };
    loop {
        let windows = server.numbers(server.root, server.atoms._NET_CLIENT_LIST);
        if let Some(zenity) = windows.into_iter().find(is_zenity) {
            let transient_for = AtomEnum::WM_TRANSIENT_FOR.into();
            server.set_number(zenity, transient_for, AtomEnum::WINDOW, parent)?;
            // The server may drop what a connection sent just before it closed.
            return Ok(x11rb::wrapper::ConnectionExt::sync(&server.connection)?);
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

struct Parent(Window);

impl HasWindowHandle for Parent {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let handle = XlibWindowHandle::new(self.0.into());
        // SAFETY: the handle is only a number, and holds no pointer.
        Ok(unsafe { WindowHandle::borrow_raw(handle.into()) })
    }
}

impl HasDisplayHandle for Parent {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Err(HandleError::Unavailable)
    }
}
