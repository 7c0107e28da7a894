//! Grades a class's answers: finds their files, grades each one, and writes the results as CSV.

use std::io;
use std::path::{Path, PathBuf};

use petri::internal::{Comparison, Grader};
use petri::{BigInt, Control, RunError, Seed};

use crate::storage::open::{self, OpenError};
use crate::storage::wording::plain_cause;
use crate::text::counted;

/// One answer's result.
#[derive(Clone, Debug)]
pub struct Grade {
    /// The file's name, as it is to be shown.
    pub file: String,
    /// How the answer differs from the right one, or why the file cannot be read.
    pub outcome: Result<Comparison, String>,
    /// The generation that the answer's file states, if it states one.
    #[cfg_attr(
        not(feature = "gui"),
        expect(dead_code, reason = "only the window offers it")
    )]
    pub claimed: Option<BigInt>,
    pub notes: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("{}", plain_cause(.0))]
    Disk(#[from] io::Error),
    #[error("this folder has no answers in it")]
    Empty,
}

impl Grade {
    pub fn verdict(&self) -> &'static str {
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

    pub fn wrong_missing_extra(&self) -> [Option<String>; 3] {
        [
            self.figure(Comparison::wrong_cells),
            self.figure(|comparison| comparison.missing.population()),
            self.figure(|comparison| comparison.extra.population()),
        ]
    }

    pub fn mistake(&self) -> Option<String> {
        Some(self.outcome.as_ref().ok()?.mistake?.to_string())
    }
}

/// Returns the files in the folder and below it, by name. Hidden files and the seed are left out.
pub fn answers_in(folder: &Path, seed: Option<&Path>) -> Result<Vec<PathBuf>, FolderError> {
    let seed = seed.and_then(|seed| seed.canonicalize().ok());
    let (mut folders, mut files) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir()? {
            let entry = entry?;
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
        return Err(FolderError::Empty);
    }
    files.sort();
    Ok(files)
}

/// Grades the answer at `path`, which is to be shown under the name `file`.
pub fn grade(
    path: &Path,
    file: String,
    seed: &Seed,
    grader: &mut Grader,
    control: &Control,
) -> Result<Grade, RunError> {
    let generation = grader.right().generation();
    let reading =
        open::bytes(path).and_then(|bytes| Ok(seed.read_answer(&bytes, generation, control)?));
    let claimed = reading
        .as_ref()
        .ok()
        .map(|reading| reading.seed.snapshot.generation().clone());
    let (outcome, notes) = match reading {
        Ok(reading) => (Ok(grader.grade(&reading.seed, control)?), reading.notes),
        Err(OpenError::Content(error)) if let Some(line) = error.line() => {
            (Err(format!("line {line}: {error}")), Vec::new())
        }
        Err(error) => (Err(error.to_string()), Vec::new()),
    };
    Ok(Grade {
        file,
        outcome,
        claimed: claimed.filter(|generation| generation.bits() > 0),
        notes,
    })
}

/// Returns a summary such as "10 answers: 7 right, 2 wrong, 1 unreadable".
pub fn totals(grades: &[Grade]) -> String {
    let totals = ["right", "wrong", "unreadable"].map(|verdict| {
        let alike = grades.iter().filter(|grade| grade.verdict() == verdict);
        format!("{} {verdict}", alike.count())
    });
    format!("{}: {}", counted(grades.len(), "answer"), totals.join(", "))
}

/// Quotes the text where that is needed, and keeps a spreadsheet from taking it for a formula.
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

pub fn as_csv(grades: &[Grade]) -> String {
    let mut csv = "file,verdict,wrong_cells,missing_cells,extra_cells,mistake,notes\n".to_owned();
    for grade in grades {
        let remarks = grade
            .outcome
            .as_ref()
            .err()
            .cloned()
            .unwrap_or(grade.notes.join("; "));
        let mut fields = vec![Some(grade.file.clone()), Some(grade.verdict().to_owned())];
        fields.extend(grade.wrong_missing_extra());
        fields.extend([grade.mistake(), Some(remarks)]);
        let fields = fields
            .iter()
            .map(|field| csv_field(field.as_deref().unwrap_or("")));
        csv += &(fields.collect::<Vec<_>>().join(",") + "\n");
    }
    csv
}
