//! The strip that tells of a machine's first damage, or of a traced spaceship.

use egui::{Button, ComboBox, Label, RichText, Ui};

use crate::app::editor::{DebugEvent, Reference, TabEvent};
use crate::app::jobs::Diagnosis;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::strip_rows::row_with_buttons;
use crate::app::ui::kit::widgets::plain_icon_button;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, diagnosis: &Diagnosis) {
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        if plain_icon_button(ui, icons::CLOSE, "Hide this   Esc", false, &frame.colours).clicked() {
            frame.emit(TabEvent::Debug(DebugEvent::Close));
        }
        if diagnosis.spot.is_some() {
            let meaning = "Goes to that generation and place";
            action(ui, frame, "Show", meaning, DebugEvent::Show);
        }
        if diagnosis.is_open {
            let meaning = "Runs ten times as many generations";
            action(ui, frame, "Look further", meaning, DebugEvent::LookFurther);
        }
    };
    row_with_buttons(ui, frame, buttons, |ui, frame| {
        let colour = match diagnosis.is_damage {
            true => frame.colours.danger,
            false if diagnosis.is_open => frame.colours.text,
            false => frame.colours.accent,
        };
        ui.add(Label::new(RichText::new(&diagnosis.headline).color(colour)).truncate());
    });
    ui.add_space(-6.0);
    for line in &diagnosis.details {
        ui.add(Label::new(RichText::new(line).small().weak()).truncate());
    }
    if let Some(reference) = frame.tab.debugging().reference() {
        references(ui, frame, reference);
    }
    ui.add_space(2.0);
}

fn action(ui: &mut Ui, frame: &mut FrameContext<'_>, label: &str, tip: &str, event: DebugEvent) {
    let response = ui.add(Button::new(label)).on_hover_text(tip);
    if response.clicked() {
        // The button gives up the focus, so that Space plays instead of pressing it again.
        response.surrender_focus();
        frame.emit(TabEvent::Debug(event));
    }
}

fn name(reference: &Reference) -> String {
    match reference {
        Reference::Nothing => "Judged alone".to_owned(),
        Reference::LastEdit => "Against the state before the last edit".to_owned(),
        Reference::Tab(name, _) => format!("Against {name}"),
    }
}

/// Shows the choice of a working copy.
fn references(ui: &mut Ui, frame: &mut FrameContext<'_>, current: &Reference) {
    let (app, tab) = (frame.app, frame.tab);
    let list = ComboBox::from_id_salt("reference").selected_text(name(current));
    let shown = list.truncate().show_ui(ui, |ui| {
        let others = app.tabs().iter().filter(|other| other.id() != tab.id());
        let others = others.map(|other| {
            let timeline = Box::new(other.document().timeline.clone());
            Reference::Tab(app.name_of(other), timeline)
        });
        let edit = tab
            .debugging()
            .has_earlier_state()
            .then_some(Reference::LastEdit);
        for reference in edit.into_iter().chain([Reference::Nothing]).chain(others) {
            let label = name(&reference);
            if ui.selectable_label(label == name(current), label).clicked() {
                frame.emit(TabEvent::Debug(DebugEvent::Against(reference)));
            }
        }
    });
    (shown.response).on_hover_text("A part that the other copy loses too is not counted as damage");
}
