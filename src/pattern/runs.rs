//! Lists a pattern's cells in reading order, one by one or as runs.

use num_traits::ToPrimitive;

use super::{CENTRE_Y, Cells, LeafKey, MAX_LEAVES, Node, Pattern};
use crate::geometry::Point;
use crate::rule::State;

/// Coordinates of this many bits can be added and subtracted in an `i64`.
const NEAR_BITS: u32 = 61;

/// A stretch of neighbouring cells in one row that all have the same state.
#[derive(Clone, Copy)]
pub(crate) struct CellRun {
    pub(crate) x: i64,
    pub(crate) y: i64,
    pub(crate) length: i64,
    pub(crate) state: State,
}

/// A pattern laid out flat, with positions counted from an origin.
pub(crate) struct Runs {
    /// The leaves, sorted by row and then by column.
    leaves: Vec<(LeafKey, Node)>,
    origin: (i64, i64),
}

impl Runs {
    /// Lays the pattern out. Returns `None` if it is too large, or reaches too far from `origin`.
    pub(crate) fn new(pattern: &Pattern, origin: &Point) -> Option<Self> {
        if pattern.root.leaves() > MAX_LEAVES {
            return None;
        }
        let (pattern, origin) = if pattern.is_near() && origin.bits() < NEAR_BITS.into() {
            (pattern.clone(), (origin.x.to_i64()?, origin.y.to_i64()?))
        } else {
            (
                Some(pattern.translated(&-origin)).filter(Pattern::is_near)?,
                (0, 0),
            )
        };
        let mut leaves = pattern.leaves_changed_from(&Pattern::new());
        leaves.sort_unstable_by_key(|&((x, y), _)| (y, x));
        Some(Self { leaves, origin })
    }

    /// Visits every run in reading order. Runs that touch across leaves and have the same state are
    /// joined first.
    pub(crate) fn for_each(&self, mut visit: impl FnMut(CellRun)) {
        let mut pending: Option<CellRun> = None;
        for band in self.leaves.chunk_by(|((_, a), _), ((_, b), _)| a == b) {
            for y in 0..64 {
                for ((column, row), node) in band {
                    let Some(leaf) = node.as_leaf() else { continue };
                    let (left, top) = (
                        column * 64 - self.origin.0,
                        row * 64 + CENTRE_Y - self.origin.1,
                    );
                    for run in runs_in_row(leaf, y) {
                        let run = CellRun {
                            x: left + run.x,
                            y: top + run.y,
                            ..run
                        };
                        match &mut pending {
                            Some(last)
                                if (last.x + last.length, last.y, last.state)
                                    == (run.x, run.y, run.state) =>
                            {
                                last.length += run.length
                            }
                            _ => pending.replace(run).into_iter().for_each(&mut visit),
                        }
                    }
                }
            }
        }
        pending.into_iter().for_each(visit);
    }

    /// Visits every cell as `(x, y, state)`, in reading order.
    pub(crate) fn for_each_cell(&self, mut visit: impl FnMut(i64, i64, State)) {
        self.for_each(|run| (run.x..run.x + run.length).for_each(|x| visit(x, run.y, run.state)));
    }
}

fn runs_in_row(leaf: &Cells, y: usize) -> impl Iterator<Item = CellRun> {
    let mut left = leaf.plane(0)[y];
    std::iter::from_fn(move || {
        let x = (left != 0).then(|| left.trailing_zeros())?;
        let alike = |plane: &super::Plane| {
            if plane[y] >> x & 1 != 0 {
                plane[y]
            } else {
                !plane[y]
            }
        };
        let length =
            (leaf.planes().map(alike).fold(left, |all, one| all & one) >> x).trailing_ones();
        left &= u64::MAX.checked_shl(x + length).unwrap_or(0);
        Some(CellRun {
            x: x.into(),
            y: y as i64,
            length: length.into(),
            state: leaf.state(x as usize, y),
        })
    })
}

impl Pattern {
    /// Returns every cell as `(x, y, state)` counted from `origin`, in reading order. Returns
    /// `None` if there are too many to list, or one lies 2^60 or more from `origin`.
    pub fn cells(&self, origin: &Point) -> Option<Vec<(i64, i64, State)>> {
        const MAX_CELLS: usize = 1 << 26;
        let mut cells = Vec::with_capacity(
            self.population()
                .to_usize()
                .filter(|&count| count <= MAX_CELLS)?,
        );
        Runs::new(self, origin)?.for_each_cell(|x, y, state| cells.push((x, y, state)));
        Some(cells)
    }

    /// Returns whether machine integers can address every cell, with room to spare.
    pub(crate) fn is_near(&self) -> bool {
        self.level <= NEAR_BITS
    }
}
