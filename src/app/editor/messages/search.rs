//! What passes between the editor and its soup searches.

use std::path::PathBuf;

use petri::Seed;
use petri::internal::{Haul, Search, SoupSymmetry};

#[derive(Clone, Debug)]
pub enum SearchEvent {
    SetSymmetry(SoupSymmetry),
    /// Opens a find or a soup in a tab.
    Open(Box<Seed>),
    /// Opens a soup, and points out the find that it makes.
    OpenSoupOf {
        soup: Box<Seed>,
        apgcode: String,
        name: String,
    },
    /// Shows the list of past searches in place of the finds, or the finds again.
    ListPast(bool),
    /// Shows the finds of the past search that is kept in this file.
    ShowPast(PathBuf),
    /// Carries on with the search on show, whatever the visible tab's rule.
    CarryOn,
    /// Asks where to save the haul on show.
    SaveHaul,
}

/// A search, and all that it has found.
#[derive(Clone, Debug)]
pub struct Finds {
    pub search: Search,
    pub haul: Haul,
}

/// One line of the list of past searches.
#[derive(Clone, Debug)]
pub struct PastSearch {
    pub path: PathBuf,
    pub rule: String,
    pub symmetry: SoupSymmetry,
    pub soups: u64,
    /// How many kinds of object it has found, and how many of those are spaceships.
    pub kinds: usize,
    pub ships: usize,
}

#[derive(Clone, Debug)]
pub enum SearchJob {
    /// Adds so many soups to the finds, or to the haul that the folder keeps if that has more.
    Run {
        finds: Finds,
        soups: u64,
        folder: PathBuf,
    },
    /// Lists the hauls in a folder.
    List(PathBuf),
    Read(PathBuf),
    Save {
        haul: Haul,
        path: PathBuf,
        may_replace: bool,
    },
}

/// What a running search tells.
#[derive(Clone, Debug)]
pub enum SearchNews {
    /// It carries on from this kept haul.
    Resumed(Finds),
    /// More soups, and the seconds that they took.
    Found(Haul, f64),
    Warning(String),
}

#[derive(Clone, Debug)]
pub enum SearchOutcome {
    /// The finds came as news.
    Ended,
    Listed(Vec<PastSearch>),
    Read(Box<Finds>),
    Saved(PathBuf),
}
