//! This file presents an isotropic rule as its transitions, each of which can be switched on and
//! off. There are 102 with eight neighbours, 26 with six, and with four just the 10 counts.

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
    /// The letter for the arrangement, if its count has several.
    pub letter: Option<char>,
}

impl Transition {
    fn of(neighbourhood: Neighbourhood, cells: u16) -> Self {
        Self {
            is_survival: cells & CENTRE != 0,
            count: neighbourhood.count(cells),
            letter: letter(neighbourhood, cells),
        }
    }

    /// Returns every transition of a neighbourhood, in order.
    pub(crate) fn all(neighbourhood: Neighbourhood) -> Vec<Self> {
        let mut all: Vec<Self> = TruthTable::INDICES
            .map(|cells| Self::of(neighbourhood, cells))
            .collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Returns the offsets of the live neighbours in one example of the arrangement.
    pub fn neighbours(self, neighbourhood: Neighbourhood) -> impl Iterator<Item = (i64, i64)> {
        let mut all = TruthTable::INDICES;
        let cells = all
            .find(|&cells| Self::of(neighbourhood, cells) == self)
            .unwrap_or(0);
        let offsets = neighbourhood.offsets();
        offsets.filter(move |&(dx, dy)| cells & bit_at(dx, dy) != 0)
    }
}

impl Rule {
    /// Makes the rule, on the unbounded plane, that has just these transitions. Returns `None` if
    /// that is not a valid rule.
    pub(crate) fn isotropic(
        neighbourhood: Neighbourhood,
        states: u16,
        on: &[Transition],
    ) -> Option<Rule> {
        let table = TruthTable::from_fn(|cells| on.contains(&Transition::of(neighbourhood, cells)));
        let rule = BlockRule::new(table, neighbourhood, states).ok()?;
        Some(Self::of(Family::Block(rule)))
    }

    /// Returns every transition in order, with whether it is on. Returns `None` unless the rule is
    /// isotropic.
    #[doc(hidden)]
    pub fn transitions(&self) -> Option<Vec<(Transition, bool)>> {
        let rule = self.block()?;
        let mut all: Vec<_> = TruthTable::INDICES
            .map(|cells| {
                (
                    Transition::of(rule.neighbourhood, cells),
                    rule.table.get(cells),
                )
            })
            .collect();
        all.sort_unstable();
        all.dedup();
        let is_isotropic = all.windows(2).all(|pair| pair[0].0 != pair[1].0);
        is_isotropic.then_some(all)
    }

    /// Returns the transition that decides a block, given as the truth table's index of the cells
    /// that are shown alive.
    pub(crate) fn transition_for(&self, odd_generation: bool, cells: u16) -> Option<Transition> {
        let rule = self.block()?;
        Some(Transition::of(
            rule.neighbourhood,
            rule.entry_for(odd_generation, cells),
        ))
    }

    /// Returns this rule with one transition switched, or `None` if that does not make a valid
    /// rule.
    #[doc(hidden)]
    pub fn toggled(&self, transition: Transition) -> Option<Rule> {
        let all = self.transitions()?.into_iter();
        let on: Vec<Transition> = all
            .filter_map(|(own, is_on)| (is_on != (own == transition)).then_some(own))
            .collect();
        Some(Self::isotropic(self.neighbourhood(), self.states(), &on)?.on(self.board()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hexagonal_letter_names_all_the_turns_and_mirrors_of_its_example() {
        const RING: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
        let examples: [(&str, &[usize]); 9] = [
            ("2o", &[0, 1]),
            ("2m", &[0, 2]),
            ("2p", &[0, 3]),
            ("3o", &[0, 1, 2]),
            ("3m", &[0, 1, 3]),
            ("3p", &[0, 2, 4]),
            ("4o", &[0, 1, 2, 3]),
            ("4m", &[0, 1, 2, 4]),
            ("4p", &[0, 1, 3, 4]),
        ];
        for (name, example) in examples {
            let image = |turn: usize, step: usize| -> u16 {
                let places = example.iter().map(|at| RING[(turn + at * step) % 6]);
                places.map(|(dx, dy)| bit_at(dx, dy)).sum()
            };
            let images: Vec<u16> = (0..6)
                .flat_map(|turn| [image(turn, 1), image(turn, 5)])
                .collect();
            let rule: Rule = format!("B{name}/SH").parse().unwrap();
            assert_eq!(rule.transitions().unwrap().len(), 26);
            for cells in TruthTable::INDICES.filter(|cells| cells & CENTRE == 0) {
                let is_born = images.contains(&(cells & Neighbourhood::Hexagonal.mask()));
                assert_eq!(
                    rule.outcome(0, false, cells) == 1,
                    is_born,
                    "{name} {cells:09b}"
                );
            }
        }
    }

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
        let neighbours: Vec<_> = survival_2i.neighbours(Neighbourhood::Moore).collect();
        assert!(neighbours == [(0, -1), (0, 1)] || neighbours == [(-1, 0), (1, 0)]);
        for other in ["W30", "WireWorld"] {
            assert_eq!(
                other.parse::<Rule>().unwrap().transitions(),
                None,
                "{other}"
            );
        }
    }
}
