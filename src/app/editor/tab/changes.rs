//! The [`ChangeTracker`] notices what has changed in a tab, so that a notice goes when it is no
//! longer true.

use petri::BigInt;
use petri::internal::Camera;

use crate::app::editor::shared::context::Context;
use crate::app::editor::shared::notices::Changes;
use crate::document::{Document, Facts};

/// The tab as it was after the last event.
pub struct ChangeTracker {
    facts: Facts,
    generation: BigInt,
    camera: Camera,
    had_cells_in_hand: bool,
}

impl ChangeTracker {
    pub fn of(document: &Document, camera: &Camera) -> Self {
        Self {
            facts: document.timeline.facts().clone(),
            generation: document.now().generation().clone(),
            camera: camera.clone(),
            had_cells_in_hand: document.floating.is_some(),
        }
    }

    pub fn reconcile(&mut self, document: &Document, camera: &Camera, context: &mut Context<'_>) {
        let before = std::mem::replace(self, Self::of(document, camera));
        let has_picked_up = self.had_cells_in_hand && !before.had_cells_in_hand;
        let changes = Changes {
            is_edited: has_picked_up || !before.facts.is_same(&self.facts),
            has_time_moved: before.generation != self.generation,
            has_view_moved: before.camera != self.camera,
            has_cells_in_hand: self.had_cells_in_hand,
            is_editing: context.is_editing(),
        };
        context.window.notices.outdate(context.tab, changes);
    }
}
