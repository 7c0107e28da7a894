//! The column of tools.

use egui::scroll_area::ScrollBarVisibility;
use egui::{ScrollArea, Ui};

use super::widgets::{ICON_PADDING, icon_button};
use super::{FrameContext, icons};
use crate::app::editor::{Command, EditCommand, LayoutCommand, Tool, ViewCommand};

pub const WIDTH: f32 = 45.0;
const GAP: f32 = 3.0;
const LEAST_BUTTON: f32 = 20.0;
const SEPARATORS_HEIGHT: f32 = 18.0;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let tools = [
        (icons::DRAW, Tool::Draw),
        (icons::ERASE, Tool::Erase),
        (icons::LINE, Tool::Line),
        (icons::RECTANGLE, Tool::Rectangle),
        (icons::SELECT, Tool::Select),
        (icons::PAN, Tool::Pan),
    ];
    let others = [
        (icons::RANDOM, Command::Edit(EditCommand::RandomFill)),
        (icons::FIT, Command::View(ViewCommand::Fit)),
        (icons::FOLLOW, Command::View(ViewCommand::Follow)),
        (icons::EXPLAIN, Command::Layout(LayoutCommand::Explain)),
    ];
    // They come last, so that nothing moves when the first edit brings them.
    let history = [
        (icons::UNDO, Command::Edit(EditCommand::Undo)),
        (icons::REDO, Command::Edit(EditCommand::Redo)),
    ];
    // In a low window the buttons close up; only a very low one has to scroll.
    let pitch = (ui.available_height() - SEPARATORS_HEIGHT)
        / (tools.len() + others.len() + history.len()) as f32;
    let gap = (pitch - LEAST_BUTTON).clamp(0.0, GAP).floor();
    let height = &mut ui.spacing_mut().interact_size.y;
    *height = ((pitch - gap).floor().max(LEAST_BUTTON) - ICON_PADDING).min(*height);
    ScrollArea::vertical()
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = gap;
            for (icon, tool) in tools {
                icon_button(ui, frame, icon, Command::Tool(tool));
            }
            ui.separator();
            for (icon, command) in others {
                icon_button(ui, frame, icon, command);
            }
            if history
                .iter()
                .any(|(_, command)| frame.app.is_enabled(*command))
            {
                ui.separator();
                for (icon, command) in history {
                    icon_button(ui, frame, icon, command);
                }
            }
        });
}
