//! Slow work that the editor asks for.

use std::path::PathBuf;
use std::sync::Arc;

use petri::{BigInt, Pattern, Point, Seed, Snapshot};

use super::analysis::{CompareJob, GradeJob, Reach};
use super::reading::{Input, Placing, RuleLook, Sighting};
use super::script::ScriptJob;
use super::search::SearchJob;
use super::writing::{Content, Writing};
use crate::app::editor::CopyAs;
use crate::document::{Document, Edit, Patch};

#[derive(Clone, Debug)]
pub enum Job {
    /// With the text that was last copied from here, which need not be read again.
    Load {
        input: Input,
        placing: Placing,
        own_text: Option<Arc<str>>,
        /// Where text that turns out to be a rule file is installed.
        rules_folder: PathBuf,
    },
    /// `pattern` is the document's file, beside which the rule's is sought too.
    FindRule {
        name: String,
        rules_folder: PathBuf,
        pattern: Option<PathBuf>,
    },
    Recover(PathBuf),
    /// Looks whether these files are still as they were last seen. A tab does so just before it closes.
    Watch(Vec<Sighting>, Vec<RuleLook>),
    Write(Writing),
    /// Computes the last edited generation again, for a save that comes after it has left memory.
    Replay(Writing),
    Edit(Box<Document>, Edit),
    Copy(Seed),
    CopyAs(Seed, CopyAs),
    Compare(Box<CompareJob>),
    Grade(Box<GradeJob>),
    Import(Input),
    Identify(Snapshot),
    Census(Snapshot),
    /// The spaceship with a live cell there.
    Vary(Snapshot, Point, Reach),
    /// The floating cells, and where they are.
    Snap {
        scene: Snapshot,
        piece: Pattern,
        offset: Point,
    },
    /// Where the cells will soon have been.
    FindTracks(Snapshot),
    /// With what the cells are, in words.
    FindPeriod(Snapshot, &'static str),
    /// A quick look ahead, to say when a run settles.
    Settling(Snapshot),
    /// Births and deaths in the tick that led to that generation, before any edit of it.
    CountChanges {
        base: Snapshot,
        patches: Vec<Arc<Patch>>,
        generation: BigInt,
    },
    /// The user's folders, and Golly's collection.
    ListFolders(Vec<PathBuf>, Option<PathBuf>),
    Thumbnail(PathBuf),
    SaveStamp(PathBuf, Seed),
    Script(Box<ScriptJob>),
    Search(Box<SearchJob>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JobKind {
    Opening,
    Saving,
    Replaying,
    Exporting,
    Editing,
    Copying,
    Pasting,
    Identifying,
    Counting,
    FindingPeriod,
    Varying,
    Snapping,
    FindingRule,
    Comparing,
    Grading,
    Importing,
    CopyingText,
    Settling,
    Changes,
    FindingTracks,
    Listing,
    Watching,
    Thumbnail,
    Script,
    Searching,
    ReadingHauls,
}

impl JobKind {
    /// What to show while it lasts, if it is something that the user asked for.
    pub fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Opening => "Opening",
            Self::Saving => "Saving",
            Self::Replaying => "Finding the last edit, to save it",
            Self::Grading => "Marking",
            Self::Exporting => "Exporting",
            Self::Editing => "Editing",
            Self::Copying | Self::CopyingText => "Copying",
            Self::Comparing => "Comparing",
            Self::Pasting => "Pasting",
            Self::Identifying => "Identifying",
            Self::Counting => "Taking the census",
            Self::FindingRule => "Reading the rule",
            Self::FindingPeriod => "Finding the period",
            Self::Varying => "Trying variants",
            Self::Snapping => "Finding a place",
            // Its console tells of it.
            Self::Script => return None,
            Self::Importing
            | Self::FindingTracks
            | Self::Searching
            | Self::ReadingHauls
            | Self::Settling
            | Self::Changes
            | Self::Listing
            | Self::Watching
            | Self::Thumbnail => {
                return None;
            }
        })
    }

    /// Whether Esc stops it.
    pub fn is_cancellable(self) -> bool {
        self.label().is_some() && self != Self::Saving
    }

    /// Whether its loss would be the loss of work, so that quitting waits for it.
    pub fn must_finish(self) -> bool {
        matches!(self, Self::Saving | Self::Editing | Self::Watching)
    }

    /// Whether it leads to a file that was asked for, and may be too slow for quitting to wait for.
    pub fn owes_a_file(self) -> bool {
        matches!(self, Self::Exporting | Self::Replaying)
    }

    /// Whether a new one makes an earlier one of the same tab pointless.
    pub(in crate::app::editor) fn supersedes(self) -> bool {
        !matches!(self, Self::Saving | Self::Exporting | Self::Thumbnail)
    }
}

impl Job {
    pub fn kind(&self) -> JobKind {
        match self {
            Self::Load {
                placing: Placing::NewTab,
                ..
            }
            | Self::Recover(_) => JobKind::Opening,
            Self::Load { .. } => JobKind::Pasting,
            Self::Write(Writing {
                content: Content::Seed(..) | Content::Generation(_),
                ..
            })
            | Self::SaveStamp(..) => JobKind::Saving,
            Self::Write(_) => JobKind::Exporting,
            Self::Replay(_) => JobKind::Replaying,
            Self::Grade(_) => JobKind::Grading,
            Self::Edit(..) => JobKind::Editing,
            Self::Copy(_) => JobKind::Copying,
            Self::CopyAs(..) => JobKind::CopyingText,
            Self::Compare(_) => JobKind::Comparing,
            Self::Import(_) => JobKind::Importing,
            Self::Identify(_) => JobKind::Identifying,
            Self::Census(_) => JobKind::Counting,
            Self::FindRule { .. } => JobKind::FindingRule,
            Self::FindPeriod(..) => JobKind::FindingPeriod,
            Self::Vary(..) => JobKind::Varying,
            Self::Snap { .. } => JobKind::Snapping,
            Self::FindTracks(_) => JobKind::FindingTracks,
            Self::Settling(_) => JobKind::Settling,
            Self::CountChanges { .. } => JobKind::Changes,
            Self::ListFolders(..) => JobKind::Listing,
            Self::Watch(..) => JobKind::Watching,
            Self::Thumbnail(_) => JobKind::Thumbnail,
            Self::Script(_) => JobKind::Script,
            Self::Search(job) => match **job {
                SearchJob::Run { .. } => JobKind::Searching,
                SearchJob::List(_) | SearchJob::Read(_) => JobKind::ReadingHauls,
                SearchJob::Save { .. } => JobKind::Saving,
            },
        }
    }

    /// Whether it runs generations, and so needs a share of the memory and the cores.
    pub(in crate::app::editor) fn runs_an_engine(&self) -> bool {
        match self {
            Self::Write(writing) => matches!(writing.content, Content::Gif(_)),
            Self::Edit(_, edit) => matches!(
                edit,
                Edit::Advance | Edit::AdvanceOutside | Edit::Rewind | Edit::RewindSeed(_)
            ),
            Self::Search(job) => matches!(**job, SearchJob::Run { .. }),
            Self::CopyAs(_, form) => *form == CopyAs::Apgcode,
            Self::Compare(_)
            | Self::Grade(_)
            | Self::Replay(_)
            | Self::Identify(_)
            | Self::Census(_)
            | Self::Vary(..)
            | Self::Snap { .. }
            | Self::FindPeriod(..)
            | Self::FindTracks(_)
            | Self::Settling(_)
            | Self::Script(_)
            | Self::CountChanges { .. } => true,
            Self::Load { .. }
            | Self::FindRule { .. }
            | Self::Recover(_)
            | Self::Copy(_)
            | Self::Import(_)
            | Self::ListFolders(..)
            | Self::Watch(..)
            | Self::Thumbnail(_)
            | Self::SaveStamp(..) => false,
        }
    }
}
