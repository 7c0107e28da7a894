//! `petri compare`

use std::path::{Path, PathBuf};

use petri::internal::{Comparison, Marker};
use petri::{BigInt, Control, Seed};
use serde_json::json;

use super::input::Input;
use super::{Failure, output};
use crate::storage::open::{self, OpenError};
use crate::storage::wording::{display_path, plain_cause};
use crate::text::{counted, grouped, parse_count};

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

struct Mark {
    file: String,
    /// Or why the file cannot be read.
    outcome: Result<Comparison, String>,
    notes: Vec<String>,
}

impl Mark {
    fn verdict(&self) -> &'static str {
        match &self.outcome {
            Ok(comparison) if comparison.is_right() => "right",
            Ok(_) => "wrong",
            Err(_) => "unreadable",
        }
    }

    fn figure(&self, of: impl Fn(&Comparison) -> BigInt) -> Option<String> {
        let comparison = self.outcome.as_ref().ok()?;
        Some(of(comparison).to_string())
    }

    fn wrong_missing_extra(&self) -> [Option<String>; 3] {
        [
            self.figure(Comparison::wrong_cells),
            self.figure(|comparison| comparison.missing.population()),
            self.figure(|comparison| comparison.extra.population()),
        ]
    }

    fn mistake(&self) -> Option<String> {
        Some(self.outcome.as_ref().ok()?.mistake?.to_string())
    }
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
            .map(|path| mark(path, &seed, &mut marker, control));
        marks.collect::<Result<Vec<Mark>, _>>()
    });
    let marks = marks.map_err(|error| input.failure(error))?;
    if arguments.json {
        return output::print_line(as_json(&marks));
    } else if arguments.csv {
        return output::print(as_csv(&marks).as_bytes());
    }
    // A guess in reading a wrong answer may be the reason that it is wrong.
    for mark in marks.iter().filter(|mark| mark.verdict() == "wrong") {
        for note in &mark.notes {
            output::note(&mark.file, note);
        }
    }
    output::print(as_table(&marks).as_bytes())
}

/// The file itself, or those in the folder and below it, by name. Hidden files and the seed are
/// left out.
fn files_at(path: &Path, seed: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let failure = |cause: String| Failure::Message(format!("{}: {cause}", display_path(path)));
    let seed = seed.canonicalize().ok();
    let (mut folders, mut files) = (vec![path.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let entries = folder
            .read_dir()
            .and_then(Iterator::collect::<Result<Vec<_>, _>>);
        for entry in entries.map_err(|error| failure(plain_cause(&error)))? {
            let path = entry.path();
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file() && path.canonicalize().ok() != seed {
                files.push(path);
            }
        }
    }
    if files.is_empty() {
        return Err(failure("this folder has no answers in it".to_owned()));
    }
    files.sort();
    Ok(files)
}

fn mark(
    path: &Path,
    seed: &Seed,
    marker: &mut Marker,
    control: &Control,
) -> Result<Mark, petri::RunError> {
    let generation = marker.right().generation();
    let reading =
        open::bytes(path).and_then(|bytes| Ok(seed.read_answer(&bytes, generation, control)?));
    let (outcome, notes) = match reading {
        Ok(reading) => (Ok(marker.mark(&reading.seed, control)?), reading.notes),
        Err(OpenError::Content(error)) if let Some(line) = error.line() => {
            (Err(format!("line {line}: {error}")), Vec::new())
        }
        Err(error) => (Err(error.to_string()), Vec::new()),
    };
    Ok(Mark {
        file: display_path(path),
        outcome,
        notes,
    })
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

/// Quoted where needed, and never the start of a formula.
fn csv_field(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

fn as_csv(marks: &[Mark]) -> String {
    let mut csv = "file,verdict,wrong_cells,missing_cells,extra_cells,mistake,notes\n".to_owned();
    for mark in marks {
        let remarks = mark
            .outcome
            .as_ref()
            .err()
            .cloned()
            .unwrap_or(mark.notes.join("; "));
        let mut fields = vec![Some(mark.file.clone()), Some(mark.verdict().to_owned())];
        fields.extend(mark.wrong_missing_extra());
        fields.extend([mark.mistake(), Some(remarks)]);
        let fields = fields
            .iter()
            .map(|field| csv_field(field.as_deref().unwrap_or("")));
        csv += &(fields.collect::<Vec<_>>().join(",") + "\n");
    }
    csv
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
    let totals = ["right", "wrong", "unreadable"].map(|verdict| {
        let count = marks
            .iter()
            .filter(|mark| mark.verdict() == verdict)
            .count();
        format!("{count} {verdict}")
    });
    if marks.len() > 1 {
        table += &format!(
            "\n{}: {}\n",
            counted(marks.len(), "answer"),
            totals.join(", ")
        );
    }
    table
}
