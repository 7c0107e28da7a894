//! This file holds the text of a rule file, and splits it into its sections.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use memchr::memmem;

use crate::quote::sanitize;
use crate::rule::error::{Fault, FileError, RuleError};

/// The most text that a rule file may hold: 16 MiB.
pub const MAX_RULE_FILE_BYTES: usize = 16 << 20;

const SIGNATURE: &str = "@RULE";

/// The place of a rule file on disk, with its time and length just before it was read. The window
/// uses these to notice that the file has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskFile {
    /// The name of the rule that the file was read for.
    pub name: String,
    /// The file's path, which does not depend on the current folder.
    pub path: PathBuf,
    /// The time of the file's last change, if the system keeps one.
    pub modified: Option<SystemTime>,
    /// The file's length in bytes.
    pub length: u64,
}

/// The text of a rule file, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleFile {
    name: String,
    /// The file's location as error messages give it. It may be empty.
    origin: String,
    /// The text after the `@RULE` line. `first_line` is the line of the original file on which it
    /// starts.
    body: Arc<str>,
    first_line: usize,
    pub(in crate::rule) on_disk: Option<DiskFile>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SectionKind {
    Table,
    Tree,
    Colours,
    Names,
    Icons,
    Other,
}

/// The part of a rule file from one line that starts with `@` up to the next such line.
pub(super) struct Section<'a> {
    pub(super) file: &'a RuleFile,
    pub(super) kind: SectionKind,
    pub(super) text: &'a str,
    first_line: usize,
}

impl RuleFile {
    /// The extensions of rule files, in the order in which they are tried. The last two come from
    /// older versions of Golly, whose files hold only the body of a `@TABLE` or `@TREE` section.
    pub const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

    /// Reads a rule file from text that starts with `@RULE name`, such as a forum post or
    /// [`Rule::source`](crate::Rule::source).
    ///
    /// # Errors
    /// Fails if the text starts in another way, or is too large.
    pub fn from_text(text: &str) -> Result<Self, RuleError> {
        Self::below(0, text)
    }

    /// Does what [`from_text`](Self::from_text) does, for text that has `lines_above` lines above
    /// it in its file, so that errors give the right line.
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

    /// Makes the rule file that was found under `name`, whatever its `@RULE` line says. `origin`
    /// tells the user where the file is.
    pub fn named(name: &str, origin: &str, text: &str) -> Self {
        let text: Cow<str> = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n").into()
        } else {
            text.into()
        };
        let mut body = without_lead(&text);
        if body.starts_with(SIGNATURE) {
            body = body.split_once('\n').map_or("", |(_, rest)| rest);
        }
        let first_line = 1 + text[..text.len() - body.len()].matches('\n').count();
        // A forum post may go on with a second rule.
        let end = memmem::find(body.as_bytes(), b"\n@RULE").unwrap_or(body.len());
        Self {
            name: name.to_owned(),
            origin: origin.to_owned(),
            body: body[..end].trim_end().into(),
            first_line,
            on_disk: None,
        }
    }

    /// Does what [`named`](Self::named) does, for a file that has one of the
    /// [`EXTENSIONS`](Self::EXTENSIONS). A bare table or tree is given its heading.
    pub fn with_extension(extension: &str, name: &str, origin: &str, text: &str) -> Self {
        let mut file = Self::named(name, origin, text);
        if matches!(extension, "table" | "tree") && !file.has_transitions() {
            file.body = format!("@{}\n{}", extension.to_uppercase(), file.body).into();
            file.first_line -= 1;
        }
        file
    }

    /// Records where on disk the file was read, so that its rule remembers the place.
    pub fn found_at(self, place: DiskFile) -> Self {
        Self {
            on_disk: Some(place),
            ..self
        }
    }

    /// Whether the text starts as a rule file does.
    pub fn is_start_of(text: &str) -> bool {
        without_lead(text).starts_with(SIGNATURE)
    }

    /// Returns the name of the file that would hold the named rule.
    pub fn file_name(rule_name: &str) -> String {
        format!("{}.rule", rule_name.replace(['/', '\\'], "_"))
    }

    /// Returns the name of the rule that the file defines.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn body(&self) -> &str {
        &self.body
    }

    /// Whether the file has a table or a tree. A file with neither gives only the looks.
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
            let end = memmem::find(rest.as_bytes(), b"\n@").map_or(rest.len(), |at| at + 1);
            let (text, later) = rest.split_at(end);
            let kind = match text.split(char::is_whitespace).next() {
                Some("@TABLE") => SectionKind::Table,
                Some("@TREE") => SectionKind::Tree,
                Some("@COLORS") => SectionKind::Colours,
                Some("@NAMES") => SectionKind::Names,
                Some("@ICONS") => SectionKind::Icons,
                _ => SectionKind::Other,
            };
            let section = Section {
                file: self,
                kind,
                text,
                first_line: line,
            };
            rest = later;
            line += memchr::memchr_iter(b'\n', text.as_bytes()).count();
            (!text.is_empty()).then_some(section)
        })
    }
}

fn without_lead(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

impl<'a> Section<'a> {
    /// Returns the lines under the section's heading, numbered from 1.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.text.lines().enumerate().skip(1)
    }

    /// Returns the same [`lines`](Self::lines) without their comments, and skips any that are then
    /// empty.
    pub(super) fn statements(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.lines()
            .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()))
            .filter(|(_, line)| !line.is_empty())
    }

    /// Returns the number in the file of a line of this section, where the heading is line 0.
    pub(super) fn line_in_file(&self, line: usize) -> usize {
        (self.first_line + line).max(1)
    }

    /// Makes the error for a fault on a line of this section.
    pub(super) fn error(&self, line: usize, fault: Fault) -> RuleError {
        FileError::at(&self.file.origin, Some(self.line_in_file(line)), fault)
    }
}

/// Reads the number of states that a table or tree declares.
pub(super) fn state_count(text: &str) -> Result<u16, Fault> {
    let states = text.trim().parse().ok();
    states
        .filter(|states| (2..=256).contains(states))
        .ok_or(Fault::Expected("a number of states from 2 to 256"))
}

/// Whether the text is fit to be a rule's name, which must stand in a pattern's header and name a
/// file.
pub(in crate::rule) fn is_name(name: &str) -> bool {
    const MAX_BYTES: usize = 250;
    (1..=MAX_BYTES).contains(&name.len())
        && !name.contains(|c: char| c.is_whitespace() || c == ':')
        && sanitize(name) == name
}
