//! Everything that can be asked for by name, in one table. It feeds menus, keys, tooltips and help.

use petri::Symmetry;

use crate::storage::settings::{Colours, Engine};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    File(FileCommand),
    Edit(EditCommand),
    Tool(Tool),
    View(ViewCommand),
    Run(RunCommand),
    Analyse(AnalyseCommand),
    Show(Form),
    Arrow {
        dx: i8,
        dy: i8,
        is_large: bool,
    },
    /// Enter: lands a paste, toggles the cell under the keyboard's cursor, or plays and pauses.
    Confirm,
    /// Esc: gives up the most recent thing that can be given up.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileCommand {
    New,
    Open,
    Save,
    SaveAs,
    SaveGeneration,
    Export(Export),
    AddFolder,
    Recover,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Board,
    Png,
    ViewPng,
    Gif,
    Populations,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditCommand {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
    Delete,
    ClearOutside,
    Invert,
    Turn(Symmetry),
    AdvanceSelection,
    RandomFill,
    Clear,
    Blend(Blend),
    Mirror(Mirror),
    KeyboardCursor,
}

/// What landing does to the cells beneath.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Blend {
    #[default]
    Add,
    Replace,
    Toggle,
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    GridLines,
    Explain,
    Colours(Colours),
    LightTheme,
    SidePanel,
    ShowPanel(SidePanel),
    Find,
    LargerInterface,
    SmallerInterface,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SidePanel {
    #[default]
    Library,
    Inspect,
    Rule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunCommand {
    PlayPause,
    Step,
    StepBack,
    Faster,
    Slower,
    Reset,
    MakeSeed,
    PauseWhenSettled,
    Engine(Engine),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnalyseCommand {
    Identify,
    Census,
}

/// A dialog whose fields the panels keep until it is confirmed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    GoToGeneration,
    GoToCell,
    Soup,
    About,
    Stamp,
    Memory,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    /// The character typed, wherever its key is.
    Typed(char),
    /// With Ctrl, or Cmd on macOS.
    Ctrl(char),
    CtrlShift(char),
    /// By the name on the key.
    Key(&'static str),
}

impl std::fmt::Display for Shortcut {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ctrl = if cfg!(target_os = "macos") {
            "Cmd"
        } else {
            "Ctrl"
        };
        match *self {
            Self::Typed(' ') => write!(out, "Space"),
            Self::Typed(c) => write!(out, "{}", c.to_ascii_uppercase()),
            Self::Ctrl(c) => write!(out, "{ctrl}+{}", c.to_ascii_uppercase()),
            Self::CtrlShift(c) => write!(out, "{ctrl}+Shift+{}", c.to_ascii_uppercase()),
            Self::Key(name) => write!(out, "{name}"),
        }
    }
}

pub struct Entry {
    pub command: Command,
    pub label: &'static str,
    pub keys: &'static [Shortcut],
}

/// Entries that belong together. With a title, they are a submenu.
pub struct Group {
    pub title: Option<&'static str>,
    pub entries: &'static [Entry],
}

pub struct Menu {
    pub title: &'static str,
    pub groups: &'static [Group],
}

/// Lays the table out one command to a line.
macro_rules! menus {
    ($($title:literal { $($($submenu:literal)? [ $($label:literal $($key:expr),* => $command:expr;)* ])* })*) => {
        &[$(Menu { title: $title, groups: &[$(Group {
            title: menus!(@title $($submenu)?),
            entries: &[$(Entry { command: $command, label: $label, keys: &[$($key),*] }),*],
        }),*] }),*]
    };
    (@title) => { None };
    (@title $submenu:literal) => { Some($submenu) };
}

pub const MENUS: &[Menu] = {
    use Command::{Analyse, Edit, File, Run, Show, View};
    use Shortcut::{Ctrl, CtrlShift, Key, Typed};
    use {EditCommand as E, FileCommand as F, RunCommand as R, ViewCommand as V};
    menus! {
        "File" {
            [
                "New" Ctrl('n') => File(F::New);
                "Open…" Ctrl('o') => File(F::Open);
                "Recover unsaved work" => File(F::Recover);
            ] [
                "Save the seed" Ctrl('s') => File(F::Save);
                "Save the seed as…" CtrlShift('s') => File(F::SaveAs);
                "Save this generation as…" Ctrl('e') => File(F::SaveGeneration);
            ] "Export" [
                "Numbered board with its counts…" => File(F::Export(Export::Board));
                "Picture of the pattern or selection…" Ctrl('p') => File(F::Export(Export::Png));
                "Picture of the view…" => File(F::Export(Export::ViewPng));
                "Animated GIF…" => File(F::Export(Export::Gif));
                "Population as CSV…" => File(F::Export(Export::Populations));
            ] [
                "Name, author and comments…" => Show(Form::About);
                "Save the selection as a stamp…" => Show(Form::Stamp);
                "Add a folder to the library…" => File(F::AddFolder);
            ] [
                "Quit" Ctrl('q') => File(F::Quit);
            ]
        }
        "Edit" {
            [
                "Undo" Ctrl('z') => Edit(E::Undo);
                "Redo" CtrlShift('z'), Ctrl('y') => Edit(E::Redo);
            ] [
                "Cut" Ctrl('x') => Edit(E::Cut);
                "Copy" Ctrl('c') => Edit(E::Copy);
                "Paste" Ctrl('v') => Edit(E::Paste);
                "Select all" Ctrl('a') => Edit(E::SelectAll);
            ] "Selection" [
                "Rotate clockwise" Typed('>') => Edit(E::Turn(Symmetry::CLOCKWISE));
                "Rotate anticlockwise" Typed('<') => Edit(E::Turn(Symmetry::ANTICLOCKWISE));
                "Flip left to right" Typed('x') => Edit(E::Turn(Symmetry::FLIP_X));
                "Flip top to bottom" Typed('y') => Edit(E::Turn(Symmetry::FLIP_Y));
                "Advance only the selection" Typed('a') => Edit(E::AdvanceSelection);
                "Invert" Typed('v') => Edit(E::Invert);
                "Clear inside" Key("Delete"), Key("Backspace") => Edit(E::Delete);
                "Clear outside" Typed('o') => Edit(E::ClearOutside);
                "Land" Key("Enter") => Command::Confirm;
                "Cancel" Key("Esc") => Command::Cancel;
            ] "Pasting" [
                "Paste adds cells" => Edit(E::Blend(Blend::Add));
                "Paste replaces the box" => Edit(E::Blend(Blend::Replace));
                "Paste toggles cells" => Edit(E::Blend(Blend::Toggle));
            ] "Tool" [
                "Draw" Typed('d') => Command::Tool(Tool::Draw);
                "Erase" Typed('e') => Command::Tool(Tool::Erase);
                "Line" Typed('l') => Command::Tool(Tool::Line);
                "Rectangle" Typed('b') => Command::Tool(Tool::Rectangle);
                "Select" Typed('s') => Command::Tool(Tool::Select);
                "Pan" Typed('h') => Command::Tool(Tool::Pan);
                "Draw with the keyboard" Typed('k') => Edit(E::KeyboardCursor);
            ] "Mirror while drawing" [
                "No mirror" => Edit(E::Mirror(Mirror::Off));
                "Mirror left and right" => Edit(E::Mirror(Mirror::LeftRight));
                "Mirror top and bottom" => Edit(E::Mirror(Mirror::TopBottom));
                "Mirror four ways" => Edit(E::Mirror(Mirror::FourWay));
            ] [
                "Random fill" Typed('u') => Edit(E::RandomFill);
                "Random fill with options…" Ctrl('u') => Show(Form::Soup);
                "Clear everything" Ctrl('k') => Edit(E::Clear);
            ]
        }
        "View" {
            [
                "Zoom in" Typed(']') => View(V::ZoomIn);
                "Zoom out" Typed('[') => View(V::ZoomOut);
                "Fit" Typed('f') => View(V::Fit);
                "Follow" Typed('t') => View(V::Follow);
                "Go to a cell…" Ctrl('l') => Show(Form::GoToCell);
            ] [
                "Grid lines" Typed('g') => View(V::GridLines);
                "Explain view" Typed('n') => View(V::Explain);
                "Light theme" => View(V::LightTheme);
            ] "Colour" [
                "Plain colour" => View(V::Colours(Colours::Plain));
                "Colour by age" => View(V::Colours(Colours::Age));
                "Fading trails" => View(V::Colours(Colours::Trails));
            ] [
                "Side panel" Typed('p') => View(V::SidePanel);
                "Library" Ctrl('1') => View(V::ShowPanel(SidePanel::Library));
                "Inspect" Ctrl('2') => View(V::ShowPanel(SidePanel::Inspect));
                "Rule" Ctrl('3') => View(V::ShowPanel(SidePanel::Rule));
                "Find a pattern" Ctrl('f') => View(V::Find);
            ] [
                "Larger interface" Ctrl('='), Ctrl('+') => View(V::LargerInterface);
                "Smaller interface" Ctrl('-') => View(V::SmallerInterface);
            ]
        }
        "Run" {
            [
                "Play or pause" Typed(' ') => Run(R::PlayPause);
                "Step" Typed('.') => Run(R::Step);
                "Step back" Typed(',') => Run(R::StepBack);
                "Faster" Typed('+'), Typed('=') => Run(R::Faster);
                "Slower" Typed('-') => Run(R::Slower);
            ] [
                "Back to the seed" Typed('r') => Run(R::Reset);
                "Go to generation…" Ctrl('g') => Show(Form::GoToGeneration);
                "Make this the seed" => Run(R::MakeSeed);
                "Pause when it settles" => Run(R::PauseWhenSettled);
            ] "Engine" [
                "Automatic engine" => Run(R::Engine(Engine::Automatic));
                "Tiles only" => Run(R::Engine(Engine::Tiles));
                "HashLife where it can" => Run(R::Engine(Engine::Hashlife));
                "Memory limit…" => Show(Form::Memory);
            ]
        }
        "Analyse" {
            [
                "Identify" Typed('i') => Analyse(AnalyseCommand::Identify);
                "Census" Typed('c') => Analyse(AnalyseCommand::Census);
            ]
        }
        "Help" {
            [
                "Keys and rules" Key("F1"), Typed('?') => Show(Form::Help);
            ]
        }
    }
};

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS
        .iter()
        .flat_map(|menu| menu.groups)
        .flat_map(|group| group.entries)
}

impl Command {
    pub fn for_shortcut(shortcut: Shortcut) -> Option<Self> {
        entries()
            .find(|entry| entry.keys.contains(&shortcut))
            .map(|entry| entry.command)
    }

    pub fn label(self) -> &'static str {
        entries()
            .find(|entry| entry.command == self)
            .map_or("", |entry| entry.label)
    }

    pub fn shortcut(self) -> Option<Shortcut> {
        entries()
            .find(|entry| entry.command == self)?
            .keys
            .first()
            .copied()
    }
}
