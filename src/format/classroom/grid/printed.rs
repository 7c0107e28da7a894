//! This file finds grids that were printed for people, with row numbers or a border, and perhaps
//! with a ruler and counts:
//!
//! ```text
//!    12345        +-----+        ,0,1,2             0 1 2  live
//! 1   **          | **  |        0,0,1,1         0  - X X     2
//! 2  *   *        |*   *|        1,1,0,0         1  X - -     1
//!                 +-----+
//! ```

use super::ruler::{Ruler, ruler, ruler_length};
use super::surroundings::stray;
use super::{SortedLines, Wrapping};
use crate::format::classroom::ledger::Ledger;
use crate::format::classroom::row::{LineKind, Row};
use crate::format::classroom::symbols::{Alphabet, SymbolSet};
use crate::format::text::starts_with_any_case;
use crate::format::{Cause, ReadError};

/// The most plain rows of cells that may stand above a printed grid. A size or a ruler can look
/// like this many.
const MAX_PLAIN_ROWS_ABOVE: usize = 3;

/// A line, cut into its row number, or *label*, and the *body* that follows.
#[derive(Clone, Copy)]
struct LabelledLine<'a> {
    /// The line's index among the file's lines that are not blank.
    at: usize,
    label: Option<i64>,
    /// The byte of the line at which `body` starts.
    start: usize,
    body: &'a str,
    has_border: bool,
}

/// Cuts up a line such as `12  -X-`, `Row 3: -X-`, `3,0,1`, `4 |-X-|` or `|-X-|`. Returns `None` if
/// it has neither a number nor a border on both sides.
fn labelled(at: usize, text: &str) -> Option<LabelledLine<'_>> {
    let mut rest = text.trim_start_matches([' ', '"']);
    if starts_with_any_case(rest, "row") {
        rest = rest["row".len()..].trim_start();
    }
    let sign = usize::from(rest.starts_with('-'));
    let digits = rest[sign..]
        .bytes()
        .take(20)
        .take_while(u8::is_ascii_digit)
        .count();
    let label: Option<i64> = rest[..sign + digits].parse().ok();
    if label.is_some() {
        rest = rest[sign + digits..].trim_start_matches('"');
        let has_delimiter = rest.starts_with([':', ')', ',', ';', '\t']) || rest.starts_with(". ");
        // A row may follow its number with no gap, as in `3-X-`, so a dot is a cell unless a blank
        // follows it.
        rest = &rest[usize::from(has_delimiter)..];
    }
    let inside = rest.trim_start().strip_prefix('|');
    let has_both_sides = inside.is_some_and(|inside| inside.trim_end().ends_with('|'));
    if label.is_none() && !has_both_sides {
        return None;
    }
    let body = inside.unwrap_or(rest);
    Some(LabelledLine {
        at,
        label,
        start: text.len() - body.len(),
        body: body.trim_end().strip_suffix('|').unwrap_or(body),
        has_border: inside.is_some(),
    })
}

/// Whether the line is a horizontal border, such as `+-----+`, `+---`, or Markdown's `|---|---|`.
fn is_border(text: &str) -> bool {
    let text = text.trim();
    let is_table_rule =
        text.starts_with('|') && text.contains("--") && text.matches('|').count() > 2;
    text.len() > 2
        && (text.starts_with('+') || is_table_rule)
        && text.chars().all(|c| "+-=|: ".contains(c))
}

/// Returns the consecutive lines from `start` on whose numbers count up, or which all have a border
/// and no number.
fn run_from<'a>(lines: &[Row<'a>], start: usize) -> Vec<LabelledLine<'a>> {
    let mut run: Vec<LabelledLine<'a>> = Vec::new();
    let first = lines[start].text;
    if ruler(first).is_some_and(|ruler| ruler.length > 2 || first.ends_with("live")) {
        return run;
    }
    for (at, row) in lines.iter().enumerate().skip(start) {
        if !run.is_empty() && is_border(row.text) {
            continue;
        }
        let expected = run
            .last()
            .map(|last| last.label.and_then(|label| label.checked_add(1)));
        match labelled(at, row.line.text) {
            Some(next) if expected.is_none_or(|label| label == next.label) => run.push(next),
            _ => break,
        }
    }
    run
}

/// Takes off the number after each row, if every row has one. It is a count of the cells, or the
/// row's number again.
fn strip_right_numbers(run: &mut [LabelledLine<'_>]) {
    fn without(body: &str) -> Option<&str> {
        let rest = body
            .trim_end()
            .trim_end_matches(|c: char| c.is_ascii_digit());
        let is_apart = rest.len() < body.trim_end().len() && rest.ends_with([' ', '\t', '|']);
        let cells = rest.trim_end().strip_suffix('|').unwrap_or(rest.trim_end());
        (is_apart && !rest.contains(|c: char| c.is_ascii_digit())).then_some(cells)
    }
    // In `3  0110` the digits at the end are the row itself, so some row must have cells before its
    // number.
    let has_cells =
        |row: &LabelledLine<'_>| without(row.body).is_some_and(|cells| !cells.is_empty());
    if run.iter().all(|row| without(row.body).is_some()) && run.iter().any(has_cells) {
        for row in run {
            row.body = without(row.body).unwrap_or(row.body);
        }
    }
}

/// The rows of a printed grid, and the ruler above them with its line's index.
struct PrintedGrid<'a> {
    run: Vec<LabelledLine<'a>>,
    ruler: Option<(usize, Ruler)>,
}

/// Finds the ruler above the line at `start`. A drawn line may stand between the two.
fn ruler_above(lines: &[Row<'_>], start: usize) -> Option<(usize, Ruler)> {
    let is_drawn = |row: &Row<'_>| is_border(row.text) || row.ornament() == Some('-');
    let at = (start.saturating_sub(2)..start).rfind(|&at| !is_drawn(&lines[at]))?;
    let ruler = ruler(lines[at].text)?;
    // `5 6` is a size, unless it is indented to stand over two columns.
    let is_certain = ruler.length > 2
        || lines[at].kind == LineKind::Text
        || lines[at].text.starts_with([' ', ',', ';', '\t']);
    is_certain.then_some((at, ruler))
}

/// Finds the first printed grid, unless a plain grid comes before it.
fn first_printed<'a>(lines: &[Row<'a>], alphabet: &Alphabet) -> Option<PrintedGrid<'a>> {
    let (mut start, mut plain_rows) = (0, 0);
    while start < lines.len() {
        let mut run = run_from(lines, start);
        let ruler = run.first().and_then(|_| ruler_above(lines, start));
        strip_right_numbers(&mut run);
        if is_grid(lines, &run, ruler.as_ref(), alphabet) {
            return Some(PrintedGrid { run, ruler });
        }
        // A plain grid that comes first is the one to read.
        let row = &lines[start];
        plain_rows += usize::from(run.len() < 3 && row.is_cells() && row.symbols.len() == 2);
        if plain_rows > MAX_PLAIN_ROWS_ABOVE {
            return None;
        }
        start += run.len().saturating_sub(1).max(1);
    }
    None
}

/// Whether a stretch of labelled lines is a grid, and not a list of pairs, a numbered text or plain
/// rows of 0 and 1.
fn is_grid(
    lines: &[Row<'_>],
    run: &[LabelledLine<'_>],
    ruler: Option<&(usize, Ruler)>,
    alphabet: &Alphabet,
) -> bool {
    let Some(first) = run.first() else {
        return false;
    };
    let is_hand_in = ruler.is_some_and(|(at, _)| lines[*at].text.trim_end().ends_with("live"));
    let has_ruler = ruler.is_some_and(|(_, ruler)| ruler.length > 2);
    // Numbers that are all 0 or 1 may be the first cells of their rows.
    let could_be_cells = run
        .iter()
        .all(|row| lines[row.at].is_cells() && !row.has_border);
    if !is_hand_in
        && (run.len() < 2 || could_be_cells && !has_ruler && lines[first.at].is_numbers())
    {
        return false;
    }
    let bodies: Vec<Row<'_>> = run
        .iter()
        .map(|row| lines[row.at].part(row.body, alphabet))
        .collect();
    let cells = || bodies.iter().filter(|body| body.is_cells());
    if 2 * cells().count() <= run.len() {
        return false;
    } else if is_hand_in || first.has_border {
        return true;
    }
    let is_digits = cells().all(|body| body.kind == LineKind::Bits || body.length == 0);
    let starts_usually = matches!(first.label, Some(0 | 1));
    if cells().all(|body| body.length == 0) {
        has_ruler && starts_usually
    } else if is_digits {
        // `1 10` and `2 11` are pairs. `1 0110` and `2 1 0 0` are rows.
        let has_colon = lines[first.at].text.contains(':');
        let is_no_number =
            |body: &Row<'_>| has_colon || !body.is_packed() || !body.could_be_number();
        let is_apart = run.iter().all(|row| {
            !row.body.starts_with(|c: char| c.is_ascii_digit())
                || lines[row.at].text[..row.start].ends_with([',', ';', '\t', ':'])
        });
        starts_usually
            && is_apart
            && (has_ruler || cells().all(|body| body.length > 2) && cells().any(is_no_number))
    } else {
        let are_alike = bodies.iter().all(|body| body.length == bodies[0].length);
        if could_be_cells {
            are_alike && bodies.iter().all(|body| !body.text.contains(['0', '1']))
        } else {
            are_alike || starts_usually || has_ruler
        }
    }
}

pub(in crate::format::classroom) fn is_printed(lines: &[Row<'_>], alphabet: &Alphabet) -> bool {
    first_printed(lines, alphabet).is_some()
}

/// Cuts each row so that all start in the same column, which matters where blanks are dead cells.
/// Returns the pitch, if a ruler shows that this column holds the first cell.
fn align<'a>(
    lines: &[Row<'a>],
    run: &mut [LabelledLine<'a>],
    ruler: Option<&Ruler>,
) -> Option<usize> {
    let indent = |row: &LabelledLine<'_>| row.body.len() - row.body.trim_start().len();
    let leftmost =
        |row: &LabelledLine<'_>| (!row.body.trim().is_empty()).then(|| row.start + indent(row));
    let cut_at = |run: &mut [LabelledLine<'a>], column: usize| {
        for row in run {
            row.body = row
                .body
                .get(column.saturating_sub(row.start)..)
                .unwrap_or("");
        }
    };
    let last_start = run.iter().map(|row| row.start).max()?;
    let first_cell = run.iter().filter_map(leftmost).min().unwrap_or(usize::MAX);
    if let Some(ruler) = ruler.filter(|ruler| (last_start..=first_cell).contains(&ruler.start)) {
        cut_at(run, ruler.start);
        return Some(ruler.pitch);
    }
    // Where row numbers grow from `9` to `10`, the cells may stay lined up, or may keep their
    // distance from the number.
    let length = |row: &LabelledLine<'_>| lines[row.at].text.chars().count();
    let least_gap = |is_last: bool| {
        let rows = run
            .iter()
            .filter(|row| (row.start == last_start) == is_last);
        rows.filter(|row| leftmost(row).is_some()).map(indent).min()
    };
    if run.iter().all(|row| length(row) == length(&run[0])) || least_gap(false) > least_gap(true) {
        cut_at(run, last_start.min(first_cell));
    }
    None
}

/// Sorts a file's lines into the rows of a printed grid and the lines above and below, if the file
/// has such a grid.
pub(super) fn find<'a>(
    lines: &[Row<'a>],
    alphabet: &Alphabet,
) -> Result<Option<SortedLines<'a>>, ReadError> {
    let Some(PrintedGrid { mut run, ruler }) = first_printed(lines, alphabet) else {
        return Ok(None);
    };
    let (first, last) = (run[0], run[run.len() - 1]);
    let symbols: SymbolSet = run
        .iter()
        .flat_map(|row| lines[row.at].part(row.body, alphabet).symbols.iter())
        .collect();
    let has_fields = run
        .iter()
        .any(|row| row.body.contains([',', ';', '\t', '|']));
    let pitch = if symbols.shows_dead() || has_fields {
        None
    } else {
        align(lines, &mut run, ruler.as_ref().map(|(_, ruler)| ruler))
    };
    let mut rows = Vec::new();
    for (place, labelled) in (0..).zip(&run) {
        let line = &lines[labelled.at];
        let row = line.part(labelled.body, alphabet);
        if !row.is_cells() {
            let cause = stray(&row, symbols).map_or(
                Cause::Unclear("whether this line is a row: it has cells and text"),
                Cause::Unexpected,
            );
            return Err(line.error(cause));
        }
        rows.push(Row { place, ..row });
    }
    let top = ruler.as_ref().map_or(first.at, |(at, _)| *at);
    let (mut above, below) = (lines[..top].to_vec(), &lines[last.at + 1..]);
    // A ruler on two lines has its tens on the upper one, as in `          1111111111`. That line
    // is dropped.
    above.pop_if(|row| ruler.is_some() && row.is_numbers() && row.text.starts_with("        "));
    above.pop_if(|row| is_border(row.text));
    let is_frame = |row: &&Row<'_>| is_border(row.text) || ruler_length(row.text).is_some();
    let below: Vec<Row<'a>> = below.iter().skip_while(is_frame).copied().collect();

    let before = above.last().filter(|line| line.touches(&lines[first.at]));
    let is_size = |line: &&Row<'_>| line.kind == LineKind::Numbers && line.numbers().count() <= 3;
    let after = below.first().filter(|line| lines[last.at].touches(line));
    let beside = [before.filter(|line| !is_size(line)), after];
    if let Some(line) = beside
        .into_iter()
        .flatten()
        .find(|line| is_row_out_of_step(line, symbols, alphabet))
    {
        return Err(line.error(Cause::Expected("rows that are numbered one after another")));
    }
    Ok(Some(SortedLines {
        rows,
        ledger: Ledger {
            above,
            below,
            ..Ledger::default()
        },
        wrapping: Wrapping {
            is_present: true,
            pitch,
            first_row: first.label,
            first_column: ruler.map(|(_, ruler)| ruler.first),
            hinted_alive: None,
        },
    }))
}

/// Whether a line beside the grid is really one of its rows, with a wrong or missing number.
fn is_row_out_of_step(line: &Row<'_>, symbols: SymbolSet, alphabet: &Alphabet) -> bool {
    let body = labelled(0, line.line.text).map_or(line.line.text, |row| row.body);
    let row = line.part(body, alphabet);
    let is_numbered = body.len() < line.text.len();
    row.is_cells()
        && row.length > 1
        && !line.could_be_number()
        && (is_numbered || row.ornament().is_none())
        && row.symbols.iter().all(|symbol| symbols.contains(symbol))
}
