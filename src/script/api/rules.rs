//! The calls that get and set the rule, and Golly's algorithm for it.

use petri::{Neighbourhood, Rule, RuleError, Snapshot, State};

use super::call::Api;
use crate::script::Step;
use crate::script::algorithm::Algorithm;
use crate::script::fault::{Fault, Result, within};
use crate::script::session::Session;
use crate::script::value::Text;

pub fn add_to(api: &mut Api) {
    api.add("setrule", |session, text: Text| {
        let rule = match text.trim() {
            "" => Rule::life(),
            text => session.find_rule(text).map_err(|error| match error {
                RuleError::UnknownName => Fault::Unknown {
                    kind: "rule",
                    name: text.to_owned(),
                },
                _ => Fault::Refused(format!("{text}: {error}")),
            })?,
        };
        set_rule(session, rule)
    });
    api.add("getrule", |session, ()| {
        Ok(session.layers.rule().to_string())
    });
    api.add("numstates", |session, ()| {
        Ok(session.layers.rule().states())
    });
    api.add("getwidth", |session, ()| {
        let board = session.layers.rule().board();
        Ok(board.map_or(0, |board| board.width()))
    });
    api.add("getheight", |session, ()| {
        let board = session.layers.rule().board();
        Ok(board.map_or(0, |board| board.height()))
    });
    api.add("getgridtype", |session, ()| {
        let rule = session.layers.rule();
        Ok(match rule.neighbourhood() {
            _ if rule.is_triangular() => "Triangular",
            Neighbourhood::Hexagonal => "Hexagonal",
            Neighbourhood::VonNeumann => "von Neumann",
            _ => "Square",
        })
    });
    api.add("numalgos", |_, ()| Ok(Algorithm::ALL.len()));
    api.add("getalgo", |session, index: Option<i64>| {
        let last = Algorithm::ALL.len() as i64 - 1;
        let algorithm = match index {
            Some(index) => Algorithm::ALL[within("the index", index, 0, last)? as usize],
            None => present_algorithm(session),
        };
        Ok(algorithm.name())
    });
    api.add("setalgo", |session, name: Text| {
        let algorithm = Algorithm::named(&name).ok_or(Fault::Unknown {
            kind: "algorithm",
            name: name.0,
        })?;
        choose_algorithm(session, algorithm)
    });
}

/// Changes the current layer's rule. A cell in a state that the new rule lacks takes the rule's
/// highest state.
pub fn set_rule(session: &mut Session, rule: Rule) -> Result<()> {
    suit_algorithm(session, &rule)?;
    let content = session.layers.content_mut()?;
    let (now, last) = (content.now(), (rule.states() - 1) as State);
    let cells = if rule.states() < now.rule().states() {
        now.pattern().recoloured(|state| state.min(last))
    } else {
        now.pattern().clone()
    };
    let changed = Snapshot::new(cells, rule).with_generation(now.generation().clone());
    if let Some(board) = changed.rule().board() {
        let selection = content.selection.take();
        content.selection = selection.and_then(|rect| rect.intersection(&board.rect()));
    }
    content.colours = None;
    content.edit(changed);
    Ok(())
}

pub fn present_algorithm(session: &Session) -> Algorithm {
    session.layers.peek().layer().content.algorithm
}

/// Changes the algorithm. If the new one cannot run the present rule, the rule changes to the
/// algorithm's usual rule, on the same board.
pub fn choose_algorithm(session: &mut Session, algorithm: Algorithm) -> Result<()> {
    set_algorithm(session, algorithm)?;
    let rule = session.layers.rule();
    if algorithm.runs(rule) {
        return Ok(());
    }
    set_rule(session, algorithm.usual_rule().on(rule.board()))
}

/// Changes to an algorithm that can run the rule, unless the present algorithm already can.
pub fn suit_algorithm(session: &mut Session, rule: &Rule) -> Result<()> {
    if present_algorithm(session).runs(rule) {
        return Ok(());
    }
    set_algorithm(session, Algorithm::for_rule(rule))
}

fn set_algorithm(session: &mut Session, algorithm: Algorithm) -> Result<()> {
    let content = session.layers.content_mut()?;
    if content.algorithm != algorithm {
        content.algorithm = algorithm;
        content.step = Step {
            base: algorithm.usual_base(),
            exponent: 0,
        };
    }
    Ok(())
}
