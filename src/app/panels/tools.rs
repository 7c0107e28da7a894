//! The column of tools.

use egui::scroll_area::ScrollBarVisibility;
use egui::{DragValue, ScrollArea, Sense, Ui, vec2};

use super::theme::rgb;
use super::widgets::{ICON_PADDING, backdrop, icon_button};
use super::{FrameContext, icons};
use crate::app::editor::{Command, EditCommand, Event, LayoutCommand, Tool, ViewCommand};

pub const WIDTH: f32 = 45.0;
const GAP: f32 = 3.0;
const SEPARATORS_HEIGHT: f32 = 18.0;
const BRUSH_HEIGHT: f32 = 110.0;
/// With more states than this, the rest are reached by number.
const MAX_SWATCHES: u16 = 4;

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
    let brush_height = if frame.tab.document().now().rule().states() > 2 {
        BRUSH_HEIGHT
    } else {
        0.0
    };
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
            brush(ui, frame);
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

/// Under a rule with dying states, which one to draw.
fn brush(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let states = frame.tab.document().now().rule().states();
    if states == 2 {
        return;
    }
    ui.separator();
    let last = (states - 1) as u8;
    let mut chosen = Some(frame.app.tools().brush)
        .filter(|state| (1..=last).contains(state))
        .unwrap_or(1);
    for state in 1..=last.min(MAX_SWATCHES as u8 - 1) {
        let response = ui.allocate_response(vec2(32.0, 22.0), Sense::click());
        backdrop(ui, &response, state == chosen, &frame.colours);
        ui.painter().rect_filled(
            response.rect.shrink2(vec2(9.0, 4.0)),
            2,
            rgb(frame.colours.grid.state(state, states)),
        );
        if response
            .on_hover_text(if state == 1 {
                "Draw live cells".to_owned()
            } else {
                format!("Draw dying cells, in state {state}")
            })
            .clicked()
        {
            frame.emit(Event::SetBrush(state));
        }
    }
    ui.spacing_mut().interact_size.x = 32.0;
    ui.spacing_mut().button_padding.x = 2.0;
    if states > MAX_SWATCHES
        && ui
            .add(DragValue::new(&mut chosen).range(1..=last))
            .on_hover_text("The state to draw")
            .changed()
    {
        frame.emit(Event::SetBrush(chosen));
    }
}
