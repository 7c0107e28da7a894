//! What jobs answer.

use std::path::PathBuf;
use std::sync::Arc;

use petri::{BigInt, Census, Identity, Pattern, Reading};

use super::analysis::{Compared, Counted, Details, Fits, GradeSheet, VariantGallery};
use super::reading::{Import, Loaded, Placing, Retry, RuleLook, Sighting};
use super::script::{ScriptEnd, ScriptNews};
use super::search::{SearchNews, SearchOutcome};
use super::writing::{Receipt, Writing};
use crate::app::editor::Thumbnail;
use crate::document::Edited;
use crate::storage::folders::Entry;
use crate::storage::recovery::Work;

/// What a job tells before it ends.
#[derive(Clone, Debug)]
pub enum Update {
    Script(Box<ScriptNews>),
    Search(Box<SearchNews>),
}

/// A file's picture and summary, or why it has none.
pub type FileThumbnail = Result<(Thumbnail, String), String>;

#[derive(Clone, Debug)]
pub enum Outcome {
    Loaded(Loaded, Placing),
    /// A zip of that name holds several patterns. Each is under its label.
    Several(String, Vec<(String, Retry)>),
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
    /// Each file that has changed, as it was last seen and as it is now.
    Watched(Vec<[Sighting; 2]>, Vec<RuleLook>),
    Written(Writing, Receipt),
    AlreadySaved(Writing),
    /// It now holds the generation that is to be written.
    Replayed(Writing),
    /// The guard did not hold.
    InTheWay(Writing),
    Edited(Box<Edited>),
    /// The text for the system's clipboard. For a huge pattern it is only a remark.
    Copied {
        text: String,
        is_pattern: bool,
    },
    Identified(Identity, Option<&'static str>, Details),
    Varied(Arc<VariantGallery>),
    Snapped(Fits),
    Tracks(Pattern),
    Counted(Box<Counted>),
    Period(u64, &'static str),
    RuleFound(petri::Rule),
    /// With a sentence that says where.
    RuleInstalled(petri::Rule, String),
    Settling(Census),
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
    Graded(Arc<GradeSheet>),
    Imported(Box<Import>),
    Thumbnail(PathBuf, FileThumbnail),
    StampSaved(PathBuf),
    ScriptEnded(Box<ScriptEnd>),
    Search(SearchOutcome),
    /// With other things to try, each under its label.
    Failed(String, Vec<(String, Retry)>),
}

impl Outcome {
    pub fn failed(message: impl std::fmt::Display) -> Self {
        Self::Failed(message.to_string(), Vec::new())
    }
}
