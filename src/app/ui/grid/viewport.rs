//! Where cells are on screen.

use egui::{Pos2, Rect, Vec2, vec2};
use petri::Point;
use petri::internal::Camera;

use super::honeycomb;
use crate::app::editor::Position;

#[derive(Clone)]
pub struct Viewport {
    /// The grid's part of the window, in points.
    pub rect: Rect,
    pub camera: Camera,
    pub pixels_per_point: f32,
    /// Whether what is painted is then sheared into a honeycomb.
    pub is_hexagonal: bool,
}

impl Viewport {
    /// In pixels.
    pub fn size(&self) -> [f64; 2] {
        self.scaled(self.rect.size()).map(f64::round)
    }

    fn scaled(&self, points: Vec2) -> Position {
        [points.x, points.y].map(|length| f64::from(length * self.pixels_per_point))
    }

    /// A movement on screen, as the camera has it.
    pub fn pixels(&self, points: Vec2) -> Position {
        if self.is_hexagonal {
            self.scaled(honeycomb::unsheared(points))
        } else {
            self.scaled(points)
        }
    }

    /// A place on screen, as the camera has it.
    pub fn position(&self, point: Pos2) -> Position {
        let position = self.pixels(point - self.rect.center());
        if !self.shows_hexagons() {
            return position;
        }
        let side = self.cell_side();
        let middle = self.place_cell(&self.camera.cell_at(position)).center();
        let offset = honeycomb::into_its_hexagon((self.point(position) - middle) / side);
        self.scaled(middle + offset * side - self.rect.center())
    }

    pub fn shows_hexagons(&self) -> bool {
        self.is_hexagonal && self.cell_side() >= honeycomb::SMALLEST_HEXAGON
    }

    /// What has to be painted for the view to be full.
    pub fn painted(&self) -> Self {
        let mut painted = self.clone();
        if self.is_hexagonal {
            let size = honeycomb::covering(self.rect.size());
            painted.rect = Rect::from_center_size(self.rect.center(), size);
        }
        painted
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
