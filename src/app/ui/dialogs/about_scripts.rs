//! The dialogs about scripts: their settings, and the preview of a pasted script.

use std::path::PathBuf;

use egui::{Frame, Label, RichText, ScrollArea, TextStyle, Ui};

use super::forms::Fields;
use crate::app::editor::{Answer, Command, Event, Form, PastedScript, ScriptDialog, ScriptEvent};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::picker::list_height;
use crate::app::ui::kit::widgets::{buttons, field, hint, primary_button, section};
use crate::storage::wording::display_path;

/// The height in points that the preview leaves for the rest of its dialog.
const SURROUNDINGS: f32 = 220.0;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, fields: &mut Fields, dialog: &ScriptDialog) {
    match dialog {
        ScriptDialog::Settings => settings(ui, frame, fields),
        ScriptDialog::Pasted(script) => preview(ui, frame, script),
    }
}

fn settings(ui: &mut Ui, frame: &mut FrameContext<'_>, fields: &mut Fields) {
    let (choices, keymap) = (frame.app.scripts().choices(), frame.app.keymap());
    ui.heading("Script settings");
    section(ui, "Your scripts");
    ui.label(format!(
        "Each .lua or .py file in this folder is a command. {} finds it, and “{}” gives it a key.",
        keymap.mention(Form::Commands.into()),
        Command::from(Form::Keys).name(),
    ));
    let folder = display_path(choices.folder());
    ui.add(Label::new(RichText::new(&folder).monospace()).wrap());
    ui.horizontal(|ui| {
        if ui.button("Copy the path").clicked() {
            ui.ctx().copy_text(folder);
        }
        let count = match choices.own().len() {
            0 => "It has no scripts yet.".to_owned(),
            1 => "It has one script.".to_owned(),
            count => format!("It has {count} scripts."),
        };
        hint(ui, count);
    });
    section(ui, "Python");
    fields.first_field(ui, |text| field(text, "the usual Python 3"));
    hint(
        ui,
        "You can name another Python, such as that of an environment with numpy.",
    );
    if let Some(answer) = buttons(ui, frame, ("OK", true), None) {
        if answer == Answer::Yes {
            let typed = fields.texts[0].trim().trim_matches('"');
            let program = (!typed.is_empty()).then(|| PathBuf::from(typed));
            frame.emit(ScriptEvent::SetPython(program));
        }
        frame.emit(Event::Answer(Answer::Cancel));
    }
}

fn preview(ui: &mut Ui, frame: &mut FrameContext<'_>, script: &PastedScript) {
    ui.heading(format!("Run this {} script?", script.language.name()));
    ui.label("A script can do whatever you can, so run only one that you trust.");
    let height = list_height(ui, SURROUNDINGS);
    let page = Frame::new().fill(ui.visuals().extreme_bg_color);
    page.inner_margin(8).corner_radius(4).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let row = ui.text_style_height(&TextStyle::Monospace);
        let area = ScrollArea::both().auto_shrink([false, true]);
        let area = area.max_height(height).min_scrolled_height(height);
        area.show_rows(ui, row, script.rows.len(), |ui, shown| {
            for text in &script.rows[shown] {
                ui.add(Label::new(RichText::new(text).monospace()).extend());
            }
        });
    });
    // Unlike other dialogs, this one does not take Enter for yes: a stray key must not run code.
    let size = egui::vec2(ui.available_width(), 26.0);
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(size, layout, |ui| {
        let runs = ui.add(primary_button("Run it", &frame.colours)).clicked();
        if ui.button("Cancel").on_hover_text("Esc").clicked() || runs {
            frame.emit(Event::Answer(Answer::Cancel));
        }
        if runs {
            frame.emit(ScriptEvent::RunPasted(script.clone()));
        }
    });
}
