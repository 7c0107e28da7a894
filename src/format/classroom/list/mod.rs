//! This module reads lists of live cells, which have a pair of numbers for each cell.
//!
//! `names` recognises a line that names the columns, and `entries` sorts the other lines. `head`
//! decides what the numbers above the pairs are, and `placing` settles the order, the numbering and
//! the board.

mod entries;
mod head;
mod names;
mod placing;

use super::grid::is_printed;
use super::header::Header;
use super::ledger::{CellForm, Ledger};
use super::row::{LineKind, Row};
use super::separator_in;
use super::symbols::{Alphabet, words};
use crate::format::alternative::Change;
use crate::format::draft::Draft;
use crate::format::flat::Canvas;
use crate::format::habits::{Head, ListStyle};
use crate::format::text::Source;
use crate::format::{Cause, Format, Hints, PairOrder, ReadError};
use crate::quote::sanitize;

use entries::{Entries, ListBody, fault, is_spoilt_pair, pairs_in};
use names::ColumnNames;
pub(in crate::format) use names::order_named_in;
pub(in crate::format) use placing::{NO_BOARD, note_of_guess};
use placing::{PairBounds, Placing, order_name, other_order};

/// The side of the board that is assumed for a list that starts with a count. Such files come from
/// a classroom lab exercise, whose board is 20x20.
pub(super) const LAB_SIDE: u64 = 20;

fn is_pairs(row: &Row<'_>) -> bool {
    pairs_in(row.text).is_some()
}

/// Finds the line that names the columns, and returns it with its index. It stands above the pairs,
/// though perhaps below a size.
fn find_names(opening: &[Row<'_>]) -> Option<(usize, ColumnNames)> {
    let mut pairs = 0;
    for (at, row) in opening.iter().enumerate() {
        pairs += usize::from(is_pairs(row));
        if pairs > 1 || row.kind == LineKind::Symbols && row.symbols.len() > 1 {
            break;
        }
        let Some(names) = ColumnNames::in_line(row.text) else {
            continue;
        };
        let is_record = |next: &Row<'_>| names.pairs_in(next.text).is_some();
        let near = opening[at + 1..].iter().take(super::OPENING_LINES);
        let mut below = near.filter(|next| !next.is_empty());
        let is_above_cells = |next: &Row<'_>| next.is_cells() && !is_pairs(next) && next.length > 2;
        let suits = if names.has_others() {
            below.take(3).any(is_record)
        } else {
            below.clone().take(3).any(is_pairs) || !below.any(is_above_cells)
        };
        if suits {
            return Some((at, names));
        }
    }
    None
}

/// Whether the opening lines of a file are those of a list, and not of a grid.
pub(super) fn is_list(opening: &[Row<'_>], alphabet: &Alphabet, hints: &Hints) -> bool {
    if find_names(opening).is_some() {
        return true;
    }
    let Some(first) = opening.iter().position(is_pairs) else {
        return false;
    };
    let (above, below) = opening.split_at(first);
    let is_row = |row: &&Row<'_>| row.is_cells() && row.length > 0 && !is_pairs(row);
    let is_only_row = |row: &Row<'_>| row.ornament().is_none() && !row.could_be_number();
    let pairs = below.iter().filter(|row| is_pairs(row));
    // A pair such as `6 8` above rows of cells is the size of a grid.
    let has_more_rows = pairs.clone().count() <= below.iter().filter(is_row).count();
    if has_more_rows
        || above.iter().filter(is_row).any(is_only_row)
        || is_printed(opening, alphabet)
    {
        return false;
    }
    hints.order.is_some() || !is_two_columns_of_bits(opening)
}

/// Whether lines such as `0 1` above `1 1` are a grid of two columns. They are, unless a count or a
/// size above them says that they are pairs.
fn is_two_columns_of_bits(opening: &[Row<'_>]) -> bool {
    let numeric: Vec<&Row<'_>> = opening
        .iter()
        .filter(|row| row.is_numbers() || is_pairs(row))
        .collect();
    let is_bits = |row: &&&Row<'_>| row.kind == LineKind::Bits && is_pairs(row);
    let height = numeric.iter().rev().take_while(is_bits).count();
    let header = &numeric[..numeric.len() - height];
    let numbers: Vec<i64> = header.iter().flat_map(|row| row.numbers()).collect();
    let is_long = opening.len() >= super::OPENING_LINES;
    let is_size = numbers.len() <= 2
        && numbers.contains(&2)
        && (numbers.contains(&(height as i64)) || is_long);
    // A spreadsheet's grid with empty fields may have rows that look like pairs, such as `,1,1,,`.
    let is_counted = numbers == [height as i64];
    let is_all_bits = numeric.iter().all(|row| row.kind == LineKind::Bits);
    is_all_bits && !is_counted || height > 0 && is_size
}

/// Sorts the lines above the pairs into the ledger. Returns the number of the body's first line.
fn split_head<'a>(
    opening: &[Row<'a>],
    names: Option<usize>,
    ledger: &mut Ledger<'a>,
) -> Result<usize, ReadError> {
    if let Some(at) = names {
        ledger.above = opening[..at].to_vec();
        return Ok(opening[at].number + 1);
    }
    let mut first = opening.iter().position(is_pairs).ok_or(Cause::NoPattern)?;
    // If a lone count follows the first pair, as `7` may follow `9 11`, then that pair is the size.
    let mut later = opening[first + 1..].iter().filter(|row| !row.is_empty());
    let is_single = |row: &Row<'_>| {
        row.is_numbers() && row.numbers().count() == 1 && !row.text.starts_with([',', ';'])
    };
    if later.next().is_some_and(is_single)
        && let Some(next) = opening[first + 1..].iter().position(is_pairs)
    {
        first += 1 + next;
    }
    ledger.above = opening[..first].to_vec();
    match ledger.above.last() {
        Some(row)
            if row.kind == LineKind::Text
                && row.touches(&opening[first])
                && is_spoilt_pair(row.text) =>
        {
            Err(fault(row))
        }
        // A number after an empty field is half a pair, and not a count.
        Some(row) if row.is_numbers() && row.text.starts_with([',', ';']) => Err(fault(row)),
        _ => Ok(opening[first].number),
    }
}

pub(super) fn read<'a>(
    opening: Vec<Row<'a>>,
    alphabet: &Alphabet,
    source: Source<'a>,
) -> Result<Draft, ReadError> {
    let hints = source.hints;
    let mut draft = Draft::new(Format::Pairs);
    let mut ledger = Ledger::default();
    let (names_at, names) = find_names(&opening).unzip();
    let body = ListBody {
        first_line: split_head(&opening, names_at, &mut ledger)?,
        names,
        source,
    };
    let titled = ledger.above.iter().find_map(|row| order_named_in(row.text));
    let mut entries = Entries::collect(body, &mut ledger, alphabet)?;
    drop_terminator(&mut entries.pairs, &mut draft, hints);
    if let Some(line) = entries.first_with_more {
        draft.note_dropped(format!("only the cells were read: line {line} holds more"));
    }
    let mut header = Header::take(&mut ledger, &mut draft, hints)?;
    let head = head::settle(&mut header, &entries, names.is_some(), hints)?;
    let pairs = &entries.pairs[usize::from(head.is_first_pair)..];
    let extent = PairBounds::of(pairs);

    let first_line = entries.first.map_or("", |line| line.text);
    let has_brackets = !head.is_first_pair && first_line.contains(['(', '[', '{']);
    let looks_cartesian = head.style == Head::Nothing && (has_brackets || !extent.starts_at(0));
    let named = names.map(|names| names.order);
    let usual = if looks_cartesian {
        PairOrder::XY
    } else {
        PairOrder::RowColumn
    };
    let order = hints.order.or(named).or(titled).unwrap_or(usual);
    let counts_from_one = head.style == Head::Count && extent.starts_at(1);
    let first = i64::from(hints.counts_from_one.unwrap_or(counts_from_one));
    let placing = Placing {
        extent,
        order,
        first,
        hints,
    };
    if named.is_none() {
        draft.alternatives.push(other_order(order, hints));
    }
    if let Some(size) = head.size {
        placing.on_board_of(size, head.is_first_pair, &entries, &mut draft)?;
    } else if head.style == Head::Count {
        placing.on_labs_board(&mut draft);
    } else if !pairs.is_empty() {
        if named.or(titled).or(hints.order).is_none() {
            draft.notes.push(note_of_guess(order));
        }
        placing.on_no_board(named.is_some(), &mut draft);
    }

    let mut canvas = Canvas::default();
    for &pair in pairs {
        let [x, y] = placing.column_and_row(pair);
        canvas.add_cell(x - first, y - first)?;
    }
    draft.pattern = canvas.finish()?;
    draft.kind = (order == PairOrder::XY).then_some("x/y list");
    draft.style.first_index = first as u8;
    let sample = entries.line_of(|_| true, usize::from(head.is_first_pair));
    let separator = sample.map_or(" ".to_owned(), |line| separator_in(line.text));
    let names_line = names_at.zip(names).map(|(at, names)| {
        if names.has_others() {
            return order_name(order).replace(", ", &separator);
        }
        let names: Vec<String> = words(opening[at].text).map(sanitize).collect();
        names.join(&separator)
    });
    draft.style.list = Some(ListStyle {
        head: head.style,
        names: names_line,
        order,
        separator,
        has_brackets: sample.is_some_and(|line| line.text.contains(['(', '[', '{'])),
    });
    header.close(pairs.len() as u64, &mut draft);
    ledger.close(CellForm::Pairs, &mut draft, hints);
    Ok(draft)
}

/// Drops a final `-1 -1`, with which textbooks end a list, unless other cells are negative too.
fn drop_terminator(pairs: &mut Vec<[i64; 2]>, draft: &mut Draft, hints: &Hints) {
    if let [cells @ .., [-1, -1]] = &pairs[..]
        && !cells.is_empty()
        && PairBounds::of(cells).starts_at(0)
    {
        pairs.pop();
        draft.note_dropped("the last pair, -1 -1, was read as an end mark".to_owned());
        let as_cell = hints.alternative("every pair as a cell", Change::LiteralList);
        draft.alternatives.push(as_cell);
    }
}
