//! The arrow that points to the cells when none is in view.

use egui::{Align2, Sense, Shape, Stroke, Ui, Vec2, vec2};
use petri::{BigInt, Pattern, Point, Rect};

use super::honeycomb;
use super::viewport::Viewport;
use crate::app::editor::{Command, ViewCommand};
use crate::app::ui::FrameContext;

/// Returns a cell that is roughly the nearest to `from`. It looks in ever larger squares, starting
/// with the first that reaches the pattern's box, and then narrows the last square down.
fn nearest_cell(pattern: &Pattern, from: &Point) -> Option<Point> {
    const NARROWINGS: usize = 4;
    let bounds = pattern.bounds()?;
    let within = |cells: &Pattern, reach: &BigInt| {
        let reach = Point::new(reach.clone(), reach.clone());
        cells.cropped(&Rect::spanning(&(from - &reach), &(from + &reach)))
    };
    let (before, after) = (bounds.top_left() - from, from - bounds.bottom_right());
    let mut empty = [before.x, before.y, after.x, after.y, 1.into()]
        .into_iter()
        .max()?;
    let mut reach = empty.clone();
    let mut near = within(pattern, &reach);
    while near.is_empty() {
        empty = reach.clone();
        // For a very distant pattern, plain doubling would take a thousand rounds.
        reach <<= 1 + reach.bits() / 16;
        near = within(pattern, &reach);
    }
    for _ in 0..NARROWINGS {
        let half: BigInt = (&empty + &reach) / 2;
        match within(&near, &half) {
            nearer if nearer.is_empty() => empty = half,
            nearer => (near, reach) = (nearer, half),
        }
    }
    near.first_cell()
}

/// Shows the arrow. A click on it fits the view to the pattern.
pub fn show(ui: &Ui, frame: &mut FrameContext<'_>, viewport: &Viewport) {
    let middle = viewport.camera.cell_at([0.0; 2]);
    let Some(target) = nearest_cell(frame.tab.document().now().pattern(), &middle) else {
        return;
    };
    let offset = &target - &middle;
    let excess = offset.x.bits().max(offset.y.bits()).saturating_sub(20);
    let [x, y] =
        [offset.x, offset.y].map(|cells| i32::try_from(cells >> excess).unwrap_or(0) as f32);
    let direction = if (x, y) == (0.0, 0.0) {
        Vec2::UP
    } else if viewport.is_hexagonal {
        honeycomb::sheared(vec2(x, y)).normalized()
    } else {
        vec2(x, y).normalized()
    };
    let reach = ((viewport.rect.size() / 2.0 - Vec2::splat(56.0))
        / direction.abs().max(Vec2::splat(1e-6)))
    .min_elem();
    let centre = viewport.rect.center() + direction * reach;
    let fit = Command::from(ViewCommand::Fit);
    egui::Area::new(egui::Id::unique("pointer to cells"))
        // The arrow goes beneath the notices, which it would otherwise cover.
        .order(egui::Order::Background)
        .fixed_pos(centre)
        .pivot(Align2::CENTER_CENTER)
        .show(ui.ctx(), |ui| {
            let response = ui
                .allocate_response(Vec2::splat(40.0), Sense::click())
                .on_hover_text("The nearest cells are this way. Click to see the whole pattern.");
            let (centre, across) = (response.rect.center(), direction.rot90() * 7.0);
            ui.painter()
                .circle_filled(centre, 17.0, frame.colours.accent);
            let arrow = vec![
                centre + direction * 10.0,
                centre - direction * 6.0 + across,
                centre - direction * 6.0 - across,
            ];
            ui.painter().add(Shape::convex_polygon(
                arrow,
                frame.colours.on_accent,
                Stroke::NONE,
            ));
            if response.clicked() {
                frame.command(fit);
            }
        });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arrow_points_to_the_nearest_cells_and_not_to_the_middle_of_all() {
        let cells = Pattern::from_cells([(-300, 5, 1), (9000, 0, 1), (9000, 4000, 1)]);
        for (from, nearest) in [((0, 0), (-300, 5)), ((8000, 3500), (9000, 4000))] {
            let found = nearest_cell(&cells, &Point::new(from.0, from.1));
            assert_eq!(found, Some(Point::new(nearest.0, nearest.1)));
        }
    }
}
