//! Translating miniquad's input into egui's. The events are queued, and each run of the panels gets
//! as many as egui can safely handle together, which is called a share.

use std::collections::{HashMap, VecDeque};

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Vec2};
use macroquad::input::utils::register_input_subscriber;
use macroquad::miniquad::{self, KeyCode, MouseButton};

use super::clipboard::Clipboard;
use super::keyboard::{Composer, Keystroke, mac_stand_in, modifiers_after};
use super::recorder::{self, Report};
use super::system::{self, Gesture, PointerState};

const IS_MAC: bool = cfg!(target_os = "macos");

/// A dialog is measured in one run of the panels, takes the keyboard in the next, and selects its
/// text in the third.
const RUNS_TO_OPEN_DIALOG: u8 = 3;

/// The state of the app that affects how a frame's input is translated.
pub struct Situation {
    pub interface_scale: f32,
    pub time: f64,
    pub has_dialog: bool,
    pub is_typing: bool,
}

enum Pending {
    Event(Event),
    /// Typed text, and the Latin character that it counts as outside a text field, if it has one.
    Text(String, Option<char>),
}

pub struct Input {
    subscriber: usize,
    pending: VecDeque<Pending>,
    pixels_per_point: f32,
    modifiers: Modifiers,
    composer: Composer,
    keys_down: HashMap<KeyCode, Key>,
    buttons_down: Vec<MouseButton>,
    /// On a Mac, the left button counts as the right one if Ctrl was down at its press.
    is_control_click: bool,
    pointer: Pos2,
    /// The pointer's state as the system gave it during a drag in the last frame. It is dropped if
    /// miniquad has reported the pointer since.
    polled: Option<PointerState>,
    /// The number of runs that have been given no input, while the keyboard focus may be moving.
    runs_waited: Option<u8>,
}

impl Input {
    pub fn new() -> Self {
        Self {
            subscriber: register_input_subscriber(),
            pending: VecDeque::new(),
            pixels_per_point: 1.0,
            modifiers: Modifiers::NONE,
            composer: Composer::default(),
            keys_down: HashMap::new(),
            buttons_down: Vec::new(),
            is_control_click: false,
            pointer: Pos2::ZERO,
            polled: None,
            runs_waited: None,
        }
    }

    /// Queues the input that has come since the last frame. Call it once in each frame.
    pub fn gather(&mut self, window: &system::NativeWindow, situation: &Situation) {
        self.pixels_per_point = miniquad::window::dpi_scale() * situation.interface_scale;
        for report in recorder::take(self.subscriber, window) {
            self.add(report);
        }
        for gesture in window.gestures() {
            self.add_gesture(gesture);
        }
        self.follow_drag(window);
    }

    pub fn next(&mut self, clipboard: &Clipboard, situation: &Situation) -> egui::RawInput {
        let size = Vec2::from(miniquad::window::screen_size()) / self.pixels_per_point;
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, size)),
            max_texture_side: Some(8192),
            time: Some(situation.time),
            events: self.next_share(clipboard, situation),
            ..egui::RawInput::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(self.pixels_per_point);
        input
    }

    pub fn is_behind(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn needs_frame(&self) -> bool {
        self.is_behind() || self.runs_waited.is_some() || self.polled.is_some()
    }

    /// Returns the events for one run of the panels. egui handles a run's events together, so two
    /// clicks count once, and text goes to whatever had the keyboard at the start. A share
    /// therefore ends at each event that may change what is on screen, and the rest wait for that
    /// change.
    fn next_share(&mut self, clipboard: &Clipboard, situation: &Situation) -> Vec<Event> {
        let mut share = Vec::new();
        if let Some(runs) = self.runs_waited.take()
            && (runs == 0 || (situation.has_dialog && runs < RUNS_TO_OPEN_DIALOG))
        {
            self.runs_waited = Some(runs + 1);
            return share;
        }
        while let Some(pending) = self.pending.pop_front() {
            let event = match pending {
                Pending::Text(_, Some(latin)) if !situation.is_typing => Event::Text(latin.into()),
                Pending::Text(text, _) => Event::Text(text),
                Pending::Event(event) if situation.is_typing => for_text_field(event, clipboard),
                Pending::Event(event) => event,
            };
            let is_press = matches!(event, Event::PointerButton { pressed: true, .. });
            // A field would lose the keyboard before it got the text of the same run, so this event
            // waits for the next share.
            if (is_press || may_move_focus(&event)) && share.iter().any(is_typed) {
                self.pending.push_front(Pending::Event(event));
                break;
            }
            if may_move_focus(&event) {
                self.runs_waited = Some(0);
            }
            share.push(event);
            if is_press || self.runs_waited.is_some() {
                break;
            }
        }
        share
    }

    /// Follows a drag outside the window by asking the system, where miniquad does not report it.
    /// The answer is used a frame later, once every event from before the question has come.
    fn follow_drag(&mut self, window: &system::NativeWindow) {
        if let Some(state) = self.polled.take() {
            if state.position != self.pointer {
                self.add(Report::Moved(state.position));
            }
            for button in self.buttons_down.clone() {
                if !state.buttons_down.contains(&button) {
                    self.release(button);
                }
            }
        }
        if !self.buttons_down.is_empty() {
            self.polled = window.unreported_pointer();
        }
    }

    fn add(&mut self, report: Report) {
        match report {
            Report::Moved(position) => {
                self.place_pointer(position);
                self.push(Event::PointerMoved(position / self.pixels_per_point));
            }
            Report::Pressed(button, position) => {
                self.release(button);
                self.place_pointer(position);
                self.buttons_down.push(button);
                self.push_button(button, true);
            }
            Report::Released(button, position) if self.buttons_down.contains(&button) => {
                self.place_pointer(position);
                self.release(button);
            }
            Report::Released(..) => {}
            Report::Entered => {
                self.polled = None;
                for button in self.buttons_down.clone() {
                    self.release(button);
                }
            }
            Report::Wheel(amount) => {
                let (unit, delta) = system::wheel_delta(amount);
                self.push_wheel(unit, delta, self.modifiers);
            }
            Report::KeyDown(stroke) => self.key_down(&stroke),
            Report::KeyUp(code, held) => {
                self.set_modifiers(modifiers_after(code, false, held));
                if let Some(key) = self.keys_down.remove(&code) {
                    self.push_key(key, false, false);
                }
            }
            Report::Focused(is_focused) => {
                // Without the focus, the window is not told when a modifier key is released.
                if !is_focused {
                    self.set_modifiers(Modifiers::NONE);
                }
                self.push(Event::WindowFocused(is_focused));
            }
        }
    }

    /// A pinch counts as the wheel with Cmd down, which always zooms.
    fn add_gesture(&mut self, gesture: Gesture) {
        /// With this factor, the view grows about as fast as the fingers spread.
        const NOTCHES_PER_GROWTH: f32 = 4.3;
        match gesture {
            Gesture::Swipe(points) => {
                self.push_wheel(MouseWheelUnit::Point, points, self.modifiers)
            }
            Gesture::Pinch(growth) => {
                let notches = Vec2::new(0.0, growth * NOTCHES_PER_GROWTH);
                self.push_wheel(MouseWheelUnit::Line, notches, Modifiers::COMMAND);
            }
        }
    }

    fn push_wheel(&mut self, unit: MouseWheelUnit, delta: Vec2, modifiers: Modifiers) {
        self.push(Event::MouseWheel {
            unit,
            delta,
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers,
        });
    }

    fn place_pointer(&mut self, position: Pos2) {
        self.pointer = position;
        self.polled = None;
    }

    fn release(&mut self, button: MouseButton) {
        if let Some(at) = self.buttons_down.iter().position(|&down| down == button) {
            self.buttons_down.remove(at);
            self.push_button(button, false);
        }
    }

    fn key_down(&mut self, stroke: &Keystroke) {
        self.set_modifiers(modifiers_after(stroke.code, true, stroke.held));
        if let Some(key) = stroke.key() {
            // All the keys that miniquad cannot name have one code.
            if let Some(other) = self.keys_down.insert(stroke.code, key)
                && other != key
            {
                self.push_key(other, false, false);
            }
            self.push_key(key, true, stroke.is_repeat);
        }
        if let Some(text) = self.composer.text(stroke) {
            self.pending
                .push_back(Pending::Text(text, stroke.latin_stand_in()));
        }
    }

    fn set_modifiers(&mut self, modifiers: Modifiers) {
        if self.modifiers != modifiers {
            self.modifiers = modifiers;
            self.push(Event::ModifiersChanged(modifiers));
        }
    }

    fn push_key(&mut self, key: Key, pressed: bool, repeat: bool) {
        let stand_in = mac_stand_in(key, self.modifiers).filter(|_| IS_MAC);
        let (key, modifiers) = stand_in.unwrap_or((key, self.modifiers));
        self.push(Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat,
            modifiers,
        });
    }

    fn push_button(&mut self, button: MouseButton, pressed: bool) {
        if pressed && button == MouseButton::Left {
            self.is_control_click = IS_MAC && self.modifiers.ctrl;
        }
        let button = match button {
            MouseButton::Left if self.is_control_click => PointerButton::Secondary,
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Unknown => return,
        };
        self.push(Event::PointerButton {
            pos: self.pointer / self.pixels_per_point,
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }

    fn push(&mut self, event: Event) {
        self.pending.push_back(Pending::Event(event));
    }
}

fn is_typed(event: &Event) -> bool {
    matches!(
        event,
        Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Key { pressed: true, .. }
    )
}

fn may_move_focus(event: &Event) -> bool {
    match event {
        Event::PointerButton { pressed, .. } => !pressed,
        Event::Key {
            key,
            pressed: true,
            repeat: false,
            modifiers,
            ..
        } => modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab),
        _ => false,
    }
}

/// Turns the shortcuts for copy, cut and paste into the special events that egui's fields expect.
fn for_text_field(event: Event, clipboard: &Clipboard) -> Event {
    match event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } if modifiers.command => match key {
            Key::C => Event::Copy,
            Key::X => Event::Cut,
            Key::V => Event::Paste(clipboard.get().unwrap_or_default()),
            _ => event,
        },
        _ => event,
    }
}
