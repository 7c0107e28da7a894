//! A seed is all that a pattern file holds: the cells, the words about them, and the file's layout.

use super::{Origins, Style};
use crate::pattern::Snapshot;
use crate::quote::sanitize;

/// A pattern as it is kept in a file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Seed {
    /// The cells, the rule and the generation.
    pub snapshot: Snapshot,
    /// The name, the author and the comments.
    pub about: About,
    /// How the file is laid out.
    pub style: Style,
}

impl Seed {
    /// Makes a seed that has no name and will be written as RLE.
    pub fn new(snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            ..Self::default()
        }
    }
}

/// The words that go with a pattern. Empty ones are not written.
#[derive(Clone, Debug, Default, Eq)]
#[non_exhaustive]
pub struct About {
    /// The pattern's name.
    pub name: String,
    /// The person who made or found the pattern.
    pub author: String,
    /// The comments, which may have any number of lines.
    pub comments: String,
    /// The cells from which LifeViewer's commands in the comments are measured, if any are.
    #[doc(hidden)]
    pub origins: Option<Origins>,
}

/// Only the words are compared, since they are all that a caller can see.
impl PartialEq for About {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.author == other.author && self.comments == other.comments
    }
}

impl About {
    /// Adds a comment from a format with only one kind of comment, where `Name:` and `Author:`
    /// label those two.
    pub(super) fn add_labelled(&mut self, line: &str) {
        match (
            line.trim_start().strip_prefix("Name:"),
            line.trim_start().strip_prefix("Author:"),
        ) {
            (Some(name), _) if self.name.is_empty() => self.set_name(name),
            (_, Some(author)) if self.author.is_empty() => self.set_author(author),
            _ => self.add_comment(line),
        }
    }

    /// Sets the name. If there is one already, the new name is kept as a comment.
    pub(super) fn set_name(&mut self, name: &str) {
        if self.name.is_empty() {
            self.name = sanitize(name.trim())
        } else {
            self.add_comment(name)
        }
    }

    pub(super) fn set_author(&mut self, author: &str) {
        if self.author.is_empty() {
            self.author = sanitize(author.trim())
        } else {
            self.add_comment(author)
        }
    }

    pub(super) fn add_comment(&mut self, line: &str) {
        if !self.comments.is_empty() {
            self.comments.push('\n');
        }
        self.comments
            .push_str(&sanitize(line.strip_prefix(' ').unwrap_or(line).trim_end()));
    }

    /// Writes the name, the author and each line of the comments, each after its own prefix.
    pub(super) fn write(&self, out: &mut String, [name, author, comment]: [&str; 3]) {
        let labelled = [(name, &*self.name), (author, &self.author)]
            .into_iter()
            .filter(|(_, text)| !text.is_empty());
        for (prefix, text) in labelled.chain(self.comments.lines().map(|line| (comment, line))) {
            out.push_str(format!("{prefix}{}", sanitize(text)).trim_end());
            out.push('\n');
        }
    }
}
