//! Any rule as a list of two-way switches.
//!
//! Each gate runs over the whole square before the next one starts, so the cost of interpreting the
//! list is shared among 4,096 cells.

use super::life::Counter;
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
pub(super) struct Gate<T> {
    pub(super) switch: T,
    pub(super) if_set: T,
    pub(super) if_clear: T,
}

/// Where a signal is among the wires: a word, plus so many vectors for the row above or below.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tap {
    word: usize,
    rows: isize,
}

/// Room before and after each wire for the widest vector.
const GUARD: usize = 8;
const WIRE: usize = 64 + 2 * GUARD;
const FIRST_COLUMN: usize = 2;
const FIRST_COUNT: usize = 5;
const FIRST_GATE: usize = 9;

const fn wire(index: usize) -> usize {
    index * WIRE + GUARD
}

impl Tap {
    const CLEAR: Self = Self::of(Signal::Constant(false));
    const SET: Self = Self::of(Signal::Constant(true));

    const fn of(signal: Signal) -> Self {
        let (index, rows) = match signal {
            Signal::Constant(value) => (value as usize, 0),
            Signal::Cell(dx, dy) => (FIRST_COLUMN + (dx + 1) as usize, dy as isize),
            Signal::CountBit(bit) => (FIRST_COUNT + bit, 0),
            Signal::Gate(gate) => (FIRST_GATE + gate, 0),
        };
        Self {
            word: wire(index),
            rows,
        }
    }

    #[inline(always)]
    fn read<V: Lanes>(self, words: &[u64]) -> &[u64] {
        &words[self.word.wrapping_add_signed(self.rows * V::COUNT as isize)..][..64]
    }
}

/// The value of every signal, each an interleaved square.
pub(super) struct Wires {
    words: Vec<u64>,
    /// Where the words reach a cache line's boundary.
    start: usize,
}

impl Wires {
    pub(super) fn for_circuits<'a>(circuits: impl Iterator<Item = &'a Circuit>) -> Self {
        let Some(gates) = circuits.map(|circuit| circuit.gates.len()).max() else {
            return Self {
                words: Vec::new(),
                start: 0,
            };
        };
        let mut words = vec![0u64; wire(FIRST_GATE + gates)];
        let start = words.as_ptr().addr().wrapping_neg() % 64 / 8;
        words[start + Tap::SET.word..][..64].fill(u64::MAX);
        Self { words, start }
    }
}

pub(super) struct Circuit {
    /// The last one gives the cell's next state.
    pub(super) gates: Vec<Gate<Tap>>,
    reads_neighbours: bool,
}

impl Circuit {
    pub(super) fn new(gates: &[Gate<Signal>], output: Signal) -> Self {
        let mut gates = gates.to_vec();
        if output != Signal::Gate(gates.len().wrapping_sub(1)) {
            gates.push(Gate {
                switch: output,
                if_set: output,
                if_clear: output,
            });
        }
        let mut signals = gates
            .iter()
            .flat_map(|gate| [gate.switch, gate.if_set, gate.if_clear]);
        let tapped = |gate: &Gate<Signal>| Gate {
            switch: Tap::of(gate.switch),
            if_set: Tap::of(gate.if_set),
            if_clear: Tap::of(gate.if_clear),
        };
        Self {
            reads_neighbours: signals
                .any(|signal| matches!(signal, Signal::Cell(dx, dy) if (dx, dy) != (0, 0))),
            gates: gates.iter().map(tapped).collect(),
        }
    }

    /// One generation on an interleaved square.
    #[inline(always)]
    pub(super) fn step<V: Lanes>(&self, cells: &mut Square, wires: &mut Wires) {
        let words = &mut wires.words[wires.start..];
        self.feed::<V>(cells, &mut words[..wire(FIRST_GATE) - GUARD]);
        for (index, gate) in self.gates.iter().enumerate() {
            let (known, rest) = words.split_at_mut(wire(FIRST_GATE + index));
            let output = if index + 1 == self.gates.len() {
                &mut cells.0
            } else {
                &mut rest[..64]
            };
            let (switch, if_set, if_clear) = (
                gate.switch.read::<V>(known),
                gate.if_set.read::<V>(known),
                gate.if_clear.read::<V>(known),
            );
            // With a constant input it is one operation, and without AVX-512 a switch is three.
            match (gate.if_set, gate.if_clear) {
                (_, Tap::CLEAR) => combine(switch, if_set, output, V::and),
                (Tap::CLEAR, _) => combine(if_clear, switch, output, V::and_not),
                (Tap::SET, _) => combine(switch, if_clear, output, V::or),
                _ => each_vector::<V>(
                    64,
                    #[inline(always)]
                    |at| {
                        V::load(&switch[at..])
                            .select(V::load(&if_set[at..]), V::load(&if_clear[at..]))
                            .store(&mut output[at..])
                    },
                ),
            }
        }
    }

    #[inline(always)]
    fn feed<V: Lanes>(&self, cells: &Square, words: &mut [u64]) {
        let mut counter = Counter::<V>::new(cells, 64);
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| {
                let count = counter.next(cells, at);
                let carry = count.twos[0].and(count.twos[1]);
                count.ones.store(&mut words[wire(FIRST_COUNT) + at..]);
                count.twos[0]
                    .xor(count.twos[1])
                    .store(&mut words[wire(FIRST_COUNT + 1) + at..]);
                count
                    .fours
                    .xor(carry)
                    .store(&mut words[wire(FIRST_COUNT + 2) + at..]);
                count
                    .fours
                    .and(carry)
                    .store(&mut words[wire(FIRST_COUNT + 3) + at..]);
                count
                    .centre
                    .store(&mut words[wire(FIRST_COLUMN + 1) + at..]);
            },
        );
        if self.reads_neighbours {
            feed_row(
                cells.get::<V>(64 - V::COUNT).previous_lanes(),
                words,
                GUARD - V::COUNT,
            );
            for index in 0..64 / V::COUNT {
                feed_row(
                    cells.get::<V>(index * V::COUNT),
                    words,
                    GUARD + index * V::COUNT,
                );
            }
            feed_row(cells.get::<V>(0).next_lanes(), words, GUARD + 64);
        }
    }
}

#[inline(always)]
fn combine<V: Lanes>(a: &[u64], b: &[u64], output: &mut [u64], operation: impl Fn(V, V) -> V) {
    each_vector::<V>(
        64,
        #[inline(always)]
        |at| operation(V::load(&a[at..]), V::load(&b[at..])).store(&mut output[at..]),
    );
}

#[inline(always)]
fn feed_row<V: Lanes>(row: V, words: &mut [u64], at: usize) {
    row.shl(1).store(&mut words[FIRST_COLUMN * WIRE + at..]);
    row.store(&mut words[(FIRST_COLUMN + 1) * WIRE + at..]);
    row.shr(1)
        .store(&mut words[(FIRST_COLUMN + 2) * WIRE + at..]);
}
