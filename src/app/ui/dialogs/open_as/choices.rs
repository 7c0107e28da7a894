//! The choices of the "Open as" dialog as they are typed, and their conversion to and from the
//! reader's hints.

use std::ops::RangeInclusive;

use petri::{Board, Edges, Hints};

/// The dialog's fields, which may be half typed. An empty field leaves the choice to Petri.
#[derive(Default)]
pub struct Choices {
    pub lines: [String; 2],
    pub characters: [String; 2],
    pub size: [String; 2],
    pub alive: String,
    pub cell_pixels: String,
    pub edges: EdgesChoice,
    /// The remaining choices, which are made with buttons and so need no parsing.
    pub hints: Hints,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum EdgesChoice {
    #[default]
    AsRead,
    Wrapping,
    None,
}

fn number(text: &str, name: &str) -> Result<Option<usize>, String> {
    match text.trim() {
        "" => Ok(None),
        text => match text.parse() {
            Ok(number) if number > 0 => Ok(Some(number)),
            _ => Err(format!("{name}: expected a whole number from 1")),
        },
    }
}

fn range([first, last]: &[String; 2], name: &str) -> Result<Option<RangeInclusive<usize>>, String> {
    Ok(match (number(first, name)?, number(last, name)?) {
        (None, None) => None,
        (first, last) => Some(first.unwrap_or(1)..=last.unwrap_or(usize::MAX)),
    })
}

impl Choices {
    pub fn of(hints: &Hints) -> Self {
        let text = |number: usize| {
            if number == usize::MAX {
                String::new()
            } else {
                number.to_string()
            }
        };
        let ends = |range: &RangeInclusive<usize>| [text(*range.start()), text(*range.end())];
        Self {
            lines: hints.lines.as_ref().map(ends).unwrap_or_default(),
            characters: hints.characters.as_ref().map(ends).unwrap_or_default(),
            size: (hints
                .board
                .flatten()
                .map(|board| [board.height(), board.width()].map(|side| side.to_string())))
            .unwrap_or_default(),
            alive: hints.alive.clone().unwrap_or_default(),
            cell_pixels: hints
                .cell_pixels
                .map(|side| side.to_string())
                .unwrap_or_default(),
            edges: match (hints.wraps, hints.board) {
                (true, _) => EdgesChoice::Wrapping,
                (false, Some(None)) => EdgesChoice::None,
                (false, _) => EdgesChoice::AsRead,
            },
            hints: hints.clone(),
        }
    }

    pub fn chosen(&self) -> Result<Hints, String> {
        let mut hints = self.hints.clone();
        hints.lines = range(&self.lines, "lines")?;
        hints.characters = range(&self.characters, "characters")?;
        hints.alive = Some(self.alive.trim().to_owned()).filter(|alive| !alive.is_empty());
        hints.cell_pixels =
            number(&self.cell_pixels, "cell size")?.and_then(std::num::NonZero::new);
        hints.wraps = self.edges == EdgesChoice::Wrapping;
        hints.board = match (
            number(&self.size[0], "rows")?,
            number(&self.size[1], "columns")?,
        ) {
            _ if self.edges == EdgesChoice::None => Some(None),
            (None, None) if hints.wraps && hints.shape.is_some() => {
                return Err("wrapping edges need a size".to_owned());
            }
            (None, None) => None,
            (Some(rows), Some(columns)) => {
                let board = Board::new(columns as u64, rows as u64, Edges::Dead);
                Some(Some(board.map_err(|error| error.to_string())?))
            }
            _ => return Err("a size needs both rows and columns".to_owned()),
        };
        Ok(hints)
    }

    /// Moves the nearer end of the range of `used` lines to `line`. The text has `count` lines.
    pub fn move_an_end_to(
        &mut self,
        line: usize,
        used: Option<&RangeInclusive<usize>>,
        count: usize,
    ) {
        let (first, last) = used.map_or((1, count), |used| (*used.start(), count.min(*used.end())));
        let is_last = line.abs_diff(last) < line.abs_diff(first);
        self.lines[usize::from(is_last)] = line.to_string();
    }
}
