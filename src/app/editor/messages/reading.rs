//! What is to be read, where it goes, and what came of it.

use std::path::PathBuf;
use std::sync::Arc;

use petri::{Hints, Reading, Rule};

use crate::storage::rule_file::Watch;
use crate::storage::source::Source;
use crate::storage::user::Fingerprint;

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

/// A file or a text, and one reading of it.
#[derive(Clone, Debug)]
pub struct Import {
    pub name: String,
    pub source: Source,
    /// The start of each of the first lines. `None` for a picture.
    pub lines: Option<Arc<[String]>>,
    pub hints: Hints,
    /// Or why there is none, with the line at fault.
    pub reading: Result<Reading, (String, Option<usize>)>,
}

/// Something else to try, where a reading has failed or needs a choice.
#[derive(Clone, Debug)]
pub enum Retry {
    Load(Input, Placing),
    OpenAs(Input),
    FindRule(String),
    RunScript(PathBuf),
}

/// A file as it was found at some moment. It has no fingerprint if it was not there.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub path: PathBuf,
    pub fingerprint: Option<Fingerprint>,
}

/// What is known of the files of one rule that a tab uses.
#[derive(Clone, Debug)]
pub struct RuleLook {
    /// It has no board.
    pub rule: Rule,
    /// The tab's file, beside which the rule's may lie.
    pub pattern: Option<PathBuf>,
    pub watch: Option<Watch>,
    pub is_looked_up: bool,
    /// What the latest look found.
    pub news: Option<RuleNews>,
}

#[derive(Clone, Debug)]
pub enum RuleNews {
    /// The file that the rule was read from now gives this one.
    Edited(Rule),
    /// That file can no longer be used, for this reason.
    Broken(String),
    /// The rule came from elsewhere, and a file of its name gives this other one.
    Differs(Rule),
}
