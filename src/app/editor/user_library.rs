//! The user's own library: saved stamps, and added folders.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use petri::internal::{Camera, Raster};
use petri::{Seed, Snapshot, Theme};

use super::{Editor, Job, JobKind, LibraryEvent, PasteSource, SidePanel};
use crate::storage::open::display_path;

const PREVIEWS_AT_ONCE: usize = 3;

/// A file's picture and summary, or why it has none.
pub type Preview = Result<(Thumbnail, String), String>;

pub struct UserLibrary {
    pub stamps_folder: PathBuf,
    /// Each with its name in lower case, to search.
    pub files: Vec<(PathBuf, String)>,
    /// `None` while the file is being read.
    pub previews: HashMap<PathBuf, Option<Preview>>,
    /// Raised whenever `files` is replaced.
    pub revision: u32,
}

impl UserLibrary {
    pub(super) fn new(stamps_folder: PathBuf) -> Self {
        Self {
            stamps_folder,
            files: Vec::new(),
            previews: HashMap::new(),
            revision: 0,
        }
    }
}

/// A pattern at a few dozen texels a side, as opacities.
#[derive(Clone, Debug)]
pub struct Thumbnail {
    pub size: [usize; 2],
    pub opacities: Vec<u8>,
}

impl Thumbnail {
    const SIDE: f64 = 40.0;

    pub fn of(snapshot: &Snapshot) -> Self {
        let Some(bounds) = snapshot.pattern().bounds() else {
            return Self {
                size: [1, 1],
                opacities: vec![0],
            };
        };
        let mut raster = Raster::default();
        raster.draw(
            snapshot,
            &bounds,
            Camera::framing(&bounds, [Self::SIDE; 2], 1.0).zoom(),
        );
        let mut all = vec![0; raster.size().iter().product()];
        raster.write_pixels(
            Theme::Dark,
            |colour| colour.map_or(0, |[_, green, _]| green),
            &mut all,
        );
        let width = raster.size()[0];
        let lit = || {
            all.iter()
                .enumerate()
                .filter(|(_, opacity)| **opacity != 0)
                .map(|(at, _)| [at % width, at / width])
        };
        let [columns, rows] = [0, 1].map(|axis| {
            lit().map(|at| at[axis]).min().unwrap_or(0)
                ..lit().map(|at| at[axis] + 1).max().unwrap_or(1)
        });
        Self {
            size: [columns.len(), rows.len()],
            opacities: rows
                .flat_map(|row| &all[row * width..][columns.clone()])
                .copied()
                .collect(),
        }
    }
}

impl Editor {
    pub(super) fn library_event(&mut self, event: LibraryEvent) {
        match event {
            LibraryEvent::Stamp(snapshot) => self.float(&snapshot, None, true),
            LibraryEvent::StampFile(path) => self.start(Job::Paste(PasteSource::File(path))),
            LibraryEvent::Preview(paths) => {
                let busy = self
                    .tasks
                    .iter()
                    .filter(|task| task.kind == JobKind::Preview)
                    .count();
                for path in paths
                    .into_iter()
                    .take(PREVIEWS_AT_ONCE.saturating_sub(busy))
                {
                    self.library.previews.insert(path.clone(), None);
                    self.start(Job::Preview(path));
                }
            }
            LibraryEvent::SaveStamp(name) => {
                let chosen = self.document.chosen();
                let mut seed = Seed::new(Snapshot::new(
                    chosen.pattern().clone(),
                    chosen.rule().on(None),
                ));
                seed.about.name = name;
                self.start(Job::SaveStamp(self.library.stamps_folder.clone(), seed));
            }
            LibraryEvent::RemoveFolder(folder) => {
                self.settings
                    .library_folders
                    .retain(|known| *known != folder);
                self.list_folders();
            }
        }
    }

    pub(super) fn add_folder(&mut self, folder: PathBuf) {
        if !self.settings.library_folders.contains(&folder) {
            self.settings.library_folders.push(folder);
        }
        self.show_tab(SidePanel::Library);
        self.list_folders();
    }

    pub(super) fn list_folders(&mut self) {
        self.start(Job::ListFolders(
            [self.library.stamps_folder.clone()]
                .into_iter()
                .chain(self.settings.library_folders.clone())
                .collect(),
        ));
    }

    pub(super) fn listed(&mut self, files: Vec<PathBuf>, complaints: Vec<String>) {
        let searchable = |path: PathBuf| {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            (path, name)
        };
        self.library.files = files.into_iter().map(searchable).collect();
        self.library.revision += 1;
        complaints
            .into_iter()
            .for_each(|complaint| self.warn(complaint));
    }

    pub(super) fn stamp_saved(&mut self, path: &Path) {
        self.inform(format!(
            "The stamp is in the library, as {}.",
            display_path(path)
        ));
        self.show_tab(SidePanel::Library);
        self.list_folders();
    }
}
