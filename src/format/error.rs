//! These errors say why a file cannot be read or written.

use std::fmt;

use super::Alternative;
use crate::quote::excerpt;
use crate::rule::RuleError;

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message says what its variant means")]
pub enum Cause {
    #[error("cancelled")]
    Cancelled,
    #[error("the file is empty")]
    Empty,
    #[error(
        "no pattern found; Petri reads RLE, plaintext, Life 1.0x, macrocell, MCell, apgcodes, grids and row/column lists"
    )]
    NoPattern,
    #[error("this is {0}")]
    OtherKind(&'static str),
    #[error("the gzip data is damaged or cut short")]
    DamagedGzip,
    #[error("too large: the limit is {0}")]
    TooLarge(&'static str),
    #[error("unexpected {0:?}")]
    Unexpected(char),
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("rule {0}: {1}")]
    Rule(String, RuleError),
    #[error("state {state} does not exist in a rule of {states} states")]
    State { state: u32, states: u16 },
    #[error("the data ends early, with no \"!\": the file is cut short")]
    Truncated,
    #[error("node {0} is not defined above this line")]
    UndefinedNode(u64),
    #[error("node {0} is not of the level below this one")]
    WrongLevel(u64),
    #[error("{declared} {what} declared, {found} found")]
    Count {
        what: &'static str,
        declared: u64,
        found: u64,
    },
    #[error("this cell is outside the board of {rows} rows and {columns} columns")]
    OffBoard { rows: u64, columns: u64 },
    #[error("cannot tell whether {0:?} or {1:?} is alive")]
    AmbiguousSymbols(String, String),
    #[error("{0:?} is not one of the grid's symbols")]
    NoSuchSymbol(String),
    #[error("there is no board to wrap")]
    NothingToWrap,
    #[error("the zip is damaged, cut short, locked with a password or packed in a rare way")]
    DamagedZip,
    #[error("the zip holds {0} patterns; choose one")]
    SeveralPatterns(usize),
    #[error("the zip has no pattern called {0:?}")]
    NoSuchMember(String),
    #[error("MCell's game {0:?} is not supported")]
    McellGame(String),
    #[error("the pattern's rule is {0}, but the rule file below it is for {1}")]
    OtherRuleFile(String, String),
    #[error("cannot tell {0}")]
    Unclear(&'static str),
    #[error("there is no line {wanted}: the file has {lines}")]
    NoSuchLine { wanted: usize, lines: usize },
}

pub(super) const NOT_TEXT: Cause = Cause::OtherKind("not a text file");
pub(super) const UTF16_WITHOUT_BOM: Cause =
    Cause::OtherKind("probably UTF-16 text without a byte order mark; save it as UTF-8");

/// A [`Cause`], with the place in the file where it lies.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    cause: Cause,
    /// The number of the faulty line, and its text near the fault.
    line: Option<(usize, String)>,
    alternatives: Vec<Alternative>,
}

impl ReadError {
    /// Makes the error for a fault that lies `column` bytes into the line with that number.
    pub(super) fn at(cause: Cause, number: usize, line: &str, column: usize) -> Self {
        Self(Box::new(Details {
            cause,
            line: Some((number, excerpt(line, column))),
            alternatives: Vec::new(),
        }))
    }

    pub(super) fn offering(mut self, alternatives: impl IntoIterator<Item = Alternative>) -> Self {
        self.0.alternatives.extend(alternatives);
        self
    }

    /// Returns what is wrong with the file.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// Returns the number of the faulty line, counted from 1, if the fault lies on one line.
    pub fn line(&self) -> Option<usize> {
        self.0.line.as_ref().map(|(number, _)| *number)
    }

    /// Whether the fault lies in the text of a file, and did not arise in unpacking or decoding it.
    #[doc(hidden)]
    pub fn is_about_text(&self) -> bool {
        let is_unread = matches!(
            self.0.cause,
            Cause::Cancelled | Cause::Empty | Cause::DamagedGzip | Cause::TooLarge(_)
        );
        !is_unread && ![NOT_TEXT, UTF16_WITHOUT_BOM].contains(&self.0.cause)
    }

    /// Whether the file is text that might open if the hints said how to read it.
    #[doc(hidden)]
    pub fn hints_may_help(&self) -> bool {
        matches!(
            self.0.cause,
            Cause::NoPattern
                | Cause::Unexpected(_)
                | Cause::Expected(_)
                | Cause::Count { .. }
                | Cause::Unclear(_)
        )
    }

    /// Returns the name of the file's rule, if the fault is that no rule file of that name was
    /// found.
    #[doc(hidden)]
    pub fn missing_rule(&self) -> Option<&str> {
        match self.cause() {
            Cause::Rule(rule, RuleError::UnknownName) => rule.split(':').next(),
            _ => None,
        }
    }

    /// Returns other ways to read the file, which may succeed.
    pub fn alternatives(&self) -> &[Alternative] {
        &self.0.alternatives
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self(Box::new(Details {
            cause,
            line: None,
            alternatives: Vec::new(),
        }))
    }
}

/// The message gives the cause and the offending text, and leaves the line's number to the caller.
impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.cause)?;
        match &self.0.line {
            Some((_, excerpt)) if !excerpt.is_empty() => write!(out, ", in \"{excerpt}\""),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for ReadError {}

/// Why a seed cannot be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file would be larger than Petri can read back.
    #[error("the pattern is too large for this format; save it as macrocell (.mc)")]
    TooLarge,
    /// The file would be too large even as macrocell.
    #[error("the pattern would take more than 512 MiB even as macrocell")]
    TooLargeForAny,
}
