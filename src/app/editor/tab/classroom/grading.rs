//! Grades a folder of answers against one generation of the seed. Stepping and playing leave the
//! grades alone, so a teacher can look into a mistake without spoiling them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use petri::{BigInt, Seed, Snapshot};

use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::origin::Origin;
use crate::app::jobs::{Exercise, GradeJob, GradeSheet, JobKind};
use crate::document::{Timeline, is_same};

#[derive(Default)]
pub struct Grading {
    folder: Option<PathBuf>,
    generation: BigInt,
    /// The user has not chosen the generation, so it gives way to the generation that most answers
    /// state.
    is_generation_assumed: bool,
    /// The seed that the latest job was for.
    asked_about: Option<Snapshot>,
    /// The results of the latest job, once they are in.
    sheet: Option<Arc<GradeSheet>>,
}

impl Grading {
    /// Starts grading a folder against the generation on screen. Answers are never for the seed, so
    /// at the seed the next generation is assumed.
    pub fn of(folder: PathBuf, timeline: &Timeline) -> Self {
        let is_at_seed = !timeline.is_past_seed();
        Self {
            folder: Some(folder),
            generation: timeline.now().generation() + u8::from(is_at_seed),
            is_generation_assumed: is_at_seed,
            ..Self::default()
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// Returns the grades, or `None` until the grading is done.
    pub fn sheet(&self) -> Option<&Arc<GradeSheet>> {
        self.sheet.as_ref()
    }

    pub fn set_generation(&mut self, generation: BigInt) {
        *self = Self {
            folder: self.folder.take(),
            generation,
            ..Self::default()
        };
    }

    pub fn graded(&mut self, sheet: Arc<GradeSheet>) {
        match sheet.claimed_by_most() {
            Some(claimed) if self.is_generation_assumed && *claimed != self.generation => {
                self.set_generation(claimed.clone());
            }
            _ => self.sheet = Some(sheet),
        }
    }

    /// Grades the folder again whenever the seed has changed. `is_held` says that an edit is under
    /// way, and no job starts until it ends.
    pub fn reconcile(
        &mut self,
        seed: &Snapshot,
        origin: &Origin,
        is_held: bool,
        context: &mut Context<'_>,
    ) {
        if !self
            .asked_about
            .as_ref()
            .is_some_and(|asked| is_same(asked, seed))
        {
            self.asked_about = None;
            self.sheet = None;
            context.cancel(JobKind::GRADING);
        }
        let Some(folder) = self.folder.clone().filter(|_| !is_held) else {
            return;
        };
        if self.asked_about.is_none() {
            self.asked_about = Some(seed.clone());
            self.generation = seed.generation().max(&self.generation).clone();
            let mut exercise = Exercise {
                seed: Seed::new(seed.clone()),
                generations: &self.generation - seed.generation(),
            };
            exercise.seed.style = origin.style().clone();
            let own_file = origin.path().map(Path::to_owned);
            context.start(GradeJob {
                folder,
                own_file,
                exercise,
            });
        } else if self.sheet.is_none() && !context.is_busy_with(JobKind::GRADING) {
            // The job failed or was cancelled, and the user already knows that.
            *self = Self::default();
        }
    }
}
