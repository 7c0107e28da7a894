//! Keeps sets that can be merged (union-find), and uses them to find clusters of cells.

use super::sparse::Cell;

pub(crate) struct UnionFind {
    /// The parent of each member. A set's root is its least member.
    parents: Vec<usize>,
    sets: usize,
}

impl UnionFind {
    pub(crate) fn new(members: usize) -> Self {
        Self {
            parents: (0..members).collect(),
            sets: members,
        }
    }

    pub(crate) fn sets(&self) -> usize {
        self.sets
    }

    #[inline]
    pub(crate) fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents[a.max(b)] = a.min(b);
            self.sets -= 1;
        }
    }

    /// Takes one item for each member, and groups the items by the members' sets. The items keep
    /// their order.
    pub(crate) fn group<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = Vec::with_capacity(self.sets);
        let mut group_of_root = vec![0; self.parents.len()];
        for (member, item) in items.into_iter().enumerate() {
            let root = self.root(member);
            if root == member {
                group_of_root[root] = groups.len();
                groups.push(Vec::with_capacity(8));
            }
            groups[group_of_root[root]].push(item);
        }
        groups
    }
}

/// Groups the cells that are linked by steps of up to `reach` in any direction.
pub(crate) fn clusters(cells: &[Cell], reach: i64) -> Vec<Vec<Cell>> {
    let mut sets = UnionFind::new(cells.len());
    for up in 0..=reach {
        let mut first = 0;
        for (index, cell) in cells.iter().enumerate() {
            let row = cell.y - up;
            while (cells[first].y, cells[first].x) < (row, cell.x - reach) {
                first += 1;
            }
            let mut other = first;
            while other < index && cells[other].y == row && cells[other].x <= cell.x + reach {
                sets.join(index, other);
                other += 1;
            }
        }
    }
    sets.group(cells.iter().copied())
}
