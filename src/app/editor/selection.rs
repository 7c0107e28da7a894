//! The Edit menu, and moving what is selected.

use petri::{Point, Rect, Snapshot};

use super::{CameraMove, Command, Edit, EditCommand, Editor, Event, Selection};

const LARGE_STEP: i64 = 10;
const PAN_SHARE: f64 = 0.08;

impl Editor {
    pub(super) fn edit_command(&mut self, command: EditCommand) {
        match command {
            EditCommand::Undo => self.undo(),
            EditCommand::Redo => self.redo(),
            EditCommand::Cut => {
                self.copy();
                self.edit(Edit::ClearInside);
            }
            EditCommand::Copy => self.copy(),
            EditCommand::Paste => self.paste(),
            EditCommand::SelectAll => {
                self.document.selection = self
                    .document
                    .now()
                    .pattern()
                    .bounds()
                    .map(|rect| Selection { rect, only: None })
            }
            EditCommand::Delete => match self.document.floating.take() {
                Some(_) => self.work_changed(),
                None => self.edit(Edit::ClearInside),
            },
            EditCommand::ClearOutside => self.edit(Edit::ClearOutside),
            EditCommand::Invert => self.edit(Edit::Invert),
            EditCommand::Turn(symmetry) => self.edit(Edit::Turn(symmetry)),
            EditCommand::AdvanceSelection => self.edit(Edit::Advance(self.options())),
            EditCommand::RandomFill => self.fill(self.soup),
            EditCommand::Clear => {
                self.restart_from(
                    Snapshot::default().with_rule(self.document.now().rule().clone()),
                );
                self.document.selection = None;
            }
            EditCommand::Blend(blend) => self.tools.blend = blend,
            EditCommand::Mirror(mirror) => {
                (self.tools.mirror, self.tools.mirror_centre) =
                    (mirror, self.view.camera.cell_at([0.0; 2]))
            }
            EditCommand::KeyboardCursor => {
                if self.tools.cursor.take().is_none() {
                    self.tools.cursor = Some(self.view.camera.cell_at([0.0; 2]));
                    self.inform("Arrows move the cursor, Enter toggles its cell, Shift+arrows select, and K or Esc ends.");
                }
            }
        }
    }

    pub(super) fn land(&mut self) {
        self.edit(Edit::Land(self.tools.blend));
    }

    pub(super) fn shift_floating(&mut self, step: &Point) {
        if let Some(floating) = &mut self.document.floating {
            let moved = floating.placed_rect().translated(step);
            if moved.top_left().is_in_reach() && moved.bottom_right().is_in_reach() {
                floating.offset = &floating.offset + step;
                self.needs_autosave |= floating.is_lifted;
            }
        }
    }

    /// Moves the floating cells, or else the cursor, or else the selection, or else the view.
    pub(super) fn arrow(&mut self, dx: i64, dy: i64, is_large: bool) {
        let stride = if is_large { LARGE_STEP } else { 1 };
        let extends_selection = is_large || self.document.selection.is_none();
        if self.document.floating.is_some() {
            self.shift_floating(&Point::new(dx * stride, dy * stride));
        } else if let Some(from) = self.tools.cursor.clone().filter(|_| extends_selection) {
            let to = &from + &Point::new(dx, dy);
            if is_large {
                let swept = Rect::spanning(&from, &to);
                self.document.selection = Some(Selection {
                    rect: self
                        .document
                        .active_rect()
                        .map_or(swept.clone(), |rect| rect.union(&swept)),
                    only: None,
                });
            }
            self.keep_in_view(&Rect::spanning(&to, &to), 0.9);
            self.tools.cursor = Some(to);
        } else if self.document.selection.is_some() {
            self.waiting.push_front(Event::Command(Command::Arrow {
                dx: dx as i8,
                dy: dy as i8,
                is_large,
            }));
            self.edit(Edit::Lift);
        } else {
            let pixels = self.view.size[0].min(self.view.size[1])
                * PAN_SHARE
                * if is_large { 5.0 } else { 1.0 };
            self.move_camera(CameraMove::Drag([-dx as f64 * pixels, -dy as f64 * pixels]));
        }
    }
}
