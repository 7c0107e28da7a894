//! Grades a student's answer. It checks whether the answer is the right generation, and if not,
//! which of the classic mistakes gives exactly that answer.

use std::fmt;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::format::Seed;
use crate::geometry::{Point, Rect, Symmetry};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Board, Edges, State};

/// The mistake of updating in place is simulated cell by cell. This limit keeps that to about a
/// second.
const MAX_CELL_UPDATES: u64 = 20_000_000;
/// Other edges may make a run far slower than the right one, so long runs are not tried with them.
const MAX_GENERATIONS_WITH_OTHER_EDGES: u32 = 100_000;

/// A fault in a program that explains its wrong answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Each cell is overwritten, row by row, while its neighbours still need it.
    UpdatedInPlace,
    /// Opposite edges are joined.
    WrappedEdges,
    /// Cells live on beyond the board.
    NoEdges,
    /// Nothing is born beyond the frame.
    DeadEdges,
    /// The program ran one generation too few.
    OneGenerationShort,
    /// The program ran one generation too many.
    OneGenerationOver,
    /// The board is mirrored in its diagonal.
    RowsAndColumnsExchanged,
    /// The cells are right, but in another place.
    Shifted,
}

impl Mistake {
    const ALL: [Self; 8] = [
        Self::UpdatedInPlace,
        Self::WrappedEdges,
        Self::NoEdges,
        Self::DeadEdges,
        Self::OneGenerationShort,
        Self::OneGenerationOver,
        Self::RowsAndColumnsExchanged,
        Self::Shifted,
    ];

    /// Returns what to tell the student.
    pub fn advice(self) -> &'static str {
        match self {
            Self::UpdatedInPlace => {
                "Cells were changed while their neighbours still needed the old values. Write each generation into a second grid."
            }
            Self::WrappedEdges => {
                "Cells on one edge counted those on the opposite edge as neighbours. Here the edges are not joined."
            }
            Self::NoEdges => {
                "Cells lived on beyond the edge and came back. Here the board's own edges apply."
            }
            Self::DeadEdges => {
                "Nothing was born beyond the edge of the grid. Here cells carry on past it."
            }
            Self::OneGenerationShort => {
                "This is the generation before. The seed is generation 0, not 1."
            }
            Self::OneGenerationOver => "This is the generation after. Check where the loop ends.",
            Self::RowsAndColumnsExchanged => {
                "The board is mirrored in its diagonal. Check which index is the row."
            }
            Self::Shifted => {
                "The cells are in the wrong place. Check whether rows and columns count from 0 or from 1."
            }
        }
    }
}

/// A mistake is displayed as `petri compare` names it in JSON.
impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::UpdatedInPlace => "updated in place",
            Self::WrappedEdges => "wrapped edges",
            Self::NoEdges => "no edges",
            Self::DeadEdges => "dead edges",
            Self::OneGenerationShort => "one generation short",
            Self::OneGenerationOver => "one generation over",
            Self::RowsAndColumnsExchanged => "rows and columns exchanged",
            Self::Shifted => "shifted",
        })
    }
}

/// How an answer differs from the right cells, on the seed's plane.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    /// The cells that are alive in the right answer and dead in the student's.
    pub missing: Pattern,
    /// The cells that are dead in the right answer and alive in the student's.
    pub extra: Pattern,
    /// The mistake that gives exactly this answer, if one does.
    pub mistake: Option<Mistake>,
}

impl Comparison {
    /// Compares two patterns where they lie, without searching for a mistake.
    pub fn between(right: &Pattern, answer: &Pattern) -> Self {
        Self {
            missing: right.without(answer),
            extra: answer.without(right),
            mistake: None,
        }
    }

    /// Returns the number of missing and extra cells together.
    pub fn wrong_cells(&self) -> BigInt {
        self.missing.population() + self.extra.population()
    }

    /// Returns whether no cell is wrong.
    pub fn is_right(&self) -> bool {
        self.missing.is_empty() && self.extra.is_empty()
    }
}

/// Grades any number of answers to one seed.
pub struct Grader {
    seed: Seed,
    frame: Rect,
    generations: BigInt,
    options: Options,
    right: Snapshot,
    /// The answers that each of `Mistake::ALL` gives, in that order. They are worked out when first
    /// needed.
    outcomes: Vec<Vec<Pattern>>,
}

impl Grader {
    /// Runs the seed, to know the right answer.
    ///
    /// # Errors
    /// Fails if the run stops early.
    pub fn new(
        mut seed: Seed,
        generations: BigInt,
        options: Options,
        control: &Control,
    ) -> Result<Self, RunError> {
        // Marks take part in the run, since a boundary cell kills, but only live cells are
        // compared.
        let start = seed.snapshot.clone();
        seed.snapshot = start.plain();
        let mut grader = Self {
            frame: seed.frame(),
            right: seed.snapshot.clone(),
            seed,
            generations,
            options,
            outcomes: Vec::new(),
        };
        grader.right = grader.run(start, &grader.generations, control)?.plain();
        Ok(grader)
    }

    /// Returns the right answer.
    pub fn right(&self) -> &Snapshot {
        &self.right
    }

    /// Lays the answer on the seed's board or frame, and compares it with the right one.
    ///
    /// # Errors
    /// Fails if the work is cancelled.
    pub fn grade(&mut self, answer: &Seed, control: &Control) -> Result<Comparison, RunError> {
        let right = self.right.pattern().clone();
        let grown = right
            .bounds()
            .map_or(self.frame.clone(), |bounds| bounds.union(&self.frame));
        let mut offsets = self.seed.layings_of(answer, &grown);
        // An answer such as an apgcode gives no position, so also try it with its box on the right
        // answer's box.
        let theirs = &answer.snapshot.plain().pattern().clone();
        if !answer.style.is_classroom()
            && self.right.rule().board().is_none()
            && let (Some(ours), Some(theirs)) = (right.bounds(), theirs.bounds())
            && *theirs.top_left() == Point::default()
        {
            offsets.push(ours.top_left().clone());
        }
        let layings: Vec<Pattern> = offsets
            .iter()
            .map(|offset| theirs.translated(offset))
            .collect();
        let closest = layings
            .iter()
            .map(|laid| Comparison::between(&right, laid))
            .min_by_key(Comparison::wrong_cells)
            .unwrap_or_default();
        if closest.is_right() {
            return Ok(closest);
        }
        for (at, mistake) in Mistake::ALL.into_iter().enumerate() {
            if self.outcomes.len() == at {
                let outcomes = match self.outcomes_of(mistake, &control.for_part()) {
                    Err(RunError::Cancelled) => return Err(RunError::Cancelled),
                    // A mistake that cannot be run to the end is not the one that was made.
                    outcomes => outcomes.unwrap_or_default(),
                };
                self.outcomes.push(outcomes);
            }
            let is_outcome = |laid: &&Pattern| {
                self.outcomes[at]
                    .iter()
                    .any(|outcome| have_same_cells(outcome, laid))
                    || mistake == Mistake::Shifted
                        && have_same_cells(&laid.at_origin(), &right.at_origin())
            };
            if let Some(laid) = layings.iter().find(is_outcome) {
                return Ok(Comparison {
                    mistake: Some(mistake),
                    ..Comparison::between(&right, laid)
                });
            }
        }
        Ok(closest)
    }

    fn run(
        &self,
        start: Snapshot,
        generations: &BigInt,
        control: &Control,
    ) -> Result<Snapshot, RunError> {
        let mut universe = Universe::with_options(start, self.options.clone());
        universe.advance(generations, control)?;
        Ok(universe.snapshot())
    }

    /// Returns the answers that a program with this mistake may print.
    fn outcomes_of(&self, mistake: Mistake, control: &Control) -> Result<Vec<Pattern>, RunError> {
        let (start, right) = (&self.seed.snapshot, self.right.pattern());
        let run = |start: Snapshot, generations: &BigInt| {
            Ok::<_, RunError>(self.run(start, generations, control)?.pattern().clone())
        };
        let is_short = self.generations <= MAX_GENERATIONS_WITH_OTHER_EDGES.into();
        let has_board = start.rule().board().is_some();
        Ok(match mistake {
            Mistake::UpdatedInPlace => {
                // On the plane, a program may or may not make room for the pattern to grow.
                let room = self.generations.to_u64().filter(|_| !has_board);
                let frames = [
                    Some(self.frame.clone()),
                    room.map(|room| self.frame.grown(room)),
                ];
                frames
                    .iter()
                    .flatten()
                    .filter_map(|frame| self.in_place(frame))
                    .collect()
            }
            Mistake::WrappedEdges if is_short => self.on_frame(Edges::Torus, control)?,
            Mistake::DeadEdges if is_short => self.on_frame(Edges::Dead, control)?,
            Mistake::NoEdges if is_short && has_board => {
                let free = run(start.with_rule(start.rule().on(None)), &self.generations)?;
                vec![free.cropped(&self.frame), free]
            }
            Mistake::OneGenerationShort if self.generations > BigInt::ZERO => {
                vec![run(start.clone(), &(&self.generations - 1))?]
            }
            Mistake::OneGenerationOver => vec![run(self.right.clone(), &1.into())?],
            Mistake::RowsAndColumnsExchanged => {
                let corner = self.frame.top_left();
                vec![
                    right
                        .translated(&-corner)
                        .transformed(Symmetry::CLOCKWISE)
                        .transformed(Symmetry::FLIP_X)
                        .translated(corner),
                ]
            }
            Mistake::Shifted if is_short && has_board => {
                // Counting from the wrong number moves the seed, or only what is printed. Either
                // way cells may fall off the board.
                let mut outcomes = Vec::new();
                for (dx, dy) in [
                    (1, 1),
                    (-1, -1),
                    (1, 0),
                    (-1, 0),
                    (0, 1),
                    (0, -1),
                    (1, -1),
                    (-1, 1),
                ] {
                    let offset = Point::new(dx, dy);
                    outcomes.push(right.translated(&offset).cropped(&self.frame));
                    let moved = start.with_pattern(start.pattern().translated(&offset));
                    outcomes.push(run(moved, &self.generations)?);
                }
                outcomes.retain(|outcome| !outcome.is_empty());
                outcomes
            }
            _ => Vec::new(),
        })
    }

    /// Runs the seed as if its frame were a board with these edges.
    fn on_frame(&self, edges: Edges, control: &Control) -> Result<Vec<Pattern>, RunError> {
        let sides = self
            .frame
            .width()
            .to_u64()
            .zip(self.frame.height().to_u64());
        let Some(board) = sides.and_then(|(width, height)| Board::new(width, height, edges).ok())
        else {
            return Ok(Vec::new());
        };
        let start = &self.seed.snapshot;
        let offset = board.rect().top_left() - self.frame.top_left();
        let moved = Snapshot::new(
            start.pattern().translated(&offset),
            start.rule().on(Some(board)),
        );
        let end = self.run(
            moved.with_generation(start.generation().clone()),
            &self.generations,
            control,
        )?;
        Ok(vec![end.pattern().translated(&-&offset)])
    }

    /// Runs the seed by overwriting one array, row by row. Returns `None` if that would take too
    /// long.
    fn in_place(&self, frame: &Rect) -> Option<Pattern> {
        let (start, generations) = (&self.seed.snapshot, self.generations.to_u64()?);
        let (width, height) = (frame.width().to_i64()?, frame.height().to_i64()?);
        let area = width.checked_mul(height)? as u64;
        if area.checked_mul(generations.max(1))? > MAX_CELL_UPDATES {
            return None;
        }
        let index = |x: i64, y: i64| (y * width + x) as usize;
        let mut cells: Vec<State> = vec![0; area as usize];
        for (x, y, state) in start.pattern().cropped(frame).cells(frame.top_left())? {
            cells[index(x, y)] = state;
        }
        let rule = start.rule();
        let board = rule.board().filter(|board| board.finite_rect().is_some());
        let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        for generation in 0..generations {
            let is_odd = start.generation().bit(0) != (generation % 2 == 1);
            for (x, y) in places() {
                let is_alive = |dx: i64, dy: i64| {
                    let (x, y) = (x + dx, y + dy);
                    let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
                    let source = if is_inside {
                        Some((x, y))
                    } else {
                        board.and_then(|board| board.source(x, y))
                    };
                    source.is_some_and(|(x, y)| cells[index(x, y)] == 1)
                };
                cells[index(x, y)] = rule.next_state(cells[index(x, y)], is_odd, is_alive);
            }
        }
        let pattern = Pattern::from_cells(places().map(|(x, y)| (x, y, cells[index(x, y)])));
        Some(pattern.translated(frame.top_left()))
    }
}

/// Returns whether the same cells are occupied. States are ignored, since a printed board shows
/// none.
fn have_same_cells(a: &Pattern, b: &Pattern) -> bool {
    a.population() == b.population() && a.without(b).is_empty()
}
