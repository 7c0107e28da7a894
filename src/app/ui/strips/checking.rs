//! The strips that grade a student's prediction, or an answer that is compared with the grid.

use egui::{Label, RichText, Ui};
use petri::internal::Comparison;

use crate::app::editor::{CheckCommand, Command, Comparing, Prediction, RunCommand, TabEvent};
use crate::app::ui::FrameContext;
use crate::app::ui::grid::signs::Sign;
use crate::app::ui::kit::strip_rows::{button, close_button, row_with_buttons};
use crate::text::{brief, counted, grouped, sentence};

fn wrong_cells(ui: &mut Ui, frame: &FrameContext<'_>, graded: &Comparison) {
    let signs = [
        (Sign::Missing, &graded.missing, "missing"),
        (Sign::Extra, &graded.extra, "extra"),
    ];
    for (sign, cells, name) in signs {
        sign.legend(
            ui,
            &format!("{} {name}", grouped(&cells.population())),
            &frame.colours,
        );
    }
}

pub fn prediction(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    prediction: &Prediction,
    can_end: bool,
) {
    let graded = prediction.graded();
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        if can_end {
            close_button(
                ui,
                frame,
                "Stop predicting   Esc",
                Command::from(CheckCommand::End),
            );
        }
        if graded.is_none() {
            button(ui, frame, "Check", true, Command::from(CheckCommand::Grade));
        } else if can_end {
            button(
                ui,
                frame,
                "Step",
                prediction.is_right(),
                Command::from(RunCommand::Step),
            );
        }
    };
    row_with_buttons(ui, frame, buttons, |ui, frame| {
        let text = match &graded {
            None => {
                Sign::Guess.legend(ui, "", &frame.colours);
                ui.add_space(-12.0);
                RichText::new("Click each cell that will be alive next.")
            }
            Some(graded) if graded.is_right() => {
                RichText::new("Right, every cell.").color(frame.colours.accent)
            }
            Some(graded) => {
                wrong_cells(ui, frame, graded);
                let mut advice = "Click them to put them right.".to_owned();
                if !frame.app.layout().explains() {
                    advice += " Explain, in the Class menu, shows why.";
                }
                RichText::new(advice).weak()
            }
        };
        ui.add(Label::new(text).truncate());
    });
}

/// Names the wrong cells if they are few. Many wrong cells most likely mean another generation or
/// rule, and the text says so.
fn where_wrong(frame: &FrameContext<'_>, graded: &Comparison) -> String {
    const MAX_NAMED: u32 = 4;
    let (tab, style) = (frame.tab, frame.tab.origin().style());
    // The places are named as the rulers number them, or else as the status line does.
    let has_rows = style.is_classroom() || frame.app.layout().has_rulers(style);
    let origin = match has_rows {
        true => style.numbering_origin(tab.document().now().rule()),
        false => petri::Point::default(),
    };
    let are_few = graded.wrong_cells() <= MAX_NAMED.into();
    let cells = are_few
        .then(|| graded.missing.union(&graded.extra).cells(&origin))
        .flatten();
    let Some(cells) = cells else {
        return "None of the usual mistakes gives this board. It may be another generation, or another rule."
            .to_owned();
    };
    let places: Vec<String> = cells
        .iter()
        .map(|(x, y, _)| match has_rows {
            true => format!("row {y}, column {x}"),
            false => format!("x {x}, y {y}"),
        })
        .collect();
    format!("It differs at {}.", places.join("; "))
}

pub fn comparison(ui: &mut Ui, frame: &mut FrameContext<'_>, comparing: &Comparing) {
    let shown = frame.tab.document().now().generation();
    let result = comparing.result();
    let current = result.filter(|_| comparing.is_current());
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        close_button(
            ui,
            frame,
            "Stop comparing   Esc",
            Command::from(CheckCommand::End),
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
        // The name is hidden on a projector, since a whole class need not see whose answer it is.
        let named = result.filter(|_| !frame.app.layout().is_projecting());
        let name = named.map_or("The answer", |result| &result.name);
        let verdict = match current.map(|result| &result.comparison) {
            Some(graded) if graded.is_right() => RichText::new("Right").color(frame.colours.accent),
            Some(graded) => RichText::new(counted(graded.wrong_cells(), "wrong cell"))
                .color(frame.colours.warning),
            None => RichText::new("Comparing").weak(),
        };
        ui.label(verdict);
        if let Some(graded) = current
            .map(|result| &result.comparison)
            .filter(|graded| !graded.is_right())
        {
            wrong_cells(ui, frame, graded);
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
            // A guess in reading the answer may be the true cause of what looks like a mistake.
            let guess = result.notes.first().map(|note| sentence(note));
            let advice = mistake.advice();
            format!(
                "Likely mistake: {mistake}. {advice} {}",
                guess.unwrap_or_default()
            )
        }
        Some(result) if result.comparison.is_right() => "Every cell agrees.".to_owned(),
        Some(result) if let Some(note) = result.notes.first() => sentence(note),
        Some(result) => where_wrong(frame, &result.comparison),
        None => " ".to_owned(),
    };
    ui.add_space(-6.0);
    ui.add(Label::new(remark).wrap());
    ui.add_space(2.0);
}
