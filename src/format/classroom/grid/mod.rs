//! This module reads grids, which are rows of a live symbol and a dead symbol.
//!
//! First the rows are found: by `matrix` if a program printed them in brackets, by `printed` if
//! they have numbers or a border, and otherwise by `extent`. Then `quoted` takes off any quotes,
//! `size` checks the rows against the numbers above them, and `cells` turns the rows into cells.
//! `ruler` recognises a line of column numbers, and `surroundings` refuses a grid that seems to
//! have a damaged row beside it.
//!
//! A row is *packed* if nothing stands between its symbols, as in `-XX-`. A grid *shows dead* cells
//! if it has a symbol for them. Otherwise blanks are its dead cells, and its *pitch* is the number
//! of characters that each cell takes.

mod cells;
mod extent;
mod layout;
mod matrix;
mod printed;
mod quoted;
mod ruler;
mod size;
mod surroundings;

use super::header::Header;
use super::ledger::{CellForm, Ledger};
use super::row::Row;
use super::symbols::{Alphabet, Symbol, SymbolSet, symbols_in, words};
use crate::format::alternative::Change;
use crate::format::draft::{Draft, Placement};
use crate::format::habits::GridStyle;
use crate::format::text::Source;
use crate::format::{Format, PairOrder, ReadError};
use crate::geometry::Point;
pub(super) use matrix::Matrix;
pub(super) use printed::is_printed;
pub(super) use quoted::with_plain_quotes;

/// A file's lines, sorted into the rows of a grid and all the others.
struct SortedLines<'a> {
    rows: Vec<Row<'a>>,
    ledger: Ledger<'a>,
    wrapping: Wrapping,
}

/// What stood around the cells on their own lines, such as brackets, row numbers or a border.
#[derive(Clone, Copy, Default)]
struct Wrapping {
    /// Whether there were brackets, quotes, numbers or a border. If so, even a row with no live
    /// cell has a line that is not blank.
    is_present: bool,
    /// The number of characters that a cell takes, if a ruler, brackets or quotes show exactly
    /// where the first cell is.
    pitch: Option<usize>,
    /// The numbers that the file gives its first row and, in the next field, its first column.
    first_row: Option<i64>,
    first_column: Option<i64>,
    /// The symbol that the hints call alive. If the rows have no other symbol, the blanks around it
    /// are the dead cells, even if it usually means dead.
    hinted_alive: Option<Symbol>,
}

impl Wrapping {
    /// Whether rows of these symbols write their dead cells out.
    fn shows_dead(self, symbols: SymbolSet) -> bool {
        symbols.shows_dead() && !(symbols.len() == 1 && symbols.iter().next() == self.hinted_alive)
    }
}

pub(super) fn read<'a>(
    lines: Vec<Row<'a>>,
    matrix: Option<&'a Matrix>,
    alphabet: &Alphabet,
    source: Source<'a>,
) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(Format::Grid);
    let mut found = if let Some(matrix) = matrix {
        matrix.sort_lines(&lines, alphabet)?
    } else if let Some(found) = printed::find(&lines, alphabet)? {
        found
    } else {
        extent::find(lines, alphabet, &mut draft, source.hints)?
    };
    let hint = source.hints.alive.as_deref().unwrap_or_default();
    found.wrapping.hinted_alive = symbols_in(hint).next().map(|(symbol, _)| symbol);
    quoted::unquote(&mut found, alphabet, &mut draft);
    let mut header = Header::take(&mut found.ledger, &mut draft, source.hints)?;
    let (grid, size) = size::settle(&found, &mut header, &mut draft, source)?;
    let taken = grid.rows.len();
    let style = grid.paint(&mut draft, source)?;
    draft.style.grid = Some(GridStyle {
        size,
        states_generation: header.states_generation,
        ..style
    });
    let cells = CellForm::Grid {
        symbols: grid.symbols,
        is_packed: !grid.shows_dead() || grid.rows.iter().all(Row::is_packed),
    };
    let could_be_pairs = taken > 1
        && !found.wrapping.is_present
        && (grid.rows.iter()).all(|row| row.is_numbers() && words(row.text).take(3).count() == 2);
    if could_be_pairs {
        let note = "two columns of 0 and 1 were read as a grid, not as pairs";
        draft.notes.push(note.to_owned());
        let pairs = source
            .hints
            .alternative("pairs", Change::Order(PairOrder::RowColumn));
        draft.alternatives.push(pairs);
    }
    if header.is_hand_in {
        draft.style.format = Format::Board;
        draft.style.grid = None;
    } else if found.wrapping.is_present {
        draft.is_partial = true;
    }
    take_numbering(found.wrapping, &mut draft, source);
    found.ledger.below.splice(..0, found.rows.drain(taken..));
    let count = u64::try_from(draft.pattern.population()).unwrap_or(u64::MAX);
    header.close(count, &mut draft);
    found.ledger.close(cells, &mut draft, source.hints);
    Ok(draft)
}

/// Makes the rows and columns keep the numbers that the file gives them.
fn take_numbering(wrapping: Wrapping, draft: &mut Draft, source: Source<'_>) {
    let Some(first_row) = wrapping.first_row else {
        return;
    };
    let first_column = wrapping.first_column.unwrap_or(i64::from(first_row == 1));
    let has_board = draft.board.is_some()
        || draft
            .rule
            .as_ref()
            .is_some_and(|rule| rule.board().is_some())
        || source.hints.board.flatten().is_some()
        || source
            .hints
            .rule
            .as_ref()
            .is_some_and(|rule| rule.board().is_some());
    draft.style.is_numbered = true;
    if (first_column, first_row) == (1, 1) {
        draft.style.first_index = 1;
    } else if !has_board {
        draft.placement = Placement::At(Point::new(first_column, first_row));
    }
}
