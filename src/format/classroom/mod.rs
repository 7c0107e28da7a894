//! This module reads and writes files with no signature: grids of symbols and lists of pairs, as
//! courses and spreadsheets have them.
//!
//! There is no end to their forms, so the reader does not promise to know them all. It promises
//! that **every line is accounted for**, in four steps:
//!
//! 1. `row` says what each line is made of, by itself.
//! 2. `grid` or `list` finds the cells, and hands all other lines to a `Ledger`.
//! 3. `header` takes from the ledger the lines that give a size, a rule or a generation.
//! 4. The ledger is closed. Each line left in it is a comment, or is named in a note because it
//!    could have been cells, a size or a rule.
//!
//! A line that may or may not belong to the cells is an error. `literal` is the way out of any
//! error: it guesses nothing, and reads the lines as the hints say.
//!
//! `symbols` knows the usual symbols for live and dead cells, `titles` spots sizes and rules in
//! prose, and `write` holds the writers.

mod grid;
mod header;
mod ledger;
mod list;
mod literal;
mod row;
mod symbols;
mod titles;
mod write;

use super::draft::Draft;
use super::text::{Line, Source, lines};
use super::{Cause, ReadError};
use crate::rule::{Board, Edges};
pub(super) use list::{NO_BOARD, note_of_guess, order_named_in};
pub(super) use literal::read as read_literally;
use row::{LineKind, Row};
use symbols::Alphabet;
pub(super) use write::{write_board, write_grid, write_list};

const MAX_LINES: usize = 1 << 25;
/// The number of lines of cells or numbers that are examined to tell a list from a grid.
const OPENING_LINES: usize = 200;

pub(super) fn read(source: Source<'_>) -> Result<Draft, ReadError> {
    check_length(source.text)?;
    let text = grid::with_plain_quotes(source.text);
    let source = Source {
        text: &text,
        ..source
    };
    let alphabet = Alphabet::for_text(source)?;
    let mut unread = lines(source.text).filter(|line| !line.is_blank());
    let mut rows = Vec::new();
    let mut others_than_text = 0;
    for line in unread.by_ref() {
        source.report_progress(line.offset)?;
        let row = Row::new(line, &alphabet);
        others_than_text += usize::from(row.kind != LineKind::Text);
        rows.push(row);
        if others_than_text == OPENING_LINES {
            break;
        }
    }
    let matrix = grid::Matrix::find(source, &alphabet);
    if matrix.is_none() && list::is_list(&rows, &alphabet, source.hints) {
        return list::read(rows, &alphabet, source);
    }
    for line in unread {
        source.report_progress(line.offset)?;
        rows.push(Row::new(line, &alphabet));
    }
    grid::read(rows, matrix.as_ref(), &alphabet, source)
}

fn check_length(text: &str) -> Result<(), Cause> {
    let is_too_long = memchr::memchr_iter(b'\n', text.as_bytes()).count() >= MAX_LINES
        && lines(text).filter(|line| !line.is_blank()).count() > MAX_LINES;
    if is_too_long {
        return Err(Cause::TooLarge("33 million lines in a grid or a list"));
    }
    Ok(())
}

fn board(rows: u64, columns: u64, line: &Line<'_>) -> Result<Board, ReadError> {
    if rows == 0 || columns == 0 {
        return Err(line.error(Cause::Expected("a size of at least one row and one column")));
    }
    Board::new(columns, rows, Edges::Dead)
        .map_err(|_| line.error(Cause::TooLarge("2,000,000,000 cells for a board's side")))
}

/// Returns the separator between the first two numbers of a line, so that it can be written back.
fn separator_in(line: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_first = line
        .trim_start_matches(|c| !is_digit(c))
        .trim_start_matches(is_digit);
    let between = after_first
        .split(|c| is_digit(c) || c == '-')
        .next()
        .unwrap_or("");
    match between.chars().find(|c| ",;\t".contains(*c)) {
        Some(delimiter) if between.ends_with(' ') => format!("{delimiter} "),
        Some(delimiter) => delimiter.to_string(),
        None => " ".to_owned(),
    }
}
