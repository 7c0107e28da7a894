//! This file finds where a plain grid begins and ends, among titles, banners and footers.
//!
//! The difficulty is that a line such as `-----`, `####` or `10` could be a row of cells, but could
//! also be decoration or a size. `first_grid` picks a stretch of lines that look like cells. `trim`
//! then asks `judge` about the lines at each end, which compares them with the rows that can only
//! be cells. If that does not settle it, the file is refused with both readings on offer.

use std::ops::Range;

use super::ruler::ruler_length;
use super::surroundings::{check_surroundings, offer_only, stray};
use super::{SortedLines, Wrapping};
use crate::format::classroom::ledger::Ledger;
use crate::format::classroom::row::{LineKind, Row, symbols_of};
use crate::format::classroom::symbols::{Alphabet, SymbolSet, meaning, symbols_in, words};
use crate::format::draft::Draft;
use crate::format::text::is_prose;
use crate::format::{Cause, Hints, ReadError};

/// A line that is this much longer than every row is a banner, and not merely a long row of a
/// ragged grid.
const BANNER_EXCESS: u32 = 3;
/// A solid line of this many symbols is more often decoration than cells.
const SHORTEST_BAR: u32 = 8;
/// The most lines that a banner has on one side of a grid.
const BANNER_LINES: usize = 4;

/// Sorts a file's lines into the rows of its first grid and the lines above and below.
pub(super) fn find<'a>(
    mut lines: Vec<Row<'a>>,
    alphabet: &Alphabet,
    draft: &mut Draft,
    hints: &Hints,
) -> Result<SortedLines<'a>, ReadError> {
    strip_remarks(&mut lines, alphabet, draft);
    let mut range = first_grid(&lines).ok_or_else(|| why_no_grid(&lines))?;
    trim(&lines, &mut range, hints)?;
    check_surroundings(&lines, &range, hints)?;
    let below = lines.split_off(range.end);
    let mut above: Vec<Row<'a>> = lines.drain(..range.start).collect();
    // A ruler such as `01234` above `-XX--` only numbers the columns, so it is dropped.
    above.pop_if(|last| ruler_length(last.text) == Some(lines[0].length as usize));
    Ok(SortedLines {
        rows: lines,
        ledger: Ledger {
            above,
            below,
            ..Ledger::default()
        },
        wrapping: Wrapping::default(),
    })
}

/// Splits a line of text into the cells that it starts with and the text that follows them.
fn leading_cells<'a>(row: &Row<'a>, alphabet: &Alphabet) -> Option<(Row<'a>, &'a str)> {
    let text = row.line.text;
    let is_cells = |word: &&str| symbols_in(word).all(|(symbol, _)| alphabet.has(symbol));
    let start_of = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
    let other = words(text).find(|word| !is_cells(word))?;
    let mut end = start_of(other);
    // In `-XX-  # the top`, the `#` belongs to the remark.
    if let Some(at) = text[..end].rfind(" # ").or(text[..end].rfind(" -- "))
        && at + 4 >= text[..end].trim_end().len()
    {
        end = at;
    }
    let cells = row.part(text[..end].trim_end(), alphabet);
    (cells.is_cells() && cells.length > 0).then_some((cells, text[end..].trim_start()))
}

/// Turns a line such as `-XX--   <- the top` into a row, if a row beside it has the same length and
/// spacing.
fn strip_remarks<'a>(lines: &mut [Row<'a>], alphabet: &Alphabet, draft: &mut Draft) {
    let mut stripped = Vec::new();
    let leading = |row: &Row<'a>| {
        let (cells, remark) =
            (row.kind == LineKind::Text).then(|| leading_cells(row, alphabet))??;
        let has_opener = ["<-", "//", "# "]
            .iter()
            .any(|opener| remark.starts_with(opener));
        let is_certain = cells.symbols.len() == 2 || has_opener && cells.length > 1;
        (is_certain && is_prose(remark)).then_some(cells)
    };
    for at in 0..lines.len() {
        let Some(cells) = leading(&lines[at]) else {
            continue;
        };
        let neighbours = [lines.get(at.wrapping_sub(1)), lines.get(at + 1)];
        let is_alike = |other: &Row<'a>| {
            let other = leading(other).unwrap_or(*other);
            other.is_cells()
                && other.length == cells.length
                && other.is_packed() == cells.is_packed()
                && symbols_of(&[cells, other]).len() <= 2
        };
        if neighbours.into_iter().flatten().any(is_alike) {
            stripped.push(cells.number);
            lines[at] = cells;
        }
    }
    match stripped[..] {
        [] => {}
        [line] => draft.note_dropped(format!("the remark on line {line} was ignored")),
        [first, ..] => draft.note_dropped(format!(
            "the remarks beside {} rows were ignored, from line {first} on",
            stripped.len()
        )),
    }
}

/// Returns the first stretch of rows of cells that is more than decoration or a header.
fn first_grid(lines: &[Row<'_>]) -> Option<Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in lines.chunk_by(|a, b| a.is_cells() == b.is_cells()) {
        let range = start..start + run.len();
        start = range.end;
        if !run[0].is_cells() {
            continue;
        } else if !is_slight(run, lines.get(range.end)) {
            return Some(range);
        }
        runs.push(range);
    }
    // No stretch is clearly a grid, so the longest one is used. Thus `***` alone is a blinker, but
    // not where it only underlines some text.
    let stands_alone = |range: &&Range<usize>| {
        let run = &lines[(*range).clone()];
        let before = lines.get(range.start.wrapping_sub(1));
        let is_among_text = [before, lines.get(range.end)]
            .into_iter()
            .flatten()
            .any(|row| row.kind == LineKind::Text);
        let follows_size = before.is_some_and(|row| row.kind == LineKind::Numbers);
        let is_banner =
            |row: &Row<'_>| is_bar(row) && row.ornament().and_then(meaning) == Some(true);
        let is_bare = run.iter().all(Row::is_empty)
            || run.len() < BANNER_LINES && run.iter().all(is_banner)
            || run.len() == 1 && run[0].ornament().is_some();
        follows_size || !(is_bare && is_among_text)
    };
    let candidates = runs.iter().rev().filter(stands_alone);
    candidates.max_by_key(|range| range.len()).cloned()
}

/// Whether the row is long and unbroken enough to be a drawn bar, such as `##########` or
/// `* * * * * * * *`.
fn is_bar(row: &Row<'_>) -> bool {
    row.length >= SHORTEST_BAR && !row.text.trim().contains("  ")
}

/// Whether a stretch of rows could be no more than a dividing line (`-----`), the top of a banner,
/// or numbers (`10`). `next` is the line below the stretch.
fn is_slight(run: &[Row<'_>], next: Option<&Row<'_>>) -> bool {
    let is_blank_or_rule = |row: &Row<'_>| row.is_empty() || row.ornament().is_some();
    if !run
        .iter()
        .all(|row| is_blank_or_rule(row) || row.could_be_number())
    {
        return false;
    }
    let drawn: Vec<&Row<'_>> = run.iter().filter(|row| row.ornament().is_some()).collect();
    let opens_banner = next.is_some_and(|next| {
        let symbol = next.text.trim_start().chars().next();
        run[run.len() - 1].touches(next) && drawn.iter().all(|row| row.ornament() == symbol)
    });
    let is_only_bars = run.len() < BANNER_LINES
        && drawn.iter().any(|row| is_bar(row))
        && drawn.iter().all(|row| is_bar(row) || row.length == 1);
    drawn.len() < 2
        || is_only_bars
        || drawn.iter().all(|row| row.text.trim() == "#")
        || opens_banner
        || next.is_some_and(|next| next.kind == LineKind::Numbers)
}

/// Makes the error for a file with no grid. It names the stray character of a line that is nearly a
/// row, if there is one.
fn why_no_grid(lines: &[Row<'_>]) -> ReadError {
    let usual = SymbolSet::default();
    lines
        .iter()
        .filter(|row| !row.is_cells() && !is_prose(row.text))
        .find_map(|row| Some(row.error(Cause::Unexpected(stray(row, usual)?))))
        .unwrap_or(Cause::NoPattern.into())
}

/// What the rows that are certainly cells have in common. A doubtful line is compared with this.
struct CertainRows {
    symbols: SymbolSet,
    widest: u32,
    /// Whether no row has anything between its symbols.
    is_packed: bool,
    /// Whether every row writes out its dead cells and has separators between its symbols.
    is_separated: bool,
    /// Whether all the rows have one length and some end in a dead cell, which shows that the
    /// writer cut no row short.
    is_rectangular: bool,
}

impl CertainRows {
    /// Describes the rows other than `doubtful`. Rows that could be decoration or numbers are
    /// counted only if there are no better ones.
    fn of(rows: &[Row<'_>], doubtful: &Row<'_>) -> Option<Self> {
        let tests: [&dyn Fn(&Row<'_>) -> bool; 3] = [
            &|row| row.ornament().is_none() && !row.could_be_number(),
            &|row| row.ornament().is_none() || !row.is_packed() || row.text.starts_with(' '),
            &|_| true,
        ];
        let core = tests.iter().find_map(|test| {
            let others = rows.iter().filter(|row| row.number != doubtful.number);
            let core: Vec<&Row<'_>> = others.filter(|row| row.length > 0 && test(row)).collect();
            (!core.is_empty()).then_some(core)
        })?;
        let widest = core.iter().map(|row| row.length).max()?;
        let ends_dead = |row: &&Row<'_>| {
            let last = symbols_in(row.text).last();
            last.is_some_and(|(symbol, _)| meaning(symbol) == Some(false))
        };
        let symbols: SymbolSet = core.iter().flat_map(|row| row.symbols.iter()).collect();
        let is_packed = core.iter().all(|row| row.is_packed());
        Some(Self {
            symbols,
            widest,
            is_packed: is_packed && widest > 1,
            is_separated: symbols.shows_dead()
                && !is_packed
                && core.iter().all(|row| row.length < 2 || !row.is_packed()),
            is_rectangular: core.iter().all(|row| row.length == widest)
                && core.iter().any(ends_dead),
        })
    }

    /// Whether the row is spaced differently from these, as `--------` is beside `- X -`, or
    /// `#   #` beside `.#.`.
    fn is_laid_out_unlike(&self, row: &Row<'_>) -> bool {
        if row.is_packed() {
            self.is_separated && row.length > 1
        } else {
            self.is_packed && self.symbols.len() == 2
        }
    }
}

/// Whether a line at the top or bottom of a grid is one of its rows.
enum Membership {
    Row,
    NotRow,
    Unclear,
}

/// Decides whether `row`, the first or last line of `run`, belongs to the grid. `outside` is the
/// next line away from the grid, and `earlier` holds all the lines on that side.
fn judge(
    row: &Row<'_>,
    run: &[Row<'_>],
    outside: Option<&Row<'_>>,
    earlier: &[Row<'_>],
) -> Membership {
    let is_doubtful = row.could_be_number() || row.ornament().is_some();
    let Some(core) = is_doubtful.then(|| CertainRows::of(run, row)).flatten() else {
        return Membership::Row;
    };
    let is_misfit = core.is_rectangular && row.length != core.widest;
    let is_foreign = row.symbols.iter().any(|symbol| {
        let has_rival = core
            .symbols
            .iter()
            .any(|own| meaning(own) == meaning(symbol));
        !core.symbols.contains(symbol) && (core.symbols.len() > 1 || has_rival)
    });
    if is_foreign || core.is_laid_out_unlike(row) {
        return Membership::NotRow;
    }
    let Some(symbol) = row.ornament() else {
        // The line could be a number or a row. For example, `10` is a number if it stands above
        // rows of ten digits, or below a rectangle that is five wide. A lone `1` may be a short row
        // of a ragged grid.
        let is_alone = row.length == 1 && !core.is_rectangular;
        let is_unlike = row.length != core.widest && !is_alone;
        let is_first = row.number == run[0].number;
        return if is_misfit || is_unlike && is_first && row.is_packed() {
            Membership::NotRow
        } else {
            Membership::Row
        };
    };
    let text = outside.filter(|other| {
        (other.kind == LineKind::Text || other.ornament().is_some())
            && other.number.abs_diff(row.number) == 1
    });
    let is_live = meaning(symbol) == Some(true);
    let is_long = row.length >= core.widest + BANNER_EXCESS;
    let Some(text) = text else {
        if is_misfit && row.text.trim() == "#" {
            return Membership::Unclear;
        }
        let is_banner = is_misfit && is_long;
        return if is_banner {
            Membership::NotRow
        } else {
            Membership::Row
        };
    };
    // Text or more decoration touches the line, so it may be the other side of a banner, the
    // underline of a title, or the empty line of a comment.
    let has_twin = earlier
        .iter()
        .any(|other| other.text.trim() == row.text.trim());
    let underlines = text.text.trim().chars().count() == row.length as usize;
    let is_comment = text.text.starts_with(symbol) && row.length == 1 && core.widest > 1;
    let is_new = !core.symbols.contains(symbol) && row.length != core.widest;
    let fits = row.length == core.widest;
    if is_misfit || is_new || is_comment && !is_live || !fits && (has_twin || underlines && is_long)
    {
        Membership::NotRow
    } else if is_live && (has_twin || is_long || is_comment) {
        Membership::Unclear
    } else {
        Membership::Row
    }
}

/// Shrinks `range` so that the banners and numbers at its ends are left to the header and the
/// footer.
fn trim(lines: &[Row<'_>], range: &mut Range<usize>, hints: &Hints) -> Result<(), ReadError> {
    // Empty rows at the top, as a spreadsheet writes them, are only spacing if the next line is a
    // number such as the grid's size. They are then not read as rows of dead cells.
    let is_spacer = |range: &Range<usize>| {
        let mut written = lines[range.clone()].iter().skip_while(|row| row.is_empty());
        written.next().is_some_and(|first| {
            first.could_be_number()
                && matches!(
                    judge(first, &lines[range.clone()], None, &[]),
                    Membership::NotRow
                )
        })
    };
    // Empty rows after a title are also only spacing if the grid has a symbol for dead cells, since
    // a row of dead cells would have been written with that symbol.
    let follows_title = range.start > 0 && lines[range.start - 1].kind == LineKind::Text;
    let ends_titles = follows_title && symbols_of(&lines[range.clone()]).len() == 2;
    if lines[range.start].is_empty() && (ends_titles || is_spacer(range)) {
        range.start += lines[range.clone()]
            .iter()
            .take_while(|row| row.is_empty())
            .count();
    }
    let titles = &lines[..range.start];
    for is_top in [true, false] {
        for _ in 0..BANNER_LINES {
            let (at, outside, trimmed) = if is_top {
                (
                    range.start,
                    range.start.wrapping_sub(1),
                    range.start + 1..range.end,
                )
            } else {
                (range.end - 1, range.end, range.start..range.end - 1)
            };
            let twins = if is_top { titles } else { &lines[range.end..] };
            match judge(&lines[at], &lines[range.clone()], lines.get(outside), twins) {
                Membership::Row => break,
                Membership::NotRow => *range = trimmed,
                Membership::Unclear => {
                    let cause = Cause::Unclear("whether this line is a row of cells or decoration");
                    let offers =
                        [range.clone(), trimmed].map(|range| offer_only(lines, range, hints));
                    return Err(lines[at].error(cause).offering(offers));
                }
            }
        }
    }
    Ok(())
}
