//! The help screen, made from the table of commands.

use egui::{Align, Layout, RichText, ScrollArea, Ui};

use crate::app::editor::{Answer, Command, Entry, Event, Form, Keymap, TOPICS, TourCommand};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::widgets::{closing_row, section};

pub const RULES: &str = "Every cell has eight neighbours. A live cell survives with two or three live neighbours, and a dead one comes alive with exactly three. All cells change at once.";

const GESTURES: [(&str, &str); 10] = [
    ("Draw or erase", "drag"),
    ("Select, with any tool", "Shift+drag"),
    ("Pick one object (Select tool)", "double-click"),
    ("Add an object to the selection", "Ctrl+click"),
    ("Move a selection", "drag, arrows"),
    ("Move it ten cells", "Shift+arrows"),
    ("Place a library pattern", "click, or drag it out"),
    ("Pan", "right drag, arrows, Shift+wheel"),
    ("Zoom", "wheel, Ctrl+wheel"),
    ("Reach any control", "Tab"),
];

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let height = ui.ctx().content_rect().height() - 170.0;
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| {
            let turns = |key| ui.input(|input| input.num_presses(key)) as f32;
            let lines = turns(egui::Key::ArrowUp) - turns(egui::Key::ArrowDown)
                + 8.0 * (turns(egui::Key::PageUp) - turns(egui::Key::PageDown));
            ui.scroll_with_delta(egui::vec2(0.0, 40.0 * lines));
            tables(ui, frame.app.keymap());
        });
    let is_closed = ui.input(|input| input.key_pressed(egui::Key::Enter));
    let mut next = None;
    let is_clicked = closing_row(ui, "Close", |ui| {
        for command in [Command::from(Form::Keys), Command::Tour(TourCommand::Start)] {
            if ui.button(command.label()).clicked() {
                next = Some(command);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.weak(concat!("Petri ", env!("CARGO_PKG_VERSION")));
        });
    });
    if is_closed || is_clicked || next.is_some() {
        frame.emit(Event::Answer(Answer::Cancel));
    }
    if let Some(command) = next {
        frame.command(command);
    }
}

fn tables(ui: &mut Ui, keymap: &Keymap) {
    ui.label(RULES);
    let gestures = (
        "Pointer and arrows",
        GESTURES.map(|(what, how)| (what, how.to_owned())).to_vec(),
    );
    let line = |entry: &Entry| {
        let keys: Vec<String> = keymap
            .keys(entry.command)
            .map(|key| key.to_string())
            .collect();
        (!keys.is_empty()).then(|| (entry.command.name(), keys.join("  or  ")))
    };
    let keys = TOPICS.iter().map(|topic| {
        (
            topic.title,
            topic.entries.iter().filter_map(line).collect::<Vec<_>>(),
        )
    });
    let count = ((ui.available_width() / 290.0) as usize).max(1);
    ui.spacing_mut().item_spacing.x = 28.0;
    ui.columns(count, |columns| {
        for (title, lines) in [gestures].into_iter().chain(keys) {
            let Some(ui) = columns
                .iter_mut()
                .min_by(|a, b| a.min_rect().height().total_cmp(&b.min_rect().height()))
            else {
                return;
            };
            section(ui, title);
            (
                ui.spacing_mut().interact_size.y,
                ui.spacing_mut().item_spacing.y,
            ) = (16.0, 4.0);
            for (what, how) in lines {
                ui.horizontal(|ui| {
                    ui.label(what);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.label(RichText::new(how).color(ui.visuals().hyperlink_color))
                    });
                });
            }
        }
    });
}
