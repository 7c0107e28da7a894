//! Expresses any rule as a list of two-way switches, and runs the list on a small machine.
//!
//! The machine holds one signal for many cells in registers. An instruction combines that with
//! signals in memory, so the cost of interpreting it is shared among thousands of cells. Most gates
//! feed only the next one, and their output is never stored.

use std::ops::Range;

use super::count::{Row, Walk};
use super::{Lanes, Square, each_vector};

/// A bit for every cell of the square.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signal {
    Constant(bool),
    /// Whether the cell at this offset is alive.
    Cell(i64, i64),
    /// One of the four bits of the number of live neighbours.
    CountBit(usize),
    Gate(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub(super) switch: Signal,
    pub(super) if_set: Signal,
    pub(super) if_clear: Signal,
}

/// The word at which a signal starts among the wires. No circuit has as many as 512 gates.
#[derive(Clone, Copy)]
struct Tap(u16);

/// The words of room before and after each wire, which are enough for the widest vector.
const GUARD: usize = 8;
const WIRE: usize = 64 + 2 * GUARD;
const FIRST_COLUMN: usize = 2;
const FIRST_COUNT: usize = 5;
const FIRST_GATE: usize = 9;
/// The vectors that the machine holds at once: half of AVX2's registers.
const HELD: usize = 8;

const fn wire(index: usize) -> usize {
    index * WIRE + GUARD
}

impl Tap {
    fn of(signal: Signal, lanes: usize) -> Self {
        let word = match signal {
            Signal::Constant(value) => wire(usize::from(value)),
            // The row above or below is one vector away.
            Signal::Cell(dx, dy) => {
                wire(FIRST_COLUMN + (dx + 1) as usize) - lanes + (dy + 1) as usize * lanes
            }
            Signal::CountBit(bit) => wire(FIRST_COUNT + bit),
            Signal::Gate(gate) => wire(FIRST_GATE + gate),
        };
        Self(word as u16)
    }

    #[inline(always)]
    fn words<V: Lanes>(self) -> Range<usize> {
        usize::from(self.0)..usize::from(self.0) + HELD * V::COUNT
    }
}

/// The value of every signal, each an interleaved square.
pub(super) struct Wires {
    words: Vec<u64>,
    /// The index of the first word that starts a cache line.
    start: usize,
}

impl Wires {
    pub(super) fn for_circuits<'a>(circuits: impl Iterator<Item = &'a Circuit>) -> Self {
        let Some(gates) = circuits.map(|circuit| circuit.gates).max() else {
            return Self {
                words: Vec::new(),
                start: 0,
            };
        };
        let mut words = vec![0u64; wire(FIRST_GATE + gates)];
        let start = words.as_ptr().addr().wrapping_neg() % 64 / 8;
        words[start + wire(1)..][..64].fill(u64::MAX);
        Self { words, start }
    }
}

/// What the machine does with the signal that it holds. A switch with a constant input has an
/// instruction of its own, which reads less and without AVX-512 is a third of the work.
#[derive(Clone, Copy)]
enum Instruction {
    Load(Tap),
    Store(Tap),
    And(Tap),
    Or(Tap),
    /// Computes `held & !tap`.
    AndNot(Tap),
    /// Computes `!held & tap`.
    NotAnd(Tap),
    /// Computes `if held { first } else { second }`.
    Switch(Tap, Tap),
    /// Computes `if first { held } else { second }`.
    KeepIfSet(Tap, Tap),
    /// Computes `if first { second } else { held }`.
    KeepIfClear(Tap, Tap),
}

impl Instruction {
    /// Returns the instruction that computes a gate while the machine holds one of the gate's
    /// inputs.
    fn for_gate(gate: Gate, held: Signal, mut tap: impl FnMut(Signal) -> Tap) -> Self {
        use Signal::Constant;
        let switch = gate.switch;
        match (gate.if_set, gate.if_clear) {
            (if_set, Constant(false)) if held == switch => Self::And(tap(if_set)),
            (Constant(false), if_clear) if held == switch => Self::NotAnd(tap(if_clear)),
            (Constant(true), if_clear) if held == switch => Self::Or(tap(if_clear)),
            (if_set, if_clear) if held == switch => Self::Switch(tap(if_set), tap(if_clear)),
            (_, Constant(false)) => Self::And(tap(switch)),
            (Constant(false), _) => Self::AndNot(tap(switch)),
            (Constant(true), _) => Self::Or(tap(switch)),
            (if_set, if_clear) if held == if_set => Self::KeepIfSet(tap(switch), tap(if_clear)),
            (if_set, _) => Self::KeepIfClear(tap(switch), tap(if_set)),
        }
    }
}

pub(super) struct Circuit {
    /// The instructions, which leave the machine holding the cells' next state.
    program: Vec<Instruction>,
    pub(super) gates: usize,
    /// The circuit runs only on vectors of this many lanes.
    lanes: usize,
    reads_counts: bool,
    reads_neighbours: bool,
}

impl Circuit {
    pub(super) fn new(gates: &[Gate], output: Signal, lanes: usize) -> Self {
        let mut read = Vec::new();
        let mut tap = |signal| {
            read.push(signal);
            Tap::of(signal, lanes)
        };
        let mut steps = Vec::new();
        let mut held = None;
        for (index, &gate) in gates.iter().enumerate() {
            let inputs = [gate.switch, gate.if_set, gate.if_clear];
            let (load, input) = match held.filter(|held| inputs.contains(held)) {
                Some(input) => (None, input),
                None => (Some(Instruction::Load(tap(gate.switch))), gate.switch),
            };
            steps.push((load, Instruction::for_gate(gate, input, &mut tap)));
            held = Some(Signal::Gate(index));
        }
        let last_load = (held != Some(output)).then(|| Instruction::Load(tap(output)));

        let mut program = Vec::new();
        for (index, (load, instruction)) in steps.into_iter().enumerate() {
            program.extend(load);
            program.push(instruction);
            if read.contains(&Signal::Gate(index)) {
                program.push(Instruction::Store(Tap::of(Signal::Gate(index), lanes)));
            }
        }
        program.extend(last_load);
        Self {
            program,
            gates: gates.len(),
            lanes,
            reads_counts: read.iter().any(|it| matches!(it, Signal::CountBit(_))),
            reads_neighbours: read
                .iter()
                .any(|it| matches!(*it, Signal::Cell(dx, dy) if (dx, dy) != (0, 0))),
        }
    }

    /// Runs one generation on an interleaved square, given the vectors before its first and after
    /// its last.
    #[inline(always)]
    pub(super) fn step<V: Lanes>(&self, cells: &mut Square, beyond: [V; 2], wires: &mut Wires) {
        assert!(V::COUNT == self.lanes);
        let words = &mut wires.words[wires.start..];
        let inputs = &mut words[..wire(FIRST_GATE) - GUARD];
        if self.reads_counts {
            feed_counts(cells, beyond, inputs);
        }
        if self.reads_neighbours {
            feed_neighbours(cells, beyond, inputs);
        } else {
            for at in (0..64).step_by(V::COUNT) {
                let centre = &mut inputs[wire(FIRST_COLUMN + 1) + at..];
                cells.get::<V>(at).store(centre);
            }
        }
        for first in (0..64).step_by(HELD * V::COUNT) {
            let next = self.run::<V>(&mut words[first..]);
            store(next, &mut cells.0[first..][..HELD * V::COUNT]);
        }
    }

    #[inline(always)]
    fn run<V: Lanes>(&self, words: &mut [u64]) -> [V; HELD] {
        let mut held = [V::zero(); HELD];
        // Each vector becomes the value of an expression, in which each tap's name stands for its
        // signal.
        macro_rules! hold {
            ($($tap:ident),+ => |$old:pat_param| $new:expr) => {{
                $(let $tap = &words[$tap.words::<V>()];)+
                for (index, vector) in held.iter_mut().enumerate() {
                    $(let $tap = V::load(&$tap[index * V::COUNT..]);)+
                    let $old = *vector;
                    *vector = $new;
                }
            }};
        }
        for &instruction in &self.program {
            match instruction {
                Instruction::Load(a) => hold!(a => |_| a),
                Instruction::And(a) => hold!(a => |it| it.and(a)),
                Instruction::Or(a) => hold!(a => |it| it.or(a)),
                Instruction::AndNot(a) => hold!(a => |it| it.and_not(a)),
                Instruction::NotAnd(a) => hold!(a => |it| a.and_not(it)),
                Instruction::Switch(a, b) => hold!(a, b => |it| it.select(a, b)),
                Instruction::KeepIfSet(a, b) => hold!(a, b => |it| a.select(it, b)),
                Instruction::KeepIfClear(a, b) => hold!(a, b => |it| a.select(b, it)),
                Instruction::Store(tap) => store(held, &mut words[tap.words::<V>()]),
            }
        }
        held
    }
}

#[inline(always)]
fn store<V: Lanes>(held: [V; HELD], words: &mut [u64]) {
    for (index, vector) in held.iter().enumerate() {
        vector.store(&mut words[index * V::COUNT..]);
    }
}

#[inline(always)]
fn feed_counts<V: Lanes>(cells: &Square, [above, below]: [V; 2], words: &mut [u64]) {
    let mut walk = Walk::new(Row::of(above), Row::of(cells.get(0)));
    each_vector::<V>(
        64,
        #[inline(always)]
        |at| {
            let below = if at + V::COUNT < 64 {
                cells.get(at + V::COUNT)
            } else {
                below
            };
            let count = walk.next(at, Row::of(below)).neighbours();
            let twos = count.twos[0].xor(count.twos[1]);
            let carry = count.twos[0].and(count.twos[1]);
            let (fours, eights) = (count.fours.xor(carry), count.fours.and(carry));
            count.ones.store(&mut words[wire(FIRST_COUNT) + at..]);
            twos.store(&mut words[wire(FIRST_COUNT + 1) + at..]);
            fours.store(&mut words[wire(FIRST_COUNT + 2) + at..]);
            eights.store(&mut words[wire(FIRST_COUNT + 3) + at..]);
        },
    );
}

#[inline(always)]
fn feed_neighbours<V: Lanes>(cells: &Square, [above, below]: [V; 2], words: &mut [u64]) {
    feed_row(above, words, GUARD - V::COUNT);
    for at in (0..64).step_by(V::COUNT) {
        feed_row(cells.get::<V>(at), words, GUARD + at);
    }
    feed_row(below, words, GUARD + 64);
}

#[inline(always)]
fn feed_row<V: Lanes>(row: V, words: &mut [u64], at: usize) {
    row.shl(1).store(&mut words[FIRST_COLUMN * WIRE + at..]);
    row.store(&mut words[(FIRST_COLUMN + 1) * WIRE + at..]);
    row.shr(1)
        .store(&mut words[(FIRST_COLUMN + 2) * WIRE + at..]);
}
