//! Draws the cells of hexagonal rules as hexagons.
//!
//! The cells are stored on squares, and the neighbours to the north-east and south-west do not
//! count. Sliding each row half a cell to the left of the one above spaces the other six evenly:
//!
//! ```text
//! NW N  .        NW  N
//! W  c  E   ->  W  c  E
//! .  S  SE        S  SE
//! ```
//!
//! So the grid is painted as usual, and what was painted is then sheared.

use egui::epaint::{ClippedShape, Primitive};
use egui::layers::ShapeIdx;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Vec2, vec2};

/// The distance between rows, in cells: the height of an equilateral triangle.
const ROW_PITCH: f32 = 0.866_025_4;
/// The least side, in points, at which a cell is drawn as a hexagon. Smaller cells are left as
/// texels, since their shape cannot be seen.
pub const SMALLEST_HEXAGON: f32 = 6.0;
/// The corners of a hexagon around a cell's middle, in thirds of a cell, before the shear.
const CORNERS: [(f32, f32); 6] = [
    (2.0, 1.0),
    (1.0, 2.0),
    (-1.0, 1.0),
    (-2.0, -1.0),
    (-1.0, -2.0),
    (1.0, -1.0),
];

pub fn sheared(offset: Vec2) -> Vec2 {
    vec2(offset.x - offset.y / 2.0, offset.y * ROW_PITCH)
}

pub fn unsheared(offset: Vec2) -> Vec2 {
    let y = offset.y / ROW_PITCH;
    vec2(offset.x + y / 2.0, y)
}

/// Returns the size that, once sheared, covers a view of this size.
pub fn covering(size: Vec2) -> Vec2 {
    unsheared(size)
}

/// Takes an offset in cells from a cell's middle, and moves it into the square of the cell whose
/// hexagon contains it.
pub fn into_its_hexagon(offset: Vec2) -> Vec2 {
    let distance = |middle: &Vec2| sheared(offset - *middle).length_sq();
    let middles = [Vec2::ZERO, Vec2::RIGHT, Vec2::LEFT, Vec2::UP, Vec2::DOWN];
    let nearest = middles
        .into_iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or_default();
    nearest + (offset - nearest).clamp(Vec2::splat(-0.49), Vec2::splat(0.49))
}

/// Returns the corners, before the shear, of the hexagon for the square `cell`, scaled by `share`.
pub fn corners(cell: Rect, share: f32) -> [Pos2; 6] {
    let third = cell.width() * share / 3.0;
    CORNERS.map(|(x, y)| cell.center() + vec2(x, y) * third)
}

pub fn add_hexagon(mesh: &mut Mesh, cell: Rect, share: f32, colour: Color32) {
    let first = mesh.vertices.len() as u32;
    for corner in corners(cell, share) {
        mesh.colored_vertex(corner, colour);
    }
    for at in 1..5 {
        mesh.add_triangle(first, first + at, first + at + 1);
    }
}

/// Shears about `centre` whatever `paint` paints. Text is moved but not slanted.
pub fn paint_sheared(painter: &Painter, centre: Pos2, paint: impl FnOnce()) {
    let (context, layer) = (painter.ctx(), painter.layer_id());
    let first = painter.add(Shape::Noop);
    paint();
    let last = painter.add(Shape::Noop);
    let mut shapes = Vec::new();
    context.graphics_mut(|graphics| {
        for at in first.0..last.0 {
            graphics.entry(layer).mutate_shape(ShapeIdx(at), |clipped| {
                shapes.push(std::mem::replace(&mut clipped.shape, Shape::Noop));
            });
        }
    });
    let moved = |point: Pos2| centre + sheared(point - centre);
    let (texts, others): (Vec<_>, Vec<_>) = shapes
        .into_iter()
        .partition(|shape| matches!(shape, Shape::Text(_)));
    let unclipped = |shape| ClippedShape::new(Rect::EVERYTHING, shape);
    let others = others.into_iter().map(unclipped).collect();
    for part in context.tessellate(others, context.pixels_per_point()) {
        if let Primitive::Mesh(mut mesh) = part.primitive {
            for vertex in &mut mesh.vertices {
                vertex.pos = moved(vertex.pos);
            }
            painter.add(mesh);
        }
    }
    for mut text in texts {
        let middle = text.visual_bounding_rect().center();
        text.translate(moved(middle) - middle);
        painter.add(text);
    }
}

#[cfg(test)]
mod tests {
    use petri::Neighbourhood;

    use super::*;

    #[test]
    fn the_six_neighbours_are_equally_near() {
        for (dx, dy) in Neighbourhood::Hexagonal.offsets() {
            let offset = vec2(dx as f32, dy as f32);
            assert!((sheared(offset).length() - 1.0).abs() < 1e-5, "{dx}, {dy}");
            assert!((unsheared(sheared(offset)) - offset).length() < 1e-5);
        }
    }

    #[test]
    fn a_point_belongs_to_the_hexagon_that_is_drawn_there() {
        let cell = Rect::from_center_size(Pos2::ZERO, Vec2::splat(1.0));
        for corner in corners(cell, 0.95).map(Pos2::to_vec2) {
            let square = corner.round();
            let moved = square + into_its_hexagon(corner - square);
            assert_eq!(moved.round(), Vec2::ZERO, "{corner}");
        }
    }
}
