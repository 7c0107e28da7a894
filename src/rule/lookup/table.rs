//! This file reads and runs a `@TABLE`, which is a list of transitions. The first transition that
//! matches a cell decides its next state.

use rustc_hash::FxHashMap;

use super::StateAt;
use super::file::{Section, state_count};
use super::transition::{Entry, MAX_INPUTS, Matcher, StateSet, Symmetries, Transition, Variable};
use crate::quote::quoted;
use crate::rule::error::Fault;
use crate::rule::{Neighbourhood, RuleError, State};

const MAX_TRANSITIONS: usize = 250_000;
const MAX_VARIABLES: usize = 100_000;
const QUOTED_CHARACTERS: usize = 40;

/// One value of a table's `neighborhood` setting: the ring of neighbours round a cell.
struct Ring {
    name: &'static str,
    /// The neighbours in the order that a transition lists them.
    offsets: &'static [(i64, i64)],
    /// The smallest of Petri's neighbourhoods that holds all the offsets.
    neighbourhood: Neighbourhood,
    /// Each symmetry's name, its number of rotations, and whether it also reflects.
    symmetries: &'static [(&'static str, usize, bool)],
}

#[rustfmt::skip]
static RINGS: [Ring; 4] = [
    Ring {
        name: "vonNeumann",
        offsets: &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        neighbourhood: Neighbourhood::VonNeumann,
        symmetries: &[("rotate4", 4, false), ("rotate4reflect", 4, true), ("reflect_horizontal", 1, true)],
    },
    Ring {
        name: "Moore",
        offsets: &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        neighbourhood: Neighbourhood::Moore,
        symmetries: &[
            ("rotate4", 4, false), ("rotate8", 8, false),
            ("rotate4reflect", 4, true), ("rotate8reflect", 8, true), ("reflect_horizontal", 1, true),
        ],
    },
    Ring {
        name: "hexagonal",
        offsets: &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        neighbourhood: Neighbourhood::Hexagonal,
        symmetries: &[("rotate2", 2, false), ("rotate3", 3, false), ("rotate6", 6, false), ("rotate6reflect", 6, true)],
    },
    Ring {
        name: "oneDimensional",
        offsets: &[(-1, 0), (1, 0)],
        neighbourhood: Neighbourhood::VonNeumann,
        // As a ring of two neighbours, a reflection is the same as half a turn.
        symmetries: &[("reflect", 2, false)],
    },
];

impl Ring {
    fn symmetries(&self, name: &str) -> Result<Symmetries, Fault> {
        if name == "permute" {
            return Ok(Symmetries::Permute);
        }
        let mut known = self.symmetries.iter().chain(&[("none", 1, false)]);
        let &(_, rotations, reflects) = known
            .find(|(known, ..)| *known == name)
            .ok_or_else(|| Fault::Symmetry(quoted(name, QUOTED_CHARACTERS)))?;
        let size = self.offsets.len();
        let mut orders = Vec::new();
        for shift in (0..size).step_by(size / rotations) {
            orders.push((0..size).map(|at| (shift + at) % size).collect());
            if reflects {
                orders.push((0..size).map(|at| (shift + size - at) % size).collect());
            }
        }
        Ok(Symmetries::Listed(orders))
    }
}

/// A transition as its rule file has it.
#[derive(Debug, PartialEq)]
pub struct TableLine {
    /// The number of the line in its file, counted from 1.
    pub number: usize,
    text: Box<str>,
}

impl TableLine {
    /// Returns the line without its comment, made safe to show.
    pub fn text(&self) -> String {
        const MAX_CHARACTERS: usize = 200;
        let words: Vec<&str> = self.text.split_whitespace().take(MAX_CHARACTERS).collect();
        quoted(&words.join(" "), MAX_CHARACTERS)
    }
}

/// How a table decided a cell's next state.
#[derive(Debug, PartialEq)]
pub enum Decision<'a> {
    /// This line is the first that matches.
    Line(&'a TableLine),
    /// No line matches, so the cell keeps its state. These are the states of the cell and its
    /// neighbours, in the order in which a line would list them.
    NoMatch(Vec<State>),
}

pub(super) struct Table {
    pub(super) states: u16,
    ring: &'static Ring,
    symmetries: Symmetries,
    /// The table's variables. The first `states` of them each stand for one plain state.
    variables: Vec<Variable>,
    transitions: Vec<Transition>,
    /// The line of the file that each transition was read from.
    lines: Vec<TableLine>,
    /// An index that rules out most transitions without a look at them. For each group of 64
    /// transitions, each input and each state, one word has a bit for every transition that might
    /// match with that state at that input. A lookup ands together one word for each input.
    candidates: Vec<u64>,
}

/// The three settings at the top of a table.
#[derive(Default)]
struct Settings {
    states: Option<u16>,
    ring: Option<&'static Ring>,
    symmetries: Option<Symmetries>,
}

impl Settings {
    const MISSING: Fault =
        Fault::Expected("n_states, neighborhood and then symmetries at the top of the table");

    fn take(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        match &*key.trim().to_ascii_lowercase() {
            "n_states" if self.states.is_none() => self.states = Some(state_count(value)?),
            "neighborhood" if self.ring.is_none() => {
                let ring = RINGS.iter().find(|ring| ring.name == value.trim());
                self.ring = Some(ring.ok_or(Fault::Expected(
                    "vonNeumann, Moore, hexagonal or oneDimensional",
                ))?);
            }
            "symmetries" => {
                let ring = self.ring.ok_or(Self::MISSING)?;
                self.symmetries = Some(ring.symmetries(value.trim())?);
            }
            "n_states" if self.states == state_count(value).ok() => {}
            "neighborhood" if self.ring.is_some_and(|ring| ring.name == value.trim()) => {}
            "n_states" | "neighborhood" => {
                return Err(Fault::Expected("only one n_states and one neighborhood"));
            }
            _ => return Err(Fault::Expected("n_states, neighborhood or symmetries")),
        }
        Ok(())
    }
}

/// The index of each variable that has been defined above the line being read.
type VariableNames<'a> = FxHashMap<&'a str, u32>;

fn words<'a>(line: &'a str, separators: &'a str) -> impl Iterator<Item = &'a str> {
    line.split(|c: char| c.is_whitespace() || separators.contains(c))
        .filter(|word| !word.is_empty())
}

impl Table {
    pub(super) fn read(section: &Section<'_>) -> Result<Self, RuleError> {
        // The settings come first, since the last `symmetries` holds for the whole table.
        let mut settings = Settings::default();
        for (number, line) in section.statements() {
            let taken = match line.split_once(':') {
                Some((key, value)) => settings.take(key, value),
                None if settings.states.is_some() && settings.symmetries.is_some() => Ok(()),
                None => Err(Settings::MISSING),
            };
            taken.map_err(|fault| section.error(number, fault))?;
        }
        let mut table = Self::new(settings).ok_or_else(|| section.error(0, Settings::MISSING))?;
        let mut names = VariableNames::default();
        for (number, line) in section.statements().filter(|(_, line)| !line.contains(':')) {
            let taken = match line.split_once(char::is_whitespace) {
                Some((word, rest)) if word.eq_ignore_ascii_case("var") => {
                    table.take_variable(rest, &mut names)
                }
                _ => {
                    table.lines.push(TableLine {
                        number: section.line_in_file(number),
                        text: line.into(),
                    });
                    table.take_transition(line, &names)
                }
            };
            taken.map_err(|fault| section.error(number, fault))?;
        }
        table.list_candidates();
        Ok(table)
    }

    fn new(settings: Settings) -> Option<Self> {
        let plain = |state: u16| {
            let mut variable = Variable {
                in_order: vec![state as State],
                states: StateSet::default(),
            };
            variable.states.insert(state as State);
            variable
        };
        Some(Self {
            states: settings.states?,
            ring: settings.ring?,
            symmetries: settings.symmetries?,
            variables: (0..settings.states?).map(plain).collect(),
            transitions: Vec::new(),
            lines: Vec::new(),
            candidates: Vec::new(),
        })
    }

    /// Returns the index of the variable that a word stands for, whether it is a name or a plain
    /// state.
    fn variable(&self, word: &str, names: &VariableNames<'_>) -> Result<u32, Fault> {
        match (names.get(word), word.parse::<usize>()) {
            (Some(&variable), _) => Ok(variable),
            (None, Ok(state)) if state < self.states.into() => Ok(state as u32),
            (None, Ok(state)) => Err(Fault::State {
                state,
                states: self.states,
            }),
            (None, Err(_)) => Err(Fault::UnknownWord(quoted(word, QUOTED_CHARACTERS))),
        }
    }

    fn take_variable<'a>(
        &mut self,
        line: &'a str,
        names: &mut VariableNames<'a>,
    ) -> Result<(), Fault> {
        const MALFORMED: Fault = Fault::Expected("a name and its states, as in var a={0,1}");
        let mut words = words(line, "={},");
        let name = words.next().ok_or(MALFORMED)?;
        let mut variable = Variable::default();
        for word in words {
            variable.extend(&self.variables[self.variable(word, names)? as usize]);
        }
        if variable.in_order.is_empty() {
            return Err(MALFORMED);
        } else if self.variables.len() >= usize::from(self.states) + MAX_VARIABLES {
            return Err(Fault::TooLarge("100,000 variables"));
        }
        names.insert(name, self.variables.len() as u32);
        self.variables.push(variable);
        Ok(())
    }

    fn take_transition(&mut self, line: &str, names: &VariableNames<'_>) -> Result<(), Fault> {
        let wanted = self.ring.offsets.len() + 2;
        let is_packed = self.states <= 10 && names.is_empty() && !line.contains(',');
        let entries: Vec<&str> = if is_packed {
            line.matches(|c: char| !c.is_whitespace())
                .take(wanted)
                .collect()
        } else {
            words(line, ",").take(wanted).collect()
        };
        if entries.iter().any(|entry| entry.contains(['{', '}'])) {
            return Err(Fault::Expected(
                "states and variables; a set in braces belongs on a var line",
            ));
        } else if entries.len() < wanted {
            return Err(Fault::Entries {
                wanted,
                found: entries.len(),
            });
        } else if self.transitions.len() >= MAX_TRANSITIONS {
            return Err(Fault::TooLarge("250,000 transitions"));
        }
        let is_repeated = |name: &str| entries.iter().filter(|&&entry| entry == name).count() > 1;
        let mut bound: Vec<&str> = entries.clone();
        bound.retain(|name| names.contains_key(name) && is_repeated(name));
        // Golly counts through the bindings with the last name changing slowest.
        bound.sort_unstable_by(|a, b| b.cmp(a));
        bound.dedup();
        let entry = |word: &str| {
            Ok(Entry {
                variable: self.variable(word, names)?,
                binding: bound
                    .iter()
                    .position(|&name| name == word)
                    .map(|at| at as u8),
            })
        };
        let (last, inputs) = (entries[wanted - 1], &entries[..wanted - 1]);
        let inputs = inputs.iter().map(|word| entry(word));
        let transition = Transition {
            inputs: inputs.collect::<Result<_, Fault>>()?,
            output: entry(last)?,
            bound: bound.iter().map(|name| names[name]).collect(),
        };
        let Entry { variable, binding } = transition.output;
        if binding.is_none() && self.variables[variable as usize].in_order.len() > 1 {
            return Err(Fault::FreeOutput(quoted(last, QUOTED_CHARACTERS)));
        }
        self.transitions.push(transition);
        Ok(())
    }

    /// Returns how many words of `candidates` belong to each group of 64 transitions.
    fn group_length(&self) -> usize {
        (self.ring.offsets.len() + 1) * usize::from(self.states)
    }

    fn list_candidates(&mut self) {
        let mut candidates = vec![0; self.transitions.len().div_ceil(64) * self.group_length()];
        for (index, transition) in self.transitions.iter().enumerate() {
            let states_of = |entry: &Entry| self.variables[entry.variable as usize].states;
            let neighbours = &transition.inputs[1..];
            let mut possible = [StateSet::default(); MAX_INPUTS];
            possible[0] = states_of(&transition.inputs[0]);
            match &self.symmetries {
                Symmetries::Listed(orders) => {
                    for (entry, &at) in orders.iter().flat_map(|order| neighbours.iter().zip(order))
                    {
                        possible[1 + at] = possible[1 + at].union(states_of(entry));
                    }
                }
                Symmetries::Permute => {
                    let sets = neighbours.iter().map(states_of);
                    let any = sets.fold(StateSet::default(), StateSet::union);
                    possible[1..=neighbours.len()].fill(any);
                }
            }
            let group = &mut candidates[index / 64 * self.group_length()..];
            for (words, states) in group.chunks_mut(self.states.into()).zip(possible) {
                for state in states.iter() {
                    words[usize::from(state)] |= 1 << (index % 64);
                }
            }
        }
        self.candidates = candidates;
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        self.ring.neighbourhood
    }

    pub(super) fn next_state(&self, state_at: StateAt<'_>) -> State {
        self.first_match(state_at)
            .map_or_else(|| state_at(0, 0), |(_, state)| state)
    }

    pub(super) fn decision(&self, state_at: StateAt<'_>) -> Decision<'_> {
        match self.first_match(state_at) {
            Some((index, _)) => Decision::Line(&self.lines[index]),
            None => {
                let offsets = [(0, 0)].iter().chain(self.ring.offsets);
                Decision::NoMatch(offsets.map(|&(dx, dy)| state_at(dx, dy)).collect())
            }
        }
    }

    /// Returns the index of the first transition that matches, and the state that it gives.
    #[inline]
    fn first_match(&self, state_at: StateAt<'_>) -> Option<(usize, State)> {
        let mut cells = [state_at(0, 0); MAX_INPUTS];
        for (cell, &(dx, dy)) in cells[1..].iter_mut().zip(self.ring.offsets) {
            *cell = state_at(dx, dy);
        }
        let cells = &cells[..=self.ring.offsets.len()];
        let groups = self.candidates.chunks(self.group_length());
        for (group, first) in groups.zip((0..).step_by(64)) {
            let mut left = u64::MAX;
            for (words, &state) in group.chunks(self.states.into()).zip(cells) {
                left &= words[usize::from(state)];
            }
            while left != 0 {
                let index = first + left.trailing_zeros() as usize;
                let matcher = Matcher {
                    transition: &self.transitions[index],
                    variables: &self.variables,
                    symmetries: &self.symmetries,
                    cells,
                };
                if let Some(state) = matcher.outcome() {
                    return Some((index, state));
                }
                left &= left - 1;
            }
        }
        None
    }
}
