//! The dialog in which keys are given to commands.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};

use crate::app::editor::{Answer, Command, Event, KeyChange, Shortcut, find_commands};
use crate::app::ui::kit::picker;
use crate::app::ui::kit::widgets::{field, primary_button, surrender_focus};
use crate::app::ui::{FrameContext, keys};
use crate::storage::settings::KeyPreset;

const ROW: f32 = 28.0;
/// The height in points that the list leaves for the rest of the dialog.
const SURROUNDINGS: f32 = 240.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Step {
    #[default]
    Browsing,
    AwaitingKey(Command),
    /// The key that was pressed belongs to `holder`.
    Conflict {
        command: Command,
        key: Shortcut,
        holder: Command,
    },
    ConfirmingReset,
}

#[derive(Default)]
pub struct KeyEditor {
    words: String,
    step: Step,
}

impl KeyEditor {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        if self.step != Step::Browsing {
            self.take_key(ui, frame);
        }
        self.presets(ui, frame);
        let typing = ui.add(field(&mut self.words, "Find a command"));
        if self.step == Step::Browsing && ui.memory(|memory| memory.focused().is_none()) {
            typing.request_focus();
        }
        let found = find_commands(&self.words, frame.app.scripts().choices().own());
        let height = picker::list_height(ui, SURROUNDINGS);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            let area = ScrollArea::vertical().auto_shrink(false).max_height(height);
            area.min_scrolled_height(height)
                .show_rows(ui, ROW, found.len(), |ui, visible| {
                    for found in &found[visible] {
                        from_the_right(ui, |ui| self.row(ui, frame, found.command));
                    }
                });
        });
        from_the_right(ui, |ui| self.foot(ui, frame));
    }

    /// Handles a key press while the editor waits for a key or a confirmation. It removes the key
    /// events, so that no widget sees them.
    fn take_key(&mut self, ui: &Ui, frame: &mut FrameContext<'_>) {
        surrender_focus(ui);
        let (mut pressed, mut has_shift) = (None, ui.input(|input| input.modifiers.shift));
        ui.input_mut(|input| {
            input.events.retain(|event| {
                if let egui::Event::Key {
                    pressed: true,
                    modifiers,
                    ..
                } = event
                {
                    has_shift = modifiers.shift;
                }
                pressed = pressed.or(keys::shortcut_for(event, has_shift));
                !matches!(event, egui::Event::Key { .. } | egui::Event::Text(_))
            });
        });
        match (self.step, pressed) {
            (_, Some(Shortcut::Key("Esc"))) => self.step = Step::Browsing,
            (Step::AwaitingKey(command), Some(key)) if !key.is_fixed() => {
                match frame.app.keymap().command(key) {
                    Some(holder) if holder != command => {
                        self.step = Step::Conflict {
                            command,
                            key,
                            holder,
                        };
                    }
                    _ => self.change(frame, KeyChange::Bind(key, command)),
                }
            }
            (Step::Conflict { command, key, .. }, Some(Shortcut::Key("Enter"))) => {
                self.change(frame, KeyChange::Bind(key, command));
            }
            (Step::ConfirmingReset, Some(Shortcut::Key("Enter"))) => {
                self.change(frame, KeyChange::Reset);
            }
            _ => {}
        }
    }

    fn change(&mut self, frame: &mut FrameContext<'_>, change: KeyChange) {
        frame.emit(Event::Keys(change));
        self.step = Step::Browsing;
    }

    fn presets(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let keys = &frame.app.settings().keys;
        ui.horizontal(|ui| {
            ui.label(RichText::new("Start from").weak());
            for (preset, name, meaning) in [
                (KeyPreset::Petri, "Petri's keys", "Space plays and pauses."),
                (
                    KeyPreset::Golly,
                    "Golly's keys",
                    "Space steps, and Enter plays and pauses.",
                ),
            ] {
                let choice = ui.selectable_label(keys.preset == preset, name);
                if choice.on_hover_text(meaning).clicked() {
                    self.change(frame, KeyChange::UsePreset(preset));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let reset = ui.add_enabled(!keys.own.is_empty(), Button::new("Reset"));
                if reset.on_hover_text("Drop your own changes").clicked() {
                    self.step = Step::ConfirmingReset;
                }
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, command: Command) {
        let is_awaited = self.step == Step::AwaitingKey(command);
        if ui
            .add(Button::new("+").selected(is_awaited))
            .on_hover_text("Add a key")
            .clicked()
        {
            self.step = Step::AwaitingKey(command);
        }
        let keys: Vec<Shortcut> = frame.app.keymap().keys(command).collect();
        for key in keys.into_iter().rev() {
            let sign = if key.is_fixed() { "" } else { " ×" };
            let text = RichText::new(format!("{key}{sign}"))
                .monospace()
                .color(frame.colours.accent);
            let chip = ui
                .add_enabled(!key.is_fixed(), Button::new(text))
                .on_hover_text("Take this key away")
                .on_disabled_hover_text("Enter and Esc keep their meaning");
            if chip.clicked() {
                self.change(frame, KeyChange::Unbind(key));
            }
        }
        rest_of_row(ui, command.name().into());
    }

    fn foot(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let (question, yes) = match self.step {
            Step::Browsing => {
                if ui.button("Close").on_hover_text("Esc").clicked() {
                    frame.emit(Event::Answer(Answer::Cancel));
                }
                let advice = RichText::new("+ adds a key, and × takes one away.");
                return rest_of_row(ui, advice.small().weak());
            }
            Step::AwaitingKey(command) => (format!("Press a key for “{}”.", command.name()), None),
            Step::Conflict {
                command,
                key,
                holder,
            } => (
                format!("{key} is the key of “{}”.", holder.name()),
                Some(("Take it", KeyChange::Bind(key, command))),
            ),
            Step::ConfirmingReset => (
                "Drop all your changes to the keys?".to_owned(),
                Some(("Reset", KeyChange::Reset)),
            ),
        };
        if let Some((label, change)) = yes
            && ui
                .add(primary_button(label, &frame.colours))
                .on_hover_text("Enter")
                .clicked()
        {
            self.change(frame, change);
        }
        if ui.button("Cancel").on_hover_text("Esc").clicked() {
            self.step = Step::Browsing;
        }
        let colour = match yes {
            Some(_) => frame.colours.warning,
            None => frame.colours.accent,
        };
        rest_of_row(ui, RichText::new(question).color(colour));
    }
}

fn from_the_right(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), ROW);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_height(ROW);
        content(ui);
    });
}

fn rest_of_row(ui: &mut Ui, text: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(Label::new(text).truncate());
    });
}
