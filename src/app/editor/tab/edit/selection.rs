//! Carries out the commands that select cells, and that move, change or fill the selection.

use petri::internal::SoupSymmetry;
use petri::{Point, Rect};

use super::editing::Editing;
use super::pointing::Pointing;
use crate::app::editor::shared::context::Context;
use crate::app::editor::shared::tools::Mirrors;
use crate::app::editor::tab::view::View;
use crate::app::editor::{CameraMove, SelectionCommand};
use crate::document::{Document, Edit, Selection, Soup};

const LARGE_STEP: i64 = 10;
/// An arrow pans by this share of the view.
const PAN_SHARE: f64 = 0.08;
/// The largest side of a fill of the board or the view.
const LARGEST_FILL: u64 = 4096;

pub struct Selecting<'a, 'b> {
    pub editing: &'a mut Editing,
    pub pointing: &'a mut Pointing,
    pub view: &'a mut View,
    pub context: &'a mut Context<'b>,
}

impl Selecting<'_, '_> {
    pub fn command(&mut self, command: SelectionCommand) {
        let middle = self.view.camera().cell_at([0.0; 2]);
        let document = self.editing.document_mut();
        let tools = &mut self.context.window.tools;
        match command {
            SelectionCommand::SelectAll => {
                document.selection = document.bounds_with_labels().map(Selection::of);
            }
            SelectionCommand::ShrinkSelection => self.edit(Edit::ShrinkSelection),
            SelectionCommand::Delete if document.floating.is_some() => document.floating = None,
            SelectionCommand::Delete => self.edit(Edit::ClearInside),
            SelectionCommand::ClearOutside => self.edit(Edit::ClearOutside),
            SelectionCommand::Mark => self.edit(Edit::Mark),
            SelectionCommand::Invert => self.edit(Edit::Invert),
            SelectionCommand::Turn(turn) => self.edit(Edit::Turn(turn.symmetry())),
            SelectionCommand::AdvanceSelection => self.edit(Edit::Advance),
            SelectionCommand::RewindSelection => self.edit(Edit::Rewind),
            SelectionCommand::AdvanceOutside => self.edit(Edit::AdvanceOutside),
            SelectionCommand::RandomFill => {
                let soup = tools.soup;
                self.fill(soup);
            }
            SelectionCommand::Blend(blend) => tools.blend = blend,
            SelectionCommand::Mirror(kind) => {
                tools.set_mirrors(
                    self.context.tab,
                    Mirrors {
                        kind,
                        centre: middle,
                    },
                );
            }
            SelectionCommand::KeyboardCursor if self.pointing.cursor().is_some() => {
                self.pointing.set_cursor(None);
            }
            SelectionCommand::KeyboardCursor => {
                self.pointing.set_cursor(Some(middle));
                self.context.inform(CURSOR_HELP);
            }
        }
    }

    fn edit(&mut self, edit: Edit) {
        self.editing.edit(edit, self.context);
    }

    /// Moves the floating cells, or else the selection, or else everything.
    pub fn shift(&mut self, step: Point) {
        match self.editing.document().floating {
            Some(_) => self.edit(Edit::Move(step)),
            None => self.edit(Edit::Shift(step)),
        }
    }

    /// Moves the floating cells, or else the cursor, or else the selection, or else the view.
    pub fn arrow(&mut self, dx: i64, dy: i64, is_large: bool) {
        let document = self.editing.document();
        let is_for_cursor =
            document.floating.is_none() && (is_large || document.selection.is_none());
        if is_for_cursor && let Some(from) = self.pointing.cursor().cloned() {
            self.move_cursor(&from, &from + &Point::new(dx, dy), is_large);
        } else if document.active_rect().is_some() {
            let stride = if is_large { LARGE_STEP } else { 1 };
            self.edit(Edit::Move(Point::new(dx * stride, dy * stride)));
        } else {
            let [width, height] = self.view.size();
            let pixels = width.min(height) * PAN_SHARE * if is_large { 5.0 } else { 1.0 };
            let by = [-dx as f64 * pixels, -dy as f64 * pixels];
            self.view.move_camera(CameraMove::Drag(by));
        }
    }

    fn move_cursor(&mut self, from: &Point, to: Point, selects: bool) {
        let document = self.editing.document_mut();
        if selects {
            let swept = Rect::spanning(from, &to);
            let rect = match document.active_rect() {
                Some(selected) => selected.union(&swept),
                None => swept,
            };
            document.selection = Some(Selection::of(rect));
        }
        self.view.bring_into_view(&Rect::spanning(&to, &to));
        self.pointing.set_cursor(Some(to));
    }

    pub fn fill(&mut self, soup: Soup) {
        let (rect, name) = fill_region(self.editing.document(), self.view);
        self.context.window.tools.filled_with(soup);
        let area = soup.area_within(&rect);
        let symmetry = match soup.symmetry {
            SoupSymmetry::C1 => String::new(),
            other => format!(", symmetry {other}"),
        };
        self.context.inform(format!(
            "Random fill of the {name}: {}x{} at {}%{symmetry}, fill number {}.",
            area.width(),
            area.height(),
            soup.percent,
            soup.seed
        ));
        self.edit(Edit::Fill(rect, soup));
    }
}

const CURSOR_HELP: &str =
    "Arrows move the cursor, Enter toggles its cell, Shift+arrows select, and Esc ends.";

/// Returns the box that a random fill covers, and a word for it. The box is the selection, or else
/// the board, or else the view.
pub fn fill_region(document: &Document, view: &View) -> (Rect, &'static str) {
    if let Some(rect) = document.active_rect() {
        return (rect, "selection");
    }
    let is_modest = |side: u64| (1..=LARGEST_FILL).contains(&side);
    if let Some(board) = document.now().rule().board()
        && is_modest(board.width())
        && is_modest(board.height())
    {
        return (board.rect(), "board");
    }
    let seen = view.camera().visible(view.size().map(|side| side * 0.8));
    let largest = Rect::spanning(&seen.centre(), &seen.centre()).grown(LARGEST_FILL / 2);
    (seen.intersection(&largest).unwrap_or(seen), "view")
}
