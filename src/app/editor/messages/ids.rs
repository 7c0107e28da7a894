//! These ids name tabs and jobs in events and effects.

/// The id of one tab. An id is never used again, even after its tab has closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub(in crate::app::editor) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JobId(pub(in crate::app::editor) u64);
