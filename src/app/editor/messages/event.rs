//! What goes into the editor.

use std::path::PathBuf;

use petri::internal::{Film, SoupSymmetry};
use petri::{About, BigInt, Pattern, Point, Rect, Rule, Seed, Snapshot, State};

use super::dialog::{Dialog, PathRequest, Purpose};
use super::ids::{JobId, TabId};
use crate::app::editor::{Command, Export, KeyChange, TabCommand};
use crate::app::jobs::{Candidate, Input, Outcome, Placing, Reach, Retry, Update};
use crate::app::simulation::{Report, Speed, lookahead};
use crate::document::Soup;
use crate::script::Reply;

/// In pixels from the middle of the grid's view.
pub type Position = [f64; 2];

#[derive(Clone, Debug)]
pub enum Event {
    Command(Command),
    /// For the visible tab.
    Tab(TabEvent),
    Tabs(TabsEvent),
    /// Makes a tab for it.
    Open(Input),
    /// Shows how it reads with these hints, in a dialog where they can be changed.
    OpenAs(Input),
    /// By its place among the built-in patterns.
    OpenBuiltIn(usize),
    Library(LibraryEvent),
    Script(ScriptEvent),
    Search(SearchEvent),
    Answer(Answer),
    PathChosen(Purpose, Chosen),
    SetBrush(State),
    /// In cells.
    SetEraserWidth(u8),
    Keys(KeyChange),
    SetMemory(Option<u32>),
    /// The largest interface scale at which the controls still fit in the window.
    RoomForScale(f32),
    DismissNotice(u64),
    /// Seconds since the program began.
    Tick(f64),
    Report(Report),
    LookedAhead(Box<lookahead::Answer>),
    /// A job's updates come in order, and all before its outcome.
    Progress(JobId, Box<Update>),
    Finished(JobId, Box<Outcome>),
    /// The answer to [`Effect::FlushAutosaves`]: why some work is not on the disk, if it is not.
    Flushed(Option<String>),
    /// That tab's unsaved work is kept in this recovery file from now on.
    SlotCreated(TabId, PathBuf),
    /// Recovery files that have turned out since the launch to have no window.
    Orphans(Vec<PathBuf>),
    /// Something outside the editor went wrong.
    Trouble(String),
}

/// What happens to one tab.
#[derive(Clone, Debug)]
pub enum TabEvent {
    Command(TabCommand),
    /// Esc was pressed, and the window had no job or script to stop.
    Cancel,
    Pointer(Pointer),
    Camera(CameraMove),
    /// The view goes along, if the cells have left it.
    GoToGeneration(BigInt),
    /// A drag along the timeline, through which the view keeps still.
    Scrub(BigInt),
    SetSpeed(Speed),
    SetStep(StepSize),
    SetRule(Rule),
    /// Sets the rule of that name, if a rule file for it can be found.
    FindRule(String),
    SetAbout(About),
    Fill(Soup),
    Shift(Point),
    Paste(Input, Placing),
    /// Hangs a built-in pattern from the pointer.
    Stamp(Snapshot),
    /// Another reading of what has just been pasted.
    PasteInstead(Input),
    /// Puts down whatever floats.
    Land,
    SaveStamp(String),
    /// The text pane's cells replace all others. With the box that its text covers.
    Retype(Pattern, Rect),
    CompareWith(Candidate),
    Grade(GradeEvent),
    ExportAt(ExportOrder),
    HideReading,
    /// Outlines the objects of one line of the census, or none.
    Highlight(Option<usize>),
    /// Finds out where the object of that apgcode ends up, and offers to show it under that name.
    Seek {
        apgcode: String,
        name: String,
    },
    Vary(VaryEvent),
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
    /// For a GIF.
    pub film: Film,
    /// It is saved beside the document's own file, and no path is asked for.
    pub is_beside_the_file: bool,
}

#[derive(Clone, Debug)]
pub enum GradeEvent {
    Begin(PathBuf),
    SetGeneration(BigInt),
    /// Goes to the generation that is marked, and compares this answer with it.
    Show(PathBuf),
    Close,
}

#[derive(Clone, Debug)]
pub enum ScriptEvent {
    Run(PathBuf),
    Reply(Reply),
    /// A key or a click, in Golly's words.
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
    /// Takes the outcome of that index. Asked again, it goes on to the outcome's next variant.
    Apply(usize),
    SetReach(Reach),
    Close,
}

#[derive(Clone, Copy, Debug)]
pub enum TabsEvent {
    Show(TabId),
    /// To that place in the row.
    Move(TabId, usize),
}

#[derive(Clone, Debug)]
pub enum StepSize {
    Generations(BigInt),
    /// That of the selection, or else of the whole pattern.
    Period,
}

/// The main button, over the grid.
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
    pub is_double: bool,
}

#[derive(Clone, Debug)]
pub enum CameraMove {
    /// The grid's view, in pixels.
    Resize([f64; 2]),
    /// As `Resize`, but a fitted pattern keeps its zoom.
    Crop([f64; 2]),
    Drag(Position),
    Wheel {
        notches: f64,
        at: Position,
    },
    GoTo(Point),
    /// With the base-2 logarithm of the pixels that a cell is to take.
    ZoomTo(f64),
}

#[derive(Clone, Debug)]
pub enum LibraryEvent {
    /// These files have scrolled into view.
    Thumbnail(Vec<PathBuf>),
    RemoveFolder(PathBuf),
}

/// To the question on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Yes,
    /// The question's other way forward.
    Secondary,
    Cancel,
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

impl From<Retry> for Event {
    fn from(retry: Retry) -> Self {
        match retry {
            Retry::Load(input, Placing::NewTab) => Self::Open(input),
            Retry::Load(input, placing) => TabEvent::Paste(input, placing).into(),
            Retry::OpenAs(input) => Self::OpenAs(input),
            Retry::RunScript(path) => ScriptEvent::Run(path).into(),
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
