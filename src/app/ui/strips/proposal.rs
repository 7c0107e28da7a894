//! The strip that describes what "What came before?" or "Make it stable" has found, and lets the
//! user accept it or search again.

use egui::{Button, Label, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2};
use petri::internal::solver::{Aim, Puzzle, Verdict};

use crate::app::editor::{Proposal, SolveEvent, TabEvent};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::strip_rows::{row, row_with_buttons};
use crate::app::ui::kit::widgets::{plain_icon_button, primary_button};
use crate::text::counted;
use crate::verdicts;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, proposal: &Proposal) {
    let mut generations = None;
    row_with_buttons(
        ui,
        frame,
        |ui, frame| buttons(ui, frame, proposal),
        |ui, frame| match proposal.puzzle().aim {
            Aim::Before(count) => generations = stepper(ui, frame, count),
            Aim::Stable => {
                ui.add(Label::new(RichText::new("Make it stable").strong()).truncate());
            }
        },
    );
    if let Some(generations) = generations {
        frame.emit(TabEvent::Solve(SolveEvent::SetGenerations(generations)));
    }
    ui.add_space(-6.0);
    row(ui, |ui| {
        if proposal.ghosts().is_some_and(|cells| !cells.is_empty()) {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(13.0), Sense::hover());
            let stroke = Stroke::new(2.0, frame.colours.outcome);
            ui.painter()
                .rect_stroke(rect, 0, stroke, StrokeKind::Inside);
        }
        ui.add(Label::new(status(proposal)).truncate());
    });
}

/// Returns whether the button was clicked. It then gives up the focus, so that Enter accepts and
/// Space plays instead of pressing it again.
fn is_pressed(button: Response) -> bool {
    if button.clicked() {
        button.surrender_focus();
    }
    button.clicked()
}

/// Shows how far back the search goes, and returns another number if the user asks for one.
fn stepper(ui: &mut Ui, frame: &FrameContext<'_>, count: u32) -> Option<u32> {
    let mut chosen = None;
    for (icon, label, other) in [
        (icons::MINUS, "One generation fewer", count - 1),
        (icons::PLUS, "One generation further back", count + 1),
    ] {
        ui.add_enabled_ui((1..=Puzzle::MAX_GENERATIONS).contains(&other), |ui| {
            if is_pressed(plain_icon_button(ui, icon, label, false, &frame.colours)) {
                chosen = Some(other);
            }
        });
        ui.add_space(-6.0);
    }
    ui.add_space(6.0);
    let title = format!("{} before", counted(count, "generation"));
    ui.add(Label::new(RichText::new(title).strong()).truncate());
    chosen
}

fn buttons(ui: &mut Ui, frame: &mut FrameContext<'_>, proposal: &Proposal) {
    let colours = frame.colours;
    let mut offer = |button: Response, event| {
        if is_pressed(button) {
            frame.emit(TabEvent::Solve(event));
        }
    };
    let close = plain_icon_button(ui, icons::CLOSE, "Leave it as it is   Esc", false, &colours);
    offer(close, SolveEvent::Close);
    let has_cells = proposal.ghosts().is_some_and(|cells| !cells.is_empty());
    // The buttons keep their places while a search has nothing to show yet.
    let has_buttons = has_cells || proposal.is_searching();
    let is_ready = has_cells && proposal.is_acceptable();
    if has_buttons {
        let accept = ui.add_enabled(is_ready, primary_button("Accept", &colours));
        let tip = "Puts the outlined cells on the board   Enter";
        offer(accept.on_hover_text(tip), SolveEvent::Accept);
    }
    if let Some(Verdict::NoneWithinMargin | Verdict::DeadEnd) = proposal.verdict() {
        let tip = "Searches again, with twice the room around the cells";
        let widen = ui.button("Wider margin").on_hover_text(tip);
        offer(widen, SolveEvent::Widen);
    } else if has_buttons {
        let another = ui.add_enabled(is_ready, Button::new("Another"));
        let tip = "Searches for a different answer";
        offer(another.on_hover_text(tip), SolveEvent::Another);
    }
}

fn status(proposal: &Proposal) -> String {
    let puzzle = proposal.puzzle();
    let found = proposal
        .best()
        .map(|best| verdicts::describe_solution(puzzle, best));
    match (proposal.verdict(), found) {
        _ if !proposal.overcrowded().is_empty() => {
            "No still life has these cells. The outlined ones have too many neighbours, so erase some.".to_owned()
        }
        (Some(verdict), Some(found)) if proposal.falls_short() => {
            format!("{found} {}", verdicts::describe(puzzle, verdict))
        }
        (Some(verdict), _) => verdicts::describe(puzzle, verdict),
        (None, Some(found)) if proposal.is_searching() => format!("{found} Still searching…"),
        (None, Some(found)) => found,
        (None, None) if proposal.is_searching() => "Searching…".to_owned(),
        (None, None) => "The search was stopped.".to_owned(),
    }
}
