//! Derives a small circuit from a rule's truth table.
//!
//! The table is split on one input after another, as in a decision diagram. Each branch only has to
//! be right for the neighbourhoods that reach it, so an earlier signal can often stand in for it.
//! The size depends on the order of the inputs: a few orders are tried and the best is kept.

use super::circuit::{Circuit, Gate, Signal};
use crate::rule::{Neighbourhood, TruthTable, bit_at};

/// Returns the smallest circuit that is found, unless it would have more than `most_gates`.
pub(super) fn circuit_for(
    rule: TruthTable,
    neighbourhood: Neighbourhood,
    lanes: usize,
    mut most_gates: usize,
) -> Option<Circuit> {
    let centre = Signal::Cell(0, 0);
    let [ones, twos, fours, eights] = [0, 1, 2, 3].map(Signal::CountBit);
    let by_rows: Vec<Signal> = neighbourhood
        .offsets()
        .map(|(dx, dy)| Signal::Cell(dx, dy))
        .collect();
    let mut sides_first = by_rows.clone();
    sides_first.sort_by_key(|cell| matches!(cell, Signal::Cell(dx, dy) if dx * dy != 0));
    let leads: [&[Signal]; 5] = [
        &[centre, fours, twos, ones, eights],
        &[fours, twos, ones, eights, centre],
        &[twos, fours, ones, centre, eights],
        &[ones, twos, fours, centre, eights],
        &[centre],
    ];
    let usable = if neighbourhood == Neighbourhood::Moore {
        &leads[..]
    } else {
        &leads[4..]
    };
    let inputs = Draft::with_inputs(&[leads[0], &by_rows].concat());
    let orders = usable
        .iter()
        .flat_map(|lead| [[*lead, &by_rows].concat(), [*lead, &sides_first].concat()]);
    let mut best = None;
    for order in orders {
        let mut draft = Draft {
            most_gates,
            ..inputs.clone()
        };
        if let Some(output) = draft.build(rule, !TruthTable::default(), &order) {
            most_gates = draft.gates.len().saturating_sub(1);
            best = Some((draft.gates, output));
        }
    }
    best.map(|(gates, output)| Circuit::new(&gates, output, lanes))
}

#[derive(Clone)]
struct Draft {
    signals: Vec<(Signal, TruthTable)>,
    gates: Vec<Gate>,
    /// The draft is given up if it needs more gates than this.
    most_gates: usize,
}

impl Draft {
    fn with_inputs(inputs: &[Signal]) -> Self {
        let table = |signal| {
            TruthTable::from_fn(|cells| match signal {
                Signal::Cell(dx, dy) => cells & bit_at(dx, dy) != 0,
                Signal::CountBit(bit) => Neighbourhood::Moore.count(cells) >> bit & 1 != 0,
                other => other == Signal::Constant(true),
            })
        };
        let signals = [false, true]
            .map(Signal::Constant)
            .into_iter()
            .chain(inputs.iter().copied());
        Self {
            signals: signals.map(|signal| (signal, table(signal))).collect(),
            gates: Vec::new(),
            most_gates: 0,
        }
    }

    fn table(&self, signal: Signal) -> TruthTable {
        self.signals
            .iter()
            .find(|(known, _)| *known == signal)
            .expect("only known signals are wired")
            .1
    }

    fn existing(&self, wanted: TruthTable, cared_for: TruthTable) -> Option<Signal> {
        self.signals
            .iter()
            .find(|(_, table)| (*table ^ wanted).is_disjoint(&cared_for))
            .map(|(signal, _)| *signal)
    }

    /// Finds one switch between known signals that gives `wanted`. Most of the time of synthesis
    /// goes here.
    fn one_gate_for(&self, wanted: TruthTable, cared_for: TruthTable) -> Option<Gate> {
        let mistakes: Vec<TruthTable> = self
            .signals
            .iter()
            .map(|(_, table)| (*table ^ wanted) & cared_for)
            .collect();
        let right_within = |part: TruthTable| {
            let at = mistakes.iter().position(|wrong| wrong.is_disjoint(&part))?;
            Some(self.signals[at].0)
        };
        self.signals.iter().find_map(|&(switch, table)| {
            Some(Gate {
                switch,
                if_set: right_within(table)?,
                if_clear: right_within(!table)?,
            })
        })
    }

    /// Builds a signal that equals `wanted` wherever `cared_for` is set.
    fn build(
        &mut self,
        wanted: TruthTable,
        cared_for: TruthTable,
        order: &[Signal],
    ) -> Option<Signal> {
        if let Some(signal) = self.existing(wanted, cared_for) {
            return Some(signal);
        }
        if let Some(gate) = self.one_gate_for(wanted, cared_for) {
            return self.add(gate);
        }
        // With every cell decided the answer is a constant, so the order cannot run out.
        let (switch, table) = (order[0], self.table(order[0]));
        if cared_for.is_disjoint(&table) || cared_for.is_disjoint(&!table) {
            return self.build(wanted, cared_for, &order[1..]);
        }
        let if_clear = self.build(wanted, cared_for & !table, &order[1..])?;
        let if_set = self.build(wanted, cared_for & table, &order[1..])?;
        self.existing(wanted, cared_for).or_else(|| {
            self.add(Gate {
                switch,
                if_set,
                if_clear,
            })
        })
    }

    fn add(&mut self, gate: Gate) -> Option<Signal> {
        if self.gates.len() == self.most_gates {
            return None;
        }
        let switch = self.table(gate.switch);
        let signal = Signal::Gate(self.gates.len());
        self.signals.push((
            signal,
            switch & self.table(gate.if_set) | !switch & self.table(gate.if_clear),
        ));
        self.gates.push(gate);
        Some(signal)
    }
}
