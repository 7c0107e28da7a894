//! The column of tools.

use egui::scroll_area::ScrollBarVisibility;
use egui::{ScrollArea, Ui};

use super::widgets::{ICON_PADDING, icon_button};
use super::{FrameContext, icons, states};
use crate::app::editor::{Command, EditCommand, LayoutCommand, Tool, ViewCommand};

pub const WIDTH: f32 = 45.0;
const GAP: f32 = 3.0;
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
    let edits = [
        (icons::UNDO, EditCommand::Undo),
        (icons::REDO, EditCommand::Redo),
        (icons::RANDOM, EditCommand::RandomFill),
    ];
    let views = [
        (icons::FIT, Command::View(ViewCommand::Fit)),
        (icons::FOLLOW, Command::View(ViewCommand::Follow)),
        (icons::EXPLAIN, Command::Layout(LayoutCommand::Explain)),
    ];
    // In a low window the buttons close up; only a very low one has to scroll.
    let brush_height = states::height(frame.tab.document().now().rule());
    let pitch = (ui.available_height() - SEPARATORS_HEIGHT - brush_height)
        / (tools.len() + edits.len() + views.len()) as f32;
    let height = &mut ui.spacing_mut().interact_size.y;
    *height = (pitch - GAP - ICON_PADDING).clamp(14.0, *height);
    ScrollArea::vertical()
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            tools
                .into_iter()
                .for_each(|(icon, tool)| icon_button(ui, frame, icon, Command::Tool(tool)));
            states::show(ui, frame);
            ui.separator();
            edits
                .into_iter()
                .for_each(|(icon, edit)| icon_button(ui, frame, icon, Command::Edit(edit)));
            ui.separator();
            views
                .into_iter()
                .for_each(|(icon, view)| icon_button(ui, frame, icon, view));
        });
}
