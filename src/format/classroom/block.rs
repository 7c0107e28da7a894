//! Rows of two symbols, as cells.

use super::rows::Row;
use super::symbols::{Symbol, ambiguous, meaning, symbols_in, with_alive, word_symbol, words};
use super::{SizeStyle, take_titles};
use crate::format::draft::Draft;
use crate::format::flat::Canvas;
use crate::format::text::Source;
use crate::format::{Cause, Format, ReadError};
use crate::geometry::{Point, Rect};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) struct GridStyle {
    pub(in crate::format) alive: String,
    /// The file alone does not tell that it is the live symbol.
    pub(in crate::format) is_alive_hinted: bool,
    pub(super) dead: String,
    pub(super) separator: String,
    pub(in crate::format) size: Option<SizeStyle>,
    pub(in crate::format) states_generation: bool,
}

impl GridStyle {
    pub(super) fn new(alive: &str, dead: &str, separator: &str) -> Self {
        Self {
            alive: alive.into(),
            dead: dead.into(),
            separator: separator.into(),
            is_alive_hinted: false,
            size: None,
            states_generation: false,
        }
    }

    pub(in crate::format) fn digits(separator: &str) -> Self {
        Self::new("1", "0", separator)
    }
}

/// How a row is cut into cells.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Between these marks. An empty field is dead.
    Fields(char),
    /// Each symbol is a cell, and blanks mean nothing.
    Symbols,
    /// Blanks are dead cells. A cell takes `pitch` characters, from character `indent` on.
    Columns { pitch: usize, indent: usize },
}

/// Consecutive rows of cells, and what they are made of.
pub(super) struct Block<'a> {
    pub(super) rows: &'a [Row<'a>],
    /// At most two, each as it is first spelled.
    pub(super) symbols: Vec<(Symbol, &'a str)>,
    layout: Layout,
    /// An empty line after every row is only spacing.
    is_double_spaced: bool,
}

impl<'a> Block<'a> {
    pub(super) fn new(rows: &'a [Row<'a>]) -> Result<Self, ReadError> {
        let symbols = two_symbols(rows)?;
        let is_double_spaced = rows.len() > 2
            && rows
                .windows(2)
                .all(|pair| pair[1].number > pair[0].number + 1);
        let shows_dead = symbols.len() == 2
            || symbols
                .iter()
                .all(|(symbol, _)| meaning(*symbol) == Some(false));
        Ok(Self {
            layout: layout(rows, shows_dead),
            rows,
            symbols,
            is_double_spaced,
        })
    }

    fn y(&self, row: &Row<'_>) -> i64 {
        ((row.number - self.rows[0].number) / if self.is_double_spaced { 2 } else { 1 }) as i64
    }

    pub(super) fn height(&self) -> u64 {
        self.rows.last().map_or(0, |last| self.y(last) as u64 + 1)
    }

    /// Passes each symbol and its column to `take`, and returns the row's width.
    fn scan(&self, row: &Row<'_>, mut take: impl FnMut(usize, Symbol)) -> Result<u64, ReadError> {
        let mut width = 0;
        let mut put = |x: usize, symbol| {
            take(x, symbol);
            width = x + 1;
        };
        match self.layout {
            Layout::Symbols => words(row.text)
                .flat_map(symbols_in)
                .enumerate()
                .for_each(|(x, (symbol, _))| put(x, symbol)),
            Layout::Columns { pitch, indent } => {
                let marks = row
                    .text
                    .chars()
                    .skip(indent)
                    .enumerate()
                    .filter(|(_, c)| !c.is_whitespace());
                marks.for_each(|(at, c)| put(at / pitch, c.to_ascii_lowercase()));
            }
            Layout::Fields(mark) => {
                for (x, field) in row.text.split(mark).enumerate() {
                    let mut symbols = words(field).flat_map(symbols_in);
                    symbols
                        .next()
                        .into_iter()
                        .for_each(|(symbol, _)| put(x, symbol));
                    if symbols.next().is_some() {
                        return Err(row.error(Cause::Expected("one cell in each field")));
                    }
                }
                if self.symbols.len() < 2
                    && !self
                        .symbols
                        .iter()
                        .any(|(symbol, _)| meaning(*symbol) == Some(false))
                {
                    width = row.text.split(mark).count();
                }
            }
        }
        Ok(width as u64)
    }

    pub(super) fn widths(&self) -> Result<Vec<u64>, ReadError> {
        self.rows
            .iter()
            .map(|row| self.scan(row, |_, _| {}))
            .collect()
    }

    /// The live symbol, if the grid has it.
    fn alive(
        &self,
        draft: &mut Draft,
        source: Source<'_>,
    ) -> Result<Option<(Symbol, &'a str)>, ReadError> {
        let named = |wanted: Symbol| {
            self.symbols
                .iter()
                .copied()
                .find(|(symbol, _)| *symbol == wanted)
        };
        if let Some(hint) = &source.hints.alive {
            let alive = symbols_in(hint)
                .next()
                .and_then(|(symbol, _)| named(symbol));
            if alive.is_none() && self.symbols.len() == 2 {
                return Err(Cause::NoSuchSymbol(hint.clone()).into());
            }
            draft.alternatives.extend(
                self.symbols
                    .iter()
                    .filter(|&&other| Some(other) != alive)
                    .map(|(_, other)| with_alive(other, source.hints)),
            );
            return Ok(alive);
        }
        if let (Some(cross), Some((_, ring))) = (named('x'), named('o')) {
            draft
                .notes
                .push(format!("{} was read as alive and {ring} as dead", cross.1));
            draft.alternatives.push(with_alive(ring, source.hints));
            return Ok(Some(cross));
        }
        match self.symbols[..] {
            [a, b] if meaning(a.0) == meaning(b.0) => Err(ambiguous(a.1, b.1, source.hints)),
            _ => Ok(self
                .symbols
                .iter()
                .copied()
                .find(|(symbol, _)| meaning(*symbol) == Some(true))),
        }
    }

    fn style(&self, alive: Option<(Symbol, &str)>) -> GridStyle {
        let dead = self
            .symbols
            .iter()
            .find(|&&(symbol, _)| alive.is_none_or(|alive| alive.0 != symbol))
            .map(|(_, spelling)| *spelling);
        let partners = [
            ("X", "-"),
            ("1", "0"),
            ("true", "false"),
            ("■", "□"),
            ("*", "."),
        ];
        let usual = |spelling: &str| {
            partners
                .into_iter()
                .find(|(a, b)| {
                    [a, b]
                        .iter()
                        .any(|usual| usual.eq_ignore_ascii_case(spelling))
                })
                .unwrap_or(("X", "."))
        };
        let alive = alive.map_or(usual(dead.unwrap_or("-")).0, |(_, spelling)| spelling);
        let has_spaces = self.rows.iter().any(|row| row.text.trim().contains(' '));
        match self.layout {
            Layout::Fields(mark) => GridStyle::new(
                alive,
                dead.unwrap_or(if alive == "1" { "0" } else { "" }),
                &format!("{mark}{}", if has_spaces { " " } else { "" }),
            ),
            Layout::Symbols => {
                let is_one_column = self
                    .rows
                    .iter()
                    .all(|row| words(row.text).flat_map(symbols_in).nth(1).is_none());
                GridStyle::new(
                    alive,
                    dead.unwrap_or(usual(alive).1),
                    if has_spaces || is_one_column { " " } else { "" },
                )
            }
            Layout::Columns { pitch, .. } => GridStyle::new(alive, " ", &" ".repeat(pitch - 1)),
        }
    }

    pub(super) fn into_draft(
        self,
        titles: &[Row<'_>],
        size: Option<SizeStyle>,
        source: Source<'_>,
    ) -> Result<Draft, ReadError> {
        let mut draft = Draft::new(if matches!(self.layout, Layout::Fields(',' | ';')) {
            Format::Csv
        } else {
            Format::Grid
        });
        let alive = self.alive(&mut draft, source)?;
        let (mut canvas, mut width) = (Canvas::default(), 0);
        for row in self.rows {
            source.reach(row.offset)?;
            let mut outcome = Ok(());
            let row_width = self.scan(row, |x, symbol| {
                if outcome.is_ok() && alive.is_some_and(|alive| alive.0 == symbol) {
                    outcome = canvas.add_bits(x as i64, self.y(row), 1);
                }
            })?;
            outcome.map_err(|cause| row.error(cause))?;
            width = width.max(row_width);
        }
        if self.is_double_spaced {
            draft.notes.push(
                "the empty line after every row was read as spacing, not as dead rows".to_owned(),
            );
        }
        if matches!(self.layout, Layout::Columns { pitch: 2, .. }) {
            draft.notes.push(
                "single spaces were read as separators, and wider gaps as dead cells".to_owned(),
            );
        }
        draft.pattern = canvas.finish()?;
        draft.style.frame = Rect::sized(Point::default(), width, self.height());
        draft.style.grid = Some(GridStyle {
            is_alive_hinted: source.hints.alive.is_some(),
            size,
            states_generation: take_titles(&mut draft, titles)?,
            ..self.style(alive)
        });
        Ok(draft)
    }
}

/// A third symbol is an error, and the rarest of the three is blamed.
fn two_symbols<'a>(rows: &'a [Row<'a>]) -> Result<Vec<(Symbol, &'a str)>, ReadError> {
    let mut seen: Vec<(Symbol, &str, usize, &Row<'_>)> = Vec::new();
    for row in rows {
        for (symbol, spelling) in words(row.text).flat_map(symbols_in) {
            match seen.iter_mut().find(|known| known.0 == symbol) {
                Some(known) => known.2 += 1,
                None => seen.push((symbol, spelling, 1, row)),
            }
        }
    }
    match seen
        .iter()
        .rev()
        .min_by_key(|known| known.2)
        .filter(|_| seen.len() > 2)
    {
        Some((symbol, spelling, _, row)) => Err(row.error(Cause::Unexpected(
            spelling.chars().next().unwrap_or(*symbol),
        ))),
        None => Ok(seen
            .into_iter()
            .map(|(symbol, spelling, ..)| (symbol, spelling))
            .collect()),
    }
}

fn layout(rows: &[Row<'_>], shows_dead: bool) -> Layout {
    let indent_of = |row: &Row<'_>| row.text.chars().take_while(|c| c.is_whitespace()).count();
    let is_even = rows.iter().all(|row| indent_of(row) == indent_of(&rows[0]));
    let is_one_a_row = rows
        .iter()
        .all(|row| row.text.trim().chars().nth(1).is_none());
    let separates = |mark: char| match mark {
        '\t' => rows.iter().any(|row| {
            row.text.trim().contains(mark) || is_one_a_row && !is_even && row.text.contains(mark)
        }),
        _ => rows.iter().any(|row| row.text.contains(mark)),
    };
    if let Some(mark) = [',', ';', '\t'].into_iter().find(|&mark| separates(mark)) {
        return Layout::Fields(mark);
    }
    let has_long_symbols = rows
        .iter()
        .flat_map(|row| words(row.text))
        .any(|word| word_symbol(word).is_some());
    if shows_dead || has_long_symbols || rows.iter().any(|row| row.text.contains('"')) {
        return Layout::Symbols;
    }
    let indent = rows.iter().map(indent_of).min().unwrap_or(0);
    let has_gaps = rows.iter().any(|row| row.text.trim().contains(' '));
    let is_spaced = has_gaps
        && rows.iter().all(|row| {
            row.text
                .chars()
                .skip(indent + 1)
                .step_by(2)
                .all(char::is_whitespace)
        });
    let is_solid = is_even
        && if is_spaced {
            !rows.iter().any(|row| row.text.trim().contains("  "))
        } else {
            !has_gaps
        };
    if is_solid {
        Layout::Symbols
    } else {
        Layout::Columns {
            pitch: if is_spaced { 2 } else { 1 },
            indent,
        }
    }
}
