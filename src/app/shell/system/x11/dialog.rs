//! The file dialog's process on Linux. rfd tries the desktop portal, and then zenity, and tells
//! which only in its log.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle, XlibWindowHandle,
};
use x11rb::protocol::xproto::{AtomEnum, Window};

use super::{Failure, Server};
use crate::app::shell::dialog_request::Request;

/// The environment variable that is set once the portal is known to be missing.
const USES_ZENITY: &str = "PETRI_FILE_DIALOG_ZENITY";

/// It leads a process group, so that zenity can be ended with it.
pub fn dialog_command() -> io::Result<Command> {
    // Unlike the program's path, this outlasts an upgrade.
    let mut command = Command::new("/proc/self/exe");
    command.arg0("petri").process_group(0);
    Ok(command)
}

pub fn end_dialog_process() -> ! {
    // SAFETY: it takes plain numbers. The negative one is the group that this process leads.
    unsafe { libc::kill(-std::process::id().cast_signed(), libc::SIGTERM) };
    std::process::exit(1)
}

pub fn adapt_dialog(dialog: rfd::FileDialog, request: &Request) -> rfd::FileDialog {
    if log::set_logger(&LogWatch).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
    let parent = request.parent as Window;
    if std::env::var_os(USES_ZENITY).is_none() {
        return dialog.set_parent(&Parent(parent));
    }
    let title = request.title.clone();
    std::thread::spawn(move || adopt_zenity(parent, &title));
    // zenity starts in a folder only if it is part of the name, where the portal would show it as text.
    let path = request.folder().join(request.file_name());
    dialog.set_file_name(path.to_string_lossy())
}

struct LogWatch;

impl log::Log for LogWatch {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record<'_>) {
        let message = record.args().to_string();
        if message.contains("zenity fallback") && std::env::var_os(USES_ZENITY).is_none() {
            // Begin again, with a request that suits zenity. If that fails, this one will do.
            let _ = dialog_command().map(|mut command| command.env(USES_ZENITY, "1").exec());
        } else if message.contains("with zenity") {
            // There is no dialog at all, which rfd would report as a cancel.
            std::process::exit(1);
        }
    }

    fn flush(&self) {}
}

/// Gives zenity's window the title and the parent that rfd does not, so that it stays above Petri.
fn adopt_zenity(parent: Window, title: &str) -> Result<(), Failure> {
    let server = Server::connect()?;
    let is_zenity = |&window: &Window| {
        let owners = server.numbers(window, server.atoms._NET_WM_PID);
        owners.first().is_some_and(|process| {
            // SAFETY: it takes a plain number, and fails harmlessly.
            let group = unsafe { libc::getpgid(process.cast_signed()) };
            group == std::process::id().cast_signed()
        })
    };
    loop {
        let windows = server.numbers(server.root, server.atoms._NET_CLIENT_LIST);
        if let Some(zenity) = windows.into_iter().find(is_zenity) {
            let transient_for = AtomEnum::WM_TRANSIENT_FOR.into();
            server.set_number(zenity, transient_for, AtomEnum::WINDOW, parent)?;
            server.set_title(zenity, title)?;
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
