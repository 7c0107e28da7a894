//! Counts a square neighbourhood of two states on a bit for each cell.
//!
//! A count is spread over several vectors, one for each of its binary digits, so that one logical
//! operation works on hundreds of cells. Each row is first summed across. Going down the tile, the
//! count then gains the row that enters the square, and loses the row that leaves it.

#![allow(
    clippy::needless_range_loop,
    reason = "the digits of several numbers are walked together"
)]

use std::ops::Range;

use super::layout::{Area, Piece, TILE_WIDTH};
use super::visit::{Counter, Visit};
use crate::engine::kernel::{Lanes, Vectorised};
use crate::pattern::{Cells, low_bits};
use crate::rule::RangedRule;

const TILE_WORDS: usize = TILE_WIDTH / 64;
/// A row of a window is a row of the tile, and a word of margin on each side.
const WINDOW_WORDS: usize = TILE_WORDS + 2;
/// The greatest range that one word of margin allows.
const MAX_RANGE: i64 = 63;

pub(super) struct BitCounter {
    range: usize,
    /// The counts of the whole square at which the outcome changes, for even and odd generations
    /// and then for birth and survival. A cell lives if its count has reached an odd number of
    /// them.
    thresholds: [[Vec<u32>; 2]; 2],
    /// Whether even and odd generations differ, so that a cell that has not changed may still be
    /// about to.
    alternates: bool,
}

impl BitCounter {
    /// Makes a counter, if the rule has two states and counts each cell of a square once.
    pub(super) fn new(rule: &RangedRule) -> Option<Self> {
        let (range, down) = rule.reach();
        let centre = rule.weight(0, 0, false);
        let is_plain = |(dx, dy)| (dx, dy) == (0, 0) || rule.weight(dx, dy, false) == 1;
        let is_suitable = rule.states == 2
            && !rule.has_state_weights()
            && !rule.is_triangular()
            && range == down
            && range <= MAX_RANGE
            && matches!(centre, 0 | 1)
            && rule.offsets().all(is_plain);
        if !is_suitable {
            return None;
        }
        let out_of_reach = (2 * range as u32 + 1).pow(2) + 1;
        let thresholds = [false, true].map(|odd_generation| {
            let spans = rule.shown_spans(odd_generation);
            [0, 1].map(|state| {
                // The square has the cell itself in it, whether or not the rule counts that.
                let own = state * (1 - centre as u32);
                let ends = spans[state as usize].iter();
                let ends = ends.flat_map(|(first, last)| [first + own, last + own + 1]);
                ends.filter(|&count| count < out_of_reach).collect()
            })
        });
        Some(Self {
            range: range as usize,
            thresholds,
            alternates: rule.alternates(),
        })
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    window: Vec<u64>,
    /// The digits of each row's sums across, for one column of vectors.
    sums: Vec<u64>,
}

impl Counter for BitCounter {
    type Word = u64;
    type Scratch = Scratch;
    const CELLS_PER_WORD: usize = 64;

    fn write_row(cells: &Cells, y: usize, words: &mut [u64]) {
        words[0] = cells.plane(0)[y];
    }

    fn read_leaf<'a>(row: impl Fn(usize) -> &'a [u64]) -> Cells {
        Cells::from_planes(1, |_| std::array::from_fn(|y| row(y)[0]))
    }

    fn advance(&self, visit: &Visit<u64>, tile: &mut [u64], scratch: &mut Scratch) -> Option<Area> {
        let Area { columns, rows } = visit.area;
        let whole_words = Area {
            columns: columns.start / 64 * 64..columns.end.next_multiple_of(64),
            rows: rows.clone(),
        };
        scratch.window.clear();
        let height = rows.len() + 2 * self.range;
        scratch.window.resize(height * WINDOW_WORDS, 0);
        for (piece, source) in visit.pieces(&whole_words, (64, self.range as i64)) {
            copy_piece(
                &piece,
                source,
                whole_words.columns.start,
                &mut scratch.window,
            );
        }
        visit.instructions.run(Step {
            counter: self,
            thresholds: &self.thresholds[usize::from(visit.odd_generation)],
            area: visit.area,
            scratch,
            tile,
        })
    }
}

/// Copies a piece into a window, where its place is counted from the column `left`.
fn copy_piece(piece: &Piece, tile: &[u64], left: usize, window: &mut [u64]) {
    let Area { columns, rows } = &piece.area;
    let sources = &tile.as_chunks::<TILE_WORDS>().0[rows.clone()];
    let targets = &mut window.as_chunks_mut::<WINDOW_WORDS>().0[piece.place.1..];
    let mut from = columns.start;
    while from < columns.end {
        let to = left + piece.place.0 + (from - columns.start);
        // Each round copies as many columns as lie in one word in both the tile and the window.
        let count = (columns.end - from).min(64 - from % 64).min(64 - to % 64);
        let mask = low_bits(count);
        for (target, source) in targets.iter_mut().zip(sources) {
            target[to / 64] |= (source[from / 64] >> (from % 64) & mask) << (to % 64);
        }
        from += count;
    }
}

struct Step<'a> {
    counter: &'a BitCounter,
    thresholds: &'a [Vec<u32>; 2],
    area: &'a Area,
    scratch: &'a mut Scratch,
    tile: &'a mut [u64],
}

impl Vectorised for Step<'_> {
    type Output = Option<Area>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Option<Area> {
        match self.counter.range {
            ..=7 => self.advance::<V, 4, 8>(),
            8..=15 => self.advance::<V, 5, 10>(),
            _ => self.advance::<V, 7, 14>(),
        }
    }
}

impl Step<'_> {
    /// Advances the area, with `ACROSS` binary digits for a sum across and `SQUARE` for the count
    /// of a square.
    #[inline(always)]
    fn advance<V: Lanes, const ACROSS: usize, const SQUARE: usize>(self) -> Option<Area> {
        let Area { columns, rows } = self.area;
        let (range, ones) = (self.counter.range, V::load(&[u64::MAX; TILE_WORDS]));
        let window = self.scratch.window.as_chunks::<WINDOW_WORDS>().0;
        let tile = self.tile.as_chunks_mut::<TILE_WORDS>().0;
        let sum_words = ACROSS * V::COUNT;
        let sums = &mut self.scratch.sums;
        sums.resize(window.len() * sum_words, 0);
        let due = bits_of(columns);
        let restless_if_alive = if self.counter.alternates {
            ones
        } else {
            V::zero()
        };
        let mut restless_columns = [0; TILE_WORDS];
        let (mut first_row, mut last_row) = (usize::MAX, 0);

        for word in (0..TILE_WORDS).step_by(V::COUNT) {
            let due = V::load(&due[word..]);
            if due.occupied_lanes() == 0 {
                continue;
            }
            let (mut count, mut restless) = ([V::zero(); SQUARE], V::zero());
            for (entering, cells) in window.iter().enumerate() {
                let sum = sum_across::<V, ACROSS>(&cells[word..], range);
                add(&mut count, &sum);
                let kept = &mut sums[entering * sum_words..][..sum_words];
                for digit in 0..ACROSS {
                    sum[digit].store(&mut kept[digit * V::COUNT..]);
                }
                let Some(leaving) = entering.checked_sub(2 * range) else {
                    continue;
                };

                let old = V::load(&window[leaving + range][word + 1..]);
                let born = is_listed(&count, &self.thresholds[0], ones);
                let survives = is_listed(&count, &self.thresholds[1], ones);
                let changed = old.select(survives, born).xor(old).and(due);
                let y = rows.start + leaving;
                let next = V::load(&tile[y][word..]).xor(changed);
                next.store(&mut tile[y][word..]);
                let stirred = changed.or(next.and(restless_if_alive).and(due));
                restless = restless.or(stirred);
                if stirred.occupied_lanes() != 0 {
                    first_row = first_row.min(y);
                    last_row = last_row.max(y);
                }

                let kept = &sums[leaving * sum_words..][..sum_words];
                let mut sum = [V::zero(); ACROSS];
                for digit in 0..ACROSS {
                    sum[digit] = V::load(&kept[digit * V::COUNT..]);
                }
                subtract(&mut count, &sum, ones);
            }
            restless.store(&mut restless_columns[word..]);
        }
        Some(Area {
            columns: span_of(&restless_columns)?,
            rows: first_row..last_row + 1,
        })
    }
}

/// Counts, for each cell of `words[1..]`, the live cells in its row up to `range` away.
#[inline(always)]
fn sum_across<V: Lanes, const DIGITS: usize>(words: &[u64], range: usize) -> [V; DIGITS] {
    let (before, cells, after) = (V::load(words), V::load(&words[1..]), V::load(&words[2..]));
    let mut sum = [V::zero(); DIGITS];
    sum[0] = cells;
    for distance in 1..range as u32 + 1 {
        let west = cells.shl(distance).or(before.shr(64 - distance));
        let east = cells.shr(distance).or(after.shl(64 - distance));
        let mut carry = V::majority(sum[0], west, east);
        sum[0] = V::parity(sum[0], west, east);
        for digit in 1..DIGITS {
            let old = sum[digit];
            sum[digit] = old.xor(carry);
            carry = old.and(carry);
        }
    }
    sum
}

#[inline(always)]
fn add<V: Lanes, const LONG: usize, const SHORT: usize>(count: &mut [V; LONG], sum: &[V; SHORT]) {
    let mut carry = V::zero();
    for digit in 0..LONG {
        let old = count[digit];
        let added = if digit < SHORT { sum[digit] } else { V::zero() };
        count[digit] = V::parity(old, added, carry);
        carry = V::majority(old, added, carry);
    }
}

#[inline(always)]
fn subtract<V: Lanes, const LONG: usize, const SHORT: usize>(
    count: &mut [V; LONG],
    sum: &[V; SHORT],
    ones: V,
) {
    let mut borrow = V::zero();
    for digit in 0..LONG {
        let old = count[digit];
        let taken = if digit < SHORT { sum[digit] } else { V::zero() };
        count[digit] = V::parity(old, taken, borrow);
        borrow = V::majority(old.xor(ones), taken, borrow);
    }
}

/// Returns the cells whose count has reached an odd number of the thresholds.
#[inline(always)]
fn is_listed<V: Lanes, const DIGITS: usize>(count: &[V; DIGITS], thresholds: &[u32], ones: V) -> V {
    let mut listed = V::zero();
    for threshold in thresholds {
        // Going up from the lowest digit, `reached` says whether the count's digits so far reach
        // the threshold's.
        let mut reached = ones;
        for digit in 0..DIGITS {
            reached = if threshold >> digit & 1 == 1 {
                reached.and(count[digit])
            } else {
                reached.or(count[digit])
            };
        }
        listed = listed.xor(reached);
    }
    listed
}

/// Returns a row with the bits of those columns set.
fn bits_of(columns: &Range<usize>) -> [u64; TILE_WORDS] {
    let mut words = [0; TILE_WORDS];
    let (first, last) = (columns.start / 64, (columns.end - 1) / 64);
    words[first..=last].fill(u64::MAX);
    words[first] &= u64::MAX << (columns.start % 64);
    words[last] &= low_bits(columns.end - 64 * last);
    words
}

/// Returns the columns from the first set bit to the last.
fn span_of(words: &[u64]) -> Option<Range<usize>> {
    let first = words.iter().position(|&word| word != 0)?;
    let last = words.iter().rposition(|&word| word != 0)?;
    let start = 64 * first + words[first].trailing_zeros() as usize;
    Some(start..64 * (last + 1) - words[last].leading_zeros() as usize)
}
