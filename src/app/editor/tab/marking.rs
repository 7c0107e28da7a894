//! Marking a folder of answers against the generation on screen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use petri::Snapshot;

use super::checking::exercise;
use super::origin::Origin;
use crate::app::editor::context::Context;
use crate::app::editor::{Job, JobKind, MarkJob, MarkSheet};
use crate::document::{Document, is_same};

#[derive(Default)]
pub struct Marking {
    folder: Option<PathBuf>,
    /// The cells that the latest job was for.
    asked_about: Option<Snapshot>,
    /// That job's results, once they are in.
    sheet: Option<Arc<MarkSheet>>,
}

impl Marking {
    pub(super) fn of(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            ..Self::default()
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// `None` until the generation on screen has been marked.
    pub fn sheet(&self) -> Option<&Arc<MarkSheet>> {
        self.sheet.as_ref()
    }

    pub(super) fn marked(&mut self, sheet: Arc<MarkSheet>) {
        self.sheet = Some(sheet);
    }

    /// `is_busy` tells that the generation on screen is about to change again.
    pub(super) fn reconcile(
        &mut self,
        document: &Document,
        origin: &Origin,
        is_busy: bool,
        context: &mut Context<'_>,
    ) {
        let now = document.now();
        if !self
            .asked_about
            .as_ref()
            .is_some_and(|asked| is_same(asked, now))
        {
            self.asked_about = None;
            self.sheet = None;
            context.cancel(JobKind::Marking);
        }
        let Some(folder) = self.folder.clone().filter(|_| !is_busy) else {
            return;
        };
        if self.asked_about.is_none() {
            self.asked_about = Some(now.clone());
            context.start(Job::Mark(Box::new(MarkJob {
                folder,
                own_file: origin.path().map(Path::to_owned),
                exercise: exercise(document, origin, true),
            })));
        } else if self.sheet.is_none() && !context.is_busy_with(JobKind::Marking) {
            // The job failed or was cancelled, and the user knows.
            *self = Self::default();
        }
    }
}
