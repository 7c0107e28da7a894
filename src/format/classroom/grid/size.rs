//! Holding a grid to the size that is given for it.

use super::Found;
use super::block::Block;
use super::surroundings::stray;
use crate::format::classroom::board;
use crate::format::classroom::header::Header;
use crate::format::classroom::row::{Kind, Row};
use crate::format::classroom::symbols::words;
use crate::format::draft::Draft;
use crate::format::habits::SizeStyle;
use crate::format::text::{Source, lines};
use crate::format::{Cause, ReadError};

/// A size, a number of generations and a count.
const MAX_HEADER_NUMBERS: usize = 4;

/// The blank lines on each side of the rows, which may be dead rows whose cells were left off.
#[derive(Clone, Copy, Default)]
struct Blanks {
    above: u64,
    below: u64,
}

impl Blanks {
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
        // Where blank rows are written out in spaces, an empty line is not one of them.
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

/// The rows on a board of that size, if they fit it.
fn fit<'a>(found: &'a Found<'a>, rows: u64, columns: u64, source: Source<'_>) -> Option<Block<'a>> {
    // Past an empty line, what follows the declared rows is only text.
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
    let mut block = Block::new(cells, found.wrapping).ok()?.fitted(columns)?;
    if block.height() != rows && block.is_double_spaced {
        block.is_double_spaced = false;
    }
    let missing = rows.checked_sub(block.height())?;
    if missing > 0 {
        let may_have_blank_rows = !found.wrapping.is_present && block.leaves_cells_off(columns);
        let blanks = may_have_blank_rows.then(|| Blanks::around(cells, source))?;
        block.top = blanks.above.min(missing);
        (missing <= blanks.above + blanks.below).then_some(())?;
    }
    block.size = Some([columns, rows]);
    Some(block)
}

fn side(value: i64) -> u64 {
    value.max(0) as u64
}

/// Two of the header's numbers, as a size that the rows fit.
#[derive(Clone, Copy)]
struct Pair<'a> {
    /// The index of the first of the two.
    at: usize,
    rows: u64,
    columns: u64,
    is_width_first: bool,
    block: Block<'a>,
}

impl Pair<'_> {
    /// Whether the rows make a whole rectangle, dead cells included, that is narrower than this.
    fn is_too_wide(&self) -> bool {
        let (block, widest) = (&self.block, self.block.widest());
        widest < self.columns && block.rows.len() > 1 && !block.leaves_cells_off(widest)
    }
}

/// Rows may be short, so `40 6 6` above six rows of six fits both as 40 by 6 and as 6 by 6. Of the
/// pairs that are written alike, the narrowest is the size.
fn best_pair<'a>(
    found: &'a Found<'a>,
    header: &Header<'_>,
    source: Source<'_>,
) -> Option<Pair<'a>> {
    if header.numbers.len() > MAX_HEADER_NUMBERS {
        return None;
    }
    let fitting = |at: usize| {
        let [a, b] = [at, at + 1].map(|at| side(header.numbers[at].value));
        let mut orders = [(a, b, false), (b, a, true)].into_iter();
        orders.find_map(|(rows, columns, is_width_first)| {
            Some(Pair {
                at,
                rows,
                columns,
                is_width_first,
                block: fit(found, rows, columns, source)?,
            })
        })
    };
    let pairs = header.sizes().into_iter().filter_map(fitting);
    pairs.min_by_key(|pair| (header.rank_as_size(pair.at), pair.columns))
}

/// Lays the rows out, on the board that the header gives if it gives one. The numbers that were
/// used leave the header.
pub(super) fn settle<'a>(
    found: &'a Found<'a>,
    header: &mut Header<'_>,
    draft: &mut Draft,
    source: Source<'_>,
) -> Result<(Block<'a>, Option<SizeStyle>), ReadError> {
    let plain_style = SizeStyle {
        separator: " ".to_owned(),
        is_width_first: false,
    };
    if let (Some(rows), Some(columns)) = (header.rows, header.columns) {
        let (height, width) = (side(rows.value), side(columns.value));
        let Some(block) = fit(found, height, width, source) else {
            return Err(misfit(found, height, width, &rows.line, source));
        };
        draft.board = Some(board(height, width, &rows.line)?);
        draft.notes.push(format!(
            "the size on line {} was used: {height} rows and {width} columns, with dead edges",
            rows.line.number
        ));
        (header.rows, header.columns) = (None, None);
        return Ok((block, Some(plain_style)));
    }
    let Some(&first) = header.numbers.first() else {
        return Ok((without_size(found, source)?, None));
    };
    let pair = best_pair(found, header, source);
    // A lone number is the side of a square. Beside a second number, which may be a count of
    // generations, it is taken so only if the rows fit it exactly, and fit the two together less well.
    let has_one_a_line = header.sizes().iter().all(|&at| !header.is_on_one_line(at));
    if header.numbers.len() <= 2 && has_one_a_line && pair.is_none_or(|pair| pair.is_too_wide()) {
        for at in 0..header.numbers.len() {
            let length = side(header.numbers[at].value);
            if let Some(block) = fit(found, length, length, source)
                && (header.numbers.len() == 1 || !block.leaves_cells_off(length))
            {
                draft.board = Some(board(length, length, &header.numbers.remove(at).line)?);
                return Ok((block, Some(plain_style)));
            }
        }
    }
    if let Some(pair) = pair {
        let line = header.numbers[pair.at].line;
        draft.board = Some(board(pair.rows, pair.columns, &line)?);
        if pair.is_too_wide() {
            draft.notes.push(format!(
                "the size on line {} was used, though it has {} columns and every row has {}",
                line.number,
                pair.columns,
                pair.block.widest()
            ));
        }
        let style = header.size_style(pair.at, pair.is_width_first);
        header.numbers.drain(pair.at..pair.at + 2);
        return Ok((pair.block, Some(style)));
    }
    Err(damaged_header(found, header).unwrap_or_else(|| {
        let at = header.sizes().first().copied();
        let [a, b] = at.map_or([first; 2], |at| {
            [header.numbers[at], header.numbers[at + 1]]
        });
        misfit(found, side(a.value), side(b.value), &a.line, source)
    }))
}

/// With no size in the file, one among the hints still settles where blank rows and margins are.
fn without_size<'a>(found: &'a Found<'a>, source: Source<'_>) -> Result<Block<'a>, ReadError> {
    let board = source.hints.board.flatten();
    let size = board.map(|board| [board.width(), board.height()]);
    let Some([columns, rows]) = size.or(source.hints.frame) else {
        return Block::new(&found.rows, found.wrapping);
    };
    let mut block = Block::new(&found.rows, found.wrapping)?;
    if let [row] = block.rows
        && rows > 1
        && columns > 0
        && rows.checked_mul(columns) == Some(block.width(row))
    {
        block.folded_at = Some(columns);
        block.size = Some([columns, rows]);
    } else if let Some(exact) =
        fit(found, rows, columns, source).filter(|fit| fit.rows.len() == found.rows.len())
    {
        block = exact;
    } else if let Some(mut fitted) = block
        .fitted(columns)
        .filter(|fitted| fitted.height() < rows)
    {
        // Blank rows at the end are easily lost.
        if !found.wrapping.is_present && fitted.leaves_cells_off(columns) {
            fitted.top = Blanks::around(&found.rows, source)
                .above
                .min(rows - fitted.height());
            fitted.size = Some([columns, rows]);
        }
        block = fitted;
    }
    Ok(block)
}

/// Numbers that fit nothing may be a row of 0 and 1 with another digit in it.
fn damaged_header(found: &Found<'_>, header: &Header<'_>) -> Option<ReadError> {
    let first = found.rows.first().filter(|row| row.kind == Kind::Bits)?;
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

/// Says why the rows do not fit a size, in whichever order comes closer.
fn misfit(
    found: &Found<'_>,
    first: u64,
    second: u64,
    line: &crate::format::text::Line<'_>,
    source: Source<'_>,
) -> ReadError {
    let block = match Block::new(&found.rows, found.wrapping) {
        Ok(block) => block,
        Err(error) => return error,
    };
    let (height, width) = (block.height(), block.width(&block.rows[0]));
    let is_width_first = height != first && (height == second || width == first);
    let (rows, columns) = if is_width_first {
        (second, first)
    } else {
        (first, second)
    };
    let odd_row = block.rows.iter().find(|row| !block.row_fits(row, columns));
    let error = match odd_row.filter(|_| height == rows) {
        Some(row) => row.error(Cause::Count {
            what: "columns",
            declared: columns,
            found: block.width(row),
        }),
        None => line.error(Cause::Count {
            what: "rows",
            declared: rows,
            found: height,
        }),
    };
    let (top, bottom) = (
        block.rows[0].number,
        block.rows[block.rows.len() - 1].number,
    );
    error.offering([source.hints.with_lines(top..=bottom)])
}
