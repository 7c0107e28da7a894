//! This file reads and runs a `@TREE`, which is a decision diagram that asks for one cell's state
//! at each level.

use super::StateAt;
use super::file::{Section, state_count};
use crate::rule::error::Fault;
use crate::rule::{Neighbourhood, RuleError, State};

/// The cells in the order in which a tree asks for them. With four neighbours, the corners are left
/// out.
const ORDER: [(i64, i64); 9] = [
    (-1, -1),
    (1, -1),
    (-1, 1),
    (1, 1),
    (0, -1),
    (-1, 0),
    (1, 0),
    (0, 1),
    (0, 0),
];

#[derive(Default)]
pub(super) struct Tree {
    pub(super) states: u16,
    neighbours: usize,
    declared_nodes: usize,
    levels: Vec<usize>,
    /// One entry for each node and state. It is the number of a node on the level below or, at
    /// level 1, the new state.
    entries: Vec<u32>,
}

impl Tree {
    pub(super) fn read(section: &Section<'_>) -> Result<Self, RuleError> {
        let mut tree = Self::default();
        let mut last_line = 0;
        for (number, line) in section.statements() {
            last_line = number;
            let taken = match line.split_once('=') {
                Some((key, value)) if tree.levels.is_empty() => tree.take_setting(key, value),
                _ => tree.take_node(line),
            };
            taken.map_err(|fault| section.error(number, fault))?;
        }
        let fault = if tree.levels.len() != tree.declared_nodes {
            Fault::NodeCount {
                declared: tree.declared_nodes,
                found: tree.levels.len(),
            }
        } else if tree.levels.last() != Some(&(tree.neighbours + 1)) {
            Fault::Expected("a last node of level num_neighbors + 1")
        } else {
            return Ok(tree);
        };
        Err(section.error(last_line, fault))
    }

    fn take_setting(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        match (key.trim(), value.trim().parse()) {
            ("num_states", _) => self.states = state_count(value)?,
            ("num_neighbors", Ok(count @ (4 | 8))) => self.neighbours = count,
            ("num_neighbors", _) => return Err(Fault::Expected("4 or 8 neighbors")),
            ("num_nodes", Ok(count)) => self.declared_nodes = count,
            _ => return Err(Fault::Expected("num_states, num_neighbors or num_nodes")),
        }
        Ok(())
    }

    fn take_node(&mut self, line: &str) -> Result<(), Fault> {
        if self.states == 0 || self.neighbours == 0 || self.declared_nodes == 0 {
            return Err(Fault::Expected(
                "num_states, num_neighbors and num_nodes above the nodes",
            ));
        }
        let numbers: Result<Vec<usize>, _> = line.split_whitespace().map(str::parse).collect();
        let Ok([level @ 1..=9, entries @ ..]) = numbers.as_deref() else {
            return Err(Fault::Expected("a level from 1 to 9, then whole numbers"));
        };
        if entries.len() != usize::from(self.states) {
            return Err(Fault::Entries {
                wanted: self.states.into(),
                found: entries.len(),
            });
        }
        for &entry in entries {
            match (level, self.levels.get(entry)) {
                (1, _) if entry >= self.states.into() => {
                    return Err(Fault::State {
                        state: entry,
                        states: self.states,
                    });
                }
                (2.., None) => return Err(Fault::UndefinedNode(entry)),
                (2.., Some(below)) if below + 1 != *level => return Err(Fault::WrongLevel(entry)),
                _ => self.entries.push(entry as u32),
            }
        }
        self.levels.push(*level);
        Ok(())
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        if self.neighbours == 4 {
            Neighbourhood::VonNeumann
        } else {
            Neighbourhood::Moore
        }
    }

    pub(super) fn next_state(&self, state_at: StateAt<'_>) -> State {
        let mut node = self.levels.len() - 1;
        for &(dx, dy) in &ORDER[8 - self.neighbours..] {
            let entry = node * usize::from(self.states) + usize::from(state_at(dx, dy));
            node = self.entries[entry] as usize;
        }
        node as State
    }
}
