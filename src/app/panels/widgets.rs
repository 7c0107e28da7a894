//! Small controls that several panels share.

use egui::{
    Align, Align2, Button, Color32, Frame, Key, Label, Layout, Margin, Response, RichText, Role,
    ScrollArea, Sense, Stroke, StrokeKind, TextEdit, TextStyle, Ui, WidgetInfo, vec2,
};

use super::FrameContext;
use super::icons::Icon;
use super::theme::Colours;
use crate::app::editor::{Answer, Command};

const ICON_BUTTON_WIDTH: f32 = 32.0;
/// How much higher an icon's button is than other controls.
pub const ICON_PADDING: f32 = 6.0;

/// The background of a flat control, with a ring if it has the keyboard.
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

pub fn plain_icon_button(
    ui: &mut Ui,
    icon: Icon,
    label: &str,
    is_on: bool,
    colours: &Colours,
) -> Response {
    let size = vec2(
        ICON_BUTTON_WIDTH,
        ui.spacing().interact_size.y + ICON_PADDING,
    );
    let response = ui.allocate_response(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    backdrop(ui, &response, is_on, colours);
    icon.paint(
        ui.painter(),
        response.rect.center(),
        if is_on { colours.accent } else { colours.text },
    );
    response.on_hover_text(label).on_disabled_hover_text(label)
}

pub fn icon_button(ui: &mut Ui, frame: &mut FrameContext<'_>, icon: Icon, command: Command) {
    let is_on = frame.app.is_on(command) == Some(true);
    let button =
        |ui: &mut Ui| plain_icon_button(ui, icon, &frame.tooltip(command), is_on, &frame.colours);
    if ui
        .add_enabled_ui(frame.app.is_enabled(command), button)
        .inner
        .clicked()
    {
        frame.command(command);
    }
}

pub fn command_button(ui: &mut Ui, frame: &mut FrameContext<'_>, label: &str, command: Command) {
    if ui
        .add_enabled(frame.app.is_enabled(command), Button::new(label))
        .on_hover_text(frame.tooltip(command))
        .clicked()
    {
        frame.command(command);
    }
}

pub fn primary_button<'a>(label: &str, colours: &Colours) -> Button<'a> {
    Button::new(RichText::new(label).color(colours.on_accent)).fill(colours.accent)
}

/// A row that fills the width, with the same room around each label.
pub fn tabs(ui: &mut Ui, frame: &mut FrameContext<'_>, commands: &[Command]) {
    let font = TextStyle::Button.resolve(ui.style());
    let width_of = |command: &Command| {
        let label = command.label().to_owned();
        let galley = ui
            .painter()
            .layout_no_wrap(label, font.clone(), Color32::WHITE);
        galley.size().x
    };
    let widths: Vec<f32> = commands.iter().map(width_of).collect();
    let spare = (ui.available_width() - widths.iter().sum::<f32>()) / commands.len() as f32;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (command, width) in commands.iter().zip(widths) {
            tab(ui, frame, *command, (width + spare).floor());
        }
    });
}

fn tab(ui: &mut Ui, frame: &mut FrameContext<'_>, command: Command, width: f32) {
    let (is_on, colours) = (frame.app.is_on(command) == Some(true), frame.colours);
    let response = ui
        .allocate_response(vec2(width, 28.0), Sense::click())
        .on_hover_text(frame.tooltip(command));
    backdrop(ui, &response, is_on, &colours);
    let colour = if is_on { colours.accent } else { colours.faint };
    ui.painter().text(
        response.rect.center(),
        Align2::CENTER_CENTER,
        command.label(),
        TextStyle::Button.resolve(ui.style()),
        colour,
    );
    if response.clicked() {
        frame.command(command);
    }
}

/// Takes the keyboard from whichever control has it.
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

/// For what floats over the grid.
pub fn card(ui: &Ui) -> Frame {
    Frame::popup(ui.style()).inner_margin(Margin::symmetric(12, 8))
}

/// The row that ends a dialog. `yes` has its label and whether it can be pressed.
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
            // Enter in a field of one line has just let go of the focus; in one of many it has not.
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
