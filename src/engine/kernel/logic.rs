//! Holds a truth table of 3x3 blocks, in the form that this processor runs fastest.

use super::circuit::{Circuit, Wires};
#[cfg(target_arch = "x86_64")]
use super::vbmi::BlockTable;
use super::{InstructionSet, Lanes, Square, life, synthesis};
use crate::engine::Overrides;
use crate::rule::{Neighbourhood, TruthTable};

pub(super) enum Logic {
    Life,
    Circuit(Circuit),
    #[cfg(target_arch = "x86_64")]
    Table(BlockTable),
}

impl Logic {
    pub(super) fn new(
        table: TruthTable,
        neighbourhood: Neighbourhood,
        instructions: InstructionSet,
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))] overrides: Overrides,
    ) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(table) = BlockTable::if_faster(&table, instructions, overrides) {
            return Self::Table(table);
        }
        Self::Circuit(synthesis::circuit_for(
            table,
            neighbourhood,
            instructions.lanes(),
        ))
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
            Self::Circuit(circuit) => 2 + circuit.gates / 4,
            #[cfg(target_arch = "x86_64")]
            Self::Table(_) => 4,
        }
    }

    /// Runs one generation on an interleaved square, given the vectors before its first and after
    /// its last.
    #[inline(always)]
    pub(super) fn step<V: Lanes>(&self, cells: &mut Square, beyond: [V; 2], wires: &mut Wires) {
        match self {
            Self::Life => life::step_between(cells, beyond),
            Self::Circuit(circuit) => circuit.step(cells, beyond, wires),
            #[cfg(target_arch = "x86_64")]
            Self::Table(table) => table.step(cells, beyond),
        }
    }
}
