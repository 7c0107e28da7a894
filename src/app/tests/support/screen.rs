//! A [`Screen`] runs the panels without a display. egui lays them out as it would in a window, and
//! controls are found by the names that a screen reader would get.

use egui::{Context, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, Vec2, pos2};

use super::rig::Rig;
use crate::app::editor::Event;
use crate::app::shell::SMALLEST_SIZE;
use crate::app::ui::{Panels, Progress};

pub struct Screen {
    pub rig: Rig,
    context: Context,
    panels: Panels,
    size: Vec2,
    time: f64,
    /// The controls of the last frame by name, and the text that it painted, each with its place.
    controls: Vec<(String, Rect)>,
    texts: Vec<(String, Rect)>,
}

impl Screen {
    /// Shows the rig's panels on a screen whose `size` is in points.
    pub fn new(mut rig: Rig, size: Vec2) -> Self {
        let context = Context::default();
        context.enable_accesskit();
        rig.send(Event::RoomForScale((size / SMALLEST_SIZE).min_elem()));
        let mut screen = Self {
            rig,
            context,
            panels: Panels::default(),
            size,
            time: 0.0,
            controls: Vec::new(),
            texts: Vec::new(),
        };
        screen.settle();
        screen
    }

    fn frame(&mut self, events: Vec<egui::Event>) {
        self.time += 0.1;
        self.rig.send(Event::Tick(self.time));
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            time: Some(self.time),
            events,
            ..RawInput::default()
        };
        let mut emitted = Vec::new();
        let mut output = self.context.run_ui(input, |ui| {
            emitted.extend(self.panels.show(ui, &self.rig.app, &Progress::default()));
        });
        output.textures_delta.clear();
        let nodes = output.platform_output.accesskit_update.unwrap().nodes;
        let control = |(_, node): &(_, egui::accesskit::Node)| {
            let (name, place) = (node.label().or(node.value())?, node.bounds()?);
            let corner = |x: f64, y: f64| pos2(x as f32, y as f32);
            let place = Rect::from_min_max(corner(place.x0, place.y0), corner(place.x1, place.y1));
            Some((name.trim().to_owned(), place))
        };
        self.controls = nodes.iter().filter_map(control).collect();
        self.texts.clear();
        for clipped in &output.shapes {
            if let Shape::Text(text) = &clipped.shape {
                let place = text.visual_bounding_rect();
                if clipped.clip_rect.intersects(place) {
                    self.texts
                        .push((text.galley.text().trim().to_owned(), place));
                }
            }
        }
        for event in emitted {
            self.rig.send(event);
        }
    }

    /// Draws the frames that a new layout takes to come to rest.
    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.frame(Vec::new());
        }
    }

    /// Returns the place of the topmost text or control of that name.
    pub fn find(&self, name: &str) -> Option<Rect> {
        let mut all = self.texts.iter().rev().chain(&self.controls);
        all.find(|(own, _)| own == name).map(|(_, place)| *place)
    }

    /// Returns the place that [`find`](Self::find) gives, and asserts that it is wholly on screen.
    pub fn place_of(&self, name: &str) -> Rect {
        let place = self
            .find(name)
            .unwrap_or_else(|| panic!("no {name} in: {}", self.text()));
        let screen = Rect::from_min_size(Pos2::ZERO, self.size);
        assert!(
            screen.contains_rect(place),
            "{name} is at {place}, off the screen"
        );
        place
    }

    /// Returns all the text on screen.
    pub fn text(&self) -> String {
        let texts: Vec<&str> = self.texts.iter().map(|(text, _)| &**text).collect();
        texts.join(" | ")
    }

    pub fn point_at(&mut self, place: Pos2) {
        self.frame(vec![egui::Event::PointerMoved(place)]);
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.point_at(pos);
        for pressed in [true, false] {
            self.frame(vec![egui::Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            }]);
        }
        self.settle();
    }

    pub fn click(&mut self, names: &[&str]) {
        for name in names {
            self.click_at(self.place_of(name).center());
        }
    }

    /// Types the text. A line break presses the Enter key.
    pub fn type_in(&mut self, text: &str) {
        for character in text.chars() {
            let enter = |pressed| egui::Event::Key {
                key: egui::Key::Enter,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            self.frame(match character {
                '\n' => vec![enter(true), enter(false)],
                _ => vec![egui::Event::Text(character.to_string())],
            });
        }
        self.settle();
    }
}
