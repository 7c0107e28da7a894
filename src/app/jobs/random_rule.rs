//! This job picks a random rule, which takes a trial of many.

use petri::internal::{Exploration, RandomKind};
use petri::{Rule, Snapshot};

use super::{Failure, JobKind, Link, Work};
use crate::text::sentence;

impl JobKind {
    pub const PICKING_RULE: Self = Self::named("picking a rule").shown_as("Trying rules");
}

#[derive(Clone, Debug)]
pub struct RandomRuleJob {
    pub kind: RandomKind,
    /// The selection, or else the whole pattern, under the present rule.
    pub present: Snapshot,
    pub random: fastrand::Rng,
}

#[derive(Clone, Debug)]
pub struct RandomRule {
    /// The rule that was to be replaced, which tells whether the answer still applies.
    pub before: Rule,
    pub found: Exploration,
}

impl Work for RandomRuleJob {
    type Answer = RandomRule;

    fn kind(&self) -> JobKind {
        JobKind::PICKING_RULE
    }

    fn runs_an_engine(&self) -> bool {
        // The soups run on one thread and a small fixed field, and so need no share of the memory.
        false
    }

    fn run(mut self, link: &Link<'_>) -> Result<RandomRule, Failure> {
        let random = &mut || self.random.f64();
        let found = Exploration::pick(
            self.kind,
            &self.present,
            random,
            &link.options,
            link.control,
        )
        .map_err(|error| Failure::new(sentence(&error.to_string())))?;
        Ok(RandomRule {
            before: self.present.rule().clone(),
            found,
        })
    }
}
