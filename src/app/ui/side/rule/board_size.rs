//! The board's edges and size, in the Rule panel. Each change acts at once, and Undo takes it back.

use egui::{ComboBox, DragValue, Ui};
use petri::{Board, Edges, Rule, RuleError, Snapshot};

use crate::app::editor::TabEvent;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::glossary;
use crate::app::ui::kit::widgets::{complaint, hint, section};
use crate::text::sentence;

const EDGES: [(Option<Edges>, &str); 6] = [
    (None, "No edges"),
    (Some(Edges::Dead), "Dead edges"),
    (Some(Edges::Torus), "Wrap around (torus)"),
    (Some(Edges::KleinBottle), "Klein bottle"),
    (Some(Edges::CrossSurface), "Cross-surface"),
    (Some(Edges::Sphere), "Sphere"),
];
const USUAL_SIDE: u64 = 100;
const LARGEST_SIDE: u64 = 2_000_000_000;

#[derive(Default)]
pub struct BoardControls {
    /// The width and height, which differ from the board's while one is being dragged or typed.
    size: [u64; 2],
    refusal: Option<RuleError>,
}

impl BoardControls {
    pub fn of(rule: &Rule) -> Self {
        Self {
            size: rule
                .board()
                .map_or([0; 2], |board| [board.width(), board.height()]),
            refusal: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, rule: &Rule) {
        section(ui, "Board");
        let current = rule.board().map(|board| board.edges());
        let meaning = |edges: Option<Edges>| {
            edges.map_or("The board goes on for ever.", glossary::explain_edges)
        };
        let (_, name) = EDGES
            .into_iter()
            .find(|(edges, _)| *edges == current)
            .unwrap_or(EDGES[0]);
        let mut edges = current;
        let chooser = ComboBox::from_id_salt("edges").width(ui.available_width());
        chooser.selected_text(name).show_ui(ui, |ui| {
            for (choice, name) in EDGES {
                ui.selectable_value(&mut edges, choice, name)
                    .on_hover_text(meaning(choice));
            }
        });
        hint(ui, meaning(current));
        let is_resized = current.is_some() && self.sides(ui);
        if edges != current && frame.tab.can_be_enclosed(edges) {
            frame.emit(TabEvent::Enclose(edges));
        } else if edges != current || is_resized {
            let size = match current {
                Some(_) => self.size,
                None => size_to_hold(frame.tab.document().now()),
            };
            match edges
                .map(|edges| board_of(size, edges, rule.board()))
                .transpose()
            {
                Ok(board) => frame.emit(TabEvent::SetRule(rule.on(board))),
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
        if let Some(refusal) = &self.refusal {
            complaint(ui, sentence(&refusal.to_string()));
        }
    }

    /// Shows the width and height, and returns whether the user has finished changing one. A value
    /// is not applied sooner, since a smaller board on the way to it would drop cells.
    fn sides(&mut self, ui: &mut Ui) -> bool {
        let mut is_finished = false;
        ui.horizontal(|ui| {
            for (side, suffix) in self.size.iter_mut().zip([" wide", " high"]) {
                let value = DragValue::new(side).range(0..=LARGEST_SIDE).suffix(suffix);
                let response = ui
                    .add(value)
                    .on_hover_text("In cells. Click to type it. 0 is endless.");
                is_finished |= response.drag_stopped() || response.lost_focus();
            }
        });
        is_finished
    }
}

/// Makes a board of this size and with these edges. A sphere is square, so it takes the side that
/// was changed, or else the longer one.
fn board_of(
    [width, height]: [u64; 2],
    edges: Edges,
    old: Option<Board>,
) -> Result<Board, RuleError> {
    let side = match old.filter(|old| old.edges() == Edges::Sphere) {
        Some(old) if old.width() == width => height,
        Some(_) => width,
        None => width.max(height),
    };
    match (edges, old) {
        (_, Some(old)) if (old.edges(), old.width(), old.height()) == (edges, width, height) => {
            Ok(old)
        }
        (Edges::Sphere, _) => Board::new(side, side, edges),
        _ => Board::new(width, height, edges),
    }
}

/// Returns the size for a new board, which holds the cells with a little room round them.
fn size_to_hold(now: &Snapshot) -> [u64; 2] {
    const MARGIN: u64 = 10;
    let Some(bounds) = now.pattern().bounds().map(|bounds| bounds.grown(MARGIN)) else {
        return [USUAL_SIDE; 2];
    };
    [bounds.width(), bounds.height()].map(|cells| {
        let cells = u64::try_from(cells)
            .unwrap_or(LARGEST_SIDE)
            .min(LARGEST_SIDE);
        cells.next_multiple_of(10).max(USUAL_SIDE)
    })
}
