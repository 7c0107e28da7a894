//! Turns a rule's truth table into few and short clauses.
//!
//! A clause forbids a *cube*: all the ways to fill a 3x3 block that agree on some of its cells. One
//! clause for each forbidden row of the table would do, but proofs then take five times as long.
//! So the cubes are made as large as they can be, and a greedy cover of them is kept. Cells whose
//! values are known are put in first, and the cover is remembered for each such shape.

use rustc_hash::FxHashMap;

use crate::rule::{CENTRE, TruthTable};

/// What must become of a cell in one generation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fate {
    Dead,
    Alive,
    Unchanged,
}

/// The blocks in which the cells of `fixed` are alive just where `alive` says.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Cube {
    pub fixed: u16,
    pub alive: u16,
}

impl Cube {
    fn open(self) -> u16 {
        TruthTable::ALL_ALIVE & !self.fixed
    }

    fn rows(self) -> impl Iterator<Item = usize> {
        subsets(self.open()).map(move |open| usize::from(self.alive | open))
    }

    /// Returns the cube with these cells left open.
    fn without(self, cells: u16) -> Self {
        Self {
            fixed: self.fixed & !cells,
            alive: self.alive & !cells,
        }
    }
}

fn subsets(set: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(set), move |last| Some(last.checked_sub(1)? & set))
}

pub(super) struct Clauses {
    table: TruthTable,
    covers: FxHashMap<(Cube, Fate), Vec<Cube>>,
}

impl Clauses {
    pub(super) fn new(table: TruthTable) -> Self {
        Self {
            table,
            covers: FxHashMap::default(),
        }
    }

    /// Returns the cubes that the unknown cells of a block must avoid, for its centre to have this
    /// fate. They fix no cell that is already `known`.
    pub(super) fn forbidden(&mut self, known: Cube, fate: Fate) -> &[Cube] {
        let table = &self.table;
        let is_wrong = |row: usize| match fate {
            Fate::Dead => table.get(row as u16),
            Fate::Alive => !table.get(row as u16),
            Fate::Unchanged => table.get(row as u16) != (row as u16 & CENTRE != 0),
        };
        let entry = self.covers.entry((known, fate));
        entry.or_insert_with(|| cover(known, is_wrong))
    }
}

fn cover(known: Cube, is_wrong: impl Fn(usize) -> bool) -> Vec<Cube> {
    let is_forbidden = |cube: Cube| cube.rows().all(&is_wrong);
    let mut largest = Vec::new();
    for fixed in subsets(known.open()) {
        for alive in subsets(fixed) {
            let cube = Cube {
                fixed: known.fixed | fixed,
                alive: known.alive | alive,
            };
            let can_grow = |bit: u16| fixed >> bit & 1 != 0 && is_forbidden(cube.without(1 << bit));
            if is_forbidden(cube) && !(0..9).any(can_grow) {
                largest.push(cube);
            }
        }
    }
    let (mut is_covered, mut kept) = ([false; 512], Vec::new());
    loop {
        let gain = |cube: &Cube| cube.rows().filter(|&row| !is_covered[row]).count();
        largest.retain(|cube| gain(cube) > 0);
        let Some(best) = largest.iter().copied().max_by_key(gain) else {
            return kept;
        };
        best.rows().for_each(|row| is_covered[row] = true);
        kept.push(best.without(known.fixed));
    }
}
