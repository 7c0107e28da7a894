//! From keys to commands.

use egui::{Key, Ui};

use crate::app::editor::{App, Command, EditCommand, RunCommand, Shortcut};

/// Which keys are not spoken for by a widget. It is taken before the widgets run, since the key
/// that closes a menu or leaves a field must not also act on the grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Free {
    None,
    /// Text is being typed.
    MostWithCtrl,
    /// A control has the keyboard, and takes Space, Enter, Esc and the arrows.
    AllButNavigation,
    All,
}

pub fn are_free(ui: &Ui, app: &App) -> Free {
    // egui drops the focus on Esc before the frame begins, so the last frame's is remembered.
    let had_focus = ui.data(|data| data.get_temp(egui::Id::NULL).unwrap_or(false));
    if app.dialog().is_some() || ui.ctx().any_popup_open() {
        Free::None
    } else if ui.ctx().text_edit_focused() {
        Free::MostWithCtrl
    } else if had_focus {
        Free::AllButNavigation
    } else {
        Free::All
    }
}

/// To be called once the widgets have run.
pub fn remember_focus(ui: &Ui) {
    let has_focus = ui.memory(|memory| memory.focused().is_some());
    ui.data_mut(|data| data.insert_temp(egui::Id::NULL, has_focus));
}

pub fn command_for(event: &egui::Event, has_shift: bool, free: Free) -> Option<Command> {
    let (shortcut, is_repeat) = match event {
        egui::Event::Text(text) => {
            let letter = text.chars().next()?.to_ascii_lowercase();
            // A capital alone may come from Caps Lock.
            let is_shifted = has_shift && Command::for_shortcut(Shortcut::Shift(letter)).is_some();
            if is_shifted {
                (Shortcut::Shift(letter), false)
            } else {
                (Shortcut::Typed(letter), false)
            }
        }
        egui::Event::Key {
            key,
            pressed: true,
            modifiers,
            repeat,
            ..
        } => {
            let arrow = [
                (Key::ArrowLeft, -1, 0),
                (Key::ArrowRight, 1, 0),
                (Key::ArrowUp, 0, -1),
                (Key::ArrowDown, 0, 1),
            ]
            .into_iter()
            .find(|arrow| arrow.0 == *key);
            if let Some((_, dx, dy)) = arrow {
                return (free == Free::All).then_some(Command::Arrow {
                    dx,
                    dy,
                    is_large: modifiers.shift,
                });
            }
            let letter = match key {
                Key::Minus => Some('-'),
                _ => key
                    .symbol_or_name()
                    .parse::<char>()
                    .ok()
                    .map(|letter| letter.to_ascii_lowercase()),
            };
            let shortcut = match (letter, modifiers.command) {
                _ if *key == Key::Tab && modifiers.ctrl && modifiers.shift => {
                    Shortcut::CtrlShift('\t')
                }
                _ if *key == Key::Tab && modifiers.ctrl => Shortcut::Ctrl('\t'),
                (Some(letter), true) if modifiers.shift && letter.is_alphabetic() => {
                    Shortcut::CtrlShift(letter)
                }
                (Some(letter), true) => Shortcut::Ctrl(letter),
                _ => Shortcut::Key(if *key == Key::Escape {
                    "Esc"
                } else {
                    key.name()
                }),
            };
            (shortcut, *repeat)
        }
        _ => return None,
    };
    let command = Command::for_shortcut(shortcut)?;
    let is_text_editing = matches!(
        command,
        Command::Edit(
            EditCommand::Undo
                | EditCommand::Redo
                | EditCommand::Cut
                | EditCommand::Copy
                | EditCommand::Paste
                | EditCommand::SelectAll
                | EditCommand::Clear
        )
    );
    let is_free = match free {
        Free::None => false,
        Free::MostWithCtrl => {
            matches!(
                shortcut,
                Shortcut::Ctrl(_) | Shortcut::CtrlShift(_) | Shortcut::Key("F1" | "F11")
            ) && !is_text_editing
                && !matches!(shortcut, Shortcut::Ctrl('u' | 'w' | 'b'))
        }
        Free::AllButNavigation => !matches!(
            command,
            Command::Confirm | Command::Cancel | Command::Run(RunCommand::PlayPause)
        ),
        Free::All => true,
    };
    (is_free && !(is_repeat && command == Command::Confirm)).then_some(command)
}
