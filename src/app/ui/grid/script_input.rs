//! Passes keys and clicks to a script that listens for them, in the format of Golly's `getevent`.

use egui::{Key, Modifiers, PointerButton, Pos2};

use super::viewport::Viewport;
use crate::app::editor::{Command, LayoutCommand, ScriptEvent, WindowCommand};
use crate::app::ui::keys::Free;
use crate::app::ui::{FrameContext, keys};

/// Passes the event to the script, if one is listening. Returns whether the event is consumed, so
/// that the window must ignore it. `pointer` is `None` unless the pointer is over the grid.
pub fn take(
    event: &egui::Event,
    pointer: Option<Pos2>,
    viewport: &Viewport,
    free: Free,
    frame: &mut FrameContext<'_>,
) -> bool {
    if !frame.app.scripts().is_listening() {
        return false;
    }
    let (words, is_taken) = match *event {
        egui::Event::PointerButton {
            button,
            pressed,
            modifiers,
            ..
        } => {
            let name = match button {
                PointerButton::Primary => "left",
                PointerButton::Secondary => "right",
                _ => "middle",
            };
            let click = |at: Pos2| {
                let cell = viewport.camera.cell_at(viewport.position(at));
                format!("click {} {} {name} {}", cell.x, cell.y, held(modifiers))
            };
            let words = match pressed {
                true => pointer.map(click),
                false => (free != Free::None).then(|| format!("mup {name}")),
            };
            // Only a press of the primary button is consumed, so the other buttons still pan.
            (words, pressed && button == PointerButton::Primary)
        }
        egui::Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
            let way = if delta.y > 0.0 { "zoomin" } else { "zoomout" };
            let at = pointer.map(|at| (at - viewport.rect.min) * viewport.pixels_per_point);
            (at.map(|at| format!("{way} {:.0} {:.0}", at.x, at.y)), true)
        }
        egui::Event::Key { .. } | egui::Event::Text(_)
            if matches!(free, Free::All | Free::AllButNavigation) =>
        {
            let command = keys::command_for(event, false, Free::All, frame.app.keymap());
            if command.is_some_and(is_reserved_for_the_window) {
                return false;
            }
            (key_words(event), true)
        }
        _ => return false,
    };
    if let Some(words) = words {
        frame.emit(ScriptEvent::Input(words));
    }
    is_taken
}

fn is_reserved_for_the_window(command: Command) -> bool {
    matches!(
        command,
        Command::Cancel
            | Command::Window(WindowCommand::Quit | WindowCommand::Script(_))
            | Command::Layout(LayoutCommand::Projector)
    )
}

/// Writes a key event as `getevent` reports it. A digit or symbol is taken from the text that it
/// types, and any other key from the key event.
fn key_words(event: &egui::Event) -> Option<String> {
    match event {
        egui::Event::Text(text) => {
            let symbol: char = text.parse().ok()?;
            let is_symbol = symbol.is_ascii_graphic() && !symbol.is_ascii_alphabetic();
            is_symbol.then(|| format!("key {symbol} none"))
        }
        egui::Event::Key {
            key,
            pressed,
            modifiers,
            ..
        } => {
            let name = name_of(*key);
            let is_symbol = name.len() == 1 && !name.starts_with(char::is_alphabetic);
            if !pressed {
                Some(format!("kup {name}"))
            } else if is_symbol && !modifiers.command && !modifiers.ctrl && !modifiers.alt {
                None
            } else {
                Some(format!("key {name} {}", held(*modifiers)))
            }
        }
        _ => None,
    }
}

fn name_of(key: Key) -> String {
    match key {
        Key::Enter => "return".to_owned(),
        Key::Backspace => "delete".to_owned(),
        Key::Minus => "-".to_owned(),
        Key::Quote => "'".to_owned(),
        Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => {
            key.name().to_lowercase()
        }
        _ => key.symbol_or_name().to_lowercase(),
    }
}

fn held(modifiers: Modifiers) -> String {
    let names = [
        (modifiers.alt, "alt"),
        (modifiers.mac_cmd, "cmd"),
        (modifiers.ctrl, "ctrl"),
        (modifiers.shift, "shift"),
    ];
    let held = names.into_iter().filter(|(is_held, _)| *is_held);
    let held: String = held.map(|(_, name)| name).collect();
    if held.is_empty() {
        "none".to_owned()
    } else {
        held
    }
}
