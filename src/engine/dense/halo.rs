//! Filling each slab's halo from the slabs beside it, and from across the board's joins.

use std::ops::Range;

use super::layout::{Layout, Piece, word, word_mut};
use crate::engine::kernel::Square;

/// Some bits to copy from one word to another.
struct Move {
    from: usize,
    to: usize,
    rotation: u32,
    mask: u64,
}

/// Every copy that it takes, worked out once, so that all kinds of join run the same loop.
pub(super) struct Halos(Vec<Move>);

impl Halos {
    pub(super) fn new(layout: &Layout) -> Self {
        let mut halos = Self(Vec::new());
        let (depth, width) = (layout.halo as i64, layout.width);
        for slab in 0..layout.slabs {
            let own = layout.own_rows(slab);
            let own = own.start..own.end.min(layout.height);
            for y in own.start - depth..own.end + depth {
                let row = layout.row_in_slab(slab, y).expect("it is in the halo");
                let row = slab * layout.slab_words() + row;
                if own.contains(&y) {
                    halos.add(layout, -depth..0, y, row);
                    halos.add(layout, width..width + depth, y, row);
                } else {
                    halos.add(layout, -depth..width + depth, y, row);
                }
            }
        }
        // Rows are interleaved, and in this order each cache line is fetched only once.
        halos.0.sort_by_key(|copy| copy.to);
        halos
    }

    /// Adds the copies that fill a span of row `y`, whose first word is `row`.
    fn add(&mut self, layout: &Layout, span: Range<i64>, y: i64, row: usize) {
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
            self.0.push(Move {
                from: layout.rows[from_y as usize] + from.column,
                to: row + to.column,
                rotation: ((64 + to.bit - from.bit) % 64) as u32,
                mask: Piece { length, ..to }.mask(),
            });
            x += length as i64;
        }
    }

    pub(super) fn fill(&self, squares: &mut [Square], planes: usize) {
        for plane in 0..planes {
            let squares = &mut squares[plane..];
            for copy in &self.0 {
                let bits = word(squares, copy.from).rotate_left(copy.rotation);
                let target = word_mut(squares, copy.to);
                *target = *target & !copy.mask | bits & copy.mask;
            }
        }
    }
}
