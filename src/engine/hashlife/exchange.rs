//! Copies nodes between patterns and the store. A node that has crossed before is not copied again.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::store::{EMPTY, Full, Id, Reservations, Store};
use crate::pattern::{LEAF_LEVEL, Node, Plane, low_bits};

/// The remembered pairs of an id and a node are forgotten once they are this many times what one
/// pattern needs.
const SLACK: usize = 3;

#[derive(Default)]
pub(super) struct Exchange {
    nodes: FxHashMap<Id, Node>,
    /// The id of each node, keyed by the node's address. Holding the node keeps its address from
    /// being used again.
    ids: FxHashMap<usize, (Id, Node)>,
    /// The exported nodes that `ids` does not list yet. Listing them can wait, since most runs
    /// never import again.
    unlisted: Vec<Id>,
    pairs_needed: usize,
}

impl Exchange {
    pub(super) fn import<L: Leaf>(
        &mut self,
        store: &Store<L>,
        root: &Node,
        reservations: &mut Reservations<L>,
    ) -> Result<Id, Full> {
        for id in self.unlisted.drain(..) {
            let node = &self.nodes[&id];
            self.ids.insert(node.address(), (id, node.clone()));
        }
        self.import_node(store, root, reservations)
    }

    fn import_node<L: Leaf>(
        &mut self,
        store: &Store<L>,
        node: &Node,
        reservations: &mut Reservations<L>,
    ) -> Result<Id, Full> {
        if node.is_empty() {
            return Ok(EMPTY);
        } else if let Some(&(id, _)) = self.ids.get(&node.address()) {
            return Ok(id);
        }
        let id = if let Some(cells) = node.as_leaf() {
            cut(
                store,
                (&L::unpack(cells), cells.plane(0)),
                Subsquare::WHOLE,
                reservations,
            )?
        } else {
            let mut quarters = [EMPTY; 4];
            for (quarter, node) in quarters.iter_mut().zip(node.quarters()) {
                *quarter = self.import_node(store, node, reservations)?;
            }
            store.branch(quarters, reservations)?
        };
        self.ids.insert(node.address(), (id, node.clone()));
        self.nodes.entry(id).or_insert_with(|| node.clone());
        Ok(id)
    }

    pub(super) fn export<L: Leaf>(&mut self, store: &Store<L>, root: Id, level: u32) -> Node {
        self.forget_if_bloated();
        let was_empty = self.nodes.is_empty();
        let node = self.export_node(store, root, level);
        if was_empty {
            self.pairs_needed = self.nodes.len();
        }
        node
    }

    pub(super) fn forget_if_bloated(&mut self) {
        if self.pairs_needed == 0 {
            self.pairs_needed = self.nodes.len();
        } else if self.nodes.len().max(self.ids.len()) > SLACK * self.pairs_needed + 10_000 {
            *self = Self::default();
        }
    }

    fn export_node<L: Leaf>(&mut self, store: &Store<L>, id: Id, level: u32) -> Node {
        if id == EMPTY {
            return Node::Empty;
        } else if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let node = if level == LEAF_LEVEL {
            let mut sheet = L::BLANK_SHEET;
            paint(store, id, Subsquare::WHOLE, &mut sheet);
            L::pack(&sheet).into_node()
        } else {
            let quarters = store.quarters(id);
            Node::branch(quarters.map(|quarter| self.export_node(store, quarter, level - 1)))
        };
        self.nodes.insert(id, node.clone());
        self.unlisted.push(id);
        node
    }
}

/// A square within a pattern's leaf, which is larger than HashLife's.
#[derive(Clone, Copy)]
struct Subsquare {
    level: u32,
    left: usize,
    top: usize,
}

impl Subsquare {
    const WHOLE: Self = Self {
        level: LEAF_LEVEL,
        left: 0,
        top: 0,
    };

    fn is_blank_in(self, occupied: &Plane) -> bool {
        let side = 1 << self.level;
        let rows = &occupied[self.top..self.top + side];
        rows.iter().fold(0, |any, row| any | row) >> self.left & low_bits(side) == 0
    }

    fn quarter(self, at: usize) -> Self {
        let level = self.level - 1;
        Self {
            level,
            left: self.left + ((at % 2) << level),
            top: self.top + ((at / 2) << level),
        }
    }
}

fn cut<L: Leaf>(
    store: &Store<L>,
    (sheet, occupied): (&L::Sheet, &Plane),
    part: Subsquare,
    reservations: &mut Reservations<L>,
) -> Result<Id, Full> {
    // Skipping blank parts pays only where a sheet is cut into many leaves.
    if L::LEVEL + 2 < LEAF_LEVEL && part.is_blank_in(occupied) {
        return Ok(EMPTY);
    } else if part.level == L::LEVEL {
        let leaf = L::cut(sheet, part.left, part.top);
        return store.leaf(&leaf, leaf.hash(), reservations);
    }
    let mut quarters = [EMPTY; 4];
    for (at, quarter) in quarters.iter_mut().enumerate() {
        *quarter = cut(store, (sheet, occupied), part.quarter(at), reservations)?;
    }
    store.branch(quarters, reservations)
}

fn paint<L: Leaf>(store: &Store<L>, id: Id, part: Subsquare, sheet: &mut L::Sheet) {
    if part.level == L::LEVEL {
        store.cells(id).paint(sheet, part.left, part.top);
    } else if id != EMPTY {
        for (at, quarter) in store.quarters(id).into_iter().enumerate() {
            paint(store, quarter, part.quarter(at), sheet);
        }
    }
}
