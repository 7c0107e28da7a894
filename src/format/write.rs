//! This file writes a seed in its style, and checks that a grid or a list will read back.

use std::io::Write;

use super::flat::origin_in_reach;
use super::standard::{life10, macrocell, plaintext, rle};
use super::{Format, Hints, Loss, MAX_TEXT_BYTES, Origins, Seed, Style, WriteError, classroom};
use crate::control::Control;
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Rule, RuleFile, RuleSet};

/// The result of writing a seed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The content of the file.
    pub bytes: Vec<u8>,
    /// The parts of the seed that the bytes do not hold.
    pub losses: Vec<Loss>,
}

impl Seed {
    /// Writes the seed in its style. If the style's habits would make these cells read back
    /// wrongly, the format's standard look is used.
    ///
    /// # Errors
    /// Fails if the file would be too large for Petri to read back.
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
                needs_rule_file: self.style.needs_rule_file,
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
        writer(&self.with_commands_as_written(), &mut text)?;
        Ok(text)
    }

    /// Returns the seed with LifeViewer's commands measured as the file will be when it is read.
    fn with_commands_as_written(&self) -> Self {
        let (mut seed, pattern) = (self.clone(), self.snapshot.pattern());
        let has_board =
            self.snapshot.rule().board().is_some() && !self.losses().contains(&Loss::Board);
        let origin = match self.style.format {
            Format::Life105 | Format::Life106 => origin_in_reach(pattern, Point::default()),
            Format::Cells if !has_board => self.frame().top_left().clone(),
            _ => Point::default(),
        };
        seed.about.move_commands(&-&origin);
        if seed.about.origins.is_some() {
            seed.about.measure_from(Origins::around(pattern, has_board));
        }
        seed
    }

    fn has_habits(&self) -> bool {
        self.style.grid.is_some() || self.style.list.is_some() || !self.style.titles.is_empty()
    }

    /// Whether reading the text gives the seed's cells again, and everything else that is not
    /// reported as lost.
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
        let source = self.snapshot.rule().source();
        let rule_file = source.and_then(|source| RuleFile::from_text(source).ok());
        let hints = Hints {
            rules: RuleSet::default().with_files(rule_file),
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
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder
        .write_all(bytes)
        .and_then(|()| encoder.finish())
        .expect("writing to memory cannot fail")
}
