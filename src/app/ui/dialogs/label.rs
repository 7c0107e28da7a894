//! The form in which a label is typed.

use egui::{Key, KeyboardShortcut, Margin, Modifiers, TextEdit, Ui};
use petri::internal::Label;

use crate::app::editor::{Answer, Event, TabEvent};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::widgets::{buttons, hint};

const NEW_LINE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter);

pub fn field(text: &mut String) -> TextEdit<'_> {
    TextEdit::multiline(text)
        .return_key(NEW_LINE)
        .char_limit(Label::MAX_CHARACTERS)
        .desired_rows(2)
        .desired_width(f32::INFINITY)
        .margin(Margin::symmetric(8, 5))
}

/// Shows what is below the field, in which `text` has been typed.
pub fn answers(ui: &mut Ui, frame: &mut FrameContext<'_>, text: &str) {
    hint(ui, "Shift+Enter starts a new line.");
    // The field has used Shift+Enter, so the buttons must not take it for Enter.
    let is_entered = ui.input_mut(|input| {
        input.consume_shortcut(&NEW_LINE);
        input.consume_key(Modifiers::NONE, Key::Enter)
    });
    let exists = frame.tab.labelling().edited_text().is_some();
    let verb = if exists { "Keep" } else { "Place" };
    let clicked = buttons(ui, frame, (verb, true), exists.then_some("Remove"));
    match clicked.or(is_entered.then_some(Answer::Yes)) {
        None => return,
        Some(Answer::Yes) => frame.emit(TabEvent::SetLabel(text.to_owned())),
        Some(Answer::Secondary) => frame.emit(TabEvent::SetLabel(String::new())),
        Some(Answer::Cancel) => {}
    }
    frame.emit(Event::Answer(Answer::Cancel));
}
