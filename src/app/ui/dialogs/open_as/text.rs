//! The "Open as" dialog's view of the file's text. The parts that are not read are faint.

use std::ops::RangeInclusive;

use egui::text::{LayoutJob, TextFormat};
use egui::{Frame, Label, ScrollArea, Sense, TextStyle, Ui};

use crate::app::jobs::Import;
use crate::app::ui::kit::theme::Colours;

const MARGIN: i8 = 6;
const ALL: RangeInclusive<usize> = 1..=usize::MAX;

/// Shows the numbered lines, and returns the number of a line that was clicked.
pub fn show(
    ui: &mut Ui,
    colours: &Colours,
    import: &Import,
    lines: &[String],
    height: f32,
) -> Option<usize> {
    let mut clicked = None;
    let well = Frame::new()
        .fill(colours.ground())
        .corner_radius(6)
        .inner_margin(MARGIN);
    well.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 0.0;
        let row_height = ui.text_style_height(&TextStyle::Monospace);
        let height = height - 2.0 * f32::from(MARGIN);
        let area = ScrollArea::both()
            .id_salt("text")
            .auto_shrink(false)
            .max_height(height)
            .min_scrolled_height(height);
        area.show_rows(ui, row_height, lines.len(), |ui, rows| {
            for at in rows {
                let line = numbered_line(ui, colours, import, at + 1, &lines[at]);
                let line = ui.add(Label::new(line).extend().sense(Sense::CLICK));
                if line
                    .on_hover_text("Click to start or end at this line")
                    .clicked()
                {
                    clicked = Some(at + 1);
                }
            }
        });
    });
    clicked
}

fn numbered_line(
    ui: &Ui,
    colours: &Colours,
    import: &Import,
    number: usize,
    line: &str,
) -> LayoutJob {
    let hints = &import.hints;
    let is_used = hints.lines.clone().unwrap_or(ALL).contains(&number);
    let characters = hints.characters.clone().filter(|_| hints.shape.is_some());
    let characters = characters.unwrap_or(ALL);
    let left_out = colours.faint.gamma_multiply(0.55);
    let ink = match &import.reading {
        Err((_, Some(faulty))) if *faulty == number => colours.warning,
        _ => colours.text,
    };
    let (mut job, font) = (
        LayoutJob::default(),
        TextStyle::Monospace.resolve(ui.style()),
    );
    let mut append = |text: &str, is_used: bool, colour| {
        let colour = if is_used { colour } else { left_out };
        job.append(text, 0.0, TextFormat::simple(font.clone(), colour));
    };
    append(&format!("{number:>3}  "), is_used, colours.accent);
    for (place, character) in (1..).zip(line.split_inclusive(|_| true)) {
        append(character, is_used && characters.contains(&place), ink);
    }
    job
}
