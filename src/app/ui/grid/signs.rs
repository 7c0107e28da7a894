//! The signs that are put on cells. Each has a shape of its own, so that colour is never the only
//! way to tell them apart.

use egui::{Color32, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use petri::{Pattern, Point};

use super::viewport::Viewport;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::theme::Colours;

/// More than this in view are only outlined together.
const MAX_DRAWN: u32 = 20_000;
/// In points. A wrong cell stays visible when the cells are smaller.
const SMALLEST_SIGN: f32 = 7.0;
/// Of a cell's side, for a sign that must leave its middle clear.
const CORNER_SHARE: f32 = 0.42;

#[derive(Clone, Copy)]
pub enum Sign {
    /// A ring.
    Birth,
    /// A whole cell.
    Survival,
    /// A cell with its corners cut.
    Death,
    /// A dot.
    Guess,
    /// A diamond.
    Missing,
    /// A cross.
    Extra,
}

impl Sign {
    pub fn paint(self, painter: &Painter, cell: Rect, colours: &Colours) {
        let (side, centre) = (cell.width(), cell.center());
        let pen = |share: f32, colour| Stroke::new((side * share).max(1.2), colour);
        let corners = [
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
        ];
        match self {
            Self::Birth => {
                painter.circle_stroke(centre, side * 0.39, pen(0.07, colours.accent));
            }
            Self::Survival => {
                painter.rect_filled(cell.shrink(1.0), 0, colours.alive());
            }
            Self::Death => {
                let face = Rect::from_min_max(cell.min + Vec2::splat(1.0), cell.max);
                painter.rect_filled(cell, 0, colours.ground());
                let cut = corners.into_iter().flat_map(|corner| {
                    let [first, second] = [vec2(0.5, 0.22), vec2(0.22, 0.5)]
                        .map(|at| face.center() + corner * at * face.width());
                    if corner.x == corner.y {
                        [first, second]
                    } else {
                        [second, first]
                    }
                });
                painter.add(egui::Shape::convex_polygon(
                    cut.collect(),
                    colours.warning,
                    Stroke::NONE,
                ));
            }
            Self::Guess => {
                painter.circle(
                    centre,
                    side * 0.27,
                    colours.accent,
                    pen(0.04, colours.ground()),
                );
            }
            Self::Missing => {
                let tips = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
                    .map(|way| centre + way * side * 0.44);
                painter.add(egui::Shape::convex_polygon(
                    tips.to_vec(),
                    colours.warning,
                    pen(0.05, colours.ground()),
                ));
            }
            Self::Extra => {
                for (share, colour) in [(0.22, colours.ground()), (0.13, colours.warning)] {
                    for corner in &corners[..2] {
                        let arm = *corner * side * 0.34;
                        painter.line_segment([centre - arm, centre + arm], pen(share, colour));
                    }
                }
            }
        }
    }

    /// The sign and its meaning, in a row of text.
    pub fn legend(self, ui: &mut Ui, meaning: &str, colours: &Colours) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
        ui.painter().rect_filled(rect, 2, colours.ground());
        self.paint(ui.painter(), rect, colours);
        ui.add_space(-3.0);
        ui.label(meaning);
        ui.add_space(4.0);
    }
}

fn sign_each(
    painter: &Painter,
    viewport: &Viewport,
    cells: &Pattern,
    sign: Sign,
    frame: &FrameContext<'_>,
) {
    let colours = &frame.colours;
    // The explain view writes a count in the middle of each cell, once there are marks to explain.
    let has_counts = frame.app.layout().explains() && frame.tab.checking().graded().is_some();
    let visible = viewport.visible();
    let seen = cells.cropped(&visible);
    let corner = visible.top_left();
    let listed = (seen.population() <= MAX_DRAWN.into())
        .then(|| seen.cells(corner))
        .flatten();
    match (listed, seen.bounds()) {
        (Some(cells), _) => {
            for (x, y, _) in cells {
                let cell = viewport.place_cell(&(corner + &Point::new(x, y)));
                let corner = Rect::from_min_size(cell.min, cell.size() * CORNER_SHARE);
                let cell = if has_counts { corner } else { cell };
                let side = cell.width().max(SMALLEST_SIGN);
                sign.paint(
                    painter,
                    Rect::from_center_size(cell.center(), Vec2::splat(side)),
                    colours,
                );
            }
        }
        (None, Some(bounds)) => {
            let outline = Stroke::new(2.0, colours.warning);
            painter.rect(
                viewport.place(&bounds),
                0,
                Color32::TRANSPARENT,
                outline,
                StrokeKind::Outside,
            );
        }
        (None, None) => {}
    }
}

/// A prediction's dots, and the cells in which a prediction or an answer is wrong.
pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let checking = frame.tab.checking();
    let marks = checking.graded();
    if let Some(prediction) = checking.prediction() {
        let uncrossed = prediction
            .guess()
            .without(&marks.clone().unwrap_or_default().extra);
        sign_each(painter, viewport, &uncrossed, Sign::Guess, frame);
    }
    if let Some(marks) = marks {
        sign_each(painter, viewport, &marks.missing, Sign::Missing, frame);
        sign_each(painter, viewport, &marks.extra, Sign::Extra, frame);
    }
}
