//! Slow work, which the editor asks for and hears back from.

use std::path::PathBuf;

use petri::{BigInt, Census, Hints, Identity, Loss, Options, Picture, Reading, Seed, Snapshot};

use super::{Document, Edit, Editor, Effect};
use crate::storage::open::OpenError;
use crate::storage::recovery::Work;
use crate::storage::user::Fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JobId(u64);

#[derive(Clone, Debug)]
pub enum Job {
    Open(PathBuf, Hints),
    Recover(PathBuf),
    Write(Writing),
    Edit(Box<Document>, Edit),
    Copy(Seed),
    Paste(PasteSource),
    Identify(Snapshot, Options),
    Census(Snapshot, Options),
    /// A quick look ahead, to say when a run settles.
    Forecast(Snapshot, Options),
    /// Births and deaths on the way to the second snapshot, which the first leads to.
    CountChanges(Snapshot, Snapshot, Options),
    ListFolders(Vec<PathBuf>),
    Preview(PathBuf),
    SaveStamp(PathBuf, Seed),
}

#[derive(Clone, Debug)]
pub enum PasteSource {
    /// With the text that was last copied from here, which need not be read again.
    Clipboard(Option<String>),
    Text(String, Hints),
    File(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Writing {
    pub path: PathBuf,
    pub content: Content,
    pub guard: Guard,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// It becomes the file of the document with that id.
    Seed(Box<Seed>, u64),
    Generation(Box<Seed>),
    /// The hand-in, for people to read.
    Board(Box<Seed>),
    Png(Box<Picture>),
    Gif(Box<Picture>, Options),
    Populations(Vec<(BigInt, BigInt)>),
}

/// What may be at the path for it to be written without asking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Anything,
    Nothing,
    Unchanged(Option<Fingerprint>),
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Opened(PathBuf, Reading, Option<Fingerprint>),
    Recovered(PathBuf, Work, Option<Reading>),
    Written(Writing, Option<Fingerprint>, Vec<Loss>),
    /// The guard did not hold.
    InTheWay(Writing),
    Edited(Box<Document>, Option<String>),
    /// The text for the system, and whether it is the pattern and not only a remark.
    Copied(String, bool),
    /// The text too, if there are other ways to read it.
    Pasted(Reading, Option<String>),
    PastedOwn,
    Identified(Identity, Option<&'static str>),
    Counted(Census, Vec<Option<&'static str>>),
    Forecast(Census),
    Changes {
        births: BigInt,
        deaths: BigInt,
    },
    Listed(Vec<PathBuf>, Vec<String>),
    Previewed(PathBuf, super::user_library::Preview),
    StampSaved(PathBuf),
    /// With other things to try, each under its label.
    Failed(String, Vec<(String, super::Event)>),
}

impl Outcome {
    pub fn failed(message: impl std::fmt::Display) -> Self {
        Self::Failed(message.to_string(), Vec::new())
    }

    pub fn unreadable(
        name: &str,
        error: &OpenError,
        retry: impl Fn(Hints) -> super::Event,
    ) -> Self {
        Self::Failed(
            error.in_file(name),
            error
                .alternatives()
                .iter()
                .map(|other| {
                    (
                        format!("Read with {}", other.label),
                        retry(other.hints.clone()),
                    )
                })
                .collect(),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JobKind {
    Opening,
    Saving,
    Exporting,
    Editing,
    Copying,
    Pasting,
    Identifying,
    Counting,
    Forecast,
    Changes,
    Listing,
    Preview,
}

impl JobKind {
    /// What to show while it lasts, if it is something that the user asked for.
    pub fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Opening => "Opening",
            Self::Saving => "Saving",
            Self::Exporting => "Exporting",
            Self::Editing => "Editing",
            Self::Copying => "Copying",
            Self::Pasting => "Pasting",
            Self::Identifying => "Identifying",
            Self::Counting => "Taking the census",
            Self::Forecast | Self::Changes | Self::Listing | Self::Preview => return None,
        })
    }
}

impl Job {
    pub fn kind(&self) -> JobKind {
        match self {
            Self::Open(..) | Self::Recover(_) => JobKind::Opening,
            Self::Write(Writing {
                content: Content::Seed(..) | Content::Generation(_),
                ..
            })
            | Self::SaveStamp(..) => JobKind::Saving,
            Self::Write(_) => JobKind::Exporting,
            Self::Edit(..) => JobKind::Editing,
            Self::Copy(_) => JobKind::Copying,
            Self::Paste(_) => JobKind::Pasting,
            Self::Identify(..) => JobKind::Identifying,
            Self::Census(..) => JobKind::Counting,
            Self::Forecast(..) => JobKind::Forecast,
            Self::CountChanges(..) => JobKind::Changes,
            Self::ListFolders(_) => JobKind::Listing,
            Self::Preview(_) => JobKind::Preview,
        }
    }
}

/// A job in flight.
#[derive(Clone, Copy)]
pub struct Task {
    pub id: JobId,
    pub kind: JobKind,
    pub began: f64,
}

impl Editor {
    /// Most jobs replace an earlier one of their kind, whose answer is then dropped.
    pub(super) fn start(&mut self, job: Job) {
        let kind = job.kind();
        if !matches!(
            kind,
            JobKind::Saving | JobKind::Exporting | JobKind::Preview
        ) {
            self.cancel(kind);
        }
        let id = JobId(self.next_number());
        self.tasks.push(Task {
            id,
            kind,
            began: self.time,
        });
        self.effects.push(Effect::Start(id, job));
    }

    pub(super) fn cancel(&mut self, kind: JobKind) {
        let cancelled = self.tasks.extract_if(.., |task| task.kind == kind);
        self.effects
            .extend(cancelled.map(|task| Effect::Cancel(task.id)));
    }

    pub fn is_busy_with(&self, kind: JobKind) -> bool {
        self.tasks.iter().any(|task| task.kind == kind)
    }

    pub(super) fn finish(&mut self, id: JobId, outcome: Outcome) {
        let Some(at) = self.tasks.iter().position(|task| task.id == id) else {
            return;
        };
        let kind = self.tasks.remove(at).kind;
        match outcome {
            Outcome::Opened(path, reading, fingerprint) => self.opened(path, reading, fingerprint),
            Outcome::Recovered(slot, work, reading) => self.recovered(slot, work, reading),
            Outcome::Written(writing, fingerprint, losses) => {
                self.written(writing, fingerprint, &losses)
            }
            Outcome::InTheWay(writing) => self.ask_before_replacing(writing),
            Outcome::Edited(document, remark) => self.edited(*document, remark),
            Outcome::Copied(text, is_pattern) => self.copied(text, is_pattern),
            Outcome::Pasted(reading, text) => self.pasted(reading, text),
            Outcome::PastedOwn => self.paste_own(),
            Outcome::Identified(identity, name) => self.identified(identity, name),
            Outcome::Counted(census, names) => self.counted(census, names),
            Outcome::Forecast(census) => self.foreseen(census),
            Outcome::Changes { births, deaths } => self.inspection.changes = Some((births, deaths)),
            Outcome::Listed(files, complaints) => self.listed(files, complaints),
            Outcome::Previewed(path, preview) => {
                drop(self.library.previews.insert(path, Some(preview)))
            }
            Outcome::StampSaved(path) => self.stamp_saved(&path),
            Outcome::Failed(..) if kind.label().is_none() => {}
            Outcome::Failed(message, _) if kind == JobKind::Editing => self.edit_failed(message),
            Outcome::Failed(message, actions) => {
                self.after_saving.take_if(|_| kind == JobKind::Saving);
                self.warn_with(message, actions);
            }
        }
    }
}
