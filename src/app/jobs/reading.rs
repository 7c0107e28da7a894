//! These jobs read patterns from files and the clipboard, read work from recovery, and check
//! whether files have changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use petri::internal::{RuleFile, ScriptLanguage};
use petri::{Control, Hints, Reading};

use super::input::{Input, NO_TEXT, Offer, Placing, Retry, ZipMembers, copied_file};
use super::kind::OnQuit;
use super::rules::{self, NewRule, RuleLook};
use super::{Failure, JobKind, Link, Work};
use crate::storage::open::{self, OpenError};
use crate::storage::recovery::{self, RecoveryError};
use crate::storage::source::Source;
use crate::storage::user::{self, Fingerprint};
use crate::storage::wording::{display_name, display_path};
use crate::storage::{haul, rule_file};

/// A pasted text that is longer than this is not kept for reading again, because it would go into
/// every autosave.
const MAX_KEPT_TEXT: usize = 64 << 10;
/// A longer pasted script is not offered for running, since nobody could look it over first.
const MAX_PASTED_SCRIPT: usize = 4 << 20;

impl JobKind {
    pub const OPENING: Self = Self::named("opening").shown_as("Opening");
    pub const PASTING: Self = Self::named("pasting").shown_as("Pasting");
    pub const CHECKING_FILES: Self = Self::named("checking files").on_quit(OnQuit::Wait);
}

/// Reads a pattern, or a rule file, for a new tab or for pasting.
#[derive(Clone, Debug)]
pub struct LoadJob {
    pub input: Input,
    pub placing: Placing,
    /// The text that was last copied from this window, which need not be read again.
    pub own_text: Option<Arc<str>>,
    /// The folder in which text that turns out to be a rule file is installed.
    pub rules_folder: PathBuf,
}

#[derive(Clone, Debug)]
pub enum LoadAnswer {
    Pattern(Loaded, Placing),
    /// The clipboard holds what was last copied from this window.
    OwnClipboard(Placing),
    Zip(ZipMembers),
    Rule(NewRule),
    /// The file holds the results of a soup search.
    Haul(PathBuf),
}

/// A pattern that has been read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub reading: Reading,
    pub hints: Hints,
    /// Where the pattern came from, or `None` for a text that is too long to keep.
    pub source: Option<Source>,
}

impl Work for LoadJob {
    type Answer = LoadAnswer;

    fn kind(&self) -> JobKind {
        match self.placing {
            Placing::NewTab => JobKind::OPENING,
            Placing::Paste | Placing::InPlace | Placing::Stamp => JobKind::PASTING,
        }
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, link: &Link<'_>) -> Result<LoadAnswer, Failure> {
        let (placing, own_text, control) = (self.placing, self.own_text.as_deref(), link.control);
        let (source, hints) = match self.input {
            Input::File(path, hints) => (file(path), hints),
            Input::Text(text, hints) => (Source::Text(text), hints),
            Input::Clipboard => match (link.clipboard)() {
                text if own_text.is_some() && (text.is_none() || text.as_deref() == own_text) => {
                    return Ok(LoadAnswer::OwnClipboard(placing));
                }
                None => return Err(Failure::new(NO_TEXT)),
                Some(text) => match copied_file(&text) {
                    Some(path) => (file(path), Hints::default()),
                    None => (Source::Text(Arc::from(text)), Hints::default()),
                },
            },
        };
        if let Source::Text(text) = &source
            && RuleFile::is_start_of(text)
        {
            return rules::install(text, &self.rules_folder).map(LoadAnswer::Rule);
        }
        if let Some(path) = source.path().filter(|path| rule_file::is_rule_file(path)) {
            return rules::open(path).map(LoadAnswer::Rule);
        }
        match read(&source, &hints, control) {
            Ok(reading) => {
                // The bounds are computed and cached here, so that the window need not wait for
                // them.
                reading.seed.snapshot.pattern().bounds();
                let is_long = matches!(&source, Source::Text(text) if text.len() > MAX_KEPT_TEXT);
                let loaded = Loaded {
                    reading,
                    hints,
                    source: (!is_long).then_some(source),
                };
                Ok(LoadAnswer::Pattern(loaded, placing))
            }
            Err(error) => refusal(&error, &source, &hints, placing),
        }
    }
}

/// Returns the source for a file that is about to be read. The fingerprint is taken first, so that
/// a change during the reading counts as a change.
pub(super) fn file(path: PathBuf) -> Source {
    let fingerprint = Fingerprint::of(&path);
    Source::File(path, fingerprint)
}

pub(super) fn read(
    source: &Source,
    hints: &Hints,
    control: &Control,
) -> Result<Reading, OpenError> {
    let hints = rules::for_the_window(hints);
    let mut reading = match source {
        Source::File(path, _) => open::open(path, &hints, control)?,
        Source::Text(text) => open::read(text.as_bytes(), text.len(), &hints, control)?,
    };
    rules::explain_missing(&mut reading);
    Ok(reading)
}

fn is_haul(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        && haul::read(path).is_ok()
}

/// Turns an error into a failure that has a button for each other way to read the source. A zip of
/// several patterns becomes a choice of its members instead.
fn refusal(
    error: &OpenError,
    source: &Source,
    hints: &Hints,
    placing: Placing,
) -> Result<LoadAnswer, Failure> {
    let name = source.path().map_or("clipboard".to_owned(), display_name);
    if let (OpenError::Script(language), Some(path)) = (error, source.path()) {
        let language = language.name();
        let news = format!(
            "{name} is a {language} script, not a pattern. A script can do whatever you can, \
             so run only one that you trust."
        );
        let run = Offer {
            label: "Run the script".to_owned(),
            retry: Retry::RunScript(path.to_owned()),
        };
        return Err(Failure {
            message: news,
            offers: vec![run],
        });
    }
    if let Source::Text(text) = source
        && text.len() <= MAX_PASTED_SCRIPT
        && let Some(language) = ScriptLanguage::of_text(&text.replace('\r', "\n"))
    {
        let show = Offer {
            label: "Run it…".to_owned(),
            retry: Retry::ShowScript(language, text.clone()),
        };
        return Err(Failure {
            message: format!("That is a {} script, not a pattern.", language.name()),
            offers: vec![show],
        });
    }
    if let Some(path) = source.path().filter(|path| is_haul(path)) {
        return Ok(LoadAnswer::Haul(path.to_owned()));
    }
    let mut offers = Vec::new();
    for other in error.alternatives() {
        let input = Input::rereading(source, other.hints.clone());
        let label = match other.hints.member {
            Some(_) => other.label.clone(),
            None => format!("Read with {}", other.label),
        };
        let retry = Retry::Load(input, placing);
        offers.push(Offer { label, retry });
    }
    if error
        .alternatives()
        .iter()
        .any(|other| other.hints.member != hints.member)
    {
        return Ok(LoadAnswer::Zip(ZipMembers {
            zip_name: name,
            members: offers,
        }));
    }
    if matches!(error, OpenError::Content(error) if error.is_about_text()) {
        let input = Input::rereading(source, hints.clone());
        offers.push(Offer {
            label: "Open as…".to_owned(),
            retry: Retry::OpenAs(input),
        });
    }
    Err(Failure {
        message: error.in_file(&name),
        offers,
    })
}

/// Reads the unsaved work in a recovery file.
#[derive(Clone, Debug)]
pub struct RecoverJob(pub PathBuf);

#[derive(Clone, Debug)]
pub enum Recovery {
    Whole {
        slot: PathBuf,
        work: recovery::Work,
        /// The work's source file as it reads now, which tells its format and style.
        reading: Option<Reading>,
    },
    /// The recovery file could not be read. If it is damaged, it has been set aside.
    Unreadable {
        slot: PathBuf,
        is_damaged: bool,
        message: String,
    },
}

impl Work for RecoverJob {
    type Answer = Recovery;

    fn kind(&self) -> JobKind {
        JobKind::OPENING
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, link: &Link<'_>) -> Result<Recovery, Failure> {
        let (slot, control) = (self.0, link.control);
        let error = match recovery::read(&slot) {
            Ok(mut work) => {
                let source = work.source.as_ref();
                let reading =
                    source.and_then(|source| read(source, &Hints::default(), control).ok());
                // Saving must not replace a file that cannot be read, such as a zip of several
                // patterns.
                if reading.is_none() && source.and_then(Source::path).is_some_and(Path::exists) {
                    work.source = None;
                }
                return Ok(Recovery::Whole {
                    slot,
                    work,
                    reading,
                });
            }
            Err(error) => error,
        };
        let is_damaged = matches!(error, RecoveryError::Damaged);
        let aside = is_damaged.then(|| user::set_aside(&slot).ok()).flatten();
        let kept = display_path(aside.as_ref().unwrap_or(&slot));
        Ok(Recovery::Unreadable {
            slot,
            is_damaged,
            message: format!(
                "Unsaved work could not be brought back: {error}. It is kept as {kept}."
            ),
        })
    }
}

/// Checks whether files are still as they were last seen.
#[derive(Clone, Debug)]
pub struct CheckFilesJob {
    pub patterns: Vec<Sighting>,
    pub rules: Vec<RuleLook>,
}

/// A file as it was found at some moment. It has no fingerprint if it was not there.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub path: PathBuf,
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Clone, Debug)]
pub struct FileChanges {
    /// Each pattern file that has changed, as it was last seen and as it is now.
    pub patterns: Vec<[Sighting; 2]>,
    pub rules: Vec<RuleLook>,
}

impl Work for CheckFilesJob {
    type Answer = FileChanges;

    fn kind(&self) -> JobKind {
        JobKind::CHECKING_FILES
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, _: &Link<'_>) -> Result<FileChanges, Failure> {
        let change = |before: Sighting| {
            let now = Sighting {
                path: before.path.clone(),
                fingerprint: Fingerprint::of(&before.path),
            };
            (now != before).then_some([before, now])
        };
        let mut looks = self.rules;
        looks.iter_mut().for_each(rules::look_at);
        Ok(FileChanges {
            patterns: self.patterns.into_iter().filter_map(change).collect(),
            rules: looks,
        })
    }
}
