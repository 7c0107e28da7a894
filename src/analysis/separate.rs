//! Splitting cells into objects, as Catagolue does.
//!
//! Every cell starts with a label of its own, which its descendants inherit. Labels merge when their
//! cells touch, when they share in a birth, and when one prevents a birth that another would cause
//! alone. So two blocks side by side stay two, and the twelve pieces of a pulsar become one.

use rustc_hash::FxHashMap;

use super::sparse::{Cell, Tagged, for_each_site};
use crate::rule::Rule;

/// The index of one of the first cells.
pub(super) type Label = u32;

pub(super) struct Separation<'a> {
    rule: &'a Rule,
    cells: Tagged<Label>,
    /// A union-find forest.
    parents: Vec<Label>,
    is_odd: bool,
    pub(super) generations: u64,
    /// Generations since labels last merged.
    pub(super) quiet_for: u64,
}

impl<'a> Separation<'a> {
    pub(super) fn new(cells: &[Cell], rule: &'a Rule, is_odd: bool) -> Self {
        let labelled = cells
            .iter()
            .zip(0..)
            .map(|(&(x, y, state), label)| ((x, y), (state, label)));
        Self {
            rule,
            cells: labelled.collect(),
            parents: (0..cells.len() as Label).collect(),
            is_odd,
            generations: 0,
            quiet_for: 0,
        }
    }

    pub(super) fn is_odd(&self) -> bool {
        self.is_odd
    }

    pub(super) fn group_of(&mut self, mut label: Label) -> Label {
        while self.parents[label as usize] != label {
            self.parents[label as usize] = self.parents[self.parents[label as usize] as usize];
            label = self.parents[label as usize];
        }
        label
    }

    pub(super) fn step(&mut self) {
        let (rule, is_odd) = (self.rule, self.is_odd);
        let mut next = Tagged::default();
        let mut merges = Vec::new();
        for_each_site(&self.cells, rule, |site| {
            let labels = || {
                site.own
                    .map(|(_, label)| label)
                    .into_iter()
                    .chain(site.live.iter().map(|(_, label)| *label))
            };
            let Some(first) = labels().next() else { return };
            let state = site.outcome(rule, is_odd, |_| true);
            if state != 0 {
                next.insert(site.place, (state, first));
            }
            let is_mixed = labels().any(|label| label != first);
            let would_live_alone = |label| site.outcome(rule, is_odd, |other| other == label) == 1;
            if is_mixed && (state == 1 || site.own.is_some() || labels().any(would_live_alone)) {
                merges.extend(labels().map(|label| (first, label)));
            }
        });
        self.quiet_for = if merges.is_empty() {
            self.quiet_for + 1
        } else {
            0
        };
        for (a, b) in merges {
            let (a, b) = (self.group_of(a), self.group_of(b));
            self.parents[a.max(b) as usize] = a.min(b);
        }
        next.values_mut()
            .for_each(|(_, label)| *label = self.group_of(*label));
        (self.cells, self.is_odd, self.generations) = (next, !is_odd, self.generations + 1);
    }

    /// The cells as they are now, by group, each sorted.
    pub(super) fn groups(&self) -> FxHashMap<Label, Vec<Cell>> {
        let mut groups: FxHashMap<Label, Vec<Cell>> = FxHashMap::default();
        for (&(x, y), &(state, label)) in &self.cells {
            groups.entry(label).or_default().push((x, y, state));
        }
        groups.values_mut().for_each(|cells| cells.sort_unstable());
        groups
    }
}
