//! The row of words at the top of the side panel, which choose what it shows.

use egui::{Align2, Color32, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use crate::app::editor::{Command, LayoutCommand, SidePanel};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::tooltips::with_tip;
use crate::app::ui::kit::widgets::backdrop;

/// Shows the row, which fills the width and leaves the same room round each word.
pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, shown: SidePanel) {
    const LEAST_ROOM: f32 = 10.0;
    let mut panels = frame
        .app
        .layout()
        .panels(frame.tab.origin().style(), frame.app.settings());
    if frame.tab.grading().folder().is_some() {
        panels.push(SidePanel::Answers);
    }
    let widths = |style: &TextStyle| -> Vec<f32> {
        let font = style.resolve(ui.style());
        let word = |name: &str| {
            ui.painter()
                .layout_no_wrap(name.to_owned(), font.clone(), Color32::WHITE)
        };
        panels
            .iter()
            .map(|panel| word(panel.name()).size().x)
            .collect()
    };
    let spare =
        |widths: &[f32]| (ui.available_width() - widths.iter().sum::<f32>()) / widths.len() as f32;
    let style = match spare(&widths(&TextStyle::Button)) < LEAST_ROOM {
        true => TextStyle::Small,
        false => TextStyle::Button,
    };
    let widths = widths(&style);
    let spare = spare(&widths);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (panel, width) in panels.into_iter().zip(widths) {
            let (is_on, colours) = (panel == shown, frame.colours);
            let response =
                ui.allocate_response(vec2((width + spare).floor(), 28.0), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, panel.name()));
            backdrop(ui, &response, is_on, &colours);
            let colour = if is_on { colours.accent } else { colours.faint };
            let font = style.resolve(ui.style());
            ui.painter().text(
                response.rect.center(),
                Align2::CENTER_CENTER,
                panel.name(),
                font,
                colour,
            );
            let command = Command::Layout(LayoutCommand::ShowPanel(panel));
            if with_tip(response, frame.tooltip(command).trim_start()).clicked() {
                frame.command(command);
            }
        }
    });
}
