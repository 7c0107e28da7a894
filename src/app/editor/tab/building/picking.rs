//! Vary and Trace act on one spaceship, and Snap on its lane. If the user has shown none, as when
//! the command comes from a menu, [`Picking`] asks for a click.

use petri::Point;

use crate::app::editor::TabEvent;
use crate::app::editor::shared::context::Context;
use crate::document::Document;

/// What is to be done with the spaceship.
#[derive(Clone, Copy, PartialEq)]
pub enum ShipTask {
    Vary,
    Trace,
    Snap,
}

#[derive(Default)]
pub struct Picking {
    /// The task that waits for a click, and the id of the notice that asks for it.
    waiting: Option<(ShipTask, u64)>,
}

impl Picking {
    pub fn task(&self) -> Option<ShipTask> {
        self.waiting.map(|(task, _)| task)
    }

    /// Returns a live cell of the selection, or else of the object at the cell `pointed`. If there
    /// is none, the task waits for a click.
    pub fn ship_for(
        &mut self,
        task: ShipTask,
        document: &mut Document,
        pointed: Option<Point>,
        context: &mut Context<'_>,
    ) -> Option<Point> {
        let now = document.now();
        let ship = match document.selection {
            Some(_) => Some(document.chosen()),
            None => pointed
                .and_then(|cell| now.object_at(&cell))
                .map(|cells| now.with_pattern(cells)),
        };
        let cell = ship.and_then(|ship| ship.live_cells().first_cell());
        if cell.is_none() {
            document.selection = None;
            self.ask(task, context);
        }
        cell
    }

    /// Makes the task wait for the next click.
    pub fn ask(&mut self, task: ShipTask, context: &mut Context<'_>) {
        let request = match task {
            ShipTask::Vary => "Click the spaceship to vary.",
            ShipTask::Trace => "Click the spaceship to trace.",
            ShipTask::Snap => "Click near the lane to snap to.",
        };
        let cancel = vec![("Cancel".to_owned(), TabEvent::Cancel.into())];
        self.waiting = Some((task, context.offer(request.to_owned(), cancel)));
    }

    pub fn give_up(&mut self, context: &mut Context<'_>) {
        if let Some((_, notice)) = self.waiting.take() {
            context.window.notices.dismiss(notice);
        }
    }
}
