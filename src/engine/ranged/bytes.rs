//! Counts any neighbourhood on a byte for each cell. The loops are over plain arrays, which the
//! compiler turns into whichever vectors the processor has.

#![allow(
    clippy::needless_range_loop,
    reason = "indexed arrays vectorise more surely than zipped iterators"
)]

use std::ops::Range;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::filter::{Direction, Filter, SPILL, Tap};
use super::layout::{Area, Piece, TILE_WIDTH};
use super::visit::{Counter, Visit};
use crate::engine::Limits;
use crate::engine::kernel::{Lanes, Vectorised};
use crate::pattern::Cells;
use crate::rule::{RangedRule, Spans, State};

/// Cells are counted this many bytes of counts at a time: as many as stay in registers.
const CHUNK_BYTES: usize = 128;
/// The bytes that a chunk may read beyond a window's last cell.
const SLACK: usize = CHUNK_BYTES;
/// With more taps than this one tile can take seconds, so the limits are checked at every row.
const FEW_TAPS: usize = 64;

/// The narrowest integer that holds every count gives the most cells to a vector.
trait Count: PrimInt + WrappingAdd + WrappingSub + WrappingMul + 'static {}
impl<T: PrimInt + WrappingAdd + WrappingSub + WrappingMul + 'static> Count for T {}

pub(super) struct ByteCounter {
    filter: Filter,
    count_bytes: usize,
    /// The spans for birth and survival, in even generations and in odd ones.
    spans: [[Spans; 2]; 2],
    state_weights: Option<[u8; 256]>,
    last_state: State,
    /// Whether even and odd generations differ, so that a cell that has not changed may still be
    /// about to.
    alternates: bool,
    /// How far a window goes beyond the cells that it is for, across and down.
    margin: (i64, i64),
}

impl ByteCounter {
    pub(super) fn new(rule: &RangedRule) -> Self {
        let weights: [u8; 256] =
            std::array::from_fn(|state| rule.state_weight(state as State) as u8);
        let heaviest = weights.into_iter().max().map_or(1, u64::from);
        let sizes = rule
            .offsets()
            .map(|(dx, dy)| rule.weight(dx, dy, false).unsigned_abs());
        // Negative counts wrap to the top, clear of a span, which may end at the size plus one.
        let count_bytes = match sizes.map(u64::from).sum::<u64>() * heaviest + 1 {
            ..=0xff => 1,
            0x100..=0xffff => 2,
            _ => 4,
        };
        Self {
            filter: Filter::new(rule, 32 / count_bytes),
            count_bytes,
            spans: [false, true].map(|odd| rule.shown_spans(odd)),
            state_weights: rule.has_state_weights().then_some(weights),
            last_state: (rule.states - 1) as State,
            alternates: rule.alternates(),
            margin: (rule.reach().0 + SPILL, rule.reach().1 + SPILL),
        }
    }

    /// Returns the width of an area's window, rounded up to whole vectors so that loops along a row
    /// have no slow end.
    fn window_width(&self, area: &Area) -> usize {
        (area.columns.len() + 2 * self.margin.0 as usize).next_multiple_of(32)
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The states of an area and its margin, row by row.
    window: Vec<State>,
    bytes: Vec<u8>,
    halves: Vec<u16>,
    words: Vec<u32>,
}

impl Counter for ByteCounter {
    type Word = State;
    type Scratch = Scratch;
    const CELLS_PER_WORD: usize = 1;

    fn write_row(cells: &Cells, y: usize, words: &mut [State]) {
        words.copy_from_slice(&cells.state_row(y));
    }

    fn read_leaf<'a>(row: impl Fn(usize) -> &'a [State]) -> Cells {
        Cells::from_states(&std::array::from_fn(|y| *chunk(row(y), 0)))
    }

    fn advance(
        &self,
        visit: &Visit<State>,
        tile: &mut [State],
        scratch: &mut Scratch,
    ) -> Option<Area> {
        let width = self.window_width(visit.area);
        let height = visit.area.rows.len() + 2 * self.margin.1 as usize;
        scratch.window.clear();
        scratch.window.resize(width * height + SLACK, 0);
        for (Piece { place, area, .. }, source) in visit.pieces(visit.area, self.margin) {
            for (y, row) in (place.1..).zip(area.rows) {
                let cells = &source[row * TILE_WIDTH..][area.columns.clone()];
                scratch.window[y * width + place.0..][..cells.len()].copy_from_slice(cells);
            }
        }
        visit.instructions.run(Step {
            counter: self,
            visit,
            scratch,
            tile,
        })
    }
}

/// Advances an area of a tile, from the window around it.
struct Step<'a> {
    counter: &'a ByteCounter,
    visit: &'a Visit<'a, State>,
    scratch: &'a mut Scratch,
    tile: &'a mut [State],
}

impl Vectorised for Step<'_> {
    type Output = Option<Area>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Option<Area> {
        let Scratch {
            window,
            bytes,
            halves,
            words,
        } = self.scratch;
        let rows = Rows {
            counter: self.counter,
            window,
            width: self.counter.window_width(self.visit.area),
            area: self.visit.area,
            spans: &self.counter.spans[usize::from(self.visit.odd_generation)],
            odd_corner: self.visit.odd_corner,
            limits: self.visit.limits,
        };
        let tile = self.tile.chunks_exact_mut(TILE_WIDTH);
        match self.counter.count_bytes {
            1 => rows.advance::<u8, CHUNK_BYTES>(bytes, tile),
            2 => rows.advance::<u16, { CHUNK_BYTES / 2 }>(halves, tile),
            _ => rows.advance::<u32, { CHUNK_BYTES / 4 }>(words, tile),
        }
    }
}

struct Rows<'a> {
    counter: &'a ByteCounter,
    window: &'a [State],
    width: usize,
    area: &'a Area,
    spans: &'a [Spans; 2],
    odd_corner: bool,
    limits: &'a Limits,
}

impl Rows<'_> {
    #[inline(always)]
    fn advance<'t, T: Count, const N: usize>(
        &self,
        sums: &mut Vec<T>,
        tile: impl Iterator<Item = &'t mut [State]>,
    ) -> Option<Area>
    where
        u32: AsPrimitive<T>,
    {
        self.sum_up(sums);
        let taps = self.counter.filter.taps.iter();
        let taps: Vec<Offsets<T>> = taps.map(|taps| self.offsets(taps)).collect();
        let Area { columns, rows } = self.area;
        let (left, top) = (
            self.counter.margin.0 as usize,
            self.counter.margin.1 as usize,
        );
        let mut next = vec![0; columns.len() + N];
        let mut restless_columns = vec![0; columns.len()];
        let mut restless_rows: Option<Range<usize>> = None;
        let restless_if_alive = u8::from(self.counter.alternates) * 0xff;
        let is_slow = self.counter.filter.taps[0].len() > FEW_TAPS;
        for (y, row) in tile.enumerate().take(rows.end).skip(rows.start) {
            if is_slow {
                self.limits.check(0.0).ok()?;
            }
            let start = (y - rows.start) * self.width;
            let states = &self.window[start + top * self.width + left..];
            for x in (0..columns.len()).step_by(N) {
                let mut counts = taps[0].count::<N>(&sums[start + x..]);
                if let Some(odd_taps) = taps.get(1) {
                    let odd_counts = odd_taps.count::<N>(&sums[start + x..]);
                    let first_odd = (columns.start + x + y + usize::from(!self.odd_corner)) % 2;
                    for at in (first_odd..N).step_by(2) {
                        counts[at] = odd_counts[at];
                    }
                }
                next[x..x + N].copy_from_slice(&self.decide(&counts, chunk(states, x)));
            }
            let mut any = 0;
            let cells = row[columns.clone()].iter_mut().zip(&next);
            for ((cell, &next), restless) in cells.zip(&mut restless_columns) {
                let difference = (*cell ^ next) | (next & restless_if_alive);
                *cell = next;
                *restless |= difference;
                any |= difference;
            }
            if any != 0 {
                restless_rows.get_or_insert(y..y).end = y + 1;
            }
        }
        let first = restless_columns.iter().position(|&it| it != 0)?;
        let last = restless_columns.iter().rposition(|&it| it != 0)?;
        Some(Area {
            columns: columns.start + first..columns.start + last + 1,
            rows: restless_rows?,
        })
    }

    /// Computes the running sums of what the window's cells count for.
    #[inline(always)]
    fn sum_up<T: Count>(&self, sums: &mut Vec<T>)
    where
        u32: AsPrimitive<T>,
    {
        sums.resize(self.window.len(), T::zero());
        let pairs = sums.iter_mut().zip(self.window);
        match &self.counter.state_weights {
            None => {
                for (sum, &state) in pairs {
                    *sum = u32::from(state == 1).as_();
                }
            }
            Some(weights) => {
                for (sum, &state) in pairs {
                    *sum = u32::from(weights[usize::from(state)]).as_();
                }
            }
        }
        for &direction in self.counter.filter.directions {
            accumulate(
                &mut sums[..self.window.len() - SLACK],
                self.width,
                direction,
            );
        }
    }

    fn offsets<T: Count>(&self, taps: &[Tap]) -> Offsets<T>
    where
        u32: AsPrimitive<T>,
    {
        let (left, top) = self.counter.margin;
        let mut offsets = Offsets {
            added: Vec::new(),
            subtracted: Vec::new(),
            weighted: Vec::new(),
        };
        for tap in taps {
            let offset = (top + tap.dy) as usize * self.width + (left + tap.dx) as usize;
            match tap.weight {
                1 => offsets.added.push(offset),
                -1 => offsets.subtracted.push(offset),
                weight => offsets.weighted.push((offset, (weight as u32).as_())),
            }
        }
        offsets
    }

    #[inline(always)]
    fn decide<T: Count, const N: usize>(&self, counts: &[T; N], states: &[State; N]) -> [State; N]
    where
        u32: AsPrimitive<T>,
    {
        let mut lives = [0u8; N];
        for (state, spans) in (0..).zip(self.spans) {
            for (first, last) in spans.iter() {
                let (first, length): (T, T) = (first.as_(), (last - first).as_());
                for at in 0..N {
                    let is_listed = counts[at].wrapping_sub(&first) <= length;
                    lives[at] |= u8::from(is_listed & (states[at] == state));
                }
            }
        }
        let (mut next, last_state) = ([0; N], self.counter.last_state);
        for at in 0..N {
            let state = states[at];
            let is_gone = (state == 0) | (state == last_state);
            let older = if is_gone { 0 } else { state.wrapping_add(1) };
            next[at] = if lives[at] != 0 { 1 } else { older };
        }
        next
    }
}

/// Adds to each value the finished one before it in that direction.
#[inline(always)]
fn accumulate<T: Count>(values: &mut [T], width: usize, (dx, dy): Direction) {
    // The width of a window is a multiple of this.
    const RUN: usize = 32;
    let behind = (dy * width as i64 + dx) as usize;
    if behind == 1 {
        let mut sum = T::zero();
        for part in values.as_chunks_mut::<RUN>().0 {
            // This sum cannot use vectors, but at a long range most of a window is blank margin.
            if part
                .iter()
                .fold(T::zero(), |any, &value| any | value)
                .is_zero()
            {
                part.fill(sum);
                continue;
            }
            for value in part {
                sum = sum.wrapping_add(value);
                *value = sum;
            }
        }
        return;
    }
    // Running on from one row into another only adds what the taps take away again.
    let mut parts = values.chunks_mut(behind);
    let mut earlier = parts.next().unwrap_or_default();
    for part in parts {
        for (value, before) in part.iter_mut().zip(&*earlier) {
            *value = value.wrapping_add(before);
        }
        earlier = part;
    }
}

/// A filter's taps, as places in a window counted from the corner of a cell's margin.
struct Offsets<T> {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    weighted: Vec<(usize, T)>,
}

impl<T: Count> Offsets<T> {
    #[inline(always)]
    fn count<const N: usize>(&self, sums: &[T]) -> [T; N] {
        let mut counts = [T::zero(); N];
        for &offset in &self.added {
            let sums: &[T; N] = chunk(sums, offset);
            for at in 0..N {
                counts[at] = counts[at].wrapping_add(&sums[at]);
            }
        }
        for &offset in &self.subtracted {
            let sums: &[T; N] = chunk(sums, offset);
            for at in 0..N {
                counts[at] = counts[at].wrapping_sub(&sums[at]);
            }
        }
        for &(offset, weight) in &self.weighted {
            let sums: &[T; N] = chunk(sums, offset);
            for at in 0..N {
                counts[at] = counts[at].wrapping_add(&sums[at].wrapping_mul(&weight));
            }
        }
        counts
    }
}

#[inline(always)]
fn chunk<T, const N: usize>(values: &[T], start: usize) -> &[T; N] {
    let chunk = values[start..].first_chunk();
    chunk.expect("a window has slack for its last chunk")
}
