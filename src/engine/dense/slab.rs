//! Runs one slab for as long as its halo lasts.

use super::layout::{Layout, MARGIN, OWN, word_mut};
use crate::engine::kernel::{Kernel, Lanes, Square, Stride, Vectorised, each_vector};
use crate::pattern::low_bits;
use crate::rule::Edges;

const WEST_MARGIN: u64 = low_bits(MARGIN);
const EAST_MARGIN: u64 = WEST_MARGIN << (MARGIN + OWN);

pub(super) struct SlabRun<'a> {
    pub(super) layout: &'a Layout,
    pub(super) kernel: &'a Kernel,
    pub(super) slab: usize,
    pub(super) squares: &'a mut [Square],
    pub(super) stride: Stride,
}

impl Vectorised for SlabRun<'_> {
    /// The number of columns that were run.
    type Output = usize;

    #[inline(always)]
    fn run<V: Lanes>(self) -> usize {
        let Self {
            layout,
            kernel,
            slab,
            squares,
            stride,
        } = self;
        let height = layout.column_words() / 64;
        // Nothing crosses a whole column in one stride, so the blank ones further out stay blank.
        let (mut first, mut end) = (0, squares.len());
        while first < end && squares[first].is_blank::<V>() {
            first += 1;
        }
        while first < end && squares[end - 1].is_blank::<V>() {
            end -= 1;
        }
        if first == end {
            return 0;
        }
        let columns =
            (first / height).saturating_sub(1)..layout.columns.min(end.div_ceil(height) + 1);

        let has_dead_edges = layout.board.edges() == Edges::Dead;
        let dead_rows =
            [-1, layout.height].map(|y| layout.row_in_slab(slab, y).filter(|_| has_dead_edges));
        let mut scratch = kernel.scratch();
        for start in (0..stride.generations).step_by(MARGIN) {
            keep::<V>(
                &mut squares[columns.start * height..][..height],
                !WEST_MARGIN,
            );
            for at in columns.clone() {
                let (column, later) = squares[at * height..].split_at_mut(height);
                if at + 1 < columns.end {
                    exchange_margins::<V>(column, &mut later[..height]);
                } else {
                    keep::<V>(column, !EAST_MARGIN);
                }
                let on_board = layout.on_board(at);
                for generation in start..stride.generations.min(start + MARGIN) {
                    kernel.step_column::<V>(column, stride.is_odd(generation), &mut scratch);
                    if has_dead_edges && on_board != u64::MAX {
                        keep::<V>(column, on_board);
                    }
                    for row in dead_rows.into_iter().flatten() {
                        *word_mut(column, row) = 0;
                    }
                }
            }
        }
        columns.len()
    }
}

/// Each of two neighbouring columns takes the cells of its margin from the other.
#[inline(always)]
fn exchange_margins<V: Lanes>(west: &mut [Square], east: &mut [Square]) {
    let (west_margin, east_margin) = (V::splat(WEST_MARGIN), V::splat(EAST_MARGIN));
    for (west, east) in west.iter_mut().zip(east) {
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| {
                let (left, right) = (west.get::<V>(at), east.get::<V>(at));
                west.set(at, east_margin.select(right.shl(OWN as u32), left));
                east.set(at, west_margin.select(left.shr(OWN as u32), right));
            },
        );
    }
}

#[inline(always)]
fn keep<V: Lanes>(column: &mut [Square], bits: u64) {
    let bits = V::splat(bits);
    for square in column {
        each_vector::<V>(
            64,
            #[inline(always)]
            |at| square.set(at, square.get::<V>(at).and(bits)),
        );
    }
}
