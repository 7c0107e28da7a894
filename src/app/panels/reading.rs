//! The strip that tells how the document's file or text was read.

use egui::{Align, Button, Layout, RichText, Ui};

use super::{FrameContext, icons, widgets};
use crate::app::editor::{Command, EditCommand, Event, Input, Tab, TabEvent};
use crate::text::sentence;

/// A pasted text that has been undone leaves nothing to tell of.
pub fn applies(tab: &Tab) -> bool {
    let is_undone = tab.origin().path().is_none()
        && tab.document().is_empty()
        && tab.is_enabled(Command::Edit(EditCommand::Redo));
    tab.origin().how_read().is_some()
        && !is_undone
        && !tab.origin().has_found_its_rule(tab.document())
        && !tab.origin().is_reading_hidden()
}

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if widgets::plain_icon_button(ui, icons::CLOSE, "Hide this", false, &frame.colours)
            .clicked()
        {
            frame.emit(TabEvent::HideReading);
        }
        ui.vertical(|ui| {
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| how_it_was_read(ui, frame));
        });
    });
}

fn how_it_was_read(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let origin = frame.tab.origin();
    let Some(how_read) = origin.how_read() else {
        return;
    };
    // It waits for the first stroke to end: a longer text could wrap, and move the grid.
    let is_edited = !origin.is_as_read(frame.tab.document())
        && frame.tab.is_enabled(Command::Edit(EditCommand::Undo));
    let since = if is_edited { ", and edited since" } else { "" };
    widgets::hint(ui, format!("Read as {}{since}.", how_read.summary));
    for note in &how_read.notes {
        widgets::complaint(ui, sentence(note));
    }
    let Some(source) = origin.source() else {
        return;
    };
    let button = |ui: &mut Ui, label: &str, tip: &str| {
        let button = Button::new(RichText::new(label).small()).small();
        ui.add(button).on_hover_text(tip).clicked()
    };
    let others = &how_read.alternatives;
    let is_zip = others.iter().any(|other| other.hints.member.is_some());
    let mut chosen = None;
    if is_zip {
        ui.menu_button(RichText::new("Others in this zip").small(), |ui| {
            egui::ScrollArea::vertical()
                .max_height(360.0)
                .show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    for other in others {
                        if ui.button(&other.label).clicked() {
                            chosen = Some(other);
                        }
                    }
                });
        });
    } else if !others.is_empty() {
        widgets::hint(ui, "Read instead with:");
        for other in others {
            if button(ui, &other.label, "Open it again this way") {
                chosen = Some(other);
            }
        }
    }
    if let Some(other) = chosen {
        frame.emit(Event::Open(Input::rereading(source, other.hints.clone())));
    }
    let may_be_misread = origin.style().is_classroom() || !(others.is_empty() || is_zip);
    if may_be_misread && button(ui, "Open as…", "See the text, and say how to read it") {
        frame.emit(Event::OpenAs(Input::rereading(
            source,
            origin.hints().clone(),
        )));
    }
}
