//! This file checks the lines just above and below a grid. A line that may be a damaged row is an
//! error, since leaving it out would give a different pattern.

use std::ops::Range;

use crate::format::classroom::row::{LineKind, Row, starts_with_sheet_error, symbols_of};
use crate::format::classroom::symbols::{SymbolSet, is_separator, meaning, symbols_in, words};
use crate::format::text::is_prose;
use crate::format::{Alternative, Cause, Hints, ReadError};

/// Refuses a grid that has a line beside it which is neither a row nor clearly something else.
pub(super) fn check_surroundings(
    lines: &[Row<'_>],
    range: &Range<usize>,
    hints: &Hints,
) -> Result<(), ReadError> {
    let rows = &lines[range.clone()];
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    let symbols = symbols_of(rows);
    let refuse = |row: &Row<'_>, cause| {
        Err(row
            .error(cause)
            .offering([offer_only(lines, range.clone(), hints)]))
    };
    // Numbers above the grid are not checked here. They count as a header until they turn out to
    // fit no size.
    let above = lines.get(range.start.wrapping_sub(1));
    let above = above.filter(|row| row.kind == LineKind::Text);
    let below = lines.get(range.end).filter(|row| !row.is_cells());
    for (row, like) in [(above, first), (below, last)] {
        let Some(row) = row else { continue };
        if let Some(stray) = stray(row, symbols).or_else(|| spoilt_field(row, like, symbols)) {
            return refuse(row, Cause::Unexpected(stray));
        } else if is_row_with_remark(row, like, symbols) || is_row_with_label(row, like, symbols) {
            return refuse(
                row,
                Cause::Unclear("whether this line is a row: it has cells and text"),
            );
        }
    }
    if let Some(next) = below.filter(|next| last.touches(next)) {
        // A line such as `???` has the length and spacing of a row, and so may be a damaged one.
        let distinct: SymbolSet = symbols_in(next.text).map(|(symbol, _)| symbol).collect();
        let is_in_place = symbols_in(next.text).count() == last.length as usize
            && next.is_packed() == last.is_packed()
            && !next.text.contains([':', '=', '~'])
            && !is_prose(next.text)
            && (next.kind == LineKind::Text || last.kind == LineKind::Bits);
        if let Some(stray) = distinct.iter().find(|&symbol| !symbols.contains(symbol))
            && is_in_place
        {
            return refuse(next, Cause::Unexpected(stray));
        }
        // `Output:` and `Generation 1` are headings of another grid. Other text may be a remark in
        // the middle of this grid.
        let is_heading = next.kind == LineKind::Text
            && next.text.contains(|c: char| c == ':' || c.is_ascii_digit());
        let goes_on = lines.get(range.end + 1).is_some_and(|after| {
            next.touches(after) && after.is_cells() && after.length == last.length
        });
        if goes_on && !is_heading {
            return refuse(next, Cause::Unclear("whether the grid ends at this line"));
        }
    }
    // In a spreadsheet of two columns, such as `,0,1` above `0,1,1` and `1,0,0`, the labels look
    // like cells.
    let is_labelled = first.text.starts_with([',', ';'])
        && first.numbers().eq([0, 1])
        && rows.len() == 3
        && (0..)
            .zip(&rows[1..])
            .all(|(label, row)| row.numbers().next() == Some(label));
    if is_labelled {
        return Err(first.error(Cause::Unclear("whether these are cells or column labels")));
    }
    Ok(())
}

/// Returns the offer to read only the lines in `range`.
pub(super) fn offer_only(lines: &[Row<'_>], range: Range<usize>, hints: &Hints) -> Alternative {
    hints.with_lines(lines[range.start].number..=lines[range.end - 1].number)
}

/// Returns the character that keeps a line from being a row of these symbols, if it nearly is one,
/// as `X ? X` and `0,2,1` are. If fewer than two symbols are given, any usual symbol counts as a
/// cell.
pub(super) fn stray(row: &Row<'_>, symbols: SymbolSet) -> Option<char> {
    let is_own =
        |symbol| symbols.contains(symbol) || symbols.len() < 2 && meaning(symbol).is_some();
    let (mut own, mut total, mut stray) = (0, 0, None);
    for (symbol, spelling) in symbols_in(row.text) {
        total += 1;
        if is_own(symbol) {
            own += 1;
        } else if stray.is_none() {
            stray = spelling.chars().next();
        }
    }
    stray.filter(|_| own > 1 && 2 * own >= total && !is_prose(row.text))
}

/// Returns the first character of the bad field in a row such as `#N/A,1,0` or `true flase true`.
/// `like` is a good row to compare it with.
fn spoilt_field(row: &Row<'_>, like: &Row<'_>, symbols: SymbolSet) -> Option<char> {
    let delimiter = like
        .text
        .trim_matches(' ')
        .chars()
        .find(|c| ",;\t".contains(*c));
    let fields = |row: &Row<'_>| match delimiter {
        Some(delimiter) => row.text.split(delimiter).count(),
        None => words(row.text).count(),
    };
    let is_cell = |word: &&str| {
        let mut inside = symbols_in(word);
        inside.next().is_some_and(|(own, _)| symbols.contains(own)) && inside.next().is_none()
    };
    let cells = words(row.text).filter(is_cell).count();
    let is_alike = fields(row) == fields(like) && cells > 1 && 2 * cells >= fields(row);
    let other = words(row.text).find(|word| !is_cell(word))?;
    let stray = other.chars().next()?;
    (is_alike || starts_with_sheet_error(row.text)).then_some(stray)
}

/// Whether the line is a row with a label before it, as `top: -XX--` is. `Symbols: X -` above
/// longer rows is not.
fn is_row_with_label(row: &Row<'_>, like: &Row<'_>, symbols: SymbolSet) -> bool {
    let Some((_, rest)) = row.text.rsplit_once([':', '=']) else {
        return false;
    };
    let cells: Vec<char> = symbols_in(rest).map(|(symbol, _)| symbol).collect();
    let could_be_number = like.kind == LineKind::Bits && rest.trim().len() <= 4;
    cells.len() == like.length as usize
        && cells.len() > 2
        && !could_be_number
        && cells.iter().all(|&symbol| symbols.contains(symbol))
}

/// Whether the line is a row with a remark after it, as `XXXXX  the top` is. `X marks the spot` and
/// `#### Title ####` are not.
fn is_row_with_remark(row: &Row<'_>, like: &Row<'_>, symbols: SymbolSet) -> bool {
    let is_own = |word: &&str| symbols_in(word).all(|(symbol, _)| symbols.contains(symbol));
    let leading: Vec<&str> = words(row.text).take_while(is_own).collect();
    let cells: Vec<char> = leading
        .iter()
        .flat_map(|word| symbols_in(word))
        .map(|(own, _)| own)
        .collect();
    let Some(&first) = cells.first() else {
        return false;
    };
    let is_mixed = cells.iter().any(|&symbol| symbol != first);
    let is_banner = !is_mixed && row.text.trim_end_matches(is_separator).ends_with(first);
    let remark = words(row.text).nth(leading.len()).unwrap_or("");
    let has_opener = remark.starts_with("<-") || remark.starts_with("//");
    let is_whole_row = cells.len() >= like.length as usize && cells.len() > 1;
    let could_be_ragged = !symbols.shows_dead() && cells.len() > 1 && first != '#';
    !remark.is_empty()
        && !is_banner
        && (has_opener || is_mixed && cells.len() > 2 || is_whole_row || could_be_ragged)
}
