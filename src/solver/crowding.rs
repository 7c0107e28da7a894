//! Finds the plainest reason why a drawing cannot be made stable.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Puzzle;
use crate::pattern::Pattern;
use crate::rule::{TruthTable, bit_at};

impl Puzzle {
    /// Returns the live cells that die whichever cells are added round them. The puzzle must be one
    /// that [`solve`](Self::solve) has accepted.
    pub fn overcrowded_cells(&self) -> Pattern {
        let (live, rule) = (self.subject.live_cells(), self.subject.rule());
        let Some(bounds) = live.bounds() else {
            return Pattern::new();
        };
        let table = rule.plain().shown_table(false);
        let cells = live.cells(bounds.top_left()).unwrap_or_default();
        let places: FxHashSet<_> = cells.iter().map(|&(x, y, _)| (x, y)).collect();
        let mut verdicts = FxHashMap::default();
        let is_doomed = |&(x, y, _): &(i64, i64, _)| {
            let offsets = (0..9).map(|at| (at % 3 - 1, at / 3 - 1));
            let near = offsets.filter(|(dx, dy)| places.contains(&(x + dx, y + dy)));
            let block: u16 = near.map(|(dx, dy)| bit_at(dx, dy)).sum();
            let dies = || {
                TruthTable::INDICES
                    .into_iter()
                    .all(|added| !table.get(block | added))
            };
            *verdicts.entry(block).or_insert_with(dies)
        };
        Pattern::from_cells(cells.into_iter().filter(is_doomed)).translated(bounds.top_left())
    }
}
