//! This job finds what came before some cells, or how to make them stable.

use std::time::Duration;

use petri::internal::solver::{Puzzle, SolveError, Verdict};

use super::{Failure, JobKind, Link, Update, Work};
use crate::verdicts;

/// The limit is generous, since the user sees the best answer so far and can take it at any time.
const TIME_LIMIT: Duration = Duration::from_secs(60);

impl JobKind {
    pub const SOLVING: Self = Self::named("solving").shown_as("Searching");
}

/// Solves a puzzle, and sends better answers as updates on the way.
#[derive(Clone, Debug)]
pub struct SolveJob(pub Puzzle);

impl Work for SolveJob {
    type Answer = Verdict;

    fn kind(&self) -> JobKind {
        JobKind::SOLVING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Verdict, Failure> {
        let Self(puzzle) = self;
        let mut show = |solution| (link.send)(Update::Solution(solution));
        puzzle
            .solve(TIME_LIMIT, &link.options, link.control, &mut show)
            .map_err(|error| {
                let refusal = verdicts::refusal(puzzle.aim, &error);
                let advice = match error {
                    SolveError::TooLarge(_) | SolveError::ActingMarks => " Select a part of it.",
                    _ => "",
                };
                Failure::new(format!("That {refusal}.{advice}"))
            })
    }
}
