//! This file sorts a list's lines into pairs and other lines. It does not decide what the pairs
//! mean.

use super::names::ColumnNames;
use crate::format::classroom::ledger::Ledger;
use crate::format::classroom::row::{
    LineKind, Row, is_all_numbers, number_words, starts_with_sheet_error, whole_number,
    without_remark,
};
use crate::format::classroom::symbols::{Alphabet, is_separator};
use crate::format::flat::{REACH, TOO_FAR};
use crate::format::text::{Line, Source, is_prose, lines};
use crate::format::{Alternative, Cause, ReadError};

pub(super) const NOT_A_PAIR: Cause = Cause::Expected("two whole numbers, a row and a column");

/// Returns the numbers of a line without what may stand around them: the name in
/// `cells = [(3, 4),`, the numbering in `1. 3 4`, or the remark in `3 4  # the head`.
pub(super) fn numbers_part(text: &str) -> &str {
    let mut text = text.trim_matches(' ');
    if let Some(at) = text.find('[').or(text.find('{'))
        && text[..at].trim_end().ends_with(['=', ':'])
        && text[at + 1..]
            .trim_start()
            .chars()
            .next()
            .is_none_or(|c| "([{".contains(c))
    {
        text = &text[at..];
    }
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.len() < text.len()
        && let Some(rest) = after_digits.strip_prefix(['.', ')', ':'])
        && rest.starts_with([' ', '\t'])
        && number_words(rest).take(2).filter_map(whole_number).count() == 2
    {
        text = rest;
    }
    without_remark(text)
}

/// Returns the pairs on a line, if it holds nothing else. Several pairs may share a line if each
/// has its own brackets.
pub(super) fn pairs_in(text: &str) -> Option<Vec<[i64; 2]>> {
    let text = numbers_part(text);
    let numbers: Vec<i64> = number_words(text)
        .map(whole_number)
        .collect::<Option<_>>()?;
    let is_in_pairs = || {
        let mut groups = text.split([')', ']', '}']);
        text.contains(['(', '[', '{'])
            && groups.all(|group| matches!(number_words(group).count(), 0 | 2))
    };
    (numbers.len() == 2 || numbers.len() > 2 && is_in_pairs())
        .then(|| numbers.as_chunks().0.to_vec())
}

/// Reads a line that has two plain numbers and nothing else. This is the fast path, since nearly
/// every line of a long list is such a line.
#[inline]
fn plain_pair(text: &str) -> Option<[i64; 2]> {
    // A longer number could be beyond the limit on coordinates, which the slow path checks.
    const MAX_DIGITS: usize = 17;
    let bytes = text.as_bytes();
    let skip_separators = |mut at: usize| {
        while let Some(b' ' | b'\t' | b',' | b';' | b'(' | b')' | b'[' | b']') = bytes.get(at) {
            at += 1;
        }
        at
    };
    let mut at = 0;
    let mut pair = [0; 2];
    for number in &mut pair {
        let sign = skip_separators(at);
        let is_negative = bytes.get(sign) == Some(&b'-');
        if at > 0 && sign == at {
            return None;
        }
        let start = sign + usize::from(is_negative);
        at = start;
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            *number = (*number as u64)
                .wrapping_mul(10)
                .wrapping_add(u64::from(digit - b'0')) as i64;
            at += 1;
        }
        if at == start || at - start > MAX_DIGITS {
            return None;
        } else if is_negative {
            *number = -*number;
        }
    }
    (skip_separators(at) == bytes.len()).then_some(pair)
}

fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    (text.starts_with(['#', '!', '%']) || text.starts_with("//")) && !starts_with_sheet_error(text)
}

/// Makes the error that says why a line among the pairs is not a pair.
pub(super) fn fault(line: &Line<'_>) -> ReadError {
    let mut words = number_words(line.text);
    let other = words.clone().find(|word| whole_number(word).is_none());
    let is_nearly = words.nth(2).is_none() || !is_prose(line.text);
    let stray = other.and_then(|word| word.chars().find(|c| !c.is_ascii_digit()));
    let has_digits = line.text.contains(|c: char| c.is_ascii_digit());
    line.error(
        stray
            .filter(|_| is_nearly && has_digits)
            .map_or(NOT_A_PAIR, Cause::Unexpected),
    )
}

/// Whether a line of text beside the pairs was meant as a pair, as `3 4x`, `NaN,1` and
/// `3 4 the head` were.
pub(super) fn is_spoilt_pair(text: &str) -> bool {
    let words: Vec<&str> = number_words(text).take(3).collect();
    let numbers = words
        .iter()
        .take(2)
        .filter_map(|word| whole_number(word))
        .count();
    let is_mistyped = |word: &&str| word.len() < 6 && word.contains(|c: char| c.is_ascii_digit());
    starts_with_sheet_error(text)
        || numbers == 2
        || words.len() == 2 && !is_comment(text) && !is_prose(text) && words.iter().all(is_mistyped)
}

/// All the pairs of a list, in the file's order. The first may yet turn out to be a size.
pub(super) struct Entries<'a> {
    pub(super) pairs: Vec<[i64; 2]>,
    /// The line of the first pair.
    pub(super) first: Option<Line<'a>>,
    /// The number of the first line that had a remark or other columns beside its pair.
    pub(super) first_with_more: Option<usize>,
    body: ListBody<'a>,
}

/// The lines of a list from its first pair on.
#[derive(Clone, Copy)]
pub(super) struct ListBody<'a> {
    pub(super) source: Source<'a>,
    pub(super) first_line: usize,
    pub(super) names: Option<ColumnNames>,
}

impl<'a> ListBody<'a> {
    fn lines(self) -> impl Iterator<Item = Line<'a>> {
        lines(self.source.text).skip(self.first_line - 1)
    }

    fn pairs_on(&self, line: &Line<'_>) -> Option<Vec<[i64; 2]>> {
        match self.names.filter(ColumnNames::has_others) {
            Some(names) => names.pairs_in(line.text),
            None => pairs_in(line.text),
        }
    }
}

impl<'a> Entries<'a> {
    /// Collects the pairs of the body. Every line that holds no pair goes to the ledger, or is an
    /// error.
    pub(super) fn collect(
        body: ListBody<'a>,
        ledger: &mut Ledger<'a>,
        alphabet: &Alphabet,
    ) -> Result<Self, ReadError> {
        const LINES_BETWEEN_REPORTS: usize = 4096;
        let has_other_columns = body.names.is_some_and(|names| names.has_others());
        let mut entries = Self {
            pairs: Vec::new(),
            first: None,
            first_with_more: None,
            body,
        };
        for line in body.lines() {
            if line.number % LINES_BETWEEN_REPORTS == 0 {
                body.source.report_progress(line.offset)?;
            }
            if let Some(pair) = plain_pair(line.text).filter(|_| !has_other_columns) {
                entries.pairs.push(pair);
            } else if let Some(pairs) = body.pairs_on(&line) {
                if pairs
                    .as_flattened()
                    .iter()
                    .any(|number| number.unsigned_abs() >= REACH as u64)
                {
                    return Err(line.error(TOO_FAR));
                } else if !is_all_numbers(line.text) || has_other_columns {
                    entries.first_with_more.get_or_insert(line.number);
                }
                entries.pairs.extend(pairs);
            } else {
                if !line.is_blank() {
                    set_aside(Row::new(line, alphabet), ledger)
                        .map_err(|error| error.offering(entries.reading_above(&line)))?;
                }
                continue;
            }
            if let Some(text) = ledger.below.first() {
                return Err(fault(text));
            }
            entries.first.get_or_insert(line);
        }
        Ok(entries)
    }

    /// Returns the offer to read only the lines above a lone number. Such a number below some pairs
    /// may be half a pair, but may also be the count that starts a second list.
    fn reading_above(&self, line: &Line<'_>) -> Option<Alternative> {
        let hints = self.body.source.hints;
        let first = hints.lines.as_ref().map_or(1, |lines| *lines.start());
        let is_lone = is_all_numbers(line.text) && number_words(line.text).count() == 1;
        (is_lone && !self.pairs.is_empty()).then(|| hints.with_lines(first..=line.number - 1))
    }

    /// Returns the line of the first pair that passes `is_sought`, after the first `skipped` pairs.
    pub(super) fn line_of(
        &self,
        is_sought: impl Fn(&[i64; 2]) -> bool,
        skipped: usize,
    ) -> Option<Line<'a>> {
        let pairs = self.body.lines().flat_map(|line| {
            let pairs = self.body.pairs_on(&line).unwrap_or_default();
            pairs.into_iter().map(move |pair| (pair, line))
        });
        pairs
            .skip(skipped)
            .find(|(pair, _)| is_sought(pair))
            .map(|(_, line)| line)
    }
}

/// Puts a line that holds no pair into the ledger. A comment may stand among the pairs, other text
/// ends them, and a line that was meant as a pair is an error.
fn set_aside<'a>(row: Row<'a>, ledger: &mut Ledger<'a>) -> Result<(), ReadError> {
    let is_only_brackets = number_words(row.text).next().is_none();
    let is_terminator = row.text.trim_matches(is_separator) == "-1";
    // A spreadsheet may have lost one of the two numbers, as in `3,#N/A`.
    let is_half_a_pair = number_words(row.text).count() == 2
        && row.text.contains([',', ';', '\t'])
        && row.numbers().count() == 1;
    if is_only_brackets {
        return Ok(());
    } else if !ledger.below.is_empty() || is_terminator {
        ledger.below.push(row);
    } else if is_comment(row.text) || row.ornament().is_some() {
        ledger.among.push(row);
    } else if row.kind != LineKind::Text || is_half_a_pair || is_spoilt_pair(row.text) {
        return Err(fault(&row));
    } else {
        ledger.below.push(row);
    }
    Ok(())
}
