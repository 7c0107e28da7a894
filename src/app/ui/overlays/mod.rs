//! The cards that float over the grid. They show notices, the progress of slow work, the
//! selection's tools and the welcome.

mod selection_bar;
mod welcome;

use egui::{Align2, Area, Id, Label, Margin, ProgressBar, RichText, Ui, vec2};

use super::FrameContext;
use super::bars::tools;
use super::grid::captions;
use super::grid::viewport::Viewport;
use super::kit::widgets::{card, plain_icon_button};
use super::kit::{glossary, icons};
use crate::app::editor::{Command, Event, Notice, Tool};
use crate::text::brief;

/// Work that has lasted fewer seconds than this shows no progress bar.
const PROGRESS_DELAY_SECONDS: f64 = 0.35;

fn float(ui: &Ui, name: &str, viewport: &Viewport, align: Align2, content: impl FnOnce(&mut Ui)) {
    let anchor = align.pos_in_rect(&viewport.rect.shrink(12.0));
    let id = Id::unique(name);
    let before = ui
        .memory(|memory| memory.area_rect(id))
        .map(|rect| rect.size());
    let shown = Area::new(id)
        .fixed_pos(anchor)
        .pivot(align)
        .constrain_to(viewport.rect)
        .fade_in(false)
        .show(ui.ctx(), |ui| {
            ui.set_max_width((viewport.rect.width() - 24.0).min(520.0));
            content(ui);
        });
    // An area is placed by its size in the frame before, so one that has grown needs another frame.
    if before.is_some_and(|size| (size - shown.response.rect.size()).length() > 1.0) {
        ui.ctx().request_repaint();
    }
}

pub fn show(ui: &Ui, frame: &mut FrameContext<'_>, viewport: Viewport) {
    let app = frame.app;
    if app.tab().document().active_rect().is_some() && !app.tab().pointing().is_dragging() {
        float(ui, "selection", &viewport, Align2::CENTER_TOP, |ui| {
            selection_bar::show(ui, frame)
        });
    } else if app.tools().tool == Tool::Erase && !app.layout().is_projecting() {
        float(ui, "eraser", &viewport, Align2::LEFT_TOP, |ui| {
            tools::eraser_width(ui, frame)
        });
    }
    if let Some(measure) = selection_bar::drag_measure(frame.tab) {
        // The measure is only painted, so that the drag can pass beneath it.
        let painter = ui.painter_at(viewport.rect);
        let top = viewport.rect.center_top() + vec2(0.0, 22.0);
        let colours = frame.colours;
        captions::caption(
            &painter,
            &viewport,
            top,
            measure,
            colours.text,
            colours.panel,
        );
    }
    let work = slow_work(frame);
    if app.notices().next().is_some() || !work.is_empty() {
        float(ui, "notices", &viewport, Align2::LEFT_BOTTOM, |ui| {
            for notice in app.notices() {
                show_notice(ui, frame, notice);
            }
            for (label, progress, is_cancellable) in work {
                show_progress(ui, frame, &label, progress, is_cancellable);
            }
        });
    } else if app.layout().shows_welcome() {
        float(ui, "welcome", &viewport, Align2::CENTER_BOTTOM, |ui| {
            welcome::show(ui, frame, viewport.rect.height())
        });
    }
}

fn slow_work(frame: &FrameContext<'_>) -> Vec<(String, f32, bool)> {
    let (app, playback) = (frame.app, frame.tab.playback());
    let progress_of = |id| {
        frame
            .progress
            .jobs
            .iter()
            .find(|(job, _)| *job == id)
            .map_or(0.0, |(_, progress)| *progress)
    };
    let slow = app
        .tasks()
        .filter(|task| app.time() - task.began > PROGRESS_DELAY_SECONDS);
    let mut work: Vec<_> = slow
        .filter_map(|task| {
            Some((
                task.kind.label()?.to_owned(),
                progress_of(task.id),
                task.kind.is_cancellable(),
            ))
        })
        .collect();
    // At a slow speed, a long wait between steps does not mean that the work is slow.
    let expected = if playback.is_playing() {
        1.0 + playback.speed().rate().map_or(0.0, f64::recip)
    } else {
        PROGRESS_DELAY_SECONDS
    };
    if playback.is_running()
        && !app.tab().pointing().is_dragging()
        && app.time() - playback.last_news() > expected
    {
        let label = playback
            .target()
            .map_or("Working on a long step".to_owned(), |target| {
                format!("Going to generation {}", brief(target))
            });
        work.push((label, frame.progress.simulation, true));
    }
    work
}

fn show_progress(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    label: &str,
    progress: f32,
    is_cancellable: bool,
) {
    card(ui).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(label);
            ui.add(
                ProgressBar::new(progress)
                    .desired_width(100.0)
                    .desired_height(6.0)
                    .fill(frame.colours.accent),
            );
            let percent = match (progress * 100.0) as u8 {
                0 => String::new(),
                percent => format!("{percent}%"),
            };
            // A fixed width keeps the button still as the number changes.
            ui.add_sized([34.0, 18.0], Label::new(RichText::new(percent).weak()));
            if is_cancellable && ui.button("Cancel").on_hover_text("Esc").clicked() {
                frame.command(Command::Cancel);
            }
        });
    });
}

fn show_notice(ui: &mut Ui, frame: &mut FrameContext<'_>, notice: &Notice) {
    let colours = frame.colours;
    let plate = card(ui).inner_margin(Margin {
        left: 14,
        right: 4,
        top: 4,
        bottom: 4,
    });
    let shown = plate.show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - 44.0;
            ui.vertical(|ui| {
                ui.set_max_width(width);
                ui.add_space(7.0);
                glossary::on_hover(ui.add(Label::new(&notice.text).wrap()), &notice.text);
                actions(ui, frame, notice);
                ui.add_space(1.0);
            });
            if plain_icon_button(ui, icons::CLOSE, "Dismiss   Esc", false, &colours).clicked() {
                frame.emit(Event::DismissNotice(notice.id));
            }
        });
    });
    let stripe = shown.response.rect.shrink2(vec2(4.0, 8.0));
    ui.painter().rect_filled(
        stripe.with_max_x(stripe.left() + 3.0),
        2,
        if notice.is_warning {
            colours.warning
        } else {
            colours.accent
        },
    );
}

fn actions(ui: &mut Ui, frame: &mut FrameContext<'_>, notice: &Notice) {
    if notice.actions.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (label, event) in &notice.actions {
            if ui.button(label).clicked() {
                frame.emit(Event::DismissNotice(notice.id));
                frame.emit(event.clone());
            }
        }
    });
}
