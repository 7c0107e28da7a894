//! These types record how one grid or list was typed: its symbols, its spacing and its first lines.
//! A file that is saved again keeps these habits.

use super::PairOrder;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct GridStyle {
    pub(super) alive: String,
    /// Whether the hints named the live symbol, which the file alone may not reveal.
    pub(super) is_alive_hinted: bool,
    pub(super) dead: String,
    pub(super) separator: String,
    pub(super) size: Option<SizeStyle>,
    pub(super) states_generation: bool,
}

impl GridStyle {
    pub(super) fn new(alive: &str, dead: &str, separator: &str) -> Self {
        Self {
            alive: alive.into(),
            dead: dead.into(),
            separator: separator.into(),
            is_alive_hinted: false,
            size: None,
            states_generation: false,
        }
    }

    pub(super) fn digits(separator: &str) -> Self {
        Self::new("1", "0", separator)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ListStyle {
    pub(super) head: Head,
    /// The line that names the columns.
    pub(super) names: Option<String>,
    pub(super) order: PairOrder,
    pub(super) separator: String,
    pub(super) has_brackets: bool,
}

impl ListStyle {
    /// Whether a size or a count stands above the pairs.
    pub(super) fn has_head(&self) -> bool {
        self.head != Head::Nothing
    }
}

/// What a list has above its pairs.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Head {
    Nothing,
    Size(SizeStyle),
    Count,
}

/// How a file gives its board's size.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SizeStyle {
    /// The text between the two numbers. It is a line break if each number has its own line.
    pub(super) separator: String,
    pub(super) is_width_first: bool,
}
