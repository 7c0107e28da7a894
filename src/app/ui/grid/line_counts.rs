//! Counts the live cells of rows and columns, for the rulers and the status line.

use std::collections::HashMap;

use petri::{BigInt, Pattern, Snapshot};

use crate::document::is_same;

/// The live counts of rows and columns, kept until the pattern changes.
#[derive(Default)]
pub struct LineCounts {
    counted: Snapshot,
    /// The live cells of `counted`, without the dead cells that History or Super has marked.
    alive: Pattern,
    counts: HashMap<(bool, BigInt), BigInt>,
}

impl LineCounts {
    /// Returns the live cells, or `None` if a marked pattern is too large to sift within a frame.
    pub fn alive(&mut self, now: &Snapshot) -> Option<&Pattern> {
        const MAX_MARKED_CELLS: u32 = 1_000_000;
        if now.rule().marks().is_some() && now.pattern().population() > MAX_MARKED_CELLS.into() {
            return None;
        }
        if !is_same(&self.counted, now) {
            self.counted = now.clone();
            self.alive = now.live_cells();
            self.counts.clear();
        }
        Some(&self.alive)
    }

    pub fn of(&mut self, now: &Snapshot, is_row: bool, at: &BigInt) -> Option<BigInt> {
        const MAX_KEPT: usize = 4096;
        let alive = self.alive(now)?.clone();
        if self.counts.len() > MAX_KEPT {
            self.counts.clear();
        }
        let count = || {
            if is_row {
                alive.row_population(at)
            } else {
                alive.column_population(at)
            }
        };
        let known = self.counts.entry((is_row, at.clone()));
        Some(known.or_insert_with(count).clone())
    }
}
