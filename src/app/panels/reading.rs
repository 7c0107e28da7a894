//! The strip that tells how the document's file or text was read.

use egui::{Button, RichText, Ui};

use super::{FrameContext, widgets};
use crate::app::editor::{Command, EditCommand, Event, Input, Tab};
use crate::text::sentence;

/// A pasted text that has been undone leaves nothing to tell of.
pub fn applies(tab: &Tab) -> bool {
    let is_undone = tab.origin().path().is_none()
        && tab.document().is_empty()
        && tab.is_enabled(Command::Edit(EditCommand::Redo));
    tab.origin().how_read().is_some() && !is_undone
}

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let origin = frame.tab.origin();
    let Some(how_read) = origin.how_read() else {
        return;
    };
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.horizontal_wrapped(|ui| {
        widgets::hint(ui, format!("Read as {}.", how_read.summary));
        for note in &how_read.notes {
            widgets::complaint(ui, sentence(note));
        }
        let Some(source) = origin
            .source()
            .filter(|_| !how_read.alternatives.is_empty())
        else {
            return;
        };
        widgets::hint(ui, "Read instead with:");
        for other in &how_read.alternatives {
            let button = Button::new(RichText::new(&other.label).small()).small();
            if ui
                .add(button)
                .on_hover_text("Open it again this way")
                .clicked()
            {
                frame.emit(Event::Open(Input::rereading(source, other.hints.clone())));
            }
        }
    });
}
