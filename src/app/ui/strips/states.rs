//! The strip in which the user chooses the state to draw with.

use egui::emath::GuiRounding;
use egui::{
    Align, Button, Color32, Layout, Popup, Rect, Response, RichText, ScrollArea, Stroke,
    StrokeKind, TextStyle, Ui, Vec2, vec2,
};
use petri::internal::Palette;
use petri::{Rule, State};

use crate::app::editor::{Command, Event, Tool};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::state_icons::StateIcons;
use crate::app::ui::kit::strip_rows::row;
use crate::app::ui::kit::theme::rgb;

const SWATCH: f32 = 22.0;
const BUTTON_HEIGHT: f32 = 28.0;
/// The spaces that leave room for the swatch before a button's text.
const GUTTER: &str = "       ";
const PADDING: f32 = 6.0;
const GAP: f32 = 3.0;
const TITLE_WIDTH: f32 = 124.0;
/// The width of the edge round a swatch.
const EDGE: f32 = 2.0;
const MAX_WRAPPED: u16 = 7;

/// Returns a state's label, such as "2: electron tail".
fn describe(rule: &Rule, state: State) -> String {
    match rule.state_meaning(state) {
        Some(meaning) => format!("{state}: {meaning}"),
        None => format!("State {state}"),
    }
}

/// Shows every state with its name if all fit in one row, or in two rows for a rule with no more
/// states than History. Otherwise it shows one row of numbers in which only the chosen state is
/// named, and a button that lists all the states.
pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let rule = frame.tab.document().now().rule();
    let palette = Palette::of(rule, frame.colours.grid);
    let icons = StateIcons::of(
        ui.ctx(),
        "palette",
        rule,
        frame.colours.grid,
        SWATCH - 2.0 * EDGE,
    );
    let states = 1..=(rule.states() - 1) as State;
    let brush = frame.app.tools().brush_under(rule);
    let mut chosen = None;
    let mut choice = |ui: &mut Ui, state: State, label: &str| {
        let button = state_button(ui, &palette, icons.as_ref(), state, label, state == brush);
        if button.on_hover_text(describe(rule, state)).clicked() {
            chosen = Some(state);
        }
    };
    ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
    let named_width: f32 = states
        .clone()
        .map(|state| width_of(ui, &describe(rule, state)))
        .sum();
    let (pick, mut is_pick_clicked) = (Command::from(Tool::Pick), false);
    let mut title = |ui: &mut Ui| {
        ui.label(RichText::new("Draw with  ").weak());
        ui.spacing_mut().button_padding.x = PADDING;
        let button = Button::new("Pick").selected(frame.app.tools().tool == Tool::Pick);
        is_pick_clicked = ui.add(button).on_hover_text(frame.tooltip(pick)).clicked();
    };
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
    if is_pick_clicked {
        frame.command(pick);
    }
    if let Some(state) = chosen {
        frame.emit(Event::SetBrush(state));
        if matches!(
            frame.app.tools().tool,
            Tool::Erase | Tool::Select | Tool::Pan | Tool::Label | Tool::Pick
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
    icons: Option<&StateIcons>,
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
    let ground = rgb(palette.background());
    let fill = icons.map_or(rgb(palette.state(state)), |_| ground);
    let edge = Stroke::new(EDGE, ground);
    ui.painter().rect(swatch, 4, fill, edge, StrokeKind::Inside);
    if let Some(icons) = icons {
        let mut mesh = icons.mesh();
        let place = swatch.shrink(EDGE).round_to_pixels(ui.pixels_per_point());
        icons.add(&mut mesh, place, state, Color32::WHITE);
        ui.painter().add(mesh);
    }
    response
}
