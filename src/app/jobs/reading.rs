//! The jobs that read: files, the clipboard, recovered work and the library's folders.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use petri::internal::RuleFile;
use petri::{Control, Hints, Reading};

use super::rules;
use crate::app::editor::{Input, Loaded, Outcome, Placing, Retry, RuleLook, Sighting, Thumbnail};
use crate::storage::folders;
use crate::storage::open::{self, OpenError};
use crate::storage::recovery::{self, RecoveryError};
use crate::storage::rule_file;
use crate::storage::source::Source;
use crate::storage::user::{self, Fingerprint};
use crate::storage::wording::{display_name, display_path, plain_cause};

/// A longer pasted text is not kept for reading again. It would go into every autosave.
const MAX_KEPT_TEXT: usize = 64 << 10;

/// `own_text` is what was last copied from this window.
pub fn load(
    input: Input,
    placing: Placing,
    own_text: Option<&str>,
    rules_folder: &Path,
    control: &Control,
    clipboard: impl FnOnce() -> Option<String>,
) -> Outcome {
    let (source, hints) = match input {
        Input::File(path, hints) => (file(path), hints),
        Input::Text(text, hints) => (Source::Text(text), hints),
        Input::Clipboard => match clipboard() {
            text if own_text.is_some() && (text.is_none() || text.as_deref() == own_text) => {
                return Outcome::OwnClipboard(placing);
            }
            None => return Outcome::failed("The clipboard holds no text."),
            Some(text) => match copied_file(&text) {
                Some(path) => (file(path), Hints::default()),
                None => (Source::Text(Arc::from(text)), Hints::default()),
            },
        },
    };
    if let Source::Text(text) = &source
        && RuleFile::is_start_of(text)
    {
        return rules::install(text, rules_folder);
    }
    if let Some(path) = source.path().filter(|path| rule_file::is_rule_file(path)) {
        return rules::open(path);
    }
    match read(&source, &hints, control) {
        Ok(reading) => {
            // Worked out here and cached, so that the window need not wait for it.
            reading.seed.snapshot.pattern().bounds();
            let is_long = matches!(&source, Source::Text(text) if text.len() > MAX_KEPT_TEXT);
            let loaded = Loaded {
                reading,
                hints,
                source: (!is_long).then_some(source),
            };
            Outcome::Loaded(loaded, placing)
        }
        Err(error) => refusal(&error, &source, &hints, placing),
    }
}

/// The fingerprint is taken first, so that a change during the reading counts as a change.
fn file(path: PathBuf) -> Source {
    let fingerprint = Fingerprint::of(&path);
    Source::File(path, fingerprint)
}

fn read(source: &Source, hints: &Hints, control: &Control) -> Result<Reading, OpenError> {
    let hints = rules::for_the_window(hints);
    let mut reading = match source {
        Source::File(path, _) => open::open(path, &hints, control)?,
        Source::Text(text) => open::read(text.as_bytes(), text.len(), &hints, control)?,
    };
    rules::explain_missing(&mut reading);
    Ok(reading)
}

/// With a button for each other way to read it.
fn refusal(error: &OpenError, source: &Source, hints: &Hints, placing: Placing) -> Outcome {
    let name = source.path().map_or("clipboard".to_owned(), display_name);
    if let (OpenError::Script, Some(path)) = (error, source.path()) {
        let news = format!(
            "{name} is a Lua script, not a pattern. A script can do whatever you can, so run only one that you trust."
        );
        let run = Retry::RunScript(path.to_owned());
        return Outcome::Failed(news, vec![("Run the script".to_owned(), run)]);
    }
    let mut retries = Vec::new();
    for other in error.alternatives() {
        let input = Input::rereading(source, other.hints.clone());
        let label = match other.hints.member {
            Some(_) => other.label.clone(),
            None => format!("Read with {}", other.label),
        };
        retries.push((label, Retry::Load(input, placing)));
    }
    if error
        .alternatives()
        .iter()
        .any(|other| other.hints.member != hints.member)
    {
        return Outcome::Several(name, retries);
    }
    if matches!(error, OpenError::Content(error) if error.is_about_text()) {
        let input = Input::rereading(source, hints.clone());
        retries.push(("Open as…".to_owned(), Retry::OpenAs(input)));
    }
    Outcome::Failed(error.in_file(&name), retries)
}

/// The file that a path or a `file:` address names, as a file manager copies it.
pub(super) fn copied_file(text: &str) -> Option<PathBuf> {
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

pub fn recover(slot: PathBuf, control: &Control) -> Outcome {
    let error = match recovery::read(&slot) {
        Ok(mut work) => {
            let source = work.source.as_ref();
            let reading = source.and_then(|source| read(source, &Hints::default(), control).ok());
            // Saving must not replace a file that cannot be read, such as a zip of several patterns.
            if reading.is_none() && source.and_then(Source::path).is_some_and(Path::exists) {
                work.source = None;
            }
            return Outcome::Recovered {
                slot,
                work,
                reading,
            };
        }
        Err(error) => error,
    };
    let is_damaged = matches!(error, RecoveryError::Damaged);
    let aside = is_damaged.then(|| user::set_aside(&slot).ok()).flatten();
    let kept = display_path(aside.as_ref().unwrap_or(&slot));
    Outcome::NotRecovered {
        slot,
        is_damaged,
        message: format!("Unsaved work could not be brought back: {error}. It is kept as {kept}."),
    }
}

pub fn thumbnail(path: PathBuf, control: &Control) -> Outcome {
    let thumbnail = match read(&file(path.clone()), &Hints::default(), control) {
        Ok(reading) => Ok((Thumbnail::of(&reading.seed.snapshot), reading.summary)),
        Err(error) => Err(error.in_file(&display_name(&path))),
    };
    Outcome::Thumbnail(path, thumbnail)
}

/// The first folder is that of the stamps, which need not exist yet. Golly's collection comes last.
pub fn list(added: &[PathBuf], gollys: Option<PathBuf>, control: &Control) -> Outcome {
    let (mut entries, mut complaints) = (Vec::new(), Vec::new());
    let gollys = gollys.filter(|folder| !added.contains(folder));
    for (at, folder) in added.iter().chain(&gollys).enumerate() {
        let title = match at {
            0 => "Your stamps".to_owned(),
            _ if at == added.len() => "Golly's collection".to_owned(),
            _ => display_name(folder),
        };
        if let Err(error) = folders::list(folder, &title, &mut entries, control)
            && at > 0
        {
            let (folder, cause) = (display_path(folder), plain_cause(&error));
            complaints.push(format!(
                "The library folder {folder} cannot be read: {cause}."
            ));
        }
    }
    Outcome::Listed(entries, complaints)
}

pub fn watch(files: Vec<Sighting>, mut looks: Vec<RuleLook>) -> Outcome {
    let change = |before: Sighting| {
        let now = Sighting {
            path: before.path.clone(),
            fingerprint: Fingerprint::of(&before.path),
        };
        (now != before).then_some([before, now])
    };
    looks.iter_mut().for_each(rules::look_at);
    Outcome::Watched(files.into_iter().filter_map(change).collect(), looks)
}
