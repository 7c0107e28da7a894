//! Answers questions about a pattern without expanding its tree.

use num_bigint::{BigInt, BigUint};
use num_traits::Signed;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LEAF_LEVEL, Node, Pattern, root_corner};
use crate::geometry::{Point, Rect};
use crate::rule::State;

#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

impl Axis {
    /// Returns the node's two quarters in the earlier or the later half along this axis.
    fn half(self, node: &Node, is_later: bool) -> [&Node; 2] {
        let later = usize::from(is_later);
        match self {
            Axis::X => [later, later + 2],
            Axis::Y => [2 * later, 2 * later + 1],
        }
        .map(|at| &node.quarters()[at])
    }
}

fn within_leaf(at: &BigInt) -> usize {
    (at.iter_u32_digits().next().unwrap_or(0) % 64) as usize
}

impl Pattern {
    /// Returns the state of one cell.
    pub fn state(&self, cell: &Point) -> State {
        let at = cell - &root_corner(self.level);
        if !self.spans(&at.x) || !self.spans(&at.y) {
            return 0;
        }
        let node = (LEAF_LEVEL..self.level)
            .rev()
            .fold(&self.root, |node, bit| {
                &node.quarters()
                    [usize::from(at.x.bit(bit.into())) + 2 * usize::from(at.y.bit(bit.into()))]
            });
        node.as_leaf()
            .map_or(0, |leaf| leaf.state(within_leaf(&at.x), within_leaf(&at.y)))
    }

    /// Returns the same as [`state`](Self::state), but avoids big integers where it can, for
    /// callers that ask about many cells.
    #[doc(hidden)]
    #[inline]
    pub fn state_at(&self, x: i64, y: i64) -> State {
        if !self.is_near() {
            return self.state(&Point::new(x, y));
        }
        let half = 1 << (self.level - 1);
        let x = x.wrapping_add(half) as u64;
        let y = y.wrapping_add(half - super::CENTRE_Y) as u64;
        if (x | y) >> self.level != 0 {
            return 0;
        }
        let node = (LEAF_LEVEL..self.level)
            .rev()
            .fold(&self.root, |node, bit| {
                &node.quarters()[((x >> bit & 1) + 2 * (y >> bit & 1)) as usize]
            });
        node.as_leaf()
            .map_or(0, |leaf| leaf.state(x as usize % 64, y as usize % 64))
    }

    /// Returns the smallest rectangle that holds every cell, if there are any cells.
    pub fn bounds(&self) -> Option<Rect> {
        let find = || {
            let corner = root_corner(self.level);
            let extreme = |is_last| {
                &corner
                    + &Point::new(
                        self.extreme(Axis::X, is_last),
                        self.extreme(Axis::Y, is_last),
                    )
            };
            Rect::spanning(&extreme(false), &extreme(true))
        };
        self.bounds
            .get_or_init(|| (!self.is_empty()).then(find))
            .clone()
    }

    /// Returns a place where the cells are dense: the corner of the leaf that is reached by always
    /// taking the quarter with the most cells.
    pub(crate) fn crowded_place(&self) -> Point {
        let (mut node, mut corner) = (&self.root, root_corner(self.level));
        for level in (LEAF_LEVEL..self.level).rev() {
            let quarters = node.quarters();
            let fullest = (0..4).max_by_key(|&at| quarters[at].population());
            let at = fullest.unwrap_or_default();
            corner.x += BigInt::from(at % 2) << level;
            corner.y += BigInt::from(at / 2) << level;
            node = &quarters[at];
        }
        corner
    }

    /// Returns the number of cells in row `y` that are not dead.
    pub fn row_population(&self, y: &BigInt) -> BigInt {
        self.line_population(Axis::Y, &(y - root_corner(self.level).y))
    }

    /// Returns the number of cells in column `x` that are not dead.
    pub fn column_population(&self, x: &BigInt) -> BigInt {
        self.line_population(Axis::X, &(x - root_corner(self.level).x))
    }

    /// Estimates how many bytes this pattern holds that `other` does not share in the same place.
    #[doc(hidden)]
    pub fn bytes_beyond(&self, other: &Pattern) -> usize {
        fn walk(node: &Node, other: &Node, seen: &mut FxHashSet<usize>) -> usize {
            if node.is_empty() || node.is(other) || !seen.insert(node.address()) {
                return 0;
            }
            let pairs = node.quarters().iter().zip(other.quarters());
            node.own_bytes()
                + pairs
                    .map(|(node, other)| walk(node, other, seen))
                    .sum::<usize>()
        }
        let level = self.level.max(other.level);
        walk(
            &self.root_at(level),
            &other.root_at(level),
            &mut FxHashSet::default(),
        )
    }

    /// Returns whether an offset from the root's corner lies inside the root.
    fn spans(&self, at: &BigInt) -> bool {
        !at.is_negative() && at.bits() <= self.level.into()
    }

    /// Returns the first or last occupied row or column, counted from the root's corner. It
    /// descends a level at a time, keeping only the distinct nodes along that edge.
    fn extreme(&self, axis: Axis, is_last: bool) -> BigUint {
        let mut at = BigUint::ZERO;
        let mut edge = vec![&self.root];
        for bit in (LEAF_LEVEL..self.level).rev() {
            let half = |is_later| {
                edge.iter()
                    .flat_map(move |node| axis.half(node, is_later))
                    .filter(|node| !node.is_empty())
            };
            let is_later = if half(is_last).next().is_some() {
                is_last
            } else {
                !is_last
            };
            at.set_bit(bit.into(), is_later);
            edge = half(is_later).collect();
            edge.sort_unstable_by_key(|node| node.address());
            edge.dedup_by_key(|node| node.address());
        }
        let rows = edge
            .iter()
            .flat_map(|leaf| leaf.plane(0).iter().enumerate());
        let occupied = rows.fold(0, |found, (y, &row)| match axis {
            Axis::X => found | row,
            Axis::Y => found | u64::from(row != 0) << y,
        });
        at + if is_last {
            occupied.ilog2()
        } else {
            occupied.trailing_zeros()
        }
    }

    fn line_population(&self, axis: Axis, at: &BigInt) -> BigInt {
        fn count(
            node: &Node,
            level: u32,
            axis: Axis,
            at: &BigInt,
            done: &mut FxHashMap<usize, BigUint>,
        ) -> BigUint {
            match (node, axis) {
                (Node::Empty, _) => BigUint::ZERO,
                (Node::Leaf(leaf), Axis::Y) => leaf.plane(0)[within_leaf(at)].count_ones().into(),
                (Node::Leaf(leaf), Axis::X) => {
                    let x = within_leaf(at);
                    leaf.plane(0)
                        .iter()
                        .map(|row| row >> x & 1)
                        .sum::<u64>()
                        .into()
                }
                (Node::Branch(_), _) => done.get(&node.address()).cloned().unwrap_or_else(|| {
                    let [a, b] = axis
                        .half(node, at.bit((level - 1).into()))
                        .map(|part| count(part, level - 1, axis, at, done));
                    done.entry(node.address()).or_insert(a + b).clone()
                }),
            }
        }
        if self.spans(at) {
            count(&self.root, self.level, axis, at, &mut FxHashMap::default()).into()
        } else {
            BigInt::ZERO
        }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        fn equal(a: &Node, b: &Node, seen: &mut FxHashSet<(usize, usize)>) -> bool {
            match (a, b) {
                _ if a.is(b) => true,
                (Node::Leaf(a), Node::Leaf(b)) => ***a == ***b,
                // A pair seen before was equal, or the walk would have ended there.
                (Node::Branch(_), Node::Branch(_)) => {
                    !seen.insert((a.address(), b.address()))
                        || a.quarters()
                            .iter()
                            .zip(b.quarters())
                            .all(|(a, b)| equal(a, b, seen))
                }
                _ => false,
            }
        }
        self.level == other.level
            && self.root.population() == other.root.population()
            && equal(&self.root, &other.root, &mut FxHashSet::default())
    }
}

impl Eq for Pattern {}
