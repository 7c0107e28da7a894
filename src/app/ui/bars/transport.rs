//! The transport bar, which has the buttons to play and step, the speed and the timeline.

use egui::{Align, Align2, Layout, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::speed;
use crate::app::editor::{Command, Form, RunCommand, SidePanel};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::tooltips::with_tip;
use crate::app::ui::kit::widgets::{backdrop, command_button, icon_button};
use crate::app::ui::kit::{icons, plot};
use crate::text::brief;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let size = vec2(ui.available_width(), 34.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        buttons(ui, frame);
        ui.add_space(10.0);
        speed::slider(ui, frame, (ui.available_width() * 0.2).clamp(60.0, 150.0));
        speed::reading(ui, frame);
        // The timeline leaves out the population's curve while the Inspect panel shows it.
        let look = match frame.app.side_panel() {
            Some(SidePanel::Inspect) if !frame.tab.varying().is_open() => plot::Look::Track,
            _ => plot::Look::Timeline,
        };
        plot::show(ui, frame, vec2(ui.available_width() - 4.0, 34.0), look);
    });
}

/// Shows the buttons to reset, step and play. The arrows beside Play always move by one generation,
/// and a larger step size adds a second pair of arrows.
pub fn buttons(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let (run, step) = (Command::from, frame.tab.playback().step());
    icon_button(ui, frame, icons::RESET, run(RunCommand::Reset));
    if *step == 1.into() {
        icon_button(ui, frame, icons::STEP_BACK, run(RunCommand::StepBack));
        play_button(ui, frame);
        icon_button(ui, frame, icons::STEP, run(RunCommand::Step));
    } else {
        icon_button(ui, frame, icons::LEAP_BACK, run(RunCommand::StepBack));
        icon_button(
            ui,
            frame,
            icons::STEP_BACK,
            run(RunCommand::PreviousGeneration),
        );
        play_button(ui, frame);
        icon_button(ui, frame, icons::STEP, run(RunCommand::NextGeneration));
        icon_button(ui, frame, icons::LEAP, run(RunCommand::Step));
        command_button(
            ui,
            frame,
            &format!("×{}", brief(step)),
            Command::from(Form::StepSize),
        );
    }
}

fn play_button(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let (command, colours, playback) = (
        Command::from(RunCommand::PlayPause),
        frame.colours,
        frame.tab.playback(),
    );
    // A single quick step should not make the button flicker.
    let is_running = playback.is_playing()
        || playback.is_running() && frame.app.time() - playback.last_news() > 0.2;
    let (icon, label) = if is_running {
        (icons::PAUSE, "Pause")
    } else {
        (icons::PLAY, "Play")
    };
    let response = ui.allocate_response(vec2(86.0, 32.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    let response = with_tip(response, &frame.tooltip(command));
    backdrop(ui, &response, false, &colours);
    let fill = if response.hovered() {
        colours.accent.lerp_to_gamma(colours.text, 0.15)
    } else {
        colours.accent
    };
    let face = response
        .rect
        .shrink(if response.has_focus() { 3.0 } else { 1.0 });
    ui.painter().rect_filled(face, 6, fill);
    icon.paint(
        ui.painter(),
        response.rect.left_center() + vec2(20.0, 0.0),
        colours.on_accent,
    );
    ui.painter().text(
        response.rect.left_center() + vec2(35.0, 0.0),
        Align2::LEFT_CENTER,
        label,
        TextStyle::Button.resolve(ui.style()),
        colours.on_accent,
    );
    if response.clicked() {
        frame.command(command);
    }
}
