//! A [`JobKind`] says how the editor treats a job while it runs. Each kind is a constant beside its
//! job.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JobKind {
    /// The name only tells this kind from the others.
    name: &'static str,
    label: Option<&'static str>,
    on_quit: OnQuit,
    supersedes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum OnQuit {
    Drop,
    /// Dropping the job would lose work, so quitting waits for it.
    Wait,
    /// The job leads to a file that was asked for, but may be too slow to wait for.
    Ask,
}

impl JobKind {
    /// Makes a kind that runs unseen, that quitting drops, and whose next job cancels the last.
    pub(super) const fn named(name: &'static str) -> Self {
        Self {
            name,
            label: None,
            on_quit: OnQuit::Drop,
            supersedes: true,
        }
    }

    /// The user waits for this kind, and sees the label and its progress meanwhile.
    pub(super) const fn shown_as(self, label: &'static str) -> Self {
        Self {
            label: Some(label),
            ..self
        }
    }

    pub(super) const fn on_quit(self, on_quit: OnQuit) -> Self {
        Self { on_quit, ..self }
    }

    /// Several jobs of this kind may run at once for one owner.
    pub(super) const fn side_by_side(self) -> Self {
        Self {
            supersedes: false,
            ..self
        }
    }

    /// Returns the text to show while the job lasts, if the user is waiting for it.
    pub fn label(self) -> Option<&'static str> {
        self.label
    }

    /// Whether Esc stops the job.
    pub fn is_cancellable(self) -> bool {
        self.label.is_some() && self != Self::SAVING
    }

    pub fn must_finish(self) -> bool {
        self.on_quit == OnQuit::Wait
    }

    pub fn owes_a_file(self) -> bool {
        self.on_quit == OnQuit::Ask
    }

    /// Whether the job is about to replace the document, or what floats above it.
    pub fn is_edit(self) -> bool {
        self == Self::EDITING || self == Self::PASTING
    }

    /// Whether a new job of this kind cancels an earlier one of the same owner.
    pub fn supersedes(self) -> bool {
        self.supersedes
    }
}
