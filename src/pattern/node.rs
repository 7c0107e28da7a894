//! Defines the quadtree's nodes.
//!
//! A node of level `n` is a square of `2^n` cells a side. Nodes are immutable, hold no position and
//! are shared freely, so a tree may stand for vastly more cells than it has nodes. Any walk of a
//! whole tree must therefore memoise by [`Node::address`].

use std::sync::Arc;

use num_bigint::BigUint;

use super::leaf::{BLANK, Cells, Leaf, Plane, Thumbnail};

pub(crate) const LEAF_LEVEL: u32 = 6;

/// The quarters of a square, in the order north-west, north-east, south-west, south-east. Bit 0 of
/// the index means east, and bit 1 south.
pub(crate) type Quarters<T> = [T; 4];

#[derive(Clone, Default)]
pub(crate) enum Node {
    /// A square of any level in which every cell is dead.
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

pub(crate) struct Branch {
    quarters: Quarters<Node>,
    population: BigUint,
    /// How many leaves there would be with nothing shared. The count stops at `u64::MAX`.
    leaves: u64,
    planes: u8,
    is_full: bool,
    thumbnail: Thumbnail,
}

static EMPTY_QUARTERS: Quarters<Node> = [Node::Empty, Node::Empty, Node::Empty, Node::Empty];

impl Node {
    pub(crate) fn branch(quarters: Quarters<Node>) -> Node {
        if quarters.iter().all(Node::is_empty) {
            return Node::Empty;
        }
        let mut population = BigUint::ZERO;
        let mut thumbnail = Thumbnail::default();
        for (at, quarter) in quarters.iter().enumerate() {
            match quarter {
                Node::Empty => continue,
                Node::Leaf(leaf) => population += leaf.population(),
                Node::Branch(branch) => population += &branch.population,
            }
            for (y, pair) in quarter.thumbnail().chunks_exact(2).enumerate() {
                thumbnail[at / 2 * 4 + y][at % 2 * 4..][..4]
                    .copy_from_slice(&halved(pair[0], pair[1]));
            }
        }
        Node::Branch(Arc::new(Branch {
            population,
            leaves: quarters
                .iter()
                .map(Node::leaves)
                .fold(0, u64::saturating_add),
            planes: quarters.iter().map(Node::planes).fold(0, usize::max) as u8,
            is_full: quarters.iter().all(Node::is_full),
            thumbnail,
            quarters,
        }))
    }

    /// Works like [`branch`](Self::branch), but reuses this node if the quarters are its own.
    pub(crate) fn with_quarters(&self, quarters: Quarters<Node>) -> Node {
        let unchanged = self
            .quarters()
            .iter()
            .zip(&quarters)
            .all(|(old, new)| old.is(new));
        if unchanged {
            self.clone()
        } else {
            Node::branch(quarters)
        }
    }

    /// Returns the quarters of a node above the leaves.
    pub(crate) fn quarters(&self) -> &Quarters<Node> {
        match self {
            Node::Branch(branch) => &branch.quarters,
            _ => &EMPTY_QUARTERS,
        }
    }

    pub(crate) fn as_leaf(&self) -> Option<&Leaf> {
        match self {
            Node::Leaf(leaf) => Some(leaf),
            _ => None,
        }
    }

    /// Returns one plane of a node at the leaves' level.
    pub(crate) fn plane(&self, index: usize) -> &Plane {
        self.as_leaf().map_or(&BLANK, |leaf| leaf.plane(index))
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Node::Empty)
    }

    /// Returns a number that identifies the node for as long as the node is held.
    pub(crate) fn address(&self) -> usize {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Node::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    pub(crate) fn is(&self, other: &Node) -> bool {
        self.address() == other.address()
    }

    pub(crate) fn population(&self) -> BigUint {
        match self {
            Node::Empty => BigUint::ZERO,
            Node::Leaf(leaf) => leaf.population().into(),
            Node::Branch(branch) => branch.population.clone(),
        }
    }

    pub(crate) fn leaves(&self) -> u64 {
        match self {
            Node::Empty => 0,
            Node::Leaf(_) => 1,
            Node::Branch(branch) => branch.leaves,
        }
    }

    /// Returns the greatest number of bit planes in any leaf of this node.
    pub(crate) fn planes(&self) -> usize {
        match self {
            Node::Empty => 0,
            Node::Leaf(leaf) => leaf.planes().count(),
            Node::Branch(branch) => branch.planes.into(),
        }
    }

    /// Returns whether no cell is dead.
    pub(crate) fn is_full(&self) -> bool {
        match self {
            Node::Empty => false,
            Node::Leaf(leaf) => leaf.population() == 64 * 64,
            Node::Branch(branch) => branch.is_full,
        }
    }

    pub(crate) fn thumbnail(&self) -> &Thumbnail {
        match self {
            Node::Empty => &[[0; 8]; 8],
            Node::Leaf(leaf) => leaf.thumbnail(),
            Node::Branch(branch) => &branch.thumbnail,
        }
    }

    /// Returns the bytes that this node takes, without its quarters' nodes.
    pub(crate) fn own_bytes(&self) -> usize {
        match self {
            Node::Empty => 0,
            Node::Leaf(_) => size_of::<Leaf>() + (self.planes() - 1) * size_of::<Plane>(),
            Node::Branch(_) => size_of::<Branch>(),
        }
    }
}

impl Cells {
    pub(crate) fn into_node(self) -> Node {
        self.into_leaf().map_or(Node::Empty, Node::Leaf)
    }
}

/// Averages two rows of a thumbnail into one row of half the width.
fn halved(upper: [u8; 8], lower: [u8; 8]) -> [u8; 4] {
    std::array::from_fn(|x| {
        let sum: u16 = [
            upper[2 * x],
            upper[2 * x + 1],
            lower[2 * x],
            lower[2 * x + 1],
        ]
        .map(u16::from)
        .iter()
        .sum();
        ((sum + 1) / 4).max(sum.min(1)) as u8
    })
}

/// Arranges the sixteen quarters of four nodes row by row.
pub(crate) fn four_by_four<T: Copy>(quarters: Quarters<Quarters<T>>) -> [[T; 4]; 4] {
    let [nw, ne, sw, se] = quarters;
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

/// Returns the 2x2 block of a grid whose top-left is in column `x` and row `y`.
pub(crate) fn block_at<T: Copy, const N: usize>(
    grid: &[[T; N]; N],
    x: usize,
    y: usize,
) -> Quarters<T> {
    [
        grid[y][x],
        grid[y][x + 1],
        grid[y + 1][x],
        grid[y + 1][x + 1],
    ]
}
