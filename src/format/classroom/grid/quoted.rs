//! This file handles rows and cells in quotes, which people use to keep the blanks that stand for
//! dead cells:
//!
//! ```text
//! "#  #",      "#" " " " " "#"
//! " ## ",      " " "#" "#" " "
//! ```

use std::borrow::Cow;

use super::SortedLines;
use crate::format::classroom::row::{Row, symbols_of};
use crate::format::classroom::symbols::{Alphabet, symbols_in};
use crate::format::draft::Draft;
use crate::format::text::{is_prose, lines};

/// Rewrites each row that is a string to have double quotes and no `+`, and moves no byte.
/// Otherwise the quotes of Python's `' ## '` and the plus of Java's `" ## " +` would be taken for
/// symbols.
pub(in crate::format::classroom) fn with_plain_quotes(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::from(text);
    if memchr::memchr2(b'\'', b'"', text.as_bytes()).is_none() {
        return plain;
    }
    for line in lines(text) {
        let Some((before, rest)) = line.text.split_once(['\'', '"']) else {
            continue;
        };
        let quote = char::from(line.text.as_bytes()[before.len()]);
        if let Some((inside, after)) = rest.split_once(quote)
            && before.trim().is_empty()
            && matches!((quote, after.trim()), (_, "+") | ('\'', "" | "," | ";"))
            && !is_prose(inside)
        {
            let row = format!("{before}\"{inside}\"{}", after.replace('+', " "));
            let place = line.offset..line.offset + line.text.len();
            plain.to_mut().replace_range(place, &row);
        }
    }
    plain
}

/// Returns the text inside each pair of quotes in the row.
pub(super) fn strings_in<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    row.line.text.split('"').skip(1).step_by(2)
}

/// Whether the row is only strings, each of which is one cell.
pub(super) fn is_quoted_cells(row: &Row<'_>) -> bool {
    let mut outside = row.text.split('"').step_by(2);
    row.text.contains('"')
        && outside.all(|text| text.trim().is_empty())
        && strings_in(row).all(|cell| symbols_in(cell).nth(1).is_none())
}

/// Returns the text inside the quotes of a row that is one string, or the whole of a row that has
/// no quotes. Returns `None` for any other row.
fn inside<'a>(row: &Row<'a>) -> Option<&'a str> {
    let text = row.line.text;
    if !text.contains('"') {
        return Some(text);
    }
    let string = text.trim().trim_end_matches([',', ';', ' ']);
    let inside = string.strip_prefix('"')?.strip_suffix('"')?;
    (!inside.contains('"')).then_some(inside)
}

/// Cuts each row down to the inside of its quotes, where each character is a cell. It does so only
/// if each row is one string and dead cells have no symbol.
pub(super) fn unquote(found: &mut SortedLines<'_>, alphabet: &Alphabet, draft: &mut Draft) {
    if found.wrapping.shows_dead(symbols_of(&found.rows))
        || !found.rows.iter().any(|row| row.text.contains('"'))
    {
        return;
    }
    let texts: Option<Vec<&str>> = found.rows.iter().map(inside).collect();
    let Some(texts) = texts.filter(|texts| texts.iter().any(|text| text.contains(' '))) else {
        return;
    };
    let is_spaced = |text: &&str| text.chars().skip(1).step_by(2).all(|c| c == ' ');
    if texts.iter().all(is_spaced) {
        let note = "each blank inside the quotes was read as a dead cell, not as a separator";
        draft.notes.push(note.to_owned());
    }
    for (row, text) in found.rows.iter_mut().zip(texts) {
        *row = row.part(text, alphabet);
    }
    found.wrapping.is_present = true;
    found.wrapping.pitch = Some(1);
}
