//! Finds and names the objects on a bounded grid.
//!
//! What repeats on the plane may not repeat on a board, and the other way round. So cells are first
//! shown to return on the board. They get the period and name of an object of the plane only if
//! they match that object in every generation until they return. Any other cells that return *need
//! their board*: they get the period that they have there, and no name.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::recurrence::{COMMON_PERIODS, Recurrence, is_along_endless_sides};
use crate::analysis::budget::Budget;
use crate::analysis::parts::cycle::{Cycle, Part, cells_at};
use crate::analysis::parts::orientation::Orientations;
use crate::analysis::parts::separate;
use crate::analysis::parts::sparse::{
    Cell, Extent, Place, Stepper, lay_out, list, offset_between, sorted, to_pattern,
};
use crate::analysis::parts::split::Splitter;
use crate::analysis::{Analysis, Object, is_odd};
use crate::engine::RunError;
use crate::geometry::{Point, Symmetry};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Board, Edges};

/// A board's cells are separated into objects only if their number times their period is at most
/// this.
const MAX_FOLLOWED_CELLS: u64 = 1 << 26;
/// The number of moments in its period at which a spaceship is looked for. At some of them it may
/// lie across a twisted join, where it cannot be recognised.
const LOOKS_FOR_A_SHIP: u64 = 8;

impl Object {
    pub(crate) fn needing_board(pattern: Pattern, recurrence: Recurrence) -> Self {
        Self {
            pattern,
            needs_board: true,
            ..Self::without_cells(recurrence.period, recurrence.displacement)
        }
    }

    fn recurrence(&self) -> Recurrence {
        Recurrence {
            period: self.period,
            displacement: self.displacement,
        }
    }
}

impl Analysis {
    /// Names the object in a snapshot that is known to return on its board.
    pub(crate) fn object_on_board(
        &mut self,
        start: &Snapshot,
        board: Board,
        mut recurrence: Recurrence,
    ) -> Result<Object, RunError> {
        if board.edges() == Edges::Torus && recurrence.displacement != (0, 0) {
            recurrence = self.least_on_torus(start, board, recurrence)?;
        }
        if !start.rule().is_separable() {
            let limit = recurrence.period.min(COMMON_PERIODS);
            let on_plane =
                self.first_return(&start.with_rule(start.rule().on(None)), limit, 1.0)?;
            if let Some(object) = on_plane.filter(|object| object.recurrence() == recurrence) {
                return Ok(object);
            }
        } else if let Some((origin, cells)) = lay_out(start) {
            let plane = &self.splitter.stepper;
            let whole = |cells: &[Cell], is_odd| {
                let cycle = Cycle::of(cells, plane, is_odd, recurrence.period)?;
                Some(vec![Part::new(Arc::new(cycle))])
            };
            let on_board = BoardStepper::new(start, board, &self.budget);
            if let Some(parts) = on_board.as_on_plane(&cells, recurrence.period, whole) {
                return self.object_of_plane(start, &parts[0], &origin);
            }
        }
        Ok(Object::needing_board(start.pattern().clone(), recurrence))
    }

    /// Returns the spaceship in `start`, if it is sure to fly round a Klein bottle for ever.
    ///
    /// A Klein bottle acts as the plane tiled with copies and mirror images of the board. So under
    /// a rule that is the same in a mirror, a spaceship that fits on the board need not be followed
    /// all the way round. That is not true of a cross-surface or a sphere, whose corners can
    /// destroy it.
    pub(crate) fn ship_on_klein_bottle(
        &mut self,
        start: &Snapshot,
        period: u64,
    ) -> Result<Option<Object>, RunError> {
        let rule = start.rule();
        let ship = || {
            let board = rule.board()?;
            if board.edges() != Edges::KleinBottle || !rule.is_separable() {
                return None;
            }
            let (origin, cells) = lay_out(start)?;
            let cycle = Cycle::of(&cells, &self.splitter.stepper, is_odd(start), period)?;
            let orientations = Orientations::of(rule);
            let flies = cycle.phases[0] == cells
                && has_room(&cycle, board)
                && orientations.has(Symmetry::FLIP_X)
                && orientations.has(Symmetry::FLIP_Y);
            flies.then(|| (Part::new(Arc::new(cycle)), origin))
        };
        let object = ship().map(|(part, origin)| self.object_of_plane(start, &part, &origin));
        object.transpose()
    }

    fn object_of_plane(
        &mut self,
        start: &Snapshot,
        part: &Part,
        origin: &Point,
    ) -> Result<Object, RunError> {
        let on_plane = start.with_rule(start.rule().on(None));
        let on_plane = on_plane.with_pattern(to_pattern(part.at(0), origin));
        self.named(&on_plane, part.cycle.period(), part.cycle.displacement)
    }

    /// Finds the true period and the shortest displacement of a spaceship on a torus. `seen` may
    /// overstate both, since a ship that crosses a join is whole again only some periods later, and
    /// on the far side.
    fn least_on_torus(
        &mut self,
        start: &Snapshot,
        board: Board,
        seen: Recurrence,
    ) -> Result<Recurrence, RunError> {
        let rule = start.rule();
        let Some((origin, cells)) = lay_out(start) else {
            return Ok(seen);
        };
        let [across, down] = laps(board);
        let shortest = |(dx, dy): Place| {
            let copies = (-2..=2).flat_map(|i| (-2..=2).map(move |j| (i, j)));
            let copies = copies.map(|(i, j)| {
                (
                    dx + i * across.0 + j * down.0,
                    dy + i * across.1 + j * down.1,
                )
            });
            copies.min_by_key(|&offset| length(offset))
        };
        let mut now = start.clone();
        for period in 1..=seen.period {
            now = self.after(&now, 1)?;
            let is_in_step = !rule.alternates() || period.is_multiple_of(2);
            if !is_in_step
                || !seen.period.is_multiple_of(period)
                || now.pattern().population() != cells.len().into()
            {
                continue;
            }
            let Some(later) = list(now.pattern(), &origin) else {
                continue;
            };
            let reach = (period * u64::from(rule.range())) as i64;
            let mut offsets: Vec<Place> = (cells.iter())
                .filter_map(|cell| shortest((later[0].x - cell.x, later[0].y - cell.y)))
                .filter(|&(dx, dy)| dx.abs().max(dy.abs()) <= reach)
                .filter(|&(dx, dy)| !rule.is_triangular() || (dx + dy) % 2 == 0)
                .collect();
            offsets.sort_by_key(|&offset| length(offset));
            let later: FxHashSet<Cell> = later.into_iter().collect();
            let is_return = |offset: &Place| {
                let mut images = cells.iter().map(|cell| folded(cell.moved(*offset), board));
                images.all(|image| image.is_some_and(|cell| later.contains(&cell)))
            };
            let mut tried = offsets
                .into_iter()
                .take_while(|_| self.budget.may_finish(1));
            if let Some(displacement) = tried.find(is_return) {
                return Ok(Recurrence {
                    period,
                    displacement,
                });
            }
        }
        Ok(seen)
    }
}

/// Runs lists of cells on a board, starting from the generation of one snapshot.
pub(crate) struct BoardStepper<'a> {
    board: Board,
    stepper: Stepper,
    is_odd: bool,
    budget: &'a Budget,
}

impl<'a> BoardStepper<'a> {
    pub(crate) fn new(now: &Snapshot, board: Board, budget: &'a Budget) -> Self {
        Self {
            board,
            stepper: Stepper::new(now.rule()),
            is_odd: is_odd(now),
            budget,
        }
    }

    /// Separates cells that return after `period` into objects of the plane and objects that need
    /// the board. Returns `None` if there are too many cells to follow in the time that is left.
    pub(crate) fn objects(
        &self,
        cells: &[Cell],
        period: u64,
        origin: &Point,
        splitter: &mut Splitter,
    ) -> Option<(Vec<Part>, Vec<Object>)> {
        if period.saturating_mul(cells.len() as u64) > MAX_FOLLOWED_CELLS {
            return None;
        }
        let may_step = |cells| self.budget.may_finish(cells);
        let groups = separate::objects_while(cells, period, &self.stepper, self.is_odd, may_step)?;
        let (mut parts, mut others) = (Vec::new(), Vec::new());
        for group in groups {
            let own = self.recurrence(&group, period)?;
            let split = |cells: &[Cell], is_odd| splitter.exactly(cells, is_odd, own.period);
            match self.as_on_plane(&group, own.period, split) {
                Some(found) => parts.extend(found),
                None => {
                    let pattern = to_pattern(unwrapped(&group, self.board), origin);
                    others.push(Object::needing_board(pattern, own));
                }
            }
        }
        self.budget.may_finish(0).then_some((parts, others))
    }

    fn is_odd_at(&self, time: u64) -> bool {
        self.is_odd != (time % 2 == 1)
    }

    /// Runs the cells alone, and yields each generation with its time, from 0 until time runs out.
    fn run(&self, cells: &[Cell]) -> impl Iterator<Item = (u64, Vec<Cell>)> {
        std::iter::successors(Some((0, cells.to_vec())), |(time, cells)| {
            let next = || (time + 1, self.stepper.step(cells, self.is_odd_at(*time)));
            self.budget.may_finish(cells.len()).then(next)
        })
    }

    /// Returns whether every generation up to `period` passes the test. Running out of time counts
    /// as failing.
    fn always(&self, cells: &[Cell], period: u64, test: impl Fn(i64, &[Cell]) -> bool) -> bool {
        let mut passed = (self.run(cells)).take_while(|(time, cells)| test(*time as i64, cells));
        passed.any(|(time, _)| time == period)
    }

    /// Returns when and where the cells first return, if they do so within `limit` generations.
    fn recurrence(&self, cells: &[Cell], limit: u64) -> Option<Recurrence> {
        let mut later = self.run(cells).skip(1).take(limit as usize);
        later.find_map(|(period, later)| {
            let displacement = offset_between(cells, &later)?;
            let is_in_step = !self.stepper.alternates || period.is_multiple_of(2);
            (is_in_step && is_along_endless_sides(self.board, displacement)).then_some(Recurrence {
                period,
                displacement,
            })
        })
    }

    /// Returns the cells as parts of the plane, if the board makes no difference to them during
    /// their `period`. `on_plane` proposes the parts. It is given cells, and whether their
    /// generation is odd.
    fn as_on_plane(
        &self,
        cells: &[Cell],
        period: u64,
        mut on_plane: impl FnMut(&[Cell], bool) -> Option<Vec<Part>>,
    ) -> Option<Vec<Part>> {
        let runs_alike = |parts: &Vec<Part>| {
            self.always(cells, period, |time, now| {
                let images = cells_at(parts, time).map(|cell| folded(cell, self.board));
                let images: Option<Vec<Cell>> = images.collect();
                images.is_some_and(|images| sorted(images) == now)
            })
        };
        let parts = on_plane(&unwrapped(cells, self.board), self.is_odd).filter(runs_alike);
        if parts.is_some() || !self.board.is_twisted() {
            return parts;
        }
        let interval = period.div_ceil(LOOKS_FOR_A_SHIP) as usize;
        let mut looks = self.run(cells).take(period as usize).step_by(interval);
        looks.find_map(|(time, now)| {
            let [ship] = <[Part; 1]>::try_from(on_plane(&now, self.is_odd_at(time))?).ok()?;
            let ship = ship.after(-(time as i64));
            // Winding back may have taken the ship across a join, so move it to where its cells
            // are.
            let first = ship.first_cell(0);
            let ship = ship.moved((cells[0].x - first.x, cells[0].y - first.y));
            self.goes_round(&ship, cells, period).then(|| vec![ship])
        })
    }

    /// Returns whether the cells go round the board as `ship`. A twisted join mirrors or turns a
    /// ship, so only the populations are compared, in every generation until the cells are back.
    fn goes_round(&self, ship: &Part, cells: &[Cell], period: u64) -> bool {
        let (own_period, (dx, dy)) = (ship.cycle.period(), ship.cycle.displacement);
        let distance = period / own_period * dx.unsigned_abs().max(dy.unsigned_abs());
        period.is_multiple_of(own_period)
            && distance >= self.board.width().min(self.board.height())
            && has_room(&ship.cycle, self.board)
            && self.always(cells, period, |time, now| ship.at(time).len() == now.len())
    }
}

/// Returns whether every phase is too small to affect itself across a join of a finite board.
fn has_room(cycle: &Cycle, board: Board) -> bool {
    let fits = |phase: &Vec<Cell>| {
        Extent::of(phase.iter().copied()).is_some_and(|extent| {
            let (first, last) = (extent.first, extent.last);
            last.0 - first.0 + 3 <= board.width() as i64
                && last.1 - first.1 + 3 <= board.height() as i64
        })
    };
    cycle.phases.iter().all(fits)
}

/// Returns where a cell of the plane lies on the board. A cell beyond the edges wraps round on a
/// torus, and gives `None` on any other board.
fn folded(cell: Cell, board: Board) -> Option<Cell> {
    if board.edges() == Edges::Torus {
        board.source(cell.x, cell.y).map(|place| cell.at(place))
    } else {
        board.holds(cell.x, cell.y).then_some(cell)
    }
}

fn length((dx, dy): Place) -> i64 {
    dx.abs() + dy.abs()
}

/// Returns the two moves that go once across a torus and once down it, and so end on the same cell.
/// A shifted join makes one of them slant. The move along an endless side is zero.
fn laps(board: Board) -> [Place; 2] {
    [(board.width() as i64, 0), (0, board.height() as i64)].map(|(x, y)| {
        let same = board.source(x, y).unwrap_or_default();
        (x - same.0, y - same.1)
    })
}

/// Reunites cells that lie on both sides of a torus's joins, by cutting the torus at its widest
/// gaps instead.
fn unwrapped(cells: &[Cell], board: Board) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    if board.edges() != Edges::Torus {
        return cells;
    }
    let [across, down] = laps(board);
    let mut cuts = [(across, (1, 0)), (down, (0, 1))];
    // On a shifted torus, going once round one axis also moves a cell along the other. That axis is
    // cut first, or its cut would disturb the other one.
    if down.0 != 0 {
        cuts.reverse();
    }
    for (lap, axis) in cuts {
        let along = |(x, y): Place| x * axis.0 + y * axis.1;
        let side = along(lap);
        if side == 0 {
            continue;
        }
        let lines = cells
            .iter()
            .map(|cell| along(cell.place()).rem_euclid(side));
        let mut lines: Vec<i64> = lines.collect();
        lines.sort_unstable();
        lines.extend(lines.first().map(|first| first + side));
        let widest = lines.windows(2).max_by_key(|pair| pair[1] - pair[0]);
        let first_line = widest.map_or(0, |pair| pair[1] % side);
        for cell in &mut cells {
            let laps = -(along(cell.place()) - first_line).div_euclid(side);
            *cell = cell.moved((laps * lap.0, laps * lap.1));
        }
    }
    sorted(cells)
}
