//! This file reads and prints block rules as birth and survival counts, as `MAP` strings and as
//! Wolfram's numbers.

use std::fmt;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::table::{CENTRE, Neighbourhood, TruthTable, bit_at};
use super::{BlockRule, Spelling, hensel};
use crate::rule::RuleError;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

impl BlockRule {
    /// Reads a rule that has no white space and no board.
    pub(in crate::rule) fn parse(body: &str) -> Result<Self, RuleError> {
        match body.to_ascii_lowercase().as_bytes() {
            [b'm', b'a', b'p', ..] => parse_map(&body[3..])?.checked(),
            [b'w', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                parse_wolfram(&body[1..])?.checked()
            }
            _ => {
                let rule = match parse_counts(body) {
                    Err(_) if !is_meant_as_counts(body) => return Err(RuleError::UnknownName),
                    parsed => parsed?.checked()?,
                };
                if is_order_unclear(body) {
                    return Err(RuleError::Shape);
                }
                Ok(rule)
            }
        }
    }
}

/// Whether the third part names births or survivals while an earlier part has no letter, as in
/// `3/2/S4`. The parts without a letter could then be meant in any order, and Golly refuses it too.
fn is_order_unclear(body: &str) -> bool {
    let has_letter = |part: &str| part.starts_with(|c: char| c.is_ascii_alphabetic());
    let [first, second, third] = body.split(['/', '_']).collect::<Vec<_>>()[..] else {
        return false;
    };
    third.contains(['b', 'B', 's', 'S']) && !(has_letter(first) && has_letter(second))
}

/// Tells a mistake such as `B39/S23` from a name such as `Banks-I` or `3DLife`.
fn is_meant_as_counts(body: &str) -> bool {
    let body = body.to_ascii_lowercase();
    let is_foreign = |c: char| c.is_alphabetic() && !"bsghvaceijkmnopqrtwyz".contains(c);
    let starts_alike = matches!(
        body.as_bytes(),
        [b'b' | b's', b'0'..=b'9' | b'/' | b'_', ..] | [b'0'..=b'9' | b'/', ..]
    );
    starts_alike && (body.contains('/') || !body.contains(is_foreign))
}

/// Reads the number of a one-dimensional automaton, such as the 30 of `W30`. Each generation draws
/// the automaton's next row below the last one.
fn parse_wolfram(digits: &str) -> Result<BlockRule, RuleError> {
    let number = digits.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or(RuleError::Wolfram)?;
    Ok(BlockRule {
        table: TruthTable::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 != 0),
        neighbourhood: Neighbourhood::Moore,
        states: 2,
        spelling: Spelling::Wolfram(number),
    })
}

fn parse_map(text: &str) -> Result<BlockRule, RuleError> {
    // Base64 holds slashes too, so only the length tells where the states begin.
    let split = |neighbourhood: Neighbourhood| {
        let (code, rest) = text.split_at_checked((2usize << neighbourhood.size()).div_ceil(6))?;
        let states = match rest.trim_start_matches('=') {
            "" => None,
            rest => Some(rest.strip_prefix('/')?.parse().ok()?),
        };
        Some((neighbourhood, BASE64.decode(code).ok()?, states))
    };
    let (neighbourhood, bytes, states) = Neighbourhood::ALL
        .into_iter()
        .find_map(split)
        .ok_or(RuleError::Map)?;
    let order = map_order(neighbourhood, states.is_some());
    let table = TruthTable::from_fn(|cells| {
        let at = map_index(cells, &order);
        bytes[at / 8] & 0x80 >> (at % 8) != 0
    });
    Ok(BlockRule {
        table,
        neighbourhood,
        states: states.unwrap_or(2),
        spelling: Spelling::Map,
    })
}

/// Returns the cells that index a `MAP`, from the highest bit down. They are the neighbourhood's
/// cells in reading order, except that Golly takes the bottom row first in a hexagonal `MAP` that
/// names no number of states.
fn map_order(neighbourhood: Neighbourhood, names_states: bool) -> Vec<u16> {
    let rows = if neighbourhood == Neighbourhood::Hexagonal && !names_states {
        [1, 0, -1]
    } else {
        [-1, 0, 1]
    };
    let block = rows
        .into_iter()
        .flat_map(|dy| (-1..=1).map(move |dx| bit_at(dx, dy)));
    let used = neighbourhood.mask() | CENTRE;
    block.filter(|bit| used & bit != 0).collect()
}

fn map_index(cells: u16, order: &[u16]) -> usize {
    (order.iter()).fold(0, |index, bit| index << 1 | usize::from(cells & bit != 0))
}

fn parse_counts(body: &str) -> Result<BlockRule, RuleError> {
    let mut body = body.to_ascii_lowercase().replace('_', "/");
    let mut neighbourhood = Neighbourhood::Moore;
    for (letter, named) in [
        ('h', Neighbourhood::Hexagonal),
        ('v', Neighbourhood::VonNeumann),
    ] {
        let ends_part = |&at: &usize| matches!(body.as_bytes().get(at + 1), None | Some(b'/'));
        if let Some(at) = body.rfind(letter).filter(ends_part) {
            body.remove(at);
            neighbourhood = named;
            break;
        }
    }
    let (birth, survival, states) = split_parts(&body)?;
    let (birth, survival) = (
        parse_half(birth, neighbourhood)?,
        parse_half(survival, neighbourhood)?,
    );
    let table =
        TruthTable::from_fn(|cells| if cells & CENTRE == 0 { birth } else { survival }.get(cells));
    let states = states
        .map_or(Ok(2), str::parse)
        .map_err(|_| RuleError::States)?;
    Ok(BlockRule {
        table,
        neighbourhood,
        states,
        spelling: Spelling::Counts,
    })
}

/// Splits a rule into its births, its survivals and its number of states. Parts without a letter
/// fill the places that are left, in the order survival, birth, states.
fn split_parts(body: &str) -> Result<(&str, &str, Option<&str>), RuleError> {
    let mut parts = Vec::new();
    for mut field in body.split('/') {
        while let Some((at, _)) = field
            .char_indices()
            .skip(1)
            .find(|(_, c)| "bsg".contains(*c))
        {
            parts.push(&field[..at]);
            field = &field[at..];
        }
        parts.push(field);
    }
    let mut slots = [None; 3];
    let mut unnamed = Vec::new();
    for &part in &parts {
        let slot = match part.bytes().next() {
            Some(b's') => 0,
            Some(b'b') => 1,
            Some(b'c' | b'g') => 2,
            _ => {
                unnamed.push(part);
                continue;
            }
        };
        if slots[slot].replace(&part[1..]).is_some() {
            return Err(RuleError::Shape);
        }
    }
    if parts.len() == 1 && slots[0].or(slots[1]).is_none() {
        return Err(RuleError::Shape);
    }
    for part in unnamed {
        *slots
            .iter_mut()
            .find(|slot| slot.is_none())
            .ok_or(RuleError::Shape)? = Some(part);
    }
    Ok((slots[1].unwrap_or(""), slots[0].unwrap_or(""), slots[2]))
}

/// Returns the arrangements of neighbours that text such as `2-a34q` names, for both a live and a
/// dead centre cell.
fn parse_half(mut text: &str, neighbourhood: Neighbourhood) -> Result<TruthTable, RuleError> {
    let mut named = TruthTable::default();
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(10).ok_or(RuleError::Unexpected(first))? as usize;
        if count > neighbourhood.size() {
            return Err(RuleError::Count(count, neighbourhood.size()));
        }
        let (letters, rest) = text[1..].split_at(
            text[1..]
                .find(|c: char| c.is_ascii_digit())
                .unwrap_or(text.len() - 1),
        );
        let (excludes, letters) = letters
            .strip_prefix('-')
            .map_or((letters.is_empty(), letters), |rest| (true, rest));
        for letter in letters.chars() {
            if !letter.is_ascii_alphabetic() {
                return Err(RuleError::Unexpected(letter));
            } else if neighbourhood == Neighbourhood::VonNeumann {
                return Err(RuleError::LettersNeedMoore);
            } else if !hensel::letters(neighbourhood, count, |_| true).contains(letter) {
                return Err(RuleError::Letter(count, letter));
            }
        }
        let is_listed = |cells| {
            !letters.is_empty()
                && hensel::letter(neighbourhood, cells)
                    .is_some_and(|letter| letters.contains(letter))
        };
        named = named
            | TruthTable::from_fn(|cells| {
                neighbourhood.count(cells) == count && is_listed(cells) != excludes
            });
        text = rest;
    }
    Ok(named)
}

impl fmt::Display for BlockRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match self.spelling {
            Spelling::Counts => print_counts(self),
            Spelling::Map => print_map(self),
            Spelling::Wolfram(number) => format!("W{number}"),
        })
    }
}

fn print_map(rule: &BlockRule) -> String {
    let mut bytes = vec![0u8; (2 << rule.neighbourhood.size()) / 8];
    let order = map_order(rule.neighbourhood, rule.states > 2);
    for cells in TruthTable::INDICES.filter(|&cells| rule.table.get(cells)) {
        let at = map_index(cells, &order);
        bytes[at / 8] |= 0x80 >> (at % 8);
    }
    let states = if rule.states > 2 {
        format!("/{}", rule.states)
    } else {
        String::new()
    };
    format!("MAP{}{states}", BASE64.encode(bytes))
}

fn print_counts(rule: &BlockRule) -> String {
    let (birth, survival) = (print_half(rule, 0), print_half(rule, CENTRE));
    let suffix = match rule.neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    };
    match rule.states {
        2 => format!("B{birth}/S{survival}{suffix}"),
        states => format!("{survival}/{birth}/{states}{suffix}"),
    }
}

fn print_half(rule: &BlockRule, centre: u16) -> String {
    let holds = |cells: u16| rule.table.get(cells | centre);
    let print_count = |count: usize| {
        let mut arrangements = TruthTable::INDICES
            .filter(|&cells| cells & CENTRE == 0 && rule.neighbourhood.count(cells) == count);
        if arrangements.clone().all(holds) {
            return count.to_string();
        } else if !arrangements.any(holds) {
            return String::new();
        }
        let (with, without) = (
            hensel::letters(rule.neighbourhood, count, holds),
            hensel::letters(rule.neighbourhood, count, |cells| !holds(cells)),
        );
        // When both spellings are as long, Golly lists the letters and lifelib uses the minus.
        let tie = usize::from(rule.neighbourhood == Neighbourhood::Moore);
        if with.len() <= without.len() + tie {
            format!("{count}{with}")
        } else {
            format!("{count}-{without}")
        }
    };
    (0..=rule.neighbourhood.size()).map(print_count).collect()
}
