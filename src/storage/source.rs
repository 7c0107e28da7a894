//! Where a document's cells were read from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::user::Fingerprint;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A file, with its fingerprint from when Petri last read or wrote it.
    File(PathBuf, Option<Fingerprint>),
    /// Text that was pasted.
    Text(Arc<str>),
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path, _) => Some(path),
            Self::Text(_) => None,
        }
    }
}
