//! The classroom's jobs: comparing, marking, trying out a reading, and copying cells as text.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use petri::internal::{Grader, readable_text, sanitize};
use petri::{Analyst, Control, Format, Hints, Identity, Options, RunError, Seed};

use super::reading::copied_file;
use super::writing::MAX_CLIPBOARD_BYTES;
use crate::app::editor::{
    Candidate, CompareJob, Compared, CopyAs, Exercise, GradeJob, GradeSheet, Import, Input, Outcome,
};
use crate::grading;
use crate::storage::open::{self, OpenError};
use crate::storage::source::Source;
use crate::storage::wording::{display_name, display_path};

/// What "Open as" shows of a text.
const MAX_SHOWN_LINES: usize = 10_000;
const MAX_SHOWN_CHARACTERS: usize = 400;
const APGCODE_TIME_LIMIT: Duration = Duration::from_secs(10);
const NO_TEXT: &str = "The clipboard holds no text.";

pub fn compare(
    job: CompareJob,
    options: Options,
    control: &Control,
    clipboard: impl FnOnce() -> Option<String>,
) -> Outcome {
    let candidate = match job.candidate {
        Candidate::Clipboard => match clipboard() {
            Some(text) => copied_file(&text).map_or(Candidate::Text(text.into()), Candidate::File),
            None => return Outcome::failed(NO_TEXT),
        },
        other => other,
    };
    let Exercise { seed, generations } = job.exercise;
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
        Candidate::Clipboard => return Outcome::failed(NO_TEXT),
    };
    let (answer, notes) = match answer {
        Ok(answer) => answer,
        Err(error) => return Outcome::failed(error.in_file(&name)),
    };
    let graded = Grader::new(seed, generations, options, control)
        .and_then(|mut grader| grader.grade(&answer, control));
    let claimed = answer.snapshot.generation();
    match graded {
        Ok(comparison) => Outcome::Compared(Box::new(Compared {
            candidate,
            name,
            comparison,
            claimed: (claimed.bits() > 0).then(|| claimed.clone()),
            notes,
        })),
        Err(error) => Outcome::failed(format!("The comparison stopped: {error}.")),
    }
}

pub fn grade_folder(job: GradeJob, options: Options, control: &Control) -> Outcome {
    let files = match grading::answers_in(&job.folder, job.own_file.as_deref()) {
        Ok(files) => files,
        Err(cause) => return Outcome::failed(format!("{}: {cause}.", display_path(&job.folder))),
    };
    let Exercise { seed, generations } = job.exercise;
    let grades = Grader::new(seed.clone(), generations, options, control).and_then(|mut grader| {
        let grade = |path: &PathBuf| {
            if control.is_cancelled() {
                return Err(RunError::Cancelled);
            }
            let name = display_path(path.strip_prefix(&job.folder).unwrap_or(path));
            grading::grade(path, name, &seed, &mut grader, control)
        };
        files.iter().map(grade).collect()
    });
    match grades {
        Ok(grades) => Outcome::Graded(Arc::new(GradeSheet { files, grades })),
        Err(error) => Outcome::failed(format!("The marking stopped: {error}.")),
    }
}

pub fn import(
    input: Input,
    control: &Control,
    clipboard: impl FnOnce() -> Option<String>,
) -> Outcome {
    let (source, hints) = match input {
        Input::File(path, hints) => (Source::File(path, None), hints),
        Input::Text(text, hints) => (Source::Text(text), hints),
        Input::Clipboard => match clipboard() {
            Some(text) => (Source::Text(text.into()), Hints::default()),
            None => return Outcome::failed(NO_TEXT),
        },
    };
    let (name, bytes) = match &source {
        Source::File(path, _) => (display_name(path), open::bytes(path)),
        Source::Text(text) => ("the pasted text".to_owned(), Ok(text.as_bytes().to_vec())),
    };
    let bytes = match bytes {
        Ok(bytes) => bytes,
        Err(error) => return Outcome::failed(error.in_file(&name)),
    };
    let shown = |line: &str| {
        let start: String = line.chars().take(MAX_SHOWN_CHARACTERS).collect();
        sanitize(&start.replace('\t', "›"))
    };
    let lines = readable_text(&bytes, control)
        .map(|text| text.lines().take(MAX_SHOWN_LINES).map(shown).collect());
    let reading = Seed::read_with(&bytes, &super::rules::for_the_window(&hints), control);
    if let Ok(reading) = &reading {
        // Worked out here and cached, so that the window need not wait for it.
        reading.seed.snapshot.pattern().bounds();
    }
    Outcome::Imported(Box::new(Import {
        name,
        source,
        lines,
        hints,
        reading: reading.map_err(|error| (error.to_string(), error.line())),
    }))
}

pub fn copy_as(mut seed: Seed, form: CopyAs, options: Options, control: &Control) -> Outcome {
    let format = match form {
        CopyAs::Grid => Format::Grid,
        CopyAs::List => Format::Pairs,
        CopyAs::Rle => Format::Rle,
        CopyAs::Apgcode => return copy_apgcode(&seed, options, control),
    };
    seed.style = seed.style.converted(format);
    match seed.write() {
        Ok(written) if written.bytes.len() <= MAX_CLIPBOARD_BYTES => Outcome::CopiedText {
            text: String::from_utf8_lossy(&written.bytes).into_owned(),
            what: format.to_string(),
        },
        _ => Outcome::failed("That is too large to copy in this form."),
    }
}

fn copy_apgcode(seed: &Seed, options: Options, control: &Control) -> Outcome {
    let alone = seed.snapshot.with_rule(seed.snapshot.rule().on(None));
    match Analyst::new(options, APGCODE_TIME_LIMIT).identify(&alone, control) {
        Ok(Identity::Periodic(object)) if let Some(text) = object.apgcode.clone() => {
            Outcome::CopiedText {
                text,
                what: "apgcode".to_owned(),
            }
        }
        Ok(_) => Outcome::failed(
            "No apgcode was found. Only still lifes, oscillators and spaceships have one.",
        ),
        Err(error) => Outcome::failed(format!("The analysis stopped: {error}.")),
    }
}
