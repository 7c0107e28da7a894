//! Moves, turns and recolours whole patterns.

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    CENTRE_Y, Cells, LEAF_LEVEL, Node, Pattern, Plane, Quarters, block_at, four_by_four,
    level_holding,
};
use crate::geometry::{Point, Symmetry};
use crate::rule::State;

impl Pattern {
    /// Returns the same cells, moved by `offset`.
    pub fn translated(&self, offset: &Point) -> Pattern {
        if self.is_empty() || (offset.x.is_zero() && offset.y.is_zero()) {
            return self.clone();
        }
        // Moving the cells by `offset` is the same as moving a window over them by `-offset`. The
        // new root is that window, and it is cut out of a square twice as wide.
        let level = self.level.max(level_holding(offset)) + 1;
        let half = BigInt::from(1) << (level - 1);
        let mut cutter = Cutter {
            start: Point::new(&half - &offset.x, &half - &offset.y),
            done: FxHashMap::default(),
        };
        let surroundings = self.root_at(level + 1);
        Pattern::from_root(cutter.cut(surroundings.quarters().each_ref(), level), level)
    }

    /// Returns the same cells with the top-left of their box at 0, 0, so that shapes can be
    /// compared.
    #[doc(hidden)]
    pub fn at_origin(&self) -> Pattern {
        self.bounds()
            .map_or_else(Pattern::new, |bounds| self.translated(&-bounds.top_left()))
    }

    /// Returns whether `other` has the same cells, apart from a move, a turn or a mirror.
    #[doc(hidden)]
    pub fn is_congruent_to(&self, other: &Pattern) -> bool {
        self.population() == other.population() && {
            let wanted = other.at_origin();
            let gives_other = |symmetry| self.transformed(symmetry).at_origin() == wanted;
            Symmetry::ALL.into_iter().any(gives_other)
        }
    }

    /// Returns the same cells, turned or mirrored about the cell 0, 0.
    pub fn transformed(&self, symmetry: Symmetry) -> Pattern {
        let turn_leaf = |leaf: &Cells| {
            Cells::from_planes(leaf.planes().count(), |index| {
                turned(leaf.plane(index), symmetry)
            })
        };
        let root = rebuilt(&self.root, symmetry, &turn_leaf, &mut FxHashMap::default());
        // The tree turns about the corner at its centre and not about a cell, so the result must be
        // moved to make up for that.
        let centre = Point::new(0, CENTRE_Y);
        let slip = Point::new(u8::from(symmetry.negates_x), u8::from(symmetry.negates_y));
        Pattern::from_root(root, self.level)
            .translated(&(&(&symmetry.apply(&centre) - &centre) + &slip))
    }

    /// Drops the cells whose state does not exist in a rule of that many states.
    pub(crate) fn limited_to_states(&self, states: u16) -> Pattern {
        let highest = (states - 1) as State;
        if !has_state_above(&self.root, highest, &mut FxHashSet::default()) {
            return self.clone();
        }
        self.recoloured(|state| if u16::from(state) < states { state } else { 0 })
    }

    /// Returns the pattern with each state but 0 replaced by what `change` makes of it.
    #[doc(hidden)]
    pub fn recoloured(&self, change: impl Fn(State) -> State) -> Pattern {
        let mut changed: [State; 256] = std::array::from_fn(|state| change(state as State));
        changed[0] = 0;
        if !self.has_dying_cells() && changed[1] == 1 {
            return self.clone();
        }
        let recolour = |leaf: &Cells| {
            let mut states = leaf.to_states();
            for state in states.as_flattened_mut() {
                *state = changed[usize::from(*state)];
            }
            Cells::from_states(&states)
        };
        Pattern::from_root(
            rebuilt(
                &self.root,
                Symmetry::IDENTITY,
                &recolour,
                &mut FxHashMap::default(),
            ),
            self.level,
        )
    }

    /// Returns whether any cell is in a state above 1.
    pub(crate) fn has_dying_cells(&self) -> bool {
        self.root.planes() > 1
    }
}

/// Cuts node-sized squares out of blocks of four nodes. At any one level the cut starts at the same
/// place in every block, so the four nodes alone decide the result.
struct Cutter {
    start: Point,
    done: FxHashMap<Quarters<usize>, Node>,
}

impl Cutter {
    fn cut(&mut self, block: Quarters<&Node>, level: u32) -> Node {
        let is_aligned = |at: &BigInt| {
            at.trailing_zeros()
                .is_none_or(|zeros| zeros >= level.into())
        };
        if block.iter().all(|node| node.is_empty())
            || (is_aligned(&self.start.x) && is_aligned(&self.start.y))
        {
            return block[0].clone();
        }
        let key = block.map(Node::address);
        if let Some(node) = self.done.get(&key) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            self.cut_leaves(block)
        } else {
            let grid = four_by_four(block.map(|node| node.quarters().each_ref()));
            let [x, y] =
                [&self.start.x, &self.start.y].map(|at| usize::from(at.bit((level - 1).into())));
            Node::branch(std::array::from_fn(|at| {
                self.cut(block_at(&grid, x + at % 2, y + at / 2), level - 1)
            }))
        };
        self.done.insert(key, node.clone());
        node
    }

    fn cut_leaves(&self, block: Quarters<&Node>) -> Node {
        let [left, top] = [&self.start.x, &self.start.y]
            .map(|at| (at.iter_u32_digits().next().unwrap_or(0) % 64) as usize);
        let cells = Cells::from_planes(
            block.map(Node::planes).into_iter().fold(1, usize::max),
            |index| {
                let planes = block.map(|node| node.plane(index));
                std::array::from_fn(|y| {
                    let (west, row) = ((top + y) / 64 * 2, (top + y) % 64);
                    ((u128::from(planes[west + 1][row]) << 64 | u128::from(planes[west][row]))
                        >> left) as u64
                })
            },
        );
        cells.into_node()
    }
}

/// Returns the tree with its quarters rearranged by `symmetry` and each leaf passed through
/// `change`.
fn rebuilt(
    node: &Node,
    symmetry: Symmetry,
    change: &impl Fn(&Cells) -> Cells,
    done: &mut FxHashMap<usize, Node>,
) -> Node {
    if let Some(known) = done.get(&node.address()) {
        return known.clone();
    }
    let result = match node {
        Node::Empty => return Node::Empty,
        Node::Leaf(leaf) => change(leaf).into_node(),
        Node::Branch(_) => {
            let mut quarters = Quarters::<Node>::default();
            for (at, quarter) in (0..).zip(node.quarters()) {
                let (x, y) = symmetry.map(at % 2 * 2 - 1, at / 2 * 2 - 1);
                quarters[usize::from(x > 0) + 2 * usize::from(y > 0)] =
                    rebuilt(quarter, symmetry, change, done);
            }
            Node::branch(quarters)
        }
    };
    done.insert(node.address(), result.clone());
    result
}

fn has_state_above(node: &Node, highest: State, seen: &mut FxHashSet<usize>) -> bool {
    let has_room = node.planes() > 1 && 1 << (node.planes() - 1) > usize::from(highest);
    has_room
        && seen.insert(node.address())
        && match node.as_leaf() {
            Some(leaf) => leaf.has_state_above(highest),
            None => (node.quarters().iter()).any(|it| has_state_above(it, highest, seen)),
        }
}

fn turned(plane: &Plane, symmetry: Symmetry) -> Plane {
    let mut plane = *plane;
    if symmetry.swaps_axes {
        transpose(&mut plane);
    }
    if symmetry.negates_x {
        plane = plane.map(u64::reverse_bits);
    }
    if symmetry.negates_y {
        plane.reverse();
    }
    plane
}

/// Transposes the plane, by exchanging the off-diagonal quarters of ever smaller blocks.
fn transpose(plane: &mut Plane) {
    for size in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << size) + 1);
        for y in (0..64).filter(|y| y & size == 0) {
            let differing = (plane[y] >> size ^ plane[y + size]) & left_halves;
            plane[y] ^= differing << size;
            plane[y + size] ^= differing;
        }
    }
}
