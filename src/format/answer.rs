//! This file reads an answer to a seed, which is a later generation as somebody's program printed
//! it. The seed settles whatever the answer leaves open, such as its symbols and its size.

use std::ops::RangeInclusive;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::classroom::{NO_BOARD, note_of_guess, order_named_in};
use super::text::{lines, starts_with_any_case};
use super::tidy::readable_text;
use super::{Cause, Format, Hints, PairOrder, ReadError, Reading, Seed};
use crate::control::Control;
use crate::geometry::{Point, Rect};

/// The most positions at which the seed's frame is tried inside an answer's larger grid.
const MAX_LAYINGS: i64 = 100;

impl Seed {
    /// Returns the cells that the file covers: its board, or else its frame grown to hold every
    /// live cell.
    #[doc(hidden)]
    pub fn frame(&self) -> Rect {
        self.style.frame_round(&self.snapshot)
    }

    /// Reads a file that is meant to show this seed at the given generation.
    #[doc(hidden)]
    pub fn read_answer(
        &self,
        bytes: &[u8],
        generation: &BigInt,
        control: &Control,
    ) -> Result<Reading, ReadError> {
        let frame = self.frame();
        let size = frame.width().to_u64().zip(frame.height().to_u64());
        let text = readable_text(bytes, control).unwrap_or_default();
        let mut hints = Hints {
            frame: size.map(<[u64; 2]>::from),
            lines: section_for(&text, generation),
            ..Hints::default()
        };
        let read = |hints: &Hints| Seed::read_with(bytes, hints, control);
        let mut outcome = read(&hints);
        let mut guessed_order = None;
        match outcome.as_ref().map_err(ReadError::cause) {
            // With blanks as dead cells, a board that has died out is only blank lines.
            Err(Cause::Empty) if frame.height() <= text.lines().count().into() => {
                return Seed::read(b"-");
            }
            Err(Cause::AmbiguousSymbols(..) | Cause::NoPattern)
                if let Some(grid) = &self.style.grid =>
            {
                hints.alive = Some(grid.alive.clone());
                outcome = read(&hints).or(outcome);
            }
            Ok(reading) if let Some(list) = reading.seed.style.list.as_ref() => {
                let own = self.style.list.as_ref();
                let mut titles = reading.seed.style.titles.iter();
                let is_named =
                    list.names.is_some() || titles.any(|title| order_named_in(title).is_some());
                hints.order = own.map(|own| own.order).filter(|_| !is_named);
                // A grid counts in rows and columns, so its answers do too, brackets or not.
                if own.is_none() && !is_named && self.style.is_classroom() {
                    hints.order = Some(PairOrder::RowColumn);
                    guessed_order = hints.order;
                }
                if !list.has_head() {
                    hints.counts_from_one = Some(self.style.first_index == 1);
                }
                outcome = read(&hints).or(outcome);
            }
            _ => {}
        }
        let mut reading = outcome?;
        // An answer is not run, so it needs no board.
        reading.notes.retain(|note| note != NO_BOARD);
        reading.notes.extend(guessed_order.map(note_of_guess));
        if let Some(lines) = hints.lines {
            let note = format!(
                "of several boards, the one from line {} was read",
                lines.start()
            );
            reading.notes.push(note);
        }
        Ok(reading)
    }

    /// Returns the offsets that may move an answer's cells to this seed's coordinates, with the
    /// likeliest first. `grown` is the frame that the right answer has.
    pub(crate) fn layings_of(&self, answer: &Seed, grown: &Rect) -> Vec<Point> {
        let (ours, theirs) = (self.frame(), answer.frame());
        let (rule, their_rule) = (self.snapshot.rule(), answer.snapshot.rule());
        let corner_at = |corner: &Point| corner - theirs.top_left();
        let has_board = rule
            .board()
            .is_some_and(|board| board.finite_rect().is_some());
        let by_numbers =
            &self.style.numbering_origin(rule) - &answer.style.numbering_origin(their_rule);
        let mut offsets = Vec::new();
        match answer.style.format {
            Format::Pairs if their_rule.board().is_some() && has_board => {
                return vec![corner_at(ours.top_left())];
            }
            Format::Pairs => return vec![by_numbers],
            _ if has_board && (answer.style.is_classroom() || their_rule.board().is_some()) => {
                return vec![corner_at(ours.top_left())];
            }
            _ if has_board => return vec![ours.top_left().clone(), Point::default()],
            Format::Board => return vec![by_numbers],
            _ if answer.style.is_numbered => offsets.push(by_numbers),
            _ if answer.style.is_classroom() => {}
            // A standard format such as RLE may or may not give a position.
            _ => offsets.push(Point::default()),
        }
        let is_same_size =
            |other: &Rect| (other.width(), other.height()) == (theirs.width(), theirs.height());
        if is_same_size(grown) {
            offsets.push(corner_at(grown.top_left()));
        }
        // A grid that has grown holds the seed's frame somewhere.
        let growth =
            |theirs: BigInt, ours: BigInt| (theirs - ours).to_i64().map_or(0, |cells| cells.max(0));
        let across = growth(theirs.width(), ours.width());
        let down = growth(theirs.height(), ours.height());
        let is_few =
            across < MAX_LAYINGS && down < MAX_LAYINGS && (across + 1) * (down + 1) <= MAX_LAYINGS;
        let margins: Vec<(i64, i64)> = if is_few {
            (0..=down)
                .flat_map(|y| (0..=across).map(move |x| (x, y)))
                .collect()
        } else {
            vec![(0, 0), (across / 2, down / 2)]
        };
        offsets.extend(
            margins
                .into_iter()
                .map(|(x, y)| corner_at(&(ours.top_left() - &Point::new(x, y)))),
        );
        offsets
    }
}

/// Returns the lines under the heading `Generation 5` or `Output:`, if a program printed several
/// boards.
fn section_for(text: &str, generation: &BigInt) -> Option<RangeInclusive<usize>> {
    let heading = |text: &str| {
        let words = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let number = words
            .split(|c: char| !c.is_ascii_digit())
            .find(|word| !word.is_empty());
        if starts_with_any_case(words, "gen") || starts_with_any_case(words, "step") {
            number.map(|number| number == generation.to_string())
        } else if starts_with_any_case(words, "input") {
            Some(false)
        } else {
            starts_with_any_case(words, "output").then_some(true)
        }
    };
    let headings: Vec<(usize, bool)> = lines(text)
        .filter_map(|line| Some((line.number, heading(line.text)?)))
        .collect();
    let at = headings.iter().rposition(|&(_, is_wanted)| is_wanted)?;
    let end = headings
        .get(at + 1)
        .map_or(usize::MAX, |(next, _)| next - 1);
    (headings.len() > 1).then_some(headings[at].0..=end)
}
