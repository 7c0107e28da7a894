//! Builds quadtrees from cells and from leaves.

use rustc_hash::FxHashMap;

use super::{CENTRE_Y, Cells, LEAF_LEVEL, MIN_LEVEL, Node, Pattern, low_bits};
use crate::rule::State;

/// A leaf's column and row among leaves. The leaf 0, 0 is south-east of the root's centre.
pub(crate) type LeafKey = (i64, i64);

/// The most leaves that are ever laid out one by one. They take a little over a gibibyte.
pub(crate) const MAX_LEAVES: u64 = 1 << 21;

/// Collects cells in any order, and then builds a pattern of them.
#[derive(Default)]
pub(crate) struct Builder {
    places: FxHashMap<LeafKey, usize>,
    /// The leaves so far. They are boxed so that each is freed as it becomes a node.
    leaves: Vec<(LeafKey, Box<Cells>)>,
    latest: usize,
}

impl Builder {
    /// Paints `length` cells from `x` rightward.
    pub(crate) fn add_run(&mut self, mut x: i64, y: i64, mut length: u64, state: State) {
        while length > 0 && state != 0 {
            let taken = length.min(64 - (x & 63) as u64);
            self.add_word(x >> 6, y, low_bits(taken as usize) << (x & 63), state);
            length -= taken;
            x = x.wrapping_add(taken as i64);
        }
    }

    /// Makes cells alive from `x` rightward, one for each set bit.
    #[inline]
    pub(crate) fn add_bits(&mut self, x: i64, y: i64, bits: u64) {
        let spread = u128::from(bits) << (x & 63);
        self.add_word(x >> 6, y, spread as u64, 1);
        self.add_word((x >> 6) + 1, y, (spread >> 64) as u64, 1);
    }

    #[inline]
    fn add_word(&mut self, column: i64, y: i64, mask: u64, state: State) {
        if mask == 0 {
            return;
        }
        let y = i128::from(y) - i128::from(CENTRE_Y);
        let key = (column, (y >> 6) as i64);
        // A file's rows pass through the same leaves in the same order, so try the next leaf and
        // the latest before the map.
        let is_at = |at: usize| self.leaves.get(at).is_some_and(|(known, _)| *known == key);
        if is_at(self.latest + 1) {
            self.latest += 1;
        } else if !is_at(self.latest) {
            self.latest = *self.places.entry(key).or_insert_with(|| {
                self.leaves.push((key, Box::default()));
                self.leaves.len() - 1
            });
        }
        self.leaves[self.latest]
            .1
            .paint((y & 63) as usize, mask, state);
    }

    pub(crate) fn leaf_count(&self) -> u64 {
        self.leaves.len() as u64
    }

    /// Estimates how many branches the tree will need. Leaves that lie far apart each need a long
    /// chain of their own.
    pub(crate) fn branch_estimate(&self) -> u64 {
        let spread = self.leaves.iter().fold(0, |bits, ((x, y), _)| {
            bits | x.unsigned_abs() | y.unsigned_abs()
        });
        let lonely_levels =
            (64 - spread.leading_zeros()).saturating_sub(self.leaf_count().max(1).ilog2() / 2);
        self.leaf_count() * u64::from(lonely_levels)
    }

    pub(crate) fn finish(self) -> Pattern {
        Pattern::new().with_leaves(
            self.leaves
                .into_iter()
                .map(|(key, cells)| (key, cells.into_node()))
                .collect(),
        )
    }
}

impl Pattern {
    /// Returns this pattern with some leaves replaced. No key may come twice.
    pub(crate) fn with_leaves(&self, mut leaves: Vec<(LeafKey, Node)>) -> Pattern {
        let magnitude = |at: i64| if at < 0 { !at } else { at };
        let spread = leaves
            .iter()
            .fold(0, |bits, ((x, y), _)| bits | magnitude(*x) | magnitude(*y));
        let level = (MIN_LEVEL + 64 - spread.leading_zeros()).max(self.level);
        Pattern::from_root(
            replace(&self.root_at(level), level, true, &mut leaves),
            level,
        )
    }

    /// Returns the leaves that are not shared with `old`, empty ones included. Both patterns must
    /// lie within 2^62 cells of the origin.
    pub(crate) fn leaves_changed_from(&self, old: &Pattern) -> Vec<(LeafKey, Node)> {
        let level = self.level.max(old.level);
        let corner = -1 << (level - MIN_LEVEL);
        let mut changed = Vec::new();
        differences(
            &old.root_at(level),
            &self.root_at(level),
            level,
            (corner, corner),
            &mut changed,
        );
        changed
    }
}

fn replace(node: &Node, level: u32, is_root: bool, leaves: &mut [(LeafKey, Node)]) -> Node {
    match leaves {
        [] => return node.clone(),
        [(_, leaf), ..] if level == LEAF_LEVEL => return std::mem::take(leaf),
        _ => {}
    }
    // At the root the deciding bit is the sign, which is set for the west or north half. Below the
    // root a set bit means east or south.
    let is_later = |at: i64| (at >> (level - MIN_LEVEL).min(63) & 1 != 0) != is_root;
    let (north, south) = partition(leaves, |(_, y)| is_later(y));
    let (nw, ne) = partition(north, |(x, _)| is_later(x));
    let (sw, se) = partition(south, |(x, _)| is_later(x));
    let mut parts = [nw, ne, sw, se];
    Node::branch(std::array::from_fn(|at| {
        replace(
            &node.quarters()[at],
            level - 1,
            false,
            std::mem::take(&mut parts[at]),
        )
    }))
}

type Halves<'a> = (&'a mut [(LeafKey, Node)], &'a mut [(LeafKey, Node)]);

fn partition(leaves: &mut [(LeafKey, Node)], is_later: impl Fn(LeafKey) -> bool) -> Halves<'_> {
    let mut earlier = 0;
    for at in 0..leaves.len() {
        if !is_later(leaves[at].0) {
            leaves.swap(at, earlier);
            earlier += 1;
        }
    }
    leaves.split_at_mut(earlier)
}

fn differences(
    old: &Node,
    new: &Node,
    level: u32,
    (x, y): LeafKey,
    changed: &mut Vec<(LeafKey, Node)>,
) {
    if old.is(new) {
        return;
    } else if level == LEAF_LEVEL {
        return changed.push(((x, y), new.clone()));
    }
    let half = 1 << (level - MIN_LEVEL);
    for (at, (old, new)) in (0..).zip(old.quarters().iter().zip(new.quarters())) {
        differences(
            old,
            new,
            level - 1,
            (x + at % 2 * half, y + at / 2 * half),
            changed,
        );
    }
}
