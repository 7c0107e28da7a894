//! Questions, in a card over everything else. Enter confirms, Esc cancels, and Tab moves.

use std::path::{Path, PathBuf};

use egui::{Align, Frame, Id, Key, Layout, Margin, Modal, Ui};

use super::widgets::{field, hint, primary_button};
use super::{FrameContext, forms};
use crate::app::editor::{Answer, Chosen, Dialog, Event, Form, Purpose};
use crate::storage::open::display_path;
use crate::text::brief;

#[derive(Default)]
pub struct Dialogs {
    /// Which dialog the fields were filled in for.
    open: Option<String>,
    fields: forms::Fields,
}

impl Dialogs {
    pub fn show(&mut self, ui: &Ui, scene: &mut FrameContext<'_>) {
        let Some(dialog) = &scene.editor.dialog else {
            return self.open = None;
        };
        let name = match dialog {
            Dialog::Form(form) => format!("{form:?}"),
            other => format!("{:?}", std::mem::discriminant(other)),
        };
        if self.open.replace(name.clone()).as_ref() != Some(&name) {
            ui.memory_mut(|memory| {
                memory
                    .focused()
                    .into_iter()
                    .for_each(|id| memory.surrender_focus(id))
            });
            self.fields = forms::Fields::for_dialog(dialog, scene.editor);
        }
        let width = (ui.ctx().content_rect().width() - 80.0).min(
            if matches!(dialog, Dialog::Form(Form::Help)) {
                980.0
            } else {
                420.0
            },
        );
        let modal = Modal::new(Id::unique(name))
            .frame(Frame::window(ui.style()).inner_margin(Margin::same(20)));
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 8.0;
            self.content(ui, scene, dialog);
        });
        if !matches!(dialog, Dialog::Choosing)
            && ui.input(|input| input.key_pressed(Key::Escape))
            && !shown.any_popup_open
        {
            scene.emit(Event::Answer(Answer::Cancel));
        }
    }

    fn content(&mut self, ui: &mut Ui, scene: &mut FrameContext<'_>, dialog: &Dialog) {
        let editor = scene.editor;
        let (title, text, yes, otherwise) = match dialog {
            Dialog::Form(form) => return self.fields.show(ui, scene, *form),
            Dialog::TypePath(purpose, _) => return self.typed_path(ui, scene, *purpose),
            Dialog::Choosing => {
                ui.label("Choose a file in the dialog that has opened.");
                return;
            }
            Dialog::Unsaved(_) => (
                "Save first?",
                format!("{} has changes that are not saved.", editor.title()),
                "Save",
                "Don't save".to_owned(),
            ),
            Dialog::WhichToSave { .. } => {
                let (seed, now) = (editor.document.timeline.seed(), editor.document.now());
                let text = format!(
                    "You have edited later generations. The seed, at generation {}, does not have those edits.",
                    brief(seed.generation())
                );
                (
                    "Which should be saved?",
                    text,
                    "The seed",
                    format!("Generation {}…", brief(now.generation())),
                )
            }
            Dialog::Replace(writing, reason) => {
                let name = display_path(Path::new(writing.path.file_name().unwrap_or_default()));
                (
                    "Replace the file?",
                    format!("{name} {reason}"),
                    "Replace",
                    "Save as…".to_owned(),
                )
            }
        };
        ui.heading(title);
        ui.label(text);
        buttons(ui, scene, (yes, true), Some(&otherwise))
            .into_iter()
            .for_each(|answer| scene.emit(Event::Answer(answer)));
    }

    fn typed_path(&mut self, ui: &mut Ui, scene: &mut FrameContext<'_>, purpose: Purpose) {
        let (title, verb) = match purpose {
            Purpose::Open => ("Open a file", "Open"),
            Purpose::AddFolder => ("Add a folder", "Add"),
            _ => ("Save as", "Save"),
        };
        ui.heading(title);
        self.fields.first_field(ui, |text| field(text, "path"));
        hint(
            ui,
            "No file dialog is installed, so type the path. Installing zenity brings one.",
        );
        let typed = self.fields.texts[0].trim();
        let home = typed
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        match buttons(ui, scene, (verb, !typed.is_empty()), None) {
            Some(Answer::Yes) => scene.emit(Event::PathChosen(
                purpose,
                Chosen::Typed(home.unwrap_or_else(|| PathBuf::from(typed))),
            )),
            Some(_) => scene.emit(Event::Answer(Answer::Cancel)),
            None => {}
        }
    }
}

/// The row that ends a dialog. `yes` has its label and whether it can be pressed.
pub fn buttons(
    ui: &mut Ui,
    scene: &FrameContext<'_>,
    yes: (&str, bool),
    otherwise: Option<&str>,
) -> Option<Answer> {
    ui.add_space(6.0);
    let row = |ui: &mut Ui| {
        let pressed = [
            (
                ui.add_enabled(yes.1, primary_button(yes.0, &scene.colours))
                    .on_hover_text("Enter")
                    .clicked(),
                Answer::Yes,
            ),
            (
                otherwise.is_some_and(|label| ui.button(label).clicked()),
                Answer::Secondary,
            ),
            (
                ui.button("Cancel").on_hover_text("Esc").clicked(),
                Answer::Cancel,
            ),
            // Enter in a field of one line has just let go of the focus; in one of many it has not.
            (
                yes.1
                    && ui.input(|input| input.key_pressed(Key::Enter))
                    && ui.memory(|memory| memory.focused().is_none()),
                Answer::Yes,
            ),
        ];
        pressed
            .into_iter()
            .find_map(|(is_pressed, answer)| is_pressed.then_some(answer))
    };
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        row,
    )
    .inner
}
