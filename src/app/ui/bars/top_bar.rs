//! The bar at the top of the window, with the menus, the tab's name and the buttons to open, save,
//! undo, redo and clear.

use egui::{Align, Label, Layout, MenuBar, RichText, Ui};

use super::menus;
use crate::app::editor::{Command, EditCommand, FileCommand, WindowCommand};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::tooltips::with_tip;
use crate::app::ui::kit::widgets::named_icon_button;
use crate::storage::wording::display_path;

/// The width in points below which the buttons show only their icons.
const ROOM_FOR_NAMES: f32 = 900.0;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let is_wide = ui.available_width() >= ROOM_FOR_NAMES;
    ui.spacing_mut().interact_size.y = 28.0;
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = if is_wide { 9.0 } else { 6.0 };
        menus::show(ui, frame);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().interact_size.y = 22.0;
            let edit = Command::from;
            named_icon_button(ui, frame, icons::DELETE, edit(EditCommand::Clear), is_wide);
            named_icon_button(ui, frame, icons::REDO, edit(EditCommand::Redo), false);
            named_icon_button(ui, frame, icons::UNDO, edit(EditCommand::Undo), is_wide);
            ui.add_space(if is_wide { 12.0 } else { 4.0 });
            named_icon_button(
                ui,
                frame,
                icons::SAVE,
                Command::from(FileCommand::Save),
                is_wide,
            );
            named_icon_button(
                ui,
                frame,
                icons::OPEN,
                Command::Window(WindowCommand::Open),
                is_wide,
            );
            // With several tabs, the tab bar shows the names instead.
            if frame.app.tabs().len() == 1 {
                ui.add_space(if is_wide { 20.0 } else { 4.0 });
                name(ui, frame);
            }
        });
    });
}

fn name(ui: &mut Ui, frame: &FrameContext<'_>) {
    let (tab, name) = (frame.tab, frame.app.name_of(frame.tab));
    if tab.has_unsaved_work() {
        let star = ui.label(RichText::new(" *").color(frame.colours.accent));
        with_tip(star, "Not saved yet\nIt is kept if the window closes.");
    }
    let label = Label::new(RichText::new(&name).weak()).truncate();
    let label = ui.add(label.show_tooltip_when_elided(false));
    with_tip(label, &tab.origin().path().map_or(name, display_path));
}
