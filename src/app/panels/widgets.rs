//! Small controls that several panels share.

use egui::{
    Align, Align2, Button, Color32, ColorImage, Frame, Id, Key, Label, Layout, Margin, Rect,
    Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, TextStyle,
    TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::FrameContext;
use super::icons::Icon;
use super::theme::{Colours, rgb};
use crate::app::editor::{Answer, Command, Thumbnail};

const ICON_BUTTON_WIDTH: f32 = 32.0;
/// How much higher an icon's button is than other controls.
pub const ICON_PADDING: f32 = 6.0;
pub const PICTURE_ROW: f32 = 50.0;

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

/// The name of a texture that has its rule's colours, and so must not be tinted.
const IN_COLOUR: &str = "thumbnail in colour";

pub fn thumbnail_texture(ui: &Ui, thumbnail: &Thumbnail) -> TextureHandle {
    let pixel = |texel: &Option<petri::Rgb>| match (thumbnail.ground, texel) {
        (Some(ground), _) => rgb(texel.unwrap_or(ground)),
        (None, Some([_, lightness, _])) => Color32::from_white_alpha(*lightness),
        (None, None) => Color32::TRANSPARENT,
    };
    let name = if thumbnail.ground.is_some() {
        IN_COLOUR
    } else {
        "thumbnail"
    };
    let image = ColorImage::new(thumbnail.size, thumbnail.texels.iter().map(pixel).collect());
    ui.ctx().load_texture(name, image, TextureOptions::NEAREST)
}

/// What a thumbnail's texture is painted with.
pub fn thumbnail_tint(texture: &TextureHandle, colours: &Colours) -> Color32 {
    if texture.name() == IN_COLOUR {
        Color32::WHITE
    } else {
        colours.alive()
    }
}

pub fn paint_thumbnail(ui: &Ui, picture: Option<&TextureHandle>, well: Rect, colours: &Colours) {
    ui.painter().rect_filled(well, 5, colours.ground());
    if let Some(picture) = picture {
        // Whole pixels for each cell, where there is room.
        let pixels = ((well.size().min_elem() - 6.0) * ui.pixels_per_point()
            / picture.resolution_vec2().max_elem())
        .min(7.0 * ui.pixels_per_point());
        let size = picture.resolution_vec2()
            * if pixels >= 1.0 {
                pixels.floor()
            } else {
                pixels
            }
            / ui.pixels_per_point();
        let place = Rect::from_min_size((well.center() - size / 2.0).round(), size);
        ui.painter().image(
            picture.id(),
            place,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            thumbnail_tint(picture, colours),
        );
    }
}

/// One line of a list of patterns.
pub struct PictureRow<'a> {
    pub id: Id,
    pub picture: Option<&'a TextureHandle>,
    pub title: &'a str,
    pub detail: &'a str,
    pub is_faulty: bool,
    pub is_on: bool,
}

impl PictureRow<'_> {
    /// The text keeps clear of `reserved` points on the right.
    pub fn show(
        self,
        ui: &mut Ui,
        colours: &Colours,
        reserved: impl FnOnce(&Response) -> f32,
    ) -> Response {
        const SIDE: f32 = 44.0;
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), PICTURE_ROW));
        let response = ui.interact(rect, self.id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.title));
        backdrop(ui, &response, self.is_on, colours);
        let well = Rect::from_min_size(rect.min + vec2(3.0, 3.0), Vec2::splat(SIDE));
        paint_thumbnail(ui, self.picture, well, colours);
        let width = rect.right() - well.right() - 14.0 - reserved(&response);
        let lines = [
            (self.title, TextStyle::Body, colours.text, 5.0),
            (
                self.detail,
                TextStyle::Small,
                if self.is_faulty {
                    colours.warning
                } else {
                    colours.faint
                },
                24.0,
            ),
        ];
        for (text, style, colour, top) in lines {
            let galley = egui::WidgetText::from(text).into_galley(
                ui,
                Some(egui::TextWrapMode::Truncate),
                width,
                style,
            );
            ui.painter()
                .galley(well.right_top() + vec2(10.0, top), galley, colour);
        }
        response
    }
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
