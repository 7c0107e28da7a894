//! Defines the snapshot, which is one moment of a run.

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
    /// Makes a snapshot at generation 0. Cells that the rule has no place or state for are dropped.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self {
            pattern: Pattern::new(),
            rule,
            generation: BigInt::ZERO,
        }
        .with_pattern(pattern)
    }

    /// Returns the cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// Returns the rule, which includes the board.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Returns the generation's number.
    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// Returns this snapshot with other cells. Cells that the rule has no place or state for are
    /// dropped.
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

    /// Returns this snapshot under another rule. Cells that the new rule has no place or state for
    /// are dropped, but a live cell with a mark that the rule lacks stays alive.
    pub fn with_rule(&self, rule: Rule) -> Self {
        Self::new(self.cells_for(&rule), rule).with_generation(self.generation.clone())
    }

    /// Returns the same cells under another generation's number. Nothing is run.
    pub fn with_generation(&self, generation: BigInt) -> Self {
        self.successor(self.pattern.clone(), generation)
    }

    /// Returns a snapshot under the same rule without checking the cells, which must be known to
    /// suit it.
    pub(crate) fn successor(&self, pattern: Pattern, generation: BigInt) -> Self {
        Self {
            pattern,
            rule: self.rule.clone(),
            generation,
        }
    }
}
