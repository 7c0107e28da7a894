//! Names objects after the files in the user's stamps and library folders.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use petri::internal::sanitize;
use petri::{Control, Hints, Identity, Object, Pattern, Point, Rule, Snapshot, State, Symmetry};

use super::settings::Settings;
use super::user::Places;
use super::{folders, open};
use crate::catalogue;

/// Larger files and patterns are whole machines, and are not worth reading for a name.
const MAX_FILE_BYTES: u64 = 64 << 10;
const MAX_CELLS: u32 = 10_000;
const MAX_FILES: usize = 20_000;
const MAX_NAME_CHARACTERS: usize = 80;

/// A plain rule and some cells, written in the same way whatever their place and orientation.
type Key = (String, Vec<(i64, i64, State)>);

/// The names in some folders. The files are read only when the first name is asked for.
pub struct OwnNames {
    folders: Vec<PathBuf>,
    control: Control,
    names: OnceCell<HashMap<Key, String>>,
}

impl OwnNames {
    /// Of two files with the same cells, the one in the earlier folder gives the name.
    pub fn in_folders(folders: Vec<PathBuf>, control: &Control) -> Self {
        Self {
            folders,
            control: control.clone(),
            names: OnceCell::new(),
        }
    }

    /// Takes the folders that the window's library shows. Settings that cannot be read are left for
    /// the window to report.
    pub fn of_this_user() -> Self {
        let places = Places::of_this_user();
        let stored = std::fs::read(&places.settings).ok();
        let settings = stored.and_then(|bytes| Settings::parse(&bytes));
        let added = settings.into_iter().flat_map(|own| own.library_folders);
        let folders = [places.stamps].into_iter().chain(added);
        Self::in_folders(folders.collect(), &Control::new())
    }

    /// Returns the built-in name of an identified pattern, or else the user's own.
    pub fn of(&self, snapshot: &Snapshot, identity: &Identity) -> Option<String> {
        let own = || catalogue::name_by(snapshot, identity, &self.lookup()?);
        (catalogue::name_of(snapshot, identity).map(str::to_owned)).or_else(own)
    }

    /// Does what [`of`](Self::of) does for an object of a census.
    pub fn of_object(&self, object: &Object, rule: &Rule) -> Option<String> {
        let own = || catalogue::object_name_by(object, rule, &self.lookup()?);
        (catalogue::name_of_object(object, rule).map(str::to_owned)).or_else(own)
    }

    /// Returns a function from cells to their name, unless the folders hold no names at all.
    fn lookup(&self) -> Option<impl Fn(&Pattern, &Rule) -> Option<String>> {
        let names = self.names.get_or_init(|| self.read());
        let lookup = |cells: &Pattern, rule: &Rule| names.get(&key(cells, rule)?).cloned();
        (!names.is_empty()).then_some(lookup)
    }

    fn read(&self) -> HashMap<Key, String> {
        let mut entries = Vec::new();
        for folder in &self.folders {
            // The library's panel reports a folder that cannot be read.
            let _ = folders::list(folder, "", &mut entries, &self.control);
        }
        let is_small = |path: &PathBuf| {
            (path.metadata()).is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)
        };
        let paths = entries.into_iter().map(|entry| entry.path);
        let paths = paths.take_while(|_| !self.control.is_cancelled());
        let mut names = HashMap::new();
        for path in paths.filter(is_small).take(MAX_FILES) {
            if let Ok(reading) = open::open(&path, &Hints::default(), &self.control)
                && let snapshot = &reading.seed.snapshot
                && let Some(key) = key(&snapshot.live_cells(), snapshot.rule())
            {
                let name = || name(&reading.seed.about.name, &path);
                names.entry(key).or_insert_with(name);
            }
        }
        names
    }
}

/// Returns the name that a file gives itself, or else the file's name without its extension.
fn name(given: &str, path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    // Many files give their own file name as their name.
    let is_useless = given.trim().is_empty() || path.file_name().is_some_and(|file| file == given);
    let name = if is_useless { &stem } else { given.trim() };
    sanitize(name).chars().take(MAX_NAME_CHARACTERS).collect()
}

fn key(cells: &Pattern, rule: &Rule) -> Option<Key> {
    if cells.population() > MAX_CELLS.into() {
        return None;
    }
    let listed = cells.cells(cells.bounds()?.top_left())?;
    let turned = |symmetry: Symmetry| {
        let axis = |x, y| {
            let image = symmetry.apply(&Point::new(x, y));
            [image.x, image.y].map(|step| i64::try_from(step).expect("it is a step of one cell"))
        };
        let (east, south) = (axis(1, 0), axis(0, 1));
        let image = |&(x, y, state): &(i64, i64, State)| {
            (
                x * east[0] + y * south[0],
                x * east[1] + y * south[1],
                state,
            )
        };
        let mut cells: Vec<_> = listed.iter().map(image).collect();
        cells.sort_unstable();
        let (left, top, _) = cells[0];
        let moved = |(x, y, state)| (x - left, y - top, state);
        cells.into_iter().map(moved).collect::<Vec<_>>()
    };
    let rule = rule.plain().on(None);
    Some((
        rule.to_string(),
        Symmetry::ALL.map(turned).into_iter().min()?,
    ))
}
