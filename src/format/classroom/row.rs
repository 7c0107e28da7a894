//! This file classifies one line as symbols, numbers or text, with no regard to the lines around
//! it.

use std::ops::Deref;

use super::symbols::{Alphabet, Symbol, SymbolSet, is_separator, symbols_in, word_symbol, words};
use crate::format::text::Line;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    /// The line has only symbols, and not only 0 and 1, as in `- X X`. A spreadsheet's empty row,
    /// `,,,`, counts too.
    Symbols,
    /// The line has only 0 and 1, as in `0 1 1` or `10`, so it may be either cells or numbers.
    Bits,
    /// The line has only whole numbers, as in `20 20` or `(3, -4)`.
    Numbers,
    Text,
}

/// A line that is not blank, with what it is made of. It need not be a row of cells.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) line: Line<'a>,
    pub(super) kind: LineKind,
    /// The different symbols in the line, if it is made of symbols.
    pub(super) symbols: SymbolSet,
    /// The number of symbols in the line, if it is made of symbols.
    pub(super) length: u32,
    /// Whether each symbol is one byte, so that the row can be read byte by byte.
    pub(super) is_plain: bool,
    /// The row's position among the rows of a grid. In most files that is its line's number.
    pub(super) place: u32,
}

impl<'a> Deref for Row<'a> {
    type Target = Line<'a>;
    fn deref(&self) -> &Line<'a> {
        &self.line
    }
}

/// The usual symbols of one byte. In `BYTE_CLASSES`, each symbol's class is the bit of its index
/// here.
const PLAIN_SYMBOLS: &[u8] = b"01xo*#+@-._";
const DIGITS: u16 = 0b11;
const SEPARATOR: u16 = 1 << 14;
const OTHER: u16 = 1 << 15;

const BYTE_CLASSES: [u16; 256] = {
    let mut classes = [OTHER; 256];
    let mut at = 0;
    while at < PLAIN_SYMBOLS.len() {
        classes[PLAIN_SYMBOLS[at] as usize] = 1 << at;
        classes[PLAIN_SYMBOLS[at].to_ascii_uppercase() as usize] = 1 << at;
        at += 1;
    }
    let mut separators: &[u8] = b" \t,;\"|";
    while let [separator, rest @ ..] = separators {
        classes[*separator as usize] = SEPARATOR;
        separators = rest;
    }
    classes
};

#[inline]
pub(super) fn is_separator_byte(byte: u8) -> bool {
    BYTE_CLASSES[usize::from(byte)] == SEPARATOR
}

pub(super) fn is_number_separator(c: char) -> bool {
    is_separator(c) || matches!(c, '(' | ')' | '[' | ']' | '{' | '}')
}

/// Reads a whole number, which a spreadsheet may have written as `3.0` or `1.2E+01`. Digits too
/// many for an `i64` give `i64::MAX`, which the limit on coordinates then refuses.
pub(super) fn whole_number(word: &str) -> Option<i64> {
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

pub(super) fn number_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_number_separator)
        .filter(|word| !word.is_empty())
}

pub(super) fn is_all_numbers(text: &str) -> bool {
    let mut words = number_words(text).peekable();
    words.peek().is_some() && words.all(|word| whole_number(word).is_some())
}

/// Whether the line starts with a spreadsheet's error value, such as `#N/A`, and so is not a `#`
/// comment.
pub(super) fn starts_with_sheet_error(text: &str) -> bool {
    const ERRORS: [&str; 7] = [
        "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
    ];
    words(text)
        .next()
        .is_some_and(|word| ERRORS.contains(&word))
}

/// Cuts the remark off a line of numbers such as `9 11  # the size`. Any other text is returned
/// whole.
pub(super) fn without_remark(text: &str) -> &str {
    let openers = [" #", "\t#", "//", " <-", " %", " --"];
    let remark = openers.iter().filter_map(|opener| text.find(opener)).min();
    match remark.filter(|&at| !starts_with_sheet_error(&text[at..])) {
        Some(at) if is_all_numbers(&text[..at]) => &text[..at],
        _ => text,
    }
}

/// Returns the symbols of a line and their number, if each is a usual symbol of one byte. This is
/// the fast path, which nearly every row of a large grid takes.
fn plain_symbols(text: &str) -> Option<(SymbolSet, usize)> {
    let (mut classes, mut separators) = (0, 0);
    for byte in text.bytes() {
        let class = BYTE_CLASSES[usize::from(byte)];
        classes |= class;
        separators += usize::from(class == SEPARATOR);
    }
    // Beside digits, other symbols may be the parts of a number, as in `1.0` or `-1`.
    let is_mixed = classes & DIGITS != 0 && classes & !(DIGITS | SEPARATOR) != 0;
    if classes & OTHER != 0 || is_mixed {
        return None;
    }
    let present = (0..PLAIN_SYMBOLS.len()).filter(|at| classes >> at & 1 != 0);
    let symbols = present.map(|at| Symbol::from(PLAIN_SYMBOLS[at])).collect();
    Some((symbols, text.len() - separators))
}

fn known_symbols(text: &str, alphabet: &Alphabet) -> Option<(SymbolSet, usize)> {
    let (mut symbols, mut length) = (SymbolSet::default(), 0);
    for (symbol, _) in symbols_in(text) {
        if !alphabet.has(symbol) {
            return None;
        }
        symbols.insert(symbol);
        length += 1;
    }
    Some((symbols, length))
}

impl<'a> Row<'a> {
    pub(super) fn new(line: Line<'a>, alphabet: &Alphabet) -> Self {
        let text = line.text;
        let plain = plain_symbols(text);
        let known = plain.or_else(|| known_symbols(text, alphabet));
        let (symbols, length) = known.unwrap_or_default();
        // `0110` and `0 1 1 0` may be cells, but `10 11` can only be numbers.
        let is_bits = length > 0
            && symbols.iter().all(|symbol| matches!(symbol, '0' | '1'))
            && (length == text.len() || is_one_word_or_one_symbol_a_word(text, plain.is_some()));
        let may_have_digits =
            known.is_none() || symbols.len() > 2 || symbols.contains('0') || symbols.contains('1');
        let kind = if is_bits {
            LineKind::Bits
        } else if may_have_digits && is_all_numbers(text) {
            LineKind::Numbers
        } else if known.is_some() {
            LineKind::Symbols
        } else {
            LineKind::Text
        };
        Self {
            line,
            kind,
            symbols,
            length: length as u32,
            is_plain: plain.is_some(),
            place: line.number as u32,
        }
    }

    /// Classifies a part of this line as a row of its own, which keeps the line's number.
    pub(super) fn part(&self, text: &'a str, alphabet: &Alphabet) -> Self {
        Self::new(Line { text, ..self.line }, alphabet)
    }

    pub(super) fn is_cells(&self) -> bool {
        matches!(self.kind, LineKind::Symbols | LineKind::Bits)
    }

    pub(super) fn is_numbers(&self) -> bool {
        matches!(self.kind, LineKind::Numbers | LineKind::Bits)
    }

    /// Whether the row has separators and no symbols, as a spreadsheet's `,,,` does.
    pub(super) fn is_empty(&self) -> bool {
        self.kind == LineKind::Symbols && self.length == 0
    }

    /// Whether nothing stands between the row's symbols.
    pub(super) fn is_packed(&self) -> bool {
        let symbols = self.text.trim_matches(is_separator);
        if self.is_plain {
            symbols.len() == self.length as usize
        } else {
            !symbols.contains(is_separator)
        }
    }

    /// Returns the row's only symbol, if it is one that people draw dividing lines and banners
    /// with, as in `-----`.
    pub(super) fn ornament(&self) -> Option<Symbol> {
        let symbol = self.symbols.iter().next()?;
        (self.kind == LineKind::Symbols && self.symbols.len() == 1 && "-*#_+.".contains(symbol))
            .then_some(symbol)
    }

    /// Whether a row of 0 and 1 could just as well be a size or a count, as `10` and `1 1` could
    /// but `011` could not.
    pub(super) fn could_be_number(&self) -> bool {
        const MAX_DIGITS: u32 = 4;
        self.kind == LineKind::Bits
            && self.length <= if self.is_packed() { MAX_DIGITS } else { 2 }
            && words(self.text).all(|word| word.starts_with('1'))
            && !self.text.starts_with([',', ';'])
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = i64> + use<'a> {
        number_words(self.line.text).filter_map(whole_number)
    }

    /// Whether `later` is on the very next line, with not even a blank line between.
    pub(super) fn touches(&self, later: &Row<'_>) -> bool {
        later.number <= self.number + 1
    }
}

fn is_one_word_or_one_symbol_a_word(text: &str, is_plain: bool) -> bool {
    let is_separated = if is_plain {
        let bytes = text.as_bytes();
        let is_digit = |byte: &u8| byte & !1 == b'0';
        let neighbours = bytes.iter().zip(&bytes[1..]);
        !neighbours.fold(false, |found, (a, b)| found | (is_digit(a) & is_digit(b)))
    } else {
        words(text).all(|word| word.len() == 1 || word_symbol(word).is_some())
    };
    is_separated || words(text).nth(1).is_none()
}

pub(super) fn symbols_of(rows: &[Row<'_>]) -> SymbolSet {
    rows.iter().flat_map(|row| row.symbols.iter()).collect()
}
