//! The "Open as" dialog, in which the user says how to read a file. It shows the file's text beside
//! a picture of the cells, and has the file read again whenever a choice changes.

mod choices;
mod controls;
mod picture;
mod text;

use egui::{ScrollArea, Ui};
use petri::Hints;

use crate::app::editor::Event;
use crate::app::jobs::{Import, Input, JobKind};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::widgets::{buttons, complaint, hint};
use crate::text::sentence;
use choices::Choices;

#[derive(Default)]
pub struct OpenAs {
    choices: Choices,
    /// The hints with which the file was last sent to be read.
    asked: Option<Hints>,
}

impl OpenAs {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let import = frame.app.importer().latest();
        ui.heading(import.map_or("Open as".to_owned(), |import| {
            format!("Open {} as", import.name)
        }));
        let mut can_open = false;
        if let Some(import) = import {
            if self.asked.is_none() {
                self.choices = Choices::of(&import.hints);
                self.asked = Some(import.hints.clone());
            }
            let room = ui.ctx().content_rect().height() - 170.0;
            let area = ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room.min(440.0));
            let hints = area
                .show(ui, |ui| {
                    self.body(ui, frame, import, (room - 170.0).clamp(110.0, 300.0))
                })
                .inner;
            can_open = hints.as_ref() == Some(&import.hints) && import.reading.is_ok();
            if let Some(hints) = hints.filter(|hints| self.asked.as_ref() != Some(hints)) {
                self.asked = Some(hints.clone());
                frame.emit(Event::OpenAs(Input::rereading(&import.source, hints)));
            }
        } else if frame.app.is_busy_with(JobKind::IMPORTING) {
            hint(ui, "Reading…");
        }
        if let Some(answer) = buttons(ui, frame, ("Open", can_open), None) {
            frame.emit(Event::Answer(answer));
        }
    }

    /// Shows the text, the picture and the controls. Returns the chosen hints, if they are valid.
    fn body(
        &mut self,
        ui: &mut Ui,
        frame: &FrameContext<'_>,
        import: &Import,
        height: f32,
    ) -> Option<Hints> {
        let seed = import.reading.as_ref().ok().map(|reading| &reading.seed);
        match &import.lines {
            Some(lines) => ui.columns(2, |columns| {
                if let Some(line) =
                    text::show(&mut columns[0], &frame.colours, import, lines, height)
                {
                    let used = import.hints.lines.as_ref();
                    self.choices.move_an_end_to(line, used, lines.len());
                }
                picture::show(&mut columns[1], frame, seed, height);
            }),
            None => picture::show(ui, frame, seed, height),
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        if ui.available_width() > 690.0 {
            ui.columns(2, |columns| {
                controls::for_cells(&mut columns[0], &mut self.choices, import);
                controls::for_board(&mut columns[1], &mut self.choices, import);
            });
        } else {
            controls::for_cells(ui, &mut self.choices, import);
            controls::for_board(ui, &mut self.choices, import);
        }
        let chosen = self.choices.chosen();
        match (&chosen, &import.reading) {
            (Err(fault), _) | (_, Err((fault, None))) => complaint(ui, sentence(fault)),
            (_, Err((fault, Some(line)))) => complaint(ui, format!("Line {line}: {fault}")),
            (_, Ok(reading)) => {
                let notes = reading
                    .notes
                    .iter()
                    .map(|note| format!(" {}", sentence(note)));
                hint(
                    ui,
                    format!("Read as {}.{}", reading.summary, notes.collect::<String>()),
                );
            }
        }
        if import.reading.is_err() && import.lines.is_some() && self.choices.hints.shape.is_none() {
            hint(
                ui,
                "Try Characters, Words or Pairs above, with the lines to use and the live symbol.",
            );
        }
        chosen.ok()
    }
}
