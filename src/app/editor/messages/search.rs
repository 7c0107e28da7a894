//! What passes between the editor and a soup search.

use std::ops::Range;

use petri::Seed;
use petri::internal::{Search, SoupSymmetry};

#[derive(Clone, Debug)]
pub enum SearchEvent {
    SetSymmetry(SoupSymmetry),
    /// Opens a find or a soup in a tab.
    Open(Box<Seed>),
}

#[derive(Clone, Debug)]
pub struct SearchJob {
    pub search: Search,
    pub soups: Vec<Range<u64>>,
}
