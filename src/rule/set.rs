//! This file finds a rule by its name among rule files.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::lookup::is_name;
use super::parse::{notation, spelled_out, split_board, with_board};
use super::{Family, LookupRule, Preset, Rule, RuleError, RuleFile};

const BUILT_IN: [(&str, &str); 2] = [
    (
        "WireWorld",
        include_str!("../../assets/rules/WireWorld.rule"),
    ),
    (
        "Langtons-Ant",
        include_str!("../../assets/rules/Langtons-Ant.rule"),
    ),
];

/// A place where rule files may be. The library reads no disk, so folders come from the program.
pub trait RuleSource: fmt::Debug + Send + Sync + RefUnwindSafe {
    /// Returns the file for the named rule, if this place has one.
    ///
    /// # Errors
    /// Fails if the file exists but cannot be read.
    fn find(&self, name: &str) -> Result<Option<RuleFile>, RuleError>;
}

impl RuleSource for Vec<RuleFile> {
    fn find(&self, name: &str) -> Result<Option<RuleFile>, RuleError> {
        let wanted = RuleFile::file_name(name);
        let is_wanted = |file: &&RuleFile| RuleFile::file_name(file.name()) == wanted;
        Ok(self.iter().find(is_wanted).cloned())
    }
}

/// The places to look for rule files, in order. The built-in files come after them all.
#[derive(Clone, Debug, Default)]
pub struct RuleSet {
    /// The files that came along with a pattern.
    own: Arc<Vec<RuleFile>>,
    sources: Vec<Arc<dyn RuleSource>>,
}

impl RuleSet {
    /// Returns the names of the rule files that are built in.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// Adds files that came along with a pattern. They are searched before all others, and a rule
    /// from one of them is saved along with its pattern.
    pub fn with_files(&self, files: impl IntoIterator<Item = RuleFile>) -> Self {
        Self {
            own: Arc::new(files.into_iter().chain(self.own.iter().cloned()).collect()),
            sources: self.sources.clone(),
        }
    }

    /// Adds a place to look, which is searched after the places already in the set.
    pub fn then(mut self, source: impl RuleSource + 'static) -> Self {
        self.sources.push(Arc::new(source));
        self
    }

    /// Reads a rule from its notation or its name, with any board. A rule file is the last meaning
    /// that is tried.
    ///
    /// # Errors
    /// Fails if the text is not a rule, or if the rule's file is faulty.
    pub fn parse(&self, text: &str) -> Result<Rule, RuleError> {
        let (name, board) = split_board(text);
        let name = name.trim();
        let unknown = match notation(text) {
            Ok(rule) if !self.hides_preset(name) => return Ok(rule),
            Err(error @ (RuleError::Empty | RuleError::TooLong)) => return Err(error),
            Ok(_) => RuleError::UnknownName,
            Err(error) => error,
        };
        let rule = match self.find(name)? {
            Some(rule) => rule,
            None => self.find(spelled_out(name))?.ok_or(unknown)?,
        };
        with_board(Family::Lookup(rule), board.map(str::trim))
    }

    /// Does what [`parse`](Self::parse) does, except that a name with no file gives a rule that
    /// cannot run.
    ///
    /// # Errors
    /// Fails if the notation is wrong, or if the rule's file is faulty.
    pub fn parse_or_missing(&self, text: &str) -> Result<Rule, RuleError> {
        let (name, board) = split_board(text);
        match self.parse(text) {
            Err(RuleError::UnknownName) if is_name(name.trim()) => with_board(
                Family::Missing(name.trim().to_owned()),
                board.map(str::trim),
            ),
            outcome => outcome,
        }
    }

    /// Whether a pattern's own rule file takes the name of a preset. Golly knows no preset but
    /// Life, so a pattern that brings `@RULE Maze` does not mean Petri's Maze.
    fn hides_preset(&self, name: &str) -> bool {
        self.own
            .iter()
            .any(|file| file.name() == name && file.has_transitions())
            && Preset::named(name).is_some_and(|preset| !preset.rule().is_life())
    }

    fn find(&self, name: &str) -> Result<Option<LookupRule>, RuleError> {
        if !is_name(name) {
            return Ok(None);
        }
        let mut looks_only = Vec::new();
        for (place, found) in self.files_named(name).enumerate() {
            let Some(file) = found? else { continue };
            if !file.has_transitions() {
                looks_only.push(file);
                continue;
            }
            let shared = match name.rsplit_once('-') {
                Some((family, _)) => {
                    let shared_name = format!("{family}-shared");
                    let mut files = self.files_named(&shared_name);
                    files.find_map(Result::transpose).transpose()?
                }
                None => None,
            };
            let mut rule = LookupRule::read(name, &file, &looks_only, shared.as_ref())?;
            rule.travels = place == 0 && file.on_disk.is_none();
            return Ok(Some(rule));
        }
        match looks_only.first() {
            Some(file) => Err(file.lacks_transitions()),
            None => Ok(None),
        }
    }

    /// Returns each place's file for the named rule, starting with the pattern's own files.
    fn files_named(&self, name: &str) -> impl Iterator<Item = Result<Option<RuleFile>, RuleError>> {
        let built_in = std::iter::once_with(move || {
            let mut files = BUILT_IN.into_iter();
            let file = files.find(|(known, _)| *known == name);
            Ok(file.map(|(known, text)| RuleFile::named(known, "built in", text)))
        });
        std::iter::once(self.own.find(name))
            .chain(self.sources.iter().map(move |source| source.find(name)))
            .chain(built_in)
    }
}

impl RuleFile {
    /// Returns the rule that the file's name would stand for once the file is installed.
    ///
    /// # Errors
    /// Fails if the file is faulty.
    pub fn rule(&self) -> Result<Rule, RuleError> {
        RuleSet::default()
            .with_files([self.clone()])
            .parse(self.name())
    }
}

/// A `RuleSource` cannot be compared, so only the files that came with a pattern are.
impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        self.own == other.own
    }
}
