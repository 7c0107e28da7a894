//! Block rules ask only which cells of a 3x3 block are alive. They are Life and its near relatives.
//!
//! Every such rule is stored as a truth table, which `table` defines. `notation` reads and prints
//! the rules, `hensel` supplies the letters of isotropic ones, and `transitions` lets the window
//! switch one arrangement of neighbours at a time.

mod hensel;
mod notation;
mod table;
mod transitions;

use super::{Counts, RuleError, State};
pub use table::Neighbourhood;
pub(crate) use table::{CENTRE, TruthTable, bit_at};
pub use transitions::Transition;

/// The notation in which a rule was given. As in Golly, the rule is printed in the same notation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spelling {
    Counts,
    Map,
    Wolfram(u8),
}

/// A truth table and a number of states. A cell that dies passes through each state above 1 in
/// turn.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct BlockRule {
    table: TruthTable,
    pub(crate) neighbourhood: Neighbourhood,
    pub(crate) states: u16,
    spelling: Spelling,
}

/// Returns the truth table's index for the block whose live cells are the offsets that pass
/// `is_alive`.
pub(super) fn block_index(is_alive: impl Fn(i64, i64) -> bool) -> u16 {
    let mut cells = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            if is_alive(dx, dy) {
                cells |= bit_at(dx, dy);
            }
        }
    }
    cells
}

impl BlockRule {
    /// Makes a rule that is printed as counts. The table must therefore be isotropic, or depend
    /// only on the number of live neighbours.
    pub(super) fn new(
        table: TruthTable,
        neighbourhood: Neighbourhood,
        states: u16,
    ) -> Result<Self, RuleError> {
        Self {
            table,
            neighbourhood,
            states,
            spelling: Spelling::Counts,
        }
        .checked()
    }

    fn checked(self) -> Result<Self, RuleError> {
        match self.states {
            0 | 1 | 257.. => Err(RuleError::States),
            3.. if self.has_b0() => Err(RuleError::B0WithStates),
            _ => Ok(self),
        }
    }

    pub(super) fn counts(&self) -> Option<(Counts, Counts)> {
        let mut counts = [[false; 9]; 2];
        let place = |cells: u16| {
            (
                usize::from(cells & CENTRE != 0),
                self.neighbourhood.count(cells),
            )
        };
        for cells in TruthTable::INDICES.filter(|&cells| self.table.get(cells)) {
            let (half, count) = place(cells);
            counts[half][count] = true;
        }
        let agrees = |cells| counts[place(cells).0][place(cells).1] == self.table.get(cells);
        TruthTable::INDICES
            .into_iter()
            .all(agrees)
            .then_some((counts[0], counts[1]))
    }

    pub(super) fn behaves_like(&self, other: &Self) -> bool {
        self.states == other.states && self.table == other.table
    }

    pub(super) fn has_hexagonal_letters(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal
            && self.spelling == Spelling::Counts
            && self.counts().is_none()
    }

    pub(super) fn is_wolframs(&self) -> bool {
        matches!(self.spelling, Spelling::Wolfram(_))
    }

    pub(super) fn has_b0(&self) -> bool {
        self.table.get(0)
    }

    /// Whether even and odd generations follow different tables.
    pub(super) fn alternates(&self) -> bool {
        self.has_b0() && !self.table.get(TruthTable::ALL_ALIVE)
    }

    /// Returns the next state of a cell, given the cells of its block that are in state 1.
    #[inline]
    pub(crate) fn outcome(&self, state: State, odd_generation: bool, cells: u16) -> State {
        match state {
            0 | 1 if self.shown(odd_generation, cells) => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as State,
        }
    }

    /// Returns the entry of the table that [`shown`](Self::shown) consults for a block.
    fn entry_for(&self, odd_generation: bool, cells: u16) -> u16 {
        let is_inverted = self.has_b0() && (odd_generation || !self.alternates());
        if is_inverted {
            cells ^ TruthTable::ALL_ALIVE
        } else {
            cells
        }
    }

    /// Whether the centre cell is shown alive in the next generation. Under B0 the endless
    /// background comes alive, so the grid is shown inverted whenever that happens, which keeps
    /// every pattern finite.
    #[inline]
    pub(super) fn shown(&self, odd_generation: bool, cells: u16) -> bool {
        let complement = cells ^ TruthTable::ALL_ALIVE;
        match (self.has_b0(), self.alternates(), odd_generation) {
            (false, ..) => self.table.get(cells),
            (true, false, _) => !self.table.get(complement),
            (true, true, false) => !self.table.get(cells),
            (true, true, true) => self.table.get(complement),
        }
    }
}
