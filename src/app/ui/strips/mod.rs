//! The strips under the grid, which hold what must not cover the cells. There are strips for the
//! states to draw with, a caption, a proposal, the tour, a prediction, a comparison, the copies of
//! a part, a watched box and the explain view's legend.

mod checking;
mod diagnosis;
mod machines;
mod proposal;
mod states;
mod tour;

use egui::{Align, Frame, Label, Layout, Margin, Panel, Ui};

use super::FrameContext;
use super::grid::explain;
use super::kit::icons;
use super::kit::strip_rows::row;
use super::kit::widgets::plain_icon_button;
use crate::app::editor::{Checking, TabEvent};

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let app = frame.app;
    if app.tab().document().now().rule().states() > 2 && !app.layout().is_projecting() {
        strip(ui, frame, "states", states::show);
    }
    if let Some(text) = app.tab().origin().caption() {
        strip(ui, frame, "caption", |ui, frame| caption(ui, frame, text));
    }
    if let Some(found) = app.tab().proposal() {
        strip(ui, frame, "proposal", |ui, frame| {
            proposal::show(ui, frame, found)
        });
    }
    if let Some(found) = app.tab().debugging().diagnosis() {
        strip(ui, frame, "diagnosis", |ui, frame| {
            diagnosis::show(ui, frame, found)
        });
    }
    let tour = app.tour().progress_in(app.tab().id());
    if let Some(progress) = tour {
        strip(ui, frame, "tour", |ui, frame| {
            tour::show(ui, frame, progress)
        });
    }
    match app.tab().checking() {
        Checking::Nothing => {}
        Checking::Comparing(comparing) => {
            strip(ui, frame, "comparison", |ui, frame| {
                checking::comparison(ui, frame, comparing)
            });
        }
        Checking::InStep(in_step) => {
            strip(ui, frame, "in step", |ui, frame| {
                machines::in_step(ui, frame, in_step)
            });
        }
        Checking::Predicting(guess) => {
            strip(ui, frame, "prediction", |ui, frame| {
                checking::prediction(ui, frame, guess, tour.is_none())
            });
        }
    }
    if let Some(search) = app.tab().finding().search() {
        strip(ui, frame, "copies", |ui, frame| {
            machines::copies(ui, frame, search)
        });
    }
    if let Some(rect) = app.tab().playback().watched() {
        strip(ui, frame, "watch", |ui, frame| {
            machines::watch(ui, frame, rect)
        });
    }
    // A projector has room for one strip, and a task matters more than the legend. During a
    // comparison, the signs that the legend explains are not drawn.
    let has_task = tour.is_some() || !matches!(app.tab().checking(), Checking::Nothing);
    let is_crowded =
        has_task && app.layout().is_projecting() || app.tab().checking().is_comparing();
    if app.layout().explains() && !is_crowded {
        strip(ui, frame, "legend", |ui, frame| {
            row(ui, |ui| explain::legend(ui, frame))
        });
    }
}

fn strip(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    name: &'static str,
    content: impl FnOnce(&mut Ui, &mut FrameContext<'_>),
) {
    let style = Frame::new()
        .fill(frame.colours.panel)
        .inner_margin(Margin::symmetric(14, 4));
    Panel::bottom(name)
        .frame(style)
        .show(ui, |ui| content(ui, frame));
}

fn caption(ui: &mut Ui, frame: &mut FrameContext<'_>, text: &str) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if plain_icon_button(ui, icons::CLOSE, "Hide this", false, &frame.colours).clicked() {
            frame.emit(TabEvent::HideReading);
        }
        ui.vertical(|ui| {
            ui.add_space(6.0);
            ui.add(Label::new(text).wrap());
            ui.add_space(2.0);
        });
    });
}
