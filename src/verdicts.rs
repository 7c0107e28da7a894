//! Puts the solver's verdicts into words, for the window, the command line and scripts.

use petri::BigInt;
use petri::internal::solver::{Aim, Puzzle, Solution, SolveError, Verdict};

use crate::text::{counted, grouped};

/// Returns the name by which programs know the verdict.
pub fn name(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Found(_) => "found",
        Verdict::NoneWithinMargin => "none within margin",
        Verdict::Impossible => "impossible",
        Verdict::OutOfTime | Verdict::DeadEnd => "undecided",
    }
}

/// Returns a clause that says why the puzzle was not tried. Its subject is left out.
pub fn refusal(aim: Aim, error: &SolveError) -> String {
    let cause = match error {
        SolveError::TooLarge(most) => format!(
            "its box and the margin may cover at most {} cells",
            grouped(&(*most).into())
        ),
        other => other.to_string(),
    };
    match aim {
        Aim::Before(_) => format!("cannot be run backwards: {cause}"),
        Aim::Stable => format!("cannot be made stable: {cause}"),
    }
}

/// Describes an answer in a sentence or two.
pub fn describe_solution(puzzle: &Puzzle, solution: &Solution) -> String {
    let population = solution.cells.population();
    let sentence = if puzzle.aim == Aim::Stable {
        let added = population - puzzle.subject.live_cells().population();
        if added == BigInt::ZERO {
            return "It is stable already.".to_owned();
        }
        format!("Adding {} makes it stable.", counted(added, "cell"))
    } else {
        let (cells, span) = (
            counted(population, "cell"),
            counted(solution.generations, "generation"),
        );
        format!("A pattern of {cells} becomes it in {span}.")
    };
    match solution.is_smallest {
        true => format!("{sentence} No fewer will do {}.", within(puzzle)),
        false => sentence,
    }
}

fn within(puzzle: &Puzzle) -> String {
    format!("within a margin of {}", counted(puzzle.margin, "cell"))
}

/// Describes a verdict in a sentence or two. Only a proof is worded as a fact about all answers.
pub fn describe(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let is_stable = puzzle.aim == Aim::Stable;
    match verdict {
        Verdict::Found(solution) => describe_solution(puzzle, solution),
        Verdict::NoneWithinMargin => {
            let other = if puzzle.rejected.is_empty() {
                ""
            } else {
                "other "
            };
            let answer = if is_stable { "still life" } else { "parent" };
            let within = within(puzzle);
            format!("No {other}{answer} fits {within}. A larger one may exist.")
        }
        Verdict::Impossible if is_stable => {
            "No still life of any size has these cells, however many are added.".to_owned()
        }
        Verdict::Impossible => "It is a Garden of Eden: no pattern at all becomes it.".to_owned(),
        Verdict::OutOfTime => "The time ran out, so there may or may not be an answer.".to_owned(),
        Verdict::DeadEnd => {
            "The parents that were tried led no further back. Others may.".to_owned()
        }
    }
}
