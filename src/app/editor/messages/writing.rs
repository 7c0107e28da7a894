//! What is to be written, and where.

use std::path::PathBuf;

use petri::internal::Film;
use petri::{BigInt, Control, Options, Picture, Seed};

use crate::app::editor::Export;
use crate::document::{Blend, Document, Edit, Facts};
use crate::storage::recovery::Work;
use crate::storage::source::Source;
use crate::storage::user::Fingerprint;

#[derive(Clone, Debug)]
pub struct Writing {
    pub path: PathBuf,
    pub content: Content,
    pub guard: Guard,
    /// The tab closes once this is written, if these are still its facts.
    pub closes: Option<Facts>,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// It becomes the document's file.
    Seed(Box<Seed>),
    Generation(Box<Seed>),
    /// The hand-in, for people to read.
    Board(Box<Seed>),
    Png(Box<Picture>),
    Gif(Box<Picture>),
    Populations(Vec<(BigInt, BigInt)>),
}

/// What may be at the path for it to be written without asking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Anything,
    Nothing,
    /// The file as it was last read or written.
    Unchanged(Option<Fingerprint>),
    /// As `Unchanged`, and that file holds this content already, so it is left alone.
    UpToDate(Option<Fingerprint>),
}

#[derive(Clone, Debug)]
pub struct ExportOrder {
    pub export: Export,
    pub generation: BigInt,
    /// For a GIF.
    pub film: Film,
    /// It is saved beside the document's own file, and no path is asked for.
    pub is_beside_the_file: bool,
}

/// A document to keep. Turning it into [`Work`] may be slow, and is left to whoever writes it.
#[derive(Clone, Debug)]
pub struct Unsaved {
    document: Document,
    source: Option<Source>,
}

impl Unsaved {
    pub fn new(document: Document, source: Option<Source>) -> Self {
        Self { document, source }
    }

    #[cfg(test)]
    pub fn facts(&self) -> &Facts {
        self.document.timeline.facts()
    }

    /// Lifted cells are part of the work, and are put down where they are.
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
        }
    }
}
