//! This file settles where a list's pairs lie: their order, their numbering and their board. It
//! adds a note for each guess.

use super::LAB_SIDE;
use super::entries::Entries;
use crate::format::alternative::Change;
use crate::format::classroom::board;
use crate::format::draft::Draft;
use crate::format::text::Line;
use crate::format::{Alternative, Cause, Hints, PairOrder, ReadError};
use crate::rule::{Board, Edges};

pub(in crate::format) const NO_BOARD: &str =
    "the list gives no size, so there is no board: cells can spread without limit";

pub(in crate::format) fn note_of_guess(order: PairOrder) -> String {
    format!(
        "the pairs have no names; they were read as {}",
        order_name(order)
    )
}

/// A board's size, as the head of a list gives it.
#[derive(Clone, Copy)]
pub(super) struct Size<'a> {
    /// The two sides, in the same order as the numbers of a pair or, if `is_named`, as columns and
    /// then rows.
    pub(super) sides: [i64; 2],
    /// Whether the header says which side is which, as in `rows: 6, columns: 8`.
    pub(super) is_named: bool,
    /// Whether the sides may be swapped to fit the cells, since people write a size such as `8x6`
    /// either way round.
    pub(super) may_be_turned: bool,
    /// Whether one of the sides may really be the count of the cells. That is so if they are bare
    /// numbers, other than a square such as `20 20`, and no other number could be the count.
    pub(super) may_hold_count: bool,
    pub(super) line: Line<'a>,
}

/// The least and the greatest number on each axis.
#[derive(Clone, Copy)]
pub(super) struct PairBounds {
    least: [i64; 2],
    most: [i64; 2],
}

impl PairBounds {
    pub(super) fn of(pairs: &[[i64; 2]]) -> Self {
        let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
        for pair in pairs {
            least = [least[0].min(pair[0]), least[1].min(pair[1])];
            most = [most[0].max(pair[0]), most[1].max(pair[1])];
        }
        Self { least, most }
    }

    pub(super) fn starts_at(self, first: i64) -> bool {
        self.least.iter().all(|&least| least >= first)
    }

    pub(super) fn fits(self, size: [i64; 2], first: i64) -> bool {
        self.starts_at(first)
            && (0..2).all(|axis| self.most[axis] < size[axis].saturating_add(first))
    }
}

/// The order and numbering in which a list's pairs are read, from which its board is chosen.
pub(super) struct Placing<'a> {
    pub(super) extent: PairBounds,
    pub(super) order: PairOrder,
    /// The number of the first row and column: 0 or 1.
    pub(super) first: i64,
    pub(super) hints: &'a Hints,
}

impl Placing<'_> {
    /// Returns a pair as a column and a row. The same call turns a column and a row back into a
    /// pair.
    pub(super) fn column_and_row(&self, [first, second]: [i64; 2]) -> [i64; 2] {
        match self.order {
            PairOrder::XY => [first, second],
            PairOrder::RowColumn => [second, first],
        }
    }

    /// Puts the list on a board of the size that the file gives, and fails if a cell is off it.
    /// `is_first_pair` says that the size was collected as the first of the pairs.
    pub(super) fn on_board_of(
        &self,
        size: Size<'_>,
        is_first_pair: bool,
        entries: &Entries<'_>,
        draft: &mut Draft,
    ) -> Result<(), ReadError> {
        let Self {
            extent,
            first,
            hints,
            ..
        } = *self;
        let mut sides = size.sides;
        if size.is_named {
            sides = self.column_and_row(sides);
        } else if size.may_be_turned && !extent.fits(sides, first) {
            sides.reverse();
        }
        let [columns, rows] = self.column_and_row(sides).map(|side| side.max(0) as u64);
        draft.board = Some(board(rows, columns, &size.line)?);
        let mut others = Vec::new();
        if extent.starts_at(1) {
            others.push(other_numbering(first, hints));
        }
        if is_first_pair {
            others.push(hints.alternative("first line as a cell", Change::NoSize));
        }
        if !extent.fits(sides, first) && hints.board.is_none() {
            let is_off = |pair: &[i64; 2]| !PairBounds::of(&[*pair]).fits(sides, first);
            let line = entries.line_of(is_off, usize::from(is_first_pair));
            let error = line
                .unwrap_or(size.line)
                .error(Cause::OffBoard { rows, columns });
            return Err(error.offering([hints.without_board()]).offering(others));
        }
        draft.alternatives.extend(others);
        let count = (entries.pairs.len() - usize::from(is_first_pair)) as i64;
        if is_first_pair && entries.pairs.len() <= 3 {
            let note = "the first line was read as the board's size, not as a cell";
            draft.notes.push(note.to_owned());
        } else if size.may_hold_count && sides.contains(&count) && hints.board.is_none() {
            draft.notes.push(format!(
                "the numbers above the pairs were read as a board of {rows} rows and {columns} columns, though {count} may be a count of the cells and the other a number of generations"
            ));
        } else if size.is_named || size.may_be_turned {
            draft.notes.push(format!(
                "the size on line {} was used: {rows} rows and {columns} columns; pairs were read as {}",
                size.line.number,
                order_name(self.order)
            ));
        }
        Ok(())
    }

    /// Puts a list that starts with a count on the lab exercise's 20x20 board, if its cells fit
    /// there.
    pub(super) fn on_labs_board(&self, draft: &mut Draft) {
        let fits = self.extent.fits([LAB_SIDE as i64; 2], self.first);
        draft.board = lab_board().filter(|_| fits);
        draft
            .alternatives
            .push(other_numbering(self.first, self.hints));
        let assumed = if fits {
            "a 20x20 board was assumed"
        } else {
            "the cells do not fit 20x20, so the grid is unbounded"
        };
        draft.notes.push(format!(
            "the file gives a count and no size: {assumed}; pairs were read as {}, from {}",
            order_name(self.order),
            self.first
        ));
    }

    /// Leaves a list with no size and no count on the plane, and offers the 20x20 board if the
    /// cells fit it. The list may be the lab exercise's file without its first line, which would
    /// evolve differently on the plane. A list that names its columns is unlikely to be that file,
    /// so it gets the note only if its cells could be numbered from 1.
    pub(super) fn on_no_board(&self, is_named: bool, draft: &mut Draft) {
        let Self { extent, hints, .. } = *self;
        let rule = hints.rule.as_ref().or(draft.rule.as_ref());
        if hints.board.is_some() || rule.is_some_and(|rule| rule.board().is_some()) {
            return;
        }
        let first = [1, 0]
            .into_iter()
            .find(|&first| extent.fits([LAB_SIDE as i64; 2], first));
        if !is_named || first == Some(1) {
            draft.notes.push(NO_BOARD.to_owned());
        }
        if let Some(first) = first {
            draft.alternatives.push(hints.alternative(
                &format!("20x20 board, numbered from {first}"),
                Change::SquareBoard {
                    side: LAB_SIDE,
                    first_index: first,
                },
            ));
        }
    }
}

fn lab_board() -> Option<Board> {
    Board::new(LAB_SIDE, LAB_SIDE, Edges::Dead).ok()
}

pub(super) fn order_name(order: PairOrder) -> &'static str {
    match order {
        PairOrder::XY => "x, y",
        PairOrder::RowColumn => "row, column",
    }
}

pub(super) fn with_order(order: PairOrder, hints: &Hints) -> Alternative {
    hints.alternative(order_name(order), Change::Order(order))
}

pub(super) fn other_order(order: PairOrder, hints: &Hints) -> Alternative {
    match order {
        PairOrder::XY => with_order(PairOrder::RowColumn, hints),
        PairOrder::RowColumn => with_order(PairOrder::XY, hints),
    }
}

fn other_numbering(first_index: i64, hints: &Hints) -> Alternative {
    let other = 1 - first_index;
    hints.alternative(&format!("numbered from {other}"), Change::FirstIndex(other))
}
