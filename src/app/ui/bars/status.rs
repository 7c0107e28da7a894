//! The status line, which shows the generation, the population, the cell under the pointer and
//! its state, the rule and the zoom.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Galley, Label, Layout, RichText, TextStyle, Ui};
use petri::{BigInt, Point};

use super::zoom;
use crate::app::editor::{Command, Form, LayoutCommand, SidePanel, ViewCommand};
use crate::app::ui::FrameContext;
use crate::app::ui::grid::line_counts::LineCounts;
use crate::app::ui::kit::tooltips::with_tip;
use crate::app::ui::kit::widgets::{icon_button, reading_button};
use crate::app::ui::kit::{glossary, icons};
use crate::text::{brief, grouped, rule_name};

/// Lays out `parts`, which are labels and values in turn, with the labels faint.
fn labelled_values(ui: &Ui, frame: &FrameContext<'_>, parts: &[&str]) -> Arc<Galley> {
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
    // In a narrow window, a classroom file's counts matter more than the rule's name.
    const ROOM_FOR_ALL: f32 = 780.0;
    let has_rule =
        ui.available_width() >= ROOM_FOR_ALL || !frame.tab.origin().style().is_classroom();
    let size = egui::vec2(ui.available_width(), 26.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y = 20.0;
        ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
        zoom::controls(ui, frame);
        if frame.tab.view().follows() {
            icon_button(ui, frame, icons::FOLLOW, Command::from(ViewCommand::Follow));
        }
        if has_rule {
            ui.add_space(10.0);
            rule(ui, frame);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            counters(ui, frame, counts);
            pointed_cell(ui, frame, counts);
        });
    });
}

fn rule(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    const LONGEST: usize = 28;
    let rule = frame.tab.document().now().rule();
    let mut name = rule_name(rule);
    if name.len() > LONGEST {
        name = format!("{}…", &name[..name.floor_char_boundary(LONGEST - 3)]);
    }
    let response = ui.add(reading_button(RichText::new(name).weak()));
    let tip = format!(
        "The rule. Click to change it.\n{}",
        glossary::explain_rule(rule)
    );
    if with_tip(response, &tip).clicked() {
        frame.command(Command::Layout(LayoutCommand::ShowPanel(SidePanel::Rule)));
    }
}

/// Shows the generation and the population, with all their digits if there is room.
fn counters(ui: &mut Ui, frame: &mut FrameContext<'_>, counts: &mut LineCounts) {
    let (document, room) = (frame.tab.document(), ui.available_width() * 0.45);
    let counter = |ui: &Ui, name: &str, number: &BigInt| {
        Some(labelled_values(ui, frame, &[name, &grouped(number)]))
            .filter(|exact| exact.size().x <= room)
            .unwrap_or_else(|| labelled_values(ui, frame, &[name, &brief(number)]))
    };
    let (generation, go_to) = (
        document.now().generation(),
        Command::from(Form::GoToGeneration),
    );
    let response = ui.add(reading_button(counter(ui, "generation ", generation)));
    let tip = format!(
        "{}\nThis is generation {}.",
        frame.tooltip(go_to),
        grouped(generation)
    );
    let is_clicked = with_tip(response, &tip).clicked();
    let lifted = document
        .floating
        .iter()
        .filter(|floating| floating.is_lifted());
    let population = document.now().pattern().population()
        + lifted
            .map(|floating| floating.pattern.population())
            .sum::<BigInt>();
    let counted = match document.now().rule().marks() {
        Some(_) => "The population counts the dead cells that History has coloured too.",
        None => "The population is the number of live cells.",
    };
    let tip = format!("{}\n{counted}", grouped(&population));
    with_tip(ui.label(counter(ui, "population ", &population)), &tip);
    if document.now().rule().marks().is_some()
        && let Some(alive) = counts.alive(document.now())
    {
        ui.label(counter(ui, "alive ", &alive.population()));
    }
    if is_clicked {
        frame.command(go_to);
    }
}

/// Shows the cell under the pointer. For a classroom file it gives the row and the column with
/// their live counts, and otherwise it gives x and y.
fn pointed_cell(ui: &mut Ui, frame: &FrameContext<'_>, counts: &mut LineCounts) {
    const ROOM_FOR_STATE: f32 = 60.0;
    let (app, now) = (frame.app, frame.tab.document().now());
    let is_on_board = |cell: &Point| {
        now.rule()
            .board()
            .is_none_or(|board| board.rect().contains(cell))
    };
    let Some(cell) = app.tab().pointed_cell().filter(is_on_board) else {
        return;
    };
    let style = app.tab().origin().style();
    let numbers = &cell - &style.numbering_origin(now.rule());
    let mut attempt = |shown: fn(&BigInt) -> String| {
        let text = if style.is_classroom() {
            let (in_row, in_column) = (
                counts.of(now, true, &cell.y)?,
                counts.of(now, false, &cell.x)?,
            );
            let [row, in_row, column, in_column] =
                [&numbers.y, &in_row, &numbers.x, &in_column].map(shown);
            let parts = [
                "row ",
                &row,
                ": ",
                &in_row,
                " alive    column ",
                &column,
                ": ",
                &in_column,
                " alive",
            ];
            labelled_values(ui, frame, &parts)
        } else {
            labelled_values(
                ui,
                frame,
                &["x ", &shown(&cell.x), "   y ", &shown(&cell.y)],
            )
        };
        (text.size().x <= ui.available_width()).then_some(text)
    };
    if let Some(text) = attempt(grouped).or_else(|| attempt(brief)) {
        ui.label(text);
    }
    let (rule, state) = (now.rule(), now.pattern().state(&cell));
    if rule.states() > 2 && state != 0 && ui.available_width() >= ROOM_FOR_STATE {
        let text = format!("state {}", rule.describe_state(state));
        ui.add(Label::new(text).truncate());
    }
}
