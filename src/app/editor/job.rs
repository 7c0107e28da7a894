//! Slow work, which the editor asks for and hears back from. All of it is plain data.

use std::path::PathBuf;
use std::sync::Arc;

use petri::{
    BigInt, Census, Hints, Identity, Loss, Pattern, Picture, Point, Reading, Seed, Snapshot,
};

use super::{CompareJob, Compared, CopyAs, Counted, Details, Fits, Gallery, Import, Reach};
use super::{Event, ScriptEnd, ScriptJob, ScriptNews, SearchJob, Thumbnail};
use crate::document::{Document, Edit, Edited, Facts, Patch};
use crate::storage::folders::Entry;
use crate::storage::recovery::Work;
use crate::storage::source::Source;
use crate::storage::user::Fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JobId(pub(super) u64);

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
    Write(Writing),
    Edit(Box<Document>, Edit),
    Copy(Seed),
    CopyAs(Seed, CopyAs),
    Compare(Box<CompareJob>),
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
    Trace(Snapshot),
    /// With what the cells are, in words.
    FindPeriod(Snapshot, &'static str),
    /// A quick look ahead, to say when a run settles.
    Forecast(Snapshot),
    /// Births and deaths in the tick that led to that generation, before any edit of it.
    CountChanges {
        base: Snapshot,
        patches: Vec<Arc<Patch>>,
        generation: BigInt,
    },
    /// The user's folders, and Golly's collection.
    ListFolders(Vec<PathBuf>, Option<PathBuf>),
    Preview(PathBuf),
    SaveStamp(PathBuf, Seed),
    Script(Box<ScriptJob>),
    Search(Box<SearchJob>),
}

/// Something to read a pattern from.
#[derive(Clone, Debug)]
pub enum Input {
    File(PathBuf, Hints),
    Text(Arc<str>, Hints),
    Clipboard,
}

impl Input {
    pub fn file(path: PathBuf) -> Self {
        Self::File(path, Hints::default())
    }

    /// The same file or text, read in another way.
    pub fn rereading(source: &Source, hints: Hints) -> Self {
        match source {
            Source::File(path, _) => Self::File(path.clone(), hints),
            Source::Text(text) => Self::Text(text.clone(), hints),
        }
    }
}

/// Where a pattern goes once it is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placing {
    NewTab,
    /// It hangs from the pointer. An empty document takes it whole instead.
    Paste,
    /// It lands where it was copied from, or where its file puts it.
    InPlace,
    /// It hangs from the pointer.
    Stamp,
}

/// A pattern that has been read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub reading: Reading,
    pub hints: Hints,
    /// `None` for a text too long to keep.
    pub source: Option<Source>,
}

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

/// What a job tells before it ends.
#[derive(Clone, Debug)]
pub enum Update {
    Script(Box<ScriptNews>),
    /// More soups, and the seconds that they took.
    Found(Box<petri::internal::Haul>, f64),
}

/// A file's picture and summary, or why it has none.
pub type FileThumbnail = Result<(Thumbnail, String), String>;

#[derive(Clone, Debug)]
pub enum Outcome {
    Loaded(Loaded, Placing),
    /// A zip of that name holds several patterns. Each is under its label.
    Several(String, Vec<(String, Event)>),
    /// The clipboard holds what was last copied from here.
    OwnClipboard(Placing),
    /// The reading is of the work's source as it is now, for its format and style.
    Recovered {
        slot: PathBuf,
        work: Work,
        reading: Option<Reading>,
    },
    /// A recovery file that could not be read. If it is damaged, it has been set aside.
    NotRecovered {
        slot: PathBuf,
        is_damaged: bool,
        message: String,
    },
    Written(Writing, Option<Fingerprint>, Vec<Loss>),
    AlreadySaved(Writing),
    /// The guard did not hold.
    InTheWay(Writing),
    Edited(Box<Edited>),
    /// The text for the system's clipboard. For a huge pattern it is only a remark.
    Copied {
        text: String,
        is_pattern: bool,
    },
    Identified(Identity, Option<&'static str>, Details),
    Varied(Arc<Gallery>),
    Snapped(Fits),
    Traced(Pattern),
    Counted(Box<Counted>),
    Period(u64, &'static str),
    RuleFound(petri::Rule),
    /// With a sentence that says where.
    RuleInstalled(petri::Rule, String),
    Forecast(Census),
    Changes {
        births: BigInt,
        deaths: BigInt,
    },
    Listed(Vec<Entry>, Vec<String>),
    /// With the name of its form.
    CopiedText {
        text: String,
        what: String,
    },
    Compared(Box<Compared>),
    Imported(Box<Import>),
    Previewed(PathBuf, FileThumbnail),
    StampSaved(PathBuf),
    ScriptEnded(Box<ScriptEnd>),
    /// The finds came as updates.
    Searched,
    /// With other things to try, each under its label.
    Failed(String, Vec<(String, Event)>),
}

impl Outcome {
    pub fn failed(message: impl std::fmt::Display) -> Self {
        Self::Failed(message.to_string(), Vec::new())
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
    FindingPeriod,
    Varying,
    Snapping,
    FindingRule,
    Comparing,
    Importing,
    CopyingText,
    Forecast,
    Changes,
    Tracing,
    Listing,
    Preview,
    Script,
    Searching,
}

impl JobKind {
    /// What to show while it lasts, if it is something that the user asked for.
    pub fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Opening => "Opening",
            Self::Saving => "Saving",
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
            | Self::Tracing
            | Self::Searching
            | Self::Forecast
            | Self::Changes
            | Self::Listing
            | Self::Preview => {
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
        matches!(self, Self::Saving | Self::Editing)
    }

    /// Whether a new one makes an earlier one of the same tab pointless.
    pub(super) fn supersedes(self) -> bool {
        !matches!(self, Self::Saving | Self::Exporting | Self::Preview)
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
                content: Content::Seed(_) | Content::Generation(_),
                ..
            })
            | Self::SaveStamp(..) => JobKind::Saving,
            Self::Write(_) => JobKind::Exporting,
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
            Self::Trace(_) => JobKind::Tracing,
            Self::Forecast(_) => JobKind::Forecast,
            Self::CountChanges { .. } => JobKind::Changes,
            Self::ListFolders(..) => JobKind::Listing,
            Self::Preview(_) => JobKind::Preview,
            Self::Script(_) => JobKind::Script,
            Self::Search(_) => JobKind::Searching,
        }
    }

    /// Whether it runs generations, and so needs a share of the memory and the cores.
    pub(super) fn runs_an_engine(&self) -> bool {
        match self {
            Self::Write(writing) => matches!(writing.content, Content::Gif(_)),
            Self::Edit(_, edit) => matches!(
                edit,
                Edit::Advance | Edit::AdvanceOutside | Edit::Rewind | Edit::RewindSeed(_)
            ),
            Self::CopyAs(_, form) => *form == CopyAs::Apgcode,
            Self::Compare(_)
            | Self::Identify(_)
            | Self::Census(_)
            | Self::Vary(..)
            | Self::Search(_)
            | Self::Snap { .. }
            | Self::FindPeriod(..)
            | Self::Trace(_)
            | Self::Forecast(_)
            | Self::Script(_)
            | Self::CountChanges { .. } => true,
            Self::Load { .. }
            | Self::FindRule { .. }
            | Self::Recover(_)
            | Self::Copy(_)
            | Self::Import(_)
            | Self::ListFolders(..)
            | Self::Preview(_)
            | Self::SaveStamp(..) => false,
        }
    }
}
