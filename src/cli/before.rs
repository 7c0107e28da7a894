//! `petri before` finds a pattern that becomes the given one.

use petri::internal::solver::{Aim, Puzzle};

use super::Failure;
use super::solving::SolverArguments;
use crate::text::parse_within;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri before name.rle -g 3 -o scrambled.rle")]
pub struct Arguments {
    /// How many generations to go back. Each may reach --margin cells beyond the one after it
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = |text: &str| parse_within(text, 1..=Puzzle::MAX_GENERATIONS.into()))]
    generations: u64,
    #[command(flatten)]
    solver: SolverArguments,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let aim = Aim::Before(arguments.generations as u32);
    arguments.solver.solve(aim)
}
