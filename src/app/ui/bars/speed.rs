//! The speed's slider and readout, and the parser for a typed speed.

use egui::{Align2, Role, Sense, Slider, TextStyle, Ui, WidgetInfo, vec2};
use num_traits::ToPrimitive;

use crate::app::editor::{Command, Form, RunCommand, TabEvent};
use crate::app::simulation::Speed;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::tooltips::with_tip;
use crate::app::ui::kit::widgets::backdrop;
use crate::text::{grouped, parse_count};

/// The rate achieved is shown when it falls below this share of the set speed.
const SHORTFALL: f64 = 0.85;
const READING_WIDTH: f32 = 132.0;

pub fn slider(ui: &mut Ui, frame: &mut FrameContext<'_>, width: f32) {
    let mut stop = frame.tab.playback().speed().stop();
    ui.spacing_mut().slider_width = width;
    let slider = Slider::new(&mut stop, 0..=Speed::FLAT_OUT.stop())
        .show_value(false)
        .smart_aim(false);
    let [slower, faster] =
        [RunCommand::Slower, RunCommand::Faster].map(|run| frame.mention(Command::from(run)));
    let tip = format!("Speed   {slower}  {faster}\nDrag to the right to play faster.");
    if with_tip(ui.add(slider), &tip).changed() {
        frame.emit(TabEvent::SetSpeed(Speed::at_stop(stop)));
    }
}

pub fn reading(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let (colours, playback) = (frame.colours, frame.tab.playback());
    let (set, step) = (
        playback.speed().rate(),
        playback.step().to_f64().unwrap_or(f64::MAX),
    );
    let unit = if step == 1.0 { "generation" } else { "step" };
    let (remark, remark_colour) = match (set, playback.achieved_rate()) {
        (Some(set), Some(achieved)) if set >= 10.0 && achieved / step < set * SHORTFALL => (
            format!("reaching {}", in_words(achieved / step)),
            colours.warning,
        ),
        (Some(1.0), _) => (format!("{unit} a second"), colours.faint),
        (Some(_), _) => (format!("{unit}s a second"), colours.faint),
        (None, Some(achieved)) => (format!("{} a second", in_words(achieved)), colours.faint),
        (None, None) => ("as fast as it can".to_owned(), colours.faint),
    };
    let command = Command::from(Form::Speed);
    let response = ui.allocate_response(vec2(READING_WIDTH, 34.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, command.name()));
    backdrop(ui, &response, false, &colours);
    let lines = [
        (
            set.map_or("Flat out".to_owned(), in_words),
            -7.0,
            TextStyle::Body,
            colours.text,
        ),
        (remark, 8.0, TextStyle::Small, remark_colour),
    ];
    for (text, rise, style, colour) in lines {
        let start = response.rect.left_center() + vec2(7.0, rise);
        ui.painter().text(
            start,
            Align2::LEFT_CENTER,
            text,
            style.resolve(ui.style()),
            colour,
        );
    }
    if with_tip(response, &frame.tooltip(command)).clicked() {
        frame.command(command);
    }
}

/// Writes a rate in digits, then with "million", "billion" or "trillion", and beyond those as a
/// power of ten.
fn in_words(rate: f64) -> String {
    const NAMES: [(f64, &str); 3] = [(1e6, "million"), (1e9, "billion"), (1e12, "trillion")];
    let short = |number: f64| match number {
        ..1.0 => (number * 100.0).round() / 100.0,
        ..10.0 => (number * 10.0).round() / 10.0,
        _ => number.round(),
    };
    let mut named = NAMES.into_iter();
    if rate < 10.0 {
        short(rate).to_string()
    } else if rate < 999_999.5 {
        grouped(&(rate.round() as u32).into())
    } else if let Some((unit, name)) = named.find(|(unit, _)| rate / unit < 999.5) {
        format!("{} {name}", short(rate / unit))
    } else {
        format!("10^{:.0}", rate.min(f64::MAX).log10())
    }
}

/// Reads steps a second, such as `25`, `0.5` or `1e4`, or the words "flat out".
pub fn parse(text: &str) -> Result<Speed, String> {
    let text = text.trim().to_lowercase();
    if matches!(&*text, "flat out" | "max") {
        return Ok(Speed::FLAT_OUT);
    }
    let whole = parse_count(&text).ok().and_then(|count| count.to_f64());
    match whole.or(text.parse().ok()) {
        Some(rate) if Speed::RANGE.contains(&rate) => Ok(Speed::of_rate(rate)),
        _ => {
            let [least, most] = [*Speed::RANGE.start(), *Speed::RANGE.end()].map(in_words);
            Err(format!(
                "expected a speed from {least} to {most}, or the words flat out"
            ))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_is_in_words_that_a_student_reads() {
        for (rate, words) in [
            (0.25, "0.25"),
            (30_000.0, "30,000"),
            (1e6, "1 million"),
            (9.997e8, "1 billion"),
            (2.2e12, "2.2 trillion"),
            (1.3e30, "10^30"),
        ] {
            assert_eq!(in_words(rate), words);
        }
    }
}
