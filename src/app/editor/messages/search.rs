//! What passes between the editor and a soup search.

use std::ops::Range;

use petri::Seed;
use petri::internal::{Search, SoupSymmetry};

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
}

#[derive(Clone, Debug)]
pub struct SearchJob {
    pub search: Search,
    pub soups: Vec<Range<u64>>,
}
