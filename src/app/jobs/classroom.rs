//! These jobs serve a class: they compare an answer, grade a folder, and try out a reading.

use std::path::PathBuf;
use std::sync::Arc;

use petri::internal::{Comparison, Grader, readable_text, sanitize};
use petri::{BigInt, Hints, Reading, RunError, Seed};

use super::input::{Input, NO_TEXT, copied_file};
use super::{Failure, JobKind, Link, Work};
use crate::grading::{self, Grade};
use crate::storage::open::{self, OpenError};
use crate::storage::source::Source;
use crate::storage::wording::{display_name, display_path};

/// "Open as" shows at most this many lines of a text, and this many characters of each line.
const MAX_SHOWN_LINES: usize = 10_000;
const MAX_SHOWN_CHARACTERS: usize = 400;

impl JobKind {
    pub const COMPARING: Self = Self::named("comparing").shown_as("Comparing");
    pub const GRADING: Self = Self::named("grading").shown_as("Marking");
    pub const IMPORTING: Self = Self::named("importing");
}

/// The task that answers are checked against. A right answer is `seed` after `generations`.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub seed: Seed,
    pub generations: BigInt,
}

#[derive(Clone, Debug)]
pub struct CompareJob {
    pub candidate: Candidate,
    pub exercise: Exercise,
}

/// What is compared with the board.
#[derive(Clone, Debug)]
pub enum Candidate {
    File(PathBuf),
    Clipboard,
    /// The text that the clipboard held when it was first compared.
    Text(Arc<str>),
    /// Another tab as an answer, given by its title and the generation that it shows.
    Tab(String, Box<Seed>),
}

#[derive(Clone, Debug)]
pub struct Compared {
    /// The candidate to use from now on. The clipboard has been replaced by what it held, so that a
    /// later copy does not change the comparison.
    pub candidate: Candidate,
    pub name: String,
    pub comparison: Comparison,
    /// The generation that the answer says it is, if it says.
    pub claimed: Option<BigInt>,
    pub notes: Vec<String>,
}

impl Work for CompareJob {
    type Answer = Compared;

    fn kind(&self) -> JobKind {
        JobKind::COMPARING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Compared, Failure> {
        let (options, control) = (link.options.clone(), link.control);
        let candidate = match self.candidate {
            Candidate::Clipboard => match (link.clipboard)() {
                Some(text) => {
                    copied_file(&text).map_or(Candidate::Text(text.into()), Candidate::File)
                }
                None => return Err(Failure::new(NO_TEXT)),
            },
            other => other,
        };
        let Exercise { seed, generations } = self.exercise;
        let generation = seed.snapshot.generation() + &generations;
        let read = |bytes: &[u8]| {
            let reading = seed.read_answer(bytes, &generation, control)?;
            Ok::<_, OpenError>((reading.seed, reading.notes))
        };
        let (name, answer) = match &candidate {
            Candidate::File(path) => (
                display_name(path),
                open::bytes(path).and_then(|bytes| read(&bytes)),
            ),
            Candidate::Text(text) => ("The pasted answer".to_owned(), read(text.as_bytes())),
            Candidate::Tab(title, seed) => (title.clone(), Ok(((**seed).clone(), Vec::new()))),
            Candidate::Clipboard => return Err(Failure::new(NO_TEXT)),
        };
        let (answer, notes) = match answer {
            Ok(answer) => answer,
            Err(error) => return Err(Failure::new(error.in_file(&name))),
        };
        let graded = Grader::new(seed, generations, options, control)
            .and_then(|mut grader| grader.grade(&answer, control));
        let claimed = answer.snapshot.generation();
        match graded {
            Ok(comparison) => Ok(Compared {
                candidate,
                name,
                comparison,
                claimed: (claimed.bits() > 0).then(|| claimed.clone()),
                notes,
            }),
            Err(error) => Err(Failure::new(format!("The comparison stopped: {error}."))),
        }
    }
}

#[derive(Clone, Debug)]
pub struct GradeJob {
    pub folder: PathBuf,
    /// The tab's own file, which is not graded even if it lies in the folder.
    pub own_file: Option<PathBuf>,
    pub exercise: Exercise,
}

/// The results of grading a folder. `grades` has one entry for each of `files`.
#[derive(Debug)]
pub struct GradeSheet {
    pub files: Vec<PathBuf>,
    pub grades: Vec<Grade>,
}

impl GradeSheet {
    /// Returns the generation that more than half of the answers say they are, if there is one.
    pub fn claimed_by_most(&self) -> Option<&BigInt> {
        let mut claims: Vec<&BigInt> = self
            .grades
            .iter()
            .flat_map(|grade| &grade.claimed)
            .collect();
        claims.sort();
        let commonest = claims
            .chunk_by(|a, b| a == b)
            .max_by_key(|alike| alike.len())?;
        (2 * commonest.len() > self.grades.len()).then_some(commonest[0])
    }
}

impl Work for GradeJob {
    type Answer = Arc<GradeSheet>;

    fn kind(&self) -> JobKind {
        JobKind::GRADING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Arc<GradeSheet>, Failure> {
        let (options, control) = (link.options.clone(), link.control);
        let files = match grading::answers_in(&self.folder, self.own_file.as_deref()) {
            Ok(files) => files,
            Err(cause) => {
                return Err(Failure::new(format!(
                    "{}: {cause}.",
                    display_path(&self.folder)
                )));
            }
        };
        let Exercise { seed, generations } = self.exercise;
        let grades =
            Grader::new(seed.clone(), generations, options, control).and_then(|mut grader| {
                let grade = |path: &PathBuf| {
                    if control.is_cancelled() {
                        return Err(RunError::Cancelled);
                    }
                    let name = display_path(path.strip_prefix(&self.folder).unwrap_or(path));
                    grading::grade(path, name, &seed, &mut grader, control)
                };
                files.iter().map(grade).collect()
            });
        match grades {
            Ok(grades) => Ok(Arc::new(GradeSheet { files, grades })),
            Err(error) => Err(Failure::new(format!("The marking stopped: {error}."))),
        }
    }
}

/// Reads a file or a text for "Open as", which shows the text beside the cells.
#[derive(Clone, Debug)]
pub struct ImportJob(pub Input);

/// A file or a text, and one reading of it.
#[derive(Clone, Debug)]
pub struct Import {
    pub name: String,
    pub source: Source,
    /// The start of each of the first lines, or `None` if the file is a picture.
    pub lines: Option<Arc<[String]>>,
    pub hints: Hints,
    /// The reading, or else the error's message and the line at fault.
    pub reading: Result<Reading, (String, Option<usize>)>,
}

impl Work for ImportJob {
    type Answer = Import;

    fn kind(&self) -> JobKind {
        JobKind::IMPORTING
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, link: &Link<'_>) -> Result<Import, Failure> {
        let (input, control) = (self.0, link.control);
        let (source, hints) = match input {
            Input::File(path, hints) => (Source::File(path, None), hints),
            Input::Text(text, hints) => (Source::Text(text), hints),
            Input::Clipboard => match (link.clipboard)() {
                Some(text) => (Source::Text(text.into()), Hints::default()),
                None => return Err(Failure::new(NO_TEXT)),
            },
        };
        let (name, bytes) = match &source {
            Source::File(path, _) => (display_name(path), open::bytes(path)),
            Source::Text(text) => ("the pasted text".to_owned(), Ok(text.as_bytes().to_vec())),
        };
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(error) => return Err(Failure::new(error.in_file(&name))),
        };
        let shown = |line: &str| {
            let start: String = line.chars().take(MAX_SHOWN_CHARACTERS).collect();
            sanitize(&start.replace('\t', "›"))
        };
        let lines = readable_text(&bytes, control)
            .map(|text| text.lines().take(MAX_SHOWN_LINES).map(shown).collect());
        let reading = Seed::read_with(&bytes, &super::rules::for_the_window(&hints), control);
        if let Ok(reading) = &reading {
            // The bounds are computed and cached here, so that the window need not wait for them.
            reading.seed.snapshot.pattern().bounds();
        }
        Ok(Import {
            name,
            source,
            lines,
            hints,
            reading: reading.map_err(|error| (error.to_string(), error.line())),
        })
    }
}
