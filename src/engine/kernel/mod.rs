//! Runs a 64x64 square of cells for a few generations. Both engines spend their time here.
//!
//! A row is one word, so a logic operation handles 64 cells and a vector several rows. The cells to
//! the left and right are a shift away. For the rows above and below to be as cheap, the square is
//! first *interleaved*: with eight lanes, vector `k` holds rows `k`, `k + 8`, `k + 16` and so on, and
//! its vertical neighbours are simply the vectors before and after it.
//!
//! Nothing is known beyond the square, so each generation spoils one more ring of cells at its rim.
//! Callers keep only the middle.
//!
//! Life has a circuit of its own, in `life`. Any other rule is compiled to one by `synthesis`.
//! Generations and History add logic on further planes. Rules whose neighbours are more than alive or
//! dead have no circuit, and run in `bytes`.

mod bytes;
mod circuit;
mod history;
#[allow(unsafe_code)]
mod lanes;
mod life;
mod square;
mod synthesis;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

use std::sync::OnceLock;

use crate::pattern::planes_for;
use crate::rule::{Family, Marks, Rule, State, TruthTable};
use bytes::ByteRule;
pub(super) use bytes::SmallSquare;
use circuit::{Circuit, Wires};
pub(super) use lanes::{InstructionSet, Lanes, Vectorised, each_vector};
pub(super) use square::Square;

/// A stretch of time.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stride {
    pub(super) generations: usize,
    pub(super) starts_odd: bool,
}

/// What is done in each generation.
enum Program {
    /// The circuit alone decides.
    TwoStates,
    Generations,
    /// With the circuit that finds the cells beside a boundary.
    History(Circuit),
    Bytes,
}

/// A rule of range 1, compiled for this processor.
pub(super) struct Kernel {
    pub(super) instructions: InstructionSet,
    program: Program,
    /// For even generations and, if they differ, odd ones. Life needs none.
    circuits: Vec<Circuit>,
    rule: Rule,
    states: u16,
    byte_rule: OnceLock<ByteRule>,
}

/// One thread's working memory.
pub(super) struct Scratch(Wires);

impl Kernel {
    pub(super) fn new(rule: &Rule, instructions: InstructionSet) -> Self {
        let neighbourhood = rule.neighbourhood();
        let program = match rule.family() {
            // Even a rule file is only a truth table, if it has two states.
            Family::Block(_) | Family::Lookup(_) if rule.states() == 2 => Program::TwoStates,
            Family::Block(_) => Program::Generations,
            Family::Marked(marked) if marked.marks == Marks::History => {
                let is_beside = TruthTable::from_fn(|cells| neighbourhood.count(cells) > 0);
                Program::History(synthesis::circuit_for(is_beside, neighbourhood))
            }
            Family::Marked(_) | Family::Lookup(_) => Program::Bytes,
            Family::Ranged(_) | Family::Missing(_) => {
                unreachable!("the universe has no kernel for them")
            }
        };
        let plain = rule.unmarked().unwrap_or_else(|| rule.clone());
        let parities: &[bool] = if plain.is_life() || matches!(program, Program::Bytes) {
            &[]
        } else if plain.alternates() {
            &[false, true]
        } else {
            &[false]
        };
        let compile = |&odd: &bool| synthesis::circuit_for(plain.shown_table(odd), neighbourhood);
        Self {
            instructions,
            program,
            circuits: parities.iter().map(compile).collect(),
            rule: rule.clone(),
            states: rule.states(),
            byte_rule: OnceLock::new(),
        }
    }

    /// How many bit planes the rule's states need.
    pub(super) fn planes(&self) -> usize {
        planes_for((self.states - 1) as State)
    }

    /// The rule as it runs on a byte for each cell. It must have more than two states.
    #[inline(always)]
    pub(super) fn byte_rule(&self) -> &ByteRule {
        self.byte_rule.get_or_init(|| ByteRule::new(&self.rule))
    }

    pub(super) fn alternates(&self) -> bool {
        self.circuits.len() == 2
    }

    /// About how many times Life's cost a generation has.
    pub(super) fn cost(&self) -> usize {
        match (&self.program, self.circuits.first()) {
            (Program::Bytes, _) => 40,
            (_, Some(circuit)) => 2 + circuit.gates.len() / 3 + self.planes(),
            (_, None) => self.planes(),
        }
    }

    pub(super) fn scratch(&self) -> Scratch {
        let extra = match &self.program {
            Program::History(circuit) => Some(circuit),
            Program::TwoStates | Program::Generations | Program::Bytes => None,
        };
        Scratch(Wires::for_circuits(self.circuits.iter().chain(extra)))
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
        match self.program {
            Program::TwoStates if self.circuits.is_empty() && board.is_none() => {
                return life::advance::<V>(&mut planes[0], stride.generations);
            }
            Program::Bytes => return self.byte_rule().advance(planes, stride.generations, board),
            Program::TwoStates | Program::Generations | Program::History(_) => {}
        }
        let board = board.map(
            #[inline(always)]
            |board| Square::interleaving::<V>(&board.0),
        );
        for plane in planes.iter_mut() {
            *plane = Square::interleaving::<V>(&plane.0);
        }
        for generation in 0..stride.generations {
            let turn =
                (generation + usize::from(stride.starts_odd)) & usize::from(self.alternates());
            match (&self.program, self.circuits.get(turn)) {
                (Program::History(spread), base) => {
                    history::step::<V>(planes, base, spread, &mut scratch.0)
                }
                (Program::Generations, Some(circuit)) => {
                    self.step_with_ages::<V>(circuit, planes, &mut scratch.0)
                }
                (_, Some(circuit)) => circuit.step::<V>(&mut planes[0], &mut scratch.0),
                (_, None) => life::step::<V>(&mut planes[0], 64),
            }
            if let Some(board) = &board {
                planes[0].keep::<V>(board);
            }
        }
        for plane in planes.iter_mut() {
            { *plane }.write_in_row_order::<V>(&mut plane.0);
        }
    }

    /// One generation of a Generations rule. The planes after the first count each cell's age.
    #[inline(always)]
    fn step_with_ages<V: Lanes>(
        &self,
        circuit: &Circuit,
        planes: &mut [Square],
        wires: &mut Wires,
    ) {
        let [occupied, state_bits @ ..] = planes else {
            return;
        };
        let mut alive = *occupied;
        for age in state_bits.iter() {
            for index in 0..64 / V::COUNT {
                let at = index * V::COUNT;
                alive.set(at, alive.get::<V>(at).and_not(age.get(at)));
            }
        }
        let mut favoured = alive;
        circuit.step::<V>(&mut favoured, wires);
        let last_age = self.states - 2;
        for index in 0..64 / V::COUNT {
            let at = index * V::COUNT;
            let (was_occupied, favoured) = (occupied.get::<V>(at), favoured.get::<V>(at));
            let mut expired = was_occupied;
            for (bit, age) in state_bits.iter().enumerate() {
                expired = if last_age >> bit & 1 != 0 {
                    expired.and(age.get(at))
                } else {
                    expired.and_not(age.get(at))
                };
            }
            let mut carry = was_occupied.and_not(favoured.and(alive.get(at)));
            for age in state_bits.iter_mut() {
                let bit = age.get::<V>(at);
                age.set(at, bit.xor(carry).and_not(expired));
                carry = carry.and(bit);
            }
            occupied.set(at, was_occupied.or(favoured).and_not(expired));
        }
    }
}
