//! Reading the first format: one JSON object, with each edited generation whole.

use std::path::PathBuf;
use std::sync::Arc;

use petri::{About, Seed, Snapshot};
use serde::Deserialize;

use super::Work;
use crate::document::{Facts, Patch};
use crate::storage::source::Source;
use crate::storage::user::Fingerprint;

/// A recovery file of version 1, in which each pattern is macrocell text.
#[derive(Deserialize)]
struct Stored {
    name: String,
    author: String,
    comments: String,
    file: Option<PathBuf>,
    fingerprint: Option<Fingerprint>,
    /// The seed, then each later generation that was edited.
    edits: Vec<String>,
    /// The generation on screen, which is left out if it is the last of `edits`.
    now: Option<String>,
}

/// Reads a recovery file of version 1. Returns `None` if it is damaged.
pub(super) fn read(bytes: &[u8]) -> Option<Work> {
    let stored: Stored = serde_json::from_slice(bytes).ok()?;
    let snapshot = |text: &String| Some(Seed::read(text.as_bytes()).ok()?.seed.snapshot);
    let edits: Vec<Snapshot> = stored.edits.iter().map(snapshot).collect::<Option<_>>()?;
    let now = match &stored.now {
        Some(text) => snapshot(text)?,
        None => edits.last()?.clone(),
    };
    let (seed, later) = edits.split_first()?;
    let mut about = About::default();
    about.name = stored.name;
    about.author = stored.author;
    about.comments = stored.comments;
    Some(Work {
        camera: None,
        typed_grid: None,
        facts: Facts {
            seed: seed.clone(),
            patches: later.iter().map(Patch::replacing).map(Arc::new).collect(),
        },
        now,
        about,
        source: stored
            .file
            .map(|path| Source::File(path, stored.fingerprint)),
    })
}
