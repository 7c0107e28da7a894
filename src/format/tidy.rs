//! This file undoes what systems, word processors, forums and Markdown do to a pattern's text. No
//! line is added or removed, so line numbers stay true.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::dashes::{DashWidths, is_packed_row};
use super::decode::{decode, unpack};
use super::text::starts_with_any_case;
use crate::control::Control;

const NO_BREAK_SPACE: char = '\u{a0}';

/// The first words of lines that look like comments but hold a rule, a position or cells.
const SETTINGS: [&str; 10] = [
    "#R", "#P", "#G", "#L", "#CXRLE", "#RULE", "#GOLLY", "#BOARD", "#Life", "!Rule:",
];

/// Returns a file's text as the readers see it, with the same lines that errors and hints count.
/// Returns `None` if the file is not text.
pub fn readable_text(bytes: &[u8], control: &Control) -> Option<String> {
    let unpacked = unpack(bytes, control).ok()?;
    Some(tidy(&decode(&unpacked).ok()?).into_owned())
}

pub(super) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_end_matches('\u{1a}');
    let bytes = text.as_bytes();
    let has_tag = memchr::memchr_iter(b'[', bytes).any(|at| tag_length(&text[at..]).is_some());
    if text.is_ascii() && !has_tag && memchr::memchr3(b'~', b'`', b'>', bytes).is_none() {
        return with_plain_line_ends(text);
    }
    let mut tidied = String::with_capacity(text.len());
    let dashes = LazyCell::new(|| DashWidths::of(text));
    for line in text
        .lines()
        .flat_map(|line| line.split(['\r', '\u{85}', '\u{2028}']))
    {
        let line = unwrapped(line);
        if line.is_ascii() {
            tidied.push_str(line);
        } else if is_remark(line) {
            tidied.push_str(&line.replace(NO_BREAK_SPACE, " "));
        } else {
            let dashes = if is_packed_row(line) {
                *dashes
            } else {
                DashWidths::SINGLE
            };
            line.chars()
                .for_each(|c| push_as_typed(&mut tidied, c, dashes));
        }
        tidied.push('\n');
    }
    tidied.into()
}

/// Whether the line is a comment in somebody's words, such as `#C Élan – a gun`, whose typography
/// is kept.
fn is_remark(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or("");
    let is_comment = matches!(first.as_bytes(), [b'!', ..] | [b'#', b'A'..=b'Z' | b'a'..=b'z', ..]);
    is_comment && !SETTINGS.iter().any(|word| first.eq_ignore_ascii_case(word))
}

fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    let mut returns = memchr::memchr_iter(b'\r', text.as_bytes()).peekable();
    if returns.peek().is_none() {
        return text.into();
    }
    let (mut plain, mut start) = (String::with_capacity(text.len()), 0);
    for at in returns {
        plain.push_str(&text[start..at]);
        start = at + 1;
        if !text[start..].starts_with('\n') {
            plain.push('\n');
        }
    }
    plain.push_str(&text[start..]);
    plain.into()
}

/// Adds the character as it was typed, before a word processor made it a dash or a curly quote.
fn push_as_typed(text: &mut String, c: char, dashes: DashWidths) {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => text.push_str(&"-".repeat(dashes.cells_in(c))),
        '\u{201c}' | '\u{201d}' => text.push('"'),
        '\u{2026}' => text.push_str("..."),
        '\u{d7}' => text.push('x'),
        '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}' | '\u{ad}' => {}
        _ if c.is_whitespace() && !c.is_ascii() => text.push(' '),
        _ => text.push(c),
    }
}

fn tag_length(text: &str) -> Option<usize> {
    ["[code]", "[/code]"]
        .into_iter()
        .find(|tag| starts_with_any_case(text, tag))
        .map(str::len)
}

/// Returns the line without a forum's `>` for quoting, and without code fences and code tags.
fn unwrapped(mut line: &str) -> &str {
    while let Some(quoted) = line.strip_prefix('>') {
        line = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    let trimmed = line.trim();
    let fenced = trimmed.strip_prefix("```").or(trimmed.strip_prefix("~~~"));
    if fenced.is_some_and(|rest| {
        rest.trim_start_matches(['`', '~', ' '])
            .chars()
            .all(|c| c.is_ascii_alphabetic())
    }) {
        return "";
    } else if trimmed.starts_with('`') {
        return trimmed.trim_matches('`');
    } else if let Some(length) = tag_length(trimmed) {
        line = &trimmed[length..];
    }
    let closing = line.trim_end().len().checked_sub("[/code]".len());
    closing
        .filter(|&at| line.get(at..).and_then(tag_length).is_some())
        .map_or(line, |at| &line[..at])
}
