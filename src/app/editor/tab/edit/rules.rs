//! Carries out the commands that change the rule: turning marks on and off, using rule files, and
//! picking a rule at random.

use std::path::Path;

use petri::internal::Marks;
use petri::{Neighbourhood, Rule};

use super::editing::Editing;
use crate::app::editor::shared::context::Context;
use crate::app::editor::{RuleCommand, TabEvent};
use crate::app::jobs::{FindRuleJob, RuleNews};
use crate::document::{Document, Edit};
use crate::text::rule_name;

pub fn command(command: RuleCommand, editing: &mut Editing, context: &mut Context<'_>) {
    let rule = editing.document().now().rule();
    let edit = match command {
        RuleCommand::ShowTrail => rule.marked(Marks::History).map(Edit::SetRule),
        RuleCommand::ClearTrail => Some(Edit::ClearTrail),
        RuleCommand::DropMarks => rule.unmarked().map(Edit::SetRule),
        RuleCommand::Random => {
            let rule = random_relative(rule, &mut context.window.tools.random());
            context.inform(format!("The rule is now {}.", rule_name(&rule)));
            Some(Edit::SetRule(rule))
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

/// Returns a rule with random birth and survival counts. It keeps the neighbourhood, states, marks
/// and board of `rule` where it can. Birth with fewer than two neighbours is left out, and birth
/// with two of eight is rare, because nearly all such rules only explode.
fn random_relative(rule: &Rule, random: &mut fastrand::Rng) -> Rule {
    let plain = rule.unmarked().unwrap_or_else(|| rule.clone());
    let (neighbourhood, states) = match plain.counts() {
        Some(_) => (plain.neighbourhood(), plain.states()),
        None => (Neighbourhood::Moore, 2),
    };
    let most = neighbourhood.offsets().count();
    let fewest_to_be_born = if most == 8 && states == 2 && random.u8(..8) > 0 {
        3
    } else {
        2
    };
    let mut sometimes = |count: usize| count <= most && random.u8(..3) == 0;
    let birth = std::array::from_fn(|count| {
        count == fewest_to_be_born || count > fewest_to_be_born && sometimes(count)
    });
    let survival = std::array::from_fn(sometimes);
    let plain = Rule::counting(birth, survival, neighbourhood, states).expect("it has no B0");
    let marked = rule.marks().and_then(|marks| plain.marked(marks));
    marked.unwrap_or(plain).on(rule.board())
}
