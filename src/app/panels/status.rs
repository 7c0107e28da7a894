//! The status line.

use std::collections::HashMap;
use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Galley, Label, Layout, Sense, TextStyle, Ui};
use petri::{BigInt, Pattern, Point, Snapshot};

use super::FrameContext;
use crate::app::editor::{Command, Form, ViewCommand};
use crate::document::is_same;
use crate::text::{brief, grouped};

/// The live counts of rows and columns, kept until the pattern changes.
#[derive(Default)]
pub struct LineCounts {
    counted: Snapshot,
    /// Its cells, without marks on dead ones.
    alive: Pattern,
    counts: HashMap<(bool, BigInt), BigInt>,
}

impl LineCounts {
    /// `None` if there are too many marks to tell in a frame which are alive.
    fn alive(&mut self, now: &Snapshot) -> Option<&Pattern> {
        const MAX_MARKED_CELLS: u32 = 1_000_000;
        if now.rule().marks().is_some() && now.pattern().population() > MAX_MARKED_CELLS.into() {
            return None;
        }
        if !is_same(&self.counted, now) {
            self.counted = now.clone();
            self.alive = now.live_cells();
            self.counts.clear();
        }
        Some(&self.alive)
    }

    pub fn of(&mut self, now: &Snapshot, is_row: bool, at: &BigInt) -> Option<BigInt> {
        const MAX_KEPT: usize = 4096;
        let alive = self.alive(now)?.clone();
        if self.counts.len() > MAX_KEPT {
            self.counts.clear();
        }
        let count = || {
            if is_row {
                alive.row_population(at)
            } else {
                alive.column_population(at)
            }
        };
        let known = self.counts.entry((is_row, at.clone()));
        Some(known.or_insert_with(count).clone())
    }
}

/// Alternating labels and values.
fn reading(ui: &Ui, frame: &FrameContext<'_>, parts: &[&str]) -> Arc<Galley> {
    let mut job = LayoutJob::default();
    let colours = [frame.colours.faint, frame.colours.text];
    for (part, colour) in parts.iter().zip(colours.into_iter().cycle()) {
        job.append(
            part,
            0.0,
            TextFormat::simple(TextStyle::Body.resolve(ui.style()), colour),
        );
    }
    ui.painter().layout_job(job)
}

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, counts: &mut LineCounts) {
    let zoom = reading(
        ui,
        frame,
        &["zoom ", &zoom(frame.tab.view().camera().zoom())],
    );
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let [closer, further] = [ViewCommand::ZoomIn, ViewCommand::ZoomOut]
                .map(|zoom| frame.tooltip(Command::View(zoom)));
            ui.label(zoom).on_hover_text(format!(
                "Pixels to cells. The wheel changes it.\n{closer}\n{further}"
            ));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                counters(ui, frame, counts);
                pointed_cell(ui, frame, counts);
            });
        });
    });
}

/// Generation and population, in full wherever there is room.
fn counters(ui: &mut Ui, frame: &mut FrameContext<'_>, counts: &mut LineCounts) {
    let (document, room) = (frame.tab.document(), ui.available_width() * 0.36);
    let counter = |ui: &Ui, name: &str, number: &BigInt| {
        Some(reading(ui, frame, &[name, &grouped(number)]))
            .filter(|exact| exact.size().x <= room)
            .unwrap_or_else(|| reading(ui, frame, &[name, &brief(number)]))
    };
    let (generation, go_to) = (
        document.now().generation(),
        Command::Show(Form::GoToGeneration),
    );
    let is_clicked = ui
        .add(Label::new(counter(ui, "generation ", generation)).sense(Sense::click()))
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_text(format!("{}\n{}", grouped(generation), frame.tooltip(go_to)))
        .clicked();
    let lifted = document
        .floating
        .iter()
        .filter(|floating| floating.is_lifted());
    let population = document.now().pattern().population()
        + lifted
            .map(|floating| floating.pattern.population())
            .sum::<BigInt>();
    ui.label(counter(ui, "population ", &population))
        .on_hover_text(grouped(&population));
    if document.now().rule().marks().is_some()
        && let Some(alive) = counts.alive(document.now())
    {
        ui.label(counter(ui, "alive ", &alive.population()))
            .on_hover_text("The population counts marks on dead cells too");
    }
    if is_clicked {
        frame.command(go_to);
    }
}

/// Its row, its column and its place: as much of that, and as exactly, as fits.
fn pointed_cell(ui: &mut Ui, frame: &FrameContext<'_>, counts: &mut LineCounts) {
    let (app, now) = (frame.app, frame.tab.document().now());
    let is_on_board = |cell: &Point| {
        now.rule()
            .board()
            .is_none_or(|board| board.rect().contains(cell))
    };
    let Some(cell) = app.tab().pointed_cell().filter(is_on_board) else {
        return;
    };
    let numbers = &cell - &app.tab().origin().style().numbering_origin(now.rule());
    let (Some(in_row), Some(in_column)) = (
        counts.of(now, true, &cell.y),
        counts.of(now, false, &cell.x),
    ) else {
        return;
    };
    let attempt = |shown: fn(&BigInt) -> String, has_place: bool| {
        let [row, in_row, column, in_column] =
            [&numbers.y, &in_row, &numbers.x, &in_column].map(shown);
        let place = format!("{}, {}", shown(&cell.x), shown(&cell.y));
        let end: &[&str] = if has_place {
            &[" alive     cell ", &place]
        } else {
            &[" alive"]
        };
        let start = [
            "row ",
            &row,
            ": ",
            &in_row,
            " alive     column ",
            &column,
            ": ",
            &in_column,
        ];
        Some(reading(ui, frame, &[&start, end].concat()))
            .filter(|text| text.size().x <= ui.available_width())
    };
    // A classroom file has one numbering, its own.
    let has_place = !frame.tab.origin().style().is_classroom();
    let fitting = attempt(grouped, has_place)
        .or_else(|| attempt(grouped, false))
        .or_else(|| attempt(brief, has_place))
        .or_else(|| attempt(brief, false));
    if let Some(text) = fitting {
        ui.label(text);
    }
}

fn zoom(doublings: f64) -> String {
    let rounded = |ratio: f64| {
        if ratio < 10.0 {
            (ratio * 10.0).round() / 10.0
        } else {
            ratio.round()
        }
    };
    match doublings {
        0.0.. => format!("{}:1", rounded(doublings.exp2())),
        -16.0.. => format!("1:{}", rounded((-doublings).exp2())),
        _ => format!("1:2^{:.0}", -doublings),
    }
}
