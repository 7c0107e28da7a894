//! From miniquad's input to egui's. Events come from a subscriber, since polling loses quick clicks.

use std::collections::VecDeque;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, pos2, vec2};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::clipboard::Clipboard;

const BUTTONS: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

pub struct Input {
    subscriber: usize,
    pending: VecDeque<Event>,
    modifiers: Modifiers,
    pixels_per_point: f32,
    cursor: egui::CursorIcon,
}

impl Input {
    pub fn new() -> Self {
        Self {
            subscriber: register_input_subscriber(),
            pending: VecDeque::new(),
            modifiers: Modifiers::NONE,
            pixels_per_point: 1.0,
            cursor: egui::CursorIcon::Default,
        }
    }

    pub fn take(
        &mut self,
        context: &egui::Context,
        scale: f32,
        time: f64,
        clipboard: &Clipboard,
    ) -> egui::RawInput {
        self.pixels_per_point = window::dpi_scale() * scale;
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
        self.drop_false_releases();
        // A key that may open or close a dialog ends the frame's share, so that what is typed next
        // goes to the right place however slow frames are.
        let moves_focus = |event: &Event| matches!(event, Event::Key { key, pressed: true, modifiers, .. } if modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab));
        let count = self
            .pending
            .iter()
            .position(moves_focus)
            .map_or(self.pending.len(), |at| at + 1);
        let is_typing = context.text_edit_focused();
        let events = self.pending.drain(..count).map(|event| match event {
            Event::Key {
                key: Key::C,
                pressed: true,
                modifiers,
                ..
            } if is_typing && modifiers.command => Event::Copy,
            Event::Key {
                key: Key::X,
                pressed: true,
                modifiers,
                ..
            } if is_typing && modifiers.command => Event::Cut,
            Event::Key {
                key: Key::V,
                pressed: true,
                modifiers,
                ..
            } if is_typing && modifiers.command => {
                Event::Paste(clipboard.get().unwrap_or_default())
            }
            other => other,
        });
        let (width, height) = window::screen_size();
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Pos2::ZERO,
                vec2(width, height) / self.pixels_per_point,
            )),
            max_texture_side: Some(8192),
            time: Some(time),
            events: events.collect(),
            ..egui::RawInput::default()
        };
        input
            .viewports
            .entry(input.viewport_id)
            .or_default()
            .native_pixels_per_point = Some(self.pixels_per_point);
        input
    }

    /// Dragging out of the window and back is reported as a release, with the button still down.
    fn drop_false_releases(&mut self) {
        for (_, ours) in BUTTONS
            .into_iter()
            .filter(|(theirs, _)| macroquad::input::is_mouse_button_down(*theirs))
        {
            while let Some(last) = self.pending.iter().rposition(
                |event| matches!(event, Event::PointerButton { button, .. } if *button == ours),
            ) && matches!(
                self.pending[last],
                Event::PointerButton { pressed: false, .. }
            ) {
                self.pending.remove(last);
            }
        }
    }

    pub fn has_more(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn apply(&mut self, output: egui::PlatformOutput, clipboard: &Clipboard) {
        for command in output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                clipboard.set(text);
            }
        }
        if std::mem::replace(&mut self.cursor, output.cursor_icon) != output.cursor_icon {
            window::set_mouse_cursor(match output.cursor_icon {
                egui::CursorIcon::Text => miniquad::CursorIcon::Text,
                egui::CursorIcon::Crosshair => miniquad::CursorIcon::Crosshair,
                egui::CursorIcon::Move => miniquad::CursorIcon::Move,
                egui::CursorIcon::PointingHand => miniquad::CursorIcon::Pointer,
                egui::CursorIcon::ResizeHorizontal => miniquad::CursorIcon::EWResize,
                _ => miniquad::CursorIcon::Default,
            });
        }
    }

    fn point(&self, x: f32, y: f32) -> Pos2 {
        pos2(x, y) / self.pixels_per_point
    }

    fn button(&mut self, button: MouseButton, pressed: bool, x: f32, y: f32) {
        let Some((_, button)) = BUTTONS.into_iter().find(|(theirs, _)| *theirs == button) else {
            return;
        };
        self.pending.push_back(Event::PointerButton {
            pos: self.point(x, y),
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }

    fn set_modifiers(&mut self, held: KeyMods) {
        let is_mac = cfg!(target_os = "macos");
        let modifiers = Modifiers {
            alt: held.alt,
            ctrl: held.ctrl,
            shift: held.shift,
            mac_cmd: is_mac && held.logo,
            command: is_command(held),
        };
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.pending.push_back(Event::ModifiersChanged(modifiers));
        }
    }

    fn key(&mut self, code: KeyCode, mut held: KeyMods, pressed: bool, repeat: bool) {
        // X11 reports the modifiers as they were before the key itself.
        match code {
            KeyCode::LeftShift | KeyCode::RightShift => held.shift = pressed,
            KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = pressed,
            KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = pressed,
            KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = pressed,
            _ => {}
        }
        self.set_modifiers(held);
        // Apart from these, the two libraries call their keys the same.
        let name = format!("{code:?}");
        let name = name
            .trim_start_matches("Key")
            .trim_start_matches("Kp")
            .replace("Subtract", "Minus")
            .replace("Add", "Plus");
        if let Some(key) = Key::from_name(&name) {
            self.pending.push_back(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat,
                modifiers: self.modifiers,
            });
        }
    }
}

/// On Windows, AltGr comes as Ctrl and Alt together, and types a character.
fn is_command(held: KeyMods) -> bool {
    if cfg!(target_os = "macos") {
        held.logo
    } else {
        held.ctrl && !held.alt
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.pending
            .push_back(Event::PointerMoved(self.point(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let (unit, delta) = match std::env::consts::OS {
            "windows" => (MouseWheelUnit::Line, vec2(x, y) / 120.0),
            "macos" => (MouseWheelUnit::Point, vec2(x, y) * 2.0),
            _ => (MouseWheelUnit::Line, vec2(x, y)),
        };
        self.pending.push_back(Event::MouseWheel {
            unit,
            delta,
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: self.modifiers,
        });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, true, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, false, x, y);
    }

    fn char_event(&mut self, character: char, held: KeyMods, repeat: bool) {
        // macOS sends its function keys as private characters.
        let is_text = !character.is_control()
            && !('\u{f700}'..='\u{f8ff}').contains(&character)
            && !is_command(held);
        // Holding Space must not flicker between play and pause.
        if is_text && !(repeat && character == ' ') {
            self.pending.push_back(Event::Text(character.to_string()));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, repeat: bool) {
        self.key(code, held, true, repeat);
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.key(code, held, false, false);
    }

    /// This is also how the loss of focus is reported. Keys then come up unseen.
    fn window_minimized_event(&mut self) {
        self.set_modifiers(KeyMods::default());
        self.pending.push_back(Event::WindowFocused(false));
    }

    fn window_restored_event(&mut self) {
        self.pending.push_back(Event::WindowFocused(true));
    }
}
