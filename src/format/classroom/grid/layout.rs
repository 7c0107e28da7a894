//! This file tells how the rows of a grid are cut into cells.

use crate::format::classroom::row::Row;
use crate::format::classroom::symbols::symbols_in;

/// The way in which a row is cut into cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// This delimiter separates the cells, and an empty field is a dead cell, as in `,x,x`.
    Fields(char),
    /// Each symbol is a cell, and blanks mean nothing, as in `- X X`.
    Symbols,
    /// Each cell has its own quotes, and a blank one is dead, as in `"X" " " "X"`.
    Quoted,
    /// Blanks are dead cells. Each cell takes `pitch` characters, and the first starts at character
    /// `indent`.
    Columns { pitch: usize, indent: usize },
}

pub(super) fn indent_of(row: &Row<'_>) -> usize {
    row.text.chars().take_while(|c| c.is_whitespace()).count()
}

/// Returns the comma, semicolon, tab or bar that stands between the cells, if there is one.
pub(super) fn field_delimiter(rows: &[Row<'_>]) -> Option<char> {
    // In `"-XX-",` the comma only ends the row, and in `<tab>-XX-` the tab only indents it.
    let is_one_a_row = rows.iter().all(|row| row.length < 2);
    let is_even = rows.iter().all(|row| indent_of(row) == indent_of(&rows[0]));
    let separates = |delimiter: char, row: &Row<'_>| match delimiter {
        '\t' if is_even || !is_one_a_row => row.text.trim().contains(delimiter),
        _ if is_one_a_row => row.text.contains(delimiter),
        _ => row
            .text
            .trim_end()
            .trim_end_matches(delimiter)
            .contains(delimiter),
    };
    [',', ';', '\t', '|']
        .into_iter()
        .find(|&delimiter| rows.iter().any(|row| separates(delimiter, row)))
}

/// Whether each symbol of the row is one character and none is quoted, so that a blank could be a
/// cell too.
pub(super) fn is_characters(row: &Row<'_>) -> bool {
    !row.text.contains('"')
        && (row.is_plain || symbols_in(row.text).all(|(_, own)| own.chars().nth(1).is_none()))
}

/// Guesses how many characters a cell takes where blanks are dead cells. Single spaces are taken as
/// separators if every second character is a blank, so that `X X` above `X X` is a block.
pub(super) fn guess_columns(rows: &[Row<'_>]) -> Layout {
    let written = || rows.iter().filter(|row| row.length > 0);
    let indent = written().map(indent_of).min().unwrap_or(0);
    let has_gaps = rows.iter().any(|row| row.text.trim().contains(' '));
    let is_spaced = has_gaps
        && rows.iter().all(|row| {
            let mut between = row.text.chars().skip(indent + 1).step_by(2);
            between.all(char::is_whitespace)
        });
    Layout::Columns {
        pitch: if is_spaced { 2 } else { 1 },
        indent,
    }
}
