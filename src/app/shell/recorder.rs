//! Recording the input that miniquad has reported since the last frame. The input comes through a
//! subscriber, since polling loses quick clicks.

use egui::{Pos2, Vec2, pos2, vec2};
use macroquad::input::utils::repeat_all_miniquad_input;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::keyboard::{KeyDetails, Keystroke};
use super::system;

/// One input event from miniquad. Positions are in pixels.
pub enum Report {
    Moved(Pos2),
    Pressed(MouseButton, Pos2),
    Released(MouseButton, Pos2),
    /// The pointer has come into the window with no button down.
    Entered,
    Wheel(Vec2),
    KeyDown(Keystroke),
    KeyUp(KeyCode, KeyMods),
    Focused(bool),
}

pub fn take(subscriber: usize, window: &system::NativeWindow) -> Vec<Report> {
    let mut recorder = Recorder {
        window,
        reports: Vec::new(),
        early_character: None,
    };
    repeat_all_miniquad_input(&mut recorder, subscriber);
    let mut reports = recorder.reports;
    for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
        if macroquad::input::is_mouse_button_down(button) {
            drop_false_releases(&mut reports, button);
        }
    }
    reports
}

/// Drops the releases of a button that is still down. Dragging out of the window and back is
/// wrongly reported as a release.
fn drop_false_releases(reports: &mut Vec<Report>, held: MouseButton) {
    let last_press = reports
        .iter()
        .rposition(|report| matches!(report, Report::Pressed(button, _) if *button == held));
    let mut later = reports.split_off(last_press.unwrap_or(0));
    later.retain(|report| !matches!(report, Report::Released(button, _) if *button == held));
    reports.append(&mut later);
}

struct Recorder<'a> {
    window: &'a system::NativeWindow,
    reports: Vec<Report>,
    early_character: Option<char>,
}

impl EventHandler for Recorder<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.reports.push(Report::Moved(pos2(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.reports.push(Report::Wheel(vec2(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.reports.push(Report::Pressed(button, pos2(x, y)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        // macroquad reports that the pointer has entered as a release of an unknown button. The
        // entries that the waker fakes have a negative x, and are ignored.
        if button != MouseButton::Unknown {
            self.reports.push(Report::Released(button, pos2(x, y)));
        } else if x >= 0.0 {
            self.reports.push(Report::Entered);
        }
    }

    fn char_event(&mut self, character: char, held: KeyMods, is_repeat: bool) {
        if system::CHARACTER_PRECEDES_KEY {
            self.early_character = Some(character);
        } else if let Some(Report::KeyDown(stroke)) = self.reports.last_mut()
            && stroke.character.is_none()
        {
            stroke.character = Some(character);
        } else {
            // An input method, or a dead key, can type several characters with one key.
            self.reports.push(Report::KeyDown(Keystroke {
                code: KeyCode::Unknown,
                character: Some(character),
                details: KeyDetails::default(),
                held,
                is_repeat,
            }));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, held: KeyMods, is_repeat: bool) {
        self.reports.push(Report::KeyDown(Keystroke {
            code,
            character: self.early_character.take(),
            details: self.window.next_key().unwrap_or_default(),
            held,
            is_repeat,
        }));
    }

    fn key_up_event(&mut self, code: KeyCode, held: KeyMods) {
        self.reports.push(Report::KeyUp(code, held));
    }

    /// This is also how the loss of focus is reported.
    fn window_minimized_event(&mut self) {
        self.reports.push(Report::Focused(false));
    }

    fn window_restored_event(&mut self) {
        self.reports.push(Report::Focused(true));
    }
}
