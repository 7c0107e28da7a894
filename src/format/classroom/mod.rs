//! Files with no signature: grids of symbols and lists of pairs, as courses and spreadsheets have
//! them. They are tried as a size and a grid that fits it, then as a list, then as a grid.

mod block;
mod grid;
mod list;
mod rows;
mod symbols;
mod write;

use super::draft::Draft;
use super::text::{Line, Source, lines, sanitize, starts_with_any_case};
use super::{Cause, ReadError};
use crate::rule::{Board, Edges};
pub(super) use block::GridStyle;
pub(super) use list::ListStyle;
use rows::{Kind, Row};
pub(super) use write::{write_board, write_grid, write_list};

const MAX_LINES: usize = 1 << 25;

/// How a file gives its board's size.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) struct SizeStyle {
    /// A line break if the two numbers have a line each.
    separator: String,
    is_width_first: bool,
}

pub(super) fn read(source: Source<'_>) -> Result<Draft, ReadError> {
    let written: Vec<Line<'_>> = lines(source.text)
        .filter(|line| !line.is_blank())
        .take(MAX_LINES + 1)
        .collect();
    if written.len() > MAX_LINES {
        return Err(Cause::TooLarge("33 million lines in a grid or a list").into());
    }
    let alphabet = symbols::Alphabet::for_text(source)?;
    let rows = rows::classify(&written, &alphabet, source)?;
    let start = rows.iter().position(|row| row.kind != Kind::Text);
    let names_pairs = rows[..start.unwrap_or(rows.len())]
        .last()
        .is_some_and(|row| list::named_order(row.text).is_some());
    let (titles, body) = rows.split_at(
        start
            .or(names_pairs.then_some(rows.len()))
            .ok_or(Cause::NoPattern)?,
    );
    let sized = if names_pairs || source.hints.order.is_some() {
        None
    } else {
        grid::read_sized(titles, body, source)?
    };
    match sized {
        Some(draft) => Ok(draft),
        None if names_pairs || list::is_list(body, source.hints) => {
            list::read(titles, body, source)
        }
        None => grid::read_unsized(titles, body, source),
    }
}

/// Keeps the lines above the cells. Returns whether one of them gave the generation.
fn take_titles(draft: &mut Draft, titles: &[Row<'_>]) -> Result<bool, ReadError> {
    let mut states_generation = false;
    for title in titles {
        let text = title.text.trim().trim_end_matches([':', ',', ';', '\t']);
        let number = text
            .get("generation".len()..)
            .map(|rest| rest.trim_start_matches([':', ' ', '#']));
        match number.filter(|number| {
            starts_with_any_case(text, "generation") && number.parse::<u128>().is_ok()
        }) {
            Some(number) => {
                (draft.generation, states_generation) = (title.generation(number)?, true)
            }
            None if starts_with_any_case(text, "sep=") => {}
            None => draft.style.titles.push(sanitize(title.text.trim_end())),
        }
    }
    Ok(states_generation)
}

fn board(rows: u64, columns: u64, line: &Line<'_>) -> Result<Board, ReadError> {
    if rows == 0 || columns == 0 {
        return Err(line.error(Cause::Expected("a size of at least one row and one column")));
    }
    Board::new(columns, rows, Edges::Dead)
        .map_err(|_| line.error(Cause::TooLarge("2,000,000,000 cells for a board's side")))
}

/// What stands between the first two numbers of a line.
fn separator_in(line: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_first = line
        .trim_start_matches(|c| !is_digit(c))
        .trim_start_matches(is_digit);
    let between = after_first
        .split(|c| is_digit(c) || c == '-')
        .next()
        .unwrap_or("");
    match between.chars().find(|c| ",;\t".contains(*c)) {
        Some(mark) if between.ends_with(' ') => format!("{mark} "),
        Some(mark) => mark.to_string(),
        None => " ".to_owned(),
    }
}
