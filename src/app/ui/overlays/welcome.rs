//! The card that welcomes the user at the first launch.

use egui::{Label, Margin, RichText, Ui, vec2};

use crate::app::editor::{Command, TourCommand};
use crate::app::ui::FrameContext;
use crate::app::ui::dialogs::help;
use crate::app::ui::kit::widgets::{card, hint, primary_button};

/// The height of the grid, in points, that the whole card needs. Over a lower grid the card is cut
/// down, or it would hide the gun that it describes.
const ROOM_FOR_ALL: f32 = 460.0;

/// Shows the card. `height` is the grid's height in points.
pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, height: f32) {
    let is_whole = height >= ROOM_FOR_ALL;
    card(ui)
        .inner_margin(Margin::same(if is_whole { 16 } else { 10 }))
        .show(ui, |ui| {
            if is_whole {
                ui.heading("Welcome to the Game of Life");
                ui.add(Label::new(help::RULES).wrap());
                ui.add_space(2.0);
            } else {
                ui.spacing_mut().interact_size.y = 18.0;
            }
            egui::Grid::new("hints")
                .spacing(vec2(12.0, 0.0))
                .show(ui, |ui| {
                    for (what, how) in [
                        ("Play", "runs this glider gun"),
                        ("Drag", "to draw cells"),
                        ("Right drag", "to pan, and the wheel zooms"),
                    ] {
                        ui.label(RichText::new(what).color(frame.colours.accent));
                        ui.label(how);
                        ui.end_row();
                    }
                });
            let tour = ui.horizontal(|ui| {
                let tour = ui.add(primary_button("Take the tour", &frame.colours));
                hint(ui, "It stays in the Class menu.");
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
