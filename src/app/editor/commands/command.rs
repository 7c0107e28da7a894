//! The commands, which are the actions that a menu, a key or a button can ask for. Their labels and
//! keys are in `table.rs`.

use petri::Symmetry;
use petri::internal::RandomKind;

use crate::app::jobs::CopyAs;
use crate::document::Blend;
use crate::storage::settings::{Colours, Engine};

/// A command for the window, or one that the window passes on to the visible tab.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Window(WindowCommand),
    Set(Preference),
    Layout(LayoutCommand),
    Tour(TourCommand),
    Search(SearchCommand),
    /// Cancels the most recent thing that can be cancelled, in the window or else in the tab.
    Cancel,
    Tab(TabCommand),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TabCommand {
    File(FileCommand),
    Edit(EditCommand),
    Selection(SelectionCommand),
    Tool(Tool),
    View(ViewCommand),
    Run(RunCommand),
    Rule(RuleCommand),
    Analyse(AnalyseCommand),
    Find(FindCommand),
    Debug(DebugCommand),
    Check(CheckCommand),
    Show(Form),
    Arrow {
        dx: i8,
        dy: i8,
        is_large: bool,
    },
    /// Lands a paste, toggles the cell under the keyboard's cursor, or else plays or pauses.
    Confirm,
}

/// Lets `Command::from` take the command of any group that is for a tab.
macro_rules! for_the_tab {
    ($($variant:ident($group:ty)),*) => {$(
        impl From<$group> for Command {
            fn from(command: $group) -> Self {
                Self::Tab(TabCommand::$variant(command))
            }
        }
    )*};
}

for_the_tab!(
    File(FileCommand),
    Edit(EditCommand),
    Selection(SelectionCommand),
    Tool(Tool),
    View(ViewCommand),
    Run(RunCommand),
    Rule(RuleCommand),
    Analyse(AnalyseCommand),
    Find(FindCommand),
    Debug(DebugCommand),
    Check(CheckCommand),
    Show(Form)
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowCommand {
    New,
    Open,
    OpenClipboard,
    OpenAs,
    OpenAnswer,
    GradeFolder,
    TypeGrid,
    Recover,
    ReopenTab,
    NextTab,
    PreviousTab,
    MoveTabLeft,
    MoveTabRight,
    AddFolder,
    Script(ScriptCommand),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScriptCommand {
    Choose,
    Again,
    Stop,
    Console,
    /// Restores the edits that a failed script made before its error.
    KeepChanges,
    /// Copies the last script to the user's scripts folder.
    Add,
    /// Runs the built-in example script that has this index.
    Example(usize),
    Own(super::own_script::OwnScript),
    Settings,
}

impl From<ScriptCommand> for Command {
    fn from(command: ScriptCommand) -> Self {
        Self::Window(WindowCommand::Script(command))
    }
}

/// A change to the settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preference {
    GridLines,
    Colours(Colours),
    LightTheme,
    ScrollPans,
    SidePanel,
    LargerInterface,
    SmallerInterface,
    PauseWhenSettled,
    LookAhead,
    Engine(Engine),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LayoutCommand {
    Explain,
    Rulers,
    Projector,
    ShowPanel(SidePanel),
    Find,
    GollysCollection,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SidePanel {
    #[default]
    Library,
    Inspect,
    Rule,
    Text,
    Finds,
    Answers,
}

impl SidePanel {
    /// Returns the label of the panel's tab.
    pub fn name(self) -> &'static str {
        match self {
            Self::Library => "Library",
            Self::Inspect => "Inspect",
            Self::Rule => "Rule",
            Self::Text => "Text",
            Self::Finds => "Finds",
            Self::Answers => "Answers",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchCommand {
    /// Starts a soup search under the visible tab's rule.
    Start,
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    Save,
    SaveAs,
    SaveGeneration,
    Export(Export),
    Duplicate,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Board,
    Png,
    ViewPng,
    Gif,
    Populations,
    /// The results of grading a folder of answers, as CSV.
    Grades,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditCommand {
    Undo,
    Redo,
    Cut,
    Copy,
    CopyAs(CopyAs),
    Paste,
    PasteInPlace,
    CopyPost,
    CarryOutPastes,
    Snap,
    Before,
    Stabilise,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionCommand {
    SelectAll,
    ShrinkSelection,
    Delete,
    ClearOutside,
    Invert,
    Mark,
    Turn(Turn),
    AdvanceSelection,
    RewindSelection,
    AdvanceOutside,
    RandomFill,
    Blend(Blend),
    Mirror(Mirror),
    KeyboardCursor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    FlipX,
    FlipY,
}

impl Turn {
    pub fn symmetry(self) -> Symmetry {
        match self {
            Self::Clockwise => Symmetry::CLOCKWISE,
            Self::Anticlockwise => Symmetry::ANTICLOCKWISE,
            Self::FlipX => Symmetry::FLIP_X,
            Self::FlipY => Symmetry::FLIP_Y,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    FourWay,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Line,
    Rectangle,
    Select,
    Pan,
    Label,
    Pick,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    ZoomIn,
    ZoomOut,
    Fit,
    /// Frames every cell, and so also the spaceships that Fit leaves out.
    ShowAll,
    FitSelection,
    Follow,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunCommand {
    PlayPause,
    Step,
    StepBack,
    /// This command and the next move by one generation, whatever the step size.
    NextGeneration,
    PreviousGeneration,
    /// Makes the start one step earlier, where that can be worked out.
    WindBack,
    Faster,
    Slower,
    Reset,
    BackToLastEdit,
    MakeSeed,
    /// Makes play pause when anything in the selected box changes, or stops doing so.
    Watch,
    StopWatching,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleCommand {
    /// Changes to the History form of the rule.
    ShowTrail,
    ClearTrail,
    /// Changes from a History or Super rule back to its plain rule.
    DropMarks,
    Random(RandomKind),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnalyseCommand {
    Identify,
    Census,
    Vary,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FindCommand {
    Begin,
    Next,
    Previous,
    /// Does to every copy what the user has done to one.
    EditAll,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DebugCommand {
    Damage,
    Trace,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CheckCommand {
    /// Starts a prediction, or ends it.
    Predict,
    Grade,
    /// Ends a prediction or a comparison.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TourCommand {
    Start,
    Back,
    Again,
    Next,
    End,
}

/// A dialog whose fields the panels keep until it is confirmed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    GoToGeneration,
    GoToCell,
    StepSize,
    Speed,
    Zoom,
    Shift,
    Soup,
    About,
    Label,
    Stamp,
    Memory,
    HandIn,
    Gif,
    Compare,
    Help,
    Commands,
    Keys,
}
