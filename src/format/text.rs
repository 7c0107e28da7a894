//! This file gives the readers their text as numbered lines, so that an error can point to its
//! line.

use std::borrow::Cow;

use num_bigint::BigInt;

use super::{Cause, Hints, ReadError};
use crate::control::Control;
use crate::geometry::{COORDINATE_BITS, last_generation};

/// The most characters in a number that is parsed. Any longer number is beyond 2^1010, which has
/// 305 digits.
const MAX_DIGITS: usize = 310;

/// Returns only the lines that the hints choose. Empty lines stand in for those above, so that line
/// numbers stay true.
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

pub(super) fn starts_with_any_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Whether the line has something like a word in it, and so is not merely a damaged row of cells.
pub(super) fn is_prose(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| {
        let mut others = word.chars().filter(|c| !"xoXO".contains(*c));
        let first = others.next();
        word.chars().nth(2).is_some() && others.any(|c| Some(c) != first)
    })
}

/// The text, hints and control that every reader is given.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) hints: &'a Hints,
    pub(super) control: &'a Control,
}

impl Source<'_> {
    /// Reports that reading has reached that byte, and fails if the reading has been cancelled.
    pub(super) fn report_progress(&self, offset: usize) -> Result<(), ReadError> {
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

    /// Splits a line such as `#N name` into its letter and the rest. A `#` line with no such letter
    /// gives a space for the letter, and any other line gives `None`.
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

    /// Parses a whole number. Returns `None` for one that is too long to be valid, since parsing
    /// takes quadratic time.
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
