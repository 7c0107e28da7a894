//! Small controls that several panels share.

use egui::{
    Align, Button, Frame, Key, Label, Layout, Margin, Response, RichText, Role, ScrollArea, Sense,
    Stroke, StrokeKind, TextEdit, TextStyle, Ui, WidgetInfo, vec2,
};

use super::icons::Icon;
use super::theme::Colours;
use super::tooltips::with_tip;
use crate::app::editor::{Answer, Command};
use crate::app::ui::FrameContext;

const ICON_BUTTON_WIDTH: f32 = 32.0;
/// The height in points by which an icon's button exceeds other controls.
pub const ICON_PADDING: f32 = 6.0;

/// Paints the background of a flat control, with a ring if the control has the keyboard focus.
pub fn backdrop(ui: &Ui, response: &Response, is_on: bool, colours: &Colours) {
    if is_on || response.hovered() {
        ui.painter().rect_filled(
            response.rect,
            6,
            if is_on {
                colours.tint()
            } else {
                colours.raised
            },
        );
    }
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            6,
            Stroke::new(1.0, colours.accent),
            StrokeKind::Inside,
        );
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
    }
}

/// Shows a flat button with an icon, and with `name` beside the icon if `is_named`.
fn flat_button(
    ui: &mut Ui,
    icon: Icon,
    name: &str,
    is_named: bool,
    is_on: bool,
    colours: &Colours,
) -> Response {
    const TEXT_MARGIN: f32 = 8.0;
    let colour = if is_on { colours.accent } else { colours.text };
    let font = TextStyle::Button.resolve(ui.style());
    let text = is_named.then(|| ui.painter().layout_no_wrap(name.to_owned(), font, colour));
    let text_width = text
        .as_ref()
        .map_or(0.0, |text| text.size().x + TEXT_MARGIN);
    let height = ui.spacing().interact_size.y + ICON_PADDING;
    let response =
        ui.allocate_response(vec2(ICON_BUTTON_WIDTH + text_width, height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    backdrop(ui, &response, is_on, colours);
    let start = response.rect.left_center();
    icon.paint(
        ui.painter(),
        start + vec2(ICON_BUTTON_WIDTH / 2.0, 0.0),
        colour,
    );
    if let Some(text) = text {
        let corner = start + vec2(ICON_BUTTON_WIDTH - 1.0, -text.size().y / 2.0);
        ui.painter().galley(corner.round(), text, colour);
    }
    response
}

pub fn plain_icon_button(
    ui: &mut Ui,
    icon: Icon,
    label: &str,
    is_on: bool,
    colours: &Colours,
) -> Response {
    with_tip(flat_button(ui, icon, label, false, is_on, colours), label)
}

pub fn icon_button(ui: &mut Ui, frame: &mut FrameContext<'_>, icon: Icon, command: Command) {
    named_icon_button(ui, frame, icon, command, false);
}

pub fn named_icon_button(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    icon: Icon,
    command: Command,
    is_named: bool,
) {
    let is_on = frame.app.is_on(command) == Some(true);
    let button =
        |ui: &mut Ui| flat_button(ui, icon, command.name(), is_named, is_on, &frame.colours);
    let response = ui
        .add_enabled_ui(frame.app.is_enabled(command), button)
        .inner;
    if with_tip(response, &frame.tooltip(command)).clicked() {
        frame.command(command);
    }
}

pub fn command_button(ui: &mut Ui, frame: &mut FrameContext<'_>, label: &str, command: Command) {
    let response = ui.add_enabled(frame.app.is_enabled(command), Button::new(label));
    if with_tip(response, &frame.tooltip(command)).clicked() {
        frame.command(command);
    }
}

/// Returns a button that looks like plain text, for a readout such as the zoom that a click can
/// change.
pub fn reading_button<'a>(text: impl egui::IntoAtoms<'a>) -> Button<'a> {
    Button::new(text)
        .frame_when_inactive(false)
        .wrap_mode(egui::TextWrapMode::Extend)
}

pub fn primary_button<'a>(label: &str, colours: &Colours) -> Button<'a> {
    Button::new(RichText::new(label).color(colours.on_accent)).fill(colours.accent)
}

/// Takes the keyboard focus from whichever control has it.
pub fn surrender_focus(ui: &Ui) {
    ui.memory_mut(|memory| {
        if let Some(id) = memory.focused() {
            memory.surrender_focus(id);
        }
    });
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .small()
            .weak()
            .extra_letter_spacing(0.8),
    );
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn complaint(ui: &mut Ui, text: impl Into<String>) {
    ui.add(
        Label::new(
            RichText::new(text)
                .small()
                .color(ui.visuals().warn_fg_color),
        )
        .wrap(),
    );
}

pub fn field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .hint_text(hint)
        .desired_width(f32::INFINITY)
        .margin(Margin::symmetric(8, 5))
}

pub fn scrolled(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .show(ui, content);
}

/// Returns the frame for a card that floats over the grid.
pub fn card(ui: &Ui) -> Frame {
    Frame::popup(ui.style()).inner_margin(Margin::symmetric(12, 8))
}

/// Shows the row of buttons that ends a dialog, and returns the user's answer. `yes` is the main
/// button's label and whether that button is enabled.
pub fn buttons(
    ui: &mut Ui,
    frame: &FrameContext<'_>,
    yes: (&str, bool),
    secondary: Option<&str>,
) -> Option<Answer> {
    ui.add_space(6.0);
    let row = |ui: &mut Ui| {
        let pressed = [
            (
                ui.add_enabled(yes.1, primary_button(yes.0, &frame.colours))
                    .on_hover_text("Enter")
                    .clicked(),
                Answer::Yes,
            ),
            (
                secondary.is_some_and(|label| ui.button(label).clicked()),
                Answer::Secondary,
            ),
            (
                ui.button("Cancel").on_hover_text("Esc").clicked(),
                Answer::Cancel,
            ),
            // Enter confirms only if nothing has the focus. A single-line field has just given the
            // focus up on Enter, while a multi-line field keeps it.
            (
                yes.1
                    && ui.input(|input| input.key_pressed(Key::Enter))
                    && ui.memory(|memory| memory.focused().is_none()),
                Answer::Yes,
            ),
        ];
        pressed
            .into_iter()
            .find_map(|(is_pressed, answer)| is_pressed.then_some(answer))
    };
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        row,
    )
    .inner
}

/// Shows the row that ends a dialog with nothing to confirm. Its button is on the right, as in
/// every dialog, and `others` go to the left. Returns whether that button was clicked.
pub fn closing_row(ui: &mut Ui, label: &str, others: impl FnOnce(&mut Ui)) -> bool {
    let size = vec2(ui.available_width(), 26.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let is_clicked = ui.button(label).on_hover_text("Esc").clicked();
        others(ui);
        is_clicked
    });
    row.inner
}

/// The drag-and-drop payload that tells the grid that a pattern is being dragged to it.
pub struct DraggedPattern;
