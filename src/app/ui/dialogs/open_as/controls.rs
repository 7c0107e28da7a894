//! The fields and buttons of the "Open as" dialog.

use egui::{Sense, TextStyle, Ui, vec2};
use petri::PairOrder;
use petri::internal::Shape;

use super::choices::{Choices, EdgesChoice};
use crate::app::jobs::Import;
use crate::app::ui::kit::widgets::field;

pub fn for_cells(ui: &mut Ui, choices: &mut Choices, import: &Import) {
    if import.lines.is_none() {
        setting(ui, "Alive", |ui| {
            let mut alive = ["dark", "light"]
                .into_iter()
                .find(|shade| *shade == choices.alive)
                .unwrap_or("");
            choice(
                ui,
                &mut alive,
                &[("", "Guess"), ("dark", "Dark"), ("light", "Light")],
            );
            choices.alive = alive.to_owned();
        });
        return setting(ui, "Cell size", |ui| {
            small_field(ui, &mut choices.cell_pixels, "pixels")
        });
    }
    let shapes = [
        (None, "Guess"),
        (Some(Shape::Characters), "Characters"),
        (Some(Shape::Words), "Words"),
        (Some(Shape::List), "Pairs"),
    ];
    setting(ui, "Cells are", |ui| {
        choice(ui, &mut choices.hints.shape, &shapes)
    });
    setting(ui, "Lines", |ui| {
        two_fields(ui, &mut choices.lines, ["first", "to", "last"])
    });
    ui.add_enabled_ui(choices.hints.shape.is_some(), |ui| {
        setting(ui, "Characters", |ui| {
            two_fields(ui, &mut choices.characters, ["first", "to", "last"])
        });
    });
    ui.add_enabled_ui(choices.hints.shape != Some(Shape::List), |ui| {
        setting(ui, "Live symbol", |ui| {
            small_field(ui, &mut choices.alive, "usual")
        });
    });
}

pub fn for_board(ui: &mut Ui, choices: &mut Choices, import: &Import) {
    if import.lines.is_some() {
        ui.add_enabled_ui(
            matches!(choices.hints.shape, None | Some(Shape::List)),
            |ui| {
                let orders = [
                    (None, "Guess"),
                    (Some(PairOrder::RowColumn), "Row, column"),
                    (Some(PairOrder::XY), "x, y"),
                ];
                setting(ui, "Pairs are", |ui| {
                    choice(ui, &mut choices.hints.order, &orders)
                });
                let firsts = [(None, "Guess"), (Some(false), "0"), (Some(true), "1")];
                setting(ui, "Count from", |ui| {
                    choice(ui, &mut choices.hints.counts_from_one, &firsts)
                });
            },
        );
    }
    ui.add_enabled_ui(choices.edges != EdgesChoice::None, |ui| {
        setting(ui, "Board", |ui| {
            two_fields(ui, &mut choices.size, ["rows", "by", "columns"])
        });
    });
    let edges = [
        (EdgesChoice::AsRead, "Dead"),
        (EdgesChoice::Wrapping, "Wrapping"),
        (EdgesChoice::None, "No board"),
    ];
    setting(ui, "Edges", |ui| choice(ui, &mut choices.edges, &edges));
}

fn small_field(ui: &mut Ui, text: &mut String, hint: &str) {
    ui.add(field(text, hint).desired_width(72.0));
}

fn two_fields(ui: &mut Ui, [first, second]: &mut [String; 2], words: [&str; 3]) {
    small_field(ui, first, words[0]);
    ui.label(words[1]);
    small_field(ui, second, words[2]);
}

fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 7.0;
    for &(option, label) in options {
        ui.selectable_value(value, option, label);
    }
}

/// Shows a label and its controls together on one line.
fn setting(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(78.0, 26.0), Sense::hover());
        let font = TextStyle::Body.resolve(ui.style());
        ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            label,
            font,
            ui.visuals().weak_text_color(),
        );
        controls(ui);
    });
}
