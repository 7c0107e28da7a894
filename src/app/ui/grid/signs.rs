//! The signs that are put on cells. Each has a shape of its own, so that colour is never the only
//! way to tell them apart.

use egui::{Color32, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use petri::{Pattern, Point};

use super::viewport::Viewport;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::theme::Colours;

/// The most signs of one kind that are drawn. Any more get one outline round them all.
const MAX_DRAWN: u32 = 20_000;
/// The least side of a sign, in points, which keeps a wrong cell visible when zoomed out.
const SMALLEST_SIGN: f32 = 7.0;
/// The share of a cell's side that a sign takes when it must leave the cell's middle clear.
const CORNER_SHARE: f32 = 0.42;

#[derive(Clone, Copy)]
pub enum Sign {
    /// A ring on a cell that will be born.
    Birth,
    /// A filled square on a cell that will survive.
    Survival,
    /// A square with cut corners on a cell that will die.
    Death,
    /// A dot on a cell that the student predicts will be alive.
    Guess,
    /// A diamond on a live cell that a prediction or an answer lacks.
    Missing,
    /// A cross on a cell that a prediction or an answer wrongly has alive.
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

    /// Adds the sign and its meaning to a row of text.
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
    // Once there is a graded result, the explain view writes a count in the middle of each cell.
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

/// Draws a prediction's dots, and signs on the cells where a prediction or an answer is wrong.
pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let checking = frame.tab.checking();
    let graded = checking.graded();
    if let Some(prediction) = checking.prediction() {
        let uncrossed = prediction
            .guess()
            .without(&graded.clone().unwrap_or_default().extra);
        sign_each(painter, viewport, &uncrossed, Sign::Guess, frame);
    }
    if let Some(graded) = graded {
        sign_each(painter, viewport, &graded.missing, Sign::Missing, frame);
        sign_each(painter, viewport, &graded.extra, Sign::Extra, frame);
    }
}
