//! The calls that open and save patterns, and that find and list folders.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};

use petri::internal::RuleFile;
use petri::{Hints, Seed, Style};

use super::call::Api;
use super::interface::ask;
use super::rules::{set_rule, suit_algorithm};
use crate::script::array::CellArray;
use crate::script::fault::{Fault, Result};
use crate::script::session::Session;
use crate::script::value::{Ignored, Text};
use crate::script::{PathKind, Question, Reply, Tone};
use crate::storage::open;
use crate::storage::save::Save;
use crate::storage::wording::{display_path, plain_cause};
use crate::text::describe_losses;

const FORMATS: [&str; 4] = ["rle", "rle.gz", "mc", "mc.gz"];
const MOVABLE_FOLDERS: [&str; 3] = ["rules", "files", "download"];

pub fn add_to(api: &mut Api) {
    api.add("open", open_file);
    api.add("save", save);
    api.add("load", load);
    api.add(
        "store",
        |session, (array, name, _): (CellArray, Text, Ignored)| {
            let seed = Seed::new(session.snapshot(&array)?);
            let path = session.folder.join(&*name);
            write(session, &seed, &path)
        },
    );
    api.add("getinfo", |session, ()| {
        let about = &session.layers.peek().layer().content.about;
        let mut info = String::new();
        for (letter, text) in [
            ('N', &about.name),
            ('O', &about.author),
            ('C', &about.comments),
        ] {
            info.extend(text.lines().map(|line| format!("#{letter} {line}\n")));
        }
        Ok(info)
    });
    api.add("getpath", |session, ()| {
        let path = &session.layers.peek().layer().content.path;
        Ok(path.clone().unwrap_or_default())
    });
    api.add("getdir", folder);
    api.add("setdir", set_folder);
    api.add("getfiles", list);
    api.add(
        "opendialog",
        |session, (_, types, folder, name, _): DialogArguments| {
            let kind = match types.as_deref() {
                Some("dir") => PathKind::Folder,
                _ => PathKind::File,
            };
            choose_path(session, kind, folder, name)
        },
    );
    api.add(
        "savedialog",
        |session, (_, _, folder, name, _): DialogArguments| {
            choose_path(session, PathKind::Save, folder, name)
        },
    );
}

/// The arguments of a file dialog: a title, the types of file, a folder and a file name.
type DialogArguments = (
    Option<Text>,
    Option<Text>,
    Option<Text>,
    Option<Text>,
    Ignored,
);

/// Asks the user for a path. Returns an empty string if the user cancels.
fn choose_path(
    session: &mut Session,
    kind: PathKind,
    folder: Option<Text>,
    name: Option<Text>,
) -> Result<String> {
    let folder = session.folder.join(folder.unwrap_or_default().0);
    let suggestion = folder.join(name.unwrap_or_default().0);
    Ok(match ask(session, Question::Path { kind, suggestion })? {
        Reply::Yes(path) if kind == PathKind::Folder => as_folder(Path::new(&path)),
        Reply::Yes(path) => path,
        Reply::No | Reply::Cancel => String::new(),
    })
}

fn disk_fault(path: &Path, error: &io::Error) -> Fault {
    Fault::Refused(format!("{}: {}", display_path(path), plain_cause(error)))
}

/// Reads a pattern file, and tells the user of whatever was guessed or left out.
fn read(session: &mut Session, path: &Path, needs_rule: bool) -> Result<Seed> {
    let mut hints = Hints::default();
    hints.allows_missing_rule = !needs_rule;
    hints.rules = session.rule_folders();
    let name = display_path(path);
    let reading = open::open(path, &hints, session.abort.control())
        .map_err(|error| Fault::Refused(error.in_file(&name)))?;
    for note in &reading.notes {
        session.host.tell(Tone::Error, &format!("{name}: {note}"));
    }
    session.remember_rule(reading.seed.snapshot.rule());
    Ok(reading.seed)
}

/// Writes a pattern file, and tells the user of anything essential that the format cannot hold.
fn write(session: &mut Session, seed: &Seed, path: &Path) -> Result<()> {
    let name = display_path(path);
    let save = Save::for_file(seed, path);
    let save = save.map_err(|error| Fault::Refused(format!("{name}: {error}")))?;
    save.write(path).map_err(|error| disk_fault(path, &error))?;
    if let Some(losses) = describe_losses(seed.style.format(), &save.essential_losses()) {
        session.host.tell(Tone::Error, &format!("{name}: {losses}"));
    }
    Ok(())
}

fn file_name(path: &Path) -> String {
    display_path(path.file_name().map_or(path, Path::new))
}

fn open_file(session: &mut Session, (name, _): (Text, Ignored)) -> Result<()> {
    let path = session.folder.join(&*name);
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("rule") => open_rule(session, &path),
        _ => open_pattern(session, path),
    }
}

/// Changes to the file's rule, and keeps the cells.
fn open_rule(session: &mut Session, path: &Path) -> Result<()> {
    let bytes = open::any_bytes(path).map_err(|error| disk_fault(path, &error))?;
    let rule = RuleFile::from_text(&String::from_utf8_lossy(&bytes))
        .and_then(|file| file.rule())
        .map_err(|error| Fault::Refused(format!("{}: {error}", display_path(path))))?;
    session.remember_rule(&rule);
    set_rule(session, rule)
}

fn open_pattern(session: &mut Session, path: PathBuf) -> Result<()> {
    let seed = read(session, &path, true)?;
    suit_algorithm(session, seed.snapshot.rule())?;
    let layer = session.layers.layer_mut()?;
    layer.content.replace(seed.snapshot);
    layer.content.about = seed.about;
    layer.name = file_name(&path);
    layer.content.path = Some(path);
    session.fit()
}

fn save(session: &mut Session, (name, format, _): (Text, Text, Ignored)) -> Result<()> {
    if !FORMATS.contains(&&*format.to_lowercase()) {
        return Err(Fault::Unknown {
            kind: "format",
            name: format.0,
        });
    }
    let path = session.folder.join(&*name);
    let mut seed = session.layers.layer_mut()?.seed();
    seed.style = Style::default().for_file_name(&format!(".{}", format.0));
    write(session, &seed, &path)?;
    let layer = session.layers.layer_mut()?;
    layer.name = file_name(&path);
    layer.content.path = Some(path);
    Ok(())
}

/// Returns a file's cells, moved so that the top left corner of their bounding box is at 0, 0.
fn load(session: &mut Session, name: Text) -> Result<CellArray> {
    let path = session.folder.join(&*name);
    let snapshot = read(session, &path, false)?.snapshot;
    let bounds = snapshot.pattern().bounds();
    let corner = bounds.map(|bounds| bounds.top_left().clone());
    let cells = session.list(snapshot.pattern(), &corner.unwrap_or_default())?;
    Ok(CellArray {
        cells,
        has_states: snapshot.rule().states() > 2,
    })
}

/// Returns the path with a separator at its end, because scripts simply append file names to it.
fn as_folder(path: &Path) -> String {
    path.join("").to_string_lossy().into_owned()
}

/// Returns Golly's present name for a folder. Golly once had one folder for patterns and one for
/// scripts, and still accepts their names.
fn present_name(name: &str) -> &str {
    match name {
        "patterns" | "scripts" => "files",
        _ => name,
    }
}

fn folder(session: &mut Session, name: Text) -> Result<String> {
    let folders = &session.folders;
    let path: PathBuf = match present_name(&name) {
        name if let Some(moved) = session.moved_folders.get(name) => moved.clone(),
        "app" | "files" => folders.golly.as_ref().unwrap_or(&folders.data).clone(),
        "data" => folders.data.clone(),
        "rules" => folders.rules.clone(),
        "download" => folders.data.join("downloads"),
        "temp" => {
            let temporary = session.temporary.take().map_or_else(tempfile::tempdir, Ok);
            let temporary = temporary.map_err(|error| disk_fault(&std::env::temp_dir(), &error))?;
            session.temporary.insert(temporary).path().to_owned()
        }
        _ => {
            return Err(Fault::Unknown {
                kind: "folder",
                name: name.0,
            });
        }
    };
    fs::create_dir_all(&path).map_err(|error| disk_fault(&path, &error))?;
    Ok(as_folder(&path))
}

fn set_folder(session: &mut Session, (name, path): (Text, Text)) -> Result<()> {
    let known = MOVABLE_FOLDERS
        .into_iter()
        .find(|known| *known == present_name(&name));
    let known = known.ok_or(Fault::Unknown {
        kind: "movable folder",
        name: name.0,
    })?;
    let path = session.folder.join(&*path);
    fs::read_dir(&path).map_err(|error| disk_fault(&path, &error))?;
    session.moved_folders.insert(known, path);
    Ok(())
}

/// Lists a folder's files and then its subfolders, each sorted by name. Returns `None` if there is
/// no such folder.
fn list(session: &mut Session, name: Text) -> Result<Option<Vec<String>>> {
    let path = session.folder.join(&*name);
    let entries = match fs::read_dir(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        entries => entries.map_err(|error| disk_fault(&path, &error))?,
    };
    let mut names = Vec::new();
    for entry in entries.flatten() {
        let mut name = entry.file_name().to_string_lossy().into_owned();
        let is_folder = entry.path().is_dir();
        if is_folder {
            name.push(MAIN_SEPARATOR);
        }
        names.push((is_folder, name));
    }
    names.sort();
    Ok(Some(names.into_iter().map(|(_, name)| name).collect()))
}
