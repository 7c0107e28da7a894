//! What goes into the editor, and what comes out. All of it is plain data.

use std::path::PathBuf;

use petri::{About, BigInt, Hints, Point, Rule, Snapshot, State};

use super::{Command, Job, JobId, Outcome, Soup};
use crate::app::simulation::{Report, Request, Speed};
use crate::storage::settings::Settings;

/// In pixels from the middle of the grid's view.
pub type Position = [f64; 2];

#[derive(Clone, Debug)]
pub enum Event {
    Command(Command),
    Pointer(Pointer),
    Camera(CameraMove),
    /// Seconds since the program began.
    Tick(f64),
    Report(Report),
    Finished(JobId, Box<Outcome>),
    /// Goes ahead, after asking if that would leave unsaved work.
    Intend(Intent),
    Answer(Answer),
    PathChosen(Purpose, Chosen),
    GoToGeneration(BigInt),
    SetSpeed(Speed),
    SetRule(Rule),
    SetBrush(State),
    SetAbout(About),
    SetMemory(Option<u32>),
    Fill(Soup),
    PasteText(String, Hints),
    Library(LibraryEvent),
    /// Marks the objects of one line of the census, or none.
    Highlight(Option<usize>),
    DismissNotice(u64),
    /// Something outside the editor went wrong.
    Trouble(String),
}

/// The main button, over the grid.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Down {
        at: Position,
        has_shift: bool,
        is_double: bool,
    },
    Moved(Position),
    Up,
    Left,
}

#[derive(Clone, Debug)]
pub enum CameraMove {
    /// The grid's view, in pixels.
    Resize([f64; 2]),
    Drag(Position),
    Wheel {
        notches: f64,
        at: Position,
    },
    GoTo(Point),
}

#[derive(Clone, Debug)]
pub enum LibraryEvent {
    Stamp(Snapshot),
    StampFile(PathBuf),
    /// These files have scrolled into view.
    Preview(Vec<PathBuf>),
    SaveStamp(String),
    RemoveFolder(PathBuf),
}

/// Something that replaces the document.
#[derive(Clone, Debug)]
pub enum Intent {
    New,
    Browse,
    Open(PathBuf, Hints),
    OpenBuiltIn(usize),
    Recover,
}

/// To the question on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Yes,
    /// The question's other way forward.
    Secondary,
    Cancel,
}

/// Why a path is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    SaveSeed,
    SaveGeneration,
    Export(super::Export),
    AddFolder,
}

#[derive(Clone, Debug)]
pub enum Chosen {
    /// In the system's dialog, which has asked before replacing a file.
    Picked(PathBuf),
    Typed(PathBuf),
    Cancelled,
    /// The system has no dialog.
    Unavailable,
}

#[derive(Debug)]
pub enum Effect {
    /// Cancels the simulation's work, and gives it this instead.
    Simulate(Option<Request>),
    SetSpeed(Speed),
    Start(JobId, Job),
    Cancel(JobId),
    AskForPath(Purpose, PathBuf),
    Copy(String),
    /// What recovery should hold from now on.
    Autosave(Option<super::Unsaved>),
    /// Deletes this left-behind work, once what was last given to `Autosave` is safe.
    Forget(PathBuf),
    StoreSettings(Settings),
    Quit,
}
