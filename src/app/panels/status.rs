//! The status line.

use std::collections::HashMap;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Label, Layout, Response, Sense, TextStyle, Ui};
use petri::{BigInt, Pattern};

use super::{Scene, widgets};
use crate::app::editor::{Command, Form};
use crate::words::{brief, grouped};

/// The live counts of rows and columns, kept until the pattern changes.
#[derive(Default)]
pub struct LineCounts {
    pattern: Pattern,
    counts: HashMap<(bool, BigInt), BigInt>,
}

impl LineCounts {
    pub fn of(&mut self, pattern: &Pattern, is_row: bool, at: &BigInt) -> BigInt {
        const MAX_KEPT: usize = 4096;
        if !self.pattern.is_same(pattern) || self.counts.len() > MAX_KEPT {
            *self = Self {
                pattern: pattern.clone(),
                counts: HashMap::new(),
            };
        }
        self.counts
            .entry((is_row, at.clone()))
            .or_insert_with(|| {
                if is_row {
                    pattern.row_population(at)
                } else {
                    pattern.column_population(at)
                }
            })
            .clone()
    }
}

/// Alternating labels and values.
fn reading(ui: &mut Ui, scene: &Scene<'_>, parts: &[&str], sense: Sense) -> Response {
    let mut job = LayoutJob::default();
    for (part, colour) in parts.iter().zip(
        [scene.colours.faint, scene.colours.text]
            .into_iter()
            .cycle(),
    ) {
        job.append(
            part,
            0.0,
            TextFormat::simple(TextStyle::Body.resolve(ui.style()), colour),
        );
    }
    ui.add(
        Label::new(job)
            .sense(sense)
            .truncate()
            .show_tooltip_when_elided(false),
    )
}

pub fn show(ui: &mut Ui, scene: &mut Scene<'_>, counts: &mut LineCounts) {
    const ROOMY: f32 = 1500.0;
    const ROOMY_DIGITS: usize = 42;
    let (editor, now) = (scene.editor, scene.editor.document.now());
    let is_roomy = ui.available_width() >= ROOMY;
    let shown = |number: &BigInt| {
        Some(grouped(number))
            .filter(|text| is_roomy && text.len() <= ROOMY_DIGITS)
            .unwrap_or_else(|| brief(number))
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            reading(
                ui,
                scene,
                &["zoom ", &zoom(editor.view.camera.zoom())],
                Sense::hover(),
            )
            .on_hover_text("Pixels to cells   wheel, [ and ]");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let go_to = Command::Show(Form::GoToGeneration);
                let generation = reading(
                    ui,
                    scene,
                    &["generation ", &shown(now.generation())],
                    Sense::click(),
                )
                .on_hover_cursor(egui::CursorIcon::PointingHand);
                if generation
                    .on_hover_text(format!(
                        "{}\n{}",
                        grouped(now.generation()),
                        widgets::tooltip(go_to)
                    ))
                    .clicked()
                {
                    scene.command(go_to);
                }
                let population = now.pattern().population()
                    + editor
                        .document
                        .floating
                        .iter()
                        .filter(|floating| floating.is_lifted)
                        .map(|floating| floating.pattern.population())
                        .sum::<BigInt>();
                reading(
                    ui,
                    scene,
                    &["population ", &shown(&population)],
                    Sense::hover(),
                )
                .on_hover_text(grouped(&population));
                let Some(cell) = editor.pointed_cell().filter(|cell| {
                    now.rule()
                        .board()
                        .is_none_or(|board| board.rect().contains(cell))
                }) else {
                    return;
                };
                let numbers = &cell - &editor.origin().style.numbering_origin(now.rule());
                let (in_row, in_column) = (
                    counts.of(now.pattern(), true, &cell.y),
                    counts.of(now.pattern(), false, &cell.x),
                );
                let (row, column) = (shown(&numbers.y), shown(&numbers.x));
                let parts = [
                    "row ",
                    &row,
                    ": ",
                    &brief(&in_row),
                    " alive     column ",
                    &column,
                    ": ",
                    &brief(&in_column),
                    " alive     cell ",
                    &format!("{}, {}", shown(&cell.x), shown(&cell.y)),
                ];
                reading(ui, scene, &parts, Sense::hover());
            });
        });
    });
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
