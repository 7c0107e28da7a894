//! Small pictures of patterns, alone or in the row of a list.

use egui::{
    Color32, ColorImage, Id, Rect, Response, Role, Sense, TextStyle, TextureHandle, TextureOptions,
    Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::shortening::fitted_small_text;
use super::theme::{Colours, rgb};
use super::widgets::backdrop;
use crate::app::jobs::Thumbnail;

pub const PICTURE_ROW: f32 = 50.0;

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

/// Returns the tint with which to paint a thumbnail's texture.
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
        // Each cell gets a whole number of pixels, if there is room for at least one.
        let pixels = ((well.size() - Vec2::splat(6.0)) / picture.resolution_vec2())
            .min_elem()
            .min(7.0)
            * ui.pixels_per_point();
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
    /// Shows the row. `reserved` returns the width in points that the text leaves free on the
    /// right.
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
        let detail = fitted_small_text(ui, self.detail, width);
        let lines = [
            (self.title, TextStyle::Body, colours.text, 5.0),
            (
                &*detail,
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
