//! Finding the rule that a script names.
//!
//! A script can name the rules in its folders, and also the rules that came with its patterns.
//! Golly writes the latter to its temporary folder, so scripts expect `g.setrule(g.getrule())` to
//! work under any rule.

use petri::internal::{RuleSet, RuleSource};
use petri::{Rule, RuleError};

use super::{KnownRule, Session};
use crate::storage::rules::{self, Folder};

/// Returns a rule's name without its board.
fn name_in(text: &str) -> &str {
    text.split(':').next().unwrap_or_default().trim()
}

impl Session {
    /// Returns the script's own rule folders, which are searched before the usual places.
    pub fn rule_folders(&self) -> RuleSet {
        let own = self.moved_folders.get("rules");
        let own = own.unwrap_or(&self.folders.rules);
        let temporary = self.temporary.as_ref().map(|folder| folder.path());
        let folders = temporary.into_iter().chain([&**own, &*self.folder]);
        folders.fold(RuleSet::default(), |rules, folder| {
            rules.then(Folder(folder.to_owned()))
        })
    }

    fn find_in_folders(&self, text: &str) -> Result<Rule, RuleError> {
        // The temporary folder is deleted when the script ends. A rule from there is therefore
        // given as a loose file, so that it is saved with its pattern.
        let temporary_file = match &self.temporary {
            Some(folder) => Folder(folder.path().to_owned()).find(name_in(text))?,
            None => None,
        };
        rules::with_usual_places(&self.rule_folders().with_files(temporary_file), None).parse(text)
    }

    /// Lets the script name this rule from now on, even if none of its folders has the rule's file.
    pub fn remember_rule(&mut self, rule: &Rule) {
        if rule.source().is_some() {
            let rule = rule.on(None);
            let name = rule.to_string();
            let in_folders = self.find_in_folders(&name).ok();
            self.known_rules
                .insert(name, KnownRule { rule, in_folders });
        }
    }

    pub fn find_rule(&self, text: &str) -> Result<Rule, RuleError> {
        let name = name_in(text);
        match self.known_rules.get(name) {
            Some(known) if known.in_folders == self.find_in_folders(name).ok() => {
                // A board is written the same after any rule, so it is parsed with Life in place of
                // the name.
                let on_board: Rule = text.replacen(name, "B3/S23", 1).parse()?;
                Ok(known.rule.on(on_board.board()))
            }
            _ => self.find_in_folders(text),
        }
    }
}
