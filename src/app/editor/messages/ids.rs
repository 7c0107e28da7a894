//! The names of tabs and jobs.

/// Names one tab. No other is ever given the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(pub(in crate::app::editor) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JobId(pub(in crate::app::editor) u64);
