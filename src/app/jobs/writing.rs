//! The jobs that write: files, stamps and the clipboard's text.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use petri::{Control, Format, Loss, Options, Seed, Snapshot, Universe};

use crate::app::editor::{Content, Guard, Outcome, Writing};
use crate::document::run_through;
use crate::marking;
use crate::storage::atomic;
use crate::storage::user::{self, Fingerprint};
use crate::storage::wording::{display_name, plain_cause};

/// An X11 request holds a little under 16 MiB.
pub(super) const MAX_CLIPBOARD_BYTES: usize = 15 << 20;

/// Held from looking at a file to replacing it, so that two tabs cannot both find it unchanged.
static REPLACING: Mutex<()> = Mutex::new(());

fn bytes_of(
    content: &Content,
    options: &Options,
    control: &Control,
) -> Result<(Vec<u8>, Vec<Loss>), Box<dyn std::error::Error>> {
    Ok(match content {
        Content::Seed(seed, _) | Content::Generation(seed) | Content::Board(seed) => {
            seed.write()
                .map(|written| (written.bytes, written.losses))?
        }
        Content::Png(picture) => (picture.png()?, Vec::new()),
        Content::Gif(picture) => (picture.gif(options, control)?, Vec::new()),
        Content::Marks(sheet) => (marking::as_csv(&sheet.marks).into_bytes(), Vec::new()),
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
    let (bytes, losses) = match bytes_of(&writing.content, options, control) {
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
    match atomic::write(&writing.path, &bytes) {
        Ok(()) => {
            let fingerprint = Fingerprint::of(&writing.path);
            Outcome::Written(writing, fingerprint, losses)
        }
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

pub fn save_stamp(folder: &Path, seed: Seed) -> Result<PathBuf, String> {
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
