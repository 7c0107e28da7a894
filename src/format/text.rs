//! From bytes to tidy text. Tidying never adds or removes a line, so line numbers stay true.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use num_bigint::BigInt;

use super::{Cause, Hints, ReadError};
use crate::control::Control;
use crate::geometry::{COORDINATE_BITS, last_generation};

/// The most text that a file may hold, after unpacking: 512 MiB.
pub const MAX_TEXT_BYTES: usize = 512 << 20;
const TOO_MUCH_TEXT: Cause = Cause::TooLarge("512 MiB of text");
const MAX_DIGITS: usize = 310;

/// Makes text safe to put on one line of a file or a terminal. Whatever could break the line, start
/// an escape sequence or reorder the display becomes a space.
pub fn sanitize(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        " ",
    )
}

/// A short, safe part of a line, around the byte at `column`.
pub(super) fn excerpt(line: &str, column: usize) -> String {
    const SHOWN_BYTES: usize = 60;
    let start = line.floor_char_boundary(column.saturating_sub(SHOWN_BYTES - 15));
    let end = line.floor_char_boundary(start + SHOWN_BYTES);
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!(
        "{}{}{}",
        dots(start > 0),
        sanitize(line[start..end].trim()),
        dots(end < line.len())
    )
}

/// A file's text as the readers see it, with the lines that errors and hints count. `None` if it
/// is not text.
pub fn readable_text(bytes: &[u8], control: &Control) -> Option<String> {
    let unpacked = unpack(bytes, control).ok()?;
    Some(tidy(&decode(&unpacked).ok()?).into_owned())
}

/// Only the lines that the hints choose. Empty ones stand in for those above, to keep the numbers.
pub(super) fn select<'a>(text: &'a str, hints: &Hints) -> Result<Cow<'a, str>, Cause> {
    let Some(chosen) = &hints.lines else {
        return Ok(text.into());
    };
    let mut within = lines(text).filter(|line| chosen.contains(&line.number));
    let first = within.next().ok_or_else(|| Cause::NoSuchLine {
        wanted: *chosen.start(),
        lines: lines(text).count(),
    })?;
    let last = within.last().unwrap_or(first);
    let kept = &text[first.offset..last.offset + last.text.len()];
    Ok(format!("{}{kept}\n", "\n".repeat(first.number - 1)).into())
}

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3 | 5, 4 | 6, ..])
}

pub(super) fn unpack<'a>(bytes: &'a [u8], control: &Control) -> Result<Cow<'a, [u8]>, Cause> {
    if !is_gzip(bytes) {
        return if bytes.len() > MAX_TEXT_BYTES {
            Err(TOO_MUCH_TEXT)
        } else {
            Ok(bytes.into())
        };
    }
    let mut decoder = flate2::bufread::MultiGzDecoder::new(bytes);
    let mut unpacked = Vec::new();
    while decoder
        .by_ref()
        .take(4 << 20)
        .read_to_end(&mut unpacked)
        .map_err(|_| Cause::DamagedGzip)?
        > 0
    {
        if unpacked.len() > MAX_TEXT_BYTES {
            return Err(TOO_MUCH_TEXT);
        } else if control.is_cancelled() {
            return Err(Cause::Cancelled);
        }
    }
    Ok(unpacked.into())
}

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    let unmarked = match bytes {
        _ if is_zip(bytes) => {
            return Err(Cause::OtherKind(
                "an office document, or a zip inside another archive; export it as CSV, or unpack it",
            ));
        }
        [1..=255, 0, 1..=255, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=255, 0, 1..=255, ..] => Some((UTF_16BE, 0)),
        _ => None,
    };
    let text = match Encoding::for_bom(bytes).or(unmarked) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None => str::from_utf8(bytes).map_or_else(
            |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
            Cow::from,
        ),
    };
    if memchr::memchr(0, text.as_bytes()).is_some() {
        Err(super::error::NOT_TEXT)
    } else {
        Ok(text)
    }
}

/// Undoes what systems, word processors, forums and Markdown do to a pattern.
pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_end_matches('\u{1a}');
    let bytes = text.as_bytes();
    let has_tag = memchr::memchr_iter(b'[', bytes).any(|at| tag_length(&text[at..]).is_some());
    if text.is_ascii() && !has_tag && memchr::memchr3(b'~', b'`', b'>', bytes).is_none() {
        return with_plain_line_ends(text);
    }
    let mut tidied = String::with_capacity(text.len());
    for line in text
        .lines()
        .flat_map(|line| line.split(['\r', '\u{85}', '\u{2028}']))
    {
        let line = unwrapped(line);
        let is_comment = matches!(line.trim_start().as_bytes(), [b'!', ..] | [b'#', b'A'..=b'Z' | b'a'..=b'z', ..]);
        if line.is_ascii() || is_comment {
            tidied.push_str(line);
        } else {
            line.chars().for_each(|c| push_as_typed(&mut tidied, c));
        }
        tidied.push('\n');
    }
    tidied.into()
}

fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    let mut returns = memchr::memchr_iter(b'\r', text.as_bytes()).peekable();
    if returns.peek().is_none() {
        return text.into();
    }
    let (mut plain, mut start) = (String::with_capacity(text.len()), 0);
    for at in returns {
        plain.push_str(&text[start..at]);
        start = at + 1;
        if !text[start..].starts_with('\n') {
            plain.push('\n');
        }
    }
    plain.push_str(&text[start..]);
    plain.into()
}

fn push_as_typed(text: &mut String, c: char) {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => text.push('-'),
        '\u{201c}' | '\u{201d}' => text.push('"'),
        '\u{2026}' => text.push_str("..."),
        '\u{d7}' => text.push('x'),
        '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}' | '\u{ad}' => {}
        _ if c.is_whitespace() && !c.is_ascii() => text.push(' '),
        _ => text.push(c),
    }
}

fn tag_length(text: &str) -> Option<usize> {
    ["[code]", "[/code]"]
        .into_iter()
        .find(|tag| starts_with_any_case(text, tag))
        .map(str::len)
}

/// The line without quote marks, code fences and code tags.
fn unwrapped(mut line: &str) -> &str {
    while let Some(quoted) = line.strip_prefix('>') {
        line = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    let trimmed = line.trim();
    let fenced = trimmed.strip_prefix("```").or(trimmed.strip_prefix("~~~"));
    if fenced.is_some_and(|rest| {
        rest.trim_start_matches(['`', '~', ' '])
            .chars()
            .all(|c| c.is_ascii_alphabetic())
    }) {
        return "";
    } else if trimmed.starts_with('`') {
        return trimmed.trim_matches('`');
    } else if let Some(length) = tag_length(trimmed) {
        line = &trimmed[length..];
    }
    let closing = line.trim_end().len().checked_sub("[/code]".len());
    closing
        .filter(|&at| line.get(at..).and_then(tag_length).is_some())
        .map_or(line, |at| &line[..at])
}

pub(super) fn starts_with_any_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Whether the line has something like a word in it, and so is no damaged row of cells.
pub(super) fn is_prose(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| {
        let mut others = word.chars().filter(|c| !"xoXO".contains(*c));
        let first = others.next();
        word.chars().nth(2).is_some() && others.any(|c| Some(c) != first)
    })
}

/// What a reader is given.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) hints: &'a Hints,
    pub(super) control: &'a Control,
}

impl Source<'_> {
    /// Reports that reading has reached that byte, and says whether to go on.
    pub(super) fn reach(&self, offset: usize) -> Result<(), ReadError> {
        self.control.report(offset as f64 / self.text.len() as f64);
        if self.control.is_cancelled() {
            Err(Cause::Cancelled.into())
        } else {
            Ok(())
        }
    }

    pub(super) fn error_at(&self, offset: usize, cause: Cause) -> ReadError {
        let line = lines(self.text)
            .take_while(|line| line.offset <= offset)
            .last();
        line.map_or(cause.clone().into(), |line| {
            ReadError::at(cause, line.number, line.text, offset - line.offset)
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) offset: usize,
    pub(super) text: &'a str,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut offset = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes())
        .chain((!text.ends_with('\n')).then_some(text.len()));
    ends.zip(1..).map(move |(end, number)| {
        let start = std::mem::replace(&mut offset, end + 1);
        Line {
            number,
            offset: start,
            text: &text[start..end],
        }
    })
}

impl<'a> Line<'a> {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// For a line such as `#N name`, the letter and what follows it. A bare `#` has a space.
    pub(super) fn directive(&self) -> Option<(char, &'a str)> {
        let rest = self.text.trim_start().strip_prefix('#')?;
        Some(match rest.as_bytes() {
            [letter] | [letter, b' ' | b'\t', ..] if letter.is_ascii_alphabetic() => {
                ((*letter).into(), &rest[1..])
            }
            _ => (' ', rest),
        })
    }

    pub(super) fn error(&self, cause: Cause) -> ReadError {
        let column = if let Cause::Unexpected(c) = cause {
            self.text.find(c)
        } else {
            None
        };
        ReadError::at(cause, self.number, self.text, column.unwrap_or(0))
    }

    pub(super) fn coordinate(&self, digits: &str) -> Result<BigInt, ReadError> {
        let too_large = || self.error(Cause::TooLarge("2^1010 for a coordinate"));
        let number = self.whole_number(digits)?.ok_or_else(too_large)?;
        if number.bits() > COORDINATE_BITS {
            Err(too_large())
        } else {
            Ok(number)
        }
    }

    pub(super) fn generation(&self, digits: &str) -> Result<BigInt, ReadError> {
        let digits = super::ungrouped(digits.trim())
            .ok_or_else(|| self.error(Cause::Expected("a whole number")))?;
        match self.whole_number(&digits)? {
            Some(number) if number < BigInt::ZERO => {
                Err(self.error(Cause::Expected("a generation of 0 or more")))
            }
            Some(number) if number <= last_generation() => Ok(number),
            _ => Err(self.error(Cause::TooLarge("generation 2^1000"))),
        }
    }

    /// `None` if it is too long to be worth parsing, which takes quadratic time.
    fn whole_number(&self, digits: &str) -> Result<Option<BigInt>, ReadError> {
        let parse = || {
            digits
                .trim()
                .parse()
                .map_err(|_| self.error(Cause::Expected("a whole number")))
        };
        (digits.len() <= MAX_DIGITS).then(parse).transpose()
    }
}
