//! Draws ghosts, which are cells that are not there yet, such as those that a placed piece will
//! make. They are outlines and dots and never filled squares, so that they cannot be taken for live
//! cells under any rule.

use egui::{Color32, Mesh, Painter, Rect, Shape, Stroke, Vec2};
use petri::{Pattern, Point};

use super::viewport::Viewport;

/// The least side of an outlined cell, in points. A smaller outline has no room for its hole.
pub const SMALLEST_OUTLINED: f32 = 4.0;
const MAX_DRAWN: u32 = 30_000;

/// Returns the squares of the cells in view, unless they are too small or too many to draw.
fn squares(viewport: &Viewport, cells: &Pattern) -> Option<Vec<Rect>> {
    let (visible, side) = (viewport.visible(), viewport.cell_side());
    let seen = cells.cropped(&visible);
    if side < SMALLEST_OUTLINED || seen.population() > MAX_DRAWN.into() {
        return None;
    }
    let corner: &Point = visible.top_left();
    let first = viewport.place_cell(corner);
    let square = |(x, y, _)| first.translate(Vec2::new(x as f32, y as f32) * side);
    Some(seen.cells(corner)?.into_iter().map(square).collect())
}

/// Outlines each cell. If the cells are too small or too many, it outlines their bounding box.
pub fn outlines(painter: &Painter, viewport: &Viewport, cells: &Pattern, colour: Color32) {
    if let Some(squares) = squares(viewport, cells) {
        let width = (viewport.cell_side() / 10.0).clamp(1.0, 2.5);
        for square in squares {
            let inside = square.shrink(width * 0.6);
            painter.rect_stroke(
                inside,
                0,
                Stroke::new(width, colour),
                egui::StrokeKind::Inside,
            );
        }
    } else if let Some(bounds) = cells.bounds() {
        dashed_box(painter, viewport, &bounds, colour);
    }
}

pub fn dashed_box(painter: &Painter, viewport: &Viewport, bounds: &petri::Rect, colour: Color32) {
    let place = viewport
        .place(bounds)
        .expand(3.0)
        .intersect(viewport.rect.expand(4.0));
    let corners = [
        place.left_top(),
        place.right_top(),
        place.right_bottom(),
        place.left_bottom(),
        place.left_top(),
    ];
    if place.is_positive() {
        painter.extend(Shape::dashed_line(
            &corners,
            Stroke::new(1.5, colour),
            4.0,
            3.0,
        ));
    }
}

/// Puts a dot in each cell. Returns false if the cells are too small or too many for that.
pub fn dots(painter: &Painter, viewport: &Viewport, cells: &Pattern, colour: Color32) -> bool {
    let Some(squares) = squares(viewport, cells) else {
        return false;
    };
    let size = Vec2::splat((viewport.cell_side() / 6.0).max(1.0));
    let mut mesh = Mesh::default();
    for square in squares {
        mesh.add_colored_rect(Rect::from_center_size(square.center(), size), colour);
    }
    painter.add(mesh);
    true
}
