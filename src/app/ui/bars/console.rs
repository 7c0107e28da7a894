//! The script console, which shows a script's name, state and output below the grid.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, TextStyle, Ui};

use crate::app::editor::{Command, ScriptCommand};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::widgets::{command_button, plain_icon_button};
use crate::script::Ending;

/// The share of the height that the output may take.
const HEIGHT_SHARE: f32 = 0.28;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    if !frame.app.scripts().is_console_shown_with(frame.tab.id()) {
        return;
    }
    let style = Frame::new()
        .fill(frame.colours.panel)
        .inner_margin(Margin::symmetric(12, 4));
    let room = ui.available_height() * HEIGHT_SHARE;
    let panel = Panel::bottom("console").resizable(false).frame(style);
    panel.show(ui, |ui| {
        let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
        let row = Layout::right_to_left(Align::Center);
        ui.allocate_ui_with_layout(size, row, |ui| heading(ui, frame));
        status(ui, frame);
        output(ui, frame, room);
    });
}

/// Shows the console's buttons and the script's title and state, laid out from right to left.
fn heading(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let (scripts, colours) = (frame.app.scripts(), frame.colours);
    if plain_icon_button(ui, icons::CLOSE, "Hide the console", false, &colours).clicked() {
        frame.command(ScriptCommand::Console.into());
    }
    for (label, command) in [
        ("Stop", ScriptCommand::Stop),
        ("Run again", ScriptCommand::Again),
        ("Add to my scripts", ScriptCommand::Add),
        ("Keep its changes", ScriptCommand::KeepChanges),
    ] {
        if frame.app.is_enabled(command.into()) {
            command_button(ui, frame, label, command.into());
        }
    }
    let lines = scripts.console().lines();
    if !lines.is_empty() && ui.button("Copy").on_hover_text("Copy the output").clicked() {
        let has_failed = matches!(scripts.ending(), Some(Ending::Failed(_)));
        let cause = has_failed.then_some(scripts.status());
        let lines = cause
            .into_iter()
            .chain(lines.iter().map(|line| &*line.text));
        ui.ctx()
            .copy_text(lines.map(|line| format!("{line}\n")).collect());
    }
    let state = match (scripts.ending(), frame.app.keymap().key(Command::Cancel)) {
        (None, Some(key)) => format!("running; {key} stops it"),
        (None, None) => "running".to_owned(),
        (Some(Ending::Finished(0)), _) => "finished".to_owned(),
        (Some(Ending::Finished(status)), _) => format!("finished with status {status}"),
        (Some(Ending::Stopped), _) => "stopped".to_owned(),
        (Some(Ending::Failed(_)), _) => "failed, so the tabs are as they were".to_owned(),
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        let title = RichText::new(scripts.title()).color(colours.accent);
        ui.add(Label::new(title).truncate());
        ui.add(Label::new(RichText::new(state).small().weak()).truncate());
    });
}

fn status(ui: &mut Ui, frame: &FrameContext<'_>) {
    let scripts = frame.app.scripts();
    let text = RichText::new(scripts.status());
    let text = match scripts.ending() {
        Some(Ending::Failed(_)) => text.color(frame.colours.warning),
        Some(Ending::Stopped) => text.weak(),
        _ => text,
    };
    if !text.is_empty() {
        ui.add(Label::new(text).wrap());
    }
}

fn output(ui: &mut Ui, frame: &FrameContext<'_>, room: f32) {
    let lines = frame.app.scripts().console().lines();
    if lines.is_empty() {
        return;
    }
    // egui scrolls to new lines only in the frame after they arrive, so another frame is requested.
    let key = egui::Id::unique("console lines");
    if ui.data(|data| data.get_temp(key)) != Some(lines.len()) {
        ui.data_mut(|data| data.insert_temp(key, lines.len()));
        ui.ctx().request_repaint();
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    let row = ui.text_style_height(&TextStyle::Monospace);
    let area = ScrollArea::both()
        .id_salt("console")
        .max_height(room)
        .min_scrolled_height(room)
        .auto_shrink([false, true])
        .stick_to_bottom(true);
    area.show_rows(ui, row, lines.len(), |ui, shown| {
        for line in lines.range(shown) {
            let colour = if line.is_error {
                frame.colours.warning
            } else {
                frame.colours.text
            };
            ui.add(Label::new(RichText::new(&line.text).monospace().color(colour)).extend());
        }
    });
}
