//! Holds cells as an immutable value of any size.
//!
//! A [`Pattern`] is a quadtree of shared nodes (`node`) whose leaves are 64x64 cells (`leaf`,
//! `states`). `build` and `soup` make patterns, `query` and `runs` read them, and `combine` and
//! `transform` derive new ones. A [`Snapshot`] adds a rule and a generation, and `marks` tells its
//! live cells from the states that only annotate.

mod build;
mod combine;
mod leaf;
mod marks;
mod node;
mod query;
mod runs;
mod snapshot;
mod soup;
mod states;
mod transform;

use std::fmt;
use std::sync::{Arc, OnceLock};

use num_bigint::BigInt;

use crate::geometry::{Point, Rect};
use crate::rule::State;
pub(crate) use build::{Builder, LeafKey, MAX_LEAVES};
pub(crate) use leaf::{BLANK, Cells, Plane, low_bits, set_bits};
pub(crate) use node::{LEAF_LEVEL, Node, Quarters, block_at, four_by_four};
pub(crate) use runs::Runs;
pub use snapshot::Snapshot;
pub(crate) use states::{
    StateRow, StateSquare, low_bit_of_each, nonzero_bytes, pack_row, planes_for, planes_of_state,
    state_in_planes, unpack_row,
};

/// The root's south-east quarter starts at x = 0 and this y. Macrocell files are cut that way, so
/// their nodes can be taken over as they are.
pub(crate) const CENTRE_Y: i64 = 1;

const MIN_LEVEL: u32 = LEAF_LEVEL + 1;

/// A set of cells on the unbounded grid. It is immutable, and cloning it costs next to nothing:
/// an edited copy shares all that did not change.
///
/// ```
/// use petri::{Pattern, Point};
/// let blinker = Pattern::from_cells([(0, 0, 1), (1, 0, 1), (2, 0, 1)]);
/// let moved = blinker.translated(&Point::new(10, -4));
/// assert_eq!(moved.state(&Point::new(12, -4)), 1);
/// assert_eq!(moved.population(), 3.into());
/// ```
#[derive(Clone)]
pub struct Pattern {
    /// The smallest centred square that holds every cell, so equal patterns have equal levels.
    root: Node,
    level: u32,
    bounds: Arc<OnceLock<Option<Rect>>>,
}

impl Pattern {
    /// Returns the pattern with no cells.
    pub fn new() -> Self {
        Self::from_root(Node::Empty, MIN_LEVEL)
    }

    /// Builds a pattern from `(x, y, state)` cells. Dead cells are skipped.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64, State)>) -> Self {
        let mut builder = Builder::default();
        for (x, y, state) in cells {
            builder.add_run(x, y, 1, state);
        }
        builder.finish()
    }

    /// Returns whether every cell is dead.
    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// Returns the number of cells that are not dead.
    pub fn population(&self) -> BigInt {
        self.root.population().into()
    }

    /// Returns whether the two patterns are one value in memory. That is quicker to tell than `==`,
    /// and implies it.
    pub fn is_same(&self, other: &Pattern) -> bool {
        self.root.is(&other.root)
    }

    pub(crate) fn from_root(mut root: Node, mut level: u32) -> Self {
        while level > MIN_LEVEL {
            let quarters = root.quarters();
            let is_rim_empty = (0..4).all(|at| {
                (0..4).all(|part| part == 3 - at || quarters[at].quarters()[part].is_empty())
            });
            if !is_rim_empty {
                break;
            }
            root = Node::branch(std::array::from_fn(|at| {
                quarters[at].quarters()[3 - at].clone()
            }));
            level -= 1;
        }
        Self {
            root,
            level,
            bounds: Arc::default(),
        }
    }

    pub(crate) fn root(&self) -> &Node {
        &self.root
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// Returns the root, padded with empty space up to `level`, which must be at least its own.
    pub(crate) fn root_at(&self, level: u32) -> Node {
        (self.level..level).fold(self.root.clone(), |root, _| {
            Node::branch(std::array::from_fn(|at| {
                let mut padded = Quarters::<Node>::default();
                padded[3 - at] = root.quarters()[at].clone();
                Node::branch(padded)
            }))
        })
    }
}

/// Returns the top-left cell of a root of that level.
pub(crate) fn root_corner(level: u32) -> Point {
    let half = BigInt::from(1) << (level - 1);
    Point::new(-&half, CENTRE_Y - half)
}

/// Returns a level at which the root holds the cell.
pub(crate) fn level_holding(cell: &Point) -> u32 {
    (cell.bits() as u32 + 2).max(MIN_LEVEL)
}

impl Default for Pattern {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "Pattern({} cells in {:?})",
            self.population(),
            self.bounds()
        )
    }
}
