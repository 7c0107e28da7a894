//! Play, step, speed and the timeline.

use egui::{Align2, Sense, Slider, TextStyle, Ui, vec2};
use num_traits::FromPrimitive;
use petri::BigInt;

use super::widgets::{backdrop, icon_button, tooltip};
use super::{FrameContext, icons, plot};
use crate::app::editor::{Command, Event, RunCommand};
use crate::app::simulation::Speed;
use crate::text::{brief, grouped};

/// Below this share of the set speed, the rate achieved is shown.
const SHORTFALL: f64 = 0.85;

pub fn show(ui: &mut Ui, scene: &mut FrameContext<'_>) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 34.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            icon_button(ui, scene, icons::RESET, Command::Run(RunCommand::Reset));
            icon_button(
                ui,
                scene,
                icons::STEP_BACK,
                Command::Run(RunCommand::StepBack),
            );
            play_button(ui, scene);
            icon_button(ui, scene, icons::STEP, Command::Run(RunCommand::Step));
            ui.add_space(10.0);
            speed(ui, scene);
            plot::show(
                ui,
                scene,
                vec2(ui.available_width() - 4.0, 34.0),
                plot::Look::Timeline,
            );
        },
    );
}

fn play_button(ui: &mut Ui, scene: &mut FrameContext<'_>) {
    let (command, colours, playback) = (
        Command::Run(RunCommand::PlayPause),
        scene.colours,
        &scene.editor.playback,
    );
    // A single quick step should not make the button flicker.
    let is_running = playback.is_playing
        || playback.is_running() && scene.editor.time - playback.last_news > 0.2;
    let (icon, label) = if is_running {
        (icons::PAUSE, "Pause")
    } else {
        (icons::PLAY, "Play")
    };
    let response = ui
        .allocate_response(vec2(86.0, 32.0), Sense::click())
        .on_hover_text(tooltip(command));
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
        scene.command(command);
    }
}

fn per_second(rate: f64) -> String {
    match BigInt::from_f64(rate.round()).filter(|_| rate >= 10.0) {
        Some(whole) if rate < 1e9 => format!("{} gen/s", grouped(&whole)),
        Some(_) if rate < 1e15 => format!("{rate:.1e} gen/s"),
        Some(whole) => format!("{} gen/s", brief(&whole)),
        None => format!("{} gen/s", (rate * 10.0).round() / 10.0),
    }
}

fn speed(ui: &mut Ui, scene: &mut FrameContext<'_>) {
    let playback = &scene.editor.playback;
    let mut stop = playback.speed.stop();
    ui.spacing_mut().slider_width = (ui.available_width() * 0.2).clamp(70.0, 150.0);
    let slider = Slider::new(&mut stop, 0..=Speed::FLAT_OUT.stop())
        .show_value(false)
        .smart_aim(false);
    if ui
        .add(slider)
        .on_hover_text("Speed   + faster, - slower")
        .changed()
    {
        scene.emit(Event::SetSpeed(Speed::at_stop(stop)));
    }
    let (set, colours) = (playback.speed.rate(), scene.colours);
    let short = playback.achieved_rate.filter(|achieved| {
        playback.is_playing && set.is_none_or(|set| set >= 10.0 && *achieved < set * SHORTFALL)
    });
    let (_, rect) = ui.allocate_space(vec2(122.0, 34.0));
    let line = |text, rise: f32, style: TextStyle, colour| {
        ui.painter().text(
            rect.left_center() + vec2(6.0, rise),
            Align2::LEFT_CENTER,
            text,
            style.resolve(ui.style()),
            colour,
        )
    };
    line(
        set.map_or("Flat out".to_owned(), per_second),
        if short.is_some() { -8.0 } else { 0.0 },
        TextStyle::Body,
        colours.text,
    );
    if let Some(achieved) = short {
        line(
            format!("at {}", per_second(achieved)),
            8.0,
            TextStyle::Small,
            if set.is_some() {
                colours.warning
            } else {
                colours.faint
            },
        );
    }
}
