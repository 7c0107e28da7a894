//! Hints let a caller settle what a file leaves open, or override what it says.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use crate::rule::{Board, Rule, RuleSet};

/// What the two numbers of a pair mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairOrder {
    /// The row comes first, and then the column.
    RowColumn,
    /// The x coordinate comes first, and then y.
    XY,
}

/// The layout of a text, as the caller states it so that the reader need not guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each line is a row, and each character a cell.
    Characters,
    /// Each line is a row, and each word or field a cell.
    Words,
    /// The numbers on each line are pairs.
    List,
}

/// The caller's decisions on what a file leaves open, and its overrides of what the file says. The
/// default has none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hints {
    /// A rule that replaces the file's own. A grid or a list keeps its board, unless this rule has
    /// one.
    pub rule: Option<Rule>,
    /// A board that replaces the file's own. `Some(None)` is the unbounded plane.
    pub board: Option<Option<Board>>,
    /// Whether to make the board a torus, wherever the board comes from.
    pub wraps: bool,
    /// The order of the two numbers in each pair of a list.
    pub order: Option<PairOrder>,
    /// Whether a list numbers its first row and column 1, and not 0.
    pub counts_from_one: Option<bool>,
    /// Whether a list's first pair is a cell, however much it looks like a size.
    pub has_no_size: bool,
    /// The symbol of a live cell in a grid.
    pub alive: Option<String>,
    /// Whether to keep the marks of History, Super and Investigator, as is the default. Otherwise
    /// such a file gives only its live cells, under the plain rule.
    pub keeps_marks: bool,
    /// The places where rule files are looked for.
    #[doc(hidden)]
    pub rules: RuleSet,
    /// Whether to open a pattern whose rule file is not found. Its rule then cannot run.
    #[doc(hidden)]
    pub allows_missing_rule: bool,
    /// The name of the pattern to read from a zip.
    #[doc(hidden)]
    pub member: Option<String>,
    /// The only lines to read, counted from 1.
    #[doc(hidden)]
    pub lines: Option<RangeInclusive<usize>>,
    /// The layout of the text. If it is given, nothing is guessed.
    #[doc(hidden)]
    pub shape: Option<Shape>,
    /// The only characters of each line to read, counted from 1. It applies only along with a
    /// `shape`.
    #[doc(hidden)]
    pub characters: Option<RangeInclusive<usize>>,
    /// The side of a cell in a picture, in pixels.
    #[doc(hidden)]
    pub cell_pixels: Option<NonZeroUsize>,
    /// The width and height that a grid is expected to have. Unlike a board, it bounds nothing.
    pub(super) frame: Option<[u64; 2]>,
}

impl Default for Hints {
    fn default() -> Self {
        Self {
            rule: None,
            board: None,
            wraps: false,
            order: None,
            counts_from_one: None,
            has_no_size: false,
            alive: None,
            keeps_marks: true,
            rules: RuleSet::default(),
            allows_missing_rule: false,
            member: None,
            lines: None,
            shape: None,
            characters: None,
            cell_pixels: None,
            frame: None,
        }
    }
}
