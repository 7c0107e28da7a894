//! Draws the lines between the cells.

use egui::Painter;
use num_integer::Integer;

use super::viewport::Viewport;
use crate::app::ui::FrameContext;

/// The spacings in pixels at which lines start to fade and at which they vanish.
const CLEAR_SPACING: f64 = 14.0;
const DENSE_SPACING: f64 = 4.0;

/// Draws the grid lines. Every tenth line is stronger, counting from the board's corner, or from
/// the origin if there is no board.
pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let scale = viewport.camera.scale();
    let strength = |spacing: f64| {
        ((spacing - DENSE_SPACING) / (CLEAR_SPACING - DENSE_SPACING)).clamp(0.0, 1.0) as f32
    };
    let (weak, strong) = (strength(scale), strength(scale * 3.0));
    if strong == 0.0 {
        return;
    }
    let line = |share: f32, opacity: f32| {
        frame
            .colours
            .ground()
            .lerp_to_gamma(frame.colours.alive(), share)
            .gamma_multiply(opacity)
    };
    let first = viewport.visible().top_left().clone();
    let board = frame.tab.document().now().rule().board();
    let numbers = &first
        - &board
            .map(|board| board.rect().top_left().clone())
            .unwrap_or_default();
    // Each share is how far a line's colour lies from the ground's toward a live cell's. On a
    // projector the shares give a contrast of 3:1.
    let is_projecting = frame.app.layout().is_projecting();
    let (weak_share, strong_share) = match (is_projecting, frame.app.settings().is_light) {
        (true, true) => (0.52, 0.8),
        (true, false) => (0.38, 0.6),
        (false, true) => (0.14, 0.3),
        (false, false) => (0.08, 0.18),
    };
    let (start, pixel) = (
        viewport.camera.position_of(&first),
        1.0 / viewport.pixels_per_point,
    );
    let mut mesh = egui::Mesh::default();
    for is_tenth in [false, true]
        .into_iter()
        .filter(|&is_tenth| is_tenth || weak > 0.0)
    {
        let colour = if is_tenth {
            line(strong_share, strong)
        } else {
            line(weak_share, weak)
        };
        for (axis, number) in [&numbers.x, &numbers.y].into_iter().enumerate() {
            let phase = usize::try_from(number.mod_floor(&10.into())).unwrap_or(0);
            for at in (0..(viewport.size()[axis] / scale) as usize + 2)
                .filter(|at| (at + phase).is_multiple_of(10) == is_tenth)
            {
                let mut rect = viewport.rect;
                // The line goes on the cell's first pixel, rounded in the same way as the texture.
                rect.min[axis] =
                    (viewport.point(start.map(|start| start + at as f64 * scale))[axis] / pixel
                        - 0.5)
                        .ceil()
                        * pixel;
                rect.max[axis] =
                    rect.min[axis] + pixel * if is_tenth && is_projecting { 2.0 } else { 1.0 };
                mesh.add_colored_rect(rect, colour);
            }
        }
    }
    painter.add(mesh);
}
