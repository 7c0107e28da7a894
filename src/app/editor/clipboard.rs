//! What was last copied here. It is kept as cells, so that pasting it is instant at any size.

use std::sync::Arc;

use petri::{Rect, Seed};

use super::outbox::Outbox;
use super::{Effect, Input, Job, JobKind, Placing};

#[derive(Clone)]
pub struct Copied {
    pub seed: Seed,
    /// The box that was selected.
    pub rect: Rect,
}

#[derive(Default)]
pub struct Clipboard {
    copied: Option<Copied>,
    /// What the system was given for it.
    text: Option<Arc<str>>,
}

impl Clipboard {
    pub(super) fn copied(&self) -> Option<&Copied> {
        self.copied.as_ref()
    }

    pub(super) fn copy(&mut self, copied: Copied, out: &mut Outbox) {
        out.start(None, Job::Copy(copied.seed.clone()));
        self.copied = Some(copied);
        self.text = None;
    }

    pub(super) fn give_to_system(&mut self, text: String, out: &mut Outbox) {
        self.text = Some(text.as_str().into());
        out.push(Effect::Copy(text));
    }

    /// The job that reads an input. `None` for the clipboard while the system has yet to be given
    /// what was copied here, which is then the thing to take.
    pub(super) fn job_for(&self, input: Input, placing: Placing, out: &Outbox) -> Option<Job> {
        if matches!(input, Input::Clipboard) && out.is_busy_with(None, JobKind::Copying) {
            return None;
        }
        Some(Job::Load {
            input,
            placing,
            own_text: self.text.clone(),
        })
    }
}
