//! This file defines one line of a `@TABLE`, and decides whether that line matches some cells.

use crate::rule::State;

/// The most inputs that a transition has: a cell and its eight neighbours.
pub(super) const MAX_INPUTS: usize = 9;
/// The most bound variables in a transition. Each takes at least two of a line's ten entries.
const MAX_BOUND: usize = 5;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct StateSet([u64; 4]);

impl StateSet {
    pub(super) fn contains(&self, state: State) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 != 0
    }

    pub(super) fn insert(&mut self, state: State) {
        self.0[usize::from(state / 64)] |= 1 << (state % 64);
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    pub(super) fn iter(self) -> impl Iterator<Item = State> {
        (0..4u8).flat_map(move |word| {
            let mut bits = self.0[usize::from(word)];
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
                bits &= bits - 1;
                Some(word * 64 + bit)
            })
        })
    }
}

/// A list of states. A plain state in a transition is stored as a variable with only that state.
#[derive(Clone, Default)]
pub(super) struct Variable {
    pub(super) in_order: Vec<State>,
    pub(super) states: StateSet,
}

impl Variable {
    /// Adds each state of `other` that this variable does not have yet.
    pub(super) fn extend(&mut self, other: &Variable) {
        let all = self.states.union(other.states);
        if all != self.states {
            let known = self.states;
            let new = other
                .in_order
                .iter()
                .filter(|&&state| !known.contains(state));
            self.in_order.extend(new);
            self.states = all;
        }
    }
}

/// One input or output of a transition.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The entry's index among the table's variables.
    pub(super) variable: u32,
    /// The entry's index in the transition's `bound`, if it must have the same state as another
    /// entry.
    pub(super) binding: Option<u8>,
}

/// The ways in which a transition's neighbours may be rearranged.
pub(super) enum Symmetries {
    /// A list of the allowed orders. Each gives, for every entry, the neighbour that it is compared
    /// with.
    Listed(Vec<Vec<usize>>),
    /// The neighbours may be in any order.
    Permute,
}

pub(super) struct Transition {
    /// The entry for the cell, and then those for its neighbours.
    pub(super) inputs: Vec<Entry>,
    pub(super) output: Entry,
    /// The variables that occur more than once, and so must have one state throughout. Where
    /// several choices of states match, the first variable takes the earliest state of its list
    /// that it can, then the second does, and so on.
    pub(super) bound: Vec<u32>,
}

/// The comparison of one cell and its neighbours with one transition.
pub(super) struct Matcher<'a> {
    pub(super) transition: &'a Transition,
    pub(super) variables: &'a [Variable],
    pub(super) symmetries: &'a Symmetries,
    /// The state of the cell, and then the states of its neighbours.
    pub(super) cells: &'a [State],
}

impl Matcher<'_> {
    /// Returns the new state, if the transition matches.
    pub(super) fn outcome(&self) -> Option<State> {
        let mut values = [0; MAX_BOUND];
        let output = self.transition.output;
        self.bind(&mut values, 0).then(|| match output.binding {
            Some(place) => values[usize::from(place)],
            None => self.variables[output.variable as usize].in_order[0],
        })
    }

    /// Tries each state for the bound variables from `place` on. Only a state that is among the
    /// cells often enough can match, which keeps the search small however long the lists are.
    fn bind(&self, values: &mut [State; MAX_BOUND], place: usize) -> bool {
        let Some(&variable) = self.transition.bound.get(place) else {
            return self.matches(values);
        };
        let is_use = |entry: &&Entry| entry.binding == Some(place as u8);
        let uses = self.transition.inputs.iter().filter(is_use).count();
        self.variables[variable as usize]
            .in_order
            .iter()
            .filter(|&state| self.cells.iter().filter(|&cell| cell == state).count() >= uses)
            .any(|&state| {
                values[place] = state;
                self.bind(values, place + 1)
            })
    }

    fn matches(&self, values: &[State; MAX_BOUND]) -> bool {
        let accepts = |entry: &Entry, state: State| match entry.binding {
            Some(place) => values[usize::from(place)] == state,
            None => self.variables[entry.variable as usize]
                .states
                .contains(state),
        };
        let (entries, neighbours) = (&self.transition.inputs[1..], &self.cells[1..]);
        if !accepts(&self.transition.inputs[0], self.cells[0]) {
            return false;
        }
        match self.symmetries {
            Symmetries::Listed(orders) => orders.iter().any(|order| {
                let mut pairs = entries.iter().zip(order);
                pairs.all(|(entry, &at)| accepts(entry, neighbours[at]))
            }),
            Symmetries::Permute => {
                let mut accepted = [0; 8];
                for (bits, entry) in accepted.iter_mut().zip(entries) {
                    for (at, &state) in neighbours.iter().enumerate() {
                        *bits |= u8::from(accepts(entry, state)) << at;
                    }
                }
                can_pair_off(&accepted[..entries.len()])
            }
        }
    }
}

/// Whether each entry can be given a neighbour of its own. `accepted` has, for each entry, a bit
/// for every neighbour that it accepts. This is bipartite matching by augmenting paths, which saves
/// trying all 40,320 orders.
fn can_pair_off(accepted: &[u8]) -> bool {
    fn place(
        entry: usize,
        accepted: &[u8],
        owners: &mut [Option<usize>; 8],
        tried: &mut u8,
    ) -> bool {
        for neighbour in 0..accepted.len() {
            if accepted[entry] & !*tried & 1 << neighbour == 0 {
                continue;
            }
            *tried |= 1 << neighbour;
            if owners[neighbour].is_none_or(|owner| place(owner, accepted, owners, tried)) {
                owners[neighbour] = Some(entry);
                return true;
            }
        }
        false
    }
    let mut owners = [None; 8];
    (0..accepted.len()).all(|entry| place(entry, accepted, &mut owners, &mut 0))
}
