//! Stops play in the very generation in which a watched box changes.

use std::sync::Arc;

use petri::internal::Watch;
use petri::{BigInt, Control, Options, Rect, RunError, Snapshot, Universe};

use crate::document::{Patch, run_through};

pub struct Watching {
    watch: Watch,
    /// The box is known to stay as it is until this generation. It is `None` once it has changed.
    next_look: Option<BigInt>,
}

impl Watching {
    pub fn new(rect: Rect, start: &Snapshot, options: Options) -> Self {
        Self {
            watch: Watch::new(rect, start, options),
            next_look: Some(start.generation().clone()),
        }
    }

    pub fn has_seen_a_change(&self) -> bool {
        self.next_look.is_none()
    }

    /// Does what [`run_through`] does, but stops early in a generation in which the box changes.
    pub fn run_through(
        &mut self,
        universe: &mut Universe,
        patches: &[Arc<Patch>],
        target: &BigInt,
        control: &Control,
    ) -> Result<(), RunError> {
        while let Some(next_look) = &self.next_look {
            if next_look > target {
                return run_through(universe, patches, target, control);
            }
            run_through(universe, patches, next_look, control)?;
            let now = universe.snapshot();
            // The watch cannot foresee an edit, so it must look again after each.
            let edits = patches.iter().map(|patch| &patch.generation);
            let edits = edits.filter(|edited| *edited > now.generation());
            self.next_look = (self.watch.next_look(&now, control)?)
                .map(|next| edits.take(1).cloned().fold(next, BigInt::min));
        }
        Ok(())
    }
}
