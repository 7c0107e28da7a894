//! A find's animated thumbnail. A spaceship stays in the middle, and the ground passes behind it.

use egui::{Mesh, Pos2, Rect, Ui, Vec2, vec2};
use petri::internal::{Phases, Search};
use petri::{Neighbourhood, Point};

use super::cards::Card;
use crate::app::ui::kit::theme::Colours;

pub const GENERATIONS_A_SECOND: f64 = 6.0;
/// The largest side at which a cell is drawn, in points.
const LARGEST_CELL: f32 = 7.0;
/// The distance in cells between the dots on the ground behind a spaceship.
const DOT_SPACING: f32 = 4.0;

pub struct Animation {
    phases: Phases,
    /// The box, in cells, that holds every phase once the object's travel is subtracted.
    frame: Rect,
    /// How far each row lies to the left of the one above, which is half a cell on hexagons.
    slant: f32,
}

impl Animation {
    pub fn of(card: &Card, search: &Search) -> Self {
        let moving = card
            .species
            .as_ref()
            .and_then(|species| search.phases(species));
        let phases = moving.unwrap_or_else(|| {
            let seed = card.seed(search);
            let cells = seed.snapshot.pattern().cells(&Point::default());
            Phases {
                cells: vec![
                    cells
                        .into_iter()
                        .flatten()
                        .map(|(x, y, _)| (x, y))
                        .collect(),
                ],
                displacement: (0, 0),
            }
        });
        let is_hexagonal = search.rule().neighbourhood() == Neighbourhood::Hexagonal;
        let mut animation = Self {
            phases,
            frame: Rect::NOTHING,
            slant: if is_hexagonal { 0.5 } else { 0.0 },
        };
        for phase in 0..animation.phases.cells.len() {
            let corners: Vec<Pos2> = animation.corners(phase).collect();
            animation.frame |= Rect::from_points(&corners);
        }
        animation.frame.max += Vec2::splat(1.0);
        animation
    }

    pub fn is_moving(&self) -> bool {
        self.phases.cells.len() > 1 || self.phases.displacement != (0, 0)
    }

    fn slanted(&self, x: i64, y: i64) -> Vec2 {
        vec2(x as f32 - y as f32 * self.slant, y as f32)
    }

    /// Returns how far the object travels in that many generations, in cells.
    fn travel(&self, generations: usize) -> Vec2 {
        let (dx, dy) = self.phases.displacement;
        self.slanted(dx, dy) * generations as f32 / self.phases.cells.len() as f32
    }

    fn corners(&self, phase: usize) -> impl Iterator<Item = Pos2> {
        let travel = self.travel(phase);
        let cells = self.phases.cells[phase].iter();
        cells.map(move |&(x, y)| self.slanted(x, y).to_pos2() - travel)
    }

    pub fn paint(&self, ui: &Ui, well: Rect, generation: usize, colours: &Colours) {
        let density = ui.pixels_per_point();
        let room = (well.size() - Vec2::splat(8.0)) / self.frame.size();
        let pixels = room.min_elem().min(LARGEST_CELL) * density;
        // Each cell gets a whole number of pixels, if there is room for at least one.
        let pixels = if pixels >= 1.0 {
            pixels.floor()
        } else {
            pixels
        };
        let scale = pixels / density;
        let side = if pixels >= 4.0 {
            pixels - 1.0
        } else {
            pixels.max(1.0)
        };
        let square = |corner: Pos2, side: f32| {
            let place = well.center() + (corner - self.frame.center()) * scale;
            Rect::from_min_size(
                (place * density).round() / density,
                Vec2::splat(side / density),
            )
        };
        let mut mesh = Mesh::default();
        let period = self.phases.cells.len();
        if self.phases.displacement != (0, 0) && pixels >= 2.0 {
            // The dots return to their places in this time, even after steps of half a cell.
            let passed = self.travel(generation % (2 * period * DOT_SPACING as usize));
            let offset = vec2(passed.x % DOT_SPACING, passed.y % DOT_SPACING);
            let reach = (well.size() / scale / DOT_SPACING / 2.0).ceil();
            for row in -reach.y as i32..=reach.y as i32 {
                for column in -reach.x as i32..=reach.x as i32 {
                    let place = vec2(column as f32, row as f32) * DOT_SPACING - offset;
                    let dot = square(self.frame.center() + place, 2.0);
                    if well.shrink(2.0).contains_rect(dot) {
                        mesh.add_colored_rect(dot, colours.hovered);
                    }
                }
            }
        }
        for corner in self.corners(generation % period) {
            mesh.add_colored_rect(square(corner, side), colours.alive());
        }
        ui.painter().add(mesh);
    }
}
