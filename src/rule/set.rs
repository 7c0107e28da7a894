//! Finding a rule by its name, among rule files.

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
    /// The file for the rule of that name.
    ///
    /// # Errors
    /// If it is there and cannot be read.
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
    /// The names of the rule files that are built in.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// With files that came along with a pattern. They come before all others, and a rule from one
    /// is saved along with its pattern.
    pub fn with_files(&self, files: impl IntoIterator<Item = RuleFile>) -> Self {
        Self {
            own: Arc::new(files.into_iter().chain(self.own.iter().cloned()).collect()),
            sources: self.sources.clone(),
        }
    }

    /// With one more place to look, after the others.
    pub fn then(mut self, source: impl RuleSource + 'static) -> Self {
        self.sources.push(Arc::new(source));
        self
    }

    /// The rule for some notation or name, with any board. A rule file is the last meaning tried.
    ///
    /// # Errors
    /// If it is no rule, or its file is faulty.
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

    /// As [`parse`](Self::parse), but a name with no file gives a rule that cannot run.
    ///
    /// # Errors
    /// As for `parse`.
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

    /// Golly knows no nickname but Life, so a pattern's own `@RULE Maze` is not Petri's Maze.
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

    /// What each place has, starting with the pattern's own files.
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
    /// The rule that its name stands for once it is installed.
    ///
    /// # Errors
    /// If the file is faulty.
    pub fn rule(&self) -> Result<Rule, RuleError> {
        RuleSet::default()
            .with_files([self.clone()])
            .parse(self.name())
    }
}

/// Places cannot be compared, so only the files that are at hand are.
impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        self.own == other.own
    }
}
