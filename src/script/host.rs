//! The interface between a script and the terminal or window that runs it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use petri::Point;

use super::layer::{LayerId, View, Workspace};

/// The user's side of a running script: its output, dialogs, clipboard and events.
pub trait Host {
    /// Writes to the script's standard output.
    fn print(&mut self, bytes: &[u8]) -> io::Result<()>;

    fn flush(&mut self) {}

    /// Returns where the output of a script's own process should go, or `None` if that process
    /// should share the program's standard streams.
    fn sink(&self) -> Option<Sink> {
        None
    }

    /// Shows a message without waiting for the user.
    fn tell(&mut self, tone: Tone, text: &str);

    /// Puts a question to the user, and waits for the answer.
    fn ask(&mut self, question: Question) -> Reply;

    fn clipboard(&mut self) -> String;

    fn set_clipboard(&mut self, text: String);

    /// Tells the host that the script has read the clipboard as cells.
    fn clipboard_was_pasted(&mut self) {}

    /// Returns the next key, click or dropped file, in the form that Golly's `getevent` gives. From
    /// the first call on, such events go to the script and not to the window.
    fn next_event(&mut self) -> Option<String>;

    /// Gives keys, clicks and dropped files back to the window.
    fn stop_listening(&mut self) {}

    /// Shows the layers as they are now.
    fn publish(&mut self, _workspace: &Workspace) {}

    /// Returns what the window shows at this moment, or `None` if there is no window.
    fn view_state(&mut self) -> Option<ViewState> {
        None
    }

    /// This is the last call, however the script has ended.
    fn script_ended(&mut self) {}
}

/// A function that takes output from any thread.
pub type Sink = Arc<dyn Fn(Stream, &str) + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Output,
    Errors,
}

/// The kind of a script's message, which decides where it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// A status message, which replaces the one before.
    Status,
    Error,
    Title,
}

#[derive(Clone, Debug)]
pub enum Question {
    Text {
        title: String,
        prompt: String,
        initial: String,
    },
    Message {
        text: String,
        is_warning: bool,
        can_cancel: bool,
    },
    /// A choice among three buttons, whose labels are for yes, no and cancel in that order.
    Choice {
        title: String,
        text: String,
        labels: [String; 3],
    },
    Path {
        kind: PathKind,
        suggestion: PathBuf,
        /// The dialog's title, or nothing for the usual one.
        title: String,
        types: Vec<FileType>,
    },
}

/// A type of file that a dialog offers, such as "Patterns" with the extensions "rle" and "mc". The
/// extension "*" stands for every file.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct FileType {
    pub label: String,
    pub extensions: Vec<String>,
}

impl FileType {
    /// Parses Golly's list of types, such as "Patterns|*.rle;*.mc|All files|*". A list may also be
    /// only the wildcards.
    pub fn parse_all(list: &str) -> Vec<Self> {
        let list = petri::internal::sanitize(list);
        let parts: Vec<&str> = list.split('|').map(str::trim).collect();
        let extension = |wildcard: &str| match wildcard.trim().strip_prefix("*.") {
            Some(extension) => extension.to_owned(),
            None => "*".to_owned(),
        };
        let pairs = parts.chunks(2).filter(|pair| pair != &[""]);
        let file_type = |pair: &[&str]| Self {
            label: pair[0].to_owned(),
            extensions: pair[pair.len() - 1].split(';').map(extension).collect(),
        };
        pairs.map(file_type).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathKind {
    File,
    Folder,
    Save,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The user agreed. The string is the text or path, if the question asked for one.
    Yes(String),
    No,
    Cancel,
}

/// The state of the window's view, which the user can change while a script runs.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewState {
    /// The visible layer and its view, including any panning and zooming by the user.
    pub view: Option<(LayerId, View)>,
    /// The width and height of the view, in pixels.
    pub size: [f64; 2],
    /// The cell under the pointer.
    pub pointer: Option<Point>,
}
