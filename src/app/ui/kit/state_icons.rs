//! Keeps the icons of a rule's states as a texture, and adds them to a mesh.

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Rect, TextureHandle, TextureOptions, Vec2, pos2,
};
use petri::internal::IconSheet;
use petri::{Rule, State, Theme};

/// Larger icons are stretched from this many pixels, so that zooming never has much to draw.
const LARGEST: usize = 64;

#[derive(Clone)]
pub struct StateIcons {
    texture: TextureHandle,
    side: usize,
}

impl StateIcons {
    /// Returns the rule's icons for cells of `side` points, if it has any and they are large enough
    /// to make out. One sheet is kept for each `user`, until that asks for another.
    pub fn of(context: &Context, user: &str, rule: &Rule, theme: Theme, side: f32) -> Option<Self> {
        let side = ((side * context.pixels_per_point()).round() as usize).min(LARGEST);
        if side < IconSheet::SMALLEST {
            return None;
        }
        let (id, wanted) = (
            Id::unique(("state icons", user)),
            (rule.on(None), theme, side),
        );
        let kept = context.data(|data| data.get_temp::<((Rule, Theme, usize), Option<Self>)>(id));
        if let Some((_, icons)) = kept.filter(|(drawn, _)| *drawn == wanted) {
            return icons;
        }
        let icons = IconSheet::of(rule, theme, side).map(|sheet| {
            let image =
                ColorImage::from_rgba_premultiplied(sheet.size, sheet.pixels.as_flattened());
            let texture = context.load_texture("state icons", image, TextureOptions::LINEAR);
            Self { texture, side }
        });
        context.data_mut(|data| {
            data.insert_temp(id, (wanted, icons.clone()));
        });
        icons
    }

    /// Returns an empty mesh to [`add`](Self::add) icons to.
    pub fn mesh(&self) -> Mesh {
        Mesh::with_texture(self.texture.id())
    }

    pub fn add(&self, mesh: &mut Mesh, cell: Rect, state: State, tint: Color32) {
        let [left, top] = IconSheet::corner(state, self.side).map(|pixels| pixels as f32);
        let sheet = self.texture.resolution_vec2();
        let corner = pos2(left / sheet.x, top / sheet.y);
        let part = Rect::from_min_size(corner, Vec2::splat(self.side as f32) / sheet);
        mesh.add_rect_with_uv(cell, part, tint);
    }
}
