//! What a caller may say about a file that leaves a choice open.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use crate::rule::{Board, Rule, RuleSet};

/// What the two numbers of a pair mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PairOrder {
    /// Row, then column.
    RowColumn,
    /// x, then y.
    XY,
}

/// How to take a text with no guessing at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each line is a row, and each character a cell.
    Characters,
    /// Each line is a row, and each word or field a cell.
    Words,
    /// The numbers on each line are pairs.
    List,
}

/// Decides what a file leaves open, or overrides what it says. By default it does neither.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hints {
    /// Replaces the file's rule. A classroom file keeps its board, unless the rule has one.
    pub rule: Option<Rule>,
    /// Replaces the board: `Some(None)` is the unbounded plane.
    pub board: Option<Option<Board>>,
    /// Makes the board, wherever it comes from, a torus.
    pub wraps: bool,
    /// For a list.
    pub order: Option<PairOrder>,
    /// For a list: whether the first row and column are 1 and not 0.
    pub counts_from_one: Option<bool>,
    /// For a list: its first pair is a cell, however much it looks like a size.
    pub has_no_size: bool,
    /// For a grid: the symbol of a live cell.
    pub alive: Option<String>,
    /// Keeps the marks of History, Super and Investigator, as it does by default. Without it, such
    /// a file gives only its live cells, under the plain rule.
    pub keeps_marks: bool,
    /// Where rule files are looked for.
    #[doc(hidden)]
    pub rules: RuleSet,
    /// Opens a pattern whose rule file is not found, under a rule that cannot run.
    #[doc(hidden)]
    pub allows_missing_rule: bool,
    /// For a zip: the pattern to read.
    #[doc(hidden)]
    pub member: Option<String>,
    /// The only lines to read, counted from 1.
    #[doc(hidden)]
    pub lines: Option<RangeInclusive<usize>>,
    #[doc(hidden)]
    pub shape: Option<Shape>,
    /// With a `shape`: the only characters of each line to read, counted from 1.
    #[doc(hidden)]
    pub characters: Option<RangeInclusive<usize>>,
    /// For a picture: the side of a cell.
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
