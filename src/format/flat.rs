//! Flat formats spell out every cell, unlike macrocell. This file holds the code and the limits
//! that their readers and writers share.

use std::fmt::Write;

use num_traits::ToPrimitive;

use super::text::Line;
use super::{Cause, MAX_TEXT_BYTES, ReadError, Style, WriteError};
use crate::geometry::{Point, Rect};
use crate::pattern::{Builder, MAX_LEAVES, Pattern, Runs, Snapshot};
use crate::rule::State;

/// Every cell of a flat file lies less than this far from the file's origin.
pub(super) const REACH: i64 = 1 << 59;
pub(super) const TOO_FAR: Cause =
    Cause::TooLarge("2^59 for a count or a coordinate in this format; macrocell goes further");
pub(super) const TOO_SPREAD: Cause = Cause::TooLarge("2 million blocks of 64x64 cells");
const MAX_CELLS: u64 = 1 << 31;
const MAX_BRANCHES: u64 = 1 << 24;

/// A pattern builder that refuses cells that would not fit in memory, before it allocates for them.
#[derive(Default)]
pub(super) struct Canvas {
    builder: Builder,
    cells: u64,
}

impl Canvas {
    pub(super) fn add_run(
        &mut self,
        x: i64,
        y: i64,
        length: i64,
        state: State,
    ) -> Result<(), Cause> {
        if x.abs().max(y.abs()).max(x + length) >= REACH {
            return Err(TOO_FAR);
        } else if state == 0 {
            return Ok(());
        }
        self.cells += length as u64;
        if self.cells > MAX_CELLS {
            return Err(Cause::TooLarge(
                "2^31 live cells in this format; macrocell holds more",
            ));
        } else if self.builder.leaf_count() + length as u64 / 16 > MAX_LEAVES {
            return Err(TOO_SPREAD);
        }
        self.builder.add_run(x, y, length as u64, state);
        Ok(())
    }

    #[inline]
    pub(super) fn add_cell(&mut self, x: i64, y: i64) -> Result<(), Cause> {
        if x.unsigned_abs().max(y.unsigned_abs()) >= REACH as u64 {
            return Err(TOO_FAR);
        }
        self.add_bits(x, y, 1)
    }

    #[inline]
    pub(super) fn add_bits(&mut self, x: i64, y: i64, bits: u64) -> Result<(), Cause> {
        self.builder.add_bits(x, y, bits);
        if self.builder.leaf_count() > MAX_LEAVES {
            Err(TOO_SPREAD)
        } else {
            Ok(())
        }
    }

    /// Adds a row that has `.` for dead cells and `O`, `o` or `*` for live ones. Returns the row's
    /// length.
    pub(super) fn add_picture_row(
        &mut self,
        line: &Line<'_>,
        left: i64,
        y: i64,
    ) -> Result<i64, ReadError> {
        let row = line.text.trim();
        if let Some(stray) = row.chars().find(|&c| !is_picture_symbol(c)) {
            return Err(line.error(Cause::Unexpected(stray)));
        }
        for (cells, x) in row.as_bytes().chunks(64).zip((left..).step_by(64)) {
            let bits = cells
                .iter()
                .rev()
                .fold(0, |bits, &cell| bits << 1 | u64::from(cell != b'.'));
            self.add_bits(x, y, bits)
                .map_err(|cause| line.error(cause))?;
        }
        Ok(row.len() as i64)
    }

    pub(super) fn finish(self) -> Result<Pattern, Cause> {
        if self.builder.branch_estimate() > MAX_BRANCHES {
            Err(TOO_SPREAD)
        } else {
            Ok(self.builder.finish())
        }
    }
}

fn is_picture_symbol(c: char) -> bool {
    matches!(c, '.' | 'O' | 'o' | '*')
}

pub(super) fn is_picture_row(line: &Line<'_>) -> bool {
    !line.is_blank() && line.text.trim().chars().all(is_picture_symbol)
}

/// Returns the pattern's runs of cells, counted from `origin`. Fails if a file with
/// `bytes_per_cell` for each live cell would be too large or too wide to read back.
pub(super) fn runs(
    pattern: &Pattern,
    origin: &Point,
    bytes_per_cell: usize,
) -> Result<Runs, WriteError> {
    let is_in_reach = |cell: &Point| (cell - origin).bits() < REACH.ilog2().into();
    let is_compact = pattern
        .bounds()
        .is_none_or(|bounds| is_in_reach(bounds.top_left()) && is_in_reach(bounds.bottom_right()));
    let is_modest = is_compact && pattern.population() * bytes_per_cell <= MAX_TEXT_BYTES.into();
    is_modest
        .then(|| Runs::new(pattern, origin))
        .flatten()
        .ok_or(WriteError::TooLarge)
}

/// Returns `origin` if all the cells are within a flat file's reach of it, and otherwise their
/// top-left corner.
pub(super) fn origin_in_reach(pattern: &Pattern, origin: Point) -> Point {
    let is_near = |cell: &Point| (cell - &origin).bits() < REACH.ilog2().into();
    let far = pattern
        .bounds()
        .filter(|bounds| !is_near(bounds.top_left()) || !is_near(bounds.bottom_right()));
    far.map_or(origin.clone(), |bounds| bounds.top_left().clone())
}

/// Calls `visit` with each row of the frame, given as one flag for each cell that says whether it
/// is alive.
pub(super) fn for_each_row(
    pattern: &Pattern,
    frame: &Rect,
    bytes_per_cell: usize,
    mut visit: impl FnMut(&[bool]),
) -> Result<(), WriteError> {
    if (frame.width() * bytes_per_cell + 1) * frame.height() > MAX_TEXT_BYTES.into() {
        return Err(WriteError::TooLarge);
    }
    let (width, height) = (
        frame.width().to_usize().unwrap_or(0),
        frame.height().to_i64().unwrap_or(0),
    );
    let (mut row, mut y) = (vec![false; width], 0);
    let mut finish_rows_before = |end: i64, row: &mut [bool]| {
        while y < end {
            visit(row);
            row.fill(false);
            y += 1;
        }
    };
    runs(&pattern.cropped(frame), frame.top_left(), 1)?.for_each(|run| {
        finish_rows_before(run.y, &mut row);
        row[run.x as usize..][..run.length as usize].fill(true);
    });
    finish_rows_before(height, &mut row);
    Ok(())
}

/// Does what `writeln!` does, without a result, since writing to a string cannot fail.
pub(super) fn push_line(out: &mut String, line: std::fmt::Arguments<'_>) {
    let _ = out.write_fmt(line);
    out.push('\n');
}

impl Style {
    /// Returns the cells that a written grid of `cells` shows: their board, or else this style's
    /// frame grown to hold every live cell.
    #[doc(hidden)]
    pub fn frame_round(&self, cells: &Snapshot) -> Rect {
        let board = cells.rule().board().and_then(|board| board.finite_rect());
        let grown = [self.frame.clone(), cells.pattern().bounds()]
            .into_iter()
            .flatten()
            .reduce(|a, b| a.union(&b));
        board
            .or(grown)
            .unwrap_or_else(|| Rect::spanning(&Point::default(), &Point::default()))
    }
}
