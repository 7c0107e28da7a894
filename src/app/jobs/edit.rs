//! This job makes an edit that is too slow for the window's own thread.

use super::kind::OnQuit;
use super::{Failure, JobKind, Link, Work};
use crate::document::{Document, Edit, Edited};

impl JobKind {
    pub const EDITING: Self = Self::named("editing")
        .shown_as("Editing")
        .on_quit(OnQuit::Wait);
}

/// Applies an edit to a copy of the document.
#[derive(Clone, Debug)]
pub struct EditJob {
    pub document: Document,
    pub edit: Edit,
}

impl Work for EditJob {
    type Answer = Edited;

    fn kind(&self) -> JobKind {
        JobKind::EDITING
    }

    fn runs_an_engine(&self) -> bool {
        matches!(
            self.edit,
            Edit::Advance
                | Edit::AdvanceOutside
                | Edit::Rewind
                | Edit::RewindSeed(_)
                | Edit::CarryOutPastes
        )
    }

    fn run(self, link: &Link<'_>) -> Result<Edited, Failure> {
        let edited = self.edit.apply(self.document, &link.options, link.control);
        edited.map_err(Failure::new)
    }
}
