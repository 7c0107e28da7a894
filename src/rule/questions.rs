//! The yes-or-no questions about a rule's family that the rest of Petri asks.
//!
//! A caller asks one of these instead of comparing [`Rule::kind`], so that it says what it needs
//! of the rule, and so that a new family is fitted in here and not at every caller.

use super::{Family, Rule};

impl Rule {
    /// Whether the rule is only a name whose rule file was not found, so that it cannot run.
    #[doc(hidden)]
    pub fn is_missing(&self) -> bool {
        matches!(self.family(), Family::Missing(_))
    }

    /// Whether the rule is written as an isotropic hexagonal one, which Golly does not read.
    pub(crate) fn has_hexagonal_letters(&self) -> bool {
        let plain = self.unmarked();
        let block = plain.as_ref().unwrap_or(self).block();
        block.is_some_and(|rule| rule.has_hexagonal_letters())
    }

    /// Whether the rule looks its next states up, as rule files and von Neumann's rules do.
    #[doc(hidden)]
    pub fn is_lookup(&self) -> bool {
        matches!(self.family(), Family::Lookup(_))
    }

    /// Whether the rule is written in a notation of Larger than Life, even with a range of 1.
    #[doc(hidden)]
    pub fn is_larger_than_life(&self) -> bool {
        matches!(self.family(), Family::Ranged(_))
    }

    /// Whether this is a Generations rule: a 3x3 rule whose dying cells pass through more states.
    #[doc(hidden)]
    pub fn is_generations(&self) -> bool {
        self.block().is_some_and(|rule| rule.states > 2)
    }

    /// Whether the rule, apart from any marks, is a list of [transitions](Self::transitions).
    #[doc(hidden)]
    pub fn is_isotropic(&self) -> bool {
        self.unmarked()
            .as_ref()
            .unwrap_or(self)
            .transitions()
            .is_some()
    }

    /// Whether the analysis can take a pattern apart into objects under this rule. It does so by
    /// tracking which cells affect which, and it can track them only under a block rule.
    #[doc(hidden)]
    pub fn is_separable(&self) -> bool {
        match self.family() {
            Family::Block(_) => true,
            Family::Marked(_) | Family::Lookup(_) | Family::Ranged(_) | Family::Missing(_) => false,
        }
    }

    /// Whether a cell's fate can be explained by showing which of its nearest neighbours are alive.
    #[doc(hidden)]
    pub fn can_be_explained(&self) -> bool {
        match self.family() {
            Family::Block(_) => true,
            Family::Marked(_) | Family::Lookup(_) | Family::Ranged(_) | Family::Missing(_) => false,
        }
    }
}
