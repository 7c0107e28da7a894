//! "Open as": a text beside the cells that the user's choices make of it.

use std::sync::Arc;

use petri::{Hints, Reading};

use super::Input;
use crate::storage::source::Source;

/// A file or a text, and one reading of it.
#[derive(Clone, Debug)]
pub struct Import {
    pub name: String,
    pub source: Source,
    /// The start of each of the first lines. `None` for a picture.
    pub lines: Option<Arc<[String]>>,
    pub hints: Hints,
    /// Or why there is none, with the line at fault.
    pub reading: Result<Reading, (String, Option<usize>)>,
}

#[derive(Default)]
pub struct Importer {
    latest: Option<Import>,
}

impl Importer {
    /// `None` until the first reading is in.
    pub fn latest(&self) -> Option<&Import> {
        self.latest.as_ref()
    }

    pub(super) fn show(&mut self, import: Import) {
        self.latest = Some(import);
    }

    /// Ends the import. Returns what opens the text as it was last shown.
    pub(super) fn finish(&mut self) -> Option<Input> {
        let import = self.latest.take()?;
        Some(Input::rereading(&import.source, import.hints))
    }
}
