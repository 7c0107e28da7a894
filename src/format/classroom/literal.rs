//! This file reads a grid or a list exactly as the hints describe it, with no guesses. It is the
//! way to open a file that the guesses do not cover.

use super::row::whole_number;
use super::symbols::{Symbol, is_separator, meaning, symbols_in};
use crate::format::draft::Draft;
use crate::format::flat::Canvas;
use crate::format::text::{Line, Source, lines};
use crate::format::{Cause, Format, PairOrder, ReadError, Shape};
use crate::geometry::{Point, Rect};

pub(in crate::format) fn read(source: Source<'_>) -> Result<Draft, ReadError> {
    super::check_length(source.text)?;
    let mut draft = match source.hints.shape {
        Some(Shape::List) => read_list(source)?,
        _ => read_grid(source)?,
    };
    // The file has a form that Petri cannot write.
    draft.is_partial = true;
    Ok(draft)
}

/// Returns the lines that the hints choose, each cut to the characters that they choose.
fn chosen(source: Source<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    let first = source
        .hints
        .lines
        .as_ref()
        .map_or(1, |lines| *lines.start());
    let characters = source.hints.characters.clone().unwrap_or(1..=usize::MAX);
    lines(source.text)
        .skip(first.saturating_sub(1))
        .map(move |line| {
            let byte_of = |count: usize| {
                let mut starts = line.text.char_indices().map(|(at, _)| at);
                starts.nth(count).unwrap_or(line.text.len())
            };
            let end = byte_of(*characters.end());
            let start = byte_of(characters.start().saturating_sub(1)).min(end);
            Line {
                text: &line.text[start..end],
                ..line
            }
        })
}

/// Reads every line as a row. The live symbol is a live cell, and anything else is a dead one.
fn read_grid(source: Source<'_>) -> Result<Draft, ReadError> {
    let hint = source.hints.alive.as_deref();
    let is_alive = |cell: &str| match hint {
        Some(alive) => cell.trim_matches([' ', '"']).eq_ignore_ascii_case(alive),
        None => {
            let symbols: Vec<Symbol> = symbols_in(cell).map(|(symbol, _)| symbol).take(2).collect();
            matches!(symbols[..], [symbol] if meaning(symbol) == Some(true))
        }
    };
    let is_word = hint.is_some_and(|alive| alive.chars().nth(1).is_some());
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| {
        let mut written = chosen(source).filter(|line| !line.is_blank());
        written.all(|line| line.text.contains(delimiter))
    });
    let (mut canvas, mut width, mut height) = (Canvas::default(), 0, 0);
    for (y, line) in (0..).zip(chosen(source)) {
        source.report_progress(line.offset)?;
        let cells: Vec<&str> = match (source.hints.shape, delimiter) {
            (Some(Shape::Characters), _) if !is_word => {
                line.text.split_inclusive(|_| true).collect()
            }
            (_, Some(delimiter)) => line.text.split(delimiter).collect(),
            (_, None) => line
                .text
                .split(is_separator)
                .filter(|word| !word.is_empty())
                .collect(),
        };
        for (x, _) in (0..).zip(&cells).filter(|(_, cell)| is_alive(cell)) {
            canvas.add_cell(x, y).map_err(|cause| line.error(cause))?;
        }
        width = width.max(cells.len());
        if !line.is_blank() {
            height = y + 1;
        }
    }
    let mut draft = Draft::new(Format::Grid);
    draft.pattern = canvas.finish()?;
    draft.style.frame = Rect::sized(Point::default(), width, height);
    match hint {
        Some(alive) if draft.pattern.is_empty() => {
            Err(Cause::NoSuchSymbol(alive.to_owned()).into())
        }
        _ => Ok(draft),
    }
}

/// Returns the numbers in some text, whatever stands between them, as in `cell(x=3, y=-4)`. A
/// number that is not whole gives `None`.
fn numbers_in(text: &str) -> impl Iterator<Item = Option<i64>> {
    let is_in_number = |c: char| c.is_ascii_digit() || c == '-' || c == '.';
    let words = text.split(move |c| !is_in_number(c));
    let numbers = words.filter(|word| word.contains(|c: char| c.is_ascii_digit()));
    numbers.map(|word| whole_number(word.trim_matches('.')))
}

/// Reads each line's numbers two at a time as cells. A line with no numbers is skipped.
fn read_list(source: Source<'_>) -> Result<Draft, ReadError> {
    let order = source.hints.order.unwrap_or(PairOrder::RowColumn);
    let first = i64::from(source.hints.counts_from_one == Some(true));
    let mut canvas = Canvas::default();
    for line in chosen(source) {
        source.report_progress(line.offset)?;
        let numbers: Option<Vec<i64>> = numbers_in(line.text).collect();
        let Some(numbers) = numbers.filter(|numbers| numbers.len() % 2 == 0) else {
            return Err(line.error(Cause::Expected("whole numbers in pairs")));
        };
        for &[a, b] in numbers.as_chunks().0 {
            let (x, y) = if order == PairOrder::XY {
                (a, b)
            } else {
                (b, a)
            };
            canvas
                .add_cell(x.saturating_sub(first), y.saturating_sub(first))
                .map_err(|cause| line.error(cause))?;
        }
    }
    let mut draft = Draft::new(Format::Pairs);
    draft.pattern = canvas.finish()?;
    draft.kind = (order == PairOrder::XY).then_some("x/y list");
    draft.style.first_index = first as u8;
    Ok(draft)
}
