//! Numbers the cells of a box and of the rings around it, and finds each cell's neighbours.
//!
//! Only this file knows about coordinates and boards. A ring is made of the neighbours of the ring
//! before it, so rings end at a dead edge and go on across a joined one.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::{Board, Edges, State};

/// The numbers of a cell and its neighbours, in the order of the bits of a truth table's index. A
/// neighbour beyond a dead edge is `None`.
pub(super) type Block = [Option<usize>; 9];

#[derive(Default)]
pub(super) struct Area {
    origin: Point,
    places: Vec<(i64, i64)>,
    /// The blocks of all cells but those of the last ring.
    blocks: Vec<Block>,
    /// The number of cells in the box, and then the number up to each ring.
    ends: Vec<usize>,
}

impl Area {
    /// Returns the most cells that the box can have with a margin, on this board.
    pub(super) fn size(bounds: &Rect, board: Option<Board>, margin: u32) -> BigInt {
        let grown = bounds.grown(margin.into());
        let size = |rect: Rect| rect.width() * rect.height();
        match board {
            None => size(grown),
            Some(board) if board.edges() == Edges::Dead => {
                grown.intersection(&board.rect()).map_or(BigInt::ZERO, size)
            }
            Some(board) => size(grown).min(size(board.rect())),
        }
    }

    /// Lays out a box, whose size must have been checked, with this many rings.
    pub(super) fn new(bounds: &Rect, board: Option<Board>, rings: usize) -> Self {
        // A board counts from its own corner, but an endless side has none.
        let mut origin = bounds.top_left().clone();
        if let Some(board) = board.filter(|board| board.width() != 0) {
            origin.x = board.corner().0.into();
        }
        if let Some(board) = board.filter(|board| board.height() != 0) {
            origin.y = board.corner().1.into();
        }
        let [(left, top), (right, bottom)] = [bounds.top_left(), bounds.bottom_right()].map(|at| {
            let Point { x, y } = at - &origin;
            x.to_i64().zip(y.to_i64()).expect("the box is small")
        });
        let rows = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
        let mut places: Vec<_> = rows.collect();
        let mut numbers: FxHashMap<_, _> = places.iter().copied().zip(0..).collect();
        let (mut blocks, mut ends) = (Vec::new(), vec![places.len()]);
        while ends.len() <= rings && blocks.len() < places.len() {
            for cell in blocks.len()..places.len() {
                let (x, y) = places[cell];
                blocks.push(std::array::from_fn(|bit| {
                    let (x, y) = (x + 1 - bit as i64 % 3, y + 1 - bit as i64 / 3);
                    let place = board.map_or(Some((x, y)), |board| board.source(x, y))?;
                    Some(*numbers.entry(place).or_insert_with(|| {
                        places.push(place);
                        places.len() - 1
                    }))
                }));
            }
            ends.push(places.len());
        }
        Self {
            origin,
            places,
            blocks,
            ends,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    /// Returns how many cells are in the box and its first rings. Those have the lowest numbers.
    pub(super) fn within(&self, rings: usize) -> usize {
        self.ends.get(rings).copied().unwrap_or(self.len())
    }

    pub(super) fn block(&self, cell: usize) -> &Block {
        &self.blocks[cell]
    }

    /// Returns the cells within `distance` of any of `cells`, in order.
    pub(super) fn around(&self, cells: &[usize], distance: usize) -> Vec<usize> {
        let mut found = cells.to_vec();
        for _ in 0..distance {
            let blocks = found.iter().filter_map(|&cell| self.blocks.get(cell));
            let neighbours: Vec<usize> = blocks.flatten().flatten().copied().collect();
            found.extend(neighbours);
            found.sort_unstable();
            found.dedup();
        }
        found
    }

    /// Returns the state that each cell has in the pattern.
    pub(super) fn states(&self, pattern: &Pattern) -> Vec<State> {
        if pattern.is_empty() {
            return vec![0; self.len()];
        }
        let state = |&(x, y): &(i64, i64)| pattern.state(&(&self.origin + &Point::new(x, y)));
        self.places.iter().map(state).collect()
    }

    pub(super) fn pattern(&self, is_alive: &[bool]) -> Pattern {
        let live = self.places.iter().zip(is_alive).filter(|(_, is)| **is);
        Pattern::from_cells(live.map(|(&(x, y), _)| (x, y, 1))).translated(&self.origin)
    }
}
