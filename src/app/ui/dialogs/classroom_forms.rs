//! The dialogs for handing in, comparing, and making a GIF.

use egui::Ui;
use petri::internal::Film;
use petri::{BigInt, Format};

use crate::app::editor::{
    Answer, Command, Event, Export, ExportOrder, OtherTab, Tab, TabEvent, WindowCommand,
};
use crate::app::jobs::Candidate;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::widgets::{buttons, closing_row, complaint, field, hint, section};
use crate::storage::wording::display_name;
use crate::text::{brief, parse_count, parse_within, sentence};

/// Parses a typed generation of this tab. Empty text means the generation on screen.
fn generation(text: &str, tab: &Tab) -> Result<BigInt, String> {
    let timeline = &tab.document().timeline;
    if text.trim().is_empty() {
        return Ok(timeline.now().generation().clone());
    }
    let generation = parse_count(text.trim()).map_err(|error| error.to_string())?;
    let first = timeline.seed().generation();
    if generation < *first {
        return Err(format!("the start is generation {}", brief(first)));
    }
    Ok(generation)
}

/// Shows the part of the hand-in dialog below the generation's field, whose text is `typed`. The
/// hand-in of an open file is saved beside that file, which spares a file dialog.
pub fn hand_in(ui: &mut Ui, frame: &mut FrameContext<'_>, typed: &str) {
    let (tab, origin) = (frame.tab, frame.tab.origin());
    let generation = generation(typed, tab);
    let place = match (origin.path(), &generation) {
        (Some(path), Ok(generation)) => {
            let name = origin.name_for_generation(
                &tab.document().about,
                generation,
                Format::Board.extension(),
            );
            format!(", as {name} beside {}", display_name(path))
        }
        _ => String::new(),
    };
    hint(
        ui,
        format!(
            "Petri runs to that generation, and saves the numbered board with its counts{place}."
        ),
    );
    match &generation {
        Err(cause) => complaint(ui, sentence(cause)),
        Ok(generation) if !tab.edits_until(generation).is_empty() => {
            complaint(
                ui,
                "The cells or the rule were changed on the way, and the hand-in will say so.",
            );
        }
        Ok(_) => {}
    }
    let (yes, secondary) = match origin.path() {
        Some(_) => (
            "Save",
            Some("Save elsewhere…").filter(|_| generation.is_ok()),
        ),
        None => ("Save…", None),
    };
    let Some(answer) = buttons(ui, frame, (yes, generation.is_ok()), secondary) else {
        return;
    };
    if let (Answer::Yes | Answer::Secondary, Ok(generation)) = (answer, generation) {
        frame.emit(TabEvent::ExportAt(ExportOrder {
            export: Export::Board,
            generation,
            film: tab.exports().film(),
            is_beside_the_file: answer == Answer::Yes && origin.path().is_some(),
        }));
    }
    frame.emit(Event::Answer(Answer::Cancel));
}

/// The text of the GIF dialog's fields. An empty field leaves the choice to Petri.
#[derive(Default)]
pub struct GifFields {
    first: String,
    last: String,
    speed: String,
    size: String,
}

impl GifFields {
    pub fn show(&mut self, ui: &mut Ui, tab: &Tab) -> Result<Event, String> {
        let shown = brief(tab.document().now().generation());
        let rows = [
            ("From generation", &mut self.first, &*shown),
            ("To generation", &mut self.last, "automatic"),
            ("Frames a second", &mut self.speed, "automatic"),
            ("Most pixels a side", &mut self.size, "automatic"),
        ];
        egui::Grid::new("gif")
            .num_columns(2)
            .spacing([12.0, 6.0])
            .show(ui, |ui| {
                for (label, text, usual) in rows {
                    ui.label(label);
                    ui.add(field(text, usual));
                    ui.end_row();
                }
            });
        hint(
            ui,
            "With no last generation, a pattern that repeats gets one whole loop, and any other gets 150 generations. A cell takes a whole number of pixels, so the picture may be smaller than the most. Rulers and Explain are in the picture if they are on screen. Trails and colours by age are not.",
        );
        let first = generation(&self.first, tab)?;
        let within = |text: &str, range| match text.trim() {
            "" => Ok(None),
            text => parse_within(text, range)
                .map(Some)
                .map_err(|error| error.to_string()),
        };
        let length =
            match self.last.trim() {
                "" => None,
                last => {
                    let length = u64::try_from(generation(last, tab)? - &first).ok();
                    let length = length.filter(|length| Film::GENERATIONS.contains(length));
                    Some(length.ok_or(
                        "the last generation must come after the first, by at most a billion",
                    )?)
                }
            };
        let order = ExportOrder {
            export: Export::Gif,
            generation: first,
            is_beside_the_file: false,
            film: Film {
                generations: length,
                frames_per_second: within(&self.speed, Film::SPEEDS)?,
                side: within(&self.size, Film::SIDES)?,
            },
        };
        Ok(TabEvent::ExportAt(order).into())
    }
}

/// Returns the event that compares `tab` with another. A classroom file is an exercise or an answer
/// to one, so there the other tab is marked as it stands and is not run.
fn comparison_with(other: &Tab, name: String, tab: &Tab) -> TabEvent {
    if [tab, other]
        .iter()
        .any(|tab| tab.origin().style().is_classroom())
    {
        TabEvent::CompareWith(Candidate::Tab(name, Box::new(other.shown_seed())))
    } else {
        TabEvent::CompareInStep(Box::new(OtherTab::new(
            other.id(),
            name,
            &other.document().timeline,
        )))
    }
}

/// Shows the choice of an answer to compare with. Each choice closes the dialog at once.
pub fn compare(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let (app, tab) = (frame.app, frame.tab);
    let shown = brief(tab.document().now().generation());
    hint(
        ui,
        format!(
            "Missing and extra cells are shown on this board. The comparison follows the generation on screen, now {shown}."
        ),
    );
    let mut chosen: Option<Event> = None;
    ui.horizontal(|ui| {
        if ui.button("Open an answer…").clicked() {
            chosen = Some(Command::Window(WindowCommand::OpenAnswer).into());
        }
        if ui.button("Paste an answer").clicked() {
            chosen = Some(TabEvent::CompareWith(Candidate::Clipboard).into());
        }
    });
    if app.tabs().len() > 1 {
        section(ui, "Or another tab");
        egui::ScrollArea::vertical()
            .max_height(180.0)
            .show(ui, |ui| {
                for other in app.tabs().iter().filter(|other| other.id() != tab.id()) {
                    if ui
                        .add(egui::Button::new(app.name_of(other)).truncate())
                        .clicked()
                    {
                        chosen = Some(comparison_with(other, app.name_of(other), tab).into());
                    }
                }
            });
    }
    ui.add_space(4.0);
    if closing_row(ui, "Cancel", |_| {}) || chosen.is_some() {
        frame.emit(Event::Answer(Answer::Cancel));
    }
    if let Some(event) = chosen {
        frame.emit(event);
    }
}
