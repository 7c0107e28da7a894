//! The jobs that find and install rule files.

use std::path::Path;

use petri::internal::{RuleFile, RuleKind, RuleSet};
use petri::{Hints, Reading, RuleError};

use crate::app::editor::Outcome;
use crate::storage::rules::{self, Folder};
use crate::storage::wording::{display_path, plain_cause};

/// The window keeps marks, and shows a pattern even if its rule is missing.
pub fn for_the_window(hints: &Hints) -> Hints {
    let mut hints = hints.clone();
    hints.keeps_marks = true;
    hints.allows_missing_rule = true;
    hints
}

/// Adds a note that says which file a missing rule needs, and where to put it.
pub fn explain_missing(reading: &mut Reading) {
    let rule = reading.seed.snapshot.rule().on(None);
    if rule.kind() == RuleKind::Missing {
        let advice = rules::advice_for_missing(&rule.to_string());
        let note = format!(
            "the rule {rule} is not known, so this cannot be run yet; {advice}, or paste its text"
        );
        reading.notes.push(note);
    }
}

/// `pattern` is the document's file, beside which rule files are sought too.
pub fn find(name: &str, own_folder: &Path, pattern: Option<&Path>) -> Outcome {
    let places = rules::with_usual_places(&RuleSet::default(), pattern);
    match places.then(Folder(own_folder.to_owned())).parse(name) {
        Ok(rule) => Outcome::RuleFound(rule),
        Err(RuleError::UnknownName) => {
            let name = name.split(':').next().unwrap_or(name).trim();
            let advice = rules::advice_for_missing(name);
            Outcome::failed(format!("That rule is not known; {advice}."))
        }
        Err(error) => Outcome::failed(format!("That rule cannot be used: {error}.")),
    }
}

/// Checks pasted `@RULE` text, and saves it where it will be found from now on.
pub fn install(text: &str, folder: &Path) -> Outcome {
    let checked = RuleFile::from_text(text).and_then(|file| Ok((file.rule()?, file)));
    let (rule, file) = match checked {
        Ok(checked) => checked,
        Err(error) => return Outcome::failed(format!("That rule cannot be used: {error}.")),
    };
    let news = match rules::install(folder, file.name(), text) {
        Ok(path) => format!("The rule is installed as {}.", display_path(&path)),
        Err(error) => format!(
            "The rule could not be installed for later: {}.",
            plain_cause(&error)
        ),
    };
    Outcome::RuleInstalled(rule, news)
}
