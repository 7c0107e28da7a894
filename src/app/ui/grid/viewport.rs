//! Converts between cells and positions on screen.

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
    /// Returns the viewport's size in pixels.
    pub fn size(&self) -> [f64; 2] {
        self.scaled(self.rect.size()).map(f64::round)
    }

    fn scaled(&self, points: Vec2) -> Position {
        [points.x, points.y].map(|length| f64::from(length * self.pixels_per_point))
    }

    /// Converts a movement on screen, in points, to the camera's unsheared pixels.
    pub fn pixels(&self, points: Vec2) -> Position {
        if self.is_hexagonal {
            self.scaled(honeycomb::unsheared(points))
        } else {
            self.scaled(points)
        }
    }

    /// Converts a point on screen to the camera's pixels, measured from the viewport's centre.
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

    /// Returns the viewport to paint in. It is larger for a honeycomb, to fill the view once
    /// sheared.
    pub fn painted(&self) -> Self {
        let mut painted = self.clone();
        if self.is_hexagonal {
            let size = honeycomb::covering(self.rect.size());
            painted.rect = Rect::from_center_size(self.rect.center(), size);
        }
        painted
    }

    /// Converts the camera's pixels to a point on screen. A position far outside the viewport is
    /// clamped to the range in which floats stay exact.
    pub fn point(&self, position: Position) -> Pos2 {
        const FAR: f64 = 1e5;
        let [x, y] = position.map(|pixels| pixels.clamp(-FAR, FAR) as f32 / self.pixels_per_point);
        self.rect.center() + vec2(x, y)
    }

    /// Returns a cell's side in points.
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
