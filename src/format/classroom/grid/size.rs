//! This file works out which numbers of the header are the grid's size, and checks the rows against
//! that size.

use super::SortedLines;
use super::cells::Grid;
use super::surroundings::stray;
use crate::format::classroom::board;
use crate::format::classroom::header::Header;
use crate::format::classroom::row::{LineKind, Row};
use crate::format::classroom::symbols::words;
use crate::format::draft::Draft;
use crate::format::habits::SizeStyle;
use crate::format::text::{Source, lines};
use crate::format::{Cause, ReadError};

/// The most numbers that a header can have: two for a size, a number of generations, and a count of
/// cells.
const MAX_HEADER_NUMBERS: usize = 4;

/// The numbers of blank lines above and below the rows. They may be dead rows whose cells were left
/// off.
#[derive(Clone, Copy, Default)]
struct BlankLines {
    above: u64,
    below: u64,
}

impl BlankLines {
    fn around(rows: &[Row<'_>], source: Source<'_>) -> Self {
        let (first, last) = (&rows[0], &rows[rows.len() - 1]);
        let selected_from = source
            .hints
            .lines
            .as_ref()
            .map_or(1, |lines| *lines.start());
        let mut above: Vec<&str> = source.text[..first.offset].lines().rev().collect();
        above.truncate(first.number.saturating_sub(selected_from));
        above.truncate(
            above
                .iter()
                .take_while(|line| line.trim().is_empty())
                .count(),
        );
        // If the file writes its dead rows out as spaces, a wholly empty line is not a dead row.
        if first.text.ends_with(' ')
            || last.text.ends_with(' ')
            || above.iter().any(|line| !line.is_empty())
        {
            above.retain(|line| !line.is_empty());
        }
        let below = lines(&source.text[last.offset..]).skip(1);
        Self {
            above: above.len() as u64,
            below: below.take_while(|line| line.is_blank()).count() as u64,
        }
    }
}

/// Lays the rows out on a board of that size, or returns `None` if they do not fit it.
fn fit<'a>(
    found: &'a SortedLines<'a>,
    rows: u64,
    columns: u64,
    source: Source<'_>,
) -> Option<Grid<'a>> {
    // If an empty line follows the declared number of rows, whatever is below it is not part of the
    // grid.
    let all = &found.rows[..];
    let ends_here = |&count: &usize| {
        count > 0
            && all
                .get(count)
                .is_some_and(|next| next.place > all[count - 1].place + 1)
            && (all[count - 1].place - all[0].place) as usize == count - 1
    };
    let count = usize::try_from(rows).ok().filter(ends_here);
    let cells = &all[..count.unwrap_or(all.len())];
    let mut grid = Grid::new(cells, found.wrapping).ok()?.fitted(columns)?;
    if grid.height() != rows && grid.is_double_spaced {
        grid.is_double_spaced = false;
    }
    let missing = rows.checked_sub(grid.height())?;
    if missing > 0 {
        let may_have_blank_rows = !found.wrapping.is_present && grid.leaves_cells_off(columns);
        let blanks = may_have_blank_rows.then(|| BlankLines::around(cells, source))?;
        grid.top = blanks.above.min(missing);
        (missing <= blanks.above + blanks.below).then_some(())?;
    }
    grid.size = Some([columns, rows]);
    Some(grid)
}

fn side(value: i64) -> u64 {
    value.max(0) as u64
}

/// Two consecutive numbers of the header, taken as a size that the rows fit.
#[derive(Clone, Copy)]
struct SizeCandidate<'a> {
    /// The index of the first of the two among the header's numbers.
    at: usize,
    rows: u64,
    columns: u64,
    is_width_first: bool,
    grid: Grid<'a>,
}

impl SizeCandidate<'_> {
    /// Whether the rows make a whole rectangle, dead cells included, that is narrower than this
    /// size.
    fn is_too_wide(&self) -> bool {
        let (grid, widest) = (&self.grid, self.grid.widest());
        widest < self.columns && grid.rows.len() > 1 && !grid.leaves_cells_off(widest)
    }
}

/// Picks the two numbers of the header that are likeliest to be the size. Rows may be short, so
/// `40 6 6` above six rows of six fits both as 40 by 6 and as 6 by 6. Among candidates that are
/// written equally like a size, the narrowest wins.
fn best_size<'a>(
    found: &'a SortedLines<'a>,
    header: &Header<'_>,
    source: Source<'_>,
) -> Option<SizeCandidate<'a>> {
    if header.numbers.len() > MAX_HEADER_NUMBERS {
        return None;
    }
    let fitting = |at: usize| {
        let [a, b] = [at, at + 1].map(|at| side(header.numbers[at].value));
        let mut orders = [(a, b, false), (b, a, true)].into_iter();
        orders.find_map(|(rows, columns, is_width_first)| {
            Some(SizeCandidate {
                at,
                rows,
                columns,
                is_width_first,
                grid: fit(found, rows, columns, source)?,
            })
        })
    };
    let candidates = header.sizes().into_iter().filter_map(fitting);
    candidates.min_by_key(|candidate| (header.rank_as_size(candidate.at), candidate.columns))
}

/// Lays the rows out, on the board that the header gives if it gives one. The numbers that were
/// used are removed from the header.
pub(super) fn settle<'a>(
    found: &'a SortedLines<'a>,
    header: &mut Header<'_>,
    draft: &mut Draft,
    source: Source<'_>,
) -> Result<(Grid<'a>, Option<SizeStyle>), ReadError> {
    let plain_style = SizeStyle {
        separator: " ".to_owned(),
        is_width_first: false,
    };
    if let (Some(rows), Some(columns)) = (header.rows, header.columns) {
        let (height, width) = (side(rows.value), side(columns.value));
        let Some(grid) = fit(found, height, width, source) else {
            return Err(misfit(found, height, width, &rows.line, source));
        };
        draft.board = Some(board(height, width, &rows.line)?);
        draft.notes.push(format!(
            "the size on line {} was used: {height} rows and {width} columns, with dead edges",
            rows.line.number
        ));
        (header.rows, header.columns) = (None, None);
        return Ok((grid, Some(plain_style)));
    }
    let Some(&first) = header.numbers.first() else {
        return Ok((without_size(found, source)?, None));
    };
    let candidate = best_size(found, header, source);
    // A lone number is the side of a square. If there is a second number, which may be a count of
    // generations, one of them is the side only if the rows fill that square exactly and fit the
    // two numbers together less well.
    let has_one_a_line = header.sizes().iter().all(|&at| !header.is_on_one_line(at));
    if header.numbers.len() <= 2
        && has_one_a_line
        && candidate.is_none_or(|candidate| candidate.is_too_wide())
    {
        for at in 0..header.numbers.len() {
            let length = side(header.numbers[at].value);
            if let Some(grid) = fit(found, length, length, source)
                && (header.numbers.len() == 1 || !grid.leaves_cells_off(length))
            {
                draft.board = Some(board(length, length, &header.numbers.remove(at).line)?);
                return Ok((grid, Some(plain_style)));
            }
        }
    }
    if let Some(candidate) = candidate {
        let line = header.numbers[candidate.at].line;
        draft.board = Some(board(candidate.rows, candidate.columns, &line)?);
        if candidate.is_too_wide() {
            draft.notes.push(format!(
                "the size on line {} was used, though it has {} columns and every row has {}",
                line.number,
                candidate.columns,
                candidate.grid.widest()
            ));
        }
        let style = header.size_style(candidate.at, candidate.is_width_first);
        header.numbers.drain(candidate.at..candidate.at + 2);
        return Ok((candidate.grid, Some(style)));
    }
    Err(damaged_header(found, header).unwrap_or_else(|| {
        let at = header.sizes().first().copied();
        let [a, b] = at.map_or([first; 2], |at| {
            [header.numbers[at], header.numbers[at + 1]]
        });
        misfit(found, side(a.value), side(b.value), &a.line, source)
    }))
}

/// Lays out the rows of a file that gives no size. A size in the hints can still settle where blank
/// rows and margins are.
fn without_size<'a>(found: &'a SortedLines<'a>, source: Source<'_>) -> Result<Grid<'a>, ReadError> {
    let board = source.hints.board.flatten();
    let size = board.map(|board| [board.width(), board.height()]);
    let Some([columns, rows]) = size.or(source.hints.frame) else {
        return Grid::new(&found.rows, found.wrapping);
    };
    let mut grid = Grid::new(&found.rows, found.wrapping)?;
    if let [row] = grid.rows
        && rows > 1
        && columns > 0
        && rows.checked_mul(columns) == Some(grid.width(row))
    {
        grid.folded_at = Some(columns);
        grid.size = Some([columns, rows]);
    } else if let Some(exact) =
        fit(found, rows, columns, source).filter(|fit| fit.rows.len() == found.rows.len())
    {
        grid = exact;
    } else if let Some(mut fitted) = grid.fitted(columns).filter(|fitted| fitted.height() < rows) {
        // Blank rows at the end of a file are easily lost, so the grid may be shorter than the
        // hinted size.
        if !found.wrapping.is_present && fitted.leaves_cells_off(columns) {
            fitted.top = BlankLines::around(&found.rows, source)
                .above
                .min(rows - fitted.height());
            fitted.size = Some([columns, rows]);
        }
        grid = fitted;
    }
    Ok(grid)
}

/// Returns an error if the header's numbers, which fit no size, look like a row of 0 and 1 with a
/// wrong digit in it.
fn damaged_header(found: &SortedLines<'_>, header: &Header<'_>) -> Option<ReadError> {
    let first = found
        .rows
        .first()
        .filter(|row| row.kind == LineKind::Bits)?;
    let is_like_row = |text: &str| {
        words(text).count() == words(first.text).count()
            && words(text).map(str::len).sum::<usize>() == first.length as usize
    };
    header
        .numbers
        .iter()
        .filter(|number| is_like_row(number.line.text))
        .find_map(|number| {
            let row = Row {
                line: number.line,
                ..*first
            };
            let stray = stray(&row, ['0', '1'].into_iter().collect())?;
            Some(row.error(Cause::Unexpected(stray)))
        })
}

/// Makes the error that says why the rows do not fit a size. The two numbers are taken in whichever
/// order comes closer.
fn misfit(
    found: &SortedLines<'_>,
    first: u64,
    second: u64,
    line: &crate::format::text::Line<'_>,
    source: Source<'_>,
) -> ReadError {
    let grid = match Grid::new(&found.rows, found.wrapping) {
        Ok(grid) => grid,
        Err(error) => return error,
    };
    let (height, width) = (grid.height(), grid.width(&grid.rows[0]));
    let is_width_first = height != first && (height == second || width == first);
    let (rows, columns) = if is_width_first {
        (second, first)
    } else {
        (first, second)
    };
    let odd_row = grid.rows.iter().find(|row| !grid.row_fits(row, columns));
    let error = match odd_row.filter(|_| height == rows) {
        Some(row) => row.error(Cause::Count {
            what: "columns",
            declared: columns,
            found: grid.width(row),
        }),
        None => line.error(Cause::Count {
            what: "rows",
            declared: rows,
            found: height,
        }),
    };
    let (top, bottom) = (grid.rows[0].number, grid.rows[grid.rows.len() - 1].number);
    error.offering([source.hints.with_lines(top..=bottom)])
}
