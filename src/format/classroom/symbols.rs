//! The symbols of a grid, and which of them is alive.

use crate::format::text::Source;
use crate::format::{Cause, Hints, ReadError};

/// A symbol in lower case. The words true and false have stand-ins.
pub(super) type Symbol = char;

const TRUE: Symbol = 'T';
const FALSE: Symbol = 'F';

pub(super) fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '"') || c.is_whitespace()
}

/// Whether the symbol usually means alive, if it has a usual meaning.
pub(super) fn meaning(symbol: Symbol) -> Option<bool> {
    match symbol {
        'x' | 'o' | '*' | '#' | '+' | '@' | '1' | TRUE | '■' | '█' | '⬛' | '●' | '◼' | '▪' => {
            Some(true)
        }
        '-' | '.' | '_' | '0' | FALSE | '□' | '⬜' | '○' | '◻' | '▫' | '·' | '░' => {
            Some(false)
        }
        _ => None,
    }
}

/// The symbol that a whole word stands for, such as `TRUE` or `1.00e+00`.
pub(super) fn word_symbol(word: &str) -> Option<Symbol> {
    match word.as_bytes() {
        [digit @ (b'0' | b'1'), b'.', b'0', ..]
        | [digit @ (b'0' | b'1'), b'e' | b'E', b'+', ..]
            if word.parse() == Ok(f64::from(digit - b'0')) =>
        {
            Some((*digit).into())
        }
        _ if word.eq_ignore_ascii_case("true") => Some(TRUE),
        _ if word.eq_ignore_ascii_case("false") => Some(FALSE),
        _ => None,
    }
}

/// The symbols of a word, each with its spelling.
pub(super) fn symbols_in(word: &str) -> impl Iterator<Item = (Symbol, &str)> {
    let whole = word_symbol(word).map(|symbol| (symbol, word));
    let letters = if whole.is_some() { "" } else { word };
    whole.into_iter().chain(
        letters
            .char_indices()
            .map(move |(at, c)| (c.to_ascii_lowercase(), &letters[at..at + c.len_utf8()])),
    )
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// The symbols that a file's cells may have: the usual ones, or any two that make up all of it.
pub(super) struct Alphabet {
    unusual: Vec<Symbol>,
}

impl Alphabet {
    pub(super) fn for_text(source: Source<'_>) -> Result<Self, ReadError> {
        let mut seen: Vec<(Symbol, &str)> = Vec::new();
        for (symbol, spelling) in words(source.text).flat_map(symbols_in) {
            if seen.len() > 2 {
                break;
            } else if seen.iter().all(|(known, _)| *known != symbol) {
                seen.push((symbol, spelling));
            }
        }
        let unusual: Vec<Symbol> = seen
            .iter()
            .map(|(symbol, _)| *symbol)
            .filter(|&symbol| meaning(symbol).is_none() && !symbol.is_ascii_digit())
            .collect();
        match (&seen[..], &source.hints.alive) {
            ([a, b], None) if !unusual.is_empty() && source.text.trim().contains('\n') => {
                Err(ambiguous(a.1, b.1, source.hints))
            }
            ([_, _], Some(_)) => Ok(Self { unusual }),
            (_, alive) => Ok(Self {
                unusual: alive
                    .iter()
                    .flat_map(|alive| symbols_in(alive))
                    .map(|(symbol, _)| symbol)
                    .take(1)
                    .collect(),
            }),
        }
    }

    pub(super) fn has(&self, symbol: Symbol) -> bool {
        meaning(symbol).is_some() || self.unusual.contains(&symbol)
    }
}

pub(super) fn with_alive(symbol: &str, hints: &Hints) -> crate::format::Alternative {
    hints.alternative(
        &format!("{symbol} alive"),
        &format!("--alive '{symbol}'"),
        |hints| hints.alive = Some(symbol.to_owned()),
    )
}

pub(super) fn ambiguous(a: &str, b: &str, hints: &Hints) -> ReadError {
    ReadError::from(Cause::AmbiguousSymbols(a.to_owned(), b.to_owned()))
        .offering([with_alive(a, hints), with_alive(b, hints)])
}
