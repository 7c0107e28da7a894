//! The [`Importer`] holds the state of "Open as", which shows a text beside the cells that the
//! user's choices make of it.

use crate::app::jobs::{Import, Input};

#[derive(Default)]
pub struct Importer {
    latest: Option<Import>,
}

impl Importer {
    /// Returns the latest reading, or `None` until the first reading is in.
    pub fn latest(&self) -> Option<&Import> {
        self.latest.as_ref()
    }

    pub fn show(&mut self, import: Import) {
        self.latest = Some(import);
    }

    /// Ends the import. Returns the input that opens the text as it was last shown.
    pub fn finish(&mut self) -> Option<Input> {
        let import = self.latest.take()?;
        Some(Input::rereading(&import.source, import.hints))
    }
}
