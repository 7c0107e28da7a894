//! This file decides whether each number above a list is a size, a count of cells or a number of
//! generations.

use super::entries::Entries;
use super::placing::{PairBounds, Size, with_order};
use crate::format::classroom::header::{Header, HeaderNumber};
use crate::format::classroom::separator_in;
use crate::format::habits::{Head, SizeStyle};
use crate::format::{Cause, Hints, PairOrder, ReadError};

/// What the numbers above a list turned out to be.
pub(super) struct ListHead<'a> {
    pub(super) style: Head,
    pub(super) size: Option<Size<'a>>,
    /// Whether the size is the line that was collected as the first pair.
    pub(super) is_first_pair: bool,
}

fn sized(size: Size<'_>, separator: String, is_first_pair: bool) -> ListHead<'_> {
    ListHead {
        style: Head::Size(SizeStyle {
            separator,
            is_width_first: false,
        }),
        size: Some(size),
        is_first_pair,
    }
}

/// Takes the first pair as a size if it is greater than the other pairs on both axes. It is also a
/// size if it is greater than nearly all of them, and the exceptions are then reported as off the
/// board.
fn first_pair_as_size<'a>(entries: &Entries<'a>) -> Option<ListHead<'a>> {
    let (line, (&sides, cells)) = entries.first.zip(entries.pairs.split_first())?;
    let is_outside = |cell: &&[i64; 2]| (0..2).any(|axis| !(0..sides[axis]).contains(&cell[axis]));
    let is_possible = sides.iter().all(|&side| side > 0) && !line.text.contains(['(', '[', '{']);
    let is_size = is_possible
        && (4 * cells.iter().filter(is_outside).count() <= cells.len()
            || cells.len() > 3 && PairBounds::of(cells).fits(sides, 1));
    let size = Size {
        sides,
        is_named: false,
        may_be_turned: false,
        may_hold_count: sides[0] != sides[1],
        line,
    };
    is_size.then(|| sized(size, separator_in(line.text), true))
}

/// Decides what the numbers above the pairs are. Those that make a size are removed from the
/// header.
pub(super) fn settle<'a>(
    header: &mut Header<'a>,
    entries: &Entries<'a>,
    has_names: bool,
    hints: &Hints,
) -> Result<ListHead<'a>, ReadError> {
    let count = entries.pairs.len() as i64;
    let wrong_count = |number: &HeaderNumber<'_>| {
        number.line.error(Cause::Count {
            what: "cells",
            declared: number.value.max(0) as u64,
            found: count as u64,
        })
    };
    let without_size = |style| ListHead {
        style,
        size: None,
        is_first_pair: false,
    };
    if let (Some(rows), Some(columns)) = (header.rows, header.columns) {
        (header.rows, header.columns) = (None, None);
        let size = Size {
            sides: [columns.value, rows.value],
            is_named: true,
            may_be_turned: false,
            may_hold_count: false,
            line: rows.line,
        };
        return Ok(sized(size, " ".to_owned(), false));
    }
    let guessed = (!has_names && !hints.has_no_size)
        .then(|| first_pair_as_size(entries))
        .flatten();
    match header.numbers[..] {
        [] => Ok(guessed.unwrap_or(without_size(Head::Nothing))),
        [number] if number.value == count => Ok(without_size(Head::Count)),
        // A lone number, such as `7` or `40` above `9 11` and seven pairs, does not count all the
        // pairs. It is accepted only if the first pair is a size beyond doubt.
        [number] => guessed
            .filter(|guessed| {
                let cells = &entries.pairs[1..];
                let fits = |size: Size<'_>| PairBounds::of(cells).fits(size.sides, 0);
                cells.len() > 3 && guessed.size.is_some_and(fits)
            })
            .ok_or_else(|| wrong_count(&number)),
        // Programs that put a size and a count on one line, as in `12 6 7`, do not agree on whether
        // rows or columns come first.
        [first, _, third] if first.line.number == third.line.number && hints.order.is_none() => {
            let cause =
                Cause::Unclear("whether the size and the pairs have the row first or x first");
            let orders = [PairOrder::RowColumn, PairOrder::XY];
            Err(first
                .line
                .error(cause)
                .offering(orders.map(|order| with_order(order, hints))))
        }
        [_, _, third, fourth]
            if ![third.value, fourth.value].contains(&count) && header.sizes()[0] == 0 =>
        {
            Err(wrong_count(&fourth))
        }
        [_, _, _, _, fifth, ..] => Err(fifth.line.error(super::entries::NOT_A_PAIR)),
        _ => {
            let at = header.sizes()[0];
            let separator = header.size_style(at, false).separator;
            let [first, second] = [header.numbers[at], header.numbers[at + 1]];
            header.numbers.drain(at..at + 2);
            let size = Size {
                sides: [first.value, second.value],
                is_named: false,
                may_be_turned: first.is_side,
                may_hold_count: !first.is_side
                    && (first.value != second.value || first.line.number != second.line.number)
                    && header.numbers.iter().all(|number| number.value != count),
                line: first.line,
            };
            Ok(sized(size, separator, false))
        }
    }
}
