//! The transitions of an isotropic rule, as little pictures to switch on and off.

use egui::{Align2, CollapsingHeader, Rect, Response, RichText, Sense, TextStyle, Ui, Vec2, vec2};
use petri::internal::Transition;
use petri::{Counts, Neighbourhood, Rule};

use crate::app::ui::grid::honeycomb;
use crate::app::ui::kit::theme::Colours;
use crate::app::ui::kit::widgets::{backdrop, hint, section};

/// The side of a picture, and the side of one of its nine cells, in points.
const SIDE: f32 = 26.0;
const CELL: f32 = 6.0;
/// The height below each picture for its letter in the rule's notation.
const LETTER_HEIGHT: f32 = 13.0;

/// Shows the pictures, and returns the changed rule if one was clicked. It shows nothing for a rule
/// that is not isotropic, or whose arrangements have no letters.
pub fn show(ui: &mut Ui, rule: &Rule, colours: &Colours) -> Option<Rule> {
    let neighbourhood = rule.neighbourhood();
    let transitions = rule
        .transitions()
        .filter(|_| neighbourhood != Neighbourhood::VonNeumann)?;
    let mut clicked = None;
    // The pictures start folded away if the neighbour counts describe the whole rule.
    CollapsingHeader::new("By arrangement (isotropic)")
        .default_open(rule.counts().is_none())
        .show_unindented(ui, |ui| {
            hint(
                ui,
                "Each picture stands for its turned and flipped copies too.",
            );
            for half in transitions.chunk_by(|a, b| a.0.is_survival == b.0.is_survival) {
                let is_survival = half[0].0.is_survival;
                section(ui, if is_survival { "Survives" } else { "Is born" });
                for row in half.chunk_by(|a, b| a.0.count == b.0.count) {
                    clicked = show_row(ui, row, neighbourhood, colours).or(clicked);
                }
            }
        });
    rule.toggled(clicked?)
}

/// Returns, for birth and for survival, the counts at which every arrangement is on.
pub fn whole_counts(rule: &Rule) -> Option<(Counts, Counts)> {
    let mut halves = [[true; 9]; 2];
    for (transition, is_on) in rule.transitions()? {
        halves[usize::from(transition.is_survival)][transition.count] &= is_on;
    }
    Some((halves[0], halves[1]))
}

/// Returns, for birth and for survival, the counts at which only some arrangements are on.
pub fn partial_counts(rule: &Rule) -> [Counts; 2] {
    let mut halves = [[false; 9]; 2];
    if let Some((birth, survival)) = whole_counts(rule) {
        for (transition, is_on) in rule.transitions().into_iter().flatten() {
            let (half, count) = (usize::from(transition.is_survival), transition.count);
            halves[half][count] |= is_on && ![birth, survival][half][count];
        }
    }
    halves
}

/// Returns the rule with these counts. Each count that differs from [`whole_counts`] has all its
/// arrangements switched on or off, and the other counts are left alone.
pub fn with_whole_counts(rule: &Rule, birth: Counts, survival: Counts) -> Option<Rule> {
    let (old_birth, old_survival) = whole_counts(rule)?;
    let mut changed = rule.clone();
    for (transition, is_on) in rule.transitions()? {
        let (old, new) = if transition.is_survival {
            (old_survival, survival)
        } else {
            (old_birth, birth)
        };
        let wanted = new[transition.count];
        if wanted != old[transition.count] && wanted != is_on {
            changed = changed.toggled(transition)?;
        }
    }
    Some(changed)
}

fn show_row(
    ui: &mut Ui,
    row: &[(Transition, bool)],
    neighbourhood: Neighbourhood,
    colours: &Colours,
) -> Option<Transition> {
    let mut clicked = None;
    ui.horizontal_top(|ui| {
        let count = RichText::new(row[0].0.count.to_string()).weak();
        ui.add_sized(vec2(10.0, SIDE), egui::Label::new(count));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(2.0);
            for &(transition, is_on) in row {
                if picture(ui, transition, is_on, neighbourhood, colours).clicked() {
                    clicked = Some(transition);
                }
            }
        });
    });
    clicked
}

fn picture(
    ui: &mut Ui,
    transition: Transition,
    is_on: bool,
    neighbourhood: Neighbourhood,
    colours: &Colours,
) -> Response {
    let response = ui.allocate_response(vec2(SIDE, SIDE + LETTER_HEIGHT), Sense::click());
    let square = response.rect.with_max_y(response.rect.top() + SIDE);
    let letter = transition.letter.map(String::from).unwrap_or_default();
    backdrop(ui, &response, false, colours);
    let (ground, ink) = match (is_on, response.hovered()) {
        (true, _) => (colours.tint(), colours.accent),
        (false, true) => (colours.hovered, colours.text),
        (false, false) => (colours.ground(), colours.faint.gamma_multiply(0.6)),
    };
    ui.painter().rect_filled(square.shrink(1.0), 4, ground);
    if ui.is_rect_visible(response.rect) {
        let centre = square.center().round();
        let (font, below) = (
            TextStyle::Small.resolve(ui.style()),
            square.center_bottom() - vec2(0.0, 2.0),
        );
        let colour = if is_on { colours.accent } else { colours.faint };
        ui.painter()
            .text(below, Align2::CENTER_TOP, &letter, font, colour);
        for (dx, dy) in transition.neighbours(neighbourhood) {
            let offset = vec2(dx as f32, dy as f32) * (CELL + 1.0);
            if neighbourhood == Neighbourhood::Hexagonal {
                ui.painter()
                    .circle_filled(centre + honeycomb::sheared(offset), CELL / 2.0, ink);
            } else {
                let cell = Rect::from_center_size(centre + offset, Vec2::splat(CELL));
                ui.painter().rect_filled(cell, 0, ink);
            }
        }
        let radius = if transition.is_survival { 2.5 } else { 1.0 };
        ui.painter().circle_filled(centre, radius, ink);
    }
    let half = if transition.is_survival { 'S' } else { 'B' };
    response.on_hover_text(format!("{half}{}{letter}", transition.count))
}
