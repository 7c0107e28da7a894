//! The strip that tells how the document's file or text was read.

use egui::{Align, Button, Layout, Popup, RichText, ScrollArea, TextWrapMode, Ui};
use petri::Hints;
use petri::internal::Post;

use crate::app::editor::{EditCommand, Event, Tab, TabCommand, TabEvent};
use crate::app::jobs::Input;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::{icons, strip_rows, widgets};
use crate::text::sentence;

/// Returns whether to show the strip, which is only when the reader guessed or left out something.
/// A paste that was undone leaves nothing to report.
pub fn applies(tab: &Tab) -> bool {
    let is_undone = tab.origin().path().is_none()
        && tab.document().is_empty()
        && tab.is_enabled(TabCommand::Edit(EditCommand::Redo));
    tab.origin()
        .how_read()
        .is_some_and(|read| !notes(tab, &read.notes).is_empty() || !read.alternatives.is_empty())
        && !is_undone
        && !tab.checking().is_comparing()
        && !tab.origin().has_found_its_rule(tab.document())
        && !tab.origin().is_reading_hidden()
}

/// Returns the reader's notes, where the one on a post's commands names those that are left.
fn notes(tab: &Tab, as_read: &[String]) -> Vec<String> {
    let current = |note: &String| match note.starts_with(Post::NOTE) {
        true => tab.labelling().post().note(),
        false => Some(note.clone()),
    };
    as_read.iter().filter_map(current).collect()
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
    // The remark waits until the first stroke has ended, since a longer text could wrap and move
    // the grid under the pointer.
    let is_edited = !origin.is_as_read(frame.tab.document())
        && frame.tab.is_enabled(TabCommand::Edit(EditCommand::Undo));
    let since = if is_edited { ", and edited since" } else { "" };
    widgets::hint(ui, format!("Read as {}{since}.", how_read.summary));
    for note in &notes(frame.tab, &how_read.notes) {
        widgets::complaint(ui, sentence(note));
    }
    if frame.tab.labelling().post().has_pastes() {
        let command = EditCommand::CarryOutPastes.into();
        strip_rows::button(ui, frame, "Carry out the pastes", true, command);
    }
    let Some(source) = origin.source() else {
        return;
    };
    let others = &how_read.alternatives;
    let is_zip = others.iter().any(|other| other.hints.member.is_some());
    let mut offers: Vec<Offer<'_>> = others
        .iter()
        .map(|other| Offer {
            label: &other.label,
            tip: "Open it again this way",
            hints: &other.hints,
            event: Event::Open,
        })
        .collect();
    if origin.style().is_classroom() || !(others.is_empty() || is_zip) {
        offers.push(Offer {
            label: "Open as…",
            tip: "See the text, and say how to read it",
            hints: origin.hints(),
            event: Event::OpenAs,
        });
    }
    let chosen = if is_zip {
        menu(ui, "Others in this zip", &offers)
    } else if others.len() > 1 {
        menu(ui, "Read it another way…", &offers)
    } else {
        if !others.is_empty() {
            widgets::hint(ui, "Read instead with:");
        }
        buttons(ui, &offers, |label| {
            Button::new(RichText::new(label).small()).small()
        })
    };
    if let Some(offer) = chosen {
        frame.emit((offer.event)(Input::rereading(source, offer.hints.clone())));
    }
}

/// Another way to read the source.
#[derive(Clone, Copy)]
struct Offer<'a> {
    label: &'a str,
    tip: &'static str,
    hints: &'a Hints,
    event: fn(Input) -> Event,
}

/// Shows a button for each offer, and returns the offer that was clicked.
fn buttons<'a>(
    ui: &mut Ui,
    offers: &[Offer<'a>],
    button: impl Fn(&'a str) -> Button<'a>,
) -> Option<Offer<'a>> {
    let mut chosen = None;
    for offer in offers {
        if ui
            .add(button(offer.label))
            .on_hover_text(offer.tip)
            .clicked()
        {
            chosen = Some(*offer);
        }
    }
    chosen
}

fn menu<'a>(ui: &mut Ui, title: &str, offers: &[Offer<'a>]) -> Option<Offer<'a>> {
    let title = ui.add(Button::new(RichText::new(title).small()).small());
    let shown = Popup::menu(&title).show(|ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        let area = ScrollArea::vertical().max_height(360.0);
        area.show(ui, |ui| buttons(ui, offers, Button::new)).inner
    });
    shown?.inner
}
