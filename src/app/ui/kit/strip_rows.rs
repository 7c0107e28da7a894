//! The rows and buttons of which strips are made.

use egui::{Align, Layout, Ui};

use super::icons;
use super::widgets::{plain_icon_button, primary_button};
use crate::app::editor::Command;
use crate::app::ui::FrameContext;

/// Shows one row of a strip. Its height is fixed, since a change would make the grid jump.
pub fn row(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let size = egui::vec2(ui.available_width(), 30.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_height(size.y);
        content(ui);
    });
}

/// Shows a row with buttons at its right end. The content gets the room that the buttons leave.
pub fn row_with_buttons(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    buttons: impl FnOnce(&mut Ui, &mut FrameContext<'_>),
    content: impl FnOnce(&mut Ui, &FrameContext<'_>),
) {
    row(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, frame);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                content(ui, frame)
            });
        });
    });
}

pub fn button(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    label: &str,
    is_primary: bool,
    command: Command,
) {
    let button = if is_primary {
        primary_button(label, &frame.colours)
    } else {
        egui::Button::new(label)
    };
    let response = ui.add(button);
    if response.clicked() {
        // The button gives up the focus, so that Space plays instead of pressing it again.
        response.surrender_focus();
        frame.command(command);
    }
}

pub fn close_button(ui: &mut Ui, frame: &mut FrameContext<'_>, label: &str, command: Command) {
    if plain_icon_button(ui, icons::CLOSE, label, false, &frame.colours).clicked() {
        frame.command(command);
    }
}
