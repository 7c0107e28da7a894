//! The card of the first launch.

use egui::{Label, Margin, RichText, Ui, vec2};

use super::widgets::{card, hint, primary_button};
use super::{FrameContext, help};
use crate::app::editor::{Command, Form, TourCommand};

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    card(ui).inner_margin(Margin::same(16)).show(ui, |ui| {
        ui.heading("Welcome to the Game of Life");
        ui.add(Label::new(help::RULES).wrap());
        ui.add_space(2.0);
        egui::Grid::new("hints")
            .spacing(vec2(12.0, 0.0))
            .show(ui, |ui| {
                for (what, how) in [
                    ("Space", "plays this glider gun"),
                    ("Drag", "draws cells, and the wheel zooms"),
                    ("Click", "a pattern in the library to place it"),
                ] {
                    ui.label(RichText::new(what).color(frame.colours.accent));
                    ui.label(how);
                    ui.end_row();
                }
            });
        let tour = ui.horizontal(|ui| {
            let tour = ui.add(primary_button("Take the tour", &frame.colours));
            let finder = frame.mention(Command::Show(Form::Commands));
            hint(
                ui,
                format!("Seven things to try. {finder} finds any command."),
            );
            tour
        });
        if tour.inner.clicked() {
            tour.inner.surrender_focus();
            frame.command(Command::Tour(TourCommand::Start));
        } else if ui.ui_contains_pointer() && ui.input(|input| input.pointer.any_click()) {
            frame.command(Command::Cancel);
        }
    });
}
