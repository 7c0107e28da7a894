//! The dialog that finds any command by name, shows its key and carries it out.

use egui::{Align, Layout, Ui};

use crate::app::editor::{
    Answer, Command, Event, Found, ScriptCommand, WindowCommand, find_commands,
};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::picker::{Picker, Row};
use crate::app::ui::kit::widgets::{closing_row, hint};

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, picker: &mut Picker) {
    let app = frame.app;
    let describe = |Found { command, place }: &Found| {
        let state = match app.is_on(*command) {
            _ if !app.is_enabled(*command) => ", nothing to act on now",
            Some(true) => ", on",
            Some(false) | None => "",
        };
        let key = app.keymap().key(*command);
        Row {
            title: command.label().to_owned(),
            remark: format!("{place}{state}"),
            key: key.map(|key| key.to_string()).unwrap_or_default(),
            is_enabled: app.is_enabled(*command),
        }
    };
    let find = |words: &str| {
        let mut found = find_commands(words, app.scripts().choices().own());
        // Enter takes the first row, so disabled commands and example scripts are sorted later.
        found.sort_by_key(|Found { command, .. }| {
            let is_example = matches!(
                command,
                Command::Window(WindowCommand::Script(ScriptCommand::Example(_)))
            );
            (!app.is_enabled(*command), is_example)
        });
        found
    };
    let taken = picker.show(ui, &frame.colours, "Type a few letters", find, describe);
    let is_closed = closing_row(ui, "Close", |ui| {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            hint(ui, "The arrows choose, and Enter does it.");
        });
    });
    if taken.is_some() || is_closed {
        frame.emit(Event::Answer(Answer::Cancel));
    }
    if let Some(found) = taken {
        frame.command(found.command);
    }
}
