//! [`Unsaved`] carries a tab's unsaved work to the thread that writes recovery files.

use petri::internal::Camera;
use petri::{Control, Options};

use crate::document::{Blend, Document, Edit};
use crate::storage::recovery::Work;
use crate::storage::source::Source;

/// A document for recovery to keep. Turning it into [`Work`] may be slow, so that is left to the
/// thread that writes it.
#[derive(Clone, Debug)]
pub struct Unsaved {
    document: Document,
    source: Option<Source>,
    camera: Camera,
    typed_grid: Option<petri::Rect>,
}

impl Unsaved {
    pub fn new(
        document: Document,
        source: Option<Source>,
        camera: Camera,
        typed_grid: Option<petri::Rect>,
    ) -> Self {
        Self {
            document,
            source,
            camera,
            typed_grid,
        }
    }

    #[cfg(test)]
    pub fn facts(&self) -> &crate::document::Facts {
        self.document.timeline.facts()
    }

    /// Returns the work to store. Lifted cells are part of the work, so they are put down where
    /// they are.
    pub fn into_work(self) -> Work {
        let mut document = self.document;
        if document.has_lifted_cells()
            && let Ok(landed) =
                Edit::Land(Blend::Add).apply(document.clone(), &Options::default(), &Control::new())
        {
            document = landed.document;
        }
        Work {
            facts: document.timeline.facts().clone(),
            now: document.now().clone(),
            about: document.about,
            source: self.source,
            camera: Some(self.camera),
            typed_grid: self.typed_grid,
        }
    }
}
