//! This file presents an isotropic rule as its 102 transitions, each of which can be switched on
//! and off.

use super::hensel::letter;
use super::{BlockRule, CENTRE, Neighbourhood, TruthTable, bit_at};
use crate::rule::{Family, Rule};

/// A birth or a survival in one arrangement of neighbours, and in its turned and flipped copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Transition {
    /// Whether the centre cell is alive, which makes this a survival and not a birth.
    pub is_survival: bool,
    /// The number of live neighbours.
    pub count: usize,
    /// Hensel's letter for the arrangement. There is none for zero neighbours or for all eight.
    pub letter: Option<char>,
}

impl Transition {
    fn of(cells: u16) -> Self {
        Self {
            is_survival: cells & CENTRE != 0,
            count: Neighbourhood::Moore.count(cells),
            letter: letter(cells),
        }
    }

    /// Returns the offsets of the live neighbours in one example of the arrangement.
    pub fn neighbours(self) -> impl Iterator<Item = (i64, i64)> {
        let mut all = TruthTable::INDICES;
        let cells = all.find(|&cells| Self::of(cells) == self).unwrap_or(0);
        let offsets = Neighbourhood::Moore.offsets();
        offsets.filter(move |&(dx, dy)| cells & bit_at(dx, dy) != 0)
    }
}

impl Rule {
    /// Returns every transition in order, with whether it is on. Returns `None` unless the rule is
    /// isotropic and has eight neighbours.
    #[doc(hidden)]
    pub fn transitions(&self) -> Option<Vec<(Transition, bool)>> {
        let rule = self.block()?;
        let mut all: Vec<_> = TruthTable::INDICES
            .map(|cells| (Transition::of(cells), rule.table.get(cells)))
            .collect();
        all.sort_unstable();
        all.dedup();
        let is_isotropic = all.windows(2).all(|pair| pair[0].0 != pair[1].0);
        (is_isotropic && rule.neighbourhood == Neighbourhood::Moore).then_some(all)
    }

    /// Returns this rule with one transition switched, or `None` if that does not make a valid
    /// rule.
    #[doc(hidden)]
    pub fn toggled(&self, transition: Transition) -> Option<Rule> {
        self.transitions()?;
        let rule = self.block()?;
        let table = TruthTable::from_fn(|cells| {
            rule.table.get(cells) != (Transition::of(cells) == transition)
        });
        let toggled = BlockRule::new(table, Neighbourhood::Moore, rule.states).ok()?;
        Some(Self::of(Family::Block(toggled)).on(self.board()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_transition_is_switched_by_its_letter() {
        let life: Rule = "B3/S23:T9,9".parse().unwrap();
        assert_eq!(life.transitions().unwrap().len(), 102);
        let survival_2i = Transition {
            is_survival: true,
            count: 2,
            letter: Some('i'),
        };
        let toggled = life.toggled(survival_2i).unwrap();
        assert_eq!(toggled.to_string(), "B3/S2-i3:T9,9");
        assert_eq!(toggled.toggled(survival_2i), Some(life));
        let neighbours: Vec<_> = survival_2i.neighbours().collect();
        assert!(neighbours == [(0, -1), (0, 1)] || neighbours == [(-1, 0), (1, 0)]);
        for other in ["B2/S34H", "W30", "WireWorld"] {
            assert_eq!(
                other.parse::<Rule>().unwrap().transitions(),
                None,
                "{other}"
            );
        }
    }
}
