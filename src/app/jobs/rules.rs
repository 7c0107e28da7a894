//! This file finds, installs and watches rule files for the window's jobs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use petri::internal::{RuleFile, RuleSet};
use petri::{Hints, Preset, Reading, Rule, RuleError};

use super::input::{Offer, Retry};
use super::{Failure, JobKind, Link, Work};
use crate::storage::rule_file::{self, Watch};
use crate::storage::rules::{self, Folder};
use crate::storage::wording::{display_name, display_path, plain_cause};

/// Returns the hints with a missing rule allowed, because the window shows a pattern even if it
/// cannot run it.
pub fn for_the_window(hints: &Hints) -> Hints {
    let mut hints = hints.clone();
    hints.allows_missing_rule = true;
    hints
}

/// Adds a note that says which file a missing rule needs, and where to put it.
pub fn explain_missing(reading: &mut Reading) {
    let rule = reading.seed.snapshot.rule().on(None);
    if rule.is_missing() {
        let advice = rules::advice_for_missing(&rule.to_string());
        let note = format!(
            "the rule {rule} is not known, so this cannot be run yet; {advice}, or paste its text"
        );
        reading.notes.push(note);
    }
}

impl JobKind {
    pub const FINDING_RULE: Self = Self::named("finding rule").shown_as("Reading the rule");
}

/// Finds the rule of a name among the rule files, or suggests similar names.
#[derive(Clone, Debug)]
pub struct FindRuleJob {
    pub name: String,
    pub rules_folder: PathBuf,
    /// The document's file, beside which rule files are sought too.
    pub pattern: Option<PathBuf>,
}

impl Work for FindRuleJob {
    type Answer = Rule;

    fn kind(&self) -> JobKind {
        JobKind::FINDING_RULE
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, _: &Link<'_>) -> Result<Rule, Failure> {
        let (name, own_folder, pattern) =
            (&*self.name, &*self.rules_folder, self.pattern.as_deref());
        let places = rules::with_usual_places(&RuleSet::default(), pattern);
        let places = places.then(Folder(own_folder.to_owned()));
        let (stem, board) = name.split_at(name.find(':').unwrap_or(name.len()));
        let mut found = places.parse(name);
        let mut similar = Vec::new();
        if found == Err(RuleError::UnknownName) {
            similar = similar_names(stem, rules::names(own_folder, pattern));
            let mut alike = similar.iter().filter(|known| bare(known) == bare(stem));
            if let (Some(only), None) = (alike.next(), alike.next()) {
                found = places.parse(&format!("{only}{board}"));
            }
        }
        match found {
            Ok(rule) => Ok(rule),
            Err(RuleError::UnknownName) => {
                let advice = rules::advice_for_missing(stem.trim());
                let question = if similar.is_empty() {
                    ""
                } else {
                    " Or did you mean:"
                };
                let offer = |known: String| {
                    let retry = Retry::FindRule(format!("{known}{board}"));
                    Offer {
                        label: known,
                        retry,
                    }
                };
                let message = format!("That rule is not known; {advice}.{question}");
                let offers = similar.into_iter().map(offer).collect();
                Err(Failure { message, offers })
            }
            Err(error) => Err(Failure::new(format!("That rule cannot be used: {error}."))),
        }
    }
}

/// A rule whose file has just been opened or pasted.
#[derive(Clone, Debug)]
pub struct NewRule {
    pub rule: Rule,
    /// A sentence that says where the rule's file is.
    pub news: String,
}

/// What is known of the files of one rule that a tab uses.
#[derive(Clone, Debug)]
pub struct RuleLook {
    /// The rule, without its board.
    pub rule: Rule,
    /// The tab's file, beside which the rule's file may lie.
    pub pattern: Option<PathBuf>,
    pub watch: Option<Watch>,
    pub is_looked_up: bool,
    /// What the latest check of the files found.
    pub news: Option<RuleNews>,
}

#[derive(Clone, Debug)]
pub enum RuleNews {
    /// The file that the rule was read from has been edited, and now gives this rule.
    Edited(Rule),
    /// The rule's file can no longer be used, and the text says why.
    Broken(String),
    /// The tab's rule came from elsewhere, and a file of the same name gives this different rule.
    Differs(Rule),
}

/// Returns a name without capitals, spaces or punctuation, so that "Langton's ant" matches
/// "Langtons-Ant".
fn bare(name: &str) -> String {
    name.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

/// Returns the few names that are most like `name`, from the `known` rule files and the presets.
fn similar_names(name: &str, mut known: BTreeSet<String>) -> Vec<String> {
    const MAX_SUGGESTED: usize = 4;
    /// This is low enough to allow a slip of the fingers, or only the first half of a name.
    const LEAST_SIMILARITY: f64 = 0.85;
    for preset in Preset::all() {
        known.retain(|file| bare(file) != bare(preset.name()));
        known.insert(preset.name().to_owned());
    }
    let wanted = bare(name);
    let mut scored: Vec<(f64, String)> = known
        .into_iter()
        .map(|known| (strsim::jaro_winkler(&wanted, &bare(&known)), known))
        .filter(|(similarity, _)| *similarity >= LEAST_SIMILARITY)
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored
        .into_iter()
        .take(MAX_SUGGESTED)
        .map(|(_, name)| name)
        .collect()
}

/// Reads a rule file where it lies, so that later edits to it are followed.
pub fn open(path: &Path) -> Result<NewRule, Failure> {
    match rule_file::open(path) {
        Ok(rule) => Ok(NewRule {
            rule,
            news: format!("{} holds a rule.", display_name(path)),
        }),
        Err(error) => Err(Failure::new(format!("That rule cannot be used: {error}."))),
    }
}

/// Checks whether the rule's files have been edited, and puts what it finds in `look.news`.
pub fn look_at(look: &mut RuleLook) {
    if look.watch.is_none() && !look.is_looked_up {
        // A rule from recovery, or from inside a pattern's file, does not know where its file is.
        let places = rules::with_usual_places(&RuleSet::default(), look.pattern.as_deref());
        match places.parse(&look.rule.to_string()) {
            Ok(found) if found.is_copy_of(&look.rule) => look.watch = Watch::of(&found),
            Ok(found) if !found.disk_files().is_empty() => {
                look.news = Some(RuleNews::Differs(found))
            }
            _ => {}
        }
        look.is_looked_up = true;
    } else if let Some(watch) = &mut look.watch {
        look.news = watch.poll().map(|outcome| match outcome {
            Ok(rule) => RuleNews::Edited(rule),
            Err(fault) => RuleNews::Broken(fault.to_string()),
        });
    }
}

/// Checks pasted `@RULE` text, and saves it where it will be found from now on.
pub fn install(text: &str, folder: &Path) -> Result<NewRule, Failure> {
    let checked = RuleFile::from_text(text).and_then(|file| Ok((file.rule()?, file)));
    let (rule, file) = match checked {
        Ok(checked) => checked,
        Err(error) => return Err(Failure::new(format!("That rule cannot be used: {error}."))),
    };
    let news = match rules::install(folder, file.name(), text) {
        Ok(path) => format!("The rule is installed as {}.", display_path(&path)),
        Err(error) => format!(
            "The rule could not be installed for later: {}.",
            plain_cause(&error)
        ),
    };
    Ok(NewRule { rule, news })
}
