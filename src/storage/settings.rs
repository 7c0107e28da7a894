//! Preferences and recent files, as versioned JSON.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::open::{display_path, plain_cause};
use super::{atomic, user};

const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Colours {
    #[default]
    Plain,
    Age,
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

/// A field that a file lacks takes its default, so adding one needs no new version.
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
    pub has_been_welcomed: bool,
    /// The file that was open at the end, to open again.
    pub last_file: Option<PathBuf>,
    pub recent_files: Vec<PathBuf>,
    pub library_folders: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            is_light: false,
            shows_grid_lines: true,
            shows_side_panel: true,
            colours: Colours::Plain,
            interface_scale: 1.0,
            engine: Engine::Automatic,
            max_memory_mib: None,
            pauses_when_settled: false,
            has_been_welcomed: false,
            last_file: None,
            recent_files: Vec::new(),
            library_folders: Vec::new(),
        }
    }
}

impl Settings {
    pub const SCALES: std::ops::RangeInclusive<f32> = 0.7..=2.5;

    /// The settings, and what to tell the user if they could not be read.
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
            Ok(bytes) => serde_json::from_slice::<Self>(&bytes).ok(),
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
                        "The settings could not be read, so the defaults are in use. The old file is kept as {}.",
                        display_path(&aside)
                    )),
                )
            }
        }
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        // JSON cannot hold a path that is not Unicode.
        let mut storable = self.clone();
        storable.last_file.take_if(|path| path.to_str().is_none());
        storable.recent_files.retain(|path| path.to_str().is_some());
        storable
            .library_folders
            .retain(|path| path.to_str().is_some());
        path.parent().map(std::fs::create_dir_all).transpose()?;
        atomic::write(path, &serde_json::to_vec_pretty(&storable)?)
    }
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
        settings.save(&path).unwrap();
        assert_eq!(Settings::load(&path), (settings, None));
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
