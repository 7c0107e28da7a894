//! Play, step, speed and the timeline.

use egui::{Align2, Sense, Slider, TextStyle, Ui, vec2};
use num_traits::ToPrimitive;

use super::widgets::{backdrop, command_button, icon_button};
use super::{FrameContext, icons, plot};
use crate::app::editor::{Command, Form, RunCommand, TabEvent};
use crate::app::simulation::Speed;
use crate::text::{brief, grouped};

/// Below this share of the set speed, the rate achieved is shown.
const SHORTFALL: f64 = 0.85;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 34.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            icon_button(ui, frame, icons::RESET, Command::Run(RunCommand::Reset));
            icon_button(
                ui,
                frame,
                icons::STEP_BACK,
                Command::Run(RunCommand::StepBack),
            );
            play_button(ui, frame);
            icon_button(ui, frame, icons::STEP, Command::Run(RunCommand::Step));
            step_size(ui, frame);
            ui.add_space(10.0);
            speed(ui, frame);
            plot::show(
                ui,
                frame,
                vec2(ui.available_width() - 4.0, 34.0),
                plot::Look::Timeline,
            );
        },
    );
}

pub fn play_button(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let (command, colours, playback) = (
        Command::Run(RunCommand::PlayPause),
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
    let response = ui
        .allocate_response(vec2(86.0, 32.0), Sense::click())
        .on_hover_text(frame.tooltip(command));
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

/// It shows only while a step is more than one generation.
fn step_size(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let step = frame.tab.playback().step();
    if *step != 1.into() {
        let label = format!("×{}", brief(step));
        command_button(ui, frame, &label, Command::Show(Form::StepSize));
    }
}

/// In words as far as they are well known, and then as a power of ten.
fn per_second(rate: f64) -> String {
    const NAMES: [(f64, &str); 3] = [(1e6, "million"), (1e9, "billion"), (1e12, "trillion")];
    let short = |number: f64| match number {
        ..10.0 => (number * 10.0).round() / 10.0,
        _ => number.round(),
    };
    let mut named = NAMES.into_iter();
    let count = if rate < 10.0 {
        short(rate).to_string()
    } else if rate < 999_999.5 {
        grouped(&(rate.round() as u32).into())
    } else if let Some((unit, name)) = named.find(|(unit, _)| rate / unit < 999.5) {
        format!("{} {name}", short(rate / unit))
    } else {
        format!("10^{:.0}", rate.min(f64::MAX).log10())
    };
    format!("{count} gen/s")
}

fn speed(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let playback = frame.tab.playback();
    let mut stop = playback.speed().stop();
    ui.spacing_mut().slider_width = (ui.available_width() * 0.2).clamp(70.0, 150.0);
    let slider = Slider::new(&mut stop, 0..=Speed::FLAT_OUT.stop())
        .show_value(false)
        .smart_aim(false);
    let [faster, slower] =
        [RunCommand::Faster, RunCommand::Slower].map(|run| frame.tooltip(Command::Run(run)));
    if ui
        .add(slider)
        .on_hover_text(format!("{faster}\n{slower}"))
        .changed()
    {
        frame.emit(TabEvent::SetSpeed(Speed::at_stop(stop)));
    }
    let colours = frame.colours;
    let step = playback.step().to_f64().unwrap_or(f64::MAX);
    let set = playback.speed().rate().map(|steps| steps * step);
    let short = playback
        .achieved_rate()
        .filter(|achieved| set.is_none_or(|set| set >= 10.0 * step && *achieved < set * SHORTFALL));
    let (_, rect) = ui.allocate_space(vec2(128.0, 34.0));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_is_in_words_that_a_student_reads() {
        for (rate, words) in [
            (0.5, "0.5"),
            (30_000.0, "30,000"),
            (1e6, "1 million"),
            (9.997e8, "1 billion"),
            (2.2e12, "2.2 trillion"),
            (1.3e30, "10^30"),
        ] {
            assert_eq!(per_second(rate), format!("{words} gen/s"));
        }
    }
}
