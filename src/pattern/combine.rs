//! Combines two patterns cell by cell, by union, difference and the like.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{BLANK, Cells, LEAF_LEVEL, Node, Pattern, level_holding, root_corner};
use crate::geometry::Rect;
use crate::rule::State;

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Over,
    Toggle,
    Without,
    Within,
    Differing,
}

impl Pattern {
    /// Returns a rectangle of cells, all in one state. It costs the same at any size.
    pub fn filled(rect: &Rect, state: State) -> Pattern {
        if state == 0 {
            return Pattern::new();
        }
        let level = level_holding(rect.top_left()).max(level_holding(rect.bottom_right()));
        let corner = root_corner(level);
        let (first, last) = (rect.top_left() - &corner, rect.bottom_right() - &corner);
        let from = |start: BigInt, is_row| {
            Pattern::from_root(half_plane(level, &start, is_row, state), level)
        };
        let columns = from(first.x, false).without(&from(last.x + 1, false));
        columns.within(&from(first.y, true).without(&from(last.y + 1, true)))
    }

    /// Returns the cells of both patterns. Where both have a cell, `top` gives its state.
    pub fn union(&self, top: &Pattern) -> Pattern {
        self.combined(top, Operation::Over)
    }

    /// Returns the cells that are in exactly one of the two patterns.
    pub fn toggled(&self, other: &Pattern) -> Pattern {
        self.combined(other, Operation::Toggle)
    }

    /// Returns this pattern's cells where `mask` is dead.
    pub fn without(&self, mask: &Pattern) -> Pattern {
        self.combined(mask, Operation::Without)
    }

    /// Returns this pattern's cells where `mask` is not dead.
    pub fn within(&self, mask: &Pattern) -> Pattern {
        self.combined(mask, Operation::Within)
    }

    /// Returns the cells that `earlier` lacks, or has in another state.
    #[doc(hidden)]
    pub fn changes_from(&self, earlier: &Pattern) -> Pattern {
        self.combined(earlier, Operation::Differing)
    }

    /// Returns the cells inside `rect`.
    pub fn cropped(&self, rect: &Rect) -> Pattern {
        let Some(bounds) = self.bounds() else {
            return self.clone();
        };
        match bounds.intersection(rect) {
            None => Pattern::new(),
            Some(kept) if kept == bounds => self.clone(),
            Some(kept) => self.within(&Pattern::filled(&kept, 1)),
        }
    }

    fn combined(&self, other: &Pattern, operation: Operation) -> Pattern {
        let level = self.level.max(other.level);
        let (below, above) = (self.root_at(level), other.root_at(level));
        Pattern::from_root(
            combine_nodes(&below, &above, operation, &mut FxHashMap::default()),
            level,
        )
    }
}

/// Returns a node that is filled from row or column `start` onward, counted from its corner.
fn half_plane(level: u32, start: &BigInt, is_row: bool, state: State) -> Node {
    let skipped = start.iter_u64_digits().next().unwrap_or(0) % 64;
    let (mut full, mut partial) = (Cells::default(), Cells::default());
    for y in 0..64 {
        full.paint(y, u64::MAX, state);
        if !is_row {
            partial.paint(y, u64::MAX << skipped, state);
        } else if y as u64 >= skipped {
            partial.paint(y, u64::MAX, state);
        }
    }
    let (mut full, mut partial) = (full.into_node(), partial.into_node());
    for bit in LEAF_LEVEL..level {
        let halves = if start.bit(bit.into()) {
            [Node::Empty, partial]
        } else {
            [partial, full.clone()]
        };
        partial = Node::branch(std::array::from_fn(|at| {
            halves[if is_row { at / 2 } else { at % 2 }].clone()
        }));
        full = Node::branch(std::array::from_fn(|_| full.clone()));
    }
    partial
}

fn combine_nodes(
    below: &Node,
    above: &Node,
    operation: Operation,
    done: &mut FxHashMap<(usize, usize), Node>,
) -> Node {
    match operation {
        Operation::Within if below.is_empty() || above.is_empty() => return Node::Empty,
        Operation::Within if above.is_full() || below.is(above) => return below.clone(),
        Operation::Without if below.is_empty() || above.is_full() => return Node::Empty,
        Operation::Differing if below.is_empty() => return Node::Empty,
        Operation::Without | Operation::Toggle | Operation::Differing if below.is(above) => {
            return Node::Empty;
        }
        Operation::Over if above.is_full() || below.is(above) => return above.clone(),
        _ if above.is_empty() => return below.clone(),
        _ if below.is_empty() => return above.clone(),
        _ => {}
    }
    let key = (below.address(), above.address());
    if let Some(node) = done.get(&key) {
        return node.clone();
    }
    let node = match below.as_leaf() {
        Some(leaf) => {
            let cells = combine_leaves(below, above, operation);
            if cells == **leaf {
                below.clone()
            } else {
                cells.into_node()
            }
        }
        None => below.with_quarters(std::array::from_fn(|at| {
            combine_nodes(
                &below.quarters()[at],
                &above.quarters()[at],
                operation,
                done,
            )
        })),
    };
    done.insert(key, node.clone());
    node
}

fn combine_leaves(below: &Node, above: &Node, operation: Operation) -> Cells {
    let (lower, upper) = (below.plane(0), above.plane(0));
    let planes = below.planes().max(above.planes());
    let differing = |y: usize| {
        let differences = (0..planes).map(|index| below.plane(index)[y] ^ above.plane(index)[y]);
        differences.fold(0, |any, difference| any | difference)
    };
    Cells::from_planes(planes, |index| {
        let (below, above) = (below.plane(index), above.plane(index));
        let mut plane = BLANK;
        for (y, row) in plane.iter_mut().enumerate() {
            *row = match operation {
                Operation::Over => below[y] & !upper[y] | above[y],
                Operation::Toggle => below[y] & !upper[y] | above[y] & !lower[y],
                Operation::Without => below[y] & !upper[y],
                Operation::Within => below[y] & upper[y],
                Operation::Differing => below[y] & differing(y),
            };
        }
        plane
    })
}
