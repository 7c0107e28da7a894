//! Reading and printing rules.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::table::{CENTRE, Neighbourhood, TruthTable};
use super::{Board, Preset, Rule, hensel};

/// Far above the longest rule, and short enough to quote.
const MAX_LENGTH: usize = 400;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Why some text is not a rule that Petri runs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// There is no text.
    #[error("the rule is empty; Life is B3/S23")]
    Empty,
    /// There is far too much.
    #[error("a rule has at most {MAX_LENGTH} characters")]
    TooLong,
    /// A name that Petri does not know, such as that of a rule table.
    #[error("no rule of that name is supported; give birth and survival counts, as in B3/S23")]
    UnknownName,
    /// A rule of the Larger than Life family.
    #[error("Larger than Life rules are not supported")]
    LargerThanLife,
    /// A digit above the number of neighbours.
    #[error("{0} is not a neighbour count: a cell has {1} neighbours")]
    Count(usize, usize),
    /// A letter that Hensel's notation does not have for that count.
    #[error("{0}{1} is not an arrangement of {0} neighbours")]
    Letter(usize, char),
    /// Letters with the hexagonal or von Neumann neighbourhood.
    #[error("letters after a count are supported only with all eight neighbours")]
    LettersNeedMoore,
    /// A character out of place.
    #[error("unexpected {0:?}")]
    Unexpected(char),
    /// The parts are missing, repeated or too many.
    #[error(
        "expected birth and survival counts, as in B3/S23, or survival/birth/states, as in 345/2/4"
    )]
    Shape,
    /// The number of states is out of range.
    #[error("the number of states must be from 2 to 256")]
    States,
    /// B0 in a Generations rule.
    #[error("birth on 0 neighbours is supported only with two states")]
    B0WithStates,
    /// A `MAP` of the wrong length or alphabet.
    #[error("MAP needs 86, 22 or 6 characters of base64")]
    Map,
    /// The part after the colon is wrong, for the reason given.
    #[error("{0}")]
    Board(&'static str),
}

pub(super) fn parse(text: &str) -> Result<Rule, RuleError> {
    if text.len() > MAX_LENGTH {
        return Err(RuleError::TooLong);
    }
    let text: String = text.split_whitespace().collect();
    let (body, suffix) = text
        .split_once(':')
        .map_or((&*text, None), |(body, suffix)| (body, Some(suffix)));
    let rule = if body.is_empty() {
        return Err(RuleError::Empty);
    } else if let Some(preset) = Preset::named(body) {
        parse_counts(preset.notation)?
    } else if body
        .get(..3)
        .is_some_and(|start| start.eq_ignore_ascii_case("map"))
    {
        parse_map(&body[3..])?
    } else {
        parse_counts(body).map_err(|error| other_family(body).unwrap_or(error))?
    };
    checked(rule.on(suffix.map(Board::parse).transpose()?.flatten()))
}

pub(super) fn checked(rule: Rule) -> Result<Rule, RuleError> {
    match rule.states {
        0 | 1 | 257.. => Err(RuleError::States),
        3.. if rule.has_b0() => Err(RuleError::B0WithStates),
        _ => Ok(rule),
    }
}

/// Recognises text that was never meant as birth and survival counts.
fn other_family(body: &str) -> Option<RuleError> {
    match body.to_ascii_lowercase().as_bytes() {
        [b'r', b'0'..=b'9', ..] if body.contains(',') => Some(RuleError::LargerThanLife),
        [b'b' | b's', b'0'..=b'9' | b'/' | b'_', ..] | [b'0'..=b'9' | b'/', ..] => None,
        _ => Some(RuleError::UnknownName),
    }
}

fn parse_map(text: &str) -> Result<Rule, RuleError> {
    // Base64 holds slashes too, so only the length tells where the states begin.
    let split = |neighbourhood: Neighbourhood| {
        let (code, rest) = text.split_at_checked((2usize << neighbourhood.size()).div_ceil(6))?;
        let states = match rest.trim_start_matches('=') {
            "" => 2,
            rest => rest.strip_prefix('/')?.parse().ok()?,
        };
        Some((neighbourhood, BASE64.decode(code).ok()?, states))
    };
    let (neighbourhood, bytes, states) = Neighbourhood::ALL
        .into_iter()
        .find_map(split)
        .ok_or(RuleError::Map)?;
    let table = TruthTable::from_fn(|cells| {
        let at = map_index(cells, neighbourhood);
        bytes[at / 8] & 0x80 >> (at % 8) != 0
    });
    Ok(Rule {
        table,
        neighbourhood,
        states,
        is_map: true,
        board: None,
    })
}

/// A `MAP` is indexed by the neighbourhood's own cells alone.
fn map_index(cells: u16, neighbourhood: Neighbourhood) -> usize {
    let used = (0..9)
        .rev()
        .filter(|bit| (neighbourhood.mask() | CENTRE) >> bit & 1 != 0);
    used.fold(0, |index, bit| index << 1 | usize::from(cells >> bit & 1))
}

fn parse_counts(body: &str) -> Result<Rule, RuleError> {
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
    Ok(Rule {
        table,
        neighbourhood,
        states,
        is_map: false,
        board: None,
    })
}

/// Birth, survival and states. Parts without a letter are survival, birth and states, in order.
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

/// The arrangements that text such as `2-a34q` names, whatever the centre cell.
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
            } else if neighbourhood != Neighbourhood::Moore {
                return Err(RuleError::LettersNeedMoore);
            } else if !hensel::letters(count, |_| true).contains(letter) {
                return Err(RuleError::Letter(count, letter));
            }
        }
        let is_listed = |cells| {
            !letters.is_empty()
                && hensel::letter(cells).is_some_and(|letter| letters.contains(letter))
        };
        named = named
            | TruthTable::from_fn(|cells| {
                neighbourhood.count(cells) == count && is_listed(cells) != excludes
            });
        text = rest;
    }
    Ok(named)
}

/// The rule without its board.
pub(super) fn print(rule: &Rule) -> String {
    if rule.is_map {
        let mut bytes = vec![0u8; (2 << rule.neighbourhood.size()) / 8];
        for cells in TruthTable::INDICES.filter(|&cells| rule.table.get(cells)) {
            let at = map_index(cells, rule.neighbourhood);
            bytes[at / 8] |= 0x80 >> (at % 8);
        }
        let states = if rule.states > 2 {
            format!("/{}", rule.states)
        } else {
            String::new()
        };
        return format!("MAP{}{states}", BASE64.encode(bytes));
    }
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

fn print_half(rule: &Rule, centre: u16) -> String {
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
            hensel::letters(count, holds),
            hensel::letters(count, |cells| !holds(cells)),
        );
        if with.len() <= without.len() + 1 {
            format!("{count}{with}")
        } else {
            format!("{count}-{without}")
        }
    };
    (0..=rule.neighbourhood.size()).map(print_count).collect()
}
