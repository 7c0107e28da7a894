//! Keeping unsaved work on disk, so that it survives a quit, a crash or a kill.
//!
//! Each tab with unsaved work has a [`Slot`], which is a file in the recovery folder that its
//! window holds a lock for. `journal` is the file's format, and `version_1` reads the earlier one.

mod holder;
mod journal;
mod slot;
#[cfg(test)]
mod tests;
mod version_1;

use std::io;
use std::path::Path;

use petri::internal::Camera;
use petri::{About, Snapshot};
use serde::Deserialize;

use super::source::Source;
use crate::document::Facts;
pub use slot::Slot;

/// Everything that is kept of one document.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub facts: Facts,
    /// The generation on screen. It follows from the facts, but running it again might take hours.
    pub now: Snapshot,
    pub about: About,
    pub source: Option<Source>,
    pub camera: Option<Camera>,
    /// The rows and columns of a grid that was typed, and so has no file to give them.
    pub typed_grid: Option<petri::Rect>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecoveryError {
    #[error("{}", super::wording::plain_cause(.0))]
    Disk(#[from] io::Error),
    #[error("it is damaged")]
    Damaged,
    #[error("it was written by a later version of Petri")]
    Newer,
}

/// The field that the first JSON value has in every version of the format.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

pub fn read(path: &Path) -> Result<Work, RecoveryError> {
    let bytes = std::fs::read(path)?;
    let mut values = serde_json::Deserializer::from_slice(&bytes).into_iter::<Header>();
    let work = match values.next() {
        Some(Ok(Header { version: 1 })) => version_1::read(&bytes),
        Some(Ok(Header {
            version: journal::VERSION,
        })) => journal::read(&bytes),
        Some(Ok(Header { version })) if version > journal::VERSION => {
            return Err(RecoveryError::Newer);
        }
        _ => None,
    };
    work.filter(is_in_order).ok_or(RecoveryError::Damaged)
}

fn is_in_order(work: &Work) -> bool {
    let seed = work.facts.seed.generation();
    let edited = work.facts.patches.iter().map(|patch| &patch.generation);
    [seed].into_iter().chain(edited).is_sorted_by(|a, b| a < b) && work.now.generation() >= seed
}
