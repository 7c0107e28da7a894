//! `petri run` advances a pattern, and prints or saves the result.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use petri::{BigInt, Format, Loss, Seed, Style};
use serde_json::json;

use super::input::Input;
use super::output::Destination;
use super::{Failure, output};
use crate::storage::atomic;
use crate::storage::wording::display_path;
use crate::text::{parse_count, parse_signed};

const EXAMPLES: &str = "\
Examples:
  petri run toad.txt
  petri run lab.txt -g 5 --row 9 --column 9
  petri run gun.rle -g 1e30 --json
  petri run seed.cells -g 0 -o seed.rle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// How many generations to run, as in 500, 1e9 or 2^100. With 0, the file is only converted
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse_count)]
    generations: BigInt,
    /// Save the result; the extension picks the format, and a further .gz compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = format_parser())]
    to: Option<Format>,
    /// Also report the live cells in this row, numbered as the file numbers it
    #[arg(long, value_name = "R", allow_hyphen_values = true, value_parser = parse_signed)]
    row: Option<BigInt>,
    /// Also report the live cells in this column
    #[arg(long, value_name = "C", allow_hyphen_values = true, value_parser = parse_signed)]
    column: Option<BigInt>,
    /// Print a JSON summary instead of the pattern
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let named = |name: String| {
        Format::ALL
            .iter()
            .copied()
            .find(|format| format.name() == name)
            .unwrap_or_default()
    };
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name())).map(named)
}

/// The number of live cells in a row or column that the user asked about.
struct LineCount {
    kind: &'static str,
    number: BigInt,
    live: BigInt,
}

pub fn run(mut arguments: Arguments) -> Result<(), Failure> {
    arguments.output.take_if(|path| path.as_os_str() == "-");
    let path = arguments.output.as_deref();
    let (mut seed, destination) = arguments.input.load_to_write(path)?;
    path.map(output::check_name).transpose()?;
    // A row that the board lacks is refused before the run, which may be long.
    arguments.line_counts(&seed)?;
    let start = seed.snapshot.generation().clone();
    let (reached, outcome) = arguments
        .input
        .advance(std::mem::take(&mut seed.snapshot), &arguments.generations);
    seed.about.start_later(&(reached.generation() - start));
    seed.snapshot = reached;
    if let Err(failure) = outcome {
        return Err(arguments.keep_partial_result(seed, failure));
    }
    let counts = arguments.line_counts(&seed)?;
    seed.style = arguments.style(&seed.style, destination);
    if arguments.output.is_some() || !arguments.json {
        arguments.write(&seed, destination)?;
    }
    let printed = if arguments.json {
        output::print_line(summary(&seed, &counts))
    } else {
        arguments.print_counts(&seed, &counts)
    };
    // The process is about to end, so freeing a large tree is not worth the time.
    std::mem::forget(seed);
    printed
}

impl Arguments {
    fn style(&self, own: &Style, destination: Destination) -> Style {
        let name = self
            .output
            .as_ref()
            .map(|path| path.to_string_lossy().to_lowercase());
        match (self.to, name) {
            (Some(format), Some(name)) if name.ends_with(".gz") => own
                .converted(format)
                .for_file_name(&format!(".{}.gz", format.extension())),
            (Some(format), _) => own.converted(format),
            // The input keeps its own format, which was told from its content and need not match
            // its name.
            (None, Some(_)) if destination == Destination::Input => own.clone(),
            (None, Some(name)) => own.for_file_name(&name),
            (None, None) if own.format() == Format::Pairs => own.converted(Format::Board),
            (None, None) => own.for_printing(),
        }
    }

    fn write(&self, seed: &Seed, destination: Destination) -> Result<(), Failure> {
        if let Some(path) = &self.output {
            return output::save_seed_to(destination, path, seed);
        }
        // Printed output is mostly for looking at, so only a loss that changes its meaning gets a
        // note.
        let matters = |loss: &Loss| {
            matches!(
                loss,
                Loss::Rule | Loss::States | Loss::Marks | Loss::RuleFile
            ) || self.to.is_some() && matches!(loss, Loss::Board | Loss::Position)
        };
        output::print(&output::encode(seed, &self.input.name(), matters)?)
    }

    /// Saves a run that stopped short beside the output, so that it can be resumed and cannot be
    /// mistaken for the result.
    fn keep_partial_result(&self, mut seed: Seed, failure: Failure) -> Failure {
        let (Some(path), Failure::Message(message)) = (&self.output, &failure) else {
            return failure;
        };
        if atomic::is_stream(path) {
            return failure;
        }
        let path =
            path.with_added_extension(format!("generation-{}.mc", seed.snapshot.generation()));
        seed.style = seed.style.converted(Format::Macrocell);
        let is_kept = seed.snapshot.generation().bits() > 0
            && !path.exists()
            && output::save_seed(&path, &seed).is_ok();
        if is_kept {
            Failure::Message(format!(
                "{message}; that generation is in {}",
                display_path(&path)
            ))
        } else {
            failure
        }
    }

    fn line_counts(&self, seed: &Seed) -> Result<Vec<LineCount>, Failure> {
        let rule = seed.snapshot.rule();
        let origin = seed.style.numbering_origin(rule);
        let board = rule.board().map(|board| board.rect().translated(&-&origin));
        let mut counts = Vec::new();
        for (kind, number) in [("row", &self.row), ("column", &self.column)] {
            let Some(number) = number.clone() else {
                continue;
            };
            let along = |cell: &petri::Point| {
                if kind == "row" {
                    cell.y.clone()
                } else {
                    cell.x.clone()
                }
            };
            if let Some(range) = board
                .as_ref()
                .map(|board| along(board.top_left())..=along(board.bottom_right()))
                .filter(|range| !range.contains(&number))
            {
                return Err(self.input.failure(format!(
                    "there is no {kind} {number}: the board's {kind}s go from {} to {}",
                    range.start(),
                    range.end()
                )));
            }
            let at = along(&origin) + &number;
            let pattern = seed.snapshot.live_cells();
            counts.push(LineCount {
                kind,
                number,
                live: if kind == "row" {
                    pattern.row_population(&at)
                } else {
                    pattern.column_population(&at)
                },
            });
        }
        Ok(counts)
    }

    /// Prints the counts. They go to standard error if standard output has a pattern that a program
    /// might read.
    fn print_counts(&self, seed: &Seed, counts: &[LineCount]) -> Result<(), Failure> {
        for LineCount { kind, number, live } in counts {
            let line = format!("Live cells in {kind} {number}: {live}");
            if self.output.is_some() || seed.style.format() == Format::Board {
                output::print_line(line)?
            } else {
                output::remark(&line)
            }
        }
        Ok(())
    }
}

fn summary(seed: &Seed, counts: &[LineCount]) -> serde_json::Value {
    let (snapshot, pattern) = (&seed.snapshot, seed.snapshot.pattern());
    let bounds = pattern.bounds().map(|bounds| {
        let (corner, width, height) = (bounds.top_left(), bounds.width(), bounds.height());
        json!({"x": corner.x.to_string(), "y": corner.y.to_string(), "width": width.to_string(), "height": height.to_string()})
    });
    let mut summary = json!({
        "generation": snapshot.generation().to_string(),
        "population": pattern.population().to_string(),
        "rule": snapshot.rule().to_string(),
        "bounds": bounds,
    });
    for count in counts {
        summary[count.kind] = count.live.to_string().into();
    }
    summary
}
