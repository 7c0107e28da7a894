//! This file reads the data of an RLE file, which is the runs of cells after the header.

use super::dense::Chunk;
use crate::format::draft::Draft;
use crate::format::flat::{Canvas, REACH, TOO_FAR};
use crate::format::text::Source;
use crate::format::{Cause, ReadError};
use crate::geometry::Point;

/// How the data ended, from which the caller tells whether the file was cut short.
pub(super) struct Ending<'a> {
    pub(super) after_bang: Option<&'a str>,
    pub(super) rows: u64,
    pub(super) is_mid_run: bool,
    /// The width and height of the data, with any trailing blanks and empty rows.
    pub(super) size: Point,
}

#[derive(Default)]
struct Pen {
    canvas: Canvas,
    x: i64,
    y: i64,
    count: i64,
    widest: i64,
}

impl Pen {
    /// Reads short runs eight bytes at a time, until anything else comes. Returns how many bytes it
    /// read.
    fn take_chunks(&mut self, bytes: &[u8]) -> Result<usize, Cause> {
        let (mut bits, mut length, mut taken) = (0u128, 0, 0);
        for eight in bytes.as_chunks().0 {
            let Some(chunk) = Chunk::read(*eight, self.count as u64) else {
                break;
            };
            bits |= u128::from(chunk.cells) << length;
            (length, taken, self.count) = (length + chunk.length, taken + 8, chunk.count as i64);
            if length >= 64 {
                self.canvas.add_bits(self.x, self.y, bits as u64)?;
                (bits, length, self.x) = (bits >> 64, length - 64, self.x + 64);
            }
        }
        if taken > 0 {
            self.canvas.add_bits(self.x, self.y, bits as u64)?;
            self.x += i64::from(length);
        }
        Ok(taken)
    }

    fn take_count(&mut self) -> i64 {
        std::mem::take(&mut self.count).max(1)
    }

    fn draw(&mut self, state: u8) -> Result<(), Cause> {
        let length = self.take_count();
        self.canvas.add_run(self.x, self.y, length, state)?;
        self.x += length;
        Ok(())
    }
}

pub(super) fn read<'a>(
    source: Source<'a>,
    mut at: usize,
    draft: &mut Draft,
) -> Result<Ending<'a>, ReadError> {
    let bytes = source.text.as_bytes();
    let is_two_state = draft.states(source.hints) == 2;
    let data = &bytes[at..][..memchr::memchr(b'!', &bytes[at..]).unwrap_or(bytes.len() - at)];
    // In two-state data written in capitals, B is dead. In data that has A or a dot, B is state 2.
    let is_in_capitals = is_two_state && memchr::memchr3(b'A', b'.', b'#', data).is_none();
    let (mut pen, mut next_attempt) = (Pen::default(), at);
    let after_bang = loop {
        if at >= next_attempt {
            at += pen
                .take_chunks(&bytes[at..])
                .map_err(|cause| source.error_at(at, cause))?;
            next_attempt = at + 8;
        }
        let Some(&byte) = bytes.get(at) else {
            break None;
        };
        let state = |state: u8, extra: u32| draft.state(u32::from(state) + extra, source.hints);
        let outcome = match (byte, bytes.get(at + 1).copied()) {
            (b'!', _) => break Some(&source.text[at + 1..]),
            (b'0'..=b'9', _) => {
                pen.count = pen.count * 10 + i64::from(byte - b'0');
                Ok(())
            }
            (b'$', _) => {
                source.report_progress(at)?;
                pen.widest = pen.widest.max(pen.x);
                (pen.x, pen.y) = (0, pen.y + pen.take_count());
                Ok(())
            }
            (b'#', _)
                if source.text[..at]
                    .trim_end_matches([' ', '\t'])
                    .ends_with('\n') =>
            {
                let comment = source.text[at..].lines().next().unwrap_or("");
                draft
                    .about
                    .add_comment(comment[1..].trim_start_matches(['C', 'c', 'D']));
                at += comment.len() - 1;
                Ok(())
            }
            (b' ' | b'\t' | b'\n', _) => Ok(()),
            (b'p'..=b'y', Some(letter @ b'A'..=b'X')) if !is_two_state => {
                at += 1;
                state(letter - b'A' + 1, 24 * u32::from(byte - b'o'))
                    .and_then(|state| pen.draw(state))
            }
            (b'b' | b'.', _) => pen.draw(0),
            (b'o' | b'x' | b'y', _) => pen.draw(1),
            (b'p'..=b'w', _) if !is_two_state => pen.draw(1),
            (b'B' | b'O', _) if is_in_capitals => pen.draw(u8::from(byte == b'O')),
            (b'A'..=b'X', _) => state(byte - b'A' + 1, 0).and_then(|state| pen.draw(state)),
            _ => Err(Cause::Unexpected(
                source.text[at..].chars().next().unwrap_or('?'),
            )),
        };
        let in_reach = if pen.count.max(pen.y) >= REACH {
            Err(TOO_FAR)
        } else {
            Ok(())
        };
        outcome
            .and(in_reach)
            .map_err(|cause| source.error_at(at, cause))?;
        at += 1;
    };
    draft.pattern = pen.canvas.finish()?;
    Ok(Ending {
        after_bang,
        rows: pen.y as u64 + u64::from(pen.x > 0),
        is_mid_run: pen.count > 0,
        size: Point::new(pen.widest.max(pen.x), pen.y + 1),
    })
}
