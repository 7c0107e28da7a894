//! Sorting lines into cells, numbers and text.

use std::ops::Deref;

use super::list::named_order;
use super::symbols::{Alphabet, is_separator, meaning, symbols_in, word_symbol, words};
use crate::format::text::{Line, Source, is_prose};
use crate::format::{Cause, ReadError};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Only symbols, and not only 0 and 1. It may have none, as a spreadsheet's empty row.
    Symbols,
    /// Only 0 and 1, so either cells or numbers.
    Bits,
    Numbers,
    /// Mostly cells or numbers, but for this character.
    Damaged(char),
    Text,
}

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    line: &'a Line<'a>,
    pub(super) kind: Kind,
}

impl<'a> Deref for Row<'a> {
    type Target = Line<'a>;
    fn deref(&self) -> &Line<'a> {
        self.line
    }
}

fn is_number_separator(c: char) -> bool {
    is_separator(c) || "()[]{}".contains(c)
}

/// A whole number, which a spreadsheet may have written as `3.0` or `1.2E+01`. One too large for the
/// type is the largest that is not.
fn whole_number(word: &str) -> Option<i64> {
    const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_whole && !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0') {
        return Some(whole.parse().unwrap_or(i64::MAX));
    }
    let (_, exponent) = word.split_once(['e', 'E'])?;
    let value: f64 = word.parse().ok()?;
    (exponent.starts_with('+') && value.fract() == 0.0 && value.abs() < EXACT)
        .then_some(value as i64)
}

impl<'a> Row<'a> {
    pub(super) fn is_cells(&self) -> bool {
        matches!(self.kind, Kind::Symbols | Kind::Bits)
    }

    pub(super) fn is_numbers(&self) -> bool {
        matches!(self.kind, Kind::Numbers | Kind::Bits)
    }

    pub(super) fn has_brackets(&self) -> bool {
        self.text.contains(['(', '[', '{'])
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = i64> + use<'a> {
        self.line
            .text
            .split(is_number_separator)
            .filter_map(whole_number)
    }

    pub(super) fn damage(&self) -> Result<(), ReadError> {
        if let Kind::Damaged(stray) = self.kind {
            Err(self.error(Cause::Unexpected(stray)))
        } else {
            Ok(())
        }
    }
}

/// Whether the line starts with what a spreadsheet puts in a failed cell, and so is no comment.
pub(super) fn starts_with_sheet_error(text: &str) -> bool {
    const ERRORS: [&str; 7] = [
        "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
    ];
    words(text)
        .next()
        .is_some_and(|word| ERRORS.contains(&word))
}

fn kind(text: &str, alphabet: &Alphabet) -> Kind {
    if starts_with_sheet_error(text) {
        return Kind::Damaged('#');
    }
    let (mut total, mut bits, mut digits, mut known, mut stray) = (0, 0, 0, 0, None);
    for (symbol, spelling) in words(text).flat_map(symbols_in) {
        total += 1;
        bits += usize::from(matches!(symbol, '0' | '1'));
        if alphabet.has(symbol) {
            known += 1;
        } else {
            digits += usize::from(symbol.is_ascii_digit());
            // Among numbers, the character to blame is the one that is no digit.
            stray = stray
                .filter(|earlier: &char| !earlier.is_ascii_digit() || symbol.is_ascii_digit())
                .or(spelling.chars().next());
        }
    }
    let is_one_bit_a_word =
        || words(text).all(|word| word.len() == 1 || word_symbol(word).is_some());
    let mut number_words = text
        .split(is_number_separator)
        .filter(|word| !word.is_empty());
    if total > 0 && bits == total && (words(text).nth(1).is_none() || is_one_bit_a_word()) {
        return Kind::Bits;
    } else if total > 0 && number_words.all(|word| whole_number(word).is_some()) {
        return Kind::Numbers;
    }
    let has_words_as_cells = || {
        2 * words(text)
            .filter(|word| word_symbol(word).is_some())
            .count()
            >= words(text).count()
    };
    match stray {
        None => Kind::Symbols,
        Some(stray) if has_words_as_cells() => Kind::Damaged(stray),
        Some(stray) if 2 * (known + digits) >= total && !is_prose(text) => Kind::Damaged(stray),
        Some(_) => Kind::Text,
    }
}

pub(super) fn classify<'a>(
    lines: &'a [Line<'a>],
    alphabet: &Alphabet,
    source: Source<'_>,
) -> Result<Vec<Row<'a>>, ReadError> {
    let mut rows = Vec::with_capacity(lines.len());
    for line in lines {
        source.reach(line.offset)?;
        rows.push(Row {
            line,
            kind: kind(line.text, alphabet),
        });
    }
    for at in 0..rows.len() {
        if at
            .checked_sub(1)
            .is_none_or(|before| rows[before].kind == Kind::Text)
            && is_ornament(&rows[at], rows.get(at + 1), at > 0)
        {
            rows[at].kind = Kind::Text;
        }
    }
    if let Some(first) = rows.iter().position(|row| row.kind != Kind::Text)
        && let Some(stray) = spoilt_field(&rows[..first], &rows[first])
    {
        rows[first - 1].kind = Kind::Damaged(stray);
    }
    Ok(rows)
}

/// Where the last title is really a first row with one bad field, such as `#N/A,1,0`, the start of
/// that field.
fn spoilt_field(titles: &[Row<'_>], first: &Row<'_>) -> Option<char> {
    let (title, earlier) = titles.split_last()?;
    let mark = first.text.chars().find(|c| ",;\t".contains(*c))?;
    let fields = |row: &Row<'_>| row.text.split(mark).count();
    let is_value = |field: &str| {
        let field = field.trim_matches(is_separator);
        let mut symbols = symbols_in(field).map(|(symbol, _)| meaning(symbol));
        whole_number(field).is_some()
            || symbols.next().flatten().is_some() && symbols.next().is_none()
    };
    let values = title
        .text
        .split(mark)
        .filter(|field| is_value(field))
        .count();
    // With two fields it could be a date, unless the columns have just been named.
    let is_certain = values > 1
        || earlier
            .last()
            .is_some_and(|names| named_order(names.text).is_some());
    let is_alike = title.number + 1 == first.number && fields(title) == fields(first);
    let mut others = title.text.split(mark).filter(|field| !is_value(field));
    let stray = others.find_map(|field| field.chars().find(|&c| !is_separator(c)));
    stray.filter(|_| is_alike && is_certain && 2 * values >= fields(title))
}

/// Whether a line that could begin a grid is only a rule, an underline, a date or an empty row
/// among the titles.
fn is_ornament(row: &Row<'_>, next: Option<&Row<'_>>, follows_text: bool) -> bool {
    let is_among_text = next.map_or(follows_text, |next| next.kind == Kind::Text);
    let mut marks = row.text.chars().filter(|&c| !is_separator(c));
    let Some(first) = marks.next() else {
        return is_among_text
            || follows_text && next.is_some_and(|next| next.kind == Kind::Numbers);
    };
    let is_rule = "-*#_+.".contains(first) && marks.all(|c| c == first);
    let is_packed = |row: &Row<'_>| words(row.text).nth(1).is_none();
    let underlines = is_packed(row)
        && row.text.trim().len() > 2
        && next.is_some_and(|next| !is_packed(next) || next.kind == Kind::Numbers);
    let is_remark = matches!(row.kind, Kind::Damaged(_))
        && (row.text.starts_with("# ") || row.text.starts_with("//"))
        && row.text.contains(char::is_alphanumeric);
    is_rule && (is_among_text || follows_text && underlines) || is_remark && is_among_text
}
