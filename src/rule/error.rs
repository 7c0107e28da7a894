//! These errors say why some text is not a rule, or not a rule file.

use std::fmt;

use super::State;
use super::unsupported::Unsupported;
use crate::quote::sanitize;

/// The most bytes in a rule's notation, which is Golly's limit. Only a weighted neighbourhood comes
/// near it.
pub(super) const MAX_LENGTH: usize = 2000;

/// Why some text is not a rule that Petri runs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// There is no text.
    #[error("the rule is empty; Life is B3/S23")]
    Empty,
    /// The text is far longer than any rule.
    #[error("a rule has at most {MAX_LENGTH} characters")]
    TooLong,
    /// Petri does not know the name, which may be that of a rule file that was not found.
    #[error("no rule of that name is known")]
    UnknownName,
    /// A Larger than Life rule names a neighbourhood that Petri does not know.
    #[error(
        "a Larger than Life neighbourhood is N and then one of M N C 2 B D + X * # H A 3 L G @ W"
    )]
    LargerThanLife,
    /// A count, given first, is above the number of neighbours, given second.
    #[error("{0} is not a neighbour count: a cell has {1} neighbours")]
    Count(usize, usize),
    /// Hensel's notation does not have the letter for that count.
    #[error("{0}{1} is not an arrangement of {0} neighbours")]
    Letter(usize, char),
    /// Hensel's letters were used with the von Neumann neighbourhood.
    #[error("letters after a count are supported only with six or eight neighbours")]
    LettersNeedMoore,
    /// A character is out of place.
    #[error("unexpected {0:?}")]
    Unexpected(char),
    /// The parts are missing, repeated or too many.
    #[error(
        "expected birth and survival counts, as in B3/S23, or survival/birth/states, as in 345/2/4"
    )]
    Shape,
    /// The number of states is out of range.
    #[error("the number of states must be from 2 to 256")]
    States,
    /// A rule of more than two states has B0.
    #[error("birth on 0 neighbours is supported only with two states")]
    B0WithStates,
    /// A `MAP` has the wrong length, or is not base64.
    #[error("MAP needs 86, 22 or 6 characters of base64")]
    Map,
    /// The part after the colon is wrong, for the reason given.
    #[error("{0}")]
    Board(&'static str),
    /// The number after `W` is odd or too large.
    #[error("Wolfram's rules have even numbers from 0 to 254")]
    Wolfram,
    /// History, Super or Investigator follows a rule that cannot have marks.
    #[error(
        "History, Super and Investigator follow a two-state rule such as B3/S23, with B0 only beside S8"
    )]
    Unmarkable,
    /// A Larger than Life rule is wrong, for the reason given.
    #[error("{0}")]
    Ranged(&'static str),
    /// The rule's file is faulty.
    #[doc(hidden)]
    #[error(transparent)]
    File(Box<FileError>),
    /// The notation is that of a family that Petri does not run.
    #[doc(hidden)]
    #[error(transparent)]
    Unsupported(Unsupported),
}

/// What is wrong with a rule file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Unreadable(String),
    #[error("too large: the limit is {0}")]
    TooLarge(&'static str),
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("it has no @TABLE or @TREE")]
    NoTransitions,
    #[error("it turns empty space into state {0}, which has no meaning on an endless grid")]
    EmptySpaceLives(State),
    #[error("{0:?} is neither a state nor a variable defined above")]
    UnknownWord(String),
    #[error("state {state} does not exist in a rule of {states} states")]
    State { state: usize, states: u16 },
    #[error("the symmetry {0:?} does not exist for this neighborhood")]
    Symmetry(String),
    #[error("expected {wanted} entries, found {found}")]
    Entries { wanted: usize, found: usize },
    #[error("the new state {0} is a variable that is not among the inputs")]
    FreeOutput(String),
    #[error("node {0} is not defined above this line")]
    UndefinedNode(usize),
    #[error("node {0} is not of the level below this one")]
    WrongLevel(usize),
    #[error("{declared} nodes declared, {found} found")]
    NodeCount { declared: usize, found: usize },
}

/// A fault in a rule file, with the file and the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    origin: String,
    line: Option<usize>,
    fault: Fault,
}

impl FileError {
    /// Makes the error for a rule file that exists but cannot be read.
    pub fn unreadable(origin: &str, cause: &str) -> RuleError {
        Self::at(origin, None, Fault::Unreadable(cause.to_owned()))
    }

    pub(super) fn at(origin: &str, line: Option<usize>, fault: Fault) -> RuleError {
        RuleError::File(Box::new(Self {
            origin: sanitize(origin),
            line,
            fault,
        }))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fault = &self.fault;
        match (&*self.origin, self.line) {
            ("", None) => write!(out, "{fault}"),
            ("", Some(line)) => write!(out, "line {line}: {fault}"),
            (origin, None) => write!(out, "{origin}: {fault}"),
            (origin, Some(line)) => write!(out, "{origin}:{line}: {fault}"),
        }
    }
}

impl std::error::Error for FileError {}
