//! `petri damage` finds the first part that a machine loses.

use std::path::PathBuf;

use petri::Analyst;
use petri::internal::Patience;

use super::input::Input;
use super::{Failure, output};
use crate::diagnosis::{json, words};
use crate::text::{NumberError, parse_within};

const EXAMPLES: &str = "\
Examples:
  petri damage gun.rle
  petri damage edited.rle --against working.rle -g 1e6

The flags for reading apply to both files.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A working copy of the machine. Parts that it also loses do not count as damage
    #[arg(long, value_name = "WORKING")]
    against: Option<PathBuf>,
    /// How many generations to watch
    #[arg(short, long, value_name = "LIMIT", default_value_t = Patience::LIMIT, value_parser = parse_limit)]
    generations: u64,
    /// How many generations a part must be missing in order to be lost
    #[arg(long, value_name = "N", default_value_t = Patience::WAIT, value_parser = |text: &str| parse_within(text, 1..=Patience::MAX))]
    wait: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub(super) fn parse_limit(text: &str) -> Result<u64, NumberError> {
    parse_within(text, 0..=Patience::MAX)
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let input = &arguments.input;
    let machine = input.load()?.snapshot;
    let working = arguments
        .against
        .as_deref()
        .map(|path| input.load_other(path));
    let working = working.transpose()?.map(|seed| seed.snapshot);
    let patience = Patience {
        limit: arguments.generations,
        wait: arguments.wait,
    };
    let report = output::with_progress("watching", |control| {
        Analyst::unhurried(input.options()).damage(&machine, working.as_ref(), patience, control)
    });
    let report = report.map_err(|error| input.failure(error))?;
    if arguments.json {
        output::print_line(json::damage(&report, &machine))
    } else {
        output::print_line(words::damage(&report, patience.limit, &machine) + ".")
    }
}
