//! This file knows the symbols that grids use, and which of them usually mean alive.

use crate::format::alternative::Change;
use crate::format::text::Source;
use crate::format::{Alternative, Cause, Hints, ReadError};

/// A cell's symbol, in lower case. Each of the whole words in `WORDS` is represented by a capital
/// letter.
pub(super) type Symbol = char;

const WORDS: [(&str, Symbol); 5] = [
    ("true", 'T'),
    ("false", 'F'),
    ("alive", 'A'),
    ("live", 'A'),
    ("dead", 'D'),
];

#[inline]
pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '"' | '|') || c.is_whitespace()
}

/// Returns `true` if the symbol usually means alive, `false` if it usually means dead, and
/// otherwise `None`.
pub(super) fn meaning(symbol: Symbol) -> Option<bool> {
    match symbol {
        'x' | 'o' | '*' | '#' | '+' | '@' | '1' | 'T' | 'A' => Some(true),
        '■' | '█' | '⬛' | '●' | '◼' | '▪' => Some(true),
        '-' | '.' | '_' | '0' | 'F' | 'D' => Some(false),
        '□' | '⬜' | '○' | '◻' | '▫' | '·' | '░' => Some(false),
        _ => None,
    }
}

/// Returns the symbol that a whole word such as `TRUE` or `1.00e+00` stands for.
pub(super) fn word_symbol(word: &str) -> Option<Symbol> {
    match word.as_bytes() {
        [] | [_] => None,
        [digit @ (b'0' | b'1'), b'.', b'0', ..]
        | [digit @ (b'0' | b'1'), b'e' | b'E', b'+', ..]
            if word.parse() == Ok(f64::from(digit - b'0')) =>
        {
            Some((*digit).into())
        }
        _ => WORDS
            .iter()
            .find(|(spelling, _)| word.eq_ignore_ascii_case(spelling))
            .map(|(_, symbol)| *symbol),
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Returns the symbols in some text, each with its spelling there.
pub(super) fn symbols_in(text: &str) -> impl Iterator<Item = (Symbol, &str)> {
    let mut rest = text;
    let mut is_word_start = true;
    std::iter::from_fn(move || {
        let from_symbol = rest.trim_start_matches(is_separator);
        is_word_start |= from_symbol.len() < rest.len();
        let first = from_symbol.chars().next()?;
        let mut found = (first.to_ascii_lowercase(), first.len_utf8());
        if is_word_start && first.is_ascii_alphanumeric() {
            let length = from_symbol.find(is_separator).unwrap_or(from_symbol.len());
            if let Some(symbol) = word_symbol(&from_symbol[..length]) {
                found = (symbol, length);
            }
        }
        is_word_start = false;
        rest = &from_symbol[found.1..];
        Some((found.0, &from_symbol[..found.1]))
    })
}

/// A set of at most three symbols. A grid may have only two, so a third is enough to show an error.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct SymbolSet([Symbol; 3]);

impl SymbolSet {
    const VACANT: Symbol = '\0';

    pub(super) fn insert(&mut self, symbol: Symbol) {
        let mut slots = self.0.iter_mut();
        if let Some(slot) = slots.find(|slot| **slot == symbol || **slot == Self::VACANT) {
            *slot = symbol;
        }
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Symbol> {
        self.0.into_iter().filter(|&symbol| symbol != Self::VACANT)
    }

    pub(super) fn len(self) -> usize {
        self.iter().count()
    }

    pub(super) fn contains(self, symbol: Symbol) -> bool {
        self.0.contains(&symbol)
    }

    /// Whether a grid of these symbols writes its dead cells out, and does not leave them as
    /// blanks.
    pub(super) fn shows_dead(self) -> bool {
        self.len() > 1 || self.iter().all(|symbol| meaning(symbol) == Some(false))
    }
}

impl FromIterator<Symbol> for SymbolSet {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        let mut set = Self::default();
        for symbol in symbols {
            set.insert(symbol);
        }
        set
    }
}

/// The symbols that a file's cells may have. The usual ones are always allowed. If the hints name
/// the live symbol it is allowed too, and so is the other symbol of a file that has only two.
pub(super) struct Alphabet {
    unusual: Vec<Symbol>,
}

impl Alphabet {
    pub(super) fn for_text(source: Source<'_>) -> Result<Self, ReadError> {
        let mut seen: Vec<(Symbol, &str)> = Vec::new();
        // Where blanks are the dead cells there is no second symbol to find, so the search is
        // limited.
        const MAX_LOOKED_AT: usize = 1 << 16;
        for (symbol, spelling) in symbols_in(source.text).take(MAX_LOOKED_AT) {
            if seen.iter().all(|(known, _)| *known != symbol) {
                seen.push((symbol, spelling));
                let are_usual = seen.iter().all(|(known, _)| meaning(*known).is_some());
                if seen.len() == 3 || seen.len() == 2 && are_usual {
                    break;
                }
            }
        }
        let mut unusual: Vec<Symbol> = seen
            .iter()
            .map(|(symbol, _)| *symbol)
            .filter(|&symbol| meaning(symbol).is_none() && !symbol.is_ascii_digit())
            .collect();
        if seen.len() != 2 {
            unusual.clear();
        }
        match &source.hints.alive {
            Some(alive) => unusual.extend(symbols_in(alive).next().map(|(symbol, _)| symbol)),
            None if !unusual.is_empty() && source.text.trim().contains('\n') => {
                return Err(ambiguous(seen[0].1, seen[1].1, source.hints));
            }
            None => unusual.clear(),
        }
        Ok(Self { unusual })
    }

    pub(super) fn has(&self, symbol: Symbol) -> bool {
        meaning(symbol).is_some() || self.unusual.contains(&symbol)
    }
}

pub(super) fn with_alive(symbol: &str, hints: &Hints) -> Alternative {
    hints.alternative(&format!("{symbol} alive"), Change::Alive(symbol))
}

pub(super) fn ambiguous(a: &str, b: &str, hints: &Hints) -> ReadError {
    ReadError::from(Cause::AmbiguousSymbols(a.to_owned(), b.to_owned()))
        .offering([with_alive(a, hints), with_alive(b, hints)])
}
