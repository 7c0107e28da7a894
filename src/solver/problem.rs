//! States one generation's problem: which cells are unknown, and what must become of each cell.

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::area::Area;
use super::clauses::{Clauses, Cube, Fate};
use super::sat::{Formula, Limit, Stopped};

/// Whether each cell of an area is alive.
pub(super) type Cells = Vec<bool>;

pub(super) struct Problem<'a> {
    pub area: &'a Area,
    /// The value of each cell, or `None` if it is unknown.
    pub given: Vec<Option<bool>>,
    /// The fates of the cells with the lowest numbers. Anything may become of the others.
    pub fates: Vec<Fate>,
    /// Sets of cells that must not all be alive.
    pub rejected: Vec<Vec<usize>>,
}

/// A formula with one variable for each of some cells.
pub(super) struct Encoding {
    pub formula: Formula,
    pub open: Vec<usize>,
    pub variables: Vec<Lit>,
}

impl Encoding {
    /// Copies the formula's last solution into the cells.
    pub(super) fn read(&self, cells: &mut Cells) {
        for (&cell, &variable) in self.open.iter().zip(&self.variables) {
            cells[cell] = self.formula.value(variable);
        }
    }

    /// Returns how many of the open cells are alive.
    pub(super) fn population(&self, cells: &Cells) -> usize {
        self.open.iter().filter(|&&cell| cells[cell]).count()
    }
}

impl Problem<'_> {
    pub(super) fn is_unknown(&self, cell: usize) -> bool {
        self.given[cell].is_none()
    }

    /// Returns any answer, or `None` if it is proved that there is none.
    pub(super) fn solve(
        &self,
        variation: u32,
        clauses: &mut Clauses,
        limit: &Limit,
    ) -> Result<Option<Cells>, Stopped> {
        let mut cells = self.given.iter().map(|is| *is == Some(true)).collect();
        let everything: Vec<usize> = (0..self.area.len()).collect();
        let formula = Formula::new(limit, u64::MAX, variation);
        let mut encoding = self.encode(formula, &everything, &cells, clauses, limit)?;
        let is_solved = encoding.formula.solve_without(&[])?;
        encoding.read(&mut cells);
        Ok(is_solved.then_some(cells))
    }

    /// States the problem for the unknown cells of a window. The rest are held as `cells` has them.
    pub(super) fn encode(
        &self,
        mut formula: Formula,
        window: &[usize],
        cells: &Cells,
        clauses: &mut Clauses,
        limit: &Limit,
    ) -> Result<Encoding, Stopped> {
        let mut open = window.to_vec();
        open.retain(|&cell| self.is_unknown(cell));
        let variables: Vec<Lit> = open.iter().map(|_| formula.variable()).collect();
        let variable_of: FxHashMap<usize, Lit> =
            open.iter().copied().zip(variables.clone()).collect();
        let affected = self.area.around(window, 1).into_iter();
        for cell in affected.take_while(|&cell| cell < self.fates.len()) {
            limit.check()?;
            let block = self.area.block(cell);
            let inputs = block.map(|input| variable_of.get(&input?).copied());
            let mut known = Cube::default();
            for bit in (0..9).filter(|&bit| inputs[bit].is_none()) {
                known.fixed |= 1 << bit;
                known.alive |= u16::from(block[bit].is_some_and(|input| cells[input])) << bit;
            }
            for cube in clauses.forbidden(known, self.fates[cell]) {
                let differs = |bit: usize| Some(inputs[bit]? ^ (cube.alive >> bit & 1 != 0));
                let fixed = (0..9).filter(|bit| cube.fixed >> bit & 1 != 0);
                formula.require(fixed.filter_map(differs));
            }
        }
        let may_live = |cell: &usize| cells[*cell] || variable_of.contains_key(cell);
        for set in self.rejected.iter().filter(|set| set.iter().all(may_live)) {
            formula.require(set.iter().filter_map(|cell| Some(!*variable_of.get(cell)?)));
        }
        Ok(Encoding {
            formula,
            open,
            variables,
        })
    }
}
