//! Cards that float over the grid: notices, progress, the selection's tools and the welcome.

use egui::{Align2, Area, Id, Label, Margin, ProgressBar, RichText, Ui, vec2};
use petri::Symmetry;

use super::viewport::Viewport;
use super::widgets::{card, hint, icon_button, plain_icon_button};
use super::{FrameContext, help, icons};
use crate::app::editor::{AnalyseCommand, Command, EditCommand, Event, JobKind, Notice};
use crate::text::brief;

/// Work shorter than this shows no progress.
const PATIENT_SECONDS: f64 = 0.35;

fn float(ui: &Ui, name: &str, viewport: &Viewport, align: Align2, content: impl FnOnce(&mut Ui)) {
    let anchor = align.pos_in_rect(&viewport.rect.shrink(12.0));
    Area::new(Id::unique(name))
        .fixed_pos(anchor)
        .pivot(align)
        .constrain_to(viewport.rect)
        .fade_in(false)
        .show(ui.ctx(), |ui| {
            ui.set_max_width((viewport.rect.width() - 24.0).min(520.0));
            content(ui);
        });
}

pub fn show(ui: &Ui, scene: &mut FrameContext<'_>, viewport: Viewport) {
    let editor = scene.editor;
    if editor.document.active_rect().is_some() && !editor.tools.is_dragging() {
        float(ui, "selection", &viewport, Align2::CENTER_TOP, |ui| {
            selection_tools(ui, scene)
        });
    }
    let work = slow_work(scene);
    if !editor.notices.is_empty() || !work.is_empty() {
        float(ui, "notices", &viewport, Align2::LEFT_BOTTOM, |ui| {
            editor
                .notices
                .iter()
                .for_each(|notice| show_notice(ui, scene, notice));
            work.into_iter()
                .for_each(|(label, progress, is_cancellable)| {
                    show_progress(ui, scene, &label, progress, is_cancellable)
                });
        });
    } else if editor.shows_welcome {
        float(ui, "welcome", &viewport, Align2::CENTER_BOTTOM, |ui| {
            welcome(ui, scene)
        });
    }
}

fn slow_work(scene: &FrameContext<'_>) -> Vec<(String, f32, bool)> {
    let (editor, playback) = (scene.editor, &scene.editor.playback);
    let progress_of = |id| {
        scene
            .progress
            .jobs
            .iter()
            .find(|(job, _)| *job == id)
            .map_or(0.0, |(_, progress)| *progress)
    };
    let slow = editor
        .tasks
        .iter()
        .filter(|task| editor.time - task.began > PATIENT_SECONDS);
    let mut work: Vec<_> = slow
        .filter_map(|task| {
            Some((
                task.kind.label()?.to_owned(),
                progress_of(task.id),
                task.kind != JobKind::Saving,
            ))
        })
        .collect();
    // At a slow speed, a long wait is no sign of long work.
    let expected = if playback.is_playing {
        1.0 + playback.speed.rate().map_or(0.0, f64::recip)
    } else {
        PATIENT_SECONDS
    };
    if playback.is_running()
        && !editor.tools.is_dragging()
        && editor.time - playback.last_news > expected
    {
        let label = playback
            .target
            .as_ref()
            .map_or("Working on a long step".to_owned(), |target| {
                format!("Going to generation {}", brief(target))
            });
        work.push((label, scene.progress.simulation, true));
    }
    work
}

fn show_progress(
    ui: &mut Ui,
    scene: &mut FrameContext<'_>,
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
                    .fill(scene.colours.accent),
            );
            if is_cancellable && ui.button("Cancel").on_hover_text("Esc").clicked() {
                scene.command(Command::Cancel);
            }
        });
    });
}

fn show_notice(ui: &mut Ui, scene: &mut FrameContext<'_>, notice: &Notice) {
    let colours = scene.colours;
    let frame = card(ui).inner_margin(Margin {
        left: 14,
        right: 4,
        top: 4,
        bottom: 4,
    });
    let shown = frame.show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - 44.0;
            ui.vertical(|ui| {
                ui.set_max_width(width);
                ui.add_space(7.0);
                ui.add(Label::new(&notice.text).wrap());
                if !notice.actions.is_empty() {
                    ui.horizontal_wrapped(|ui| {
                        for (label, event) in &notice.actions {
                            if ui.button(label).clicked() {
                                scene.emit(Event::DismissNotice(notice.id));
                                scene.emit(event.clone());
                            }
                        }
                    });
                }
                ui.add_space(1.0);
            });
            if plain_icon_button(ui, icons::CLOSE, "Dismiss   Esc", false, &colours).clicked() {
                scene.emit(Event::DismissNotice(notice.id));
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

fn selection_tools(ui: &mut Ui, scene: &mut FrameContext<'_>) {
    let (floating, rect) = (
        scene.editor.document.floating.as_ref(),
        scene.editor.document.active_rect(),
    );
    let is_pasting = floating.is_some_and(|floating| !floating.is_lifted);
    let turns = [
        (icons::ANTICLOCKWISE, Symmetry::ANTICLOCKWISE),
        (icons::CLOCKWISE, Symmetry::CLOCKWISE),
        (icons::FLIP_X, Symmetry::FLIP_X),
        (icons::FLIP_Y, Symmetry::FLIP_Y),
    ];
    let edits = [
        (icons::STEP, EditCommand::AdvanceSelection),
        (icons::INVERT, EditCommand::Invert),
        (icons::COPY, EditCommand::Copy),
        (icons::DELETE, EditCommand::Delete),
    ];
    card(ui)
        .inner_margin(Margin::symmetric(8, 4))
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.set_min_height(30.0);
                let size = rect
                    .map(|rect| format!("{} x {}", brief(&rect.width()), brief(&rect.height())))
                    .filter(|size| size.len() < 20);
                ui.label(
                    RichText::new(if is_pasting {
                        "Click to place".to_owned()
                    } else {
                        size.unwrap_or_default()
                    })
                    .weak(),
                );
                ui.add_space(8.0);
                turns.into_iter().for_each(|(icon, turn)| {
                    icon_button(ui, scene, icon, Command::Edit(EditCommand::Turn(turn)))
                });
                edits
                    .into_iter()
                    .take(if is_pasting { 1 } else { edits.len() })
                    .for_each(|(icon, edit)| icon_button(ui, scene, icon, Command::Edit(edit)));
                if floating.is_some() {
                    icon_button(ui, scene, icons::TICK, Command::Confirm);
                } else {
                    super::widgets::command_button(
                        ui,
                        scene,
                        "Identify",
                        Command::Analyse(AnalyseCommand::Identify),
                    );
                }
                icon_button(ui, scene, icons::CLOSE, Command::Cancel);
            });
        });
}

fn welcome(ui: &mut Ui, scene: &mut FrameContext<'_>) {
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
                    ui.label(RichText::new(what).color(scene.colours.accent));
                    ui.label(how);
                    ui.end_row();
                }
            });
        hint(ui, "F1 lists every key.");
        if ui.ui_contains_pointer() && ui.input(|input| input.pointer.any_click()) {
            scene.command(Command::Cancel);
        }
    });
}
