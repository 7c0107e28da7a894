//! The other readings of a file that a reader offers where it had to choose.
//!
//! A reader says what should change in the hints. Only this file knows how `petri run` spells each
//! change, which [`Alternative::flags`] promises to tell.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use super::{Hints, PairOrder, Shape};
use crate::quote::{sanitize, shell_words};
use crate::rule::{Board, Edges, Rule};

/// Another way to read the same file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// A few words that describe the reading, such as "x, y".
    pub label: String,
    /// The flags that ask `petri run` for this reading.
    pub flags: String,
    /// The hints that ask [`Seed::read_with`](crate::Seed::read_with) for this reading.
    pub hints: Hints,
}

/// The way in which an alternative's hints differ from the hints that were used.
pub(super) enum Change<'a> {
    Alive(&'a str),
    CellForEachPixel,
    DeadEdges,
    FirstIndex(i64),
    Lines(RangeInclusive<usize>),
    LiteralList,
    Member(&'a str),
    NoBoard,
    NoSize,
    Order(PairOrder),
    Rule(Rule),
    SquareBoard { side: u64, first_index: i64 },
    WrappingEdges,
}

impl Change<'_> {
    fn apply(self, hints: &mut Hints) {
        match self {
            Self::Alive(symbol) => hints.alive = Some(symbol.to_owned()),
            Self::CellForEachPixel => hints.cell_pixels = Some(NonZeroUsize::MIN),
            Self::DeadEdges => (hints.board, hints.wraps) = (None, false),
            Self::FirstIndex(first) => hints.counts_from_one = Some(first == 1),
            Self::Lines(lines) => hints.lines = Some(lines),
            Self::LiteralList => hints.shape = Some(Shape::List),
            Self::Member(name) => hints.member = Some(name.to_owned()),
            Self::NoBoard => (hints.board, hints.wraps) = (Some(None), false),
            Self::NoSize => hints.has_no_size = true,
            Self::Order(order) => hints.order = Some(order),
            Self::Rule(rule) => hints.rule = Some(rule),
            Self::SquareBoard { side, first_index } => {
                hints.board = Some(Board::new(side, side, Edges::Dead).ok());
                hints.counts_from_one = Some(first_index == 1);
            }
            Self::WrappingEdges => (hints.board, hints.wraps) = (None, true),
        }
    }

    fn flags(&self) -> String {
        match self {
            Self::Alive(symbol) => shell_words(["--alive", symbol]),
            Self::CellForEachPixel => "--cell-pixels 1".to_owned(),
            // A board has dead edges by default, so no flag asks for them.
            Self::DeadEdges => String::new(),
            Self::FirstIndex(first) => format!("--from {first}"),
            Self::Lines(lines) => format!("--lines {}-{}", lines.start(), lines.end()),
            Self::LiteralList => "--as list".to_owned(),
            Self::Member(name) => shell_words(["--member", name]),
            Self::NoBoard => "--board none".to_owned(),
            Self::NoSize => "--no-size".to_owned(),
            Self::Order(PairOrder::RowColumn) => "--order row-column".to_owned(),
            Self::Order(PairOrder::XY) => "--order x-y".to_owned(),
            Self::Rule(rule) if *rule == Rule::life() => "--rule Life".to_owned(),
            Self::Rule(rule) => shell_words(["--rule", &rule.to_string()]),
            Self::SquareBoard { side, first_index } => {
                format!("--board {side}x{side} --from {first_index}")
            }
            Self::WrappingEdges => "--wrap".to_owned(),
        }
    }
}

impl Hints {
    /// Returns the offer to read the file again with one change to these hints.
    pub(super) fn alternative(&self, label: &str, change: Change<'_>) -> Alternative {
        let flags = sanitize(&change.flags());
        let mut hints = self.clone();
        change.apply(&mut hints);
        Alternative {
            label: sanitize(label),
            flags,
            hints,
        }
    }

    pub(super) fn with_lines(&self, lines: RangeInclusive<usize>) -> Alternative {
        let label = format!("only lines {} to {}", lines.start(), lines.end());
        self.alternative(&label, Change::Lines(lines))
    }

    pub(super) fn without_board(&self) -> Alternative {
        self.alternative("no board", Change::NoBoard)
    }
}
