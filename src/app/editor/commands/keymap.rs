//! Which key does what: the usual keys, then a preset's, and then the user's own.
//!
//! Each layer is a map from keys to commands, so no key can do two things.

use super::command::*;
use super::shortcut::Shortcut;
use super::table::entries;
use crate::app::editor::SidePanel;
use crate::storage::settings::{KeyPreset, Keys};

/// Golly's usual keys, where they differ from Petri's and Petri has the command. Those of Petri's
/// commands that lose their only key to one get another at the end.
const GOLLY: &[(Shortcut, Command)] = {
    use Command::{Layout, Set, Tab, Window};
    use SelectionCommand as Sel;
    use Shortcut::{Ctrl, CtrlShift, Key, Shift, ShiftKey, Typed};
    use TabCommand::{Analyse, Edit, Run, Selection, Show, View};
    use {EditCommand as E, ViewCommand as V};
    &[
        (Typed(' '), Tab(Run(RunCommand::NextGeneration))),
        (Typed('\t'), Tab(Run(RunCommand::Step))),
        (Ctrl(' '), Tab(Selection(Sel::AdvanceSelection))),
        (Shift(' '), Tab(Selection(Sel::AdvanceOutside))),
        (Ctrl('r'), Tab(Run(RunCommand::Reset))),
        (Typed('_'), Tab(Run(RunCommand::Slower))),
        (CtrlShift('o'), Window(WindowCommand::OpenClipboard)),
        (Typed('z'), Tab(Edit(E::Undo))),
        (Shift('z'), Tab(Edit(E::Redo))),
        (Typed('v'), Tab(Edit(E::Paste))),
        (Typed('a'), Tab(Selection(Sel::SelectAll))),
        (Typed('k'), Command::Cancel),
        (Typed('s'), Tab(Selection(Sel::ShrinkSelection))),
        (Shift('s'), Tab(Show(Form::Shift))),
        (ShiftKey("Delete"), Tab(Selection(Sel::ClearOutside))),
        (Ctrl('5'), Tab(Selection(Sel::RandomFill))),
        (Key("F2"), Tab(TabCommand::Tool(Tool::Draw))),
        (Key("F4"), Tab(TabCommand::Tool(Tool::Select))),
        (Key("F5"), Tab(TabCommand::Tool(Tool::Pan))),
        (Ctrl('f'), Tab(View(V::Fit))),
        (CtrlShift('f'), Tab(View(V::FitSelection))),
        (Ctrl('t'), Tab(View(V::Follow))),
        (Ctrl('['), Tab(View(V::ZoomOut))),
        (Ctrl(']'), Tab(View(V::ZoomIn))),
        (Typed('l'), Set(Preference::GridLines)),
        (Ctrl('l'), Set(Preference::GridLines)),
        (Typed('b'), Set(Preference::LightTheme)),
        (Typed('i'), Tab(Show(Form::About))),
        (Ctrl('i'), Tab(Show(Form::About))),
        (Typed('h'), Tab(Show(Form::Help))),
        (Shift('i'), Tab(Analyse(AnalyseCommand::Identify))),
        (Shift('l'), Tab(TabCommand::Tool(Tool::Line))),
        (Shift('b'), Tab(TabCommand::Tool(Tool::Rectangle))),
        (Shift('d'), Tab(Selection(Sel::KeyboardCursor))),
        (Shift('x'), Tab(Selection(Sel::Invert))),
        (Typed('/'), Layout(LayoutCommand::Find)),
        (CtrlShift('g'), Tab(Show(Form::GoToCell))),
        (
            Ctrl('6'),
            Layout(LayoutCommand::ShowPanel(SidePanel::Finds)),
        ),
        (CtrlShift('a'), Window(WindowCommand::OpenAs)),
    ]
};

#[derive(Clone, Copy, Debug)]
pub enum KeyChange {
    /// The key leaves whichever command had it.
    Bind(Shortcut, Command),
    Unbind(Shortcut),
    /// The user's own keys stay.
    UsePreset(KeyPreset),
    /// Drops the user's own keys.
    Reset,
}

pub struct Keymap {
    /// Of a command's keys, the one to show comes first.
    bindings: Vec<(Shortcut, Command)>,
}

impl Keymap {
    /// A key or a command that is not known, perhaps from a later version, is passed over.
    pub fn new(keys: &Keys) -> Self {
        let mut keymap = Self::of_preset(keys.preset);
        for (key, name) in &keys.own {
            let Some(key) = Shortcut::from_stored(key) else {
                continue;
            };
            match name.as_deref().map(Command::with_id) {
                Some(Some(command)) => keymap.set(key, Some(command)),
                Some(None) => {}
                None => keymap.set(key, None),
            }
        }
        keymap
    }

    fn of_preset(preset: KeyPreset) -> Self {
        let usual = entries().flat_map(|entry| entry.keys.iter().map(|key| (*key, entry.command)));
        let mut keymap = Self {
            bindings: usual.collect(),
        };
        if preset == KeyPreset::Golly {
            for &(key, command) in GOLLY.iter().rev() {
                keymap.set(key, Some(command));
            }
        }
        keymap
    }

    fn set(&mut self, key: Shortcut, command: Option<Command>) {
        if key.is_fixed() {
            return;
        }
        self.bindings.retain(|(bound, _)| *bound != key);
        if let Some(command) = command {
            self.bindings.insert(0, (key, command));
        }
        self.bindings.sort_by_key(|(key, _)| !key.is_fixed());
    }

    pub fn command(&self, key: Shortcut) -> Option<Command> {
        let found = self.bindings.iter().find(|(bound, _)| *bound == key);
        found.map(|(_, command)| *command)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Shortcut> {
        let bindings = self.bindings.iter();
        bindings.filter_map(move |(key, bound)| (*bound == command).then_some(*key))
    }

    /// The one to show. Enter plays and pauses too, where no other key does.
    pub fn key(&self, command: Command) -> Option<Shortcut> {
        let plays = command == Command::from(RunCommand::PlayPause);
        let own = self.keys(command).next();
        own.or(plays.then_some(Shortcut::Key("Enter")))
    }

    /// How a sentence tells the user to do it: by its key, or else by its name in the menus.
    pub fn mention(&self, command: Command) -> String {
        match self.key(command) {
            Some(key) => key.to_string(),
            None => format!("“{}”", command.name()),
        }
    }
}

impl KeyChange {
    /// Only what differs from the preset is kept, so keys that later versions add still arrive.
    pub fn apply(self, keys: &mut Keys) {
        let (key, command) = match self {
            Self::Bind(key, command) => (key, Some(command)),
            Self::Unbind(key) => (key, None),
            Self::UsePreset(preset) => return keys.preset = preset,
            Self::Reset => return keys.own.clear(),
        };
        if key.is_fixed() || Keymap::of_preset(keys.preset).command(key) == command {
            keys.own.remove(&key.stored());
        } else {
            let name = command
                .and_then(Command::entry)
                .map(|entry| entry.id.to_owned());
            keys.own.insert(key.stored(), name);
        }
    }
}
