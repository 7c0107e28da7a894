//! The zoom's buttons and readout, and the parser for a typed zoom.

use egui::{Ui, vec2};
use num_traits::ToPrimitive;

use crate::app::editor::{Command, Form, ViewCommand};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::tooltips::with_tip;
use crate::app::ui::kit::widgets::{icon_button, reading_button};
use crate::text::parse_count;

/// Shows the zoom's buttons and readout, laid out from right to left.
pub fn controls(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    icon_button(ui, frame, icons::FIT, Command::from(ViewCommand::Fit));
    icon_button(ui, frame, icons::PLUS, Command::from(ViewCommand::ZoomIn));
    // The readout has a fixed width, so that the button to its left holds still while it is
    // clicked.
    let text = as_ratio(frame.tab.view().camera().zoom());
    let command = Command::from(Form::Zoom);
    let reading = ui.add_sized(vec2(62.0, ui.available_height()), reading_button(text));
    if with_tip(reading, &frame.tooltip(command)).clicked() {
        frame.command(command);
    }
    icon_button(ui, frame, icons::MINUS, Command::from(ViewCommand::ZoomOut));
}

/// Writes a zoom as the ratio of pixels to cells, such as "16:1" or "1:4". `doublings` is the
/// base-two logarithm of that ratio.
pub fn as_ratio(doublings: f64) -> String {
    let rounded = |ratio: f64| {
        if ratio < 10.0 {
            (ratio * 10.0).round() / 10.0
        } else {
            ratio.round()
        }
    };
    match doublings {
        0.0.. => format!("{}:1", rounded(doublings.exp2())),
        -13.0.. => format!("1:{}", rounded((-doublings).exp2())),
        _ => format!("1:2^{:.0}", -doublings),
    }
}

/// Reads a ratio as [`as_ratio`] writes it, or a lone number of pixels to a cell. Returns the
/// base-two logarithm of the ratio.
pub fn parse(text: &str) -> Result<f64, String> {
    const LARGEST: f64 = 128.0;
    let number = |text: &str| {
        let whole = parse_count(text).ok().and_then(|count| count.to_f64());
        let number: f64 = whole.or(text.trim().parse().ok())?;
        (number.is_finite() && number > 0.0).then_some(number)
    };
    let (pixels, cells) = text.split_once([':', '/']).unwrap_or((text, "1"));
    match number(pixels).zip(number(cells)) {
        Some((pixels, cells)) if pixels / cells <= LARGEST => Ok(pixels.log2() - cells.log2()),
        Some(_) => Err(format!("the closest zoom is {LARGEST}:1")),
        None => Err("expected pixels to cells, such as 16:1 or 1:4".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zoom_reads_back_as_it_is_shown() {
        for doublings in [7.0, 4.0, 0.0, -2.0, -100.0] {
            assert_eq!(parse(&as_ratio(doublings)), Ok(doublings));
        }
        assert_eq!(parse("8"), Ok(3.0));
        for wrong in ["0", "1:0", "-4", "nan", "large", "500"] {
            assert!(parse(wrong).is_err(), "{wrong}");
        }
    }
}
