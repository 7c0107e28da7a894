//! Beginning, and replacing the document: New, Open and recovered work.

use std::path::{Path, PathBuf};

use petri::{About, Alternative, Hints, Reading, Seed, Snapshot, Style};

use super::{
    Answer, Chosen, Dialog, Document, Editor, Effect, FileCommand, Intent, Job, JobKind, Purpose,
    Timeline, is_same,
};
use crate::storage::library;
use crate::storage::user::Fingerprint;

const MAX_RECENT: usize = 10;
const FIRST_PATTERN: &str = "Gosper glider gun";

/// Where a document came from, and what of it is safe.
#[derive(Clone, Default)]
pub struct Origin {
    pub path: Option<PathBuf>,
    pub style: Style,
    /// How the file was read. It is empty once the file has been written from here.
    pub summary: String,
    pub notes: Vec<String>,
    pub alternatives: Vec<Alternative>,
    pub(super) fingerprint: Option<Fingerprint>,
    /// The file holds something that the document does not.
    pub(super) is_partial: bool,
    /// `None` if nothing is known to be safe.
    pub(super) saved: Option<(Snapshot, About)>,
}

impl Origin {
    pub(super) fn of(path: PathBuf, reading: &Reading, fingerprint: Option<Fingerprint>) -> Self {
        Self {
            path: Some(path),
            style: reading.seed.style.clone(),
            summary: reading.summary.clone(),
            notes: reading.notes.clone(),
            alternatives: reading.alternatives.clone(),
            fingerprint,
            is_partial: reading.is_partial,
            saved: Some((reading.seed.snapshot.clone(), reading.seed.about.clone())),
        }
    }
}

impl Editor {
    pub fn origin(&self) -> &Origin {
        &self.origins[&self.document.id]
    }

    pub fn title(&self) -> String {
        let file = self
            .origin()
            .path
            .as_deref()
            .and_then(Path::file_name)
            .map(|name| name.to_string_lossy());
        let name = Some(&*self.document.about.name).filter(|name| !name.is_empty());
        petri::internal::sanitize(file.as_deref().or(name).unwrap_or("Untitled"))
    }

    pub fn has_unsaved_work(&self) -> bool {
        let document = &self.document;
        match (document.timeline.edits(), &self.origin().saved) {
            _ if document
                .floating
                .as_ref()
                .is_some_and(|floating| floating.is_lifted) =>
            {
                true
            }
            ([seed], Some((saved, about))) if is_same(seed, saved) => *about != document.about,
            ([seed], _) if seed.pattern().is_empty() && self.origin().path.is_none() => false,
            _ => true,
        }
    }

    pub(super) fn begin_with(&mut self, file: Option<PathBuf>) {
        let is_first_launch = !std::mem::replace(&mut self.settings.has_been_welcomed, true);
        if let Some(path) = file {
            self.start(Job::Open(self.working_folder.join(path), Hints::default()));
            self.offer_orphaned_autosaves();
        } else if !self.orphaned_autosaves.is_empty() {
            self.carry_out(Intent::Recover);
        } else if let Some(path) = self.settings.last_file.take() {
            self.start(Job::Open(path, Hints::default()));
        } else if is_first_launch {
            library::built_in()
                .iter()
                .position(|entry| entry.seed.about.name == FIRST_PATTERN)
                .into_iter()
                .for_each(|at| self.carry_out(Intent::OpenBuiltIn(at)));
            // Room for the gliders to be seen leaving.
            self.view.frame(
                self.document
                    .now()
                    .pattern()
                    .bounds()
                    .map(|bounds| bounds.grown(8).translated(&petri::Point::new(0, 9))),
            );
            self.shows_welcome = true;
        }
    }

    pub(super) fn file_command(&mut self, command: FileCommand) {
        match command {
            FileCommand::New => self.intend(Intent::New),
            FileCommand::Open => self.intend(Intent::Browse),
            FileCommand::Recover => self.intend(Intent::Recover),
            FileCommand::Save => self.save(self.origin().path.is_none()),
            FileCommand::SaveAs => self.save(true),
            FileCommand::SaveGeneration => self.ask_for_path(Purpose::SaveGeneration),
            FileCommand::Export(export) => self.ask_for_path(Purpose::Export(export)),
            FileCommand::AddFolder => self.ask_for_path(Purpose::AddFolder),
            FileCommand::Quit => self.effects.push(Effect::Quit),
        }
    }

    pub(super) fn intend(&mut self, intent: Intent) {
        if self.has_unsaved_work() {
            self.dialog = Some(Dialog::Unsaved(intent))
        } else {
            self.carry_out(intent)
        }
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::New => self.adopt(Seed::default()),
            Intent::OpenBuiltIn(at) => self.adopt(library::built_in()[at].seed.clone()),
            Intent::Browse => self.ask_for_path(Purpose::Open),
            Intent::Open(path, hints) => self.start(Job::Open(path, hints)),
            Intent::Recover if self.orphaned_autosaves.is_empty() => {}
            Intent::Recover => {
                let slot = self.orphaned_autosaves.remove(0);
                self.start(Job::Recover(slot));
            }
        }
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        match (self.dialog.take(), answer) {
            (Some(Dialog::Unsaved(intent)), Answer::Yes) => {
                self.after_saving = Some(intent);
                self.save(self.origin().path.is_none());
            }
            (Some(Dialog::Unsaved(intent)), Answer::Secondary) => self.carry_out(intent),
            (Some(Dialog::WhichToSave { asks_for_path }), Answer::Yes) => {
                self.save_seed(asks_for_path)
            }
            (Some(Dialog::WhichToSave { .. }), Answer::Secondary) => {
                self.ask_for_path(Purpose::SaveGeneration)
            }
            (Some(Dialog::Replace(writing, _)), Answer::Yes) => {
                self.start(Job::Write(super::Writing {
                    guard: super::Guard::Anything,
                    ..*writing
                }))
            }
            (Some(Dialog::Replace(writing, _)), Answer::Secondary) => {
                self.ask_for_path(writing.content.purpose())
            }
            _ => self.after_saving = None,
        }
    }

    pub(super) fn ask_for_path(&mut self, purpose: Purpose) {
        // What is saved is what was on screen when it was asked for.
        self.pause();
        self.dialog = Some(Dialog::Choosing);
        self.effects
            .push(Effect::AskForPath(purpose, self.suggested_path(purpose)));
    }

    pub(super) fn path_chosen(&mut self, purpose: Purpose, chosen: Chosen) {
        self.dialog = None;
        let (path, is_confirmed) = match chosen {
            Chosen::Picked(path) => (path, true),
            Chosen::Typed(path) => (self.working_folder.join(path), false),
            Chosen::Cancelled => return self.after_saving = None,
            Chosen::Unavailable => {
                return self.dialog = Some(Dialog::TypePath(purpose, self.suggested_path(purpose)));
            }
        };
        match purpose {
            Purpose::Open => self.start(Job::Open(path, Hints::default())),
            Purpose::AddFolder => self.add_folder(path),
            _ => self.write_chosen(purpose, path, is_confirmed),
        }
    }

    pub(super) fn opened(
        &mut self,
        path: PathBuf,
        reading: Reading,
        fingerprint: Option<Fingerprint>,
    ) {
        let origin = Origin::of(path, &reading, fingerprint);
        self.replace_document(
            Timeline::new(reading.seed.snapshot),
            reading.seed.about,
            origin,
        );
    }

    fn adopt(&mut self, seed: Seed) {
        let origin = Origin {
            saved: Some((seed.snapshot.clone(), seed.about.clone())),
            ..Origin::default()
        };
        self.replace_document(Timeline::new(seed.snapshot), seed.about, origin);
    }

    pub(super) fn replace_document(&mut self, timeline: Timeline, about: About, origin: Origin) {
        self.pause();
        self.cancel(JobKind::Opening);
        let id = self.next_number();
        self.remember_file(origin.path.clone());
        self.origins.insert(id, origin);
        let was_blank = self.document.id == 0 && !self.history.can_undo();
        let before = std::mem::replace(&mut self.document, Document::new(id, timeline, about));
        if was_blank {
            self.work_changed()
        } else {
            self.record(&before)
        }
        self.notices
            .retain(|notice| !notice.is_warning || notice.actions.is_empty());
        (self.view.follows, self.tools.cursor) = (false, None);
        self.fit_everything();
    }

    pub(super) fn remember_file(&mut self, path: Option<PathBuf>) {
        if let Some(path) = &path {
            self.settings.recent_files.retain(|known| known != path);
            self.settings.recent_files.insert(0, path.clone());
            self.settings.recent_files.truncate(MAX_RECENT);
        }
        self.settings.last_file = path;
    }
}
