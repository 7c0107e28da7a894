//! What is to be written, and where.

use std::path::PathBuf;
use std::sync::Arc;

use petri::internal::{Camera, Film};
use petri::{BigInt, Control, Loss, Options, Picture, Seed};

use super::analysis::GradeSheet;
use crate::app::editor::Export;
use crate::document::{Blend, Document, Drawing, Edit, Facts};
use crate::storage::recovery::Work;
use crate::storage::source::Source;
use crate::storage::user::Fingerprint;

#[derive(Clone, Debug)]
pub struct Writing {
    pub path: PathBuf,
    pub content: Content,
    pub guard: Guard,
    pub then: Then,
}

impl Writing {
    /// Whether it holds an earlier generation than the last edit, from which that must be computed.
    pub fn needs_replay(&self) -> bool {
        let Content::Seed(seed, revision) = &self.content else {
            return false;
        };
        let last = revision.facts.patches.last();
        last.is_some_and(|patch| patch.generation > *seed.snapshot.generation())
    }
}

/// What becomes of the tab once it is saved. It travels with that one save, so that no other job's
/// end can be taken for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Stay,
    Close,
}

/// The state of a document's work at the moment when it was saved.
#[derive(Clone, Debug)]
pub struct Revision {
    pub facts: Facts,
    pub drawing: Drawing,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// The pattern as it was last edited. It becomes the document's file.
    Seed(Box<Seed>, Revision),
    Generation(Box<Seed>),
    /// The hand-in, for people to read.
    Board(Box<Seed>),
    Png(Box<Picture>),
    Gif(Box<Picture>),
    Populations(Vec<(BigInt, BigInt)>),
    Grades(Arc<GradeSheet>),
}

/// What is known of a file that has just been written.
#[derive(Clone, Debug, Default)]
pub struct Receipt {
    pub fingerprint: Option<Fingerprint>,
    /// What its format could not hold.
    pub losses: Vec<Loss>,
    pub notes: Vec<String>,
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
    camera: Camera,
}

impl Unsaved {
    pub fn new(document: Document, source: Option<Source>, camera: Camera) -> Self {
        Self {
            document,
            source,
            camera,
        }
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
            camera: Some(self.camera),
        }
    }
}
