//! Strips under the grid, for what must not cover the cells: the states to draw with, a caption, the
//! tour, a prediction, a comparison, and the explain view's legend.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};
use petri::internal::Comparison;

use super::marks::Sign;
use super::widgets::{plain_icon_button, primary_button};
use super::{FrameContext, explain, icons, states};
use crate::app::editor::{
    CheckCommand, Checking, Command, Comparing, LayoutCommand, Prediction, RunCommand, STOPS, Tab,
    TabEvent, TourCommand, TourProgress, with_keys,
};
use crate::text::{brief, counted, grouped, sentence};

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let app = frame.app;
    if app.tab().document().now().rule().states() > 2 && !app.layout().is_projecting() {
        strip(ui, frame, "states", |ui, frame| {
            row(ui, |ui| states::show(ui, frame))
        });
    }
    if let Some(text) = app.tab().origin().caption() {
        strip(ui, frame, "caption", |ui, frame| caption(ui, frame, text));
    }
    let tour = app.tour().progress_in(app.tab().id());
    if let Some(progress) = tour {
        strip(ui, frame, "tour", |ui, frame| {
            tour_stop(ui, frame, progress)
        });
    }
    match app.tab().checking() {
        Checking::Nothing => {}
        Checking::Comparing(comparing) => {
            strip(ui, frame, "comparison", |ui, frame| {
                comparison(ui, frame, comparing)
            });
        }
        Checking::Predicting(guess) => {
            strip(ui, frame, "prediction", |ui, frame| {
                prediction(ui, frame, guess, tour.is_none())
            });
        }
    }
    if app.layout().explains() {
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

/// One line, whose height does not change with what is in it: the cells would jump.
fn row(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let size = egui::vec2(ui.available_width(), 30.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_height(size.y);
        content(ui);
    });
}

/// A row with buttons at its right end, which get their room first.
fn row_with_buttons(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    buttons: impl FnOnce(&mut Ui, &mut FrameContext<'_>),
    content: impl FnOnce(&mut Ui, &FrameContext<'_>),
) {
    row(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, frame);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                content(ui, frame)
            });
        });
    });
}

fn button(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    label: &str,
    is_primary: bool,
    command: Command,
) {
    let button = if is_primary {
        primary_button(label, &frame.colours)
    } else {
        egui::Button::new(label)
    };
    let response = ui.add(button);
    if response.clicked() {
        // Space is for playing, and not for pressing this again.
        response.surrender_focus();
        frame.command(command);
    }
}

fn close_button(ui: &mut Ui, frame: &mut FrameContext<'_>, label: &str, command: Command) {
    if plain_icon_button(ui, icons::CLOSE, label, false, &frame.colours).clicked() {
        frame.command(command);
    }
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

fn tour_stop(ui: &mut Ui, frame: &mut FrameContext<'_>, progress: TourProgress) {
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
    // There is room for the longer of the two texts all along.
    let font = egui::TextStyle::Body.resolve(ui.style());
    let colour = if progress.is_done {
        frame.colours.accent
    } else {
        frame.colours.text
    };
    let [task, moral] = [stop.task, stop.moral].map(|text| {
        ui.painter().layout(
            with_keys(text, frame.app.keymap()),
            font.clone(),
            colour,
            ui.available_width(),
        )
    });
    let spare = (task.size().y - moral.size().y) * if progress.is_done { 1.0 } else { -1.0 };
    ui.add_space(-4.0);
    ui.label(if progress.is_done { moral } else { task });
    ui.add_space(4.0 + spare.max(0.0));
}

fn wrong_cells(ui: &mut Ui, frame: &FrameContext<'_>, marks: &Comparison) {
    let signs = [
        (Sign::Missing, &marks.missing, "missing"),
        (Sign::Extra, &marks.extra, "extra"),
    ];
    for (sign, cells, name) in signs {
        sign.legend(
            ui,
            &format!("{} {name}", grouped(&cells.population())),
            &frame.colours,
        );
    }
}

fn prediction(ui: &mut Ui, frame: &mut FrameContext<'_>, prediction: &Prediction, can_end: bool) {
    let marks = prediction.marks();
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        if can_end {
            close_button(
                ui,
                frame,
                "Stop predicting   Esc",
                Command::Check(CheckCommand::End),
            );
        }
        if marks.is_none() {
            button(ui, frame, "Mark", true, Command::Check(CheckCommand::Mark));
        } else if can_end {
            button(
                ui,
                frame,
                "Step",
                prediction.is_right(),
                Command::Run(RunCommand::Step),
            );
        }
    };
    row_with_buttons(ui, frame, buttons, |ui, frame| {
        let text = match &marks {
            None => {
                Sign::Guess.legend(ui, "", &frame.colours);
                ui.add_space(-12.0);
                RichText::new("Click each cell that will be alive next.")
            }
            Some(marks) if marks.is_right() => {
                RichText::new("Right, every cell.").color(frame.colours.accent)
            }
            Some(marks) => {
                wrong_cells(ui, frame, marks);
                let explain = frame.mention(Command::Layout(LayoutCommand::Explain));
                RichText::new(format!(
                    "Click them to put them right. {explain} shows why."
                ))
                .weak()
            }
        };
        ui.add(Label::new(text).truncate());
    });
}

/// A few wrong cells are named. Many are most likely another generation's.
fn where_wrong(tab: &Tab, marks: &Comparison) -> String {
    const MAX_NAMED: u32 = 4;
    let origin = tab
        .origin()
        .style()
        .numbering_origin(tab.document().now().rule());
    let are_few = marks.wrong_cells() <= MAX_NAMED.into();
    let cells = are_few
        .then(|| marks.missing.union(&marks.extra).cells(&origin))
        .flatten();
    let Some(cells) = cells else {
        return "None of the usual bugs gives this board. Is it another generation? Step to see."
            .to_owned();
    };
    let places: Vec<String> = cells
        .iter()
        .map(|(x, y, _)| format!("row {y}, column {x}"))
        .collect();
    format!("It differs at {}.", places.join("; "))
}

fn comparison(ui: &mut Ui, frame: &mut FrameContext<'_>, comparing: &Comparing) {
    let shown = frame.tab.document().now().generation();
    let result = comparing.result();
    let current = result.filter(|_| comparing.is_current());
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        close_button(
            ui,
            frame,
            "Stop comparing   Esc",
            Command::Check(CheckCommand::End),
        );
        let claimed = result.and_then(|result| result.claimed.as_ref());
        if let Some(claimed) = claimed.filter(|claimed| *claimed != shown)
            && ui
                .button(format!("Go to {}", brief(claimed)))
                .on_hover_text("The generation that the answer says it is")
                .clicked()
        {
            frame.emit(TabEvent::GoToGeneration(claimed.clone()));
        }
    };
    row_with_buttons(ui, frame, buttons, |ui, frame| {
        let name = result.map_or("The answer", |result| &result.name);
        let verdict = match current.map(|result| &result.comparison) {
            Some(marks) if marks.is_right() => RichText::new("Right").color(frame.colours.accent),
            Some(marks) => RichText::new(counted(marks.wrong_cells(), "wrong cell"))
                .color(frame.colours.warning),
            None => RichText::new("Comparing").weak(),
        };
        ui.label(verdict);
        if let Some(marks) = current
            .map(|result| &result.comparison)
            .filter(|marks| !marks.is_right())
        {
            wrong_cells(ui, frame, marks);
        }
        ui.add(
            Label::new(
                RichText::new(format!("{name}, against generation {}", brief(shown))).weak(),
            )
            .truncate(),
        );
    });
    let remark = match current {
        Some(result) if let Some(mistake) = result.comparison.mistake => {
            format!("Likely mistake: {mistake}. {}", mistake.advice())
        }
        Some(result) if result.comparison.is_right() => "Every cell agrees.".to_owned(),
        Some(result) if let Some(note) = result.notes.first() => sentence(note),
        Some(result) => where_wrong(frame.tab, &result.comparison),
        None => " ".to_owned(),
    };
    ui.add_space(-6.0);
    ui.add(Label::new(remark).wrap());
    ui.add_space(2.0);
}
