//! The solver finds what came before a pattern, and the fewest cells that make a drawing stable.
//!
//! Both are one problem: give values to some unknown cells, so that every cell obeys the rule.
//! `area` numbers the cells, `clauses` turns the rule into clauses, `problem` states what is known,
//! and `sat` hands that to batsat. A first answer is a mess, so `fewest` takes cells out of it.
//! `attempt` puts these steps in order, and runs every answer forward before anybody sees it.
//! `crowding` points at the cells that rule a still life out.

mod area;
mod attempt;
mod clauses;
mod crowding;
mod fewest;
mod problem;
mod sat;

use std::time::Duration;

use crate::control::Control;
use crate::engine::{Options, RunError};
use crate::pattern::{Pattern, Snapshot};

/// What the solver is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A pattern that becomes exactly the subject in this many generations.
    Before(u32),
    /// A still life that has the subject's live cells, and none where it has marked a dead cell.
    Stable,
}

/// A question for the solver.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The cells to work on.
    pub subject: Snapshot,
    /// What to find.
    pub aim: Aim,
    /// How far beyond the subject's bounding box an answer may reach, for each generation.
    pub margin: u32,
    /// Other cells on the same grid. An answer stays too far from the live ones to affect them.
    pub bystanders: Pattern,
    /// Earlier answers. The next one is none of these, with or without further cells.
    pub rejected: Vec<Pattern>,
}

/// An answer that has been run forward.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// The live cells, under the plain rule.
    pub cells: Pattern,
    /// The generations that the cells take to become the subject, which is 0 for a still life.
    pub generations: u32,
    /// Whether it is proved that no answer within the margin has fewer cells.
    pub is_smallest: bool,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// This is the best answer that was found.
    Found(Solution),
    /// No answer fits within the margin, apart from any rejected ones. A larger one may exist.
    NoneWithinMargin,
    /// It is proved that there is no answer of any size.
    Impossible,
    /// The time ran out before there was an answer.
    OutOfTime,
    /// The subject has parents, but those that were tried led no further back. Others might.
    DeadEnd,
}

impl Verdict {
    /// Returns the answer, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Found(solution) => Some(solution),
            Self::NoneWithinMargin | Self::Impossible | Self::OutOfTime | Self::DeadEnd => None,
        }
    }
}

/// Why a puzzle was not tried to its end.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SolveError {
    /// A cell's next state depends on more than which cells of its 3x3 block are alive.
    #[error("the rule must have two states and a range of 1, without B0")]
    OtherRule,
    /// The subject has a boundary of History or Super, or the fixed cells of Investigator.
    #[error("it has marks that change how the live cells behave")]
    ActingMarks,
    /// The bounding box and its margin have more than this many cells.
    #[error("its box and the margin may cover at most {0} cells")]
    TooLarge(usize),
    /// The number of generations is 0, or above [`Puzzle::MAX_GENERATIONS`].
    #[error("the generations must be from 1 to {}", Puzzle::MAX_GENERATIONS)]
    Generations,
    /// A live bystander, or a boundary, comes within two cells of the subject.
    #[error("other cells are too close to it; select them too")]
    Crowded,
    /// An answer did not do what it should when it was run forward. That is a fault in Petri.
    #[error("an answer was wrong when it was run forward")]
    WrongAnswer,
    /// The search was cancelled, or a run went beyond a limit.
    #[error(transparent)]
    Run(#[from] RunError),
}

impl Puzzle {
    /// The margin that is used unless another is asked for.
    pub const USUAL_MARGIN: u32 = 3;
    /// The time limit that is used unless another is asked for.
    pub const USUAL_SECONDS: u32 = 10;
    /// The most generations that one search goes back.
    pub const MAX_GENERATIONS: u32 = 100;

    /// Makes a puzzle with the usual margin, no bystanders and no rejected answers.
    pub fn new(subject: Snapshot, aim: Aim) -> Self {
        Self {
            subject,
            aim,
            margin: Self::USUAL_MARGIN,
            bystanders: Pattern::new(),
            rejected: Vec::new(),
        }
    }

    /// Searches for at most `time`, and passes the best answer so far to `show` now and then. Such
    /// an answer may go back fewer generations than were asked for.
    pub fn solve(
        &self,
        time: Duration,
        options: &Options,
        control: &Control,
        show: &mut dyn FnMut(Solution),
    ) -> Result<Verdict, SolveError> {
        attempt::Attempt::new(self, sat::Limit::new(time, control), options, show)?.run()
    }
}
