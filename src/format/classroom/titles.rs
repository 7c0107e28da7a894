//! This file spots a size or a rule that a title mentions in passing.

use crate::format::text::starts_with_any_case;
use crate::rule::{Preset, Rule};

/// The longest line that is searched. Anything longer is taken for prose.
pub(super) const MAX_LINE_BYTES: usize = 500;

/// Splits text into runs of letters and runs of digits, so that `8x6 grid` gives `8`, `x`, `6` and
/// `grid`.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    let mut rest = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
    let mut found = Vec::new();
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let end = rest
            .find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number)
            .unwrap_or(rest.len());
        found.push(&rest[..end]);
        rest = &rest[end..];
    }
    found
}

/// Whether three tokens make a size such as `8 x 6` or `8 by 6`.
pub(super) fn is_size_with_by(three: &[&str]) -> bool {
    let is_number = |token: &str| token.parse::<u64>().is_ok();
    is_number(three[0]) && is_number(three[2]) && matches!(three[1], "x" | "X" | "by")
}

/// Whether the text seems to mention a size, as `A glider on a 20x20 board` and `Use 6 rows` do.
pub(super) fn mentions_size(text: &str) -> bool {
    const NAMES: [&str; 6] = ["size", "rows", "columns", "cols", "width", "height"];
    let tokens = tokens(text);
    let is_name = |token: &&str| NAMES.iter().any(|name| token.eq_ignore_ascii_case(name));
    tokens.windows(3).any(is_size_with_by)
        || tokens.iter().any(is_name) && text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the text seems to mention a rule, as `Rules: born on 3 or 6` does.
pub(super) fn mentions_rule(text: &str) -> bool {
    let is_rule = |token: &&str| starts_with_any_case(token, "rule") && token.len() <= 5;
    let tokens = tokens(text);
    let has_slashed_digits = |word: &str| {
        word.split_once('/').is_some_and(|(survival, birth)| {
            let is_rising = |digits: &str| digits.as_bytes().is_sorted_by(|a, b| a < b);
            survival.starts_with("23") && is_rising(survival) && is_rising(birth)
        })
    };
    tokens.iter().any(is_rule) || text.split([' ', '(', ')']).any(has_slashed_digits)
}

/// Finds the name of a well-known rule other than Life in text such as `A HighLife replicator`.
pub(super) fn rule_named_in(text: &str) -> Option<(&'static str, Rule)> {
    let words = tokens(text);
    let is_named = |preset: &&Preset| {
        let name = tokens(preset.name());
        let is_name = |part: &[&str]| part.iter().zip(&name).all(|(a, b)| a == b);
        preset.name() != "Life" && words.windows(name.len()).any(is_name)
    };
    let preset = Preset::all().iter().find(is_named)?;
    Some((preset.name(), preset.rule())).filter(|(_, rule)| !rule.is_life())
}

/// Finds a word such as `B36/S23` anywhere in a line, or one such as `23/36` after the word "rule".
pub(super) fn spelled_rule(text: &str) -> Option<&str> {
    let is_rule = |word: &&str| {
        let lower = word.to_ascii_lowercase();
        let is_half = |half: &str, letter: char| {
            half.strip_prefix(letter)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_numeric))
        };
        let has_shape = match lower.split('/').collect::<Vec<_>>()[..] {
            [a, b, ..] => is_half(a, 'b') && is_half(b, 's') || is_half(a, 's') && is_half(b, 'b'),
            [joined] => {
                is_half(joined, 'b') && joined.contains('s') && word.parse::<Rule>().is_ok()
            }
            [] => false,
        };
        has_shape && word.contains(char::is_numeric)
    };
    let words = text.split([' ', '\t', '(', ')', '[', ']', '"', '=', '#', ';']);
    let words = words
        .map(|word| word.trim_matches([',', '.', ':', '!']))
        .filter(|word| !word.is_empty());
    let after_rule = words
        .clone()
        .skip_while(|word| !word.eq_ignore_ascii_case("rule"))
        .nth(1);
    let is_counts = |word: &&str| word.contains('/') && word.parse::<Rule>().is_ok();
    words.clone().find(is_rule).or(after_rule.filter(is_counts))
}
