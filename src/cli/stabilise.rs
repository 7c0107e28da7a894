//! `petri stabilise` adds the fewest cells that make a pattern a still life.

use petri::internal::solver::Aim;

use super::Failure;
use super::solving::SolverArguments;

const AFTER_HELP: &str = "\
In a History file, dead cells with a mark stay dead, so a reaction's trail is kept clear.

Example:
  petri stabilise two-eaters.rle -o weld.rle";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(flatten)]
    solver: SolverArguments,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    arguments.solver.solve(Aim::Stable)
}
