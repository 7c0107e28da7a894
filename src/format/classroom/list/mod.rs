//! Lists of live cells, a pair of numbers for each.
//!
//! `entries` sorts the lines, `head` decides what the numbers above the pairs are, and this file
//! settles the order, the numbering and the board.

mod entries;
mod head;
mod names;

use super::grid::is_printed;
use super::header::Header;
use super::ledger::{Cells, Ledger};
use super::row::{Kind, Row};
use super::symbols::{Alphabet, words};
use super::{SizeStyle, board, separator_in};
use crate::format::draft::Draft;
use crate::format::flat::Canvas;
use crate::format::text::{Source, sanitize};
use crate::format::{Alternative, Cause, Format, Hints, PairOrder, ReadError, Shape};
use crate::rule::{Board, Edges};
use entries::{Body, Entries, fault, is_spoilt_pair, pairs_in};
use names::Names;

/// The board of the lab whose files start with a count.
pub(super) const LAB_SIDE: u64 = 20;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) struct ListStyle {
    pub(super) head: Head,
    /// The line that names the columns.
    pub(in crate::format) names: Option<String>,
    pub(in crate::format) order: PairOrder,
    pub(super) separator: String,
    pub(super) has_brackets: bool,
}

impl ListStyle {
    /// Whether a size or a count stands above the pairs.
    pub(in crate::format) fn has_head(&self) -> bool {
        self.head != Head::Nothing
    }
}

/// What comes before the pairs.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Head {
    Nothing,
    Size(SizeStyle),
    Count,
}

fn is_pairs(row: &Row<'_>) -> bool {
    pairs_in(row.text).is_some()
}

/// The line of names. It stands above the pairs, or below a size.
fn find_names(opening: &[Row<'_>]) -> Option<(usize, Names)> {
    let mut pairs = 0;
    for (at, row) in opening.iter().enumerate() {
        pairs += usize::from(is_pairs(row));
        if pairs > 1 || row.kind == Kind::Symbols && row.symbols.len() > 1 {
            break;
        }
        let Some(names) = Names::in_line(row.text) else {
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
    // `6 8` above rows of cells is their size.
    let has_more_rows = pairs.clone().count() <= below.iter().filter(is_row).count();
    if has_more_rows
        || above.iter().filter(is_row).any(is_only_row)
        || is_printed(opening, alphabet)
    {
        return false;
    }
    hints.order.is_some() || !is_two_columns_of_bits(opening)
}

/// `0 1` over `1 1` is a grid, unless a count or a size above says that they are pairs.
fn is_two_columns_of_bits(opening: &[Row<'_>]) -> bool {
    let numeric: Vec<&Row<'_>> = opening
        .iter()
        .filter(|row| row.is_numbers() || is_pairs(row))
        .collect();
    let is_bits = |row: &&&Row<'_>| row.kind == Kind::Bits && is_pairs(row);
    let height = numeric.iter().rev().take_while(is_bits).count();
    let header = &numeric[..numeric.len() - height];
    let numbers: Vec<i64> = header.iter().flat_map(|row| row.numbers()).collect();
    let is_long = opening.len() >= super::OPENING_LINES;
    let is_size = numbers.len() <= 2
        && numbers.contains(&2)
        && (numbers.contains(&(height as i64)) || is_long);
    // A spreadsheet's grid with empty fields may have rows of two: `,1,1,,`.
    let is_counted = numbers == [height as i64];
    let is_all_bits = numeric.iter().all(|row| row.kind == Kind::Bits);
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
    // With a count below it, as in `9 11` over `7`, the first pair is the size.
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
            if row.kind == Kind::Text
                && row.touches(&opening[first])
                && is_spoilt_pair(row.text) =>
        {
            Err(fault(row))
        }
        // Half a pair, and not a count.
        Some(row) if row.is_numbers() && row.text.starts_with([',', ';']) => Err(fault(row)),
        _ => Ok(opening[first].number),
    }
}

/// The least and the greatest number on each axis.
#[derive(Clone, Copy)]
struct Extent {
    least: [i64; 2],
    most: [i64; 2],
}

impl Extent {
    fn of(pairs: &[[i64; 2]]) -> Self {
        let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
        for pair in pairs {
            least = [least[0].min(pair[0]), least[1].min(pair[1])];
            most = [most[0].max(pair[0]), most[1].max(pair[1])];
        }
        Self { least, most }
    }

    fn starts_at(self, first: i64) -> bool {
        self.least.iter().all(|&least| least >= first)
    }

    fn fits(self, size: [i64; 2], first: i64) -> bool {
        self.starts_at(first)
            && (0..2).all(|axis| self.most[axis] < size[axis].saturating_add(first))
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
    let body = Body {
        first_line: split_head(&opening, names_at, &mut ledger)?,
        names,
        source,
    };
    let mut entries = Entries::collect(body, &mut ledger, alphabet)?;
    drop_end_mark(&mut entries.pairs, &mut draft, hints);
    if let Some(line) = entries.first_with_more {
        draft.note_dropped(format!("only the pairs were read: line {line} holds more"));
    }
    let mut header = Header::take(&mut ledger, &mut draft, hints)?;
    let head = head::settle(&mut header, &entries, names.is_some(), hints)?;
    let pairs = &entries.pairs[usize::from(head.is_first_pair)..];
    let extent = Extent::of(pairs);

    let first_line = entries.first.map_or("", |line| line.text);
    let has_brackets = !head.is_first_pair && first_line.contains(['(', '[', '{']);
    let looks_cartesian = head.style == Head::Nothing && (has_brackets || !extent.starts_at(0));
    let named = names.map(|names| names.order);
    let usual = if looks_cartesian {
        PairOrder::XY
    } else {
        PairOrder::RowColumn
    };
    let order = hints.order.or(named).unwrap_or(usual);
    let counts_from_one = head.style == Head::Count && extent.starts_at(1);
    let first_index = i64::from(hints.counts_from_one.unwrap_or(counts_from_one));
    let column_and_row = |[first, second]: [i64; 2]| match order {
        PairOrder::XY => [first, second],
        PairOrder::RowColumn => [second, first],
    };
    if named.is_none() {
        draft.alternatives.push(other_order(order, hints));
    }

    if let Some(size) = head.size {
        // `column_and_row` is its own inverse, and also gives `[columns, rows]` in the pairs' order.
        let mut sides = if size.is_named {
            column_and_row(size.sides)
        } else {
            size.sides
        };
        if size.may_be_turned && !extent.fits(sides, first_index) {
            sides.reverse();
        }
        let [columns, rows] = column_and_row(sides).map(|side| side.max(0) as u64);
        draft.board = Some(board(rows, columns, &size.line)?);
        let no_size = hints.alternative("first line as a cell", "--no-size", |hints| {
            hints.has_no_size = true
        });
        let others = [
            extent
                .starts_at(1)
                .then(|| other_numbering(first_index, hints)),
            head.is_first_pair.then_some(no_size),
        ];
        let others = others.into_iter().flatten();
        if !extent.fits(sides, first_index) && hints.board.is_none() {
            let is_off = |pair: &[i64; 2]| !Extent::of(&[*pair]).fits(sides, first_index);
            let line = entries.line_of(is_off, usize::from(head.is_first_pair));
            let error = line
                .unwrap_or(size.line)
                .error(Cause::OffBoard { rows, columns });
            return Err(error.offering([hints.without_board()].into_iter().chain(others)));
        }
        draft.alternatives.extend(others);
        if head.is_first_pair && pairs.len() < 3 {
            let note = "the first line was read as the board's size, not as a cell";
            draft.notes.push(note.to_owned());
        } else if size.is_named || size.may_be_turned {
            draft.notes.push(format!(
                "the size on line {} was used: {rows} rows and {columns} columns; pairs were read as {}",
                size.line.number,
                order_name(order)
            ));
        }
    } else if head.style == Head::Count {
        let fits_lab = extent.fits([LAB_SIDE as i64; 2], first_index);
        draft.board = lab_board().filter(|_| fits_lab);
        draft.alternatives.push(other_numbering(first_index, hints));
        let assumed = if fits_lab {
            "a 20x20 board was assumed"
        } else {
            "the cells do not fit 20x20, so the grid is unbounded"
        };
        draft.notes.push(format!(
            "the file gives a count and no size: {assumed}; pairs were read as {}, from {first_index}",
            order_name(order)
        ));
    } else {
        if named.or(hints.order).is_none() {
            let order = order_name(order);
            draft.notes.push(format!(
                "the pairs have no names; they were read as {order}"
            ));
        }
        if !pairs.is_empty() {
            note_no_board(extent, named.is_some(), &mut draft, hints);
        }
    }

    let mut canvas = Canvas::default();
    for &pair in pairs {
        let [x, y] = column_and_row(pair);
        canvas.add_cell(x - first_index, y - first_index)?;
    }
    draft.pattern = canvas.finish()?;
    draft.kind = (order == PairOrder::XY).then_some("x/y list");
    draft.style.first_index = first_index as u8;
    let sample = entries.line_of(|_| true, usize::from(head.is_first_pair));
    let separator = sample.map_or(" ".to_owned(), |line| separator_in(line.text));
    let names_line = names_at.zip(names).map(|(at, names)| match order {
        _ if !names.has_others() => words(opening[at].text)
            .map(sanitize)
            .collect::<Vec<_>>()
            .join(&separator),
        _ => order_name(order).replace(", ", &separator),
    });
    draft.style.list = Some(ListStyle {
        head: head.style,
        names: names_line,
        order,
        separator,
        has_brackets: sample.is_some_and(|line| line.text.contains(['(', '[', '{'])),
    });
    header.close(pairs.len() as u64, &mut draft);
    ledger.close(Cells::Pairs, &mut draft, hints);
    Ok(draft)
}

/// Textbooks end a list with `-1 -1`.
fn drop_end_mark(pairs: &mut Vec<[i64; 2]>, draft: &mut Draft, hints: &Hints) {
    if let [cells @ .., [-1, -1]] = &pairs[..]
        && !cells.is_empty()
        && Extent::of(cells).starts_at(0)
    {
        pairs.pop();
        draft.note_dropped("the last pair, -1 -1, was read as an end mark".to_owned());
        let as_cell = hints.alternative("every pair as a cell", "--as list", |hints| {
            hints.shape = Some(Shape::List)
        });
        draft.alternatives.push(as_cell);
    }
}

fn lab_board() -> Option<Board> {
    Board::new(LAB_SIDE, LAB_SIDE, Edges::Dead).ok()
}

/// The lab's file without its first line would run on to a different answer, so the lab's board is
/// offered. A list that names its columns is hardly that file, unless it counts from 1 as well.
fn note_no_board(extent: Extent, is_named: bool, draft: &mut Draft, hints: &Hints) {
    let rule = hints.rule.as_ref().or(draft.rule.as_ref());
    if hints.board.is_some() || rule.is_some_and(|rule| rule.board().is_some()) {
        return;
    }
    let first = [1, 0]
        .into_iter()
        .find(|&first| extent.fits([LAB_SIDE as i64; 2], first));
    if !is_named || first == Some(1) {
        let note = "the list gives no size, so there is no board: cells can spread without limit";
        draft.notes.push(note.to_owned());
    }
    if let Some(first) = first {
        draft.alternatives.push(hints.alternative(
            &format!("20x20 board, numbered from {first}"),
            &format!("--board 20x20 --from {first}"),
            |hints| {
                hints.board = Some(lab_board());
                hints.counts_from_one = Some(first == 1);
            },
        ));
    }
}

fn order_name(order: PairOrder) -> &'static str {
    match order {
        PairOrder::XY => "x, y",
        PairOrder::RowColumn => "row, column",
    }
}

fn with_order(order: PairOrder, hints: &Hints) -> Alternative {
    let flags = match order {
        PairOrder::XY => "--order x-y",
        PairOrder::RowColumn => "--order row-column",
    };
    hints.alternative(order_name(order), flags, |hints| hints.order = Some(order))
}

fn other_order(order: PairOrder, hints: &Hints) -> Alternative {
    match order {
        PairOrder::XY => with_order(PairOrder::RowColumn, hints),
        PairOrder::RowColumn => with_order(PairOrder::XY, hints),
    }
}

fn other_numbering(first_index: i64, hints: &Hints) -> Alternative {
    let other = 1 - first_index;
    hints.alternative(
        &format!("numbered from {other}"),
        &format!("--from {other}"),
        |hints| hints.counts_from_one = Some(other == 1),
    )
}
