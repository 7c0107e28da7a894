//! The tour's strip, which shows a task and, once the task is done, its moral.

use egui::{Label, RichText, Ui};

use crate::app::editor::{Command, STOPS, TourCommand, TourProgress};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::strip_rows::{button, close_button, row_with_buttons};

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, progress: TourProgress) {
    let stop = &STOPS[progress.stop];
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        close_button(ui, frame, "End the tour", Command::Tour(TourCommand::End));
        let next = match (progress.stop + 1 == STOPS.len(), progress.is_done) {
            (true, _) => "Finish",
            (false, true) => "Next",
            (false, false) => "Skip",
        };
        button(
            ui,
            frame,
            next,
            progress.is_done,
            Command::Tour(TourCommand::Next),
        );
        button(ui, frame, "Again", false, Command::Tour(TourCommand::Again));
        if progress.stop > 0 {
            button(ui, frame, "Back", false, Command::Tour(TourCommand::Back));
        }
    };
    row_with_buttons(ui, frame, buttons, |ui, frame| {
        ui.label(RichText::new(format!("{} of {}", progress.stop + 1, STOPS.len())).weak());
        ui.add(Label::new(RichText::new(stop.title).heading()).truncate());
        if progress.is_done {
            let (_, rect) = ui.allocate_space(egui::Vec2::splat(16.0));
            icons::TICK.paint(ui.painter(), rect.center(), frame.colours.accent);
        }
    });
    // The strip always leaves room for the longer of the two texts, so that its height holds still.
    let font = egui::TextStyle::Body.resolve(ui.style());
    let colour = if progress.is_done {
        frame.colours.accent
    } else {
        frame.colours.text
    };
    let [task, moral] = [stop.task, stop.moral].map(|text| {
        ui.painter()
            .layout(text.to_owned(), font.clone(), colour, ui.available_width())
    });
    let spare = (task.size().y - moral.size().y) * if progress.is_done { 1.0 } else { -1.0 };
    ui.add_space(-4.0);
    ui.label(if progress.is_done { moral } else { task });
    ui.add_space(4.0 + spare.max(0.0));
}
