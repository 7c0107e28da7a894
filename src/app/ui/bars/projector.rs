//! The only bar in projector mode. It has counters large enough to read from the back of a room,
//! and the buttons that a lesson needs.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, FontId, Label, Layout, Ui, vec2};

use super::{speed, transport};
use crate::app::editor::{CheckCommand, Command, EditCommand, LayoutCommand, ViewCommand};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::strip_rows::close_button;
use crate::app::ui::kit::widgets::icon_button;
use crate::text::brief;

/// The width in points that one row needs. On a narrower screen the counter and the speed have a
/// row of their own.
const ROOM_FOR_ONE_ROW: f32 = 1076.0;
const BUTTONS_HEIGHT: f32 = 34.0;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let is_one_row = ui.available_width() >= ROOM_FOR_ONE_ROW;
    // The counter's size depends on the screen's height, and not on the size of other text.
    let size = (ui.ctx().content_rect().height() * 0.06).clamp(24.0, 120.0);
    let from_the_right = Layout::right_to_left(Align::Center);
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    let row = vec2(ui.available_width(), (size * 1.15).max(BUTTONS_HEIGHT));
    ui.allocate_ui_with_layout(row, from_the_right, |ui| {
        if is_one_row {
            commands(ui, frame);
        }
        speed::reading(ui, frame);
        speed::slider(ui, frame, 80.0);
        ui.add_space(10.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if is_one_row {
                transport::buttons(ui, frame);
                ui.add_space(14.0);
            }
            counter(ui, frame, size);
        });
    });
    if !is_one_row {
        ui.allocate_ui_with_layout(vec2(row.x, BUTTONS_HEIGHT), from_the_right, |ui| {
            commands(ui, frame);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                transport::buttons(ui, frame)
            });
        });
    }
}

/// Shows the buttons for editing, teaching and zooming, laid out from right to left.
fn commands(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    close_button(
        ui,
        frame,
        "Leave the projector   Esc",
        Command::Layout(LayoutCommand::Projector),
    );
    ui.add_space(6.0);
    let groups: [&[_]; 3] = [
        &[
            (icons::FOLLOW, Command::from(ViewCommand::Follow)),
            (icons::FIT, Command::from(ViewCommand::Fit)),
            (icons::PLUS, Command::from(ViewCommand::ZoomIn)),
            (icons::MINUS, Command::from(ViewCommand::ZoomOut)),
        ],
        &[
            (icons::PREDICT, Command::from(CheckCommand::Predict)),
            (icons::EXPLAIN, Command::Layout(LayoutCommand::Explain)),
        ],
        &[
            (icons::DELETE, Command::from(EditCommand::Clear)),
            (icons::UNDO, Command::from(EditCommand::Undo)),
        ],
    ];
    for group in groups {
        for &(icon, command) in group {
            icon_button(ui, frame, icon, command);
        }
        ui.add_space(6.0);
    }
}

/// Shows the generation and the population in type of `size`, or smaller if that does not fit.
fn counter(ui: &mut Ui, frame: &FrameContext<'_>, size: f32) {
    let now = frame.tab.document().now();
    let (generation, population) = (brief(now.generation()), brief(&now.pattern().population()));
    let laid_out = |size: f32| {
        let mut job = LayoutJob::default();
        let parts = [
            ("generation ", false),
            (&*generation, true),
            ("    population ", false),
            (&*population, true),
        ];
        for (text, is_number) in parts {
            let (size, colour) = if is_number {
                (size, frame.colours.text)
            } else {
                ((size * 0.4).max(13.0), frame.colours.faint)
            };
            let format = TextFormat {
                valign: Align::Center,
                ..TextFormat::simple(FontId::proportional(size.round()), colour)
            };
            job.append(text, 0.0, format);
        }
        job
    };
    let needed = ui.painter().layout_job(laid_out(size)).size().x;
    // The text shrinks by whole tenths, so that its size holds still while the numbers change.
    let share = ((ui.available_width() - 4.0) / needed * 10.0).floor() / 10.0;
    ui.add(Label::new(laid_out(size * share.clamp(0.4, 1.0))).truncate());
}
