//! Runs rules that ask for their neighbours' states, on a byte for each cell.
//!
//! A table of every 3x3 block would have up to 256^9 entries, but a pattern only ever shows a few
//! thousand. So the rule is asked once about each block that turns up, and the answer is cached.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Square;
use crate::pattern::{StateRow, low_bit_of_each, nonzero_bytes, pack_row, set_bits, unpack_row};
use crate::rule::{BlockRule, CENTRE, Rule, State, bit_at};

/// The neighbour in each byte of a word of neighbours, lowest first.
const NEIGHBOURS: [(i64, i64); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 1),
    (0, 1),
    (1, 1),
    (-1, 0),
    (1, 0),
];

/// Eight rows of eight cells, with the leftmost in a row's lowest byte.
pub(crate) type SmallSquare = [u64; 8];

/// A rule that gives the next state of a cell from the states of its neighbours.
trait CellRule {
    fn next(&self, state: State, neighbours: u64) -> State;

    /// Returns the next state of the middle cell of the 3x3 block in the three lowest bytes of
    /// three rows.
    #[inline(always)]
    fn next_in(&self, [above, middle, below]: [u64; 3]) -> State {
        let sides = (middle & 0xff) << 48 | (middle >> 16) << 56;
        let neighbours = above & 0xff_ffff | (below & 0xff_ffff) << 24 | sides;
        self.next((middle >> 8) as State, neighbours)
    }
}

/// A rule of Generations, which needs no cache, as only which neighbours are in state 1 matters.
pub(crate) struct Ageing {
    /// The next state of a cell in state 0 or 1, indexed by a bit for each neighbour that is not
    /// alive.
    outcomes: [[State; 256]; 2],
    last: State,
}

impl Ageing {
    fn new(rule: &BlockRule) -> Self {
        let outcome = |state: State, not_alive: usize| {
            let live = set_bits(!not_alive as u8 as u64).map(|at| NEIGHBOURS[at]);
            let cells: u16 = live.map(|(dx, dy)| bit_at(dx, dy)).sum();
            rule.outcome(state, false, cells | (CENTRE * u16::from(state)))
        };
        Self {
            outcomes: [0, 1].map(|state| std::array::from_fn(|bits| outcome(state, bits))),
            last: (rule.states - 1) as State,
        }
    }
}

impl CellRule for Ageing {
    #[inline(always)]
    fn next(&self, state: State, neighbours: u64) -> State {
        let not_alive = low_bit_of_each(nonzero_bytes(neighbours ^ u64::from_le_bytes([1; 8])));
        let outcome = self.outcomes[usize::from(state & 1)][usize::from(not_alive)];
        let older = std::hint::select_unpredictable(state == self.last, 0, state.wrapping_add(1));
        std::hint::select_unpredictable(state < 2, outcome, older)
    }
}

const INDEX_BITS: u32 = 17;

/// A direct-mapped cache of the rule's answers, which all threads share.
///
/// The neighbours are scrambled one to one. The top bits of that pick the entry, and the entry
/// holds the rest, with the cell's own state, so a hit is never false. An entry is one word, so
/// threads need no order among themselves:
///
/// ```text
/// 47 low bits of the scrambled neighbours | 1 | the cell's state (8) | its next state (8)
/// ```
pub(crate) struct Cached {
    rule: Rule,
    /// The bytes of the neighbours that the rule looks at.
    mask: u64,
    entries: Box<[AtomicU64; 1 << INDEX_BITS]>,
}

impl Cached {
    fn new(rule: &Rule) -> Self {
        let is_used = |offset| rule.neighbourhood().offsets().any(|used| used == offset);
        // Zeroed memory costs nothing until it is touched, and a short run touches little of it.
        // SAFETY: all zeros are a valid integer.
        #[allow(unsafe_code)]
        let entries =
            unsafe { Box::<[AtomicU64]>::new_zeroed_slice(1 << INDEX_BITS).assume_init() };
        Self {
            rule: rule.clone(),
            mask: u64::from_le_bytes(NEIGHBOURS.map(|offset| u8::from(is_used(offset)) * 0xff)),
            entries: entries.try_into().expect("there is one for each index"),
        }
    }

    #[cold]
    fn ask_rule(&self, state: State, neighbours: u64) -> State {
        let mut block = [[state; 3]; 3];
        for ((dx, dy), neighbour) in NEIGHBOURS.into_iter().zip(neighbours.to_le_bytes()) {
            block[(dy + 1) as usize][(dx + 1) as usize] = neighbour;
        }
        let state_at = |dx: i64, dy: i64| block[(dy + 1) as usize][(dx + 1) as usize];
        self.rule.next_state(state, false, state_at)
    }
}

impl CellRule for Cached {
    #[inline(always)]
    fn next(&self, state: State, neighbours: u64) -> State {
        let scrambled = (neighbours & self.mask).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        // The states of one neighbourhood share a cache line.
        let index = (scrambled >> (64 - INDEX_BITS)) as usize ^ usize::from(state);
        let tag = scrambled << INDEX_BITS | 1 << 16 | u64::from(state) << 8;
        let known = self.entries[index].load(Relaxed) ^ tag;
        if known <= 0xff {
            return known as State;
        }
        let next = self.ask_rule(state, neighbours);
        self.entries[index].store(tag | u64::from(next), Relaxed);
        next
    }
}

/// A rule of range 1 that is the same in even and odd generations.
pub(crate) enum ByteRule {
    Ageing(Box<Ageing>),
    Cached(Cached),
}

impl ByteRule {
    pub(super) fn new(rule: &Rule) -> Self {
        match rule.block() {
            Some(rule) => Self::Ageing(Box::new(Ageing::new(rule))),
            None => Self::Cached(Cached::new(rule)),
        }
    }

    /// Returns the middle 4x4 cells, in rows 2 to 5, after one or two generations.
    #[inline(always)]
    pub(crate) fn advance_small(&self, rows: SmallSquare, generations: usize) -> SmallSquare {
        match self {
            Self::Ageing(rule) => advance_small(&**rule, rows, generations),
            Self::Cached(rule) => advance_small(rule, rows, generations),
        }
    }

    /// Advances a square as [`Kernel::advance`](super::Kernel::advance) does. The code is the same
    /// for every vector, so it is compiled once.
    #[inline(never)]
    pub(super) fn advance(
        &self,
        planes: &mut [Square],
        generations: usize,
        board: Option<&Square>,
    ) {
        match self {
            Self::Ageing(rule) => advance(&**rule, planes, generations, board),
            Self::Cached(rule) => advance(rule, planes, generations, board),
        }
    }
}

#[inline(always)]
fn advance_small(rule: &impl CellRule, mut rows: SmallSquare, generations: usize) -> SmallSquare {
    if generations == 2 {
        rows = step_within::<1>(rule, &rows);
    }
    step_within::<2>(rule, &rows)
}

/// Runs one generation for all but `RIM` rings of cells, which are left blank.
#[inline(always)]
fn step_within<const RIM: usize>(rule: &impl CellRule, rows: &SmallSquare) -> SmallSquare {
    let mut next = [0; 8];
    for y in RIM..8 - RIM {
        let (above, middle, below) = (rows[y - 1], rows[y], rows[y + 1]);
        if above | middle | below == 0 {
            continue;
        }
        for x in RIM..8 - RIM {
            let shift = 8 * (x - 1);
            let state = rule.next_in([above >> shift, middle >> shift, below >> shift]);
            next[y] |= u64::from(state) << (8 * x);
        }
    }
    next
}

/// Advances a square, and looks only at the cells beside one that has just changed. In the first
/// generation, any cell that is not 0 counts as changed.
fn advance(
    rule: &impl CellRule,
    planes: &mut [Square],
    generations: usize,
    board: Option<&Square>,
) {
    // A spare row lets four bytes be read at any cell.
    let mut cells: [StateRow; 65] = [[0; 64]; 65];
    let mut changed = planes[0].0;
    for (y, row) in cells[..64].iter_mut().enumerate() {
        if changed[y] != 0 {
            *row = unpack_row(planes.iter().map(|plane| plane.0[y]));
        }
    }
    let mut stale_rows = 0u64;
    for rim in 1..=generations {
        let (earlier, old) = (std::mem::replace(&mut changed, [0; 64]), cells);
        let old = old.as_flattened();
        for y in rim..64 - rim {
            let column = earlier[y - 1] | earlier[y] | earlier[y + 1];
            let due = (column << 1 | column | column >> 1)
                & (u64::MAX << rim & u64::MAX >> rim)
                & board.map_or(u64::MAX, |board| board.0[y]);
            let mut differing = 0;
            for x in set_bits(due) {
                let block = &old[64 * (y - 1) + x - 1..][..132];
                let row = |at: usize| {
                    u32::from_le_bytes([block[at], block[at + 1], block[at + 2], block[at + 3]])
                        .into()
                };
                let state = rule.next_in([row(0), row(64), row(128)]);
                differing |= u64::from(state != block[65]) << x;
                cells[y][x] = state;
            }
            changed[y] = differing;
            stale_rows |= u64::from(differing != 0) << y;
        }
    }
    for y in set_bits(stale_rows) {
        let words = pack_row(&cells[y], planes.len());
        for (plane, word) in planes.iter_mut().zip(words) {
            plane.0[y] = word;
        }
    }
}
