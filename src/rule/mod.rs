//! Rules: what becomes of a cell, given its neighbours, and on which board.

mod board;
mod hensel;
mod notation;
mod presets;
mod table;

use std::fmt;
use std::str::FromStr;

pub use board::{Board, Edges};
pub use notation::RuleError;
pub use presets::Preset;
pub use table::Neighbourhood;
pub(crate) use table::{CENTRE, TruthTable, bit_at};

/// A cell's state: 0 is dead, 1 alive, and anything higher is dying under a Generations rule.
pub type State = u8;

/// A cellular automaton and the board that it runs on. It parses from, and prints as, Golly's
/// notation.
///
/// ```
/// let rule: petri::Rule = "highlife:t20".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T20,20");
/// # Ok::<(), petri::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    table: TruthTable,
    neighbourhood: Neighbourhood,
    states: u16,
    /// A rule that was given as `MAP` is printed so, as Golly does.
    is_map: bool,
    board: Option<Board>,
}

/// The neighbour counts at which something happens: index `n` is for `n` live neighbours.
pub type Counts = [bool; 9];

impl Rule {
    /// Conway's Life on the unbounded plane.
    pub fn life() -> Self {
        let table = TruthTable::from_fn(|cells| {
            let neighbours = Neighbourhood::Moore.count(cells);
            neighbours == 3 || (neighbours == 2 && cells & CENTRE != 0)
        });
        Self {
            table,
            neighbourhood: Neighbourhood::Moore,
            states: 2,
            is_map: false,
            board: None,
        }
    }

    /// The rule, on the unbounded plane, in which only the number of live neighbours matters.
    ///
    /// # Errors
    /// If `states` is not from 2 to 256, or is above 2 along with birth on no neighbours.
    pub fn counting(
        birth: Counts,
        survival: Counts,
        neighbourhood: Neighbourhood,
        states: u16,
    ) -> Result<Self, RuleError> {
        let table = TruthTable::from_fn(|cells| {
            let counts = if cells & CENTRE == 0 { birth } else { survival };
            counts[neighbourhood.count(cells)]
        });
        notation::checked(Self {
            table,
            neighbourhood,
            states,
            is_map: false,
            board: None,
        })
    }

    /// Birth and survival counts, unless the arrangement of the neighbours matters too.
    pub fn counts(&self) -> Option<(Counts, Counts)> {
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

    /// How many states a cell has, dead included.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// Which cells count as neighbours.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The board, or `None` on the unbounded plane.
    pub fn board(&self) -> Option<Board> {
        self.board
    }

    /// The same rule on another board.
    pub fn on(&self, board: Option<Board>) -> Self {
        Self {
            board,
            ..self.clone()
        }
    }

    /// Whether cells behave as in Conway's Life, whatever the board and spelling.
    pub fn is_life(&self) -> bool {
        self.states == 2 && self.table == Self::life().table
    }

    /// Whether cells are born with no neighbours, so that the grid is shown inverted on odd
    /// generations or on all of them.
    pub fn has_b0(&self) -> bool {
        self.table.get(0)
    }

    /// The next state of a cell. `is_alive(dx, dy)` tells whether the neighbour at that offset is
    /// in state 1. The generation's parity matters only to rules with B0.
    pub fn next_state(
        &self,
        state: State,
        odd_generation: bool,
        is_alive: impl Fn(i64, i64) -> bool,
    ) -> State {
        let mut cells = 0;
        for dy in -1..=1 {
            for dx in -1..=1 {
                let alive = if (dx, dy) == (0, 0) {
                    state == 1
                } else {
                    is_alive(dx, dy)
                };
                cells |= if alive { bit_at(dx, dy) } else { 0 };
            }
        }
        self.outcome(state, odd_generation, cells)
    }

    /// As [`next_state`](Self::next_state), with the live cells of the 3x3 block as a table index.
    pub(crate) fn outcome(&self, state: State, odd_generation: bool, cells: u16) -> State {
        match state {
            0 | 1 if self.shown(odd_generation, cells) => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.states) as State,
        }
    }

    /// The table that takes the grid, as shown, from a generation of that parity to the next.
    pub(crate) fn shown_table(&self, odd_generation: bool) -> TruthTable {
        TruthTable::from_fn(|cells| self.shown(odd_generation, cells))
    }

    /// Under B0 the endless background comes alive. Showing the complement whenever it is alive
    /// keeps every pattern finite.
    fn shown(&self, odd_generation: bool, cells: u16) -> bool {
        let complement = cells ^ TruthTable::ALL_ALIVE;
        match (self.has_b0(), self.alternates(), odd_generation) {
            (false, ..) => self.table.get(cells),
            (true, false, _) => !self.table.get(complement),
            (true, true, false) => !self.table.get(cells),
            (true, true, true) => self.table.get(complement),
        }
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) fn alternates(&self) -> bool {
        self.has_b0() && !self.table.get(TruthTable::ALL_ALIVE)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

impl FromStr for Rule {
    type Err = RuleError;
    fn from_str(text: &str) -> Result<Self, RuleError> {
        notation::parse(text)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&notation::print(self))?;
        self.board.map_or(Ok(()), |board| write!(out, ":{board}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
