//! The [`Clipboard`] holds what was last copied in this window. It keeps the cells themselves, so
//! that pasting them is instant at any size.

use std::sync::Arc;

use petri::{Rect, Seed};

use super::outbox::Outbox;
use crate::app::editor::Effect;
use crate::app::jobs::CopyJob;

#[derive(Clone)]
pub struct Copied {
    pub seed: Seed,
    /// The box that was selected.
    pub rect: Rect,
}

#[derive(Default)]
pub struct Clipboard {
    copied: Option<Copied>,
    /// The text that was put on the system's clipboard for the copied cells.
    text: Option<Arc<str>>,
}

impl Clipboard {
    pub fn copied(&self) -> Option<&Copied> {
        self.copied.as_ref()
    }

    pub fn copy(&mut self, copied: Copied, out: &mut Outbox) {
        out.start_for_window(CopyJob(copied.seed.clone()));
        self.copied = Some(copied);
        self.text = None;
    }

    pub fn give_to_system(&mut self, text: String, out: &mut Outbox) {
        self.text = Some(text.as_str().into());
        out.push(Effect::Copy(text));
    }

    /// Returns the text that the system's clipboard was given for the copied cells, once it has
    /// been written.
    pub fn text(&self) -> Option<Arc<str>> {
        self.text.clone()
    }
}
