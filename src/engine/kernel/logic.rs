//! Holds a truth table of 3x3 blocks, in the form that this processor runs fastest.

use super::block_table::BlockTable;
use super::circuit::{Circuit, Wires};
use super::{InstructionSet, Lanes, Square, life, synthesis};
use crate::engine::{FastPath, Overrides};
use crate::rule::{CENTRE, Neighbourhood, TruthTable};

/// The cost of a circuit with no gates, as a multiple of Life's, and the gates that cost one more.
const FEEDING_COST: usize = 2;
const GATES_PER_UNIT: usize = 4;

pub(super) enum Logic {
    Life,
    Circuit(Circuit),
    Table(Box<BlockTable>),
}

impl Logic {
    pub(super) fn new(
        table: TruthTable,
        neighbourhood: Neighbourhood,
        instructions: InstructionSet,
        overrides: Overrides,
    ) -> Self {
        let circuit_within = |most_gates| {
            synthesis::circuit_for(table, neighbourhood, instructions.lanes(), most_gates)
        };
        if overrides.allows(FastPath::BlockTable)
            && let Some(blocks) = BlockTable::new(&table, instructions)
            && (overrides.forces(FastPath::BlockTable) || !only_counts(&table))
        {
            // Looking only for a circuit that would beat the table keeps the search brief.
            let smaller = (!overrides.forces(FastPath::BlockTable))
                .then(|| circuit_within((blocks.cost() - FEEDING_COST) * GATES_PER_UNIT));
            return smaller
                .flatten()
                .map_or(Self::Table(Box::new(blocks)), Self::Circuit);
        }
        Self::Circuit(circuit_within(usize::MAX).expect("every rule has a circuit"))
    }

    pub(super) fn circuit(&self) -> Option<&Circuit> {
        match self {
            Self::Circuit(circuit) => Some(circuit),
            _ => None,
        }
    }

    /// Returns the rough cost of a generation, as a multiple of Life's.
    pub(super) fn cost(&self) -> usize {
        match self {
            Self::Life => 1,
            Self::Circuit(circuit) => FEEDING_COST + circuit.gates / GATES_PER_UNIT,
            Self::Table(table) => table.cost(),
        }
    }

    /// Runs one generation on an interleaved square, given the vectors before its first and after
    /// its last.
    #[inline(always)]
    pub(super) fn step<V: Lanes>(&self, cells: &mut Square, beyond: [V; 2], wires: &mut Wires) {
        match self {
            Self::Life => life::step_between(cells, beyond),
            Self::Circuit(circuit) => circuit.step(cells, beyond, wires),
            Self::Table(table) => table.step(cells, beyond),
        }
    }
}

/// Says whether a rule only counts its neighbours, and so has a short circuit.
fn only_counts(rule: &TruthTable) -> bool {
    let mut outcomes = [[None; 9]; 2];
    TruthTable::INDICES.into_iter().all(|cells| {
        let by_count = &mut outcomes[usize::from(cells & CENTRE != 0)];
        let outcome = rule.get(cells);
        *by_count[Neighbourhood::Moore.count(cells)].get_or_insert(outcome) == outcome
    })
}
