//! Keeping unsaved work safe, and bringing it back.

use std::path::PathBuf;

use petri::{Control, Reading};

use super::{Blend, Edit, Editor, Effect, Event, Intent, Origin, Timeline};
use crate::storage::recovery::Work;

impl Editor {
    /// To be called after any change to the cells, the rule or the words.
    pub(super) fn work_changed(&mut self) {
        self.needs_autosave = true;
        self.playback.recent.clear();
        self.forget_findings();
    }

    pub(super) fn autosave(&mut self) {
        if std::mem::take(&mut self.needs_autosave) {
            self.effects.push(Effect::Autosave(self.unsaved_work()));
        }
    }

    pub fn unsaved_work(&self) -> Option<Unsaved> {
        let origin = self.origin();
        self.has_unsaved_work().then(|| Unsaved {
            document: self.document.clone(),
            file: origin.path.clone().map(|path| (path, origin.fingerprint)),
        })
    }

    pub(super) fn offer_orphaned_autosaves(&mut self) {
        if !self.orphaned_autosaves.is_empty() {
            self.offer(
                "There is unsaved work from an earlier window.",
                vec![("Bring it back".to_owned(), Event::Intend(Intent::Recover))],
            );
        }
    }

    /// `reading` is of the work's file as it is now, for its format and style.
    pub(super) fn recovered(&mut self, slot: PathBuf, work: Work, reading: Option<Reading>) {
        let origin = match (work.file, reading) {
            (Some((path, fingerprint)), Some(reading)) => Origin {
                saved: None,
                alternatives: Vec::new(),
                ..Origin::of(path, &reading, fingerprint)
            },
            (Some((path, fingerprint)), None) => Origin {
                style: petri::Style::default().for_file_name(&path.to_string_lossy()),
                path: Some(path),
                fingerprint,
                ..Origin::default()
            },
            (None, _) => Origin::default(),
        };
        self.replace_document(Timeline::resumed(work.edits, work.now), work.about, origin);
        self.autosave();
        self.effects.push(Effect::Forget(slot));
        self.notices.retain(|notice| notice.is_warning);
        self.offer_orphaned_autosaves();
        self.inform("Your unsaved work is back.");
    }
}

/// A document to keep. Turning it into [`Work`] may be slow, and is left to whoever writes it.
#[derive(Clone, Debug)]
pub struct Unsaved {
    document: super::Document,
    file: Option<(PathBuf, Option<crate::storage::user::Fingerprint>)>,
}

impl Unsaved {
    /// Lifted cells are part of the work, and are put down where they are.
    pub fn into_work(self) -> Work {
        let is_lifted = self
            .document
            .floating
            .as_ref()
            .is_some_and(|floating| floating.is_lifted);
        let landed = is_lifted
            .then(|| {
                Edit::Land(Blend::Add)
                    .apply(self.document.clone(), &Control::new())
                    .ok()
            })
            .flatten();
        let document = landed.map_or(self.document, |(document, _)| document);
        Work {
            edits: document.timeline.edits().to_vec(),
            now: document.now().clone(),
            about: document.about,
            file: self.file,
        }
    }
}
