//! Searches a quadtree for the places where a template's poses are whole.
//!
//! A copy is credited to its anchor, which is its first cell in reading order. Which anchors lie in
//! a node depends only on that node and the eight around it, as long as the node is larger than the
//! part. So the answer is remembered for each such block of nine, and a pattern that repeats its
//! nodes costs only as much as its distinct blocks do.

use std::rc::Rc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::find_error::{FindError, MAX_COPIES};
use super::template::{Pose, Template};
use crate::analysis::parts::sparse::Place;
use crate::control::Control;
use crate::geometry::{Point, Rect};
use crate::pattern::{LEAF_LEVEL, Node, Pattern, Quarters, Snapshot, root_corner, set_bits};
use crate::rule::{Board, Edges, State};

/// The neighbours of an anchor that may be alive. The other four come before it in reading order.
const LATER_NEIGHBOURS: [Place; 4] = [(1, 0), (-1, 1), (0, 1), (1, 1)];

/// A node in the middle of the eight around it, row by row.
type Block<'a> = [&'a Node; 9];

/// The place of an anchor, and the index of the pose that is whole there.
pub(super) type Hit = (Point, usize);

/// The hits within one node. They are shared, as nodes are.
enum Hits {
    /// The anchors are counted from the node's corner.
    Listed(Vec<(Place, usize)>),
    Divided(usize, Quarters<Rc<Hits>>),
}

impl Hits {
    fn count(&self) -> usize {
        match self {
            Self::Listed(hits) => hits.len(),
            Self::Divided(count, _) => *count,
        }
    }

    fn list(&self, corner: &Point, level: u32, all: &mut Vec<Hit>) {
        match self {
            Self::Listed(hits) => {
                let placed = |&((x, y), pose): &(Place, usize)| (corner + &Point::new(x, y), pose);
                all.extend(hits.iter().map(placed));
            }
            Self::Divided(_, quarters) => {
                for (at, quarter) in quarters.iter().enumerate() {
                    if quarter.count() > 0 {
                        let [x, y] = [at % 2, at / 2].map(|half| BigInt::from(half) << (level - 1));
                        quarter.list(&(corner + &Point::new(x, y)), level - 1, all);
                    }
                }
            }
        }
    }
}

pub(super) struct Scan<'a> {
    template: &'a Template,
    control: &'a Control,
    /// The poses to try, sorted by which of the anchor's later neighbours are alive.
    poses: [Vec<usize>; 16],
    /// No cell that decides whether a pose is whole lies further than this from the anchor.
    reach: u64,
    /// The level of the smallest nodes that are at least `reach` wide.
    base_level: u32,
    known: FxHashMap<[usize; 9], Rc<Hits>>,
    nothing: Rc<Hits>,
    leaves_done: u64,
    leaves: u64,
}

impl<'a> Scan<'a> {
    pub(super) fn new(template: &'a Template, scene: &Snapshot, control: &'a Control) -> Self {
        let mut poses: [Vec<usize>; 16] = Default::default();
        let mut reach = 1;
        for (index, pose) in template.poses.iter().enumerate() {
            if template.suits(pose, scene) && fits(pose, scene.rule().board()) {
                let cells = template.phases[pose.phase].cells();
                let has = |place| cells.iter().any(|cell| pose.map(cell.place()) == place);
                poses[later_neighbours(has)].push(index);
                reach = reach.max(pose.extent.longer_side() as u64);
            }
        }
        Self {
            template,
            control,
            poses,
            reach,
            base_level: reach.next_power_of_two().ilog2().max(LEAF_LEVEL),
            known: FxHashMap::default(),
            nothing: Rc::new(Hits::Listed(Vec::new())),
            leaves_done: 0,
            leaves: 0,
        }
    }

    /// Returns the hits among live cells, in no order.
    pub(super) fn hits(
        &mut self,
        live: &Pattern,
        board: Option<Board>,
    ) -> Result<Vec<Hit>, FindError> {
        let level = live.level().max(self.base_level);
        let (root, empty) = (live.root_at(level), Node::Empty);
        self.leaves = root.leaves();
        let block = std::array::from_fn(|at| if at == 4 { &root } else { &empty });
        let mut hits = Vec::new();
        (self.within(block, level)?).list(&root_corner(level), level, &mut hits);
        if let Some(board) = board.filter(|board| board.edges() != Edges::Dead) {
            self.mend_at_edges(&mut hits, live, board)?;
        }
        Ok(hits)
    }

    fn within(&mut self, block: Block<'_>, level: u32) -> Result<Rc<Hits>, FindError> {
        if block[4].is_empty() {
            return Ok(self.nothing.clone());
        }
        let key = block.map(Node::address);
        if let Some(hits) = self.known.get(&key).cloned() {
            self.count_leaves(block[4].leaves());
            return Ok(hits);
        }
        let hits = if level == self.base_level {
            let mut hits = Vec::new();
            self.try_cells(block, block[4], (0, 0), level, &mut hits)?;
            Hits::Listed(hits)
        } else {
            let mut quarter = |at| self.within(around_quarter(block, at), level - 1);
            let quarters = [quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?];
            Hits::Divided(quarters.iter().map(|hits| hits.count()).sum(), quarters)
        };
        let hits = match hits.count() {
            0 => self.nothing.clone(),
            1..=MAX_COPIES => Rc::new(hits),
            _ => return Err(FindError::TooManyCopies),
        };
        self.known.insert(key, hits.clone());
        Ok(hits)
    }

    /// Tries each cell of `node` as an anchor. The node lies at `corner` in the block's middle.
    fn try_cells(
        &mut self,
        block: Block<'_>,
        node: &Node,
        corner: Place,
        level: u32,
        hits: &mut Vec<(Place, usize)>,
    ) -> Result<(), FindError> {
        if node.is_empty() || hits.len() > MAX_COPIES {
            return Ok(());
        }
        if level > LEAF_LEVEL {
            for (at, quarter) in (0..).zip(node.quarters()) {
                let half = 1 << (level - 1);
                let corner = (corner.0 + at % 2 * half, corner.1 + at / 2 * half);
                self.try_cells(block, quarter, corner, level - 1, hits)?;
            }
            return Ok(());
        }
        FindError::check(self.control)?;
        let mut above = 0;
        for (y, &row) in (corner.1..).zip(node.plane(0)) {
            // A cell with an earlier neighbour in this leaf cannot be an anchor.
            for x in set_bits(row & !(row << 1 | above << 1 | above | above >> 1)) {
                let x = corner.0 + x as i64;
                let state_at = |(dx, dy): Place| state_in(block, self.base_level, x + dx, y + dy);
                hits.extend(self.whole_poses(&state_at).map(|pose| ((x, y), pose)));
            }
            above = row;
        }
        self.count_leaves(1);
        Ok(())
    }

    /// Yields the poses that are whole at a live cell, from which `state_at` counts.
    fn whole_poses(&self, state_at: &impl Fn(Place) -> State) -> impl Iterator<Item = usize> {
        let poses = &self.poses[later_neighbours(|place| state_at(place) != 0)];
        let is_whole =
            move |&pose: &usize| (self.template).is_whole(&self.template.poses[pose], state_at);
        poses.iter().copied().filter(is_whole)
    }

    fn count_leaves(&mut self, leaves: u64) {
        self.leaves_done = self.leaves_done.saturating_add(leaves);
        (self.control).report(self.leaves_done as f64 / self.leaves as f64);
    }

    /// Tries the anchors near a board's joined edges again, since the tree knows nothing of what
    /// lies across those.
    fn mend_at_edges(
        &self,
        hits: &mut Vec<Hit>,
        live: &Pattern,
        board: Board,
    ) -> Result<(), FindError> {
        let (all, margin) = (board.rect(), Point::new(self.reach, self.reach));
        let [width, height] = [all.width(), all.height()].map(|side| side - 2 * self.reach);
        let inner = Rect::sized(all.top_left() + &margin, width, height);
        hits.retain(|(anchor, _)| inner.as_ref().is_some_and(|inner| inner.contains(anchor)));
        let outer = inner.map_or_else(|| live.clone(), |inner| live.without(&live.cropped(&inner)));
        let Some(bounds) = outer.bounds() else {
            return Ok(());
        };
        let cells = outer.cells(bounds.top_left());
        for (x, y, _) in cells.ok_or(FindError::EdgesTooLong)? {
            FindError::check(self.control)?;
            let anchor = bounds.top_left() + &Point::new(x, y);
            // Nothing is defined far beyond a twisted edge, so no pose may reach there.
            let state_at = |(dx, dy): Place| {
                let cell = board.resolve(&(&anchor + &Point::new(dx, dy)));
                cell.map_or(State::MAX, |cell| live.state(&cell))
            };
            hits.extend(
                self.whole_poses(&state_at)
                    .map(|pose| (anchor.clone(), pose)),
            );
            if hits.len() > MAX_COPIES {
                return Err(FindError::TooManyCopies);
            }
        }
        Ok(())
    }
}

/// Returns whether the pose is small enough for the board. A larger one could meet itself across
/// the edges.
fn fits(pose: &Pose, board: Option<Board>) -> bool {
    let (first, last) = (pose.extent.first, pose.extent.last);
    let holds = |side: u64, span: i64| side == 0 || (span as u64) < side;
    board.is_none_or(|board| {
        holds(board.width(), last.0 - first.0) && holds(board.height(), last.1 - first.1)
    })
}

fn later_neighbours(is_alive: impl Fn(Place) -> bool) -> usize {
    let bits = LATER_NEIGHBOURS.map(|place| usize::from(is_alive(place)));
    bits.into_iter().fold(0, |all, bit| all << 1 | bit)
}

/// Returns the block around one quarter of a block's middle node.
fn around_quarter(block: Block<'_>, quarter: usize) -> Block<'_> {
    std::array::from_fn(|at| {
        let (x, y) = (1 + quarter % 2 + at % 3, 1 + quarter / 2 + at / 3);
        &block[y / 2 * 3 + x / 2].quarters()[y % 2 * 2 + x % 2]
    })
}

/// Returns the state of a cell of the block, counted from the corner of its middle node.
#[inline]
fn state_in(block: Block<'_>, level: u32, x: i64, y: i64) -> State {
    let node = block[(4 + 3 * (y >> level) + (x >> level)) as usize];
    let node = (LEAF_LEVEL..level).rev().fold(node, |node, bit| {
        &node.quarters()[((x >> bit & 1) + 2 * (y >> bit & 1)) as usize]
    });
    (node.as_leaf()).map_or(0, |leaf| leaf.state((x & 63) as usize, (y & 63) as usize))
}
