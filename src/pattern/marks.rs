//! Tells the live cells from the marks of History, Super and Investigator.

use super::{Pattern, Snapshot};
use crate::rule::{Marks, Rule, State};

impl Snapshot {
    /// Returns the cells that are alive. That is the whole pattern, unless the rule has marks. Then
    /// the marks are dropped, and each live cell is put in state 1.
    #[doc(hidden)]
    pub fn live_cells(&self) -> Pattern {
        let rule = self.rule();
        match rule.marks() {
            Some(_) => self
                .pattern()
                .recoloured(|state| rule.is_alive(state).into()),
            None => self.pattern().clone(),
        }
    }

    /// Returns the live cells under the plain rule, or `None` if this rule has no marks.
    #[doc(hidden)]
    pub fn unmarked(&self) -> Option<Snapshot> {
        Some(self.with_rule(self.rule().unmarked()?))
    }

    /// Returns the live cells under the plain rule, whether or not this rule has marks.
    #[doc(hidden)]
    pub fn plain(&self) -> Snapshot {
        self.unmarked().unwrap_or_else(|| self.clone())
    }

    /// Returns whether any cell has a mark that makes the live cells behave differently from the
    /// plain rule.
    #[doc(hidden)]
    pub fn has_acting_marks(&self) -> bool {
        self.rule().marks().is_some_and(|marks| {
            let acting = self.pattern().recoloured(|state| marks.acts(state).into());
            !acting.is_empty()
        })
    }

    /// Returns the [`unmarked`](Self::unmarked) snapshot if its live cells have the same future,
    /// and otherwise this snapshot.
    #[doc(hidden)]
    pub fn without_idle_marks(&self) -> Snapshot {
        self.unmarked()
            .filter(|_| !self.has_acting_marks())
            .unwrap_or_else(|| self.clone())
    }

    /// Returns the snapshot with the trail of History or Super wiped, and all other marks kept.
    #[doc(hidden)]
    pub fn without_trail(&self) -> Snapshot {
        if !matches!(self.rule().marks(), Some(Marks::History | Marks::Super)) {
            return self.clone();
        }
        let wipe = |state| {
            if matches!(state, 2 | 10 | 12) {
                0
            } else {
                state
            }
        };
        self.successor(self.pattern().recoloured(wipe), self.generation().clone())
    }

    /// Returns the cells converted for another rule. Where that rule lacks a mark, the cell becomes
    /// plainly alive or dead.
    pub(super) fn cells_for(&self, other: &Rule) -> Pattern {
        let rule = self.rule();
        let keeps = |state: State| match (rule.marks(), other.marks()) {
            (Some(Marks::History | Marks::Super), Some(Marks::History | Marks::Super)) => {
                u16::from(state) < other.states()
            }
            (ours, theirs @ Some(_)) => ours == theirs,
            // A rule file with at least as many states is most likely a variant of the marked rule,
            // so the states are kept.
            (_, None) => other.is_lookup() && other.states() >= rule.states(),
        };
        if rule.marks().is_none() || rule.marks() == other.marks() {
            return self.pattern().clone();
        }
        self.pattern().recoloured(|state| {
            if keeps(state) {
                state
            } else {
                rule.is_alive(state).into()
            }
        })
    }
}
