//! Takes cells out of an answer, and tries to prove that no more can go.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use batsat::Lit;

use super::clauses::Clauses;
use super::problem::{Cells, Problem};
use super::sat::{Formula, Limit, Stopped};

/// The effort that one tidying may take, which is most of a second. Effort is counted instead of
/// time so that a busy or slow machine gives the same answer.
const EFFORT: u64 = 2_500_000;
/// A large area may take this much effort for each of its cells instead.
const EFFORT_FOR_A_CELL: u64 = 1200;
const CONFLICTS_OF_A_WINDOW: u64 = 1000;
/// The windows are from 5 to 13 cells wide.
const RADII: RangeInclusive<usize> = 2..=6;

/// An answer that is being improved. It stays valid whenever the work stops.
pub(super) struct Improver<'a> {
    pub problem: &'a Problem<'a>,
    pub clauses: &'a mut Clauses,
    pub limit: Limit,
    pub cells: Cells,
    /// This is called with each better answer.
    pub improved: &'a mut dyn FnMut(&Cells),
}

impl Improver<'_> {
    /// Solves a window around each live cell afresh for fewer cells, and holds the rest. Small
    /// windows come first, since they are cheap and leave less for the large ones to do.
    pub(super) fn tidy(&mut self) -> Result<(), Stopped> {
        let area = self.problem.area;
        let mut effort_left = EFFORT.max(area.len() as u64 * EFFORT_FOR_A_CELL);
        for radius in RADII {
            let mut is_tried = vec![false; area.len()];
            let mut is_busy = true;
            while std::mem::take(&mut is_busy) {
                for centre in 0..area.len() {
                    if is_tried[centre] || !self.cells[centre] || !self.problem.is_unknown(centre) {
                        continue;
                    }
                    let before = self.cells.clone();
                    let effort = self.tidy_window(&area.around(&[centre], radius))?;
                    effort_left = effort_left.checked_sub(effort).ok_or(Stopped)?;
                    let changed = (0..area.len()).filter(|&cell| before[cell] != self.cells[cell]);
                    for cell in area.around(&changed.collect::<Vec<_>>(), radius + 1) {
                        (is_tried[cell], is_busy) = (false, true);
                    }
                    // The windows of the nearest cells are much the same as this one.
                    for cell in area.around(&[centre], radius / 2 + 1) {
                        is_tried[cell] = true;
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns the effort that the window took.
    fn tidy_window(&mut self, window: &[usize]) -> Result<u64, Stopped> {
        let (problem, limit) = (self.problem, &self.limit);
        let formula = Formula::new(limit, CONFLICTS_OF_A_WINDOW, 0);
        let mut encoding = problem.encode(formula, window, &self.cells, self.clauses, limit)?;
        let population = encoding.population(&self.cells);
        let more_than = encoding.formula.count(&encoding.variables, population)?;
        while let Some(fewer) = encoding.population(&self.cells).checked_sub(1) {
            encoding.formula.require([!more_than[fewer]]);
            if !matches!(encoding.formula.solve_without(&[]), Ok(true)) {
                break;
            }
            encoding.read(&mut self.cells);
            (self.improved)(&self.cells);
        }
        Ok(encoding.formula.effort())
    }

    /// Goes on until the answer is proved to have the fewest cells, by the method known as OLL.
    ///
    /// Every unknown cell is assumed to be dead. Each failure names a *core* of assumptions, of
    /// which one must be wrong, and so raises the lower bound by one. The core is then replaced by
    /// the weaker assumption that no more than one of them is wrong, which may fail in its turn.
    pub(super) fn minimise(&mut self, conflicts: u64) -> Result<(), Stopped> {
        let (problem, limit) = (self.problem, &self.limit);
        let everything: Vec<usize> = (0..problem.area.len()).collect();
        let formula = Formula::new(limit, conflicts, 0);
        let mut encoding =
            problem.encode(formula, &everything, &self.cells, self.clauses, limit)?;
        // Each literal that is assumed false has the weaker ones that will take its place in turn.
        let cells = encoding.variables.iter();
        let mut denied: BTreeMap<Lit, Vec<Lit>> = cells.map(|&cell| (cell, Vec::new())).collect();
        let (mut lower_bound, mut cores) = (0, Vec::<Vec<Lit>>::new());
        while lower_bound < encoding.population(&self.cells) {
            let literals: Vec<Lit> = denied.keys().copied().collect();
            let mut ladders = Vec::new();
            if encoding.formula.solve_without(&literals)? {
                let mut found = self.cells.clone();
                encoding.read(&mut found);
                if encoding.population(&found) < encoding.population(&self.cells) {
                    self.cells = found;
                    (self.improved)(&self.cells);
                }
                // The counters wait until now, because cores that share nothing are found faster.
                let gap = encoding.population(&self.cells) - lower_bound;
                for core in cores.drain(..) {
                    ladders.push(encoding.formula.count(&core, gap + 2)?.split_off(1));
                }
            } else {
                let core = encoding.formula.core();
                ladders.extend(core.iter().filter_map(|literal| denied.remove(literal)));
                cores.push(core);
                lower_bound += 1;
            }
            for mut ladder in ladders.into_iter().filter(|ladder| !ladder.is_empty()) {
                denied.insert(ladder.remove(0), ladder);
            }
        }
        Ok(())
    }
}
