//! Runs any rule by looking each 3x3 block up, with the processor's byte shuffles.
//!
//! A cell and its side neighbours make a *triple* of bits. The triples of the rows above and below
//! make an index into a table of 64 bytes, and the cell's own triple picks a bit of the byte found.
//! A vector of rows is done in eight passes, each of which finds one cell of every byte.
//!
//! With AVX-512 VBMI a whole square costs as much as a circuit of eight gates, and with AVX2 as
//! much as one of thirty. An isotropic rule needs from 15 to 100. A table also has nothing to set
//! up, so it can do just a few rows.

#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
use arm::Shuffles;
#[cfg(target_arch = "x86_64")]
use x86::Shuffles;

use super::{InstructionSet, Lanes, Square, each_vector};
use crate::rule::{TruthTable, bit_at};

/// The words of room before and after a square's rows, which are enough for the widest vector.
const GUARD: usize = 8;

/// Entry `above + 8 * below` has bit `middle` set if the cell lives, where each is a triple with
/// the western cell lowest.
type Entries = [u8; 64];

/// A square with room round it, so that every row has one above and one below.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Padded([u64; 64 + 2 * GUARD]);

impl Padded {
    pub(super) const BLANK: Self = Self([0; 64 + 2 * GUARD]);

    #[inline(always)]
    pub(super) fn get<V: Lanes>(&self, at: usize) -> V {
        V::load(&self.0[GUARD + at..])
    }

    #[inline(always)]
    pub(super) fn set<V: Lanes>(&mut self, at: usize, rows: V) {
        rows.store(&mut self.0[GUARD + at..]);
    }
}

/// The rows to look up.
struct Request<'a> {
    cells: &'a Padded,
    /// The words from a row to the one below it.
    spacing: usize,
    /// A bit for each word whose next state is wanted.
    due: u64,
    next: &'a mut Square,
}

impl Request<'_> {
    /// Covers the due words with runs of `N`, and stores what `step` makes of the words above,
    /// at and below each run. Returns the number of words that were done.
    #[inline(always)]
    fn serve<const N: usize>(self, step: impl Fn([[u64; N]; 3]) -> [u64; N]) -> usize {
        let (mut due, mut done, spacing) = (self.due, 0, self.spacing.min(GUARD));
        let run = |at: usize| *self.cells.0[at..].first_chunk().expect("it is padded");
        while due != 0 {
            let at = (due.trailing_zeros() as usize).min(64 - N);
            let middle = GUARD + at;
            let next = step([run(middle - spacing), run(middle), run(middle + spacing)]);
            self.next.0[at..at + N].copy_from_slice(&next);
            due &= !(((1 << N) - 1) << at);
            done += N;
        }
        done
    }
}

#[derive(Clone)]
pub(super) struct BlockTable(Shuffles);

impl BlockTable {
    /// Makes the table, unless the instructions cannot run it.
    pub(super) fn new(rule: &TruthTable, instructions: InstructionSet) -> Option<Self> {
        Shuffles::new(entries(rule), instructions).map(Self)
    }

    /// Returns the rough cost of a generation on a whole square, as a multiple of Life's.
    #[inline(always)]
    pub(super) fn cost(&self) -> usize {
        self.0.cost()
    }

    /// Runs one generation on an interleaved square, given the vectors before its first and after
    /// its last.
    #[inline(always)]
    pub(super) fn step<V: Lanes>(&self, cells: &mut Square, [above, below]: [V; 2]) {
        let mut padded = Padded::BLANK;
        above.store(&mut padded.0[GUARD - V::COUNT..]);
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| padded.set(at, cells.get::<V>(at)),
        );
        padded.set(64, below);
        self.0.look_up(Request {
            cells: &padded,
            spacing: V::COUNT,
            due: u64::MAX,
            next: cells,
        });
    }

    /// Writes the next generation of the due rows of a square in row order, and of some rows beside
    /// them. Returns the number of rows that it wrote.
    #[inline(always)]
    pub(super) fn step_rows(&self, cells: &Padded, due: u64, next: &mut Square) -> usize {
        self.0.look_up(Request {
            cells,
            spacing: 1,
            due,
            next,
        })
    }
}

fn entries(rule: &TruthTable) -> Entries {
    let mut entries = [0; 64];
    for cells in TruthTable::INDICES.filter(|&cells| rule.get(cells)) {
        let bit = |dx: i64, dy: i64| usize::from(cells & bit_at(dx, dy) != 0) << (dx + 1);
        let triple = |dy| bit(-1, dy) | bit(0, dy) | bit(1, dy);
        entries[triple(-1) + 8 * triple(1)] |= 1 << triple(0);
    }
    entries
}

/// Other processors have no table, and run every rule on a circuit.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[derive(Clone)]
enum Shuffles {}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
impl Shuffles {
    fn new(_: Entries, _: InstructionSet) -> Option<Self> {
        None
    }

    fn cost(&self) -> usize {
        match *self {}
    }

    fn look_up(&self, _: Request) -> usize {
        match *self {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each kind must take any spacing, as AVX2 runs eight lanes where AVX-512 lacks VBMI.
    #[test]
    fn every_kind_of_shuffle_finds_the_right_entry() {
        let mut random = fastrand::Rng::with_seed(1);
        let outcomes: Vec<bool> = TruthTable::INDICES.map(|_| random.bool()).collect();
        let rule = TruthTable::from_fn(|cells| outcomes[usize::from(cells)]);
        let (cells, table) = (
            Padded(std::array::from_fn(|_| random.u64(..))),
            entries(&rule),
        );
        let tables = InstructionSet::testable().filter_map(|it| BlockTable::new(&rule, it));
        for (BlockTable(shuffles), spacing) in
            tables.flat_map(|it| [1, 2, 4, 8].map(|spacing| (it.clone(), spacing)))
        {
            let mut next = Square::BLANK;
            shuffles.look_up(Request {
                cells: &cells,
                spacing,
                due: u64::MAX,
                next: &mut next,
            });
            for (x, y) in (1..63).flat_map(|x| (0..64).map(move |y| (x, y))) {
                let triple =
                    |word: usize| (cells.0[GUARD + y + word - spacing] >> (x - 1) & 7) as usize;
                let entry = table[triple(0) + 8 * triple(2 * spacing)];
                assert_eq!(next.0[y] >> x & 1, u64::from(entry >> triple(spacing) & 1));
            }
        }
    }
}
