//! These jobs serve the user's library: they list its folders, picture its files and save stamps.

use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use petri::{Hints, Seed};

use super::copying::compact_bytes;
use super::reading::{file, read};
use super::thumbnail::Thumbnail;
use super::writing::REPLACING;
use super::{Failure, JobKind, Link, Work};
use crate::storage::folders::{self, Entry};
use crate::storage::save::Save;
use crate::storage::user;
use crate::storage::wording::{display_name, display_path, plain_cause};

impl JobKind {
    pub const LISTING: Self = Self::named("listing");
    pub const THUMBNAIL: Self = Self::named("thumbnail").side_by_side();
}

/// Lists the patterns in the library's folders.
#[derive(Clone, Debug)]
pub struct ListFoldersJob {
    /// The folders to list. The first is the folder of stamps, which need not exist yet.
    pub folders: Vec<PathBuf>,
    /// Golly's collection, which is listed last.
    pub gollys: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// A sentence for each folder that could not be read.
    pub complaints: Vec<String>,
}

impl Work for ListFoldersJob {
    type Answer = Listing;

    fn kind(&self) -> JobKind {
        JobKind::LISTING
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, link: &Link<'_>) -> Result<Listing, Failure> {
        let (added, gollys, control) = (self.folders, self.gollys, link.control);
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
        Ok(Listing {
            entries,
            complaints,
        })
    }
}

/// Reads a file of the library, to picture it.
#[derive(Clone, Debug)]
pub struct ThumbnailJob(pub PathBuf);

/// A file's picture and summary, or the reason why it has none.
pub type FileThumbnail = Result<(Thumbnail, String), String>;

impl Work for ThumbnailJob {
    type Answer = (PathBuf, FileThumbnail);

    fn kind(&self) -> JobKind {
        JobKind::THUMBNAIL
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, link: &Link<'_>) -> Result<(PathBuf, FileThumbnail), Failure> {
        let (path, control) = (self.0, link.control);
        let thumbnail = match read(&file(path.clone()), &Hints::default(), control) {
            Ok(reading) => Ok((Thumbnail::of(&reading.seed.snapshot), reading.summary)),
            Err(error) => Err(error.in_file(&display_name(&path))),
        };
        Ok((path, thumbnail))
    }
}

/// Saves a stamp under a name that is not yet taken, and answers with its path.
#[derive(Clone, Debug)]
pub struct SaveStampJob {
    pub folder: PathBuf,
    pub seed: Seed,
}

impl Work for SaveStampJob {
    type Answer = PathBuf;

    fn kind(&self) -> JobKind {
        JobKind::SAVING
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, _: &Link<'_>) -> Result<PathBuf, Failure> {
        save_stamp(&self.folder, self.seed)
            .map_err(|cause| Failure::new(format!("The stamp was not saved: {cause}.")))
    }
}

fn save_stamp(folder: &Path, mut seed: Seed) -> Result<PathBuf, String> {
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
    let _replacing = REPLACING.lock().unwrap_or_else(PoisonError::into_inner);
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
