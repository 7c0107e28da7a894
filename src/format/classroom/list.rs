//! Lists of live cells, a pair of numbers for each.

use super::rows::{Kind, Row, starts_with_sheet_error};
use super::symbols::words;
use super::{SizeStyle, board, separator_in, take_titles};
use crate::format::draft::Draft;
use crate::format::flat::{Canvas, REACH, TOO_FAR};
use crate::format::text::{Source, sanitize};
use crate::format::{Alternative, Cause, Format, Hints, PairOrder, ReadError};

/// The board of the lab whose files start with a count.
pub(super) const LAB_SIDE: u64 = 20;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) struct ListStyle {
    pub(super) head: Head,
    /// The line that names the columns.
    pub(super) names: Option<String>,
    pub(super) order: PairOrder,
    pub(super) separator: String,
    pub(super) has_brackets: bool,
}

/// What comes before the pairs.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Head {
    Nothing,
    Size(SizeStyle),
    Count,
}

struct Pair<'a> {
    numbers: [i64; 2],
    row: &'a Row<'a>,
}

/// The order that a line such as `x,y` or `Row;Col` names.
pub(super) fn named_order(line: &str) -> Option<PairOrder> {
    let is_across = |word: &str| match &*word.trim_matches(['(', ')', '#']).to_ascii_lowercase() {
        "x" | "c" | "col" | "cols" | "column" | "columns" => Some(true),
        "y" | "r" | "row" | "rows" => Some(false),
        _ => None,
    };
    match *words(line)
        .filter(|word| *word != "#")
        .take(3)
        .map(is_across)
        .collect::<Vec<_>>()
    {
        [Some(true), Some(false)] => Some(PairOrder::XY),
        [Some(false), Some(true)] => Some(PairOrder::RowColumn),
        _ => None,
    }
}

pub(super) fn is_list(body: &[Row<'_>], hints: &Hints) -> bool {
    let numeric = || body.iter().filter(|row| row.is_numbers());
    let pairs = numeric()
        .filter(|row| row.has_brackets() || row.numbers().take(3).count() == 2)
        .count();
    let has_symbols = body
        .iter()
        .any(|row| row.kind == Kind::Symbols && words(row.text).next().is_some());
    let has_names = body
        .iter()
        .take(3)
        .any(|row| named_order(row.text).is_some());
    let is_counted = body[0].numbers().eq([pairs as i64]) && pairs + 1 == numeric().count();
    let is_grid_of_bits = numeric().all(|row| row.kind == Kind::Bits) && !has_names && !is_counted;
    let is_mostly_pairs = pairs > 0 && 2 * pairs + 2 >= numeric().count() || has_names;
    !has_symbols && is_mostly_pairs && (!is_grid_of_bits || hints.order.is_some())
}

/// A list's lines, sorted out but not yet interpreted.
#[derive(Default)]
struct Entries<'a> {
    /// Lines of one number above the pairs.
    singles: Vec<(i64, &'a Row<'a>)>,
    /// The line of names, and how many pairs come before it.
    names: Option<(&'a Row<'a>, usize)>,
    pairs: Vec<Pair<'a>>,
    ignored: Option<&'a Row<'a>>,
}

impl<'a> Entries<'a> {
    fn collect(body: &'a [Row<'a>]) -> Result<Self, ReadError> {
        const NOT_A_PAIR: Cause = Cause::Expected("two whole numbers, a row and a column");
        let mut entries = Self::default();
        for row in body {
            if entries.pairs.len() <= 1
                && entries.names.is_none()
                && named_order(row.text).is_some()
            {
                entries.names = Some((row, entries.pairs.len()));
                continue;
            } else if row.kind == Kind::Symbols
                || row.text.trim_start().starts_with('#') && !starts_with_sheet_error(row.text)
            {
                continue;
            } else if row.kind == Kind::Text {
                entries.ignored.get_or_insert(row);
                continue;
            }
            row.damage()?;
            if let Some(text) = entries.ignored {
                return Err(text.error(NOT_A_PAIR));
            } else if row
                .numbers()
                .any(|number| number.unsigned_abs() >= REACH as u64)
            {
                return Err(row.error(TOO_FAR));
            }
            // Several pairs may share a line if each has its own brackets.
            let numbers: Vec<i64> = row.numbers().collect();
            let is_in_pairs = row.has_brackets()
                && row.text.split([')', ']', '}']).all(|group| {
                    matches!(
                        group
                            .split(|c: char| !c.is_ascii_digit() && c != '.')
                            .filter(|word| !word.is_empty())
                            .count(),
                        0 | 2
                    )
                });
            match numbers[..] {
                [single]
                    if entries.pairs.is_empty()
                        && entries.singles.len() < 2
                        && entries.names.is_none() =>
                {
                    entries.singles.push((single, row))
                }
                _ if numbers.len() == 2 || is_in_pairs => {
                    entries
                        .pairs
                        .extend(numbers.chunks_exact(2).map(|pair| Pair {
                            numbers: [pair[0], pair[1]],
                            row,
                        }))
                }
                _ => return Err(row.error(NOT_A_PAIR)),
            }
        }
        Ok(entries)
    }

    /// A first pair above all the others on both axes is a size. So is one above nearly all: the
    /// others are then reported as off the board.
    fn starts_with_size(&self) -> bool {
        let Some((first, cells)) = self.pairs.split_first() else {
            return false;
        };
        let is_outside = |cell: &&Pair<'_>| {
            (0..2).any(|axis| !(0..first.numbers[axis]).contains(&cell.numbers[axis]))
        };
        let is_possible = first.numbers.iter().all(|&side| side > 0) && !first.row.has_brackets();
        let fits_from_one = cells.len() > 3
            && cells.iter().all(|cell| {
                (0..2).all(|axis| (1..=first.numbers[axis]).contains(&cell.numbers[axis]))
            });
        is_possible && (4 * cells.iter().filter(is_outside).count() <= cells.len() || fits_from_one)
    }
}

pub(super) fn read<'a>(
    titles: &'a [Row<'a>],
    body: &'a [Row<'a>],
    source: Source<'_>,
) -> Result<Draft, ReadError> {
    let hints = source.hints;
    let mut entries = Entries::collect(body)?;
    let mut draft = Draft::new(Format::Pairs);
    let names_above = titles.last().filter(|row| named_order(row.text).is_some());
    take_titles(
        &mut draft,
        &titles[..titles.len() - usize::from(names_above.is_some())],
    )?;
    let names = names_above.or(entries.names.map(|(row, _)| row));

    let is_size_certain = entries.names.is_some_and(|(_, before)| before == 1);
    let guesses_size = names.is_none()
        && !hints.has_no_size
        && entries.singles.is_empty()
        && entries.starts_with_size();
    let (head, size) = match entries.singles[..] {
        [(first, row), (second, _)] => (size_head("\n".to_owned()), Some(([first, second], row))),
        [(count, row)] if count != entries.pairs.len() as i64 => {
            return Err(row.error(Cause::Count {
                what: "cells",
                declared: count.max(0) as u64,
                found: entries.pairs.len() as u64,
            }));
        }
        [_] => (Head::Count, None),
        _ if is_size_certain || guesses_size => {
            let size = entries.pairs.remove(0);
            (
                size_head(separator_in(size.row.text)),
                Some((size.numbers, size.row)),
            )
        }
        _ => (Head::Nothing, None),
    };
    let pairs = &entries.pairs;
    let all_numbers = || pairs.iter().flat_map(|pair| pair.numbers);
    let has_brackets = pairs.first().is_some_and(|pair| pair.row.has_brackets());
    let looks_cartesian =
        head == Head::Nothing && (has_brackets || all_numbers().any(|number| number < 0));
    let named = names.and_then(|row| named_order(row.text));
    let order = hints.order.or(named).unwrap_or(if looks_cartesian {
        PairOrder::XY
    } else {
        PairOrder::RowColumn
    });
    let first_index = i64::from(
        hints
            .counts_from_one
            .unwrap_or(head == Head::Count && all_numbers().all(|number| number > 0)),
    );
    let column_and_row = |[first, second]: [i64; 2]| {
        if order == PairOrder::XY {
            (first, second)
        } else {
            (second, first)
        }
    };

    if named.is_none() {
        draft.alternatives.push(other_order(order, hints));
    }
    let no_size = hints.alternative("first line as a cell", "--no-size", |hints| {
        hints.has_no_size = true
    });
    if let Some((numbers, row)) = size {
        let (columns, rows) = column_and_row(numbers);
        draft.board = Some(board(rows.max(0) as u64, columns.max(0) as u64, row)?);
        let is_off = |pair: &&Pair<'_>| {
            (0..2).any(|axis| !(0..numbers[axis]).contains(&(pair.numbers[axis] - first_index)))
        };
        let could_start_at_one = all_numbers().all(|number| number > 0);
        let others = [
            could_start_at_one.then(|| other_numbering(first_index, hints)),
            guesses_size.then_some(no_size),
        ]
        .into_iter()
        .flatten();
        match pairs.iter().find(is_off) {
            Some(pair) if hints.board.is_none() => {
                let cause = Cause::OffBoard {
                    rows: rows as u64,
                    columns: columns as u64,
                };
                return Err(pair
                    .row
                    .error(cause)
                    .offering([hints.without_board()].into_iter().chain(others)));
            }
            _ => draft.alternatives.extend(others),
        }
        if guesses_size && pairs.len() < 3 {
            draft
                .notes
                .push("the first line was read as the board's size, not as a cell".to_owned());
        }
    } else if head == Head::Count {
        let fits_lab =
            all_numbers().all(|number| (0..LAB_SIDE as i64).contains(&(number - first_index)));
        draft.board = fits_lab
            .then(|| board(LAB_SIDE, LAB_SIDE, &body[0]))
            .transpose()?;
        draft.alternatives.push(other_numbering(first_index, hints));
        let assumed = if fits_lab {
            "a 20x20 board was assumed"
        } else {
            "the cells do not fit 20x20, so the grid is unbounded"
        };
        draft.notes.push(format!("the file gives a count and no size: {assumed}; pairs were read as {}, from {first_index}", order_name(order)));
    } else if named.or(hints.order).is_none() {
        draft.notes.push(format!(
            "the pairs have no names; they were read as {}",
            order_name(order)
        ));
    }
    if let Some(text) = entries.ignored {
        draft.note_dropped(format!("text from line {} on was ignored", text.number));
    }

    let mut canvas = Canvas::default();
    for pair in pairs {
        let (x, y) = column_and_row(pair.numbers);
        canvas
            .add_run(x - first_index, y - first_index, 1, 1)
            .map_err(|cause| pair.row.error(cause))?;
    }
    draft.pattern = canvas.finish()?;
    draft.kind = (order == PairOrder::XY).then_some("x/y list");
    draft.style.first_index = first_index as u8;
    let separator = pairs
        .first()
        .map_or(" ".to_owned(), |pair| separator_in(pair.row.text));
    draft.style.list = Some(ListStyle {
        head,
        names: names.map(|row| {
            words(row.text)
                .map(sanitize)
                .collect::<Vec<_>>()
                .join(&separator)
        }),
        order,
        separator,
        has_brackets,
    });
    Ok(draft)
}

fn size_head(separator: String) -> Head {
    Head::Size(SizeStyle {
        separator,
        is_width_first: false,
    })
}

fn order_name(order: PairOrder) -> &'static str {
    if order == PairOrder::XY {
        "x, y"
    } else {
        "row, column"
    }
}

fn other_order(order: PairOrder, hints: &Hints) -> Alternative {
    let (other, flags) = if order == PairOrder::XY {
        (PairOrder::RowColumn, "--order row-column")
    } else {
        (PairOrder::XY, "--order x-y")
    };
    hints.alternative(order_name(other), flags, |hints| hints.order = Some(other))
}

fn other_numbering(first_index: i64, hints: &Hints) -> Alternative {
    let other = 1 - first_index;
    hints.alternative(
        &format!("numbered from {other}"),
        &format!("--from {other}"),
        |hints| hints.counts_from_one = Some(other == 1),
    )
}
