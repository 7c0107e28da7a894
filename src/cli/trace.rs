//! `petri trace` follows one spaceship through a machine, and tells what comes out.

use petri::internal::Patience;
use petri::{Analyst, Point};

use super::damage::parse_limit;
use super::input::Input;
use super::vary::parse_cell;
use super::{Failure, output};
use crate::diagnosis::{json, words};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri trace circuit.rle --at 12,-3")]
pub struct Arguments {
    /// A live cell of the spaceship
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_cell)]
    at: Point,
    /// How many generations to follow it
    #[arg(short, long, value_name = "LIMIT", default_value_t = Patience::LIMIT, value_parser = parse_limit)]
    generations: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let input = &arguments.input;
    let machine = input.load()?.snapshot;
    let trace = output::with_progress("tracing", |control| {
        let analyst = Analyst::unhurried(input.options());
        analyst.trace(&machine, &arguments.at, arguments.generations, control)
    });
    let trace = trace.map_err(|error| input.failure(error))?;
    if arguments.json {
        return output::print_line(json::trace(&trace, &machine));
    }
    output::print_line(words::trace(&trace, &machine) + ".")?;
    output::print_line(format!("In: {}", words::course(&trace.ship, &machine)))?;
    (words::outputs(&trace, &machine).into_iter()).try_for_each(output::print_line)
}
