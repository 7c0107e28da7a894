//! Reads numbers as people type them, and writes numbers and short phrases for people to read.

use std::ops::RangeInclusive;

use petri::internal::ungrouped;
use petri::{BigInt, Identity, Loss, last_generation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("expected a whole number such as 500, 1_000, 1e9 or 2^100")]
    Malformed,
    #[error("the limit is 2^1000")]
    TooLarge,
    #[error("a comma may only set off thousands, as in 1,500")]
    MisplacedComma,
    #[error("expected a whole number from {0} to {1}")]
    OutOfRange(u64, u64),
    #[error("expected two numbers, as in 120, 40")]
    NotAPair,
    #[error("cannot tell which commas set off thousands; put a space between the two numbers")]
    AmbiguousPair,
}

/// Reads `500`, `1_000`, `1,000`, `2.5e9` or `2^100`.
pub fn parse_count(text: &str) -> Result<BigInt, NumberError> {
    const MAX_DIGITS: usize = 400;
    const MAX_EXPONENT: u32 = 1400;
    let text = with_plain_power(&text.trim().to_ascii_lowercase().replace('_', ""));
    let digits = |text: &str| {
        let text = ungrouped(text.trim()).ok_or(NumberError::MisplacedComma)?;
        if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
            Err(NumberError::Malformed)
        } else if text.len() > MAX_DIGITS {
            Err(NumberError::TooLarge)
        } else {
            text.parse::<BigInt>().map_err(|_| NumberError::Malformed)
        }
    };
    let exponent = |text: &str| {
        u32::try_from(digits(text)?)
            .ok()
            .filter(|&power| power <= MAX_EXPONENT)
            .ok_or(NumberError::TooLarge)
    };
    let count = if let Some((base, power)) = text.split_once('^') {
        digits(base)?.pow(exponent(power)?)
    } else if let Some((mantissa, power)) = text.split_once('e') {
        let (whole, decimals) = mantissa
            .trim()
            .split_once('.')
            .unwrap_or((mantissa.trim(), ""));
        let whole = ungrouped(whole).ok_or(NumberError::MisplacedComma)?;
        if decimals.contains([',', ' ']) {
            return Err(NumberError::Malformed);
        }
        let power = exponent(power.trim_start_matches('+'))?
            .checked_sub(decimals.len() as u32)
            .ok_or(NumberError::Malformed)?;
        digits(&(whole + decimals))? * BigInt::from(10).pow(power)
    } else {
        digits(&text)?
    };
    if count > last_generation() {
        Err(NumberError::TooLarge)
    } else {
        Ok(count)
    }
}

/// Rewrites other spellings of a power with `^`. A Russian keyboard has no `^`, so `2**100` is
/// accepted. On a German or French keyboard `^` is a dead key, which may raise the next digit, as
/// in `2¹00`.
fn with_plain_power(text: &str) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut plain = text.replace("**", "^");
    if let Some(first) = plain.find(RAISED) {
        plain.insert(first, '^');
    }
    for (digit, raised) in RAISED.into_iter().enumerate() {
        plain = plain.replace(raised, &digit.to_string());
    }
    plain
}

/// Reads a number as [`parse_count`] does, with an optional minus sign.
pub fn parse_signed(text: &str) -> Result<BigInt, NumberError> {
    text.trim().strip_prefix('-').map_or_else(
        || parse_count(text),
        |magnitude| parse_count(magnitude).map(|count| -count),
    )
}

/// Reads a number as [`parse_count`] does, and checks that it is in `range`. It may have a plus
/// sign.
pub fn parse_within(text: &str, range: RangeInclusive<u64>) -> Result<u64, NumberError> {
    let text = text.trim();
    let number = parse_signed(text.strip_prefix('+').unwrap_or(text))?;
    u64::try_from(number)
        .ok()
        .filter(|number| range.contains(number))
        .ok_or(NumberError::OutOfRange(*range.start(), *range.end()))
}

/// Cuts `120, -40`, `120,-40` or `1,000 2,000` into its two numbers. It refuses `1,000` and
/// `1,200,5`, where a comma might as well set off thousands.
pub fn split_pair(text: &str) -> Result<(&str, &str), NumberError> {
    let text = text.trim();
    let spaced = [", ", " ,", " ", "\t"]
        .into_iter()
        .find_map(|gap| text.split_once(gap));
    if let Some(pair) = spaced {
        return Ok(pair);
    }
    let (first, second) = text.split_once(',').ok_or(NumberError::NotAPair)?;
    if second.contains(',') || (second.len() == 3 && second.starts_with('0')) {
        return Err(NumberError::AmbiguousPair);
    }
    Ok((first, second))
}

/// Writes a number with commas between thousands.
pub fn grouped(number: &BigInt) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    for at in (first_digit + 1..text.len().saturating_sub(2))
        .rev()
        .step_by(3)
    {
        text.insert(at, ',');
    }
    text
}

/// Writes a number in full up to 15 digits, and beyond that as in `1.268e30`.
#[cfg(feature = "gui")]
pub fn brief(number: &BigInt) -> String {
    let digits = number.magnitude().to_string();
    match digits.len() {
        ..=15 => grouped(number),
        length => format!(
            "{}{}.{}e{}",
            if *number < BigInt::ZERO { "-" } else { "" },
            &digits[..1],
            &digits[1..4],
            length - 1
        ),
    }
}

/// Returns the rule's notation, after its name if it has one.
#[cfg(feature = "gui")]
pub fn rule_name(rule: &petri::Rule) -> String {
    let notation = rule.to_string();
    match petri::Preset::of(rule) {
        Some(preset) if !notation.starts_with(preset.name()) => {
            format!("{} ({notation})", preset.name())
        }
        _ => notation,
    }
}

/// Gives a clause a capital letter and a full stop.
#[cfg(feature = "gui")]
pub fn sentence(clause: &str) -> String {
    capitalised(clause) + "."
}

#[cfg(feature = "gui")]
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let initial = letters.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(letters).collect()
}

/// Writes a number with its noun, as in "1 cell" or "1,024 cells".
pub fn counted(number: impl Into<BigInt>, noun: &str) -> String {
    let number = number.into();
    format!(
        "{} {noun}{}",
        grouped(&number),
        if number == 1.into() { "" } else { "s" }
    )
}

/// Returns a clause that lists what a format could not hold, if anything was lost.
pub fn describe_losses(format: petri::Format, losses: &[Loss]) -> Option<String> {
    let (last, others) = losses.split_last()?;
    let others: Vec<String> = others.iter().map(Loss::to_string).collect();
    let list = if others.is_empty() {
        last.to_string()
    } else {
        format!("{} or {last}", others.join(", "))
    };
    Some(format!("the {format} format cannot hold {list}; RLE can"))
}

pub fn describe_identity(identity: &Identity) -> String {
    match identity {
        Identity::Periodic(object) => match object.heading() {
            Some(heading) => format!(
                "{} of period {}, heading {heading}",
                object.describe(),
                object.period
            ),
            None => object.describe(),
        },
        Identity::Gun(period) => format!("gun of period {period}"),
        Identity::Grows(seen) => format!(
            "grows, and was still growing at generation {}",
            grouped(seen)
        ),
        Identity::Settles(at) => format!("settles at generation {}", grouped(at)),
        Identity::Dies(at) => format!("dies at generation {}", grouped(at)),
        Identity::Unknown(seen) => {
            format!("unknown: looked as far as generation {}", grouped(seen))
        }
        _ => "unknown".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for (text, count) in [
            ("0", 0),
            (" 1_000 ", 1000),
            ("1,103", 1103),
            ("1e9", 1_000_000_000),
            ("2.5E3", 2500),
            ("2^10", 1024),
            ("12,345,678", 12_345_678),
            ("1,000.5e1", 10_005),
            ("1.5 e3", 1500),
        ] {
            assert_eq!(parse_count(text), Ok(count.into()), "{text}");
        }
        for text in [
            "", "-1", "1.5", "1.55e1", "ten", "2^", "e5", "1.0,5e3", "1 5",
        ] {
            assert_eq!(parse_count(text), Err(NumberError::Malformed), "{text}");
        }
        for text in ["2^1001", "1e999999999999", "9^1400"] {
            assert_eq!(parse_count(text), Err(NumberError::TooLarge), "{text}");
        }
    }

    #[test]
    fn a_comma_that_sets_off_no_thousands_is_refused() {
        for text in [
            "1,5", "1,50", "1,5000", "0,500", "1234,567", ",5", "5,", "1,2,3", "2,5e3", "2^1,0",
            "1e1,0", "-1,5",
        ] {
            assert_eq!(
                parse_signed(text),
                Err(NumberError::MisplacedComma),
                "{text}"
            );
        }
    }

    #[test]
    fn a_number_is_held_to_its_range() {
        for text in ["1,024", "+1024", "2^10"] {
            assert_eq!(parse_within(text, 1..=1024), Ok(1024), "{text}");
        }
        for text in ["0", "-5", "1025", "2^64"] {
            assert_eq!(
                parse_within(text, 1..=1024),
                Err(NumberError::OutOfRange(1, 1024)),
                "{text}"
            );
        }
    }

    #[test]
    fn a_pair_is_cut_only_where_that_is_plain() {
        let pair = |text| {
            let (x, y) = split_pair(text)?;
            Ok([parse_signed(x)?, parse_signed(y)?])
        };
        for text in [
            "1000,-2",
            "1,000, -2",
            "1,000 -2",
            " 1e3 , -2 ",
            "1000 ,-2",
            "1000\t-2",
        ] {
            assert_eq!(pair(text), Ok([1000.into(), (-2).into()]), "{text}");
        }
        assert_eq!(pair("1,000"), Err(NumberError::AmbiguousPair));
        assert_eq!(pair("1,200,500"), Err(NumberError::AmbiguousPair));
        assert_eq!(pair("1,5 3"), Err(NumberError::MisplacedComma));
        assert_eq!(pair("15"), Err(NumberError::NotAPair));
    }

    #[test]
    fn a_power_can_be_typed_on_any_keyboard() {
        for text in ["2^100", "2**100", "2¹00", "2¹⁰⁰"] {
            assert_eq!(parse_count(text), Ok(BigInt::from(2).pow(100)), "{text}");
        }
    }

    #[test]
    fn thousands_are_grouped() {
        let shown = [0, 999, 1000, -100, -123_456, 1_234_567].map(|number| grouped(&number.into()));
        assert_eq!(
            shown,
            ["0", "999", "1,000", "-100", "-123,456", "1,234,567"]
        );
    }
}
