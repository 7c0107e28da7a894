//! Finding the rule that a script names.
//!
//! Besides the folders, a script has the rules that came with its patterns. Golly writes those to its
//! temporary folder, so `g.setrule(g.getrule())` works there whatever the rule.

use petri::internal::{RuleSet, RuleSource};
use petri::{Rule, RuleError};

use super::session::{KnownRule, Session};
use crate::storage::rules::{self, Folder};

/// A rule's name, without its board.
fn name_in(text: &str) -> &str {
    text.split(':').next().unwrap_or_default().trim()
}

impl Session {
    /// The script's own folders, which come before the usual places.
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
        // The temporary folder ends with the script, so a rule from there is saved with its pattern.
        let passing = match &self.temporary {
            Some(folder) => Folder(folder.path().to_owned()).find(name_in(text))?,
            None => None,
        };
        rules::with_usual_places(&self.rule_folders().with_files(passing), None).parse(text)
    }

    /// Lets the script name this rule from now on, though no folder of its own may have the file.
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
                // A board is written alike after any rule that comes from a file.
                let on_board: Rule = text.replacen(name, "B3/S23", 1).parse()?;
                Ok(known.rule.on(on_board.board()))
            }
            _ => self.find_in_folders(text),
        }
    }
}
