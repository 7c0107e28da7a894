//! Finds the parts of a pattern that repeat alone.
//!
//! Nearly all parts are clusters with two empty cells around them, and are recognised by their
//! shape. The remaining cells are followed for a while, and those that turn out to interact are
//! tried together. That finds a shuttle with its blocks, and a spaceship of many pieces.
//!
//! A split is only a proposal. Every part does repeat alone, but `meeting` must still show that the
//! parts leave one another alone.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cycle::{Cycle, MAX_PHASE_CELLS, Part, cells_at};
use super::separate::{self, Separation, Ties};
use super::sparse::{Cell, Stepper, shape, sorted};
use super::union_find::clusters;
use crate::rule::Rule;

/// The number of generations for which a lone cluster is run. It covers every period that is common
/// in ash.
const CLUSTER_LIMIT: u64 = 32;
/// The most cells in all of the shapes that are remembered.
const MAX_REMEMBERED_CELLS: usize = 1 << 20;
/// The grid is cut into squares of this side. Cells are followed if they lie in or next to a square
/// that has active cells.
const FOLLOWED_SQUARE: i64 = 64;
/// The most cells, over all generations, that are followed.
const MAX_FOLLOWED_CELLS: usize = 1 << 23;

#[derive(Default)]
pub(crate) struct Split {
    /// The parts that were not seen to interact with the active cells.
    pub(crate) free: Vec<Part>,
    /// Parts that the active cells soon reach, such as the blocks of a gun.
    pub(crate) involved: Vec<Part>,
    /// The cells in no part.
    pub(crate) active: Vec<Cell>,
}

impl Split {
    /// Returns the active cells together with the cells of the involved parts.
    pub(crate) fn unsettled(&self) -> Vec<Cell> {
        sorted(cells_at(&self.involved, 0).chain(self.active.iter().copied()))
    }
}

enum KnownShape {
    Repeats(Vec<Part>),
    NotWithin(u64),
}

/// Splits patterns of one rule, as if on the plane, and remembers the shapes that it has met.
pub(crate) struct Splitter {
    pub(crate) stepper: Arc<Stepper>,
    /// What is known of each shape. The key also says whether the generation is odd, under rules
    /// where that matters.
    known: FxHashMap<(Vec<Cell>, bool), KnownShape>,
    remembered_cells: usize,
}

impl Splitter {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self {
            stepper: Arc::new(Stepper::new(&rule.on(None))),
            known: FxHashMap::default(),
            remembered_cells: 0,
        }
    }

    /// Returns the objects that the cells make, if together they repeat within `limit` generations.
    /// The objects may include sparks that the given cells lack.
    pub(crate) fn objects(
        &mut self,
        cells: &[Cell],
        is_odd: bool,
        limit: u64,
    ) -> Option<Vec<Part>> {
        let key = (shape(cells), is_odd && self.stepper.alternates);
        let placed = |parts: &[Part]| {
            let placed = parts.iter().map(|part| part.moved(cells[0].place()));
            placed.collect()
        };
        match self.known.get(&key) {
            Some(KnownShape::Repeats(parts)) => return Some(placed(parts)),
            Some(KnownShape::NotWithin(tried)) if *tried >= limit => return None,
            _ => {}
        }
        let parts = Cycle::of(&key.0, &self.stepper, is_odd, limit)
            .map(|cycle| self.separated(cycle, is_odd));
        let found = parts.as_deref().map(placed);
        self.remembered_cells += cells.len();
        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            self.known.clear();
            self.remembered_cells = 0;
        }
        let known = parts.map_or(KnownShape::NotWithin(limit), KnownShape::Repeats);
        self.known.insert(key, known);
        found
    }

    fn separated(&mut self, cycle: Cycle, is_odd: bool) -> Vec<Part> {
        let groups = separate::objects(&cycle.phases[0], cycle.period(), &self.stepper, is_odd);
        if groups.len() > 1 {
            let alone = |group: &Vec<Cell>| self.exactly(group, is_odd, cycle.period());
            if let Some(parts) = groups.iter().map(alone).collect::<Option<Vec<_>>>() {
                return parts.concat();
            }
        }
        vec![Part::new(Arc::new(cycle))]
    }

    /// Works like [`objects`](Self::objects), but fails if the objects have any cell that was not
    /// given.
    pub(crate) fn exactly(
        &mut self,
        cells: &[Cell],
        is_odd: bool,
        limit: u64,
    ) -> Option<Vec<Part>> {
        self.objects(cells, is_odd, limit)
            .filter(|parts| parts.iter().map(|part| part.at(0).len()).sum::<usize>() == cells.len())
    }

    /// Returns the parts, if every cluster repeats by itself.
    pub(crate) fn at_a_glance(&mut self, cells: &[Cell], is_odd: bool) -> Option<Vec<Part>> {
        let mut parts = Vec::new();
        for cluster in clusters(cells, 2) {
            parts.extend(self.exactly(&cluster, is_odd, CLUSTER_LIMIT)?);
        }
        Some(parts)
    }

    /// Splits the cells, following for up to `look` generations the clusters that do not repeat by
    /// themselves. `may_step` is told how many cells are about to be stepped, and can end the
    /// search early.
    pub(crate) fn split(
        &mut self,
        cells: &[Cell],
        is_odd: bool,
        look: u64,
        may_step: impl Fn(usize) -> bool,
    ) -> Split {
        let square = |cell: &Cell| [cell.x, cell.y].map(|at| at.div_euclid(FOLLOWED_SQUARE));
        let mut plain = Vec::new();
        let mut unclear = Vec::new();
        let mut unclear_squares = FxHashSet::default();
        for cluster in clusters(cells, 2) {
            let limit = if may_step(cluster.len()) {
                CLUSTER_LIMIT
            } else {
                4
            };
            match self.exactly(&cluster, is_odd, limit) {
                Some(parts) => plain.push(parts),
                None => {
                    unclear_squares.extend(cluster.iter().map(square));
                    unclear.extend(cluster);
                }
            }
        }
        let is_near_unclear = |cell: Cell| {
            let [x, y] = square(&cell);
            (0..9).any(|at| unclear_squares.contains(&[x + at % 3 - 1, y + at / 3 - 1]))
        };
        let (near, far): (Vec<_>, Vec<_>) = plain
            .into_iter()
            .partition(|parts| parts.iter().any(|part| is_near_unclear(part.first_cell(0))));

        let unclear = sorted(unclear);
        let near_cells = near.iter().flat_map(|parts| cells_at(parts, 0));
        let mut claims = Claims::new(sorted(near_cells.chain(unclear.iter().copied())));
        for parts in near {
            claims.add(parts);
        }
        // Spaceships that are about to collide share a cluster, so each island of touching cells is
        // tried too.
        for island in clusters(&unclear, 1)
            .iter()
            .take_while(|island| may_step(island.len()))
        {
            if let Some(parts) = self.objects(island, is_odd, CLUSTER_LIMIT) {
                claims.add(parts);
            }
        }
        let groups = self.follow(&mut claims, is_odd, look, may_step);
        let mut split = claims.into_split(&groups);
        split.free.extend(far.into_iter().flatten());
        split
    }

    /// Runs the cells, and tests whether the groups that form among them repeat. Returns the final
    /// groups, as indices into the claimed cells.
    fn follow(
        &mut self,
        claims: &mut Claims,
        is_odd: bool,
        look: u64,
        may_step: impl Fn(usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let stepper = self.stepper.clone();
        let mut separation = Separation::new(&claims.cells, &stepper, is_odd);
        let mut followed = 0;
        for time in 1..=look {
            if claims.is_complete()
                || followed > MAX_FOLLOWED_CELLS
                || !may_step(separation.population())
            {
                break;
            }
            separation.step(Ties::AnyPrevention);
            followed += separation.population();
            let is_last = time == look || followed > MAX_FOLLOWED_CELLS;
            // Groups are tested only at times 1, 4, 16, 64 and so on, so that all the tests cost
            // little more than the last.
            if !is_last && time != 4u64.pow(time.ilog(4)) {
                continue;
            }
            // Early tests try only small groups. A small group often has all of its cells by then,
            // and a large one is costly to test.
            let limit = 2 * time + CLUSTER_LIMIT;
            let largest = if time >= 64 || is_last {
                MAX_PHASE_CELLS / limit as usize
            } else {
                500
            };
            for group in separation.group_first(0..claims.cells.len()) {
                let is_open = group.iter().any(|&index| claims.owners[index].is_none());
                if is_open && group.len() < largest && may_step(group.len() * time as usize) {
                    let cells: Vec<Cell> = group.iter().map(|&index| claims.cells[index]).collect();
                    if let Some(parts) = self.objects(&cells, is_odd, limit) {
                        claims.add(parts);
                    }
                }
            }
        }
        separation.group_first(0..claims.cells.len())
    }
}

/// Which part each cell belongs to, so far.
struct Claims {
    cells: Vec<Cell>,
    /// For each cell, the index in `parts` of the part that holds it, if any does.
    owners: Vec<Option<usize>>,
    /// The parts found so far. An entry becomes `None` when a larger part takes over its cells.
    parts: Vec<Option<Part>>,
}

impl Claims {
    fn new(cells: Vec<Cell>) -> Self {
        Self {
            owners: vec![None; cells.len()],
            cells,
            parts: Vec::new(),
        }
    }

    fn is_complete(&self) -> bool {
        self.owners.iter().all(Option::is_some)
    }

    /// Adds the parts, if all their cells are present and they cut no earlier part in two.
    fn add(&mut self, parts: Vec<Part>) {
        let indices_of = |part: &Part| {
            let indices = part.at(0).map(|cell| self.cells.binary_search(&cell).ok());
            indices.collect::<Option<Vec<usize>>>()
        };
        let Some(indices) = parts.iter().map(indices_of).collect::<Option<Vec<_>>>() else {
            return;
        };
        let mut taken_from: FxHashMap<usize, usize> = FxHashMap::default();
        for owner in indices
            .iter()
            .flatten()
            .filter_map(|&index| self.owners[index])
        {
            *taken_from.entry(owner).or_default() += 1;
        }
        let size = |owner: usize| self.parts[owner].as_ref().map(|part| part.at(0).len());
        if taken_from
            .iter()
            .any(|(&owner, &taken)| size(owner) != Some(taken))
        {
            return;
        }
        for owner in taken_from.into_keys() {
            self.parts[owner] = None;
        }
        for (part, indices) in parts.into_iter().zip(indices) {
            for index in indices {
                self.owners[index] = Some(self.parts.len());
            }
            self.parts.push(Some(part));
        }
    }

    fn into_split(mut self, groups: &[Vec<usize>]) -> Split {
        let mut split = Split::default();
        for group in groups {
            if group.iter().any(|&index| self.owners[index].is_none()) {
                let owners = group.iter().filter_map(|&index| self.owners[index]);
                split
                    .involved
                    .extend(owners.filter_map(|owner| self.parts[owner].take()));
            }
        }
        split.free = self.parts.into_iter().flatten().collect();
        let unowned = self
            .cells
            .iter()
            .zip(&self.owners)
            .filter(|(_, owner)| owner.is_none());
        split.active = unowned.map(|(cell, _)| *cell).collect();
        split
    }
}
