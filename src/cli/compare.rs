//! `petri compare` grades answers against a seed, and prints a table, JSON or CSV.

use std::path::{Path, PathBuf};

use petri::BigInt;
use petri::internal::Grader;
use serde_json::json;

use super::input::Input;
use super::{Failure, output};
use crate::grading::{self, Grade};
use crate::storage::wording::display_path;
use crate::text::{grouped, parse_count};

const EXAMPLES: &str = "\
Examples:
  petri compare toad.txt mine.txt
  petri compare lab.txt answers/ -g 5
  petri compare lab.txt answers/ -g 5 --csv > marks.csv

The flags for reading apply only to FILE. Each answer is lined up with its board and numbering.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The answers to mark. A folder means every file in it and in its subfolders
    #[arg(required = true, value_name = "ANSWER")]
    answers: Vec<PathBuf>,
    /// How many generations after the start the answers should be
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
    let grades = output::with_progress("marking", |control| {
        let generations = arguments.generations.clone();
        let mut grader = Grader::new(seed.clone(), generations, input.options(), control)?;
        let grades = files
            .iter()
            .map(|path| grading::grade(path, display_path(path), &seed, &mut grader, control));
        grades.collect::<Result<Vec<Grade>, _>>()
    });
    let grades = grades.map_err(|error| input.failure(error))?;
    if arguments.json {
        return output::print_line(as_json(&grades));
    } else if arguments.csv {
        return output::print(grading::as_csv(&grades).as_bytes());
    }
    // A guess in reading a wrong answer may be the reason that it is wrong.
    for grade in grades.iter().filter(|grade| grade.verdict() == "wrong") {
        for note in &grade.notes {
            output::note(&grade.file, note);
        }
    }
    output::print(as_table(&grades).as_bytes())
}

/// Returns the file itself, or the answers in a folder.
fn files_at(path: &Path, seed: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    grading::answers_in(path, Some(seed))
        .map_err(|cause| Failure::Message(format!("{}: {cause}", display_path(path))))
}

fn as_json(grades: &[Grade]) -> serde_json::Value {
    let answer = |grade: &Grade| {
        let [wrong, missing, extra] = grade.wrong_missing_extra();
        json!({
            "file": grade.file,
            "verdict": grade.verdict(),
            "wrong_cells": wrong,
            "missing_cells": missing,
            "extra_cells": extra,
            "mistake": grade.mistake(),
            "error": grade.outcome.as_ref().err(),
            "notes": grade.notes,
        })
    };
    json!({"answers": grades.iter().map(answer).collect::<Vec<_>>()})
}

fn as_table(grades: &[Grade]) -> String {
    let names = grades.iter().map(|grade| grade.file.chars().count());
    let width = names.fold("answer".len(), usize::max);
    let line = |file: &str, verdict: &str, cells: &str, remark: &str| {
        let line = format!("{file:width$}  {verdict:10}  {cells:>11}  {remark}");
        line.trim_end().to_owned() + "\n"
    };
    let mut table = line("answer", "verdict", "wrong cells", "likely mistake");
    for grade in grades {
        let (cells, remark) = match &grade.outcome {
            Ok(comparison) => (grouped(&comparison.wrong_cells()), grade.mistake()),
            Err(cause) => (String::new(), Some(cause.clone())),
        };
        table += &line(
            &grade.file,
            grade.verdict(),
            &cells,
            &remark.unwrap_or_default(),
        );
    }
    if grades.len() > 1 {
        table += &format!("\n{}\n", grading::totals(grades));
    }
    table
}
