//! Draws the board's edge, the census's highlights, the selection, the mirror's axes and the cursor
//! over the cells.

use egui::{Painter, Rect, Shape, Stroke, StrokeKind};
use petri::{Edges, Point};

use super::viewport::Viewport;
use super::{grid_lines, honeycomb};
use crate::app::editor::{Mirror, Tool};
use crate::app::jobs::Counted;
use crate::app::ui::FrameContext;

const MAX_HIGHLIGHTS: usize = 5000;

pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let (app, colours) = (frame.app, frame.colours);
    if app.settings().shows_grid_lines && !viewport.is_hexagonal {
        grid_lines::show(painter, frame, viewport);
    }
    board(painter, frame, viewport);
    let visible = viewport.visible();
    let outline = |rect: Rect, width: f32, colour| {
        painter.rect_stroke(
            rect.intersect(viewport.rect.expand(8.0)),
            0,
            Stroke::new(width, colour),
            StrokeKind::Outside,
        )
    };
    let inspection = app.tab().inspection();
    if let (Some(Counted { census, .. }), Some(line)) =
        (inspection.census(), inspection.highlighted())
        && census.snapshot.generation() == app.tab().document().now().generation()
    {
        for place in census.tallies[line]
            .places
            .iter()
            .filter(|place| place.intersection(&visible).is_some())
            .take(MAX_HIGHLIGHTS)
        {
            painter.rect_stroke(
                viewport.place(place).expand(3.0),
                3,
                Stroke::new(2.0, colours.warning),
                StrokeKind::Outside,
            );
        }
    }
    if let Some(rect) = app
        .tab()
        .document()
        .active_rect()
        .filter(|rect| rect.intersection(&visible).is_some())
    {
        painter.rect_filled(
            viewport.place(&rect).intersect(viewport.rect),
            0,
            colours.accent.gamma_multiply(0.1),
        );
        outline(viewport.place(&rect), 1.5, colours.accent);
    }
    let mirrors = app.tools().mirrors_in(app.tab().id());
    let (axis, mirror) = (viewport.place_cell(&mirrors.centre).center(), mirrors.kind);
    let dashed = |from, to| {
        painter.extend(Shape::dashed_line(
            &[from, to],
            Stroke::new(1.0, colours.accent),
            6.0,
            6.0,
        ))
    };
    if matches!(mirror, Mirror::LeftRight | Mirror::FourWay) {
        dashed(
            egui::pos2(axis.x, viewport.rect.top()),
            egui::pos2(axis.x, viewport.rect.bottom()),
        );
    }
    if matches!(mirror, Mirror::TopBottom | Mirror::FourWay) {
        dashed(
            egui::pos2(viewport.rect.left(), axis.y),
            egui::pos2(viewport.rect.right(), axis.y),
        );
    }
    let is_drawing_tool = !matches!(app.tools().tool, Tool::Select | Tool::Pan)
        && (viewport.cell_side() >= 5.0 || app.tools().tool == Tool::Erase)
        && app.tab().document().active_rect().is_none();
    let is_on_board = |cell: &Point| {
        app.tab()
            .document()
            .now()
            .rule()
            .board()
            .is_none_or(|board| board.rect().contains(cell))
    };
    if let Some(cell) = app.tab().pointed_cell().filter(|cell| {
        app.tab().pointing().cursor().is_some() || is_drawing_tool && is_on_board(cell)
    }) {
        let is_cursor = app.tab().pointing().cursor().is_some();
        let is_eraser = app.tools().tool == Tool::Erase && !is_cursor;
        let reach = if is_eraser {
            app.tools().eraser_width / 2
        } else {
            0
        };
        let (place, width) = (
            viewport.place(&petri::Rect::spanning(&cell, &cell).grown(reach.into())),
            if is_cursor { 2.5 } else { 1.0 },
        );
        if viewport.shows_hexagons() && reach == 0 {
            let corners = honeycomb::corners(place, 1.0).to_vec();
            painter.add(Shape::closed_line(
                corners,
                Stroke::new(width, colours.accent),
            ));
        } else {
            outline(place, width, colours.accent);
        }
    }
}

/// Shades what lies outside the board and draws its edge. The edge is solid if cells die beyond it,
/// and dashed if it joins another edge.
fn board(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let Some(board) = frame.tab.document().now().rule().board() else {
        return;
    };
    let all = viewport.rect.expand(4.0);
    let place = viewport.place(&board.rect());
    let inside = Rect::from_min_max(all.clamp(place.min), all.clamp(place.max));
    let outside = [
        all.with_max_y(inside.top()),
        all.with_min_y(inside.bottom()),
        all.with_max_x(inside.left()),
        all.with_min_x(inside.right()),
    ];
    for rect in outside {
        painter.rect_filled(rect, 0, frame.colours.outside());
    }
    let (edge, stroke) = (inside.expand(1.0), Stroke::new(1.5, frame.colours.faint));
    if board.edges() == Edges::Dead {
        painter.rect_stroke(edge, 0, stroke, StrokeKind::Middle);
    } else {
        painter.extend(Shape::dashed_line(
            &[
                edge.left_top(),
                edge.right_top(),
                edge.right_bottom(),
                edge.left_bottom(),
                edge.left_top(),
            ],
            stroke,
            7.0,
            5.0,
        ));
    }
}
