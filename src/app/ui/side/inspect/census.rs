//! The census, as a list in the Inspect panel.

use std::collections::HashMap;

use egui::{Align, Align2, Id, TextStyle, TextureHandle, Ui, vec2};
use petri::{Object, Snapshot};

use crate::app::editor::{AnalyseCommand, Command, TabEvent};
use crate::app::jobs::{Counted, JobKind, Thumbnail};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::glossary;
use crate::app::ui::kit::thumbnails::{PictureRow, thumbnail_texture};
use crate::app::ui::kit::widgets::{command_button, complaint, hint, section};
use crate::descriptions::describe_census;
use crate::document::is_same;
use crate::text::{capitalised, counted, grouped};

/// The most characters of an apgcode that a tooltip shows.
const SHOWN_CHARACTERS: usize = 400;

#[derive(Default)]
pub struct CensusList {
    /// The thumbnails, keyed by the census's line. The key after the last line is for the active
    /// cells.
    textures: HashMap<usize, TextureHandle>,
    /// The last generation of the census that the thumbnails are of.
    pictured: Snapshot,
}

impl CensusList {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let inspection = frame.tab.inspection();
        section(ui, "What does it become?");
        command_button(
            ui,
            frame,
            "Take a census",
            Command::from(AnalyseCommand::Census),
        );
        let Some(findings @ Counted { census, names, .. }) = inspection.census() else {
            self.textures.clear();
            return hint(
                ui,
                if frame.app.is_busy_with(JobKind::TAKING_CENSUS) {
                    "Running it…"
                } else {
                    "Runs a copy to its end, and counts the objects."
                },
            );
        };
        if !is_same(&self.pictured, &census.snapshot) {
            self.pictured = census.snapshot.clone();
            self.textures.clear();
        }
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
                let (title, detail) = title_and_detail(object, name.as_deref());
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
                let advice = "Click to go to that generation and outline them.";
                if glossary::on_hover_between(response, &code, &object.describe(), advice).clicked()
                {
                    frame.emit(TabEvent::Highlight((!is_on).then_some(line)));
                }
            }
        });
    }

    /// Shows a row for the cells that are in no line of the census, such as those of a gun.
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
            Some((Some(name), what)) => (name.clone(), what.clone()),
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

/// Returns the two lines of an object's row. An object with no name has its apgcode as its title,
/// if the code is short enough.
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
