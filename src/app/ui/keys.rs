//! Turns key presses into commands, unless a widget needs those keys.

use egui::{Key, Popup, Ui};

use super::FrameContext;
use crate::app::editor::{App, Command, EditCommand, Keymap, RunCommand, Shortcut, TabCommand};

/// The keys that no widget claims. This is decided before the widgets run, since the key that
/// closes a menu or leaves a field must not also act on the grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Free {
    /// A dialog or a menu is open.
    None,
    /// Text is being typed. [`take_from_field`] handles the few keys that are still commands.
    Typing,
    /// A control has the keyboard, and takes Space, Enter, Esc and the arrows.
    AllButNavigation,
    All,
}

pub fn are_free(ui: &Ui, app: &App) -> Free {
    // egui drops the focus on Esc before the frame begins, so the previous frame's focus is used.
    let had_focus = ui.data(|data| data.get_temp(egui::Id::NULL).unwrap_or(false));
    if app.dialog().is_some() || Popup::is_any_open(ui.ctx()) {
        Free::None
    } else if ui.ctx().text_edit_focused() {
        Free::Typing
    } else if had_focus {
        Free::AllButNavigation
    } else {
        Free::All
    }
}

/// Stops Tab from moving the focus to a control, if Tab is bound to a command. Shift+Tab still
/// moves the focus.
pub fn claim_tab(ui: &Ui, keymap: &Keymap) {
    let tab = Shortcut::Typed('\t');
    let is_tab = |event: &egui::Event| shortcut_for(event, false) == Some(tab);
    if keymap.command(tab).is_some() && ui.input(|input| input.events.iter().any(is_tab)) {
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
}

/// Records whether a control has the focus, for [`are_free`] in the next frame. Call it once the
/// widgets have run.
pub fn remember_focus(ui: &Ui) {
    let has_focus = ui.memory(|memory| memory.focused().is_some());
    ui.data_mut(|data| data.insert_temp(egui::Id::NULL, has_focus));
}

/// Acts on the shortcuts that work while text is typed, and hides them from the field. Otherwise
/// egui would act on them too, and Ctrl+K would delete the rest of the line.
pub fn take_from_field(ui: &Ui, frame: &mut FrameContext<'_>) {
    let keymap = frame.app.keymap();
    let command_for = |event: &egui::Event| {
        let key = shortcut_for(event, false).filter(|key| !edits_text(*key))?;
        let command = keymap.command(key)?;
        let is_for_the_text = matches!(
            command,
            Command::Tab(TabCommand::Edit(
                EditCommand::Undo | EditCommand::Redo | EditCommand::Clear
            ))
        );
        (!is_for_the_text).then_some(command)
    };
    ui.input_mut(|input| {
        input.events.retain(|event| match command_for(event) {
            Some(command) => {
                frame.command(command);
                false
            }
            None => true,
        });
    });
}

fn edits_text(key: Shortcut) -> bool {
    match key {
        Shortcut::Ctrl(letter) => "abcuvwxyz".contains(letter),
        Shortcut::CtrlShift(letter) => letter == 'z',
        Shortcut::Key(name) | Shortcut::ShiftKey(name) => !name.starts_with('F'),
        Shortcut::Typed(_) | Shortcut::Shift(_) => true,
    }
}

/// Returns the shortcut that the event stands for. A text event has no modifiers, and a capital may
/// come from Caps Lock, so `has_shift` says whether Shift is held.
pub fn shortcut_for(event: &egui::Event, has_shift: bool) -> Option<Shortcut> {
    let typed = |character: char| {
        if has_shift && (character.is_ascii_alphabetic() || character == ' ') {
            Shortcut::Shift(character.to_ascii_lowercase())
        } else {
            Shortcut::Typed(character.to_ascii_lowercase())
        }
    };
    let (key, modifiers, is_repeat) = match event {
        egui::Event::Text(text) => return text.chars().next().map(typed),
        egui::Event::Key {
            key,
            pressed: true,
            modifiers,
            repeat,
            ..
        } => (*key, modifiers, *repeat),
        _ => return None,
    };
    let character = match key {
        Key::Minus => Some('-'),
        Key::Space => Some(' '),
        Key::Tab => Some('\t'),
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => return None,
        _ => key.symbol_or_name().to_lowercase().parse().ok(),
    };
    let has_ctrl = match key {
        Key::Tab => modifiers.ctrl,
        _ => modifiers.command,
    };
    match character {
        Some(letter)
            if has_ctrl && modifiers.shift && (letter.is_alphabetic() || letter == '\t') =>
        {
            Some(Shortcut::CtrlShift(letter))
        }
        Some(character) if has_ctrl => Some(Shortcut::Ctrl(character)),
        // A held Space sends text only once, so its repeats are taken from the key events.
        Some(' ') if is_repeat => Some(typed(' ')),
        Some('\t') if !modifiers.shift => Some(Shortcut::Typed('\t')),
        Some(_) => None,
        None if key == Key::Escape => Shortcut::named("Esc", modifiers.shift),
        None => Shortcut::named(key.name(), modifiers.shift),
    }
}

fn arrow_for(event: &egui::Event) -> Option<Command> {
    let egui::Event::Key {
        key,
        pressed: true,
        modifiers,
        ..
    } = event
    else {
        return None;
    };
    let (dx, dy) = match key {
        Key::ArrowLeft => (-1, 0),
        Key::ArrowRight => (1, 0),
        Key::ArrowUp => (0, -1),
        Key::ArrowDown => (0, 1),
        _ => return None,
    };
    let is_large = modifiers.shift;
    Some(Command::Tab(TabCommand::Arrow { dx, dy, is_large }))
}

pub fn command_for(
    event: &egui::Event,
    has_shift: bool,
    free: Free,
    keymap: &Keymap,
) -> Option<Command> {
    let Some(key) = shortcut_for(event, has_shift) else {
        return arrow_for(event).filter(|_| free == Free::All);
    };
    let command = keymap
        .command(key)
        .or_else(|| keymap.command(key.without_shift()))?;
    let is_free = match free {
        Free::None | Free::Typing => false,
        Free::AllButNavigation => !matches!(
            key.without_shift(),
            Shortcut::Typed(' ' | '\t') | Shortcut::Key("Enter" | "Esc")
        ),
        Free::All => true,
    };
    let would_flicker = matches!(event, egui::Event::Key { repeat: true, .. })
        && matches!(
            command,
            Command::Tab(TabCommand::Confirm | TabCommand::Run(RunCommand::PlayPause))
        );
    (is_free && !would_flicker).then_some(command)
}
