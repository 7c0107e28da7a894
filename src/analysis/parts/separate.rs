//! Follows which cells interact with which, to tell objects apart as Catagolue does.
//!
//! Every cell starts with a label of its own, which its descendants inherit. Labels merge when
//! their cells touch, when they share in a birth, and when one prevents a birth that another would
//! cause alone. So two blocks side by side stay two, and the twelve pieces of a pulsar become one.

use super::sparse::{Cell, Stepper};
use super::union_find::UnionFind;

/// The interactions that make labels merge. Each variant includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Ties {
    /// Labels merge when their cells touch or share in a birth.
    Direct,
    /// Labels also merge when one prevents the other's birth, and no third label could have done
    /// so.
    SolePrevention,
    /// Labels merge at any prevented birth.
    AnyPrevention,
}

/// Labelled cells that are being run, to see which labels merge.
pub(crate) struct Separation<'a> {
    stepper: &'a Stepper,
    cells: Vec<Cell>,
    /// The label of each cell, which is the index of one of the starting cells.
    labels: Vec<usize>,
    sets: UnionFind,
    is_odd: bool,
}

impl<'a> Separation<'a> {
    pub(crate) fn new(cells: &[Cell], stepper: &'a Stepper, is_odd: bool) -> Self {
        Self {
            stepper,
            cells: cells.to_vec(),
            labels: (0..cells.len()).collect(),
            sets: UnionFind::new(cells.len()),
            is_odd,
        }
    }

    pub(crate) fn population(&self) -> usize {
        self.cells.len()
    }

    /// Advances one generation and merges labels by `ties`. Returns whether it skipped a merge that
    /// a weaker kind of tie would have made.
    pub(crate) fn step(&mut self, ties: Ties) -> bool {
        let mut has_weaker_ties = false;
        let (stepper, is_odd) = (self.stepper, self.is_odd);
        let mut cells = Vec::with_capacity(self.cells.len() * 3 / 2);
        let mut labels = Vec::with_capacity(cells.capacity());
        // This holds each label at a site, with the bits of the live cells that bear it.
        let mut shares: Vec<(usize, u16)> = Vec::new();
        stepper.for_each_site(&self.cells, |site, originals| {
            let state = stepper.outcome(site.state(), site.live, is_odd);
            let own = site.own();
            if state == 0 && own.is_none() && !stepper.may_prevent_birth(site.live, is_odd) {
                return;
            }
            shares.clear();
            site.for_each_cell(|index, bit| {
                if site.live & stepper.neighbours & bit == 0 && own != Some(index) {
                    return;
                }
                let index = originals.map_or(index, |originals| originals[index]);
                let label = self.sets.root(self.labels[index]);
                match shares.iter_mut().find(|(known, _)| *known == label) {
                    Some((_, live)) => *live |= bit,
                    None => shares.push((label, bit)),
                }
            });
            let Some(&(first, _)) = shares.first() else {
                return;
            };
            if state != 0 {
                let (x, y) = site.place;
                cells.push(Cell { x, y, state });
                labels.push(first);
            }
            let prevention = match shares.len() {
                1 => return,
                2 => Ties::SolePrevention,
                _ => Ties::AnyPrevention,
            };
            let gives_birth = |&(_, live): &(usize, u16)| stepper.outcome(0, live, is_odd) == 1;
            let tie = if state != 0 || own.is_some() {
                Ties::Direct
            } else if shares.iter().any(gives_birth) {
                prevention
            } else {
                return;
            };
            if tie > ties {
                has_weaker_ties = true;
                return;
            }
            for (label, _) in &shares {
                self.sets.join(first, *label);
            }
        });
        self.cells = cells;
        self.labels = labels;
        self.is_odd = !is_odd;
        has_weaker_ties
    }

    /// Takes one item for each starting cell, and groups the items as the cells' labels have
    /// merged.
    pub(crate) fn group_first<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        self.sets.group(items)
    }
}

/// Separates cells into objects. The cells must return after `period` generations, in place or
/// moved.
///
/// Weaker ties count only once the stronger have made all their merges, so that an island is not
/// tied to a neighbour that it can do without.
pub(crate) fn objects(
    cells: &[Cell],
    period: u64,
    stepper: &Stepper,
    is_odd: bool,
) -> Vec<Vec<Cell>> {
    objects_while(cells, period, stepper, is_odd, |_| true).expect("nothing stops it")
}

/// Works like [`objects`], but gives up if `may_step` returns false. That function is told how many
/// cells are about to be stepped.
pub(crate) fn objects_while(
    cells: &[Cell],
    period: u64,
    stepper: &Stepper,
    is_odd: bool,
    may_step: impl Fn(usize) -> bool,
) -> Option<Vec<Vec<Cell>>> {
    let mut separation = Separation::new(cells, stepper, is_odd);
    let mut ties = Ties::Direct;
    while separation.sets.sets() > 1 {
        let groups = separation.sets.sets();
        let mut has_weaker_ties = false;
        for _ in 0..period {
            if !may_step(separation.population()) {
                return None;
            }
            has_weaker_ties |= separation.step(ties);
        }
        // A cell belongs with the one whose place it has taken. That ties a spark to its object.
        for (index, label) in separation.labels.iter().enumerate() {
            separation.sets.join(index, *label);
        }
        let has_merged = separation.sets.sets() < groups;
        ties = match (ties, has_merged) {
            (_, false) if !has_weaker_ties => break,
            (Ties::SolePrevention, false) => Ties::AnyPrevention,
            _ => Ties::SolePrevention,
        };
    }
    Some(separation.group_first(cells.iter().copied()))
}
