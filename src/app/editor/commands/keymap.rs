//! The keymap says which command each key gives. It starts from Petri's default keys, applies a
//! preset to them, and then applies the user's own changes.
//!
//! Each of the three maps keys to commands, so no key can do two things.

use super::command::*;
use super::own_script::OwnScript;
use super::shortcut::Shortcut;
use super::table::entries;
use crate::app::editor::SidePanel;
use crate::storage::settings::{KeyPreset, Keys};

/// Golly's default keys, where they differ from Petri's and Petri has the command. The last rows
/// give a new key to each of Petri's commands that would otherwise be left without a key.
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
        (Key("F3"), Tab(TabCommand::Tool(Tool::Pick))),
        (Key("F6"), Tab(TabCommand::Find(FindCommand::Next))),
        (ShiftKey("F6"), Tab(TabCommand::Find(FindCommand::Previous))),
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
        (Shift('e'), Tab(TabCommand::Debug(DebugCommand::Damage))),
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
    /// Gives the key to the command, and takes it from any command that had it.
    Bind(Shortcut, Command),
    Unbind(Shortcut),
    /// Changes the preset, and keeps the user's own keys.
    UsePreset(KeyPreset),
    /// Drops the user's own keys.
    Reset,
}

pub struct Keymap {
    /// The keys and their commands. If a command has several keys, the key to show comes first.
    bindings: Vec<(Shortcut, Command)>,
}

impl Keymap {
    /// Builds the keymap from the settings. An unknown key or command is skipped, since it may come
    /// from a later version.
    pub fn new(keys: &Keys) -> Self {
        let mut keymap = Self::of_preset(keys.preset);
        for (key, name) in &keys.own {
            let Some(key) = Shortcut::from_stored(key) else {
                continue;
            };
            match name.as_deref().map(command_with_id) {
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

    /// Returns the key to show for a command. Play falls back on Enter, which also plays and
    /// pauses.
    pub fn key(&self, command: Command) -> Option<Shortcut> {
        let plays = command == Command::from(RunCommand::PlayPause);
        let own = self.keys(command).next();
        own.or(plays.then_some(Shortcut::Key("Enter")))
    }

    /// Returns the words with which a message refers to the command: its key, or else its name in
    /// quotes.
    pub fn mention(&self, command: Command) -> String {
        match self.key(command) {
            Some(key) => key.to_string(),
            None => format!("“{}”", command.name()),
        }
    }
}

impl KeyChange {
    /// Records the change in the settings. Only differences from the preset are stored, so the user
    /// still gets any default keys that later versions add.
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
            keys.own.insert(key.stored(), command.and_then(id_of));
        }
    }
}

/// Returns the command that the settings store under this name. A script keeps its key even while
/// its file is away.
fn command_with_id(id: &str) -> Option<Command> {
    match OwnScript::with_id(id) {
        Some(script) => Some(ScriptCommand::Own(script).into()),
        None => Command::with_id(id),
    }
}

fn id_of(command: Command) -> Option<String> {
    match command {
        Command::Window(WindowCommand::Script(ScriptCommand::Own(script))) => Some(script.id()),
        _ => command.entry().map(|entry| entry.id.to_owned()),
    }
}
