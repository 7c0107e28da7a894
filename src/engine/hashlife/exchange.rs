//! Between patterns and the store. Nodes that have crossed before are not copied again.

use rustc_hash::FxHashMap;

use super::store::{BASE_LEVEL, EMPTY, Full, Id, Leaf, Reservations, Store};
use crate::pattern::{Cells, Node};

/// Pairs are forgotten once they are this many times what one pattern needs.
const SLACK: usize = 3;

#[derive(Default)]
pub(super) struct Exchange {
    nodes: FxHashMap<Id, Node>,
    /// By address. Holding the node keeps the address from being used again.
    ids: FxHashMap<usize, (Id, Node)>,
    /// Nodes made here that `ids` does not list yet: most runs never import again.
    unlisted: Vec<Id>,
    pairs_needed: usize,
}

impl Exchange {
    pub(super) fn import(
        &mut self,
        store: &Store,
        root: &Node,
        reservations: &mut Reservations,
    ) -> Result<Id, Full> {
        for id in self.unlisted.drain(..) {
            let node = &self.nodes[&id];
            self.ids.insert(node.address(), (id, node.clone()));
        }
        self.import_node(store, root, reservations)
    }

    fn import_node(
        &mut self,
        store: &Store,
        node: &Node,
        reservations: &mut Reservations,
    ) -> Result<Id, Full> {
        if node.is_empty() {
            return Ok(EMPTY);
        } else if let Some(&(id, _)) = self.ids.get(&node.address()) {
            return Ok(id);
        }
        let mut quarters = [EMPTY; 4];
        for (at, quarter) in quarters.iter_mut().enumerate() {
            *quarter = match node.as_leaf() {
                Some(cells) => {
                    let leaf = Leaf::cut(cells.plane(0), at % 2 * 32, at / 2 * 32);
                    store.leaf(&leaf, leaf.hash(), reservations)?
                }
                None => self.import_node(store, &node.quarters()[at], reservations)?,
            };
        }
        let id = store.branch(quarters, reservations)?;
        self.ids.insert(node.address(), (id, node.clone()));
        self.nodes.entry(id).or_insert_with(|| node.clone());
        Ok(id)
    }

    pub(super) fn export(&mut self, store: &Store, root: Id, level: u32) -> Node {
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

    fn export_node(&mut self, store: &Store, id: Id, level: u32) -> Node {
        if id == EMPTY {
            return Node::Empty;
        } else if let Some(node) = self.nodes.get(&id) {
            return node.clone();
        }
        let quarters = store.quarters(id);
        let node = match level {
            BASE_LEVEL => Cells::from_planes(1, |_| store.plane(quarters)).into_node(),
            _ => Node::branch(quarters.map(|quarter| self.export_node(store, quarter, level - 1))),
        };
        self.nodes.insert(id, node.clone());
        self.unlisted.push(id);
        node
    }
}
