//! The Inspect panel: the generation on screen, what it is, and what it becomes.

use std::collections::HashMap;

use egui::{Align, Align2, Id, Label, Layout, RichText, TextStyle, TextureHandle, Ui, vec2};
use petri::{BigInt, Identity, Object, Snapshot};

use super::widgets::{PictureRow, command_button, complaint, hint, section, thumbnail_texture};
use super::{FrameContext, glossary, plot};
use crate::app::editor::{
    AnalyseCommand, Command, Counted, Export, FileCommand, Form, JobKind, TabEvent, Thumbnail,
};
use crate::findings::describe_census;
use crate::text::{brief, capitalised, counted, grouped};

/// Of a comment or an apgcode.
const SHOWN_CHARACTERS: usize = 1200;

#[derive(Default)]
pub struct Inspect {
    is_logarithmic: bool,
    /// For the lines of the census on show, and after them for its active cells.
    textures: HashMap<usize, TextureHandle>,
}

/// A line with one number, or with a width and a height. Pointing at it shows them in full.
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
            fact(ui, "Population", [now.pattern().population()]);
            fact(
                ui,
                "Size",
                now.pattern()
                    .bounds()
                    .into_iter()
                    .flat_map(|bounds| [bounds.width(), bounds.height()]),
            );
            let (births, deaths) = app.tab().inspection().changes().cloned().unzip();
            fact(ui, "Born in the last tick", births);
            fact(ui, "Died in the last tick", deaths);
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
                    Command::File(FileCommand::Export(Export::Populations)),
                )
            });
        });
        identity(ui, frame);
        self.census(ui, frame);
        about(ui, frame);
    }

    fn census(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let inspection = frame.tab.inspection();
        section(ui, "What does it become?");
        command_button(
            ui,
            frame,
            "Take a census",
            Command::Analyse(AnalyseCommand::Census),
        );
        let Some(findings @ Counted { census, names, .. }) = inspection.census() else {
            self.textures.clear();
            return hint(
                ui,
                if frame.app.is_busy_with(JobKind::Counting) {
                    "Running it…"
                } else {
                    "Runs a copy to its end, and counts the objects."
                },
            );
        };
        let summary = describe_census(census) + ".";
        let verdict = glossary::on_hover(ui.label(&summary), &summary);
        if let Some(scope) = inspection.census_scope() {
            complaint(ui, scope);
        }
        if self.textures.is_empty() && !census.snapshot.pattern().is_empty() && census.has_objects {
            verdict.scroll_to_me(Some(Align::Min));
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.active_row(ui, frame, findings);
            for (line, (tally, name)) in census.tallies.iter().zip(names).enumerate() {
                let (object, is_on) = (&tally.object, inspection.highlighted() == Some(line));
                let picture = self.textures.entry(line).or_insert_with(|| {
                    thumbnail_texture(
                        ui,
                        &Thumbnail::of(&Snapshot::new(
                            object.pattern.clone(),
                            census.snapshot.rule().on(None),
                        )),
                    )
                });
                let (title, detail) = title_and_detail(object, *name);
                let row = PictureRow {
                    id: Id::unique(("census", line)),
                    picture: Some(picture),
                    title: &title,
                    detail: &detail,
                    is_faulty: false,
                    is_on,
                };
                let count = grouped(&tally.places.len().into());
                let response = row.show(ui, &frame.colours, |_| 12.0 + 9.0 * count.len() as f32);
                ui.painter().text(
                    response.rect.right_center() - vec2(12.0, 0.0),
                    Align2::RIGHT_CENTER,
                    count,
                    TextStyle::Heading.resolve(ui.style()),
                    frame.colours.accent,
                );
                let code = object.apgcode.as_deref().unwrap_or(&title);
                let code: String = code.chars().take(SHOWN_CHARACTERS).collect();
                if glossary::on_hover(response.on_hover_text(code), &object.describe())
                    .on_hover_text("Click to go to that generation and mark them.")
                    .clicked()
                {
                    frame.emit(TabEvent::Highlight((!is_on).then_some(line)));
                }
            }
        });
    }

    /// The cells that are in no line of the census, such as a gun.
    fn active_row(&mut self, ui: &mut Ui, frame: &FrameContext<'_>, findings: &Counted) {
        let census = &findings.census;
        if census.active.is_empty() || !census.has_objects {
            return;
        }
        let picture = self
            .textures
            .entry(census.tallies.len())
            .or_insert_with(|| {
                let cells = Snapshot::new(census.active.clone(), census.snapshot.rule().on(None));
                thumbnail_texture(ui, &Thumbnail::of(&cells))
            });
        let cells = counted(census.active.population(), "active cell");
        let (title, detail) = match &findings.source {
            Some((Some(name), what)) => ((*name).to_owned(), what.clone()),
            Some((None, what)) => (capitalised(what), cells),
            None => ("Still active".to_owned(), cells),
        };
        let row = PictureRow {
            id: Id::unique("active cells"),
            picture: Some(picture),
            title: &title,
            detail: &detail,
            is_faulty: false,
            is_on: false,
        };
        glossary::on_hover(
            row.show(ui, &frame.colours, |_| 0.0),
            &format!("{title} {detail}"),
        );
    }
}

/// An apgcode stands for a missing name only if the row has room for it.
fn title_and_detail(object: &Object, name: Option<&str>) -> (String, String) {
    const LONGEST_CODE: usize = 18;
    let code = object
        .apgcode
        .as_deref()
        .filter(|code| code.len() <= LONGEST_CODE);
    match name.or(code) {
        Some(title) => (title.to_owned(), object.describe()),
        None => {
            let cells = counted(object.pattern.population(), "cell");
            (
                capitalised(object.kind()),
                format!("period {}, {cells}", grouped(&object.period.into())),
            )
        }
    }
}

fn identity(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let inspection = frame.tab.inspection();
    section(ui, "What is it?");
    command_button(
        ui,
        frame,
        "Identify",
        Command::Analyse(AnalyseCommand::Identify),
    );
    let Some((identity, name)) = inspection.identity() else {
        return hint(
            ui,
            if frame.app.is_busy_with(JobKind::Identifying) {
                "Looking…".to_owned()
            } else {
                let key = frame.mention(Command::Analyse(AnalyseCommand::Identify));
                format!(
                    "The selection, or the object under the pointer when you press {key}, or else everything."
                )
            },
        );
    };
    ui.label(
        RichText::new(name.unwrap_or(inspection.subject()))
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
    super::facts::show(ui, &inspection.details().facts);
}

fn about(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let about = &frame.tab.document().about;
    section(ui, "About");
    for text in [&about.name, &about.author]
        .into_iter()
        .filter(|text| !text.is_empty())
    {
        ui.label(text.chars().take(SHOWN_CHARACTERS).collect::<String>());
    }
    if !about.comments.is_empty() {
        hint(
            ui,
            about
                .comments
                .chars()
                .take(SHOWN_CHARACTERS)
                .collect::<String>(),
        );
    }
    command_button(ui, frame, "Edit…", Command::Show(Form::About));
}
