//! This file lists the formats, and defines the style that records how one file is laid out within
//! its format.

use std::fmt;

use num_bigint::BigInt;

use super::habits::{GridStyle, ListStyle};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// The start of the line on which a numbered board discloses that cells were edited by hand.
pub(super) const EDITED: &str = "Cells were edited by hand";

/// A way to write a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, which is the usual format. It holds everything.
    #[default]
    Rle,
    /// Plaintext, in `.` and `O`.
    Cells,
    /// Golly's macrocell. It holds everything, at any size.
    Macrocell,
    /// Life 1.05, in blocks of `.` and `*`.
    Life105,
    /// Life 1.06, a list of x and y.
    Life106,
    /// A grid of symbols, by default `X` and `-`.
    Grid,
    /// A list of rows and columns.
    Pairs,
    /// A grid of 0 and 1 with commas.
    Csv,
    /// A numbered grid with its counts, for people to read.
    Board,
}

impl Format {
    /// The list of all the formats.
    pub const ALL: &[Format] = &[
        Self::Rle,
        Self::Cells,
        Self::Macrocell,
        Self::Life105,
        Self::Life106,
        Self::Grid,
        Self::Pairs,
        Self::Csv,
        Self::Board,
    ];

    /// Returns the format's short name, as the command line takes it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// Returns the usual file extension, without the dot.
    pub fn extension(self) -> &'static str {
        self.words().1
    }

    /// Returns the format's short name, its extension, and its name in messages.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Rle => ("rle", "rle", "RLE"),
            Self::Cells => ("cells", "cells", "plaintext"),
            Self::Macrocell => ("mc", "mc", "macrocell"),
            Self::Life105 => ("life105", "lif", "Life 1.05"),
            Self::Life106 => ("life106", "lif", "Life 1.06"),
            Self::Grid => ("grid", "txt", "grid"),
            Self::Pairs => ("pairs", "txt", "row/column list"),
            Self::Csv => ("csv", "csv", "CSV grid"),
            Self::Board => ("board", "txt", "numbered board"),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.words().2)
    }
}

/// A file's format together with its symbols, spacing and frame, so that it is written back as it
/// came.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub(super) format: Format,
    pub(super) is_gzipped: bool,
    pub(super) uses_crlf: bool,
    /// Whether the rule's file must go with the pattern, because whoever opens the pattern will not
    /// find the rule by name.
    pub(super) needs_rule_file: bool,
    /// The cells that the file covered, dead ones included.
    pub(super) frame: Option<Rect>,
    /// The number of the first row and column: 0 or 1.
    pub(super) first_index: u8,
    /// The lines of text above a grid or a list.
    pub(super) titles: Vec<String>,
    /// The rule that one of the titles gives.
    pub(super) title_rule: Option<Rule>,
    /// Whether the file numbered its rows, so that its cells are where those numbers say.
    pub(super) is_numbered: bool,
    /// The sentence in which a numbered board discloses edits by hand.
    pub(super) edits: Option<String>,
    /// The habits of a grid, or `None` for the format's standard look. `list` does the same for a
    /// list.
    pub(super) grid: Option<GridStyle>,
    pub(super) list: Option<ListStyle>,
}

impl Style {
    /// Returns the format that this style writes.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Returns the standard look of `format`, with this style's frame and numbering.
    pub fn converted(&self, format: Format) -> Style {
        let keeps_frame = format != Format::Cells || self.format == Format::Cells;
        Style {
            format,
            frame: self.frame.clone().filter(|_| keeps_frame),
            first_index: self.first_index,
            edits: self.edits.clone(),
            ..Style::default()
        }
    }

    /// Sets the smallest box that a written grid covers.
    #[doc(hidden)]
    pub fn with_frame(mut self, frame: Rect) -> Style {
        self.frame = Some(frame);
        self
    }

    /// Returns the style for saving to a place where the rule's file will not be found. RLE then
    /// holds that file, and a format that holds only the rule's name reports
    /// [`Loss::RuleFile`](crate::Loss::RuleFile).
    #[doc(hidden)]
    pub fn with_rule_file(mut self) -> Style {
        self.needs_rule_file = true;
        self
    }

    /// Returns the style for a file of that name. The extension picks the format, which is RLE if
    /// the extension is unknown, and a final `.gz` compresses the file. This style is kept if the
    /// extension suits it.
    pub fn for_file_name(&self, name: &str) -> Style {
        let name = name.to_lowercase();
        let extension = match name
            .trim_end_matches(".gz")
            .rsplit_once('.')
            .map_or("", |(_, extension)| extension)
        {
            "life" => "lif",
            other => other,
        };
        let style = if extension == "tsv" {
            Style {
                grid: Some(GridStyle::digits("\t")),
                ..self.converted(Format::Csv)
            }
        } else if extension == self.format.extension() {
            self.clone()
        } else {
            self.converted(
                Format::ALL
                    .iter()
                    .copied()
                    .find(|format| format.extension() == extension)
                    .unwrap_or_default(),
            )
        };
        Style {
            is_gzipped: name.ends_with(".gz"),
            ..style
        }
    }

    /// Returns the same style for printing on a terminal: uncompressed, with plain line ends and no
    /// titles.
    #[doc(hidden)]
    pub fn for_printing(&self) -> Style {
        Style {
            is_gzipped: false,
            uses_crlf: false,
            titles: Vec::new(),
            title_rule: None,
            ..self.clone()
        }
    }

    /// Returns the style of a numbered board that discloses edits by hand in these generations.
    #[doc(hidden)]
    pub fn for_hand_in(&self, edited: &[BigInt]) -> Style {
        let mut style = self.converted(Format::Board);
        let list: Vec<String> = edited.iter().map(BigInt::to_string).collect();
        let plural = if list.len() == 1 { "" } else { "s" };
        if !list.is_empty() {
            let said = style
                .edits
                .map_or(EDITED.to_owned(), |earlier| earlier + " Also");
            style.edits = Some(format!("{said} in generation{plural} {}.", list.join(", ")));
        }
        style
    }

    /// Whether the file counts in rows and columns of its own, as grids and lists do.
    #[doc(hidden)]
    pub fn is_classroom(&self) -> bool {
        matches!(
            self.format,
            Format::Grid | Format::Csv | Format::Pairs | Format::Board
        )
    }

    /// Returns the cell in row 0 and column 0, as the file numbers them. Subtract it from a cell to
    /// get that cell's column and row. On a board, numbers start at the top-left corner.
    pub fn numbering_origin(&self, rule: &Rule) -> Point {
        let (x, y) = rule.board().map_or((0, 0), |board| board.corner());
        Point::new(
            x - i64::from(self.first_index),
            y - i64::from(self.first_index),
        )
    }
}
