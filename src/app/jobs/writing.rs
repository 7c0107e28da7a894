//! The jobs that write: files, stamps and the clipboard's text.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use petri::{Control, Format, Options, Seed, Snapshot, Universe};

use crate::app::editor::{Content, Guard, Outcome, Receipt, Writing};
use crate::document::run_through;
use crate::grading;
use crate::storage::atomic;
use crate::storage::save::Save;
use crate::storage::user::{self, Fingerprint};
use crate::storage::wording::{display_name, plain_cause};

/// An X11 request holds a little under 16 MiB.
pub(super) const MAX_CLIPBOARD_BYTES: usize = 15 << 20;

/// Held from looking at a file to replacing it, so that two tabs cannot both find it unchanged.
static REPLACING: Mutex<()> = Mutex::new(());

/// What goes into a file. A pattern may take its rule file along.
enum Output {
    Pattern(Save),
    Bytes(Vec<u8>),
}

fn output_of(
    writing: &Writing,
    options: &Options,
    control: &Control,
) -> Result<Output, Box<dyn std::error::Error>> {
    Ok(Output::Bytes(match &writing.content {
        Content::Seed(seed, _) | Content::Generation(seed) | Content::Board(seed) => {
            return Ok(Output::Pattern(Save::for_file(seed, &writing.path)?));
        }
        Content::Png(picture) => picture.png()?,
        Content::Gif(picture) => picture.gif(options, control)?,
        Content::Grades(sheet) => grading::as_csv(&sheet.grades).into_bytes(),
        Content::Populations(samples) => {
            let row = |(generation, population): &_| format!("{generation},{population}\n");
            let rows: String = samples.iter().map(row).collect();
            format!("generation,population\n{rows}").into_bytes()
        }
    }))
}

pub fn replay(mut writing: Writing, options: Options, control: &Control) -> Outcome {
    if let Content::Seed(seed, revision) = &mut writing.content
        && let patches @ [.., last] = &revision.facts.patches[..]
    {
        let mut universe = Universe::with_options(seed.snapshot.clone(), options);
        if let Err(cause) = run_through(&mut universe, patches, &last.generation, control) {
            let name = display_name(&writing.path);
            return Outcome::failed(format!("{name} was not saved: {cause}."));
        }
        seed.snapshot = universe.snapshot();
    }
    Outcome::Replayed(writing)
}

pub fn write(writing: Writing, options: &Options, control: &Control) -> Outcome {
    let name = display_name(&writing.path);
    let not_saved = |cause: &str| Outcome::failed(format!("{name} was not saved: {cause}."));
    if let Some(found) = Fingerprint::of(&writing.path)
        && writing.guard == Guard::UpToDate(Some(found))
    {
        return Outcome::AlreadySaved(writing);
    }
    let output = match output_of(&writing, options, control) {
        Ok(_) if control.is_cancelled() => return not_saved("cancelled"),
        Ok(content) => content,
        Err(error) => return not_saved(&error.to_string()),
    };
    let _replacing = REPLACING.lock().unwrap_or_else(PoisonError::into_inner);
    let is_in_the_way = Fingerprint::of(&writing.path).is_some_and(|found| {
        writing.guard != Guard::Anything && writing.guard != Guard::Unchanged(Some(found))
    });
    if is_in_the_way {
        return Outcome::InTheWay(writing);
    }
    let written = match output {
        Output::Bytes(bytes) => atomic::write(&writing.path, &bytes).map(|()| Receipt::default()),
        Output::Pattern(save) => save.write(&writing.path).map(|()| Receipt {
            fingerprint: Fingerprint::of(&writing.path),
            notes: save.notes(),
            losses: save.losses,
        }),
    };
    match written {
        Ok(receipt) => Outcome::Written(writing, receipt),
        Err(error) => not_saved(&plain_cause(&error)),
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

pub fn copy(mut seed: Seed) -> Outcome {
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
        Some((bytes, _)) => Outcome::Copied {
            text: String::from_utf8_lossy(&bytes).into_owned(),
            is_pattern: true,
        },
        None => Outcome::Copied {
            text: remark,
            is_pattern: false,
        },
    }
}

pub fn save_stamp(folder: &Path, mut seed: Seed) -> Result<PathBuf, String> {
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
    let (_, format) = compact_bytes(seed.clone(), petri::internal::MAX_TEXT_BYTES / 8)
        .ok_or("it is too large")?;
    let path = user::unused_path(
        folder,
        if name.trim().is_empty() {
            "stamp"
        } else {
            name.trim()
        },
        format.extension(),
    );
    seed.style = seed.style.converted(format);
    let save = Save::for_file(&seed, &path).map_err(|error| error.to_string())?;
    std::fs::create_dir_all(folder)
        .and_then(|()| save.write(&path))
        .map(|()| path)
        .map_err(|error| plain_cause(&error))
}
