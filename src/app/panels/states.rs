//! The palette of a rule's states, to draw with.

use egui::{Popup, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use petri::internal::{Palette, RuleKind};
use petri::{Rule, State};

use super::FrameContext;
use super::theme::rgb;
use crate::app::editor::{Command, Event, Tool};

/// So many fit in the column of tools, two abreast. The rest are in a list.
const MAX_SWATCHES: State = 8;
const SWATCH: f32 = 16.0;
const LIST_BUTTON: f32 = 22.0;

fn last_state(rule: &Rule) -> State {
    (rule.states() - 1) as State
}

/// The room that [`show`] takes.
pub fn height(rule: &Rule) -> f32 {
    let rows = last_state(rule).min(MAX_SWATCHES).div_ceil(2);
    match rule.states() {
        2 => 0.0,
        _ => f32::from(rows) * (SWATCH + 1.0) + LIST_BUTTON + 16.0,
    }
}

/// Such as "2: electron tail".
pub fn describe(rule: &Rule, state: State) -> String {
    let name = match (rule.state_name(state), rule.kind(), state) {
        (Some(name), ..) => name,
        (None, RuleKind::Block | RuleKind::Ranged, 1) => "alive",
        (None, RuleKind::Block | RuleKind::Ranged, _) => "dying",
        (None, ..) => return format!("State {state}"),
    };
    format!("{state}: {name}")
}

/// It shows nothing under a rule of two states.
pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let rule = frame.tab.document().now().rule();
    if rule.states() == 2 {
        return;
    }
    let palette = Palette::of(rule, frame.colours.grid);
    let last = last_state(rule);
    let brush = frame.app.tools().brush_under(rule);
    let mut chosen = None;
    ui.separator();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        ui.spacing_mut().interact_size.y = SWATCH;
        let shown: Vec<State> = (1..=last.min(MAX_SWATCHES)).collect();
        for pair in shown.chunks(2) {
            ui.horizontal(|ui| {
                for &state in pair {
                    let swatch = ui.allocate_response(Vec2::splat(SWATCH), Sense::click());
                    paint_swatch(ui, swatch.rect, &palette, state, state == brush, frame);
                    if swatch.on_hover_text(describe(rule, state)).clicked() {
                        chosen = Some(state);
                    }
                }
            });
        }
    });
    ui.spacing_mut().button_padding = vec2(0.0, 2.0);
    let list = ui
        .add_sized(
            vec2(32.0, LIST_BUTTON),
            egui::Button::new(brush.to_string()),
        )
        .on_hover_text(format!(
            "Drawing with {}\nClick for every state",
            describe(rule, brush)
        ));
    Popup::menu(&list).show(|ui| {
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for state in 1..=last {
                if list_row(ui, &palette, state, state == brush, frame).clicked() {
                    chosen = Some(state);
                }
            }
        });
    });
    if let Some(state) = chosen {
        frame.emit(Event::SetBrush(state));
        if matches!(
            frame.app.tools().tool,
            Tool::Erase | Tool::Select | Tool::Pan
        ) {
            frame.command(Command::Tool(Tool::Draw));
        }
    }
}

fn list_row(
    ui: &mut Ui,
    palette: &Palette,
    state: State,
    is_on: bool,
    frame: &FrameContext<'_>,
) -> Response {
    let rule = frame.tab.document().now().rule();
    let text = format!("       {}", describe(rule, state));
    let row = ui.add(
        egui::Button::new(text)
            .min_size(vec2(200.0, 22.0))
            .wrap_mode(egui::TextWrapMode::Extend),
    );
    let centre = row.rect.left_center() + vec2(SWATCH / 2.0 + 3.0, 0.0);
    let rect = Rect::from_center_size(centre, Vec2::splat(SWATCH));
    paint_swatch(ui, rect, palette, state, is_on, frame);
    row
}

fn paint_swatch(
    ui: &Ui,
    rect: Rect,
    palette: &Palette,
    state: State,
    is_on: bool,
    frame: &FrameContext<'_>,
) {
    let painter = ui.painter();
    // On the rule's own ground, where a dark state is still seen.
    painter.rect_filled(rect, 3, rgb(palette.background()));
    painter.rect_filled(
        rect.shrink(if is_on { 3.0 } else { 2.0 }),
        2,
        rgb(palette.state(state)),
    );
    if is_on {
        let ring = Stroke::new(1.5, frame.colours.accent);
        painter.rect_stroke(rect, 3, ring, StrokeKind::Inside);
    }
}
