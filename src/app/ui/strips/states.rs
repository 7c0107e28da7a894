//! The strip in which the user chooses the state to draw with.

use egui::{
    Align, Button, Layout, Popup, Rect, Response, RichText, ScrollArea, Stroke, StrokeKind,
    TextStyle, Ui, Vec2, vec2,
};
use petri::internal::{Palette, RuleKind};
use petri::{Rule, State};

use crate::app::editor::{Command, Event, Tool};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::strip_rows::row;
use crate::app::ui::kit::theme::rgb;

const SWATCH: f32 = 22.0;
const BUTTON_HEIGHT: f32 = 28.0;
/// The spaces that leave room for the swatch before a button's text.
const GUTTER: &str = "       ";
const PADDING: f32 = 6.0;
const GAP: f32 = 3.0;
const TITLE_WIDTH: f32 = 76.0;
const MAX_WRAPPED: u16 = 7;

/// Returns a state's label, such as "2: electron tail".
fn describe(rule: &Rule, state: State) -> String {
    let name = match (rule.state_name(state), rule.kind(), state) {
        (Some(name), ..) => name,
        (None, RuleKind::Block | RuleKind::Ranged, 1) => "alive",
        (None, RuleKind::Block | RuleKind::Ranged, _) => "dying",
        (None, ..) => return format!("State {state}"),
    };
    format!("{state}: {name}")
}

/// Shows every state with its name if all fit in one row, or in two rows for a rule with no more
/// states than History. Otherwise it shows one row of numbers in which only the chosen state is
/// named, and a button that lists all the states.
pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let rule = frame.tab.document().now().rule();
    let palette = Palette::of(rule, frame.colours.grid);
    let states = 1..=(rule.states() - 1) as State;
    let brush = frame.app.tools().brush_under(rule);
    let mut chosen = None;
    let mut choice = |ui: &mut Ui, state: State, label: &str| {
        let button = state_button(ui, &palette, state, label, state == brush);
        if button.on_hover_text(describe(rule, state)).clicked() {
            chosen = Some(state);
        }
    };
    ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
    let named_width: f32 = states
        .clone()
        .map(|state| width_of(ui, &describe(rule, state)))
        .sum();
    let title = |ui: &mut Ui| ui.label(RichText::new("Draw with  ").weak());
    let room = ui.available_width() - TITLE_WIDTH;
    if named_width <= room || rule.states() <= MAX_WRAPPED && named_width <= 1.7 * room {
        ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
        ui.horizontal_wrapped(|ui| {
            title(ui);
            for state in states {
                choice(ui, state, &describe(rule, state));
            }
        });
    } else {
        row(ui, |ui| {
            title(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let list = ui
                    .button("All…")
                    .on_hover_text(format!("Drawing with {}", describe(rule, brush)));
                Popup::menu(&list).show(|ui| {
                    ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
                        for state in states.clone() {
                            choice(ui, state, &describe(rule, state));
                        }
                    });
                });
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let numbered = width_of(ui, &states.end().to_string());
                    let for_name = width_of(ui, &describe(rule, brush)) - numbered;
                    let fitting = ((ui.available_width() - for_name) / numbered).max(1.0) as usize;
                    let mut shown: Vec<State> = states.take(fitting).collect();
                    if !shown.contains(&brush) && shown.pop().is_some() {
                        shown.push(brush);
                    }
                    for state in shown {
                        let label = if state == brush {
                            describe(rule, state)
                        } else {
                            state.to_string()
                        };
                        choice(ui, state, &label);
                    }
                });
            });
        });
    }
    if let Some(state) = chosen {
        frame.emit(Event::SetBrush(state));
        if matches!(
            frame.app.tools().tool,
            Tool::Erase | Tool::Select | Tool::Pan | Tool::Label
        ) {
            frame.command(Command::from(Tool::Draw));
        }
    }
}

/// Returns the width of a state's button, with the gap after it.
fn width_of(ui: &Ui, label: &str) -> f32 {
    let font = TextStyle::Button.resolve(ui.style());
    let text = ui
        .painter()
        .layout_no_wrap(format!("{GUTTER}{label}"), font, Default::default());
    text.size().x + 2.0 * PADDING + GAP
}

fn state_button(
    ui: &mut Ui,
    palette: &Palette,
    state: State,
    label: &str,
    is_on: bool,
) -> Response {
    ui.spacing_mut().button_padding.x = PADDING;
    let button = Button::selectable(is_on, format!("{GUTTER}{label}"))
        .min_size(vec2(0.0, BUTTON_HEIGHT))
        .wrap_mode(egui::TextWrapMode::Extend);
    let response = ui.add(button);
    let centre = response.rect.left_center() + vec2(SWATCH / 2.0 + 3.0, 0.0);
    let swatch = Rect::from_center_size(centre, Vec2::splat(SWATCH));
    // The swatch's edge has the rule's background colour, against which every state can be seen.
    let edge = Stroke::new(2.0, rgb(palette.background()));
    ui.painter().rect(
        swatch,
        4,
        rgb(palette.state(state)),
        edge,
        StrokeKind::Inside,
    );
    response
}
