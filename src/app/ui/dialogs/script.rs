//! The dialog in which a script asks a question or shows a message.

use egui::{Align, Key, Label, Layout, RichText, ScrollArea, Ui};

use super::forms::Fields;
use crate::app::editor::ScriptEvent;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::widgets::{field, primary_button};
use crate::script::{Question, Reply};

/// The most text that is shown. More could not be read in a dialog, and would be slow to lay out.
const MAX_TEXT_BYTES: usize = 20_000;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, fields: &mut Fields, question: &Question) {
    let (title, text, labels) = match question {
        Question::Text { title, prompt, .. } => (&**title, prompt, ["OK", "", "Cancel"]),
        Question::Message {
            text, can_cancel, ..
        } => (
            "",
            text,
            ["OK", "", if *can_cancel { "Cancel" } else { "" }],
        ),
        Question::Choice {
            title,
            text,
            labels,
        } => (&**title, text, labels.each_ref().map(String::as_str)),
        Question::Path { .. } => return,
    };
    let title = Some(title).filter(|title| !title.is_empty());
    let title = RichText::new(shortened(title.unwrap_or(frame.app.scripts().title())));
    ui.add(Label::new(title.heading()).truncate());
    let mut text = RichText::new(shortened(text));
    if let Question::Message {
        is_warning: true, ..
    } = question
    {
        text = text.color(frame.colours.warning);
    }
    let room = ui.ctx().content_rect().height() / 2.0;
    let area = ScrollArea::vertical().max_height(room);
    area.min_scrolled_height(room).show(ui, |ui| ui.label(text));
    if matches!(question, Question::Text { .. }) {
        fields.first_field(ui, |text| field(text, ""));
    }
    ui.add_space(6.0);
    let size = egui::vec2(ui.available_width(), 26.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let [yes, no, cancel] = labels;
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter))
            && ui.memory(|memory| memory.focused().is_none());
        let mut reply = None;
        if ui.add(primary_button(yes, &frame.colours)).clicked() || is_entered {
            reply = Some(Reply::Yes(fields.texts[0].clone()));
        }
        for (label, other) in [(no, Reply::No), (cancel, Reply::Cancel)] {
            if !label.is_empty() && ui.button(label).clicked() {
                reply = Some(other);
            }
        }
        if let Some(reply) = reply {
            frame.emit(ScriptEvent::Reply(reply));
        }
    });
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_TEXT_BYTES)]
}
