//! The column of tools, and the card that sets the eraser's width.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Margin, RichText, ScrollArea, Ui};

use crate::app::editor::{Command, Event, LayoutCommand, SelectionCommand, Tool};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::widgets::{ICON_PADDING, card, icon_button};

pub const WIDTH: f32 = 45.0;
const GAP: f32 = 3.0;
const LEAST_BUTTON: f32 = 20.0;
const SEPARATORS_HEIGHT: f32 = 9.0;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let mut tools = vec![
        (icons::DRAW, Tool::Draw),
        (icons::ERASE, Tool::Erase),
        (icons::LINE, Tool::Line),
        (icons::RECTANGLE, Tool::Rectangle),
        (icons::SELECT, Tool::Select),
        (icons::PAN, Tool::Pan),
    ];
    if frame.app.tools().tool == Tool::Label || !frame.tab.labelling().post().labels.is_empty() {
        tools.push((icons::LABEL, Tool::Label));
    }
    let others = [
        (icons::RANDOM, Command::from(SelectionCommand::RandomFill)),
        (icons::EXPLAIN, Command::Layout(LayoutCommand::Explain)),
    ];
    // In a low window the buttons close up; only a very low one has to scroll.
    let pitch = (ui.available_height() - SEPARATORS_HEIGHT) / (tools.len() + others.len()) as f32;
    let gap = (pitch - LEAST_BUTTON).clamp(0.0, GAP).floor();
    let height = &mut ui.spacing_mut().interact_size.y;
    *height = ((pitch - gap).floor().max(LEAST_BUTTON) - ICON_PADDING).min(*height);
    ScrollArea::vertical()
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = gap;
            for (icon, tool) in tools {
                icon_button(ui, frame, icon, Command::from(tool));
            }
            ui.separator();
            for (icon, command) in others {
                icon_button(ui, frame, icon, command);
            }
        });
}

pub fn eraser_width(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    card(ui)
        .inner_margin(Margin::symmetric(10, 4))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Eraser width").weak());
                ui.spacing_mut().item_spacing.x = 2.0;
                for width in [1, 3, 7, 15, 31] {
                    let is_on = frame.app.tools().eraser_width == width;
                    if ui.selectable_label(is_on, width.to_string()).clicked() {
                        frame.emit(Event::SetEraserWidth(width));
                    }
                }
            });
        });
}
