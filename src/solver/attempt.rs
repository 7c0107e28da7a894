//! Carries out one search: it checks the puzzle, solves it a generation at a time, and runs each
//! answer forward.

use std::time::{Duration, Instant};

use super::area::Area;
use super::clauses::{Clauses, Fate};
use super::fewest::Improver;
use super::problem::{Cells, Problem};
use super::sat::{Limit, Stopped};
use super::{Aim, Puzzle, Solution, SolveError, Verdict};
use crate::engine::{Options, RunError, Universe};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::State;

/// The most cells in the box and its margin. Far larger problems are rarely solved in a minute.
const MAX_CELLS: usize = 20_000;
/// About how much memory the clauses of one unknown cell take.
const BYTES_OF_A_CELL: usize = 8 << 10;
/// A proof of impossibility holds the rule in at least this many rings around the box. In Life, a
/// parent exists if four rings can be made to come out right (Salo and Törmä, 2019).
const RINGS_OF_A_PROOF: usize = 4;
/// How many lines of ancestors are followed before a dead end is reported.
const TRIES: u32 = 4;
/// Only a parent with at most this many cells has much chance of being proved the smallest.
const SMALL_PARENT: usize = 12;
const CONFLICTS_FOR_A_PARENT: u64 = 10_000;
const TIME_BETWEEN_SHOWINGS: Duration = Duration::from_millis(100);

pub(super) struct Attempt<'a> {
    puzzle: &'a Puzzle,
    limit: Limit,
    clauses: Clauses,
    checker: Checker<'a>,
    /// Every cell in which a bystander is alive, or is a boundary, while the answer runs.
    occupied: Pattern,
}

/// Runs answers forward, and shows some of them.
struct Checker<'a> {
    /// The subject's live cells, under the plain rule.
    subject: Snapshot,
    options: &'a Options,
    limit: Limit,
    show: &'a mut dyn FnMut(Solution),
    /// When the last answer was shown, and how far back it went.
    shown: Option<(Instant, u32)>,
}

impl Checker<'_> {
    fn advanced(&self, start: Snapshot, generations: u32) -> Result<Snapshot, RunError> {
        let mut universe = Universe::with_options(start, self.options.clone());
        universe.advance(&generations.into(), &self.limit.control.for_part())?;
        Ok(universe.snapshot())
    }

    fn checked(&self, cells: Pattern, generations: u32) -> Result<Solution, SolveError> {
        let later = self.advanced(self.subject.with_pattern(cells.clone()), generations.max(1))?;
        let is_right = match generations {
            0 => *later.pattern() == cells && self.subject.pattern().without(&cells).is_empty(),
            _ => later.pattern() == self.subject.pattern(),
        };
        let solution = Solution {
            cells,
            generations,
            is_smallest: false,
        };
        is_right.then_some(solution).ok_or(SolveError::WrongAnswer)
    }

    /// Shows an answer if it goes further back than the last, or as far and some time has passed.
    fn offer(&mut self, cells: impl FnOnce() -> Pattern, generations: u32) {
        let is_news = self.shown.is_none_or(|(when, last)| {
            generations > last || generations == last && when.elapsed() > TIME_BETWEEN_SHOWINGS
        });
        // A check that fails here is not reported, since the last answer is checked again.
        if is_news && let Ok(solution) = self.checked(cells(), generations) {
            (self.show)(solution);
            self.shown = Some((Instant::now(), generations));
        }
    }
}

impl<'a> Attempt<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        limit: Limit,
        options: &'a Options,
        show: &'a mut dyn FnMut(Solution),
    ) -> Result<Self, SolveError> {
        let marked = &puzzle.subject;
        let rule = marked.rule().plain();
        let is_simple = rule.states() == 2 && rule.range() == 1 && !rule.is_triangular();
        // A rule file may give birth in empty space without being known as a B0 rule.
        if !is_simple || rule.has_b0() || rule.shown_table(false).get(0) {
            return Err(SolveError::OtherRule);
        }
        if matches!(puzzle.aim, Aim::Before(n) if n == 0 || n > Puzzle::MAX_GENERATIONS) {
            return Err(SolveError::Generations);
        }
        if marked.has_acting_marks() {
            return Err(SolveError::ActingMarks);
        }
        Ok(Self {
            puzzle,
            clauses: Clauses::new(rule.shown_table(false)),
            checker: Checker {
                subject: marked.with_rule(rule),
                options,
                limit: limit.clone(),
                show,
                shown: None,
            },
            limit,
            occupied: Pattern::new(),
        })
    }

    pub(super) fn run(mut self) -> Result<Verdict, SolveError> {
        let verdict = match self.puzzle.aim {
            Aim::Before(generations) => self.go_back(generations),
            Aim::Stable => {
                let area = self.area(self.puzzle.subject.pattern())?;
                // Two generations show all of a blinker, and most oscillators are as simple.
                self.follow_bystanders(2)?;
                self.step(&area, &self.checker.subject.pattern().clone(), 0, 0)
            }
        };
        match self.limit.control.is_cancelled() {
            true => Err(RunError::Cancelled.into()),
            false => verdict,
        }
    }

    /// Goes back one tidied generation at a time, which is far quicker than solving all at once.
    fn go_back(&mut self, generations: u32) -> Result<Verdict, SolveError> {
        let subject = self.checker.subject.pattern().clone();
        let area = self.area(&subject)?;
        self.follow_bystanders(generations)?;
        for tried in 0..TRIES {
            let variation = self.puzzle.rejected.len() as u32 * TRIES + tried;
            let mut verdict = self.step(&area, &subject, 1, variation)?;
            if !matches!(verdict, Verdict::Found(_)) {
                return Ok(verdict);
            }
            for back in 2..=generations {
                let Verdict::Found(child) = &verdict else {
                    break;
                };
                self.limit
                    .report(f64::from(back - 1) / f64::from(generations));
                verdict = match self.area(&child.cells) {
                    Ok(area) => self.step(&area, &child.cells, back, variation)?,
                    Err(_) => Verdict::DeadEnd,
                };
            }
            if matches!(verdict, Verdict::Found(_) | Verdict::OutOfTime) {
                return Ok(verdict);
            }
        }
        Ok(Verdict::DeadEnd)
    }

    /// Lays out the cells' box with enough rings for the margin and for a proof. It refuses a box
    /// that is too large.
    fn area(&self, cells: &Pattern) -> Result<Area, SolveError> {
        let (board, margin) = (self.puzzle.subject.rule().board(), self.puzzle.margin);
        let Some(bounds) = cells.bounds() else {
            return Ok(Area::default());
        };
        let most = MAX_CELLS.min(self.checker.options.memory_limit() / BYTES_OF_A_CELL);
        if Area::size(&bounds, board, margin) > most.into() {
            return Err(SolveError::TooLarge(most));
        }
        // A bystander two cells beyond the margin must have neighbours, so one ring is added.
        Ok(Area::new(&bounds, board, self.rings_of_a_proof() + 2))
    }

    fn rings_of_a_proof(&self) -> usize {
        RINGS_OF_A_PROOF.max(self.puzzle.margin as usize + 1)
    }

    /// Notes where the bystanders are alive in so many generations, counting this one.
    fn follow_bystanders(&mut self, generations: u32) -> Result<(), RunError> {
        let Puzzle {
            subject,
            bystanders,
            ..
        } = self.puzzle;
        let mut now = subject.with_pattern(bystanders.clone());
        let rule = subject.rule();
        let acts = |state| rule.is_alive(state) || rule.marks().is_some_and(|it| it.acts(state));
        let acting = |now: &Snapshot| now.pattern().recoloured(|state| acts(state).into());
        self.occupied = acting(&now);
        for _ in 1..generations {
            now = self.checker.advanced(now, 1)?;
            self.occupied = self.occupied.union(&acting(&now));
        }
        Ok(())
    }

    /// Finds a parent of `target` that is `back` generations before the subject, or makes the
    /// target stable if `back` is 0.
    fn step(
        &mut self,
        area: &Area,
        target: &Pattern,
        back: u32,
        variation: u32,
    ) -> Result<Verdict, SolveError> {
        let steps_left = match self.puzzle.aim {
            Aim::Before(generations) => generations - back,
            Aim::Stable => 0,
        };
        let states = &area.states(target);
        // The rule must also hold just outside the margin, or cells would be born there.
        let margin = self.puzzle.margin as usize;
        let mut problem = self.problem(area, states, margin, margin + 1);
        if self.keep_clear(&mut problem, states) && back <= 1 {
            return Err(SolveError::Crowded);
        }
        if steps_left == 0 {
            let cells_of = |pattern: &Pattern| {
                let cells = live(&area.states(pattern));
                (pattern.population() == cells.len().into()).then_some(cells)
            };
            problem.rejected = self.puzzle.rejected.iter().filter_map(cells_of).collect();
        }
        let cells = match problem.solve(variation, &mut self.clauses, &self.limit) {
            Ok(Some(cells)) => cells,
            Ok(None) if back <= 1 && self.is_impossible(area, states) => {
                return Ok(Verdict::Impossible);
            }
            Ok(None) => return Ok(Verdict::NoneWithinMargin),
            Err(Stopped) => return Ok(Verdict::OutOfTime),
        };
        let mut improved = |cells: &Cells| self.checker.offer(|| area.pattern(cells), back);
        improved(&cells);
        let mut improver = Improver {
            problem: &problem,
            clauses: &mut self.clauses,
            // Tidying must leave time for the steps that follow.
            limit: self
                .limit
                .share(if steps_left == 0 { 1 } else { steps_left + 2 }),
            cells,
            improved: &mut improved,
        };
        // An answer that is only partly tidied is still an answer.
        let _ = improver.tidy();
        let is_smallest = match self.puzzle.aim {
            Aim::Stable => improver.minimise(u64::MAX).is_ok(),
            Aim::Before(1) => {
                let population = improver.cells.iter().filter(|&&is| is).count();
                population <= SMALL_PARENT && improver.minimise(CONFLICTS_FOR_A_PARENT).is_ok()
            }
            Aim::Before(_) => target.is_empty(),
        };
        let cells = area.pattern(&improver.cells);
        let mut solution = self.checker.checked(cells, back)?;
        solution.is_smallest = is_smallest && self.puzzle.rejected.is_empty();
        Ok(Verdict::Found(solution))
    }

    /// States the problem with the box and `open` rings unknown, and all other cells dead. The rule
    /// is held in the box and in `ruled` rings.
    fn problem<'b>(
        &self,
        area: &'b Area,
        target: &[State],
        open: usize,
        ruled: usize,
    ) -> Problem<'b> {
        let is_stable = self.puzzle.aim == Aim::Stable;
        let fate = |cell: usize| match target[cell] {
            _ if is_stable => Fate::Unchanged,
            0 => Fate::Dead,
            _ => Fate::Alive,
        };
        let mut given = vec![Some(false); area.len()];
        given[..area.within(open)].fill(None);
        if is_stable {
            for cell in live(&area.states(self.puzzle.subject.pattern())) {
                given[cell] = Some(target[cell] != 0);
            }
        }
        Problem {
            area,
            given,
            fates: (0..area.within(ruled)).map(fate).collect(),
            rejected: Vec::new(),
        }
    }

    /// Keeps the answer more than two cells from the live bystanders, so that no cell sees both. A
    /// still life keeps off their marks too. Returns whether the target itself is that close.
    fn keep_clear(&self, problem: &mut Problem<'_>, target: &[State]) -> bool {
        let area = problem.area;
        let near = area.around(&live(&area.states(&self.occupied)), 2);
        let marked = match self.puzzle.aim {
            Aim::Stable => live(&area.states(&self.puzzle.bystanders)),
            Aim::Before(_) => Vec::new(),
        };
        for &cell in near.iter().chain(&marked) {
            problem.given[cell].get_or_insert(false);
        }
        near.iter().any(|&cell| target[cell] != 0)
    }

    /// Whether it is proved that no answer of any size exists. The rule is held only near the box,
    /// and the ring beyond that is left free, so any answer at all would satisfy this problem.
    fn is_impossible(&mut self, area: &Area, target: &[State]) -> bool {
        let rings = self.rings_of_a_proof();
        let problem = self.problem(area, target, rings + 1, rings);
        matches!(problem.solve(0, &mut self.clauses, &self.limit), Ok(None))
    }
}

/// Returns the numbers of the cells whose state is not 0.
fn live(states: &[State]) -> Vec<usize> {
    (0..states.len()).filter(|&at| states[at] != 0).collect()
}
