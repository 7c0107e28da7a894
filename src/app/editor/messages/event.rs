//! An [`Event`] is an input to the editor: something that the user did, or a reply from a job or
//! another thread.

use std::path::PathBuf;

use petri::internal::{Film, SoupSymmetry};
use petri::{About, BigInt, Edges, Pattern, Point, Rect, Rule, Seed, Snapshot, State};

use super::debug::DebugEvent;
use super::dialog::{Dialog, PathRequest, Purpose};
use super::ids::{JobId, TabId};
use crate::app::editor::{Command, Export, KeyChange, OtherTab, SolveEvent, TabCommand};
use crate::app::jobs::{Candidate, Input, Outcome, Placing, Reach, Retry, Update};
use crate::app::simulation::{Report, Speed, lookahead};
use crate::document::Soup;
use crate::script::Reply;

use super::script_dialog::PastedScript;

/// A point on screen, in pixels from the middle of the grid's view.
pub type Position = [f64; 2];

#[derive(Clone, Debug)]
pub enum Event {
    Command(Command),
    /// An event for the visible tab.
    Tab(TabEvent),
    Tabs(TabsEvent),
    /// Opens a file, a text or the clipboard in a tab.
    Open(Input),
    /// Shows how the input reads, in a dialog where its hints can be changed.
    OpenAs(Input),
    /// Opens the built-in pattern that has this index.
    OpenBuiltIn(usize),
    Library(LibraryEvent),
    Script(ScriptEvent),
    Search(SearchEvent),
    Answer(Answer),
    PathChosen(Purpose, Chosen),
    SetBrush(State),
    /// Sets the width of the eraser, in cells.
    SetEraserWidth(u8),
    Keys(KeyChange),
    SetMemory(Option<u32>),
    /// Reports the largest interface scale at which the controls still fit in the window.
    RoomForScale(f32),
    DismissNotice(u64),
    /// Reports the time, in seconds since the program began.
    Tick(f64),
    Report(Report),
    LookedAhead(Box<lookahead::Answer>),
    /// A job's updates come in order, and all before its outcome.
    Progress(JobId, Box<Update>),
    Finished(JobId, Box<Outcome>),
    /// Answers [`Effect::FlushAutosaves`]. If some work could not be written, the text says why.
    Flushed(Option<String>),
    /// Reports the recovery file in which a tab's unsaved work is kept from now on.
    SlotCreated(TabId, PathBuf),
    /// Reports recovery files that have been found, since the launch, to belong to no window.
    Orphans(Vec<PathBuf>),
    /// Something outside the editor went wrong.
    Trouble(String),
}

/// An event that one tab handles.
#[derive(Clone, Debug)]
pub enum TabEvent {
    Command(TabCommand),
    /// Esc was pressed, and the window had no job or script to stop.
    Cancel,
    Pointer(Pointer),
    Camera(CameraMove),
    /// Jumps to a generation. The view follows the cells if they have left it.
    GoToGeneration(BigInt),
    /// Goes to a generation during a drag along the timeline, and keeps the view still.
    Scrub(BigInt),
    SetSpeed(Speed),
    SetStep(StepSize),
    SetRule(Rule),
    /// Gives a classroom grid these edges from its start, or lets it grow.
    Enclose(Option<Edges>),
    /// Sets the rule of that name, if a rule file for it can be found.
    FindRule(String),
    SetAbout(About),
    /// Gives the label that the dialog is for this text. An empty text removes it.
    SetLabel(String),
    Fill(Soup),
    Shift(Point),
    Paste(Input, Placing),
    /// Makes a built-in pattern float, so that it follows the pointer until it lands.
    Stamp(Snapshot),
    /// Replaces what has just been pasted with another reading of the same text.
    PasteInstead(Input),
    /// Puts down any floating cells.
    Land,
    SaveStamp(String),
    /// Replaces all cells with the cells typed in the Text panel. The box is the area that the text
    /// covers.
    Retype(Pattern, Rect),
    CompareWith(Candidate),
    /// Runs another tab in step with this one, and shows where the two differ.
    CompareInStep(Box<OtherTab>),
    Grade(GradeEvent),
    ExportAt(ExportOrder),
    HideReading,
    /// Outlines the objects of one line of the census. `None` removes the outlines.
    Highlight(Option<usize>),
    /// Takes a census to find the object that has this apgcode, and offers to show it. The offer
    /// calls the object by `name`.
    Seek {
        apgcode: String,
        name: String,
    },
    Vary(VaryEvent),
    Solve(SolveEvent),
    Debug(DebugEvent),
    Answered(Dialog, Answer),
    /// The user has chosen a file to write.
    WriteTo {
        request: PathRequest,
        path: PathBuf,
        /// This is true if the user has already agreed to replace a file of that name.
        may_replace: bool,
    },
}

#[derive(Clone, Debug)]
pub struct ExportOrder {
    pub export: Export,
    pub generation: BigInt,
    /// The settings of the animation, which only a GIF uses.
    pub film: Film,
    /// Whether the export goes beside the document's own file, without asking for a path.
    pub is_beside_the_file: bool,
}

#[derive(Clone, Debug)]
pub enum GradeEvent {
    Begin(PathBuf),
    SetGeneration(BigInt),
    /// Goes to the generation that is being graded, and compares this answer's file with it.
    Show(PathBuf),
    Close,
}

#[derive(Clone, Debug)]
pub enum ScriptEvent {
    Run(PathBuf),
    ShowPasted(PastedScript),
    RunPasted(PastedScript),
    SetPython(Option<PathBuf>),
    Reply(Reply),
    /// Passes a key or a click to the script, spelt as Golly spells its events.
    Input(String),
}

#[derive(Clone, Debug)]
pub enum SearchEvent {
    SetSymmetry(SoupSymmetry),
    /// Opens a find or a soup in a tab.
    Open(Box<Seed>),
    /// Opens a soup, and points out the find that it makes.
    OpenSoupOf {
        soup: Box<Seed>,
        apgcode: String,
        name: String,
    },
    /// Shows the list of past searches in place of the finds, or the finds again.
    ListPast(bool),
    /// Shows the finds of the past search that is kept in this file.
    ShowPast(PathBuf),
    /// Carries on with the search on show, whatever the visible tab's rule.
    CarryOn,
    /// Asks where to save the haul on show.
    SaveHaul,
}

#[derive(Clone, Debug)]
pub enum VaryEvent {
    /// Changes the varied spaceship so that the pattern has the outcome at this index in Vary's
    /// gallery. Sending the same index again picks the next variant that has that outcome.
    Apply(usize),
    SetReach(Reach),
    Close,
}

#[derive(Clone, Copy, Debug)]
pub enum TabsEvent {
    Show(TabId),
    /// Moves a tab to this index in the row.
    Move(TabId, usize),
}

#[derive(Clone, Debug)]
pub enum StepSize {
    Generations(BigInt),
    /// A step is the period of the selection, or else of the whole pattern.
    Period,
}

/// What the pointer and its main button do over the grid.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Down(Press),
    Moved(Position),
    Up,
    Left,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub at: Position,
    pub has_shift: bool,
    pub has_ctrl: bool,
    pub is_double: bool,
}

#[derive(Clone, Debug)]
pub enum CameraMove {
    /// The grid's view has a new size, in pixels. A fitted pattern is fitted again.
    Resize([f64; 2]),
    /// The grid's view has a new size, but a fitted pattern keeps its zoom.
    Crop([f64; 2]),
    Drag(Position),
    Wheel {
        notches: f64,
        at: Position,
    },
    GoTo(Point),
    /// Sets the zoom, which is the base-2 logarithm of a cell's width in pixels.
    ZoomTo(f64),
}

#[derive(Clone, Debug)]
pub enum LibraryEvent {
    /// These files have scrolled into view, and need thumbnails.
    Thumbnail(Vec<PathBuf>),
    RemoveFolder(PathBuf),
}

/// The user's answer to the dialog on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Yes,
    /// The user took the dialog's second choice, such as "Don't save".
    Secondary,
    Cancel,
}

#[derive(Clone, Debug)]
pub enum Chosen {
    /// The path was picked in the system's dialog, which asks before it replaces a file.
    Picked(PathBuf),
    Typed(PathBuf),
    Cancelled,
    /// The system has no file dialog.
    Unavailable,
}

impl From<Retry> for Event {
    fn from(retry: Retry) -> Self {
        match retry {
            Retry::Load(input, Placing::NewTab) => Self::Open(input),
            Retry::Load(input, placing) => TabEvent::Paste(input, placing).into(),
            Retry::OpenAs(input) => Self::OpenAs(input),
            Retry::RunScript(path) => ScriptEvent::Run(path).into(),
            Retry::ShowScript(language, text) => {
                ScriptEvent::ShowPasted(PastedScript::new(language, text)).into()
            }
            Retry::FindRule(name) => TabEvent::FindRule(name).into(),
        }
    }
}

impl From<Command> for Event {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<ScriptEvent> for Event {
    fn from(event: ScriptEvent) -> Self {
        Self::Script(event)
    }
}

impl From<TabEvent> for Event {
    fn from(event: TabEvent) -> Self {
        Self::Tab(event)
    }
}

impl From<Pointer> for Event {
    fn from(pointer: Pointer) -> Self {
        Self::Tab(TabEvent::Pointer(pointer))
    }
}

impl From<CameraMove> for Event {
    fn from(movement: CameraMove) -> Self {
        Self::Tab(TabEvent::Camera(movement))
    }
}
