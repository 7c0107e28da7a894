//! Splits a pattern into its gliders and its other cells, and puts them together again. Cells are
//! counted from the centre of the pattern's root.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::blocks::{self, Block};
use super::glider::{FRAME, Flights, Glider, Sighting, Sprite};
use crate::pattern::{BLANK, Cells, LEAF_LEVEL, Node, Pattern, Plane, Quarters};

const SIDE: i64 = blocks::SIDE as i64;
/// The number of blocks along the side of a pattern's leaf.
const PER_LEAF: i64 = 64 / SIDE;

/// A block's column and row among blocks.
pub(super) type BlockKey = (i64, i64);

/// A set of cells, stored as its blocks that are not blank.
pub(super) type Sheet = FxHashMap<BlockKey, Block>;

pub(super) fn block_corner((x, y): BlockKey) -> (i64, i64) {
    (x * SIDE, y * SIDE)
}

pub(super) fn block_holding((x, y): (i64, i64)) -> BlockKey {
    (x.div_euclid(SIDE), y.div_euclid(SIDE))
}

/// Says whether the block, or the frame of a glider that has cells in it, touches those columns.
pub(super) fn is_block_in(key: BlockKey, columns: &Range<i64>) -> bool {
    let left = block_corner(key).0;
    left - FRAME < columns.end && left + SIDE + FRAME > columns.start
}

/// Lists the keys of a square of `count` by `count` blocks from `first` on, each with the column
/// and row of its top-left cell in that square.
fn square_of_blocks(first: BlockKey, count: i64) -> impl Iterator<Item = (BlockKey, usize, usize)> {
    (0..count * count).map(move |at| {
        let (x, y) = (at % count, at / count);
        (
            (first.0 + x, first.1 + y),
            (x * SIDE) as usize,
            (y * SIDE) as usize,
        )
    })
}

/// Visits the part of a sprite in each block, given the corner of its frame.
pub(super) fn for_each_piece(
    (x, y): (i64, i64),
    sprite: Sprite,
    mut visit: impl FnMut(BlockKey, &Block),
) {
    let mut square = BLANK;
    for line in 0..FRAME {
        square[(y.rem_euclid(SIDE) + line) as usize] = sprite.row(line) << x.rem_euclid(SIDE);
    }
    for (key, left, top) in square_of_blocks(block_holding((x, y)), 2) {
        let piece = Block::cut(&square, left, top);
        if !piece.is_blank() {
            visit(key, &piece);
        }
    }
}

/// Returns the share of the cells that are in gliders, judged from a few leaves spread over the
/// pattern.
pub(super) fn share_of_gliders(pattern: &Pattern, flights: &Flights) -> f64 {
    const SAMPLES: u64 = 128;
    let population = |square: &Plane| square.iter().map(|row| row.count_ones()).sum::<u32>();
    let (mut all, mut rest) = (0, 0);
    for sample in 0..SAMPLES {
        let leaf = nth_leaf(pattern.root(), pattern.root().leaves() * sample / SAMPLES);
        let mut square = *leaf.plane(0);
        all += population(&square);
        flights.take_from(&mut square, |_| {});
        rest += population(&square);
    }
    1.0 - f64::from(rest) / f64::from(all)
}

fn nth_leaf(node: &Node, mut index: u64) -> &Node {
    for quarter in node.quarters() {
        if index < quarter.leaves() {
            return nth_leaf(quarter, index);
        }
        index -= quarter.leaves();
    }
    node
}

/// The gliders that lie well inside a leaf, and the rest of it with keys counted from its corner.
struct SplitLeaf {
    gliders: Vec<Sighting>,
    blocks: Vec<(BlockKey, Block)>,
}

impl SplitLeaf {
    fn of(leaf: &Plane, flights: &Flights) -> Self {
        let (mut square, mut gliders, mut blocks) = (*leaf, Vec::new(), Vec::new());
        flights.take_from(&mut square, |seen| gliders.push(seen));
        if square != BLANK {
            let all = square_of_blocks((0, 0), PER_LEAF)
                .map(|(key, left, top)| (key, Block::cut(&square, left, top)));
            blocks.extend(all.filter(|(_, block)| !block.is_blank()));
        }
        Self { gliders, blocks }
    }
}

/// Returns the pattern's gliders and the rest of its cells, unless together they are more than
/// `most` gliders and blocks. A glider may be next to something that lay out of sight in another
/// leaf.
pub(super) fn split(
    pattern: &Pattern,
    flights: &Flights,
    most: usize,
) -> Option<(Vec<Glider>, Sheet)> {
    let (mut gliders, mut rest) = (Vec::new(), Sheet::default());
    let mut parted = FxHashMap::default();
    for (corner, leaf) in leaves(pattern) {
        let known = parted.entry(leaf.address());
        let parts = known.or_insert_with(|| SplitLeaf::of(leaf.plane(0), flights));
        let glider = |&seen| flights.glider(seen, corner, 0);
        gliders.extend(parts.gliders.iter().map(glider));
        let (left, top) = block_holding(corner);
        for &((x, y), block) in &parts.blocks {
            rest.insert((left + x, top + y), block);
        }
        if gliders.len() + rest.len() > most {
            return None;
        }
    }
    // A second pass finds the gliders that lie across the edges of leaves.
    for (x, y) in rest.keys().copied().collect::<Vec<_>>() {
        if rest[&(x, y)].is_blank() {
            continue;
        }
        let (mut square, first) = (BLANK, (x - 1, y - 1));
        for (key, left, top) in square_of_blocks(first, 3) {
            if let Some(block) = rest.get(&key) {
                block.paint(&mut square, left, top);
            }
        }
        flights.take_from(&mut square[..3 * blocks::SIDE], |seen| {
            let glider = flights.glider(seen, block_corner(first), 0);
            let sprite = flights.sprite(glider.shape, 0);
            for_each_piece(glider.course.at(0), sprite, |key, piece| {
                rest.entry(key)
                    .and_modify(|block| *block = block.toggled(piece));
            });
            gliders.push(glider);
        });
    }
    rest.retain(|_, block| !block.is_blank());
    Some((gliders, rest))
}

pub(super) fn sheet_as_pattern(sheet: &Sheet) -> Pattern {
    let mut leaves = FxHashMap::default();
    for (&(x, y), block) in sheet {
        let key = (x.div_euclid(PER_LEAF), y.div_euclid(PER_LEAF));
        let [left, top] = [x, y].map(|at| (at.rem_euclid(PER_LEAF) * SIDE) as usize);
        block.paint(leaves.entry(key).or_insert(BLANK), left, top);
    }
    let node = |(key, leaf)| (key, Cells::from_planes(1, |_| leaf).into_node());
    Pattern::new().with_leaves(leaves.into_iter().map(node).collect())
}

/// Lists every leaf that is not empty, with its top-left cell.
fn leaves(pattern: &Pattern) -> impl Iterator<Item = ((i64, i64), &Node)> {
    let corner = -1 << (pattern.level() - 1);
    let mut stack = vec![(pattern.root(), pattern.level(), (corner, corner))];
    std::iter::from_fn(move || {
        loop {
            let (node, level, (x, y)) = stack.pop()?;
            if level == LEAF_LEVEL {
                return Some(((x, y), node));
            }
            let half = 1 << (level - 1);
            for (at, quarter) in (0..).zip(node.quarters()) {
                if !quarter.is_empty() {
                    stack.push((quarter, level - 1, (x + at % 2 * half, y + at / 2 * half)));
                }
            }
        }
    })
}

/// A sprite in one leaf, placed by the corner of its frame, which may lie a little outside the
/// leaf.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Stamp {
    column: i8,
    row: i8,
    sprite: Sprite,
}

/// Builds the pattern of those sprites, with equal squares shared.
pub(super) fn sprites_as_pattern(sprites: impl Iterator<Item = ((i64, i64), Sprite)>) -> Pattern {
    /// A root of this level holds every glider.
    const LEVEL: u32 = 62;
    let mut placed = Vec::new();
    for ((x, y), sprite) in sprites {
        let (x, y) = (x + (1 << (LEVEL - 1)), y + (1 << (LEVEL - 1)));
        let leaves = |at: i64| at >> LEAF_LEVEL..=(at + FRAME - 1) >> LEAF_LEVEL;
        for leaf_y in leaves(y) {
            for leaf_x in leaves(x) {
                let stamp = Stamp {
                    column: (x - (leaf_x << LEAF_LEVEL)) as i8,
                    row: (y - (leaf_y << LEAF_LEVEL)) as i8,
                    sprite,
                };
                placed.push((spread(leaf_x) | spread(leaf_y) << 1, stamp));
            }
        }
    }
    placed.sort_unstable();
    let mut level = TreeLevel::of_leaves(&placed);
    for _ in LEAF_LEVEL..LEVEL {
        level = level.parents();
    }
    Pattern::from_root(level.nodes.pop().unwrap_or_default(), LEVEL)
}

/// The way from the root to a node, with two bits for each quarter on it.
type TreePath = u128;

/// Returns the number with a zero put above each of its bits.
fn spread(number: i64) -> TreePath {
    [32, 16, 8, 4, 2, 1]
        .into_iter()
        .fold(number as TreePath, |bits, by| {
            (bits | bits << by) & (TreePath::MAX / ((1 << by) + 1))
        })
}

/// One level of a tree.
struct TreeLevel {
    /// The distinct nodes of this level. The first is the empty node.
    nodes: Vec<Node>,
    /// The path of each square that is not empty, with the index of its node, in order of path.
    places: Vec<(TreePath, u32)>,
}

impl TreeLevel {
    /// Each item is a path and a key. Equal keys share the node that `make` gives for the first.
    fn new<K: Hash + Eq>(
        items: impl Iterator<Item = (TreePath, K)>,
        make: impl Fn(&K) -> Node,
    ) -> Self {
        let (mut nodes, mut indices) = (vec![Node::Empty], FxHashMap::default());
        let mut index = |key| {
            *indices.entry(key).or_insert_with_key(|key| {
                nodes.push(make(key));
                nodes.len() as u32 - 1
            })
        };
        let places = items.map(|(path, key)| (path, index(key))).collect();
        Self { nodes, places }
    }

    /// Builds the level of the leaves, from stamps in order of path.
    fn of_leaves(placed: &[(TreePath, Stamp)]) -> Self {
        let stamps: Vec<_> = placed.iter().map(|&(_, stamp)| stamp).collect();
        let mut rest = &stamps[..];
        let leaves = placed.chunk_by(|a, b| a.0 == b.0).map(|run| {
            let own;
            (own, rest) = rest.split_at(run.len());
            (run[0].0, own)
        });
        Self::new(leaves, |stamps| leaf(stamps))
    }

    fn parents(&self) -> Self {
        let families = self
            .places
            .chunk_by(|a, b| a.0 / 4 == b.0 / 4)
            .map(|family| {
                let mut quarters = Quarters::<u32>::default();
                for &(path, index) in family {
                    quarters[(path % 4) as usize] = index;
                }
                (family[0].0 / 4, quarters)
            });
        Self::new(families, |quarters| {
            Node::branch(quarters.map(|index| self.nodes[index as usize].clone()))
        })
    }
}

fn leaf(stamps: &[Stamp]) -> Node {
    let mut square = BLANK;
    for stamp in stamps {
        for line in 0..FRAME {
            let y = i64::from(stamp.row) + line;
            if (0..64).contains(&y) {
                let wide = u128::from(stamp.sprite.row(line)) << (i64::from(stamp.column) + FRAME);
                square[y as usize] |= (wide >> FRAME) as u64;
            }
        }
    }
    Cells::from_planes(1, |_| square).into_node()
}
