//! The [`UserLibrary`] lists the user's saved stamps and added folders, and keeps thumbnails of
//! their files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::outbox::Outbox;
use crate::app::jobs::{FileThumbnail, JobKind, ListFoldersJob, ThumbnailJob};
use crate::storage::folders::Entry;

const THUMBNAILS_AT_ONCE: usize = 3;
/// Past this many, the thumbnails are dropped, and those in view are read again.
const MAX_THUMBNAILS: usize = 600;

pub struct UserLibrary {
    stamps_folder: PathBuf,
    gollys_folder: Option<PathBuf>,
    files: Vec<Entry>,
    /// The thumbnails that have been asked for. An entry is `None` while its file is being read.
    thumbnails: HashMap<PathBuf, Option<FileThumbnail>>,
    revision: u32,
    latest_stamp: Option<PathBuf>,
    /// The added folders from which `files` was listed, or `None` if the listing is out of date.
    listed_folders: Option<Vec<PathBuf>>,
}

impl UserLibrary {
    pub fn new(stamps_folder: PathBuf, gollys_folder: Option<PathBuf>) -> Self {
        Self {
            stamps_folder,
            gollys_folder,
            files: Vec::new(),
            thumbnails: HashMap::new(),
            revision: 0,
            latest_stamp: None,
            listed_folders: None,
        }
    }

    /// Returns the folders and files, in the order in which their tree is shown.
    pub fn files(&self) -> &[Entry] {
        &self.files
    }

    /// This number rises whenever the files or their thumbnails have to be looked at again.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn thumbnail(&self, path: &Path) -> Option<&FileThumbnail> {
        self.thumbnails.get(path)?.as_ref()
    }

    pub fn is_thumbnail_asked_for(&self, path: &Path) -> bool {
        self.thumbnails.contains_key(path)
    }

    /// Returns the folder of Golly's patterns, if Golly is installed.
    pub fn gollys_folder(&self) -> Option<&Path> {
        self.gollys_folder.as_deref()
    }

    pub fn stamps_folder(&self) -> &Path {
        &self.stamps_folder
    }

    pub fn ask_for_thumbnails(&mut self, paths: Vec<PathBuf>, out: &mut Outbox) {
        let tasks = out.tasks().iter();
        let busy = tasks.filter(|task| task.kind == JobKind::THUMBNAIL).count();
        let room = THUMBNAILS_AT_ONCE.saturating_sub(busy);
        if self.thumbnails.len() >= MAX_THUMBNAILS {
            self.forget_thumbnails();
        }
        for path in paths.into_iter().take(room) {
            self.thumbnails.insert(path.clone(), None);
            out.start_for_window(ThumbnailJob(path));
        }
    }

    pub fn take_thumbnail(&mut self, path: PathBuf, thumbnail: FileThumbnail) {
        self.thumbnails.insert(path, Some(thumbnail));
    }

    pub fn listed(&mut self, files: Vec<Entry>) {
        self.files = files;
        self.forget_thumbnails();
        self.revision += 1;
    }

    /// Drops the thumbnails that have been read, so that a file which has changed is pictured anew.
    pub fn forget_thumbnails(&mut self) {
        let count = self.thumbnails.len();
        self.thumbnails.retain(|_, thumbnail| thumbnail.is_none());
        self.revision += u32::from(self.thumbnails.len() < count);
    }

    /// Lists the folders again if Petri has just written a file into one of them.
    pub fn file_was_written(&mut self, path: &Path) {
        let added = self.listed_folders.iter().flatten();
        if added
            .chain([&self.stamps_folder])
            .any(|folder| path.starts_with(folder))
        {
            self.list_again();
        }
    }

    /// Returns the stamp that was saved last in this window.
    pub fn latest_stamp(&self) -> Option<&Path> {
        self.latest_stamp.as_deref()
    }

    pub fn stamp_was_saved(&mut self, path: PathBuf) {
        self.latest_stamp = Some(path);
    }

    pub fn list_again(&mut self) {
        self.listed_folders = None;
    }

    pub fn reconcile(&mut self, added_folders: &[PathBuf], out: &mut Outbox) {
        if self.listed_folders.as_deref() != Some(added_folders) {
            self.listed_folders = Some(added_folders.to_vec());
            let mut folders = vec![self.stamps_folder.clone()];
            folders.extend_from_slice(added_folders);
            out.start_for_window(ListFoldersJob {
                folders,
                gollys: self.gollys_folder.clone(),
            });
        }
    }
}
