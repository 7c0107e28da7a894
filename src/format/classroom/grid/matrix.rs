//! This file finds grids that a program printed in brackets, such as these:
//!
//! ```text
//! {"cells": [[0, 1, 1], [1, 0, 0]]}     [[0. 1. 1.]      ['-XX', 'X--']     [ ][X][X]
//! [false, true, true]                    [1. 0. 0.]]                        [X][ ][ ]
//! ```

use std::ops::Range;

use super::{SortedLines, Wrapping};
use crate::format::classroom::ledger::Ledger;
use crate::format::classroom::row::{LineKind, Row};
use crate::format::classroom::symbols::{Alphabet, symbols_in, words};
use crate::format::text::{Line, Source, lines};
use crate::format::{Cause, ReadError};

/// A grid that was found in brackets, rewritten as plain rows.
pub(in crate::format::classroom) struct Matrix {
    /// The plain rows, with one line for each.
    text: String,
    /// The byte of the file at which each row starts.
    offsets: Vec<usize>,
    /// The bytes of the file that the matrix takes up, brackets included.
    extent: Range<usize>,
    /// Whether the matrix ends at a group that is not made of cells.
    is_broken: bool,
}

/// Whether the character may stand between two groups, or around them all.
fn is_between_groups(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')' | ',' | ';') || c.is_whitespace()
}

/// Returns the byte range of each *group*, which is the inside of a pair of square or curly
/// brackets that holds no other pair.
fn groups(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let mut from = 0;
    std::iter::from_fn(move || {
        let open = from + memchr::memchr2(b'[', b'{', &bytes[from..])?;
        let close = open + memchr::memchr2(b']', b'}', &bytes[open..])?;
        let innermost = open + memchr::memrchr2(b'[', b'{', &bytes[open..close])?;
        from = close;
        Some(innermost + 1..close)
    })
}

/// Returns the rows in a group. A group is one row, unless it lists strings as in `'-XX', 'X--'`,
/// which are a row each.
fn rows_in(group: &str) -> Vec<String> {
    if !group.contains(['\'', '"', '.', '\n']) {
        return vec![group.to_owned()];
    }
    let fields: Vec<&str> = if group.contains(',') {
        let listed = group.trim().trim_end_matches(',');
        listed.split(',').map(str::trim).collect()
    } else {
        group.split_whitespace().collect()
    };
    let unquoted = |field: &&str| match *field {
        "0." | "1." => field[..1].to_owned(),
        _ => field.trim_matches(['\'', '"']).replace('\n', " "),
    };
    let is_string = |field: &&str| field.starts_with(['\'', '"']);
    let texts: Vec<String> = fields.iter().map(unquoted).collect();
    if fields.iter().all(is_string) && texts.iter().any(|text| symbols_in(text).nth(1).is_some()) {
        texts
    } else {
        vec![texts.join(",")]
    }
}

impl Matrix {
    pub(in crate::format::classroom) fn find(
        source: Source<'_>,
        alphabet: &Alphabet,
    ) -> Option<Self> {
        const MAX_GROUPS_ABOVE: usize = 100;
        let text = source.text;
        let is_cells = |row: &str| {
            let line = Line {
                number: 0,
                offset: 0,
                text: row,
            };
            Row::new(line, alphabet).is_cells()
        };
        let holds_cells = |group: &Range<usize>| {
            let rows = rows_in(&text[group.clone()]);
            !group.is_empty() && rows.iter().all(|row| is_cells(row))
        };
        let first = groups(text).take(MAX_GROUPS_ABOVE).find(holds_cells)?;
        let mut matrix = Self {
            text: String::new(),
            offsets: Vec::new(),
            extent: first.clone(),
            is_broken: false,
        };
        let (mut widest, mut count) = (0, 0);
        for group in groups(text).skip_while(|group| group.start < first.start) {
            let gap = text.get(matrix.extent.end..group.start).unwrap_or("");
            let rows = rows_in(&text[group.clone()]);
            if !gap.chars().all(is_between_groups) {
                break;
            } else if !rows.iter().all(|row| is_cells(row)) {
                matrix.is_broken = true;
            }
            // In `[ ][X]` each group is a cell.
            let is_cell = |row: &String| symbols_in(row).nth(1).is_none() && !row.contains(',');
            if matches!(gap, "][" | "] [") && rows.iter().all(is_cell) {
                matrix.text.pop();
                matrix.text.extend([",", &rows[0], "\n"]);
                widest = usize::MAX;
            } else {
                for row in rows {
                    widest = widest.max(symbols_in(&row).take(3).count());
                    matrix.text.extend([&row, "\n"]);
                    matrix.offsets.push(group.start);
                }
            }
            count += 1;
            matrix.extent.end = group.end;
            if matrix.is_broken {
                break;
            }
        }
        // `[[0, 1], [1, 1]]` is a list of pairs, and a single `[x]` among other text is part of a
        // title.
        let is_numeric = words(&matrix.text).all(|word| word.parse::<f64>().is_ok());
        let is_alone = text[..first.start].chars().all(is_between_groups)
            && text[matrix.extent.end..].chars().all(is_between_groups);
        let is_several = count > 1 || matrix.offsets.len() > 1 || is_alone;
        if widest < 3 && is_numeric || !is_several {
            return None;
        }
        matrix.extent.start = text[..first.start]
            .trim_end_matches(['[', '{', '(', ' '])
            .len();
        let after = &text[matrix.extent.end..];
        matrix.extent.end = text.len() - after.trim_start_matches(is_between_groups).len();
        Some(matrix)
    }

    /// Sorts the file into the matrix's rows and the parts of its lines that lie outside the
    /// matrix.
    pub(super) fn sort_lines<'a>(
        &'a self,
        file: &[Row<'a>],
        alphabet: &Alphabet,
    ) -> Result<SortedLines<'a>, ReadError> {
        let mut ledger = Ledger::default();
        for row in file {
            let cut = |offset: usize| offset.saturating_sub(row.offset).min(row.text.len());
            let before = &row.line.text[..cut(self.extent.start)];
            let after = &row.line.text[cut(self.extent.end)..];
            for (text, side) in [(before, &mut ledger.above), (after, &mut ledger.below)] {
                if !text.chars().all(is_between_groups) {
                    // Each member of `{"rule": "B36/S23", "rows": 4, "cells": ` becomes a line of the header.
                    let is_json = text.contains("\":");
                    let members = text.split_inclusive(|c| c == ',' && is_json);
                    let members = members.map(|member| member.trim_start_matches(['{', ' ']));
                    side.extend(members.map(|member| row.part(member, alphabet)));
                }
            }
        }
        let mut rows = Vec::new();
        for (line, &offset) in lines(&self.text).zip(&self.offsets) {
            let holder = &file[file.partition_point(|row| row.offset <= offset) - 1];
            let row = Row {
                place: line.number as u32,
                ..holder.part(line.text, alphabet)
            };
            if !row.is_cells() {
                let mut symbols = symbols_in(row.text);
                let stray = symbols.find(|(symbol, _)| !alphabet.has(*symbol));
                let cause = stray
                    .map_or(Cause::Expected("one cell in each field"), |(stray, _)| {
                        Cause::Unexpected(stray)
                    });
                return Err(holder.error(cause));
            }
            rows.push(row);
        }
        // With `Row 1: [0, 1, 1]` on each line, the matrix would end after one row and the rest
        // would be lost.
        let last = rows[rows.len() - 1].number;
        if let Some(next) = ledger.below.first()
            && next.kind == LineKind::Text
            && next.number <= last + 1
            && next.text.contains(['[', '{'])
            && !next.text.contains(['"', '='])
        {
            return Err(next.error(Cause::Unclear("whether the matrix ends at this line")));
        }
        Ok(SortedLines {
            rows,
            ledger,
            wrapping: Wrapping {
                is_present: true,
                pitch: Some(1),
                ..Wrapping::default()
            },
        })
    }
}
