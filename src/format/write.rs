//! Writing a seed in its style, and owning up to what the format cannot hold.

use std::io::Write;

use super::flat::{frame, origin_in_reach};
use super::{
    About, Format, Hints, MAX_TEXT_BYTES, Seed, Style, WriteError, classroom, life10, macrocell,
    plaintext, rle,
};
use crate::control::Control;
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Edges, Rule};

/// Something that a file's format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// It will open as Life.
    Rule,
    /// It will open on another board, or none.
    Board,
    /// Cells in a state above 1 are written as alive.
    States,
    /// It will open at another place.
    Position,
    /// It will open as generation 0.
    Generation,
    /// Name, author and comments.
    About,
    /// The marks of History, Super or Investigator. Only the live cells are written.
    Marks,
    /// The rule file that came with the pattern. Only the rule's name is written.
    RuleFile,
}

impl std::fmt::Display for Loss {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Rule => "the rule",
            Self::Board => "the board",
            Self::States => "the states of the cells",
            Self::Position => "the position",
            Self::Generation => "the generation",
            Self::About => "the name and comments",
            Self::Marks => "the marks",
            Self::RuleFile => "the rule file",
        })
    }
}

/// A file's content.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// What to store.
    pub bytes: Vec<u8>,
    /// What the seed has and the bytes do not.
    pub losses: Vec<Loss>,
}

impl Seed {
    /// Writes the seed in its style. If the style's habits would make these cells read back wrongly,
    /// the format's standard look is used.
    ///
    /// # Errors
    /// If the file would be absurdly large.
    pub fn write(&self) -> Result<Written, WriteError> {
        let holds_states = matches!(self.style.format, Format::Rle | Format::Macrocell);
        if !holds_states && let Some(snapshot) = self.snapshot.unmarked() {
            let mut written = Seed {
                snapshot,
                ..self.clone()
            }
            .write()?;
            written.losses.push(Loss::Marks);
            return Ok(written);
        }
        let mut text = self.text()?;
        if self.has_habits() && !self.reads_back(&text) {
            let style = Style {
                is_gzipped: self.style.is_gzipped,
                uses_crlf: self.style.uses_crlf,
                ..self.style.converted(self.style.format)
            };
            return Seed {
                style,
                ..self.clone()
            }
            .write();
        }
        if self.style.uses_crlf {
            text = text.replace('\n', "\r\n");
        }
        if text.len() > MAX_TEXT_BYTES {
            return Err(if self.style.format == Format::Macrocell {
                WriteError::TooLargeForAny
            } else {
                WriteError::TooLarge
            });
        }
        Ok(Written {
            bytes: if self.style.is_gzipped {
                gzip(text.as_bytes())
            } else {
                text.into_bytes()
            },
            losses: self.losses(),
        })
    }

    fn text(&self) -> Result<String, WriteError> {
        let writer = match self.style.format {
            Format::Rle => rle::write,
            Format::Cells => plaintext::write,
            Format::Macrocell => macrocell::write,
            Format::Life105 => life10::write_105,
            Format::Life106 => life10::write_106,
            Format::Grid | Format::Csv => classroom::write_grid,
            Format::Pairs => classroom::write_list,
            Format::Board => classroom::write_board,
        };
        let mut text = String::new();
        writer(self, &mut text)?;
        Ok(text)
    }

    fn has_habits(&self) -> bool {
        self.style.grid.is_some() || self.style.list.is_some() || !self.style.titles.is_empty()
    }

    /// Whether the text gives these cells again, and all else that is not reported lost.
    fn reads_back(&self, text: &str) -> bool {
        let shape = |snapshot: &Snapshot| {
            let pattern = snapshot.pattern();
            pattern.bounds().map(|bounds| {
                Pattern::filled(&bounds, 1)
                    .within(pattern)
                    .translated(&-bounds.top_left())
            })
        };
        let hinted = self.style.grid.as_ref().filter(|grid| grid.is_alive_hinted);
        let hints = Hints {
            alive: hinted.map(|grid| grid.alive.clone()),
            ..Hints::default()
        };
        let Ok(reading) = Seed::read_with(text.as_bytes(), &hints, &Control::new()) else {
            return false;
        };
        let (theirs, ours, losses) = (&reading.seed.snapshot, &self.snapshot, self.losses());
        let is_placed_alike = theirs.rule().board() == ours.rule().board()
            && theirs.pattern().bounds() == ours.pattern().bounds();
        let their_rule = theirs.rule().on(None);
        shape(theirs) == shape(ours)
            && (their_rule == ours.rule().on(None) || their_rule == Rule::life())
            && (is_placed_alike
                || losses.contains(&Loss::Board)
                || losses.contains(&Loss::Position))
            && (theirs.generation() == ours.generation() || losses.contains(&Loss::Generation))
    }

    fn losses(&self) -> Vec<Loss> {
        let (pattern, rule, style) = (self.snapshot.pattern(), self.snapshot.rule(), &self.style);
        let has_size = style.format == Format::Pairs
            || style.grid.as_ref().is_some_and(|grid| grid.size.is_some());
        let keeps_board = rule.board().is_none_or(|board| {
            has_size && board.edges() == Edges::Dead && board.finite_rect().is_some()
        });
        let origin = style.numbering_origin(rule);
        let has_rule_file = rule.travelling_source().is_some();
        let (keeps_position, keeps_about) = match style.format {
            Format::Macrocell if has_rule_file => return vec![Loss::RuleFile],
            Format::Rle | Format::Macrocell | Format::Board => return Vec::new(),
            Format::Life105 | Format::Life106 => (
                origin_in_reach(pattern, Point::default()) == Point::default(),
                true,
            ),
            Format::Pairs => (origin_in_reach(pattern, origin.clone()) == origin, false),
            Format::Cells | Format::Grid | Format::Csv => (
                rule.board().is_some() || *frame(self).top_left() == Point::default(),
                style.format == Format::Cells,
            ),
        };
        let keeps_rule = style.format == Format::Life105;
        let titled_rule = style.title_rule.clone().unwrap_or_default();
        let keeps_generation = style
            .grid
            .as_ref()
            .is_some_and(|grid| grid.states_generation);
        let kept = [
            (
                Loss::Rule,
                keeps_rule || rule.on(None) == titled_rule.on(None),
            ),
            (
                Loss::Board,
                keeps_rule || keeps_board || titled_rule == *rule,
            ),
            (Loss::RuleFile, !(keeps_rule && has_rule_file)),
            (Loss::States, !pattern.has_dying_cells()),
            (Loss::Position, keeps_position || pattern.is_empty()),
            (
                Loss::Generation,
                keeps_generation || self.snapshot.generation().bits() == 0,
            ),
            (Loss::About, keeps_about || self.about == About::default()),
        ];
        kept.into_iter()
            .filter(|(_, is_kept)| !is_kept)
            .map(|(loss, _)| loss)
            .collect()
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder
        .write_all(bytes)
        .and_then(|()| encoder.finish())
        .expect("writing to memory cannot fail")
}
