//! The system's file dialog, shown by a second process of this program. rfd cannot close a dialog
//! once it is open, and on macOS would run it inside a frame. A process can be ended at any time,
//! and cannot block or abort the window.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{ChildStdin, ExitCode, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};

use super::dialog_request::{Kind, Request};
use super::system;
use super::waker::Waker;
use crate::app::editor::{Chosen, Event, Purpose};
use crate::script::{FileType, PathKind};

/// The environment variable that holds a [`Request`], as JSON.
const REQUEST: &str = "PETRI_FILE_DIALOG";

/// An open file dialog. It closes when this value is dropped, and when Petri ends in any way.
pub struct FileDialog {
    purpose: Purpose,
    answer: Receiver<Chosen>,
    /// The standard input of the dialog's process, which ends when that input is closed.
    _lifeline: Option<ChildStdin>,
}

impl FileDialog {
    /// Opens a dialog. Only a script gives it a `title` of its own, or `types` of file.
    pub fn open(
        purpose: Purpose,
        suggestion: &Path,
        title: Option<&str>,
        types: &[FileType],
    ) -> Self {
        let (kind, usual_title) = match purpose {
            Purpose::Open | Purpose::OpenAs => (Kind::File, "Open a pattern"),
            Purpose::OpenAnswer => (Kind::File, "Open an answer"),
            Purpose::GradeFolder => (Kind::Folder, "Choose the folder of answers"),
            Purpose::AddFolder => (Kind::Folder, "Add a folder to the library"),
            Purpose::RunScript => (Kind::File, "Run a script"),
            Purpose::ForScript(PathKind::File) => (Kind::File, "A file for the script"),
            Purpose::ForScript(PathKind::Folder) => (Kind::Folder, "A folder for the script"),
            Purpose::ForScript(PathKind::Save) => (Kind::Save, "Where the script should save"),
            Purpose::SaveSeed => (Kind::Save, "Save the pattern"),
            Purpose::SaveGeneration => (Kind::Save, "Save this generation"),
            Purpose::SaveHaul => (Kind::Save, "Save the haul"),
            Purpose::Export(_) => (Kind::Save, "Export"),
        };
        let request = Request {
            kind,
            title: title.unwrap_or(usual_title).to_owned(),
            types: types.to_vec(),
            suggestion: suggestion.into(),
            parent: system::window_id(),
        };
        let (sender, answer) = channel();
        let lifeline = start(&request, sender.clone()).unwrap_or_else(|_| {
            report(&sender, Chosen::Unavailable);
            None
        });
        Self {
            purpose,
            answer,
            _lifeline: lifeline,
        }
    }

    pub fn poll(&mut self) -> Option<Event> {
        let chosen = self.answer.try_recv().ok()?;
        Some(Event::PathChosen(self.purpose, chosen))
    }
}

fn start(request: &Request, sender: Sender<Chosen>) -> io::Result<Option<ChildStdin>> {
    let mut process = system::dialog_command()?
        .env(REQUEST, serde_json::to_string(request)?)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let lifeline = process.stdin.take();
    std::thread::spawn(move || {
        let ended = process.wait_with_output().ok();
        let chosen = match ended.and_then(|ended| read_answer(&ended.stdout)) {
            Some(Some(path)) => Chosen::Picked(path.into()),
            Some(None) => Chosen::Cancelled,
            None => Chosen::Unavailable,
        };
        report(&sender, chosen);
    });
    Ok(lifeline)
}

/// Finds the answer in the process's output. It has a line to itself, as the system's libraries may
/// print too. The inner `None` means that the user cancelled.
fn read_answer(output: &[u8]) -> Option<Option<OsString>> {
    output
        .rsplit(|&byte| byte == b'\n')
        .find_map(|line| serde_json::from_slice(line).ok())
}

fn report(sender: &Sender<Chosen>, chosen: Chosen) {
    // Sending fails if the window has already closed the dialog, and then no frame is needed.
    if sender.send(chosen).is_ok() {
        Waker.wake();
    }
}

/// In a process that was started to show a dialog, shows it and prints the answer.
pub fn show_if_asked() -> Option<ExitCode> {
    let request: Request = serde_json::from_str(&std::env::var(REQUEST).ok()?).ok()?;
    std::thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        system::end_dialog_process();
    });
    let Ok(path) = system::show_dialog(&request) else {
        return Some(ExitCode::FAILURE);
    };
    Some(match serde_json::to_string(&path.map(OsString::from)) {
        Ok(answer) => {
            println!("\n{answer}");
            ExitCode::SUCCESS
        }
        Err(_) => ExitCode::FAILURE,
    })
}
