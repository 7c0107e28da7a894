//! Runs a 64x64 square of cells for a few generations. Every engine but the ranged one spends their
//! time here.
//!
//! A row is one word, so a logic operation handles 64 cells and a vector several rows. The cells to
//! the left and right are a shift away. For the rows above and below to be as cheap, the square is
//! first *interleaved*: with eight lanes, vector `k` holds rows `k`, `k + 8`, `k + 16` and so on,
//! and its vertical neighbours are simply the vectors before and after it.
//!
//! Nothing is known beyond the square, so each generation spoils one more ring of cells at its rim.
//! Callers keep only the middle.
//!
//! A *column* is any number of squares interleaved as one, so that each lane holds a long run of
//! rows.
//!
//! Life has a circuit of its own, in `life`. Any other rule is compiled to one by `synthesis`, or
//! looked up in `block_table`. Where little can change, `sparse` looks up only the rows that can.
//! Generations and History add logic on further planes. Rules whose neighbours are more than alive
//! or dead have no circuit, and run in `bytes`.

#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod arm;
#[allow(unsafe_code)]
mod block_table;
mod by_logic;
mod bytes;
mod circuit;
mod count;
#[allow(unsafe_code)]
mod dispatch;
mod generations;
mod history;
mod lanes;
mod life;
mod logic;
mod sparse;
mod square;
mod synthesis;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::sync::OnceLock;

use super::{FastPath, Overrides};
use crate::pattern::planes_for;
use crate::rule::{Family, Marks, Rule, State, TruthTable};
use block_table::BlockTable;
use by_logic::ByLogic;
use bytes::ByteRule;
pub(super) use bytes::SmallSquare;
use circuit::Wires;
pub(super) use dispatch::InstructionSet;
pub(super) use lanes::{Lanes, Vectorised, each_vector};
use logic::Logic;
use sparse::{Recent, SparseRule};
pub(super) use square::Square;

/// A stretch of time.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stride {
    pub(super) generations: usize,
    pub(super) starts_odd: bool,
}

impl Stride {
    /// One generation, from an even one.
    pub(super) const ONE: Self = Self {
        generations: 1,
        starts_odd: false,
    };

    /// Says whether the stride is at an odd generation after that many generations.
    #[inline(always)]
    pub(super) fn is_odd(self, after: usize) -> bool {
        self.starts_odd != (after % 2 == 1)
    }
}

/// What is done in each generation.
enum Program {
    /// The logic alone decides.
    TwoStates,
    Generations,
    /// History also needs this logic, which finds the cells beside a boundary.
    History(Logic),
    Bytes,
}

/// A rule of range 1, compiled for this processor.
pub(super) struct Kernel {
    pub(super) instructions: InstructionSet,
    program: Program,
    /// The logic for even generations and, if it differs, for odd ones.
    logic: Vec<Logic>,
    /// The same rule for sparse squares, where the processor has a way and it could pay.
    sparse: Option<SparseRule>,
    rule: Rule,
    states: u16,
    byte_rule: OnceLock<ByteRule>,
}

/// One thread's working memory.
pub(super) struct Scratch {
    wires: Wires,
    recent: Recent,
    /// The cost of the squares that were advanced, in the unit of [`Kernel::cost`].
    work: f32,
}

impl Scratch {
    /// Returns the cost of the squares that were advanced since the last call.
    #[inline(always)]
    pub(super) fn take_work(&mut self) -> f32 {
        std::mem::take(&mut self.work)
    }
}

impl Kernel {
    pub(super) fn new(rule: &Rule, instructions: InstructionSet, overrides: Overrides) -> Self {
        let neighbourhood = rule.neighbourhood();
        let program = match rule.family() {
            // Even a rule file is only a truth table, if it has two states.
            Family::Block(_) | Family::Lookup(_) if rule.states() == 2 => Program::TwoStates,
            Family::Block(_) | Family::Marked(_) if !overrides.allows(FastPath::BitPlanes) => {
                Program::Bytes
            }
            Family::Block(_) => Program::Generations,
            Family::Marked(marked) if marked.marks == Marks::History => {
                let is_beside = TruthTable::from_fn(|cells| neighbourhood.count(cells) > 0);
                Program::History(Logic::new(
                    is_beside,
                    neighbourhood,
                    instructions,
                    overrides,
                ))
            }
            Family::Marked(_) | Family::Lookup(_) => Program::Bytes,
            Family::Ranged(_) | Family::Missing(_) => {
                unreachable!("the universe has no kernel for them")
            }
        };
        let plain = rule.plain();
        let tables: Vec<TruthTable> = match program {
            Program::Bytes => Vec::new(),
            _ if plain.alternates() => vec![plain.shown_table(false), plain.shown_table(true)],
            _ => vec![plain.shown_table(false)],
        };
        let compile = |&table: &TruthTable| {
            if plain.is_life() && overrides.allows(FastPath::LifeCircuit) {
                Logic::Life
            } else {
                Logic::new(table, neighbourhood, instructions, overrides)
            }
        };
        let logic: Vec<Logic> = tables.iter().map(compile).collect();
        let sparse = logic.first().and_then(|logic| {
            // Life's circuit skips blank rows by itself.
            if let Logic::Life = logic {
                return None;
            }
            let whole = Some(logic).filter(|_| !overrides.forces(FastPath::SparseRows));
            let tables = tables.iter().map(|it| BlockTable::new(it, instructions));
            Some(SparseRule::new(tables.collect::<Option<_>>()?, whole))
        });
        Self {
            instructions,
            program,
            logic,
            sparse: sparse.filter(|_| overrides.allows(FastPath::SparseRows)),
            rule: rule.clone(),
            states: rule.states(),
            byte_rule: OnceLock::new(),
        }
    }

    /// Returns how many bit planes the rule's states need.
    pub(super) fn planes(&self) -> usize {
        planes_for((self.states - 1) as State)
    }

    /// Returns the rule as it runs on a byte for each cell. The rule must have more than two
    /// states.
    #[inline(always)]
    pub(super) fn byte_rule(&self) -> &ByteRule {
        self.byte_rule.get_or_init(|| ByteRule::new(&self.rule))
    }

    /// Says whether the rule is Life with no further states, on the circuit that was written for
    /// it.
    pub(super) fn is_life(&self) -> bool {
        matches!(
            (&self.program, &self.logic[..]),
            (Program::TwoStates, [Logic::Life])
        )
    }

    pub(super) fn alternates(&self) -> bool {
        self.logic.len() == 2
    }

    /// Says whether the rule runs as two states or as Generations, in which nothing leaves a
    /// lasting trail.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.program, Program::TwoStates | Program::Generations)
    }

    /// Returns the rough cost of a generation, as a multiple of Life's.
    pub(super) fn cost(&self) -> usize {
        const ON_BYTES: usize = 40;
        let logic = self.logic.first();
        logic.map_or(ON_BYTES, |logic| logic.cost() + self.planes() - 1)
    }

    /// Guesses the cost of a generation on a square with so many live cells, all of them active.
    pub(super) fn cost_with(&self, cells: f64) -> f64 {
        let (whole, ageing) = (self.cost() as f64, (self.planes() - 1) as f64);
        // Each cell is taken to have a row to itself.
        let by_rows = |sparse: &SparseRule| f64::from(sparse.cost(cells as f32)) + ageing;
        whole.min(self.sparse.as_ref().map_or(whole, by_rows))
    }

    pub(super) fn scratch(&self) -> Scratch {
        let extra = match &self.program {
            Program::History(spread) => Some(spread),
            Program::TwoStates | Program::Generations | Program::Bytes => None,
        };
        let circuits = self.logic.iter().chain(extra).filter_map(Logic::circuit);
        Scratch {
            wires: Wires::for_circuits(circuits),
            recent: Recent::new(),
            work: 0.0,
        }
    }

    /// Works as [`advance`](Self::advance) does where only the first `rows` are wanted. The rule
    /// must have two states, and no B0 or board.
    #[inline(always)]
    pub(super) fn advance_top<V: Lanes>(
        &self,
        square: &mut Square,
        rows: usize,
        generations: usize,
        scratch: &mut Scratch,
    ) {
        if let [Logic::Life] = self.logic[..] {
            return life::advance_top::<V>(square, rows, generations);
        }
        let stride = Stride {
            generations,
            starts_odd: false,
        };
        // Working on a copy here lets the square stay in registers in the branch for Life.
        let mut planes = [*square];
        self.advance_any(&mut planes, stride, None, scratch);
        *square = planes[0];
    }

    /// Advances the planes of one square in place. Cells outside `board` die in every generation.
    #[inline(always)]
    pub(super) fn advance<V: Lanes>(
        &self,
        planes: &mut [Square],
        stride: Stride,
        board: Option<&Square>,
        scratch: &mut Scratch,
    ) {
        match (&self.program, &self.logic[..], board) {
            (Program::TwoStates, [Logic::Life], None) => {
                scratch.work += stride.generations as f32;
                life::advance::<V>(&mut planes[0], stride.generations)
            }
            _ => self.advance_any(planes, stride, board, scratch),
        }
    }

    /// Works as [`advance`](Self::advance) does, but has no shortcut for Life, so that it is
    /// compiled only once for each vector.
    #[inline(never)]
    pub(super) fn advance_any(
        &self,
        planes: &mut [Square],
        stride: Stride,
        board: Option<&Square>,
        scratch: &mut Scratch,
    ) {
        match self.program {
            Program::Bytes => {
                scratch.work += (stride.generations * self.cost()) as f32;
                self.byte_rule().advance(planes, stride.generations, board)
            }
            _ => self.instructions.run(ByLogic {
                kernel: self,
                planes,
                stride,
                patch: 64,
                board,
                scratch,
            }),
        }
    }

    /// Advances a square of two states that is divided into unrelated patches, 16 or 32 cells on a
    /// side. Each generation spoils one more ring of cells at the rim of each patch.
    #[inline(never)]
    pub(super) fn advance_patches(
        &self,
        square: &mut Square,
        patch: usize,
        stride: Stride,
        scratch: &mut Scratch,
    ) {
        self.instructions.run(ByLogic {
            kernel: self,
            planes: std::slice::from_mut(square),
            stride,
            patch,
            board: None,
            scratch,
        })
    }

    /// Runs one generation of a [plain](Self::is_plain) rule on a column, in which the planes of
    /// each square lie together.
    #[inline(always)]
    pub(super) fn step_column<V: Lanes>(
        &self,
        column: &mut [Square],
        is_odd: bool,
        scratch: &mut Scratch,
    ) {
        let (logic, planes) = (self.logic(is_odd), self.planes());
        if let (Logic::Life, 1) = (logic, planes) {
            return life::step_column::<V>(column);
        }
        let last = 64 - V::COUNT;
        let bottom = generations::alive::<V>(&column[..planes], 0).next_lanes();
        let mut above =
            generations::alive::<V>(&column[column.len() - planes..], last).previous_lanes();
        let mut rest = column;
        while let Some((square, later)) = rest.split_at_mut_checked(planes) {
            let below = match later.get(..planes) {
                Some(next) => generations::alive(next, 0),
                None => bottom,
            };
            let beyond = [above, below];
            above = generations::alive(square, last);
            match square {
                [cells] => logic.step(cells, beyond, &mut scratch.wires),
                _ => generations::step(square, self.states, logic, beyond, &mut scratch.wires),
            }
            rest = later;
        }
    }

    #[inline(always)]
    fn logic(&self, is_odd: bool) -> &Logic {
        &self.logic[usize::from(is_odd && self.alternates())]
    }
}
