//! Preferences and recent files, as versioned JSON.

mod version_1;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::wording::{display_path, plain_cause};
use super::{atomic, user};

const VERSION: u32 = 2;
const MAX_RECENT: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colours {
    Plain,
    Age,
    #[default]
    Trails,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Engine {
    #[default]
    Automatic,
    Tiles,
    Hashlife,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeyPreset {
    #[default]
    Petri,
    Golly,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keys {
    pub preset: KeyPreset,
    /// The user's changes to the preset. Each maps a key such as "Ctrl+G" to a command's stable
    /// name, or to `None` if the key was unbound.
    pub own: BTreeMap<String, Option<String>>,
}

impl Keys {
    /// Applies to these keys the changes that lead from `earlier` to `later`.
    fn take_changes(&mut self, earlier: &Self, later: &Self) {
        if later.preset != earlier.preset {
            self.preset = later.preset;
        }
        let is_dropped =
            |key: &String| earlier.own.contains_key(key) && !later.own.contains_key(key);
        self.own.retain(|key, _| !is_dropped(key));
        for (key, command) in &later.own {
            if earlier.own.get(key) != Some(command) {
                self.own.insert(key.clone(), command.clone());
            }
        }
    }
}

/// The stored settings. A field that a file lacks takes its default, so adding a field needs no new
/// version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub is_light: bool,
    pub shows_grid_lines: bool,
    pub shows_side_panel: bool,
    pub colours: Colours,
    pub interface_scale: f32,
    pub engine: Engine,
    pub max_memory_mib: Option<u32>,
    pub pauses_when_settled: bool,
    /// Whether floating cells show what will come of them.
    pub shows_outcomes: bool,
    pub has_been_welcomed: bool,
    /// Whether the Finds panel has ever been used. From then on its tab stays in the side panel, so
    /// that past searches can be reached.
    pub has_opened_finds: bool,
    /// Whether plain scrolling pans, and zooms only with Ctrl.
    pub scroll_pans: bool,
    pub keys: Keys,
    /// The window's width and height, in points.
    pub window_size: Option<[f32; 2]>,
    /// The files of the tabs that have no unsaved work, to open again.
    pub open_files: Vec<PathBuf>,
    /// The file of the visible tab.
    pub last_file: Option<PathBuf>,
    /// The file that each tab comes back from, which for unsaved work is its recovery file.
    pub tab_order: Vec<PathBuf>,
    /// The entry of `tab_order` that belongs to the visible tab.
    pub shown_tab: Option<PathBuf>,
    pub recent_files: Vec<PathBuf>,
    pub recent_scripts: Vec<PathBuf>,
    /// The program that runs Python scripts, if not the usual one.
    pub python: Option<PathBuf>,
    pub library_folders: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            is_light: false,
            shows_grid_lines: true,
            shows_side_panel: true,
            colours: Colours::default(),
            interface_scale: 1.0,
            engine: Engine::Automatic,
            max_memory_mib: None,
            pauses_when_settled: false,
            shows_outcomes: false,
            has_been_welcomed: false,
            has_opened_finds: false,
            scroll_pans: false,
            keys: Keys::default(),
            window_size: None,
            open_files: Vec::new(),
            last_file: None,
            tab_order: Vec::new(),
            shown_tab: None,
            recent_files: Vec::new(),
            recent_scripts: Vec::new(),
            python: None,
            library_folders: Vec::new(),
        }
    }
}

fn put_first(recent: &mut Vec<PathBuf>, path: &Path) {
    recent.retain(|known| known != path);
    recent.insert(0, path.to_owned());
    recent.truncate(MAX_RECENT);
}

impl Settings {
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.7..=2.5;

    /// Reads the settings. If that fails, returns the defaults and a message for the user.
    pub fn load(path: &Path) -> (Self, Option<String>) {
        let parsed = match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return (Self::default(), None);
            }
            Err(error) => {
                return (
                    Self::default(),
                    Some(format!("{}: {}", display_path(path), plain_cause(&error))),
                );
            }
            Ok(bytes) => Self::parse(&bytes),
        };
        let is_newer = parsed
            .as_ref()
            .is_some_and(|settings| settings.version > VERSION);
        let trouble = if is_newer {
            "are from a newer Petri"
        } else {
            "could not be read"
        };
        match parsed.filter(|settings| {
            settings.version <= VERSION && Self::SCALES.contains(&settings.interface_scale)
        }) {
            Some(settings) => (settings, None),
            None => {
                let aside = user::set_aside(path).unwrap_or_else(|_| path.to_owned());
                (
                    Self::default(),
                    Some(format!(
                        "The settings {trouble}, so the defaults are in use. The old file is kept as {}.",
                        display_path(&aside)
                    )),
                )
            }
        }
    }

    /// Reads the settings of this version or of an earlier one.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut settings: Self = serde_json::from_slice(bytes).ok()?;
        if settings.version == 1 {
            for name in settings.keys.own.values_mut().flatten() {
                *name = version_1::command_name(name);
            }
            settings.version = VERSION;
        }
        Some(settings)
    }

    /// Puts a file first among the recent ones.
    pub fn remember(&mut self, path: &Path) {
        put_first(&mut self.recent_files, path);
    }

    pub fn remember_script(&mut self, path: &Path) {
        put_first(&mut self.recent_scripts, path);
    }

    /// Stores what has changed since `earlier`, and keeps what other windows have stored meanwhile.
    pub fn store_changes(&self, earlier: &Self, path: &Path) -> io::Result<()> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let lock = std::fs::File::create(path.with_extension("lock"))?;
        atomic::lock(&lock);
        let bytes = std::fs::read(path).unwrap_or_default();
        let stored = Self::parse(&bytes).unwrap_or_else(|| earlier.storable());
        let merged = self.storable().merged(&earlier.storable(), stored)?;
        atomic::write(path, &serde_json::to_vec_pretty(&merged)?)
    }

    /// Returns a copy without the paths that are not Unicode, which JSON cannot hold.
    fn storable(&self) -> Self {
        let mut storable = self.clone();
        storable.last_file.take_if(|path| path.to_str().is_none());
        storable.shown_tab.take_if(|path| path.to_str().is_none());
        for paths in [
            &mut storable.tab_order,
            &mut storable.open_files,
            &mut storable.recent_files,
            &mut storable.recent_scripts,
            &mut storable.library_folders,
        ] {
            paths.retain(|path| path.to_str().is_some());
        }
        storable
    }

    /// Returns `stored` with the changes that lead from `earlier` to these settings.
    fn merged(&self, earlier: &Self, stored: Self) -> serde_json::Result<Self> {
        let before = serde_json::to_value(earlier)?;
        let after = serde_json::to_value(self)?;
        let mut fields = serde_json::to_value(&stored)?;
        for (name, value) in after.as_object().into_iter().flatten() {
            if before[name] != *value {
                fields[name] = value.clone();
            }
        }
        let mut merged: Self = serde_json::from_value(fields)?;

        merged.keys = stored.keys;
        merged.keys.take_changes(&earlier.keys, &self.keys);
        merged.recent_files = stored.recent_files;
        for path in used_since(&earlier.recent_files, &self.recent_files)
            .iter()
            .rev()
        {
            merged.remember(path);
        }
        merged.recent_scripts = stored.recent_scripts;
        for path in used_since(&earlier.recent_scripts, &self.recent_scripts)
            .iter()
            .rev()
        {
            merged.remember_script(path);
        }
        let (had, has) = (&earlier.library_folders, &self.library_folders);
        merged.library_folders = stored.library_folders;
        let folders = &mut merged.library_folders;
        folders.retain(|folder| has.contains(folder) || !had.contains(folder));
        for folder in has {
            if !had.contains(folder) && !folders.contains(folder) {
                folders.push(folder.clone());
            }
        }
        Ok(merged)
    }
}

/// Returns the files that have been used since a list of recent files was `earlier`. They are the
/// shortest start of the list that explains how it has changed.
fn used_since<'a>(earlier: &[PathBuf], now: &'a [PathBuf]) -> &'a [PathBuf] {
    let explains_the_rest = |count: &usize| {
        let (used, rest) = now.split_at(*count);
        let unused = earlier.iter().filter(|path| !used.contains(path));
        unused.take(rest.len()).eq(rest)
    };
    &now[..(0..now.len()).find(explains_the_rest).unwrap_or(now.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        std::fs::write(&path, include_str!("../../tests/stored/settings-1.json")).unwrap();
        let (settings, complaint) = Settings::load(&path);
        assert_eq!(complaint, None);
        assert!(settings.is_light && settings.pauses_when_settled && !settings.shows_grid_lines);
        assert_eq!(
            (settings.colours, settings.engine, settings.max_memory_mib),
            (Colours::Trails, Engine::Hashlife, Some(900))
        );
        assert_eq!(settings.recent_files, [PathBuf::from("gun.rle")]);
        settings.store_changes(&settings, &path).unwrap();
        assert_eq!(Settings::load(&path), (settings, None));
    }

    #[test]
    fn two_windows_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        let mut start = Settings::default();
        start.remember(Path::new("older"));
        start.remember(Path::new("old"));
        start.library_folders = vec!["gone".into()];

        let mut first = start.clone();
        first.is_light = true;
        first.keys.own.insert("G".into(), None);
        first.remember(Path::new("a"));
        first.remember_script(Path::new("a.lua"));
        first.library_folders = vec!["first".into()];
        first.store_changes(&start, &path).unwrap();
        let mut second = start.clone();
        second.shows_grid_lines = false;
        second.keys.own.insert("F9".into(), Some("step".into()));
        second.remember(Path::new("b"));
        second.remember_script(Path::new("b.lua"));
        second.remember(Path::new("older"));
        second.library_folders.push("second".into());
        second.store_changes(&start, &path).unwrap();

        let (both, _) = Settings::load(&path);
        assert!(both.is_light && !both.shows_grid_lines);
        assert!(both.keys.own.keys().eq(["F9", "G"]));
        assert_eq!(both.recent_files, ["older", "b", "a", "old"].map(Path::new));
        assert_eq!(both.recent_scripts, ["b.lua", "a.lua"].map(Path::new));
        assert_eq!(both.library_folders, ["first", "second"].map(Path::new));
    }

    #[test]
    fn a_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.json");
        std::fs::write(&path, "{\"is_light\": tr").unwrap();
        let (settings, complaint) = Settings::load(&path);
        assert_eq!(settings, Settings::default());
        assert!(complaint.unwrap().contains("settings.damaged"));
        assert_eq!(
            std::fs::read(folder.path().join("settings.damaged")).unwrap(),
            b"{\"is_light\": tr"
        );
    }
}
