//! One moment of a run.

use num_bigint::BigInt;

use super::Pattern;
use crate::rule::Rule;

/// A pattern, the rule that it runs under, and its generation. No cell is off the rule's board or
/// in a state that the rule lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pattern: Pattern,
    rule: Rule,
    generation: BigInt,
}

impl Snapshot {
    /// The pattern at generation 0, without the cells that the rule has no place or state for.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self {
            pattern: Pattern::new(),
            rule,
            generation: BigInt::ZERO,
        }
        .with_pattern(pattern)
    }

    /// The cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule and board.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The generation's number.
    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// Other cells at this moment, without those that the rule has no place or state for.
    pub fn with_pattern(&self, pattern: Pattern) -> Self {
        let pattern = self
            .rule
            .board()
            .map_or(pattern.clone(), |board| pattern.cropped(&board.rect()));
        self.successor(
            pattern.limited_to_states(self.rule.states()),
            self.generation.clone(),
        )
    }

    /// Another rule at this moment, without the cells that it has no place or state for. A live
    /// cell with a mark that the rule lacks stays alive.
    pub fn with_rule(&self, rule: Rule) -> Self {
        Self::new(self.cells_for(&rule), rule).with_generation(self.generation.clone())
    }

    /// The same cells under another generation's number. Nothing is run.
    pub fn with_generation(&self, generation: BigInt) -> Self {
        self.successor(self.pattern.clone(), generation)
    }

    /// For cells that are known to suit the rule.
    pub(crate) fn successor(&self, pattern: Pattern, generation: BigInt) -> Self {
        Self {
            pattern,
            rule: self.rule.clone(),
            generation,
        }
    }
}
