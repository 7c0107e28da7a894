//! Picks a random rule that is worth exploring.
//!
//! Nearly all rules die or explode at once. So rules are drawn one after another, and `trial` runs
//! a few soups in each, until one of them gives a spaceship. `needs` finds the transitions that a
//! pattern depends on. Every limit counts work, so the same random numbers give the same rule.

mod needs;
#[cfg(test)]
mod tests;
mod trial;

use rustc_hash::FxHashSet;

use crate::control::Control;
use crate::engine::Options;
use crate::pattern::Snapshot;
use crate::rule::{Neighbourhood, Rule, Transition};
pub use needs::Lasting;
pub use trial::Promise;

/// The most rules that are drawn, and the most of them that are searched for a spaceship.
const MAX_DRAWS: u32 = 600;
const MAX_SEARCHES: u32 = 60;
/// The most transitions that a small change switches.
const MAX_SWITCHED: f64 = 3.0;

/// Why no rule was picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExploreError {
    /// The present rule has no transitions to switch.
    #[error("only Life-like, isotropic and Generations rules can be varied")]
    NotIsotropic,
    /// The pattern's marks take part in what it does.
    #[error("the pattern's marks change what it does, so it cannot be followed by its live cells")]
    ActingMarks,
    /// The pattern cannot be listed cell by cell.
    #[error("the pattern is too large to follow; select one object")]
    TooLarge,
    /// Every rule that was drawn is the present one.
    #[error("the pattern needs nearly every part of this rule; select a smaller object")]
    NoOtherRule,
    /// The work was cancelled.
    #[error("cancelled")]
    Cancelled,
}

/// The rules among which one is picked. They keep the present rule's neighbourhood, states, marks
/// and board where they can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RandomKind {
    /// Isotropic rules if the present one has letters, and otherwise rules that only count.
    Alike,
    /// Rules in which the arrangement of the neighbours matters.
    Isotropic,
    /// Rules that differ from the present one in up to three transitions.
    Near,
    /// Isotropic rules in which the present pattern runs as it does now.
    Keeping,
}

/// The rule that was picked.
#[derive(Clone, Debug)]
pub struct Exploration {
    /// The rule, with the marks and the board of the one before.
    pub rule: Rule,
    /// What its soups did.
    pub promise: Promise,
    /// How long the pattern is known to run as before, if it was to be kept.
    pub lasting: Option<Lasting>,
}

impl Exploration {
    /// Picks a rule other than that of `present`. `random` gives numbers from 0 up to 1.
    ///
    /// # Errors
    /// It fails if the kind needs an isotropic rule or a pattern that `present` does not have, or
    /// if it is cancelled.
    pub fn pick(
        kind: RandomKind,
        present: &Snapshot,
        random: &mut dyn FnMut() -> f64,
        options: &Options,
        control: &Control,
    ) -> Result<Self, ExploreError> {
        let rule = present.rule();
        let plain = rule.plain().on(None);
        let (pool, lasting) = Pool::new(kind, &plain, present, control)?;
        let (promise, picked) = pool.best(&plain, random, options, control)?;
        let marked = rule.marks().and_then(|marks| picked.marked(marks));
        Ok(Self {
            rule: marked.unwrap_or(picked).on(rule.board()),
            promise,
            lasting,
        })
    }
}

#[derive(PartialEq)]
enum Method {
    /// Each count is drawn, and holds for all its arrangements.
    ByCount,
    ByArrangement,
    /// A few transitions of the present rule are switched.
    Switching,
}

/// The rules of one kind.
struct Pool {
    neighbourhood: Neighbourhood,
    states: u16,
    method: Method,
    /// The transitions that may change, each with whether the present rule has it.
    free: Vec<(Transition, bool)>,
    /// The transitions that every rule of the pool has.
    kept: Vec<Transition>,
}

impl Pool {
    fn new(
        kind: RandomKind,
        plain: &Rule,
        present: &Snapshot,
        control: &Control,
    ) -> Result<(Self, Option<Lasting>), ExploreError> {
        let own = plain.transitions();
        let (mut neighbourhood, states) = match own {
            Some(_) => (plain.neighbourhood(), plain.states()),
            None => (Neighbourhood::Moore, 2),
        };
        if kind == RandomKind::Isotropic && neighbourhood == Neighbourhood::VonNeumann {
            neighbourhood = Neighbourhood::Moore;
        }
        let method = match kind {
            RandomKind::Alike if own.is_none() || plain.counts().is_some() => Method::ByCount,
            RandomKind::Near => Method::Switching,
            RandomKind::Alike | RandomKind::Isotropic | RandomKind::Keeping => {
                Method::ByArrangement
            }
        };
        let mut free = match kind {
            RandomKind::Near | RandomKind::Keeping => own.ok_or(ExploreError::NotIsotropic)?,
            RandomKind::Alike | RandomKind::Isotropic => Transition::all(neighbourhood)
                .into_iter()
                .map(|it| (it, false))
                .collect(),
        };
        let (needed, lasting) = match kind {
            RandomKind::Keeping => needs::transitions(present, control)
                .map(|(needed, lasting)| (needed, Some(lasting)))?,
            _ => (needs::of_empty_space(plain), None),
        };
        let is_needed = |(transition, _): &mut (Transition, bool)| needed.contains(transition);
        let is_relative = matches!(kind, RandomKind::Near | RandomKind::Keeping);
        let kept = free
            .extract_if(.., |entry| is_relative && is_needed(entry))
            .filter_map(|(transition, is_on)| is_on.then_some(transition))
            .collect();
        let pool = Self {
            neighbourhood,
            states,
            method,
            free,
            kept,
        };
        Ok((pool, lasting))
    }

    /// Returns the first rule that gives a spaceship, or else the first of the most promising.
    fn best(
        &self,
        present: &Rule,
        random: &mut dyn FnMut() -> f64,
        options: &Options,
        control: &Control,
    ) -> Result<(Promise, Rule), ExploreError> {
        // The present rule may be spelled as a `MAP`, and so is compared by its transitions.
        let own = present.transitions();
        let (mut tried, mut searches) = (FxHashSet::default(), 0);
        let mut best: Option<(Promise, Rule)> = None;
        for draw in 0..MAX_DRAWS {
            if control.is_cancelled() {
                return Err(ExploreError::Cancelled);
            }
            let shares = [(draw, MAX_DRAWS), (searches, MAX_SEARCHES)];
            let shares = shares.map(|(done, most)| f64::from(done) / f64::from(most));
            control.report(shares[0].max(shares[1]));
            let rule = self.draw(random);
            if rule.transitions() == own || !tried.insert(rule.clone()) {
                continue;
            }
            let mut promise = trial::first_moments(&rule);
            let mut is_enough = promise == Promise::Lively;
            if is_enough && let Some(found) = trial::seek_spaceship(&rule, options) {
                searches += 1;
                promise = found;
                is_enough = promise == Promise::Spaceship || searches == MAX_SEARCHES;
            }
            if best.as_ref().is_none_or(|(best, _)| promise > *best) {
                best = Some((promise, rule));
            }
            if is_enough {
                break;
            }
        }
        best.ok_or(ExploreError::NoOtherRule)
    }

    fn draw(&self, random: &mut dyn FnMut() -> f64) -> Rule {
        let mut free = self.free.clone();
        if self.method == Method::Switching {
            for _ in 0..=(random() * MAX_SWITCHED) as usize {
                let at = (random() * free.len() as f64) as usize;
                free[at].1 ^= true;
            }
        } else {
            let is_alike = |(a, _): &(Transition, bool), (b, _): &(Transition, bool)| {
                (a.is_survival, a.count) == (b.is_survival, b.count)
            };
            for arrangements in free.chunk_by_mut(is_alike) {
                // Rules differ more when each count leans its own way.
                let lean = random();
                for (transition, is_on) in arrangements {
                    *is_on = match self.method {
                        Method::ByCount => lean < self.chance(*transition),
                        _ => random() < self.chance(*transition).powf(0.5 + lean),
                    };
                }
            }
        }
        let on = free
            .into_iter()
            .filter_map(|(transition, is_on)| is_on.then_some(transition));
        let on: Vec<Transition> = on.chain(self.kept.iter().copied()).collect();
        Rule::isotropic(self.neighbourhood, self.states, &on).expect("B0 is never switched on")
    }

    /// Returns how likely a random rule is to have a transition. Spaceships need births with few
    /// neighbours, but with too few every pattern explodes.
    fn chance(&self, transition: Transition) -> f64 {
        let is_like_life = self.neighbourhood == Neighbourhood::Moore && self.states == 2;
        let is_by_count = self.method == Method::ByCount;
        match (transition.is_survival, transition.count, transition.letter) {
            (false, 0 | 1, _) => 0.0,
            (false, 2, _) if !is_like_life => 0.6,
            (false, 3, _) if !is_like_life => 0.5,
            _ if !is_like_life => 0.3,
            (false, 2, _) if is_by_count => 0.0,
            (false, 3, _) if is_by_count => 1.0,
            (false, 2, Some('a')) => 0.0,
            (false, 2, _) => 0.15,
            (false, 3, Some('a' | 'i')) => 0.9,
            (false, 3, _) => 0.6,
            (true, 2 | 3, _) => 0.6,
            _ => 0.3,
        }
    }
}
