//! This file cuts the rows of a grid into cells, decides which of its two symbols is alive, and
//! paints the cells into the draft.

use super::Wrapping;
use super::layout::{Layout, field_delimiter, guess_columns, indent_of, is_characters};
use super::quoted::{is_quoted_cells, strings_in};
use crate::format::classroom::row::{LineKind, Row, is_separator_byte};
use crate::format::classroom::symbols::{
    Symbol, SymbolSet, ambiguous, meaning, symbols_in, with_alive,
};
use crate::format::draft::Draft;
use crate::format::flat::Canvas;
use crate::format::habits::GridStyle;
use crate::format::text::Source;
use crate::format::{Cause, Format, Hints, ReadError};
use crate::geometry::{Point, Rect};
use crate::pattern::set_bits;

/// The consecutive rows of a grid, with the symbols and the layout that they share.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub(super) rows: &'a [Row<'a>],
    /// The different symbols in the rows, of which there are at most two.
    pub(super) symbols: SymbolSet,
    layout: Layout,
    /// Whether blanks may be dead cells and the number of characters in a cell is only a guess.
    is_pitch_guessed: bool,
    wrapping: Wrapping,
    /// Whether an empty line follows every row, in which case those lines are spacing and not dead
    /// rows.
    pub(super) is_double_spaced: bool,
    /// The number of dead rows above the first written row.
    pub(super) top: u64,
    /// The grid's width and height, if the header or the hints give a size that the rows fit.
    pub(super) size: Option<[u64; 2]>,
    /// The width of the board, if all its cells are on one line that must be cut into rows.
    pub(super) folded_at: Option<u64>,
}

impl<'a> Grid<'a> {
    pub(super) fn new(rows: &'a [Row<'a>], wrapping: Wrapping) -> Result<Self, ReadError> {
        let symbols: SymbolSet = rows.iter().flat_map(|row| row.symbols.iter()).collect();
        if symbols.len() > 2 {
            return Err(third_symbol(rows));
        }
        let shows_dead = wrapping.shows_dead(symbols);
        let may_have_blank_cells = !shows_dead && rows.iter().all(is_characters);
        let layout = match (field_delimiter(rows), wrapping.pitch) {
            (Some(delimiter), _) => Layout::Fields(delimiter),
            _ if !shows_dead && rows.iter().all(is_quoted_cells) => Layout::Quoted,
            _ if !may_have_blank_cells => Layout::Symbols,
            (None, Some(pitch)) => Layout::Columns { pitch, indent: 0 },
            (None, None) => guess_columns(rows),
        };
        Ok(Self {
            rows,
            symbols,
            layout,
            is_pitch_guessed: wrapping.pitch.is_none()
                && !matches!(layout, Layout::Fields(_))
                && may_have_blank_cells,
            wrapping,
            is_double_spaced: rows.len() > 2
                && rows
                    .windows(2)
                    .all(|pair| pair[1].place > pair[0].place + 1),
            top: 0,
            size: None,
            folded_at: None,
        })
    }

    /// Returns the same rows with a layout that fits that many columns, or `None` if no layout
    /// does. Where blanks are dead cells, the width settles whether single spaces are separators,
    /// and whether a left margin is made of cells.
    pub(super) fn fitted(self, columns: u64) -> Option<Self> {
        let fits = |grid: &Self| grid.rows.iter().all(|row| grid.row_fits(row, columns));
        if !self.is_pitch_guessed {
            return Some(self).filter(fits);
        }
        let with = |pitch: usize, indent: usize| {
            let is_on_pitch = |row: &Row<'_>| {
                let mut places = row.text.chars().skip(indent).enumerate();
                places.all(|(at, c)| at % pitch == 0 || c.is_whitespace())
            };
            let grid = Self {
                layout: Layout::Columns { pitch, indent },
                is_pitch_guessed: false,
                ..self
            };
            (self.rows.iter().all(is_on_pitch) && fits(&grid)).then_some(grid)
        };
        let longest = self.rows.iter().map(|row| row.text.chars().count()).max()?;
        let written = self.rows.iter().filter(|row| row.length > 0);
        let margin = written.map(indent_of).min().unwrap_or(0);
        let columns = usize::try_from(columns).ok()?;
        // Lines that are all of one length end at the last column, so any excess is a left margin.
        let is_full = self
            .rows
            .iter()
            .all(|row| row.text.chars().count() == longest);
        let exact = [
            (1, columns),
            (2, 2 * columns),
            (2, (2 * columns).saturating_sub(1)),
        ]
        .into_iter()
        .filter_map(|(pitch, length)| Some((pitch, longest.checked_sub(length)?)))
        .filter(|&(_, indent)| indent == 0 || is_full && indent <= margin);
        let mut exact: Vec<_> = exact.collect();
        exact.sort_by_key(|&(_, indent)| indent);
        if let Some(grid) = exact
            .into_iter()
            .find_map(|(pitch, indent)| with(pitch, indent))
        {
            return Some(grid);
        }
        let pitch = match self.layout {
            Layout::Columns { pitch, .. } => pitch,
            _ if self.rows.iter().all(Row::is_packed) => 1,
            _ => 2,
        };
        // The first blank after a row's number is only a gap, and not a dead cell.
        let gap = usize::from(self.wrapping.first_row.is_some()).min(margin);
        let grid = with(pitch, gap).or_else(|| with(pitch, margin))?;
        Some(Self {
            is_pitch_guessed: true,
            ..grid
        })
    }

    /// Whether the row fits that many columns. A row may be short unless it is made of 0 and 1,
    /// since programs write such rows in full.
    pub(super) fn row_fits(&self, row: &Row<'_>, columns: u64) -> bool {
        let width = self.width(row);
        width == columns || width < columns && row.kind != LineKind::Bits
    }

    /// Whether dead cells are blanks or are left off the ends of rows, so that a dead row may be an
    /// empty line.
    pub(super) fn leaves_cells_off(&self, columns: u64) -> bool {
        !self.shows_dead() || self.rows.iter().any(|row| self.width(row) < columns)
    }

    pub(super) fn shows_dead(&self) -> bool {
        self.wrapping.shows_dead(self.symbols)
    }

    pub(super) fn widest(&self) -> u64 {
        let widths = self.rows.iter().map(|row| self.width(row));
        widths.max().unwrap_or(0)
    }

    fn y(&self, row: &Row<'_>) -> u64 {
        let lines = u64::from(row.place - self.rows[0].place);
        self.top
            + if self.is_double_spaced {
                lines / 2
            } else {
                lines
            }
    }

    pub(super) fn height(&self) -> u64 {
        self.rows.last().map_or(0, |last| self.y(last) + 1)
    }

    pub(super) fn width(&self, row: &Row<'_>) -> u64 {
        let width = match self.layout {
            Layout::Symbols => row.length as usize,
            Layout::Quoted => strings_in(row).count(),
            Layout::Columns { pitch, indent } => {
                let characters = row.text.trim_end().chars().count();
                characters.saturating_sub(indent).div_ceil(pitch)
            }
            Layout::Fields(delimiter) => {
                // Where dead cells have a symbol, a delimiter at the end of the row does not start
                // another cell.
                let is_padding = |c: char| c == delimiter || c == ' ' || c == '"';
                let shows_dead = self.shows_dead() && self.symbols.len() > 0;
                let text = row.text.trim_end_matches(|c| shows_dead && is_padding(c));
                let delimiters = memchr::memchr_iter(delimiter as u8, text.as_bytes()).count();
                delimiters + usize::from(!text.is_empty())
            }
        };
        width as u64
    }

    /// Sets the bit of each live cell in the row. `bits` must have a bit for every byte of the row.
    fn scan(&self, row: &Row<'_>, alive: Symbol, bits: &mut [u64]) -> Result<(), Cause> {
        const CROWDED: Cause = Cause::Expected("one cell in each field");
        let mut set = |x: usize, is_alive: bool| bits[x / 64] |= u64::from(is_alive) << (x % 64);
        let is_alive = |byte: u8| Symbol::from(byte.to_ascii_lowercase()) == alive;
        match self.layout {
            Layout::Symbols if row.is_plain => {
                let mut x = 0;
                for byte in row.text.bytes() {
                    set(x, is_alive(byte));
                    x += usize::from(!is_separator_byte(byte));
                }
            }
            Layout::Symbols => {
                for (x, (symbol, _)) in symbols_in(row.text).enumerate() {
                    set(x, symbol == alive);
                }
            }
            Layout::Quoted => {
                for (x, cell) in strings_in(row).enumerate() {
                    set(x, symbols_in(cell).any(|(symbol, _)| symbol == alive));
                }
            }
            Layout::Columns { pitch: 1, indent } if row.is_plain => {
                for (x, byte) in row.text.bytes().skip(indent).enumerate() {
                    set(x, is_alive(byte));
                }
            }
            Layout::Columns { pitch, indent } => {
                for (at, c) in row.text.chars().skip(indent).enumerate() {
                    set(at / pitch, c.to_ascii_lowercase() == alive);
                }
            }
            Layout::Fields(delimiter) if row.is_plain => {
                let (mut x, mut is_filled, mut is_crowded) = (0, false, false);
                for byte in row.text.bytes() {
                    let (is_delimiter, is_symbol) =
                        (byte == delimiter as u8, !is_separator_byte(byte));
                    set(x, is_alive(byte));
                    is_crowded |= is_filled & is_symbol;
                    is_filled = (is_filled | is_symbol) & !is_delimiter;
                    x += usize::from(is_delimiter);
                }
                if is_crowded {
                    return Err(CROWDED);
                }
            }
            Layout::Fields(delimiter) => {
                for (x, field) in row.text.split(delimiter).enumerate() {
                    let mut symbols = symbols_in(field);
                    set(x, symbols.next().is_some_and(|(symbol, _)| symbol == alive));
                    if symbols.next().is_some() {
                        return Err(CROWDED);
                    }
                }
            }
        }
        Ok(())
    }

    /// Returns a symbol as the file first spells it, such as `TRUE` or `X`.
    fn spelling(&self, wanted: Symbol) -> Option<&'a str> {
        let row = self.rows.iter().find(|row| row.symbols.contains(wanted))?;
        let found = symbols_in(row.line.text).find(|(symbol, _)| *symbol == wanted);
        found.map(|(_, spelling)| spelling)
    }

    /// Decides which symbol is alive, and offers the other reading where there is doubt. Returns
    /// `None` if the grid has no live cell.
    fn alive(&self, draft: &mut Draft, hints: &Hints) -> Result<Option<Symbol>, ReadError> {
        let spelled = |symbol| self.spelling(symbol).unwrap_or_default();
        if let Some(hint) = &hints.alive {
            let alive = symbols_in(hint).next().map(|(symbol, _)| symbol);
            let alive = alive.filter(|&symbol| self.symbols.contains(symbol));
            if alive.is_none() && self.symbols.len() == 2 {
                return Err(Cause::NoSuchSymbol(hint.clone()).into());
            }
            for other in self.symbols.iter().filter(|&other| Some(other) != alive) {
                draft.alternatives.push(with_alive(spelled(other), hints));
            }
            return Ok(alive);
        }
        if self.symbols.contains('x') && self.symbols.contains('o') {
            let (cross, ring) = (spelled('x'), spelled('o'));
            draft
                .notes
                .push(format!("{cross} was read as alive and {ring} as dead"));
            draft.alternatives.push(with_alive(ring, hints));
            return Ok(Some('x'));
        }
        match self.symbols.iter().collect::<Vec<_>>()[..] {
            [a, b] if meaning(a) == meaning(b) => Err(ambiguous(spelled(a), spelled(b), hints)),
            // Zeros or dots among blanks are read as an empty board, but may well be a pattern, so
            // that reading is offered.
            [only] if meaning(only) == Some(false) => {
                draft.alternatives.push(with_alive(spelled(only), hints));
                Ok(None)
            }
            _ => Ok(self
                .symbols
                .iter()
                .find(|&symbol| meaning(symbol) == Some(true))),
        }
    }

    /// Returns the symbols and the separator with which the grid will be written back. A symbol
    /// that the grid lacks is the usual partner of the one that it has.
    fn style(&self, alive: Option<Symbol>) -> GridStyle {
        const PARTNERS: [(&str, &str); 7] = [
            ("X", "-"),
            ("1", "0"),
            ("true", "false"),
            ("alive", "dead"),
            ("live", "dead"),
            ("■", "□"),
            ("*", "."),
        ];
        let usual = |spelling: &str| {
            let has = |(a, b): &(&str, &str)| {
                a.eq_ignore_ascii_case(spelling) || b.eq_ignore_ascii_case(spelling)
            };
            PARTNERS.into_iter().find(has).unwrap_or(("X", "."))
        };
        let dead = self.symbols.iter().find(|&symbol| Some(symbol) != alive);
        let dead = dead.and_then(|symbol| self.spelling(symbol));
        let alive = alive.and_then(|symbol| self.spelling(symbol));
        let alive = alive.unwrap_or(usual(dead.unwrap_or("-")).0);
        let has_spaces = self.rows.iter().any(|row| row.text.trim().contains(' '));
        let is_solid = |pitch: usize| {
            let is_whole = |row: &Row<'_>| u64::from(row.length) == self.width(row);
            self.rows.iter().all(is_whole) && (pitch == 2) == has_spaces
        };
        match self.layout {
            Layout::Fields(delimiter) if delimiter != '|' => GridStyle::new(
                alive,
                dead.unwrap_or(if alive == "1" { "0" } else { "" }),
                &format!("{delimiter}{}", if has_spaces { " " } else { "" }),
            ),
            Layout::Columns { pitch, .. } if !is_solid(pitch) => {
                GridStyle::new(alive, " ", &" ".repeat(pitch - 1))
            }
            _ => {
                let is_one_column = self.rows.iter().all(|row| row.length < 2);
                let is_separated = has_spaces || is_one_column || alive.chars().nth(1).is_some();
                let dead = dead.unwrap_or(usual(alive).1);
                GridStyle::new(alive, dead, if is_separated { " " } else { "" })
            }
        }
    }

    /// Returns the number of an empty line in a grid that otherwise writes out every dead cell.
    /// Such a line is read as a dead row, but may have been meant only as a gap.
    fn odd_empty_line(&self, width: u64) -> Option<usize> {
        let mut written = self.rows.iter().filter(|row| !row.is_empty());
        if self.size.is_some()
            || self.symbols.len() < 2
            || written.any(|row| self.width(row) < width)
        {
            return None;
        }
        let gap = self
            .rows
            .windows(2)
            .find(|pair| pair[1].place > pair[0].place + 1);
        let empty = self.rows.iter().find(|row| row.is_empty());
        gap.map(|pair| pair[0].number + 1)
            .or(empty.map(|row| row.number))
    }

    /// Gives the draft its cells and frame, and returns how they were written.
    pub(super) fn paint(
        &self,
        draft: &mut Draft,
        source: Source<'_>,
    ) -> Result<GridStyle, ReadError> {
        let alive = self.alive(draft, source.hints)?;
        let (mut canvas, mut width, mut bits) = (Canvas::default(), 0, Vec::new());
        for row in self.rows {
            source.report_progress(row.offset)?;
            bits.clear();
            bits.resize(row.text.len() / 64 + 1, 0);
            let y = self.y(row) as i64;
            let mut paint_row = || {
                self.scan(row, alive.unwrap_or('\0'), &mut bits)?;
                if let Some(columns) = self.folded_at {
                    return add_folded(&bits, columns, &mut canvas);
                }
                let mut words = (0..).step_by(64).zip(&bits);
                words.try_for_each(|(x, &word)| canvas.add_bits(x, y, word))
            };
            paint_row().map_err(|cause| row.error(cause))?;
            width = width.max(self.width(row));
        }
        if self.is_double_spaced {
            let note = "the empty line after every row was read as spacing, not as dead rows";
            draft.notes.push(note.to_owned());
        } else if let Some(line) = self.odd_empty_line(width) {
            draft
                .notes
                .push(format!("line {line} is empty, and was read as a dead row"));
        }
        let has_wide_gaps = || {
            self.rows
                .iter()
                .any(|row| row.text.trim_end().contains("  "))
        };
        if self.is_pitch_guessed
            && matches!(self.layout, Layout::Columns { pitch: 2, .. })
            && has_wide_gaps()
        {
            let note = "single spaces were read as separators, and wider gaps as dead cells";
            draft.notes.push(note.to_owned());
        }
        if self.layout == Layout::Symbols && !self.shows_dead() && has_wide_gaps() {
            let note = "the gaps between the cells were read as spacing, not as dead cells";
            draft.notes.push(note.to_owned());
        }
        if let Some([columns, rows]) = self.size.filter(|_| self.folded_at.is_some()) {
            draft.notes.push(format!(
                "the one line of cells was cut into {rows} rows of {columns}"
            ));
        }
        if matches!(self.layout, Layout::Fields(',' | ';')) && !self.wrapping.is_present {
            draft.style.format = Format::Csv;
        }
        draft.pattern = canvas.finish()?;
        let [width, height] = self.size.unwrap_or([width, self.height()]);
        draft.style.frame = Rect::sized(Point::default(), width, height);
        Ok(GridStyle {
            is_alive_hinted: source.hints.alive.is_some(),
            ..self.style(alive)
        })
    }
}

/// Adds the cells of a board that was written on one line, with `columns` cells to each row.
fn add_folded(bits: &[u64], columns: u64, canvas: &mut Canvas) -> Result<(), Cause> {
    for (start, &word) in (0u64..).step_by(64).zip(bits) {
        for at in set_bits(word).map(|bit| start + bit as u64) {
            canvas.add_cell((at % columns) as i64, (at / columns) as i64)?;
        }
    }
    Ok(())
}

/// Makes the error for a grid with more than two symbols. It blames the rarest symbol, as the
/// likeliest slip.
fn third_symbol(rows: &[Row<'_>]) -> ReadError {
    let mut seen: Vec<(Symbol, &str, usize, &Row<'_>)> = Vec::new();
    for row in rows {
        for (symbol, spelling) in symbols_in(row.text) {
            match seen.iter_mut().find(|known| known.0 == symbol) {
                Some(known) => known.2 += 1,
                None => seen.push((symbol, spelling, 1, row)),
            }
        }
    }
    match seen.iter().rev().min_by_key(|known| known.2) {
        Some((symbol, spelling, _, row)) => row.error(Cause::Unexpected(
            spelling.chars().next().unwrap_or(*symbol),
        )),
        None => Cause::NoPattern.into(),
    }
}
