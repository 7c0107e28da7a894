//! Copies cells between patterns and slabs. In both directions everything is copied.

use std::ops::Range;

use rayon::prelude::*;

use super::Dense;
use super::layout::{word, word_mut};
use crate::pattern::{BLANK, CENTRE_Y, Cells, LeafKey, Node, Pattern};

/// With fewer leaves than this, a second thread costs more than it saves.
const LEAVES_WORTH_SHARING: usize = 512;

/// The part of a leaf that is on the board, counted from the board's top-left cell.
struct Overlap {
    /// The leaf's own top-left cell.
    left: i64,
    top: i64,
    columns: Range<i64>,
    rows: Range<i64>,
}

impl Dense {
    fn overlap(&self, (column, row): LeafKey) -> Overlap {
        let left = column * 64 - self.corner.0;
        let top = row * 64 + CENTRE_Y - self.corner.1;
        Overlap {
            left,
            top,
            columns: left.max(0)..self.layout.width.min(left + 64),
            rows: top.max(0)..self.layout.height.min(top + 64),
        }
    }

    /// Puts a pattern on the blank board.
    pub(super) fn import(&mut self, pattern: &Pattern) {
        for (key, leaf) in pattern.leaves_changed_from(&Pattern::new()) {
            let overlap = self.overlap(key);
            for index in 0..leaf.planes() {
                let (plane, squares) = (leaf.plane(index), &mut self.squares[index..]);
                for piece in self.layout.pieces(overlap.columns.clone()) {
                    for y in overlap.rows.clone() {
                        let bits = plane[(y - overlap.top) as usize] >> (piece.x - overlap.left);
                        *word_mut(squares, self.layout.rows[y as usize] + piece.column) |=
                            bits << piece.bit & piece.mask();
                    }
                }
            }
        }
    }

    pub(in crate::engine) fn pattern(&self) -> Pattern {
        let span = |first: i64, length: i64| first >> 6..=(first + length - 1) >> 6;
        let columns = span(self.corner.0, self.layout.width);
        let keys: Vec<LeafKey> = span(self.corner.1 - CENTRE_Y, self.layout.height)
            .flat_map(|row| columns.clone().map(move |column| (column, row)))
            .collect();
        let leaf = |&key: &LeafKey| (key, self.leaf(key));
        let leaves = match self.workers.pool_if(keys.len() >= LEAVES_WORTH_SHARING) {
            Some(pool) => pool.install(|| keys.par_iter().map(leaf).collect()),
            None => keys.iter().map(leaf).collect(),
        };
        Pattern::new().with_leaves(leaves)
    }

    fn leaf(&self, key: LeafKey) -> Node {
        let overlap = self.overlap(key);
        let cells = Cells::from_planes(self.layout.planes, |index| {
            let (mut plane, squares) = (BLANK, &self.squares[index..]);
            for piece in self.layout.pieces(overlap.columns.clone()) {
                for y in overlap.rows.clone() {
                    let bits = word(squares, self.layout.rows[y as usize] + piece.column);
                    plane[(y - overlap.top) as usize] |=
                        (bits & piece.mask()) >> piece.bit << (piece.x - overlap.left);
                }
            }
            plane
        });
        cells.into_node()
    }
}
