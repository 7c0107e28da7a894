//! The explain view: why each cell will live or die.

use egui::{Align2, FontId, Painter, Stroke, StrokeKind, vec2};
use petri::{Point, Rule, Snapshot, State};

use super::status::LineCounts;
use super::viewport::Viewport;
use super::{FrameContext, decorations, rulers};
use crate::text::counted;

/// In points: smaller cells have no room for a digit.
const SMALLEST_CELL: f32 = 14.0;

/// The states of a block of cells and of the ring around it, with a board's joins followed.
struct Patch<'a> {
    now: &'a Snapshot,
    width: i64,
    states: Vec<State>,
}

/// What happens to one cell in the next tick.
struct Verdict {
    state: State,
    next: State,
    neighbours: usize,
}

impl<'a> Patch<'a> {
    fn new(now: &'a Snapshot, corner: &Point, width: i64, height: i64) -> Self {
        let state = |x: i64, y: i64| {
            let cell = corner + &Point::new(x, y);
            now.rule()
                .board()
                .map_or(Some(cell.clone()), |board| board.resolve(&cell))
                .map_or(0, |cell| now.pattern().state(&cell))
        };
        Self {
            now,
            width,
            states: (-1..=height)
                .flat_map(|y| (-1..=width).map(move |x| state(x, y)))
                .collect(),
        }
    }

    fn verdict(&self, x: i64, y: i64) -> Verdict {
        let at =
            |dx: i64, dy: i64| self.states[((y + dy + 1) * (self.width + 2) + x + dx + 1) as usize];
        let (rule, is_alive) = (self.now.rule(), |dx, dy| at(dx, dy) == 1);
        Verdict {
            state: at(0, 0),
            next: rule.next_state(at(0, 0), self.now.generation().bit(0), is_alive),
            neighbours: rule
                .neighbourhood()
                .offsets()
                .filter(|&(dx, dy)| is_alive(dx, dy))
                .count(),
        }
    }
}

impl Verdict {
    fn reason(&self, rule: &Rule) -> String {
        let neighbours = counted(self.neighbours, "neighbour");
        let survival = rule
            .counts()
            .filter(|_| !rule.has_b0())
            .map(|(_, survival)| survival);
        let why = match survival {
            Some(_) => neighbours,
            None if rule.has_b0() => {
                format!("{neighbours} as shown, under a rule that is shown inverted")
            }
            None => format!("{neighbours} in this arrangement"),
        };
        let could_survive = |counts: &[bool]| counts.contains(&true);
        let cause = match survival
            .as_ref()
            .map(|counts| counts.split_at(self.neighbours))
            .map(|(fewer, more)| (could_survive(fewer), could_survive(more)))
        {
            Some((false, true)) => " of loneliness",
            Some((true, false)) => " of overcrowding",
            _ => "",
        };
        match (self.state, self.next) {
            (0, 0) => format!("stays dead: {why}"),
            (0, _) => format!("is born: {why}"),
            (1, 1) => format!("survives: {why}"),
            (1, 0) => format!("dies{cause}: {why}"),
            (1, _) => format!("starts dying{cause}: {why}"),
            (_, 0) => "is dying, and will be dead next, whatever its neighbours".to_owned(),
            (state, next) => {
                format!("is dying, from state {state} to {next}, whatever its neighbours")
            }
        }
    }
}

pub fn show(
    painter: &Painter,
    frame: &FrameContext<'_>,
    viewport: &Viewport,
    counts: &mut LineCounts,
) {
    let (now, colours, side) = (
        frame.tab.document().now(),
        frame.colours,
        viewport.cell_side(),
    );
    if side < SMALLEST_CELL {
        return decorations::caption(
            painter,
            viewport,
            viewport.rect.center_top() + vec2(0.0, 16.0),
            "Zoom in to see why each cell lives or dies".to_owned(),
            colours.faint,
            colours.panel,
        );
    }
    let Some(shown) = now
        .rule()
        .board()
        .map_or(Some(viewport.visible()), |board| {
            board.rect().intersection(&viewport.visible())
        })
    else {
        return;
    };
    let [width, height] =
        [shown.width(), shown.height()].map(|cells| i64::try_from(cells).unwrap_or(0));
    let patch = Patch::new(now, shown.top_left(), width, height);
    let first = viewport.place_cell(shown.top_left());
    let font = FontId::proportional((side * 0.5).clamp(10.0, 40.0).round());
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (verdict, rect) = (
            patch.verdict(x, y),
            first.translate(vec2(x as f32, y as f32) * side),
        );
        let ink = match (verdict.state, verdict.next) {
            (0, 0) if verdict.neighbours == 0 => continue,
            (0, 0) => colours.faint.gamma_multiply(0.75),
            // A ring for a birth and a cut corner for a death, so that colour is not the only sign.
            (0, _) => {
                painter.circle_stroke(
                    rect.center(),
                    side * 0.39,
                    Stroke::new((side / 14.0).max(1.5), colours.accent),
                );
                colours.accent
            }
            (1, 1) | (2.., _) => colours.ground(),
            (1, _) => {
                let rect = rect
                    .with_min_x(rect.left() + 1.0)
                    .with_min_y(rect.top() + 1.0);
                painter.rect_filled(rect, 0, colours.warning);
                for (corner, inward) in [
                    (rect.left_top(), vec2(1.0, 1.0)),
                    (rect.right_top(), vec2(-1.0, 1.0)),
                    (rect.left_bottom(), vec2(1.0, -1.0)),
                    (rect.right_bottom(), vec2(-1.0, -1.0)),
                ] {
                    painter.line_segment(
                        [corner + inward, corner + inward * side * 0.27],
                        Stroke::new((side / 12.0).max(1.5), colours.ground()),
                    );
                }
                colours.ground()
            }
        };
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            verdict.neighbours,
            font.clone(),
            ink,
        );
    }
    rulers::show(painter, frame, viewport, &shown, counts);
    if let Some(cell) = frame.tab.pointed_cell().filter(|cell| shown.contains(cell)) {
        let neighbours = now
            .rule()
            .neighbourhood()
            .offsets()
            .map(|(dx, dy)| &cell + &Point::new(dx, dy));
        for neighbour in neighbours.filter_map(|cell| {
            now.rule()
                .board()
                .map_or(Some(cell.clone()), |board| board.resolve(&cell))
        }) {
            painter.rect_stroke(
                viewport.place_cell(&neighbour),
                0,
                Stroke::new(1.5, colours.accent),
                StrokeKind::Middle,
            );
        }
        let reason = Patch::new(now, &cell, 1, 1)
            .verdict(0, 0)
            .reason(now.rule());
        decorations::caption(
            painter,
            viewport,
            viewport.place_cell(&cell).center_bottom() + vec2(0.0, side + 14.0),
            format!("This cell {reason}"),
            colours.text,
            colours.panel,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reason_suits_the_rule() {
        let cases = [
            ("B3/S23", "ooo$ooo$3b", "dies of overcrowding: 5 neighbours"),
            ("B3/S23", "obb$bob", "dies of loneliness: 1 neighbour"),
            ("B3/S23", "ooo", "is born: 3 neighbours"),
            ("B3/S23", "obo$bob", "survives: 2 neighbours"),
            ("B36/S125", "ooo$bob", "dies: 3 neighbours"),
            (
                "B2-a/S12",
                "oo",
                "stays dead: 2 neighbours in this arrangement",
            ),
            ("B2/S34H", "obo$3b$o", "stays dead: 1 neighbour"),
            ("345/2/4", "$.A", "starts dying of loneliness: 0 neighbours"),
            (
                "345/2/4",
                "$.B",
                "is dying, from state 2 to 3, whatever its neighbours",
            ),
        ];
        for (rule, cells, reason) in cases {
            let now =
                petri::Seed::read(format!("x = 3, y = 3, rule = {rule}\n{cells}!").as_bytes())
                    .unwrap()
                    .seed
                    .snapshot;
            assert_eq!(
                Patch::new(&now, &Point::new(1, 1), 1, 1)
                    .verdict(0, 0)
                    .reason(now.rule()),
                reason,
                "{rule} {cells}"
            );
        }
    }
}
