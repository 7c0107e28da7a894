//! Carrying out the editor's jobs. Each call blocks, so the shell gives it a thread.

use std::path::{Path, PathBuf};
use std::time::Duration;

use petri::{Analyst, Control, Format, Hints, Loss, Options, Seed, Snapshot, Universe};

use super::editor::{
    Content, Event, Guard, Intent, Job, Outcome, PasteSource, Thumbnail, Writing, births_and_deaths,
};
use crate::storage::open::{self, OpenError, display_path, plain_cause};
use crate::storage::recovery::{self, RecoveryError};
use crate::storage::user::{self, Fingerprint};
use crate::storage::{atomic, library};

const PATIENCE: Duration = Duration::from_secs(30);
const FORECAST_PATIENCE: Duration = Duration::from_millis(1500);
/// An X11 request holds a little under 16 MiB.
const MAX_CLIPBOARD_BYTES: usize = 15 << 20;

/// `clipboard` fetches the system clipboard's text, or the path of a copied file.
pub fn run(job: Job, control: &Control, clipboard: impl FnOnce() -> Option<String>) -> Outcome {
    let stopped = |error| Outcome::failed(format!("The analysis stopped: {error}."));
    match job {
        Job::Open(path, hints) => open_file(path, &hints, control),
        Job::Recover(slot) => recover(slot, control),
        Job::Write(writing) => write(writing, control),
        Job::Edit(document, edit) => edit
            .apply(*document, control)
            .map_or_else(Outcome::failed, |(document, remark)| {
                Outcome::Edited(Box::new(document), remark)
            }),
        Job::Copy(seed) => copy(seed),
        Job::Paste(PasteSource::Clipboard(own)) => match clipboard() {
            text if own.is_some() && (text.is_none() || text == own) => Outcome::PastedOwn,
            None => Outcome::failed("The clipboard holds no text."),
            Some(text) => copied_file(&text).map_or_else(
                || paste_text(text, &Hints::default(), control),
                |path| paste_file(&path, control),
            ),
        },
        Job::Paste(PasteSource::Text(text, hints)) => paste_text(text, &hints, control),
        Job::Paste(PasteSource::File(path)) => paste_file(&path, control),
        Job::Identify(cells, options) => Analyst::new(options, PATIENCE)
            .identify(&cells, control)
            .map_or_else(stopped, |identity| {
                let name = library::name_of(&cells, &identity);
                Outcome::Identified(identity, name)
            }),
        Job::Census(cells, options) => Analyst::new(options, PATIENCE)
            .census(&cells, control)
            .map_or_else(stopped, |census| {
                let names = census
                    .tallies
                    .iter()
                    .map(|tally| library::name_of_object(&tally.object, cells.rule()))
                    .collect();
                Outcome::Counted(census, names)
            }),
        Job::Forecast(cells, options) => Analyst::new(options, FORECAST_PATIENCE)
            .census(&cells, control)
            .map_or_else(stopped, Outcome::Forecast),
        Job::CountChanges(base, now, options) => count_changes(base, &now, options, control),
        Job::ListFolders(folders) => list(&folders),
        Job::Preview(path) => {
            let reading = open::open(&path, &Hints::default(), control)
                .map_err(|error| error.in_file(&name_of(&path)));
            Outcome::Previewed(
                path,
                reading.map(|reading| (Thumbnail::of(&reading.seed.snapshot), reading.summary)),
            )
        }
        Job::SaveStamp(folder, seed) => save_stamp(&folder, seed).map_or_else(
            |cause| Outcome::failed(format!("The stamp was not saved: {cause}.")),
            Outcome::StampSaved,
        ),
    }
}

fn name_of(path: &Path) -> String {
    display_path(path.file_name().map_or(path, Path::new))
}

fn open_file(path: PathBuf, hints: &Hints, control: &Control) -> Outcome {
    // Taken first, so that a change during the reading counts as a change.
    let fingerprint = Fingerprint::of(&path);
    match open::open(&path, hints, control) {
        Ok(reading) => {
            // Worked out here and cached, so that the window need not wait for it.
            reading.seed.snapshot.pattern().bounds();
            Outcome::Opened(path, reading, fingerprint)
        }
        Err(error) => Outcome::unreadable(&name_of(&path), &error, |hints| {
            Event::Intend(Intent::Open(path.clone(), hints))
        }),
    }
}

fn recover(slot: PathBuf, control: &Control) -> Outcome {
    match recovery::read(&slot) {
        Ok(work) => {
            let reading = work
                .file
                .as_ref()
                .and_then(|(path, _)| open::open(path, &Hints::default(), control).ok());
            Outcome::Recovered(slot, work, reading)
        }
        Err(error) => {
            let kept = if matches!(error, RecoveryError::Damaged) {
                user::set_aside(&slot).unwrap_or(slot)
            } else {
                slot
            };
            Outcome::failed(format!(
                "Unsaved work could not be brought back: {error}. It is kept as {}.",
                display_path(&kept)
            ))
        }
    }
}

fn bytes_of(
    content: &Content,
    control: &Control,
) -> Result<(Vec<u8>, Vec<Loss>), Box<dyn std::error::Error>> {
    Ok(match content {
        Content::Seed(seed, _) | Content::Generation(seed) | Content::Board(seed) => {
            seed.write()
                .map(|written| (written.bytes, written.losses))?
        }
        Content::Png(picture) => (picture.png()?, Vec::new()),
        Content::Gif(picture, options) => (picture.gif(options, control)?, Vec::new()),
        Content::Populations(samples) => {
            let rows: String = samples
                .iter()
                .map(|(generation, population)| format!("{generation},{population}\n"))
                .collect();
            (
                format!("generation,population\n{rows}").into_bytes(),
                Vec::new(),
            )
        }
    })
}

fn write(writing: Writing, control: &Control) -> Outcome {
    let not_saved = |cause: String| {
        Outcome::failed(format!(
            "{} was not saved: {cause}.",
            name_of(&writing.path)
        ))
    };
    let (bytes, losses) = match bytes_of(&writing.content, control) {
        Ok(_) if control.is_cancelled() => return not_saved("cancelled".to_owned()),
        Ok(content) => content,
        Err(error) => return not_saved(error.to_string()),
    };
    let is_in_the_way = Fingerprint::of(&writing.path).is_some_and(|found| {
        writing.guard != Guard::Anything && writing.guard != Guard::Unchanged(Some(found))
    });
    if is_in_the_way {
        return Outcome::InTheWay(writing);
    }
    match atomic::write(&writing.path, &bytes) {
        Ok(()) => Outcome::Written(writing.clone(), Fingerprint::of(&writing.path), losses),
        Err(error) => not_saved(plain_cause(&error)),
    }
}

/// RLE if that is modest, and otherwise macrocell.
fn compact_bytes(mut seed: Seed, limit: usize) -> Option<(Vec<u8>, Format)> {
    let may_be_flat = seed.snapshot.pattern().population() <= limit.into();
    [Format::Rle, Format::Macrocell]
        .into_iter()
        .skip(usize::from(!may_be_flat))
        .find_map(|format| {
            seed.style = seed.style.converted(format);
            seed.write()
                .ok()
                .map(|written| (written.bytes, format))
                .filter(|(bytes, _)| bytes.len() <= limit)
        })
}

fn copy(mut seed: Seed) -> Outcome {
    // Elsewhere, a position and a generation would only be in the way.
    let (pattern, rule) = (seed.snapshot.pattern(), seed.snapshot.rule());
    if let Some(bounds) = pattern.bounds().filter(|_| rule.board().is_none()) {
        seed.snapshot = Snapshot::new(pattern.translated(&-bounds.top_left()), rule.clone());
    }
    let remark = format!(
        "A pattern of {} cells was copied in Petri.",
        seed.snapshot.pattern().population()
    );
    match compact_bytes(seed, MAX_CLIPBOARD_BYTES) {
        Some((bytes, _)) => Outcome::Copied(String::from_utf8_lossy(&bytes).into_owned(), true),
        None => Outcome::Copied(remark, false),
    }
}

/// The file that a path or a `file:` address names, as a file manager copies it.
fn copied_file(text: &str) -> Option<PathBuf> {
    let line = text
        .lines()
        .map(str::trim)
        .find(|line| !matches!(*line, "" | "copy" | "cut" | "x-special/nautilus-clipboard"))?;
    let path = match line.strip_prefix("file://") {
        Some(address) => PathBuf::from(
            &*percent_encoding::percent_decode_str(address)
                .decode_utf8()
                .ok()?,
        ),
        None => PathBuf::from(line.trim_matches('"')),
    };
    (path.is_absolute() && path.is_file()).then_some(path)
}

fn paste_text(text: String, hints: &Hints, control: &Control) -> Outcome {
    match Seed::read_with(text.as_bytes(), hints, control) {
        Ok(reading) => Outcome::Pasted(reading, Some(text)),
        Err(error) => Outcome::unreadable("clipboard", &OpenError::from(error), |hints| {
            Event::PasteText(text.clone(), hints)
        }),
    }
}

fn paste_file(path: &Path, control: &Control) -> Outcome {
    open::open(path, &Hints::default(), control).map_or_else(
        |error| Outcome::failed(error.in_file(&name_of(path))),
        |reading| Outcome::Pasted(reading, None),
    )
}

fn count_changes(base: Snapshot, now: &Snapshot, options: Options, control: &Control) -> Outcome {
    let generations = now.generation() - 1 - base.generation();
    let mut universe = Universe::with_options(base, options);
    universe
        .advance(&generations, control)
        .map_or_else(Outcome::failed, |()| {
            let (births, deaths) = births_and_deaths(&universe.snapshot(), now);
            Outcome::Changes { births, deaths }
        })
}

/// The first folder is that of the stamps, which need not exist yet.
fn list(folders: &[PathBuf]) -> Outcome {
    let (mut files, mut complaints) = (Vec::new(), Vec::new());
    for (at, folder) in folders.iter().enumerate() {
        match user::pattern_files(folder) {
            Ok(found) => files.extend(found),
            Err(error) if at > 0 => complaints.push(format!(
                "The library folder {} cannot be read: {}.",
                display_path(folder),
                plain_cause(&error)
            )),
            Err(_) => {}
        }
    }
    Outcome::Listed(files, complaints)
}

fn save_stamp(folder: &Path, seed: Seed) -> Result<PathBuf, String> {
    const MAX_NAME: usize = 60;
    let name: String = seed
        .about
        .name
        .chars()
        .map(|c| {
            if c.is_alphanumeric() || c == ' ' {
                c
            } else {
                '-'
            }
        })
        .take(MAX_NAME)
        .collect();
    let (bytes, format) =
        compact_bytes(seed, petri::internal::MAX_TEXT_BYTES / 8).ok_or("it is too large")?;
    let path = user::unused_path(
        folder,
        if name.trim().is_empty() {
            "stamp"
        } else {
            name.trim()
        },
        format.extension(),
    );
    std::fs::create_dir_all(folder)
        .and_then(|()| atomic::write(&path, &bytes))
        .map(|()| path)
        .map_err(|error| plain_cause(&error))
}
