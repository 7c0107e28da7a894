//! Shows the heading and the lane of the spaceship under the pointer, while the lookahead is
//! switched on.

use egui::{Color32, Painter, Rect, Shape, Stroke, vec2};
use petri::internal::Ship;
use petri::{Point, Snapshot};

use super::captions;
use super::viewport::Viewport;
use crate::app::editor::{AnalyseCommand, Command, DebugCommand};
use crate::app::ui::FrameContext;
use crate::descriptions::object_name;
use crate::document::is_same;
use crate::text::{brief, capitalised};

/// The least side of a cell, in points, at which a user can point at a single ship.
const SMALLEST_CELL: f32 = 2.0;

/// A cache of the spaceship at a cell, with its name. The search is repeated only when the snapshot
/// or the cell has changed.
#[derive(Default)]
pub struct ShipFinder {
    asked: Option<(Snapshot, Point)>,
    found: Option<(Ship, String)>,
}

impl ShipFinder {
    pub fn at(&mut self, now: &Snapshot, cell: Point) -> Option<&(Ship, String)> {
        let is_asked =
            |(snapshot, asked): &(Snapshot, Point)| is_same(snapshot, now) && *asked == cell;
        if !self.asked.as_ref().is_some_and(is_asked) {
            self.found = now.ship_at(&cell).map(|ship| {
                let name = object_name(&ship.object, now.rule());
                (ship, name)
            });
            self.asked = Some((now.clone(), cell));
        }
        self.found.as_ref()
    }
}

pub fn show(
    painter: &Painter,
    frame: &FrameContext<'_>,
    viewport: &Viewport,
    finder: &mut ShipFinder,
) {
    let (tab, colours) = (frame.tab, frame.colours);
    let is_calm = frame.app.settings().shows_outcomes
        && !tab.playback().is_running()
        && !tab.pointing().is_dragging()
        && tab.document().floating.is_none()
        && !frame.app.layout().explains()
// The lane and its caption are laid out on a square grid.
&& !viewport.is_hexagonal
        && viewport.cell_side() >= SMALLEST_CELL;
    let Some(cell) = tab.pointed_cell().filter(|_| is_calm) else {
        return;
    };
    let Some((ship, name)) = finder.at(tab.document().now(), cell.clone()) else {
        return;
    };
    let Some(bounds) = ship
        .object
        .pattern
        .bounds()
        .filter(|bounds| bounds.contains(&cell))
    else {
        return;
    };
    let (place, (dx, dy)) = (viewport.place(&bounds), ship.object.displacement);
    lane(painter, viewport, place, (dx, dy), colours.accent);

    let heading = ship.object.heading().unwrap_or_default();
    let text = format!(
        "{}, heading {heading}, lane {}",
        capitalised(name),
        brief(&ship.lane)
    );
    let hints = [
        (Command::from(DebugCommand::Trace), "traces it"),
        (
            Command::from(AnalyseCommand::Vary),
            "tries other lanes and times",
        ),
    ];
    let hint = |(command, does)| Some(format!("{} {does}.", frame.app.keymap().key(command)?));
    let hints: Vec<String> = hints.into_iter().filter_map(hint).collect();
    let hint = (!hints.is_empty()).then(|| (hints.join(" "), colours.faint));
    // The caption goes behind the ship, where it does not hide the lane.
    let top = if dy > 0 {
        place.center_top() - vec2(0.0, 54.0)
    } else {
        place.center_bottom() + vec2(0.0, 18.0)
    };
    let lines = [(text, colours.text)].into_iter().chain(hint);
    captions::captions(painter, viewport, top, lines, colours.panel);
}

/// Draws a dashed line ahead of the spaceship whose box on screen is `place`.
pub fn lane(
    painter: &Painter,
    viewport: &Viewport,
    place: Rect,
    (dx, dy): (i64, i64),
    colour: Color32,
) {
    let direction = vec2(dx as f32, dy as f32).normalized();
    let nose = place.center() + direction * (place.size().length() / 2.0 + 2.0);
    let ends = [nose, nose + direction * viewport.rect.size().length()];
    let stroke = Stroke::new(1.0, colour.gamma_multiply(0.8));
    painter.extend(Shape::dashed_line(&ends, stroke, 5.0, 5.0));
}
