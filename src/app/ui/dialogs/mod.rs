//! The modal dialogs, which appear in a card over everything else. The editor says which dialog is
//! open, and this module keeps only what is typed into it. Enter confirms, Esc cancels, and Tab
//! moves between the controls.

mod about_scripts;
mod classroom_forms;
mod command_finder;
mod forms;
pub mod help;
mod key_editor;
mod label;
mod open_as;
mod script;

use std::path::PathBuf;

use egui::{Frame, Id, Key, Label, Margin, Modal, RichText, Ui};

use super::FrameContext;
use super::kit::picker::Row;
use super::kit::widgets::{buttons, closing_row, field, hint, surrender_focus};
use crate::app::editor::{Answer, Chosen, Dialog, Event, Form, Purpose, ScriptDialog};
use crate::app::jobs::{Offer, ZipMembers};
use crate::script::PathKind;
use crate::storage::wording::display_name;
use crate::text::brief;
use open_as::OpenAs;

#[derive(Default)]
pub struct Dialogs {
    /// The serial number of the dialog that the fields were filled in for.
    open: Option<u64>,
    fields: forms::Fields,
    open_as: OpenAs,
}

impl Dialogs {
    pub fn show(&mut self, ui: &Ui, frame: &mut FrameContext<'_>) {
        let Some((number, dialog)) = frame.app.dialog() else {
            self.open = None;
            return;
        };
        if self.open != Some(number) {
            self.open = Some(number);
            surrender_focus(ui);
            self.fields = forms::Fields::for_dialog(dialog, frame.app);
            self.open_as = OpenAs::default();
        }
        // egui remembers a card's size by its name, so each kind of dialog has a name of its own.
        let name = match dialog {
            Dialog::Form(form) => format!("{form:?}"),
            Dialog::AboutScripts(ScriptDialog::Settings) => "script settings".to_owned(),
            other => format!("{:?}", std::mem::discriminant(other)),
        };
        let widest = match dialog {
            Dialog::Form(Form::Help) => 1560.0,
            Dialog::OpenAs => 980.0,
            Dialog::Form(Form::About) | Dialog::AboutScripts(ScriptDialog::Pasted(_)) => 760.0,
            Dialog::Form(Form::Commands | Form::Keys) | Dialog::Members(..) => 540.0,
            _ => 440.0,
        };
        let width = (ui.ctx().content_rect().width() - 80.0).min(widest);
        let modal = Modal::new(Id::unique(name))
            .frame(Frame::window(ui.style()).inner_margin(Margin::same(20)));
        let shown = modal.show(ui.ctx(), |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 8.0;
            self.content(ui, frame, dialog);
        });
        if ui.input(|input| input.key_pressed(Key::Escape)) && !shown.any_popup_open {
            frame.emit(Event::Answer(Answer::Cancel));
        }
    }

    fn content(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, dialog: &Dialog) {
        let app = frame.app;
        let (title, text, yes, secondary) = match dialog {
            Dialog::Form(form) => return self.fields.show(ui, frame, *form),
            Dialog::Members(zip) => return self.members(ui, frame, zip),
            Dialog::OpenAs => return self.open_as.show(ui, frame),
            Dialog::Script(question) => {
                return script::show(ui, frame, &mut self.fields, question);
            }
            Dialog::AboutScripts(dialog) => {
                return about_scripts::show(ui, frame, &mut self.fields, dialog);
            }
            Dialog::TypePath(request) => return self.typed_path(ui, frame, request.purpose),
            Dialog::Choosing(request) => {
                ui.label("Choose in the file dialog that has opened.");
                why_a_new_name(ui, frame, request.purpose);
                if closing_row(ui, "Cancel", |_| {}) {
                    frame.emit(Event::Answer(Answer::Cancel));
                }
                return;
            }
            Dialog::Unsaved => (
                "Save before closing?",
                match app.tab().origin().has_lost_its_file() {
                    true => format!(
                        "The file of {} was deleted or changed, so this tab may be its only copy.",
                        app.name_of(app.tab())
                    ),
                    false => format!("{} has changes that are not saved.", app.name_of(app.tab())),
                },
                "Save",
                "Don't save".to_owned(),
            ),
            Dialog::CannotAutosave(cause) => (
                "Quitting would lose unsaved work",
                format!(
                    "It cannot be kept for the next launch: {cause}. Save {} somewhere else first.",
                    app.name_of(app.tab())
                ),
                "Save as…",
                "Quit and lose it".to_owned(),
            ),
            Dialog::Unfinished => (
                "A file is not written yet",
                "A hand-in or an export is still being made. Quitting now would drop it."
                    .to_owned(),
                "Let it finish",
                "Quit without it".to_owned(),
            ),
            Dialog::Replace(writing, reason) => (
                "Replace the file?",
                format!("{} {reason}", display_name(&writing.path)),
                "Choose another name…",
                "Replace".to_owned(),
            ),
        };
        ui.heading(title);
        ui.label(text);
        if let Some(answer) = buttons(ui, frame, (yes, true), Some(&secondary)) {
            frame.emit(Event::Answer(answer));
        }
    }

    fn members(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, zip: &ZipMembers) {
        let (name, members) = (&zip.zip_name, &zip.members);
        ui.add(
            Label::new(RichText::new(format!("{name} has {} patterns", members.len())).heading())
                .truncate(),
        );
        let find = |words: &str| {
            let words = words.trim().to_lowercase();
            let matching = members
                .iter()
                .filter(|member| member.label.to_lowercase().contains(&words));
            matching.collect()
        };
        let describe = |Offer { label, .. }: &&Offer| {
            let (folder, file) = label.rsplit_once('/').unwrap_or(("", label));
            Row {
                title: file.to_owned(),
                remark: folder.to_owned(),
                key: String::new(),
                is_enabled: true,
            }
        };
        let picker = &mut self.fields.picker;
        let taken = picker.show(
            ui,
            &frame.colours,
            "Click one, or type part of its name",
            find,
            describe,
        );
        if closing_row(ui, "Cancel", |_| {}) || taken.is_some() {
            frame.emit(Event::Answer(Answer::Cancel));
        }
        if let Some(Offer { retry, .. }) = taken {
            frame.emit(retry.clone());
        }
    }

    fn typed_path(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, purpose: Purpose) {
        let (title, verb) = match purpose {
            Purpose::Open | Purpose::OpenAs | Purpose::OpenAnswer => ("Open a file", "Open"),
            Purpose::RunScript => ("Run a script", "Run"),
            Purpose::ForScript(PathKind::File) => ("A file for the script", "Choose"),
            Purpose::ForScript(PathKind::Folder) => ("A folder for the script", "Choose"),
            Purpose::GradeFolder => ("The folder of answers", "Mark"),
            Purpose::AddFolder => ("Add a folder", "Add"),
            _ => ("Save as", "Save"),
        };
        ui.heading(frame.app.scripts().file_dialog(purpose).0.unwrap_or(title));
        why_a_new_name(ui, frame, purpose);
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
        match buttons(ui, frame, (verb, !typed.is_empty()), None) {
            Some(Answer::Yes) => frame.emit(Event::PathChosen(
                purpose,
                Chosen::Typed(home.unwrap_or_else(|| PathBuf::from(typed))),
            )),
            Some(_) => frame.emit(Event::Answer(Answer::Cancel)),
            None => {}
        }
    }
}

fn why_a_new_name(ui: &mut Ui, frame: &FrameContext<'_>, purpose: Purpose) {
    let (tab, timeline) = (frame.tab, &frame.tab.document().timeline);
    if purpose == Purpose::SaveSeed && tab.origin().would_lose_its_start(timeline) {
        let (name, generation) = (frame.app.name_of(tab), brief(timeline.generation_to_save()));
        hint(
            ui,
            format!(
                "Your last edit is at generation {generation}, so a new name is suggested, and {name} keeps its own start."
            ),
        );
    }
}
