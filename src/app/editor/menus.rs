//! Every command with its name and keys, in one table. It feeds menus, keys, tooltips and help.
//!
//! The settings store the user's own keys under these names, so to rename a command drops its keys.

use petri::Symmetry;

use super::command::*;
use super::shortcut::Shortcut;
use crate::document::Blend;
use crate::storage::settings::{Colours, Engine};

pub struct Entry {
    pub command: Command,
    pub label: &'static str,
    /// Its usual keys. The keymap tells which it has now.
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

impl Menu {
    /// A submenu takes one.
    pub fn rows(&self) -> usize {
        let rows = |group: &Group| group.title.map_or(group.entries.len(), |_| 1);
        self.groups.iter().map(rows).sum()
    }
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
    use Command::{Analyse, Edit, File, Layout, Run, Set, Show, View, Window};
    use Shortcut::{Ctrl, CtrlShift, Key, Shift, Typed};
    use {EditCommand as E, FileCommand as F, RunCommand as R, ViewCommand as V};
    use {LayoutCommand as L, Preference as P, WindowCommand as W};
    menus! {
        "File" {
            [
                "New" Ctrl('n') => Window(W::New);
                "Open…" Ctrl('o') => Window(W::Open);
                "Open as…" CtrlShift('o') => Window(W::OpenAs);
                "Open the clipboard" CtrlShift('v') => Window(W::OpenClipboard);
            ] [
                "Save the seed" Ctrl('s') => File(F::Save);
                "Save the seed as…" CtrlShift('s') => File(F::SaveAs);
            ] [
                "Save this generation as…" Ctrl('e') => File(F::SaveGeneration);
                "Hand in a generation…" Ctrl('h') => Show(Form::HandIn);
            ] "Export" [
                "Numbered board with its counts…" => File(F::Export(Export::Board));
                "Picture of the pattern or selection…" Ctrl('p') => File(F::Export(Export::Png));
                "Picture of the view…" => File(F::Export(Export::ViewPng));
                "Animated GIF…" => Show(Form::Gif);
                "Population as CSV…" => File(F::Export(Export::Populations));
            ] [
                "Name, author and comments…" => Show(Form::About);
            ] "Tabs" [
                "Close the tab" Ctrl('w') => File(F::Close);
                "Reopen a closed tab" CtrlShift('t') => Window(W::ReopenTab);
                "Duplicate the tab" Ctrl('d') => File(F::Duplicate);
                "Next tab" Ctrl('\t') => Window(W::NextTab);
                "Previous tab" CtrlShift('\t') => Window(W::PreviousTab);
                "Move the tab left" => Window(W::MoveTabLeft);
                "Move the tab right" => Window(W::MoveTabRight);
                "Recover unsaved work" => Window(W::Recover);
            ] "Library" [
                "Find a pattern" Ctrl('f') => Layout(L::Find);
                "Browse Golly's collection" => Layout(L::GollysCollection);
                "Save the selection as a stamp…" => Show(Form::Stamp);
                "Add a folder to the library…" => Window(W::AddFolder);
            ] [
                "Quit" Ctrl('q') => Window(W::Quit);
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
                "Paste in place" Ctrl('b') => Edit(E::PasteInPlace);
            ] "Copy as" [
                "Copy as a grid" => Edit(E::CopyAs(CopyAs::Grid));
                "Copy as a list" => Edit(E::CopyAs(CopyAs::List));
                "Copy as RLE" => Edit(E::CopyAs(CopyAs::Rle));
                "Copy as an apgcode" => Edit(E::CopyAs(CopyAs::Apgcode));
            ] "Pasting" [
                "Paste adds cells" => Edit(E::Blend(Blend::Add));
                "Paste replaces the box" => Edit(E::Blend(Blend::Replace));
                "Paste toggles cells" => Edit(E::Blend(Blend::Toggle));
            ] [
                "Select all" Ctrl('a') => Edit(E::SelectAll);
            ] "Selection" [
                "Rotate clockwise" Typed('>') => Edit(E::Turn(Symmetry::CLOCKWISE));
                "Rotate anticlockwise" Typed('<') => Edit(E::Turn(Symmetry::ANTICLOCKWISE));
                "Flip left to right" Typed('x') => Edit(E::Turn(Symmetry::FLIP_X));
                "Flip top to bottom" Typed('y') => Edit(E::Turn(Symmetry::FLIP_Y));
                "Advance only the selection" Typed('a') => Edit(E::AdvanceSelection);
                "Wind the selection back" Shift('a') => Edit(E::RewindSelection);
                "Advance only the outside" Shift('o') => Edit(E::AdvanceOutside);
                "Shift by x, y…" Ctrl('m') => Show(Form::Shift);
                "Shrink to its cells" Shift('s') => Edit(E::ShrinkSelection);
                "Land, or else play or pause" Key("Enter") => Command::Confirm;
                "Cancel" Key("Esc") => Command::Cancel;
            ] "Fill and clear" [
                "Random fill" Typed('u') => Edit(E::RandomFill);
                "Random fill with options…" Ctrl('u') => Show(Form::Soup);
                "Invert" Typed('v') => Edit(E::Invert);
                "Clear inside" Key("Delete"), Key("Backspace") => Edit(E::Delete);
                "Clear outside" Typed('o') => Edit(E::ClearOutside);
                "Clear everything" CtrlShift('k') => Edit(E::Clear);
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
            ]
        }
        "View" {
            [
                "Zoom in" Typed(']') => View(V::ZoomIn);
                "Zoom out" Typed('[') => View(V::ZoomOut);
                "Fit" Typed('f') => View(V::Fit);
                "Fit the selection" Shift('f') => View(V::FitSelection);
                "Follow" Typed('t') => View(V::Follow);
                "Go to a cell…" Ctrl('l') => Show(Form::GoToCell);
            ] [
                "Grid lines" Typed('g') => Set(P::GridLines);
                "Explain view" Typed('n') => Layout(L::Explain);
                "Rulers" Shift('g') => Layout(L::Rulers);
                "Full screen, for a projector" Key("F11") => Layout(L::Projector);
            ] "Side panel" [
                "Show the side panel" Typed('p') => Set(P::SidePanel);
                "Library" Ctrl('1') => Layout(L::ShowPanel(SidePanel::Library));
                "Inspect" Ctrl('2') => Layout(L::ShowPanel(SidePanel::Inspect));
                "Rule" Ctrl('3') => Layout(L::ShowPanel(SidePanel::Rule));
                "Text" Ctrl('4') => Layout(L::ShowPanel(SidePanel::Text));
                "Finds" Ctrl('5') => Layout(L::ShowPanel(SidePanel::Finds));
            ] "Colour" [
                "Plain colour" => Set(P::Colours(Colours::Plain));
                "Colour by age" => Set(P::Colours(Colours::Age));
                "Fading trails" => Set(P::Colours(Colours::Trails));
            ] "Interface" [
                "Light theme" => Set(P::LightTheme);
                "Larger interface" Ctrl('='), Ctrl('+') => Set(P::LargerInterface);
                "Smaller interface" Ctrl('-') => Set(P::SmallerInterface);
                "Scrolling pans" => Set(P::ScrollPans);
            ]
        }
        "Run" {
            [
                "Play or pause" Typed(' ') => Run(R::PlayPause);
                "Step" Typed('.') => Run(R::Step);
                "Step back" Typed(',') => Run(R::StepBack);
                "Step size…" Ctrl('j') => Show(Form::StepSize);
                "Faster" Typed('+'), Typed('=') => Run(R::Faster);
                "Slower" Typed('-') => Run(R::Slower);
            ] [
                "Back to the seed" Typed('r') => Run(R::Reset);
                "Back to my last edit" Shift('r') => Run(R::BackToLastEdit);
                "Go to generation…" Ctrl('g') => Show(Form::GoToGeneration);
                "Make this the seed" => Run(R::MakeSeed);
                "Pause when it settles" => Set(P::PauseWhenSettled);
            ] "Rule and marks" [
                "Show the trail (History)" Shift('h') => Command::Rule(RuleCommand::ShowTrail);
                "Clear the trail" Shift('t') => Command::Rule(RuleCommand::ClearTrail);
                "Drop all marks" Shift('m') => Command::Rule(RuleCommand::DropMarks);
                "Random rule" Shift('u') => Command::Rule(RuleCommand::Random);
            ] "Engine" [
                "Automatic engine" => Set(P::Engine(Engine::Automatic));
                "Tiles only" => Set(P::Engine(Engine::Tiles));
                "HashLife where it can" => Set(P::Engine(Engine::Hashlife));
                "Memory limit…" => Show(Form::Memory);
            ] "Scripts" [
                "Run a Lua script…" CtrlShift('l') => Window(W::Script(ScriptCommand::Choose));
                "Run the script again" CtrlShift('r') => Window(W::Script(ScriptCommand::Again));
                "Stop the script" => Window(W::Script(ScriptCommand::Stop));
                "Keep a failed script's changes" => Window(W::Script(ScriptCommand::KeepChanges));
                "Script console" => Window(W::Script(ScriptCommand::Console));
                "Example script: count soups" => Window(W::Script(ScriptCommand::Example(0)));
                "Example script: collide gliders" => Window(W::Script(ScriptCommand::Example(1)));
                "Example script: aim gliders" => Window(W::Script(ScriptCommand::Example(2)));
            ]
        }
        "Analyse" {
            [
                "Identify" Typed('i') => Analyse(AnalyseCommand::Identify);
                "Census" Typed('c') => Analyse(AnalyseCommand::Census);
            ] [
                "Vary a spaceship" Shift('v') => Analyse(AnalyseCommand::Vary);
                "Snap to a spaceship's lane" Typed('m') => Edit(E::Snap);
                "Show the outcome while placing" => Set(P::Outcomes);
            ] [
                "Compare with an answer or a tab…" Shift('c') => Show(Form::Compare);
                "Predict the next generation" Shift('n') => Command::Check(CheckCommand::Predict);
            ] [
                "Search random soups" CtrlShift('u') => Command::Search(SearchCommand::Start);
                "Stop the search" => Command::Search(SearchCommand::Stop);
            ]
        }
        "Help" {
            [
                "Find a command…" Ctrl('k') => Show(Form::Commands);
                "Keys and rules" Key("F1"), Typed('?') => Show(Form::Help);
                "Change the keys…" => Show(Form::Keys);
                "Take the tour" => Command::Tour(TourCommand::Start);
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
    pub fn named(name: &str) -> Option<Self> {
        let found = entries().find(|entry| entry.label.trim_end_matches('…') == name);
        found.map(|entry| entry.command)
    }

    pub fn label(self) -> &'static str {
        entries()
            .find(|entry| entry.command == self)
            .map_or("", |entry| entry.label)
    }

    /// Its label, without the dots that promise a dialog.
    pub fn name(self) -> &'static str {
        self.label().trim_end_matches('…')
    }
}
