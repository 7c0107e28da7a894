//! What is drawn over the cells: grid lines, the board's edge, selections and pointers.

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Color32, Painter, Rect, Sense, Shape, Stroke, StrokeKind, TextStyle, Ui, Vec2, vec2,
};
use num_integer::Integer;
use petri::{Edges, Point};

use super::viewport::Viewport;
use super::{FrameContext, honeycomb};
use crate::app::editor::{Command, Counted, Mirror, Tool, ViewCommand};

/// Lines fade out between these spacings, in pixels.
const CLEAR_SPACING: f64 = 14.0;
const DENSE_SPACING: f64 = 4.0;
const MAX_HIGHLIGHTS: usize = 5000;

pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let (app, colours) = (frame.app, frame.colours);
    if app.settings().shows_grid_lines && !viewport.is_hexagonal {
        grid_lines(painter, frame, viewport);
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
    let (axis, mirror) = (
        viewport.place_cell(&app.tools().mirror_centre).center(),
        app.tools().mirror,
    );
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
        && viewport.cell_side() >= 5.0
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
        let (place, width) = (
            viewport.place_cell(&cell),
            if is_cursor { 2.5 } else { 1.0 },
        );
        if viewport.shows_hexagons() {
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

/// The line after every tenth row and column is stronger, counted from the file's first.
fn grid_lines(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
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
    // How far the lines are from the ground toward a live cell. On a projector that makes 3:1.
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
                // On the first pixel of the cell, as the texture is sampled.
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

/// The edge is solid where cells die beyond it, and dashed where it joins another.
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
        painter.rect_filled(
            rect,
            0,
            frame
                .colours
                .ground()
                .lerp_to_gamma(frame.colours.panel, 0.6),
        );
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

/// When no cell is in view, an arrow toward them that fits when clicked.
pub fn pointer_to_cells(ui: &Ui, frame: &mut FrameContext<'_>, viewport: &Viewport) {
    let Some(bounds) = frame.tab.document().now().pattern().bounds() else {
        return;
    };
    let target = if viewport.visible().contains(&bounds.centre()) {
        bounds.top_left().clone()
    } else {
        bounds.centre()
    };
    let offset = &target - &viewport.camera.cell_at([0.0; 2]);
    let excess = offset.x.bits().max(offset.y.bits()).saturating_sub(20);
    let [x, y] =
        [offset.x, offset.y].map(|cells| i32::try_from(cells >> excess).unwrap_or(0) as f32);
    let direction = if (x, y) == (0.0, 0.0) {
        Vec2::UP
    } else {
        vec2(x, y).normalized()
    };
    let reach = ((viewport.rect.size() / 2.0 - Vec2::splat(56.0))
        / direction.abs().max(Vec2::splat(1e-6)))
    .min_elem();
    let centre = viewport.rect.center() + direction * reach;
    let fit = Command::View(ViewCommand::Fit);
    egui::Area::new(egui::Id::unique("pointer to cells"))
        .fixed_pos(centre)
        .pivot(Align2::CENTER_CENTER)
        .show(ui.ctx(), |ui| {
            let response = ui
                .allocate_response(Vec2::splat(40.0), Sense::click())
                .on_hover_text(format!("The cells are this way\n{}", frame.tooltip(fit)));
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

/// A line of text on a plate, kept within the viewport.
pub fn caption(
    painter: &Painter,
    viewport: &Viewport,
    anchor: egui::Pos2,
    text: String,
    colour: Color32,
    plate: Color32,
) {
    captions(painter, viewport, anchor, [(text, colour)], plate);
}

/// As [`caption`], with any further lines in small type.
pub fn captions(
    painter: &Painter,
    viewport: &Viewport,
    anchor: egui::Pos2,
    lines: impl IntoIterator<Item = (String, Color32)>,
    plate: Color32,
) {
    let (mut job, style) = (LayoutJob::default(), painter.ctx().global_style());
    job.wrap.max_width = viewport.rect.width() - 60.0;
    for (text, colour) in lines {
        let (text, size) = if job.is_empty() {
            (text, TextStyle::Body)
        } else {
            (format!("\n{text}"), TextStyle::Small)
        };
        job.append(&text, 0.0, TextFormat::simple(size.resolve(&style), colour));
    }
    let Some(colour) = job.sections.first().map(|first| first.format.color) else {
        return;
    };
    let galley = painter.layout_job(job);
    let rect = Align2::CENTER_TOP
        .anchor_size(anchor, galley.size())
        .expand2(vec2(10.0, 6.0));
    let bounds = viewport.rect.shrink(6.0);
    let rect = rect.translate(
        (bounds.min - rect.min).max(Vec2::ZERO) + (bounds.max - rect.max).min(Vec2::ZERO),
    );
    painter.rect(
        rect,
        6,
        plate,
        Stroke::new(1.0, colour.gamma_multiply(0.3)),
        StrokeKind::Inside,
    );
    painter.galley(rect.min + vec2(10.0, 6.0), galley, colour);
}
