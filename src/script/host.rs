//! What a script needs of whoever runs it.

use std::io;
use std::path::PathBuf;

use petri::Point;

use super::layer::{LayerId, View, Workspace};

pub trait Host {
    /// Standard output.
    fn print(&mut self, bytes: &[u8]) -> io::Result<()>;

    fn flush(&mut self) {}

    fn tell(&mut self, tone: Tone, text: &str);

    /// It waits for the answer.
    fn ask(&mut self, question: Question) -> Reply;

    fn clipboard(&mut self) -> String;

    fn set_clipboard(&mut self, text: String);

    /// The script has read the clipboard as cells.
    fn clipboard_was_pasted(&mut self) {}

    /// The next key, click or dropped file, in Golly's words. From the first call on, those go to
    /// the script.
    fn next_event(&mut self) -> Option<String>;

    fn stop_listening(&mut self) {}

    /// Shows the layers as they are now.
    fn publish(&mut self, _workspace: &Workspace) {}

    /// `None` where there is no window.
    fn view_state(&mut self) -> Option<ViewState> {
        None
    }

    /// This is the last call, however the script has ended.
    fn script_ended(&mut self) {}
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// It takes the place of the last.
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
    /// With the labels for yes, no and cancel.
    Choice {
        title: String,
        text: String,
        labels: [String; 3],
    },
    Path {
        kind: PathKind,
        suggestion: PathBuf,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathKind {
    File,
    Folder,
    Save,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// With the text or path, if one was asked for.
    Yes(String),
    No,
    Cancel,
}

/// What the window shows.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewState {
    /// The visible layer, as the user may have panned and zoomed it.
    pub view: Option<(LayerId, View)>,
    /// In pixels.
    pub size: [f64; 2],
    /// The cell under the pointer.
    pub pointer: Option<Point>,
}
