//! Carries out the commands that change the rule: turning marks on and off, using rule files, and
//! picking a rule at random.

use std::path::Path;

use petri::internal::{Exploration, Lasting, Marks, Promise, RandomKind};
use petri::{Rule, Snapshot};

use super::editing::Editing;
use crate::app::editor::shared::context::Context;
use crate::app::editor::{Command, SearchCommand};
use crate::app::editor::{RuleCommand, TabEvent};
use crate::app::jobs::{FindRuleJob, RandomRule, RandomRuleJob, RuleNews};
use crate::document::{Document, Edit};
use crate::text::{counted, rule_name};

pub fn command(command: RuleCommand, editing: &mut Editing, context: &mut Context<'_>) {
    let rule = editing.document().now().rule();
    let edit = match command {
        RuleCommand::ShowTrail => rule.marked(Marks::History).map(Edit::SetRule),
        RuleCommand::ClearTrail => Some(Edit::ClearTrail),
        RuleCommand::DropMarks => rule.unmarked().map(Edit::SetRule),
        RuleCommand::Random(kind) => {
            let (document, random) = (editing.document(), context.window.tools.random());
            let present = match kind {
                RandomKind::Keeping => document.chosen(),
                _ => Snapshot::default().with_rule(rule.clone()),
            };
            if kind == RandomKind::Keeping && present.pattern().is_empty() {
                return context.inform("The selection has no live cells to keep.");
            }
            return context.start(RandomRuleJob {
                kind,
                present,
                random,
            });
        }
    };
    if let Some(edit) = edit {
        editing.edit(edit, context);
    }
}

/// Starts a search for the rule of this name. `pattern` is the document's file, beside which the
/// rule's file may lie.
pub fn find(name: String, pattern: Option<&Path>, context: &mut Context<'_>) {
    context.start(FindRuleJob {
        name,
        rules_folder: context.window.rules_folder.clone(),
        pattern: pattern.map(Path::to_owned),
    });
}

/// Announces a rule file that has been opened or pasted. If the document is empty or already names
/// that rule, this returns the event that switches to it. Otherwise it only offers the switch.
pub fn installed(
    rule: Rule,
    news: String,
    document: &Document,
    context: &mut Context<'_>,
) -> Option<TabEvent> {
    let current = document.now().rule();
    let is_wanted = document.is_empty() || current.on(None).to_string() == rule.to_string();
    let switch = TabEvent::SetRule(rule.on(current.board()));
    if is_wanted {
        context.window.notices.dismiss_all();
        context.inform(format!("{news} This tab now uses it."));
        return Some(switch);
    }
    context.offer(news, vec![("Use it here".to_owned(), switch.into())]);
    None
}

/// Says what has become of the rule's file, and returns the change to the rule that it now gives.
pub fn follow(news: &RuleNews, current: &Rule, context: &mut Context<'_>) -> Option<TabEvent> {
    let (name, switch) = (current.on(None), |rule: &Rule| {
        TabEvent::SetRule(rule.on(current.board()))
    });
    match news {
        RuleNews::Edited(rule) => {
            context.inform(format!(
                "The file of the rule {name} has changed, and is read again."
            ));
            return Some(switch(rule));
        }
        RuleNews::Broken(fault) => {
            let warning = format!(
                "The rule {name} stays as it was, since its file cannot be used now: {fault}."
            );
            context.warn(warning);
        }
        RuleNews::Differs(rule) => {
            let news = format!("The file of the rule {name} differs from the rule in this tab.");
            context.offer(news, vec![("Use the file".to_owned(), switch(rule).into())]);
        }
    }
    None
}

/// Announces a random rule, and returns the change to it. The rule is dropped if the user has
/// chosen another meanwhile.
pub fn picked(
    picked: RandomRule,
    document: &Document,
    context: &mut Context<'_>,
) -> Option<TabEvent> {
    let Exploration {
        rule,
        promise,
        lasting,
    } = picked.found;
    if picked.before != *document.now().rule() {
        return None;
    }
    let kept = match lasting {
        None => String::new(),
        Some(Lasting::ForEver) => " The pattern still works.".to_owned(),
        Some(Lasting::Generations(count)) => {
            format!(
                " The pattern runs as before for at least {}.",
                counted(count, "generation")
            )
        }
    };
    let soups = match promise {
        Promise::Spaceship => " A trial soup gave a spaceship.",
        Promise::Lively => "",
        Promise::Restless => " Its soups are slow to calm down, and no calmer rule was found.",
        Promise::Explodes => " Its soups explode, and no better rule was found.",
        Promise::Dies => " Its soups stop at once, and no livelier rule was found.",
    };
    let news = format!("The rule is now {}.{kept}{soups}", rule_name(&rule));
    if matches!(promise, Promise::Spaceship) {
        let search = Command::Search(SearchCommand::Start);
        context.offer(news, vec![("Search soups".to_owned(), search.into())]);
    } else {
        context.inform(news);
    }
    Some(TabEvent::SetRule(rule))
}
