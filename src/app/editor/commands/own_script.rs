//! A script in the user's scripts folder, as a command names it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// In the settings, a script's command has this before its file name.
const ID_PREFIX: &str = "script:";

/// The file name of one of the user's scripts. Commands are copied freely and have static labels,
/// so each name is stored once and kept until the program ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OwnScript(&'static str);

impl OwnScript {
    pub fn named(name: &str) -> Self {
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = names.get(name).copied();
        let kept = kept.unwrap_or_else(|| name.to_owned().leak());
        names.insert(kept);
        Self(kept)
    }

    /// Returns the script that has this stable name. A name that leads out of the folder has none.
    pub fn with_id(id: &str) -> Option<Self> {
        let name = id.strip_prefix(ID_PREFIX)?;
        (Path::new(name).file_name()? == name).then(|| Self::named(name))
    }

    pub fn id(self) -> String {
        format!("{ID_PREFIX}{}", self.0)
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}
