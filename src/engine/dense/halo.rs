//! Fills each slab's halo from the slabs beside it, and from across the board's joins.
//!
//! Rows are interleaved, so those at a slab's edges lie in most of its cache lines. If another
//! thread read them there, the whole slab would move between cores in every stride. So each slab
//! copies the words that others need to its own part of a *tray*, and they read only that.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::layout::{Layout, Piece, word, word_mut};
use crate::engine::kernel::Square;

/// Some bits to copy from one word to another.
#[derive(Clone, Copy)]
struct Move {
    from: usize,
    to: usize,
    rotation: u32,
    mask: u64,
}

impl Move {
    #[inline(always)]
    fn make(&self, source: u64, squares: &mut [Square]) {
        let target = word_mut(squares, self.to);
        *target = *target & !self.mask | source.rotate_left(self.rotation) & self.mask;
    }
}

/// One slab's copies, worked out once, so that all kinds of join run the same loops. Its words
/// count from the start of the slab.
#[derive(Default)]
pub(super) struct Halo {
    from_own_cells: Vec<Move>,
    from_tray: Vec<Move>,
    /// The words that this slab puts on the tray.
    lent: Vec<usize>,
}

impl Halo {
    /// Returns the halo of each slab, and the number of words that each has on the tray.
    pub(super) fn of_slabs(layout: &Layout) -> (Vec<Self>, usize) {
        let (size, planes) = (layout.slab_words(), layout.planes);
        let moves: Vec<_> = (0..layout.slabs)
            .map(|slab| moves_into(layout, slab))
            .collect();
        let mut halos: Vec<Self> = moves.iter().map(|_| Self::default()).collect();
        let mut places = FxHashMap::default();
        for (slab, moves) in moves.iter().enumerate() {
            for copy in moves.iter().filter(|copy| copy.from / size != slab) {
                places.entry(copy.from).or_insert_with(|| {
                    let lent = &mut halos[copy.from / size].lent;
                    lent.push(copy.from % size);
                    lent.len() - 1
                });
            }
        }
        let most_lent = halos.iter().map(|halo| halo.lent.len()).fold(1, usize::max);
        for (slab, (halo, moves)) in halos.iter_mut().zip(moves).enumerate() {
            for copy in moves {
                let (lender, from) = (copy.from / size, copy.from % size);
                if lender == slab {
                    halo.from_own_cells.push(Move { from, ..copy });
                } else {
                    let from = (lender * most_lent + places[&copy.from]) * planes;
                    halo.from_tray.push(Move { from, ..copy });
                }
            }
        }
        (halos, most_lent * planes)
    }

    pub(super) fn fill(&self, slab: &mut [Square], planes: usize, tray: &[u64]) {
        for plane in 0..planes {
            let squares = &mut slab[plane..];
            for copy in &self.from_own_cells {
                copy.make(word(squares, copy.from), squares);
            }
            for copy in &self.from_tray {
                copy.make(tray[copy.from + plane], squares);
            }
        }
    }

    pub(super) fn lend(&self, slab: &[Square], planes: usize, own_tray: &mut [u64]) {
        for plane in 0..planes {
            for (place, &at) in self.lent.iter().enumerate() {
                own_tray[place * planes + plane] = word(&slab[plane..], at);
            }
        }
    }
}

/// Lists the copies that fill a slab's halo, from words that count from the start of the board.
fn moves_into(layout: &Layout, slab: usize) -> Vec<Move> {
    let (depth, width) = (layout.halo as i64, layout.width);
    let own = layout.own_rows(slab);
    let own = own.start..own.end.min(layout.height);
    let mut moves = Vec::new();
    for y in own.start - depth..own.end + depth {
        let row = layout.row_in_slab(slab, y).expect("it is in the halo");
        if own.contains(&y) {
            add_span(&mut moves, layout, -depth..0, y, row);
            add_span(&mut moves, layout, width..width + depth, y, row);
        } else {
            add_span(&mut moves, layout, -depth..width + depth, y, row);
        }
    }
    // In this order each cache line is fetched only once.
    moves.sort_by_key(|copy| copy.to);
    moves
}

/// Adds the copies that fill a span of row `y`, whose first word is `row`.
fn add_span(moves: &mut Vec<Move>, layout: &Layout, span: Range<i64>, y: i64, row: usize) {
    let mut x = span.start;
    while x < span.end {
        let before_edge = (layout.width - x.rem_euclid(layout.width)).min(span.end - x);
        let Some((from_x, from_y)) = layout.board.source(x, y) else {
            x += before_edge;
            continue;
        };
        let (from, to) = (layout.piece_from(from_x), layout.piece_from(x));
        let runs_alongside = layout.board.source(x + 1, y) == Some((from_x + 1, from_y));
        let length = if runs_alongside {
            let before_either_edge = before_edge.min(layout.width - from_x) as usize;
            before_either_edge.min(from.length).min(to.length)
        } else {
            1
        };
        moves.push(Move {
            from: layout.rows[from_y as usize] + from.column,
            to: row + to.column,
            rotation: ((64 + to.bit - from.bit) % 64) as u32,
            mask: Piece { length, ..to }.mask(),
        });
        x += length as i64;
    }
}
