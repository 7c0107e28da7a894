//! `petri compare`

use std::path::{Path, PathBuf};

use petri::BigInt;
use petri::internal::Marker;
use serde_json::json;

use super::input::Input;
use super::{Failure, output};
use crate::grading::{self, Mark};
use crate::storage::wording::display_path;
use crate::text::{grouped, parse_count};

const EXAMPLES: &str = "\
Examples:
  petri compare toad.txt mine.txt
  petri compare lab.txt answers/ -g 5
  petri compare lab.txt answers/ -g 5 --csv > marks.csv

The flags for reading are for the seed. Answers are read in its terms.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The boards to mark; a folder stands for its files
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// How many generations after the seed the answers should be
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse_count)]
    generations: BigInt,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let input = &arguments.input;
    let seed = input.load()?;
    let mut files = Vec::new();
    for path in &arguments.answers {
        files.extend(files_at(path, input.path())?);
    }
    let marks = output::with_progress("marking", |control| {
        let generations = arguments.generations.clone();
        let mut marker = Marker::new(seed.clone(), generations, input.options(), control)?;
        let marks = files
            .iter()
            .map(|path| grading::mark(path, display_path(path), &seed, &mut marker, control));
        marks.collect::<Result<Vec<Mark>, _>>()
    });
    let marks = marks.map_err(|error| input.failure(error))?;
    if arguments.json {
        return output::print_line(as_json(&marks));
    } else if arguments.csv {
        return output::print(grading::as_csv(&marks).as_bytes());
    }
    // A guess in reading a wrong answer may be the reason that it is wrong.
    for mark in marks.iter().filter(|mark| mark.verdict() == "wrong") {
        for note in &mark.notes {
            output::note(&mark.file, note);
        }
    }
    output::print(as_table(&marks).as_bytes())
}

/// Returns the file itself, or the answers in a folder.
fn files_at(path: &Path, seed: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    grading::answers_in(path, Some(seed))
        .map_err(|cause| Failure::Message(format!("{}: {cause}", display_path(path))))
}

fn as_json(marks: &[Mark]) -> serde_json::Value {
    let answer = |mark: &Mark| {
        let [wrong, missing, extra] = mark.wrong_missing_extra();
        json!({
            "file": mark.file,
            "verdict": mark.verdict(),
            "wrong_cells": wrong,
            "missing_cells": missing,
            "extra_cells": extra,
            "mistake": mark.mistake(),
            "error": mark.outcome.as_ref().err(),
            "notes": mark.notes,
        })
    };
    json!({"answers": marks.iter().map(answer).collect::<Vec<_>>()})
}

fn as_table(marks: &[Mark]) -> String {
    let names = marks.iter().map(|mark| mark.file.chars().count());
    let width = names.fold("answer".len(), usize::max);
    let line = |file: &str, verdict: &str, cells: &str, remark: &str| {
        let line = format!("{file:width$}  {verdict:10}  {cells:>11}  {remark}");
        line.trim_end().to_owned() + "\n"
    };
    let mut table = line("answer", "verdict", "wrong cells", "likely mistake");
    for mark in marks {
        let (cells, remark) = match &mark.outcome {
            Ok(comparison) => (grouped(&comparison.wrong_cells()), mark.mistake()),
            Err(cause) => (String::new(), Some(cause.clone())),
        };
        table += &line(
            &mark.file,
            mark.verdict(),
            &cells,
            &remark.unwrap_or_default(),
        );
    }
    if marks.len() > 1 {
        table += &format!("\n{}\n", grading::totals(marks));
    }
    table
}
