//! The Inspect panel, which describes the generation on screen. It shows the size and the
//! population's plot, what the pattern is, and a census of what it becomes.

mod census;
mod facts;

use egui::{Align, Label, Layout, RichText, Ui, vec2};
use petri::{BigInt, Identity, Object};

use crate::app::editor::{AnalyseCommand, Command, Export, FileCommand, Form};
use crate::app::jobs::JobKind;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::widgets::{command_button, hint, section};
use crate::app::ui::kit::{glossary, plot};
use crate::text::{brief, grouped};
use census::CensusList;

/// The most characters that are shown of the name, the author or the comments.
const SHOWN_CHARACTERS: usize = 400;

#[derive(Default)]
pub struct Inspect {
    is_logarithmic: bool,
    census: CensusList,
}

/// Shows a line with one number, or with a width and a height. Pointing at a shortened number shows
/// it in full.
fn fact(ui: &mut Ui, name: &str, numbers: impl IntoIterator<Item = BigInt>) {
    let (short, full): (Vec<_>, Vec<_>) = numbers
        .into_iter()
        .map(|number| (brief(&number), grouped(&number)))
        .unzip();
    let value = if short.is_empty() {
        "-".to_owned()
    } else {
        short.join(" x ")
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).weak());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = ui.add(Label::new(value).truncate());
            if short != full {
                label.on_hover_text(full.join(" x "));
            }
        });
    });
}

impl Inspect {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let (app, now) = (frame.app, frame.tab.document().now());
        ui.scope(|ui| {
            (
                ui.spacing_mut().interact_size.y,
                ui.spacing_mut().item_spacing.y,
            ) = (18.0, 3.0);
            fact(
                ui,
                "Size",
                now.pattern()
                    .bounds()
                    .into_iter()
                    .flat_map(|bounds| [bounds.width(), bounds.height()]),
            );
            let (births, deaths) = app.tab().inspection().changes().cloned().unzip();
            fact(ui, "Born in this generation", births);
            fact(ui, "Died in this generation", deaths);
        });
        plot::show(
            ui,
            frame,
            vec2(ui.available_width(), 110.0),
            if self.is_logarithmic {
                plot::Look::Logarithmic
            } else {
                plot::Look::Linear
            },
        );
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.is_logarithmic, "Logarithmic")
                .on_hover_text("Of the population's axis");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                command_button(
                    ui,
                    frame,
                    "CSV…",
                    Command::from(FileCommand::Export(Export::Populations)),
                )
            });
        });
        identity(ui, frame);
        self.census.show(ui, frame);
        about(ui, frame);
    }
}

fn identity(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let inspection = frame.tab.inspection();
    section(ui, "What is it?");
    command_button(
        ui,
        frame,
        "Identify",
        Command::from(AnalyseCommand::Identify),
    );
    let Some((identity, name)) = inspection.identity() else {
        return hint(
            ui,
            if frame.app.is_busy_with(JobKind::IDENTIFYING) {
                "Looking…".to_owned()
            } else {
                let key = frame.mention(Command::from(AnalyseCommand::Identify));
                format!(
                    "The selection, or the object under the pointer when you press {key}, or else everything."
                )
            },
        );
    };
    ui.label(
        RichText::new(name.as_deref().unwrap_or(inspection.subject()))
            .heading()
            .color(frame.colours.accent),
    );
    let summary = &inspection.details().summary;
    glossary::on_hover(ui.label(summary), summary);
    if let Identity::Periodic(Object {
        apgcode: Some(code),
        ..
    }) = identity
    {
        let label = Label::new(RichText::new(code).monospace().weak())
            .truncate()
            .show_tooltip_when_elided(false)
            .sense(egui::Sense::click());
        if ui
            .add(label)
            .on_hover_text(glossary::explain("apgcode") + "\nClick to copy it.")
            .clicked()
        {
            ui.ctx().copy_text(code.clone());
        }
    }
    facts::show(ui, &inspection.details().facts);
}

fn about(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let about = &frame.tab.document().about;
    section(ui, "About");
    let title = frame.tab.title();
    for text in [&about.name, &about.author]
        .into_iter()
        .filter(|text| !text.is_empty() && **text != title)
    {
        ui.label(text.chars().take(SHOWN_CHARACTERS).collect::<String>());
    }
    if !about.comments.is_empty() {
        hint(ui, opening_words(&about.comments));
    }
    if let Some(how_read) = frame.tab.origin().how_read() {
        hint(ui, format!("Read as {}.", how_read.summary));
    }
    command_button(
        ui,
        frame,
        "Read or edit the comments…",
        Command::from(Form::About),
    );
}

/// Returns the start of the comments. Their lines were broken for a wider page than this panel, so
/// a long line that stops in mid-sentence is joined to the next.
fn opening_words(comments: &str) -> String {
    const LONG_LINE: usize = 50;
    let start: String = comments.chars().take(SHOWN_CHARACTERS).collect();
    let mut words = String::new();
    for line in start.lines().map(str::trim) {
        words += line;
        let runs_on = line.len() >= LONG_LINE && !line.ends_with('.');
        words.push(if runs_on { ' ' } else { '\n' });
    }
    match words.trim_end().rsplit_once(char::is_whitespace) {
        Some((whole_words, _)) if start.len() < comments.len() => format!("{whole_words}…"),
        _ => words.trim_end().to_owned(),
    }
}
