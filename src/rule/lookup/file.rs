//! The text of a rule file, its sections, and what can be wrong with it.

use std::fmt;
use std::sync::Arc;

use crate::rule::set::is_name;
use crate::rule::{Rule, RuleError, RuleSet, State, quoted};

/// The most text that a rule file may hold: 16 MiB.
pub const MAX_RULE_FILE_BYTES: usize = 16 << 20;

const SIGNATURE: &str = "@RULE";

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
    /// For a file that is there and cannot be read.
    pub fn unreadable(origin: &str, cause: &str) -> RuleError {
        Self::at(origin, None, Fault::Unreadable(cause.to_owned()))
    }

    fn at(origin: &str, line: Option<usize>, fault: Fault) -> RuleError {
        RuleError::File(Box::new(Self {
            origin: quoted(origin, usize::MAX),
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

/// The text of a rule file, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFile {
    name: String,
    /// Where it is, for messages. It may be empty.
    origin: String,
    /// What follows the `@RULE` line, and the number of its first line in the origin.
    body: Arc<str>,
    first_line: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SectionKind {
    Table,
    Tree,
    Colours,
    Names,
    Other,
}

/// From a line that starts with `@` up to the next.
pub(super) struct Section<'a> {
    pub(super) file: &'a RuleFile,
    pub(super) kind: SectionKind,
    pub(super) text: &'a str,
    first_line: usize,
}

impl RuleFile {
    /// The file in some text that starts `@RULE name`, such as a forum's, or [`Rule::source`].
    ///
    /// # Errors
    /// If it does not start so, or is too large.
    pub fn from_text(text: &str) -> Result<Self, RuleError> {
        Self::below(0, text)
    }

    /// As [`from_text`](Self::from_text), for text with so many lines above it in its file.
    pub(crate) fn below(lines_above: usize, text: &str) -> Result<Self, RuleError> {
        let fail = |fault| FileError::at("", Some(lines_above + 1), fault);
        if text.len() > MAX_RULE_FILE_BYTES {
            return Err(fail(Fault::TooLarge("16 MiB for a rule file")));
        }
        let name = without_lead(text)
            .strip_prefix(SIGNATURE)
            .and_then(|rest| rest.lines().next()?.split_whitespace().next())
            .filter(|name| is_name(name))
            .ok_or_else(|| fail(Fault::Expected("@RULE and the rule's name")))?;
        let mut file = Self::named(name, "", text);
        file.first_line += lines_above;
        Ok(file)
    }

    /// A file that was found under that name, whatever it calls itself. `origin` tells the user
    /// where it is.
    pub fn named(name: &str, origin: &str, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut body = without_lead(&text);
        if body.starts_with(SIGNATURE) {
            body = body.split_once('\n').map_or("", |(_, rest)| rest);
        }
        let first_line = 1 + text[..text.len() - body.len()].matches('\n').count();
        // A forum post may go on with a second rule.
        let end = body.find("\n@RULE").unwrap_or(body.len());
        Self {
            name: name.to_owned(),
            origin: origin.to_owned(),
            body: body[..end].trim_end().into(),
            first_line,
        }
    }

    /// Whether the text starts as a rule file does.
    pub fn is_start_of(text: &str) -> bool {
        without_lead(text).starts_with(SIGNATURE)
    }

    /// The name of the file that holds the rule of that name.
    pub fn file_name(rule_name: &str) -> String {
        format!("{}.rule", rule_name.replace(['/', '\\'], "_"))
    }

    /// The name of its rule.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rule that its name stands for once it is installed.
    ///
    /// # Errors
    /// If the file is faulty.
    pub fn rule(&self) -> Result<Rule, RuleError> {
        RuleSet::default()
            .with_files([self.clone()])
            .parse(&self.name)
    }

    pub(super) fn body(&self) -> &str {
        &self.body
    }

    /// Whether it has a table or a tree. Without one it gives only colours and names.
    pub fn has_transitions(&self) -> bool {
        self.transitions().is_some()
    }

    pub(in crate::rule) fn lacks_transitions(&self) -> RuleError {
        FileError::at(&self.origin, None, Fault::NoTransitions)
    }

    pub(super) fn transitions(&self) -> Option<Section<'_>> {
        self.sections()
            .find(|section| matches!(section.kind, SectionKind::Table | SectionKind::Tree))
    }

    pub(super) fn last_section(&self, kind: SectionKind) -> Option<Section<'_>> {
        self.sections()
            .filter(|section| section.kind == kind)
            .last()
    }

    fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        let (mut rest, mut line) = (self.body(), self.first_line);
        std::iter::from_fn(move || {
            let end = rest.find("\n@").map_or(rest.len(), |at| at + 1);
            let (text, later) = rest.split_at(end);
            let kind = match text.split(char::is_whitespace).next() {
                Some("@TABLE") => SectionKind::Table,
                Some("@TREE") => SectionKind::Tree,
                Some("@COLORS") => SectionKind::Colours,
                Some("@NAMES") => SectionKind::Names,
                _ => SectionKind::Other,
            };
            let section = Section {
                file: self,
                kind,
                text,
                first_line: line,
            };
            rest = later;
            line += text.matches('\n').count();
            (!text.is_empty()).then_some(section)
        })
    }
}

fn without_lead(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

impl<'a> Section<'a> {
    /// The lines under the heading, numbered from 1.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.text.lines().enumerate().skip(1)
    }

    /// As [`lines`](Self::lines), without comments and empty lines.
    pub(super) fn statements(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.lines()
            .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()))
            .filter(|(_, line)| !line.is_empty())
    }

    /// For a line of this section. The heading is line 0.
    pub(super) fn error(&self, line: usize, fault: Fault) -> RuleError {
        FileError::at(&self.file.origin, Some(self.first_line + line), fault)
    }
}

/// The number of states that a table or tree declares.
pub(super) fn state_count(text: &str) -> Result<u16, Fault> {
    let states = text.trim().parse().ok();
    states
        .filter(|states| (2..=256).contains(states))
        .ok_or(Fault::Expected("a number of states from 2 to 256"))
}
