//! Where cells are on screen.

use egui::{Pos2, Rect, Vec2, vec2};
use petri::Point;
use petri::internal::Camera;

use crate::app::editor::Position;

#[derive(Clone)]
pub struct Viewport {
    /// The grid's part of the window, in points.
    pub rect: Rect,
    pub camera: Camera,
    pub pixels_per_point: f32,
}

impl Viewport {
    /// In pixels.
    pub fn size(&self) -> [f64; 2] {
        self.pixels(self.rect.size()).map(f64::round)
    }

    pub fn pixels(&self, points: Vec2) -> Position {
        [points.x, points.y].map(|length| f64::from(length * self.pixels_per_point))
    }

    pub fn position(&self, point: Pos2) -> Position {
        self.pixels(point - self.rect.center())
    }

    /// Far off the viewport, it is only as far as floats stay exact.
    pub fn point(&self, position: Position) -> Pos2 {
        const FAR: f64 = 1e5;
        let [x, y] = position.map(|pixels| pixels.clamp(-FAR, FAR) as f32 / self.pixels_per_point);
        self.rect.center() + vec2(x, y)
    }

    /// A cell's side in points.
    pub fn cell_side(&self) -> f32 {
        self.camera.scale() as f32 / self.pixels_per_point
    }

    pub fn visible(&self) -> petri::Rect {
        self.camera.visible(self.size())
    }

    pub fn place(&self, cells: &petri::Rect) -> Rect {
        let corner = |cell: &Point| self.point(self.camera.position_of(cell));
        Rect::from_min_max(
            corner(cells.top_left()),
            corner(&(cells.bottom_right() + &Point::new(1, 1))),
        )
    }

    pub fn place_cell(&self, cell: &Point) -> Rect {
        self.place(&petri::Rect::spanning(cell, cell))
    }
}
