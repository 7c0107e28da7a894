//! Finding a grid among the lines around it, and holding it to the size above it.

use super::block::Block;
use super::rows::{Kind, Row};
use super::symbols::{Symbol, meaning, symbols_in, words};
use super::{SizeStyle, board, separator_in};
use crate::format::draft::Draft;
use crate::format::text::{Source, is_prose};
use crate::format::{Cause, PairOrder, ReadError};

/// The leading rows of cells, and the lines after them.
fn split_block<'a>(rows: &'a [Row<'a>]) -> (&'a [Row<'a>], &'a [Row<'a>]) {
    rows.split_at(
        rows.iter()
            .position(|row| !row.is_cells())
            .unwrap_or(rows.len()),
    )
}

/// The ways to take the first lines as a size: two numbers, how they stand, and the lines after.
fn sizes<'a>(body: &'a [Row<'a>]) -> Vec<(u64, u64, String, &'a [Row<'a>])> {
    let numbers = |at: usize| -> Vec<u64> {
        let row = body.get(at).filter(|row| {
            row.is_numbers()
                && !row.has_brackets()
                && !(row.kind == Kind::Bits && row.text.trim().starts_with('0'))
        });
        row.iter()
            .flat_map(|row| row.numbers().take(3))
            .map(|number| number.max(0) as u64)
            .collect()
    };
    match (&numbers(0)[..], &numbers(1)[..]) {
        (&[first, second], _) => vec![(first, second, separator_in(body[0].text), &body[1..])],
        (&[first], &[second]) => vec![
            (first, second, "\n".into(), &body[2..]),
            (first, first, " ".into(), &body[1..]),
        ],
        (&[first], _) => vec![(first, first, " ".into(), &body[1..])],
        _ => Vec::new(),
    }
}

/// `None` unless the first lines are a size and the grid below fits it.
pub(super) fn read_sized(
    titles: &[Row<'_>],
    body: &[Row<'_>],
    source: Source<'_>,
) -> Result<Option<Draft>, ReadError> {
    for (first, second, separator, below) in sizes(body) {
        let (cells, after) = split_block(below);
        let is_bits = cells.iter().all(|row| row.kind == Kind::Bits);
        if cells.is_empty()
            || is_bits
                && (first.max(second) < 2
                    || after
                        .first()
                        .is_some_and(|row| row.kind == Kind::Numbers && row.numbers().count() > 1))
        {
            continue;
        }
        for (rows, columns, is_width_first) in [(first, second, false), (second, first, true)] {
            // Past an empty line, what follows the declared rows is only text.
            let ends_here = |count: &usize| {
                *count > 0
                    && cells
                        .get(*count)
                        .is_some_and(|next| next.number > cells[count - 1].number + 1)
            };
            let count = usize::try_from(rows)
                .ok()
                .filter(ends_here)
                .filter(|&count| cells[count - 1].number - cells[0].number < count);
            let Ok(block) = Block::new(&cells[..count.unwrap_or(cells.len())]) else {
                continue;
            };
            let fits = |width: &u64| *width == columns || *width < columns && !is_bits;
            if block.height() == rows && block.widths()?.iter().all(fits) {
                let is_followed = block.rows.len() < below.len();
                let mut draft = block.into_draft(
                    titles,
                    Some(SizeStyle {
                        separator,
                        is_width_first,
                    }),
                    source,
                )?;
                draft.board = Some(board(rows, columns, &body[0])?);
                draft.is_partial |= is_followed;
                if is_bits && columns == 2 {
                    draft.notes.push(
                        "two columns of 0 and 1 were read as a grid, not as pairs".to_owned(),
                    );
                }
                return Ok(Some(draft));
            }
        }
    }
    Ok(None)
}

/// Says why the grid does not fit the size above it.
fn misfit(body: &[Row<'_>]) -> Result<ReadError, ReadError> {
    let mut sizes = sizes(body);
    sizes.retain(|(_, second, separator, below)| {
        separator != "\n" || body[1].kind != Kind::Bits || *second <= below.len() as u64 * 2
    });
    let Some((first, second, _, below)) = sizes.first() else {
        return Ok(stray_number(&body[0]));
    };
    let (cells, after) = split_block(below);
    after.first().map(Row::damage).transpose()?;
    if let Some(row) = after.first().filter(|row| row.kind == Kind::Numbers) {
        return Ok(stray_number(row));
    } else if cells.is_empty() {
        return Ok(Cause::NoPattern.into());
    }
    let block = Block::new(cells)?;
    let widths = block.widths()?;
    let is_width_first =
        block.height() != *first && (block.height() == *second || widths[0] == *first);
    let (rows, columns) = if is_width_first {
        (*second, *first)
    } else {
        (*first, *second)
    };
    let odd_row = cells
        .iter()
        .zip(widths)
        .find(|(row, width)| *width > columns || *width < columns && row.kind == Kind::Bits);
    Ok(match odd_row.filter(|_| block.height() == rows) {
        Some((row, found)) => row.error(Cause::Count {
            what: "columns",
            declared: columns,
            found,
        }),
        None => body[0].error(Cause::Count {
            what: "rows",
            declared: rows,
            found: block.height(),
        }),
    })
}

fn stray_number(row: &Row<'_>) -> ReadError {
    let stray = row
        .text
        .chars()
        .find(|c| !"01,;\"".contains(*c) && !c.is_whitespace());
    row.error(stray.map_or(
        Cause::Expected("one cell, 0 or 1, between separators"),
        Cause::Unexpected,
    ))
}

pub(super) fn read_unsized(
    titles: &[Row<'_>],
    body: &[Row<'_>],
    source: Source<'_>,
) -> Result<Draft, ReadError> {
    body[0].damage()?;
    let (cells, after) = split_block(body);
    let length = |row: &Row<'_>| words(row.text).flat_map(symbols_in).count();
    let is_unlike_next = cells
        .get(1)
        .is_some_and(|next| next.kind != Kind::Bits || length(next) != length(&body[0]));
    let could_be_size = body[0].kind == Kind::Bits
        && body[0].numbers().count() <= 2
        && body[0].numbers().all(|number| (2..=1111).contains(&number));
    if cells.is_empty() || could_be_size && is_unlike_next {
        return Err(misfit(body).unwrap_or_else(|error| error));
    }
    let block = Block::new(cells)?;
    let is_bits = cells.iter().all(|row| row.kind == Kind::Bits);
    let is_two_columns_of_bits = is_bits && cells.iter().all(|row| words(row.text).count() == 2);
    if let Some(next) = after.first() {
        next.damage()?;
        let is_within_grid = next.number == cells[cells.len() - 1].number + 1
            && (length(next) == length(&cells[0])
                && !next.text.contains(':')
                && !is_prose(next.text));
        if next.kind == Kind::Numbers && (is_bits || after.len() > 1) || is_within_grid {
            return Err(stray_in(next, &block));
        }
    }
    if block.symbols.is_empty() && !titles.is_empty() {
        return Err(Cause::NoPattern.into());
    } else if is_bits
        && cells[0].text.starts_with([',', ';'])
        && cells[1..]
            .iter()
            .all(|row| !row.text.starts_with([',', ';']))
    {
        return Err(cells[0].error(Cause::Expected("a grid without row and column labels")));
    }
    let mut draft = block.into_draft(titles, None, source)?;
    if is_two_columns_of_bits && cells.len() > 1 {
        draft
            .notes
            .push("two columns of 0 and 1 were read as a grid, not as pairs".to_owned());
        draft.alternatives.push(
            source
                .hints
                .alternative("pairs", "--order row-column", |hints| {
                    hints.order = Some(PairOrder::RowColumn)
                }),
        );
    }
    match after.first() {
        Some(_) if after.iter().any(Row::is_cells) => {
            draft.note_dropped("more grids follow; only the first was read".to_owned())
        }
        Some(next) => draft.note_dropped(format!("text from line {} on was ignored", next.number)),
        None => {}
    }
    Ok(draft)
}

fn stray_in(row: &Row<'_>, block: &Block<'_>) -> ReadError {
    let is_stray = |(symbol, _): &(Symbol, &str)| {
        meaning(*symbol).is_none() && block.symbols.iter().all(|known| known.0 != *symbol)
    };
    let stray = words(row.text)
        .flat_map(symbols_in)
        .find(is_stray)
        .and_then(|(_, spelling)| spelling.chars().next());
    stray.map_or_else(
        || stray_number(row),
        |stray| row.error(Cause::Unexpected(stray)),
    )
}
