//! This file writes RLE.

use std::fmt::Write;

use crate::format::flat::{push_line, runs};
use crate::format::{Seed, WriteError, attached};
use crate::geometry::Rect;
use crate::pattern::Snapshot;
use crate::rule::State;

const COLUMNS: usize = 70;

pub(crate) fn write(seed: &Seed, out: &mut String) -> Result<(), WriteError> {
    let (pattern, rule, generation) = (
        seed.snapshot.pattern(),
        seed.snapshot.rule(),
        seed.snapshot.generation(),
    );
    let (corner, width, height) = pattern
        .bounds()
        .map(|bounds| (bounds.top_left().clone(), bounds.width(), bounds.height()))
        .unwrap_or_default();
    let runs = runs(pattern, &corner, 1)?;
    // Golly looks for this line only at the very top.
    if generation.bits() > 0 {
        push_line(
            out,
            format_args!("#CXRLE Pos={},{} Gen={generation}", corner.x, corner.y),
        );
    } else if corner.bits() > 0 || rule.board().is_some() {
        push_line(out, format_args!("#CXRLE Pos={},{}", corner.x, corner.y));
    }
    seed.about.write(out, ["#N ", "#O ", "#C "]);
    push_line(
        out,
        format_args!("x = {width}, y = {height}, rule = {rule}"),
    );

    let symbols: Vec<String> = (0..rule.states())
        .map(|state| symbol(state as State, rule.states() > 2))
        .collect();
    let mut line_start = out.len();
    let mut put = |count: i64, symbol: &str| {
        let token_start = out.len();
        match count {
            0 => return,
            1 => {}
            _ => drop(write!(out, "{count}")),
        }
        out.push_str(symbol);
        if out.len() - line_start > COLUMNS {
            out.insert(token_start, '\n');
            line_start = token_start + 1;
        }
    };
    let (mut x, mut y) = (0, 0);
    runs.for_each(|run| {
        put(run.y - y, "$");
        put(run.x - if run.y == y { x } else { 0 }, &symbols[0]);
        put(run.length, &symbols[usize::from(run.state)]);
        (x, y) = (run.x + run.length, run.y);
    });
    put(1, "!");
    out.push('\n');
    attached::write(seed, out);
    Ok(())
}

/// Spells all the cells of a box with no header, in lines of about `columns` characters. The last
/// row is written to its end, so that the data has the size of the box.
pub(crate) fn write_piece(cells: &Snapshot, rect: &Rect, columns: usize) -> Option<String> {
    let width = i64::try_from(rect.width()).ok()?;
    let height = i64::try_from(rect.height()).ok()?;
    let (mut out, mut line_start) = (String::new(), 0);
    let mut put = |count: i64, symbol: &str| {
        if count > 0 && out.len() - line_start >= columns {
            out.push('\n');
            line_start = out.len();
        }
        match count {
            0 => {}
            1 => out.push_str(symbol),
            _ => drop(write!(out, "{count}{symbol}")),
        }
    };
    let spelt = |state| symbol(state, cells.rule().states() > 2);
    let (mut x, mut y, pattern) = (0, 0, cells.pattern().cropped(rect));
    runs(&pattern, rect.top_left(), 1).ok()?.for_each(|run| {
        put(run.y - y, "$");
        put(run.x - if run.y == y { x } else { 0 }, &spelt(0));
        put(run.length, &spelt(run.state));
        (x, y) = (run.x + run.length, run.y);
    });
    put(height - 1 - y, "$");
    put(width - if y == height - 1 { x } else { 0 }, &spelt(0));
    Some(out + "!")
}

fn symbol(state: State, has_many_states: bool) -> String {
    let letter = || char::from(b'A' + (state - 1) % 24);
    match (state, has_many_states) {
        (0, false) => "b".to_owned(),
        (_, false) => "o".to_owned(),
        (0, true) => ".".to_owned(),
        (1..=24, true) => letter().to_string(),
        _ => format!("{}{}", char::from(b'o' + (state - 1) / 24), letter()),
    }
}
