//! The explain view, which shows why each cell will live or die. `next_states` has its signs for
//! rule files and von Neumann's rules.

mod next_states;

use egui::{Align2, FontId, Label, Painter, RichText, Stroke, StrokeKind, Ui, vec2};
use petri::{Edges, Point, Rect};

use super::signs::Sign;
use super::viewport::Viewport;
use crate::app::editor::{Surroundings, Tab};
use crate::app::ui::FrameContext;

/// The least sides of a cell, in pixels, that have room for a sign and for a digit.
const SMALLEST_SIGNED: f32 = 3.0;
const SMALLEST_NUMBERED: f32 = 9.0;
/// The most cells that are explained, since each is worked out anew in every frame.
const MAX_CELLS: u32 = 50_000;

/// Returns the part of the view in which cells may be alive or have a live neighbour. The error
/// tells the user why nothing can be explained.
fn explained_cells(tab: &Tab, pixels_per_point: f32) -> Result<Option<Rect>, &'static str> {
    let (now, camera) = (tab.document().now(), tab.view().camera());
    if now.rule().marks().is_some() {
        return Err(
            "Explain does not work with History. The Rule panel goes back to the plain rule.",
        );
    } else if !now.rule().can_be_explained() && !now.rule().is_lookup() {
        return Err("Explain is only for rules that look at the nearest neighbours.");
    }
    if tab
        .checking()
        .prediction()
        .is_some_and(|guess| guess.graded().is_none())
    {
        return Err("The explanation comes once your prediction is marked.");
    }
    let near = now.pattern().bounds().map(|bounds| bounds.grown(1));
    let active = match now.rule().board() {
        Some(board) if board.edges() != Edges::Dead => Some(board.rect()),
        Some(board) => near.and_then(|near| near.intersection(&board.rect())),
        None => near,
    };
    let shown = active.and_then(|active| active.intersection(&camera.visible(tab.view().size())));
    let are_many = shown
        .as_ref()
        .is_some_and(|shown| shown.width() * shown.height() > MAX_CELLS.into());
    if are_many || (camera.scale() as f32) < SMALLEST_SIGNED * pixels_per_point.min(1.0) {
        return Err("Zoom in to see why each cell lives or dies.");
    }
    Ok(shown)
}

fn pointed_cell(tab: &Tab) -> Option<Point> {
    let board = tab.document().now().rule().board();
    tab.pointed_cell()
        .filter(|cell| board.is_none_or(|board| board.rect().contains(cell)))
}

/// Shows what the signs mean, and why the cell under the pointer will live or die.
pub fn legend(ui: &mut Ui, frame: &FrameContext<'_>) {
    const ROOM_FOR_BOTH: f32 = 740.0;
    let (now, colours) = (frame.tab.document().now(), &frame.colours);
    if let Err(why) = explained_cells(frame.tab, ui.pixels_per_point()) {
        ui.add(Label::new(why).truncate());
        return;
    }
    let pointed = pointed_cell(frame.tab);
    let has_room = pointed.is_none() || ui.available_width() > ROOM_FOR_BOTH;
    if has_room && !now.rule().is_lookup() {
        Sign::Birth.legend(ui, "is born", colours);
        Sign::Survival.legend(ui, "survives", colours);
        Sign::Death.legend(ui, "dies", colours);
    }
    let text = match pointed {
        Some(cell) => {
            let reason = Surroundings::new(now, &cell, 1, 1).reason(0, 0);
            RichText::new(format!("This cell {reason}.")).color(colours.accent)
        }
        None if now.rule().is_table() => {
            RichText::new("A corner shows the next state, and a number the line that decides it.")
                .weak()
        }
        None if now.rule().is_lookup() => RichText::new("A corner shows the next state.").weak(),
        None => RichText::new("Numbers count live neighbours.").weak(),
    };
    ui.add(Label::new(text).truncate());
}

pub fn show(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    let (now, colours, side) = (
        frame.tab.document().now(),
        frame.colours,
        viewport.cell_side(),
    );
    let Ok(Some(shown)) = explained_cells(frame.tab, viewport.pixels_per_point) else {
        return;
    };
    let [width, height] =
        [shown.width(), shown.height()].map(|cells| i64::try_from(cells).unwrap_or(0));
    let cells = Surroundings::new(now, shown.top_left(), width, height);
    let first = viewport.place_cell(shown.top_left());
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let squares = places.map(|(x, y)| (x, y, first.translate(vec2(x as f32, y as f32) * side)));
    if now.rule().is_lookup() {
        next_states::show(painter, frame, &cells, squares);
    } else {
        neighbour_counts(painter, frame, viewport, &cells, squares);
    }
    let Some(cell) = pointed_cell(frame.tab) else {
        return;
    };
    for (dx, dy) in now.rule().neighbourhood().offsets() {
        let neighbour = &cell + &Point::new(dx, dy);
        let board = now.rule().board();
        if let Some(neighbour) =
            board.map_or(Some(neighbour.clone()), |board| board.resolve(&neighbour))
        {
            let outline = Stroke::new(1.5, colours.accent);
            painter.rect_stroke(
                viewport.place_cell(&neighbour),
                0,
                outline,
                StrokeKind::Middle,
            );
        }
    }
}

/// Paints each cell's number of live neighbours, and a sign if it is born or dies. `squares` gives
/// the place of each cell among `cells` and on screen.
fn neighbour_counts(
    painter: &Painter,
    frame: &FrameContext<'_>,
    viewport: &Viewport,
    cells: &Surroundings<'_>,
    squares: impl Iterator<Item = (i64, i64, egui::Rect)>,
) {
    let (colours, side) = (frame.colours, viewport.cell_side());
    let is_comparing = frame.tab.checking().is_comparing();
    let font = FontId::proportional(
        (side * 0.58)
            .max(8.0_f32.min(side * 0.85))
            .min(52.0)
            .round(),
    );
    for (x, y, cell) in squares {
        let verdict = cells.verdict(x, y);
        let ink = match (verdict.state, verdict.next) {
            (0, 0) if verdict.neighbours == 0 => continue,
            (0, 0) => colours.faint,
            // During a comparison births and deaths get no signs, which would hide the comparison's
            // own.
            (0, _) if is_comparing => colours.faint,
            _ if is_comparing => colours.ground(),
            (0, _) => {
                Sign::Birth.paint(painter, cell, &colours);
                colours.accent
            }
            (1, 1) | (2.., _) => colours.ground(),
            (1, _) => {
                Sign::Death.paint(painter, cell, &colours);
                colours.ground()
            }
        };
        if side * viewport.pixels_per_point >= SMALLEST_NUMBERED {
            painter.text(
                cell.center(),
                Align2::CENTER_CENTER,
                verdict.neighbours,
                font.clone(),
                ink,
            );
        }
    }
}
