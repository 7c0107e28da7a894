//! The one bar that is left on a projector: a counter for the back row, and what a lesson needs.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, FontId, Label, Layout, Ui, vec2};

use super::widgets::icon_button;
use super::{FrameContext, icons, transport};
use crate::app::editor::{CheckCommand, Command, LayoutCommand, RunCommand, ViewCommand};
use crate::text::brief;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    // The counter follows the screen, whatever the size of the other text.
    let size = (ui.ctx().content_rect().height() * 0.065).clamp(24.0, 120.0);
    let bar = vec2(ui.available_width(), (size * 1.15).max(34.0));
    ui.allocate_ui_with_layout(bar, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        icon_button(
            ui,
            frame,
            icons::CLOSE,
            Command::Layout(LayoutCommand::Projector),
        );
        icon_button(ui, frame, icons::FIT, Command::View(ViewCommand::Fit));
        icon_button(
            ui,
            frame,
            icons::PREDICT,
            Command::Check(CheckCommand::Predict),
        );
        icon_button(
            ui,
            frame,
            icons::EXPLAIN,
            Command::Layout(LayoutCommand::Explain),
        );
        ui.add_space(8.0);
        icon_button(ui, frame, icons::STEP, Command::Run(RunCommand::Step));
        transport::play_button(ui, frame);
        icon_button(
            ui,
            frame,
            icons::STEP_BACK,
            Command::Run(RunCommand::StepBack),
        );
        icon_button(ui, frame, icons::RESET, Command::Run(RunCommand::Reset));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            counter(ui, frame, size)
        });
    });
}

/// The words give way to the numbers where there is little room.
fn counter(ui: &mut Ui, frame: &FrameContext<'_>, size: f32) {
    let now = frame.tab.document().now();
    let (generation, population) = (brief(now.generation()), brief(&now.pattern().population()));
    let laid_out = |name: &str| {
        let mut job = LayoutJob::default();
        let parts = [
            (name, false),
            (&*generation, true),
            ("     alive ", false),
            (&*population, true),
        ];
        for (text, is_number) in parts {
            let (size, colour) = if is_number {
                (size, frame.colours.text)
            } else {
                (size * 0.5, frame.colours.faint)
            };
            let format = TextFormat {
                valign: Align::Center,
                ..TextFormat::simple(FontId::proportional(size.round()), colour)
            };
            job.append(text, 0.0, format);
        }
        job
    };
    let full = laid_out("generation ");
    let fits = ui.painter().layout_job(full.clone()).size().x <= ui.available_width();
    ui.add(Label::new(if fits { full } else { laid_out("gen ") }).truncate());
}
