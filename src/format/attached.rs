//! A rule file that follows a pattern in the same text, as Golly reads it after an RLE's `!`.

use super::draft::Draft;
use super::text::{Source, lines};
use super::{Cause, Hints, ReadError};
use crate::quote::sanitize;
use crate::rule::{Rule, RuleFile};

/// Reads the pattern with `read`, which sees the rule file among its hints and not in its text.
pub(super) fn read_with_rule(
    source: Source<'_>,
    read: impl Fn(Source<'_>) -> Result<Draft, ReadError>,
) -> Result<Draft, ReadError> {
    let Some((pattern, file)) = split(source.text) else {
        return read(source);
    };
    let hints = Hints {
        rules: source.hints.rules.with_files([file.clone()]),
        ..source.hints.clone()
    };
    let mut draft = read(Source {
        text: pattern,
        hints: &hints,
        ..source
    })
    .map_err(|error| match error.missing_rule() {
        Some(name) => Cause::OtherRuleFile(name.to_owned(), file.name().to_owned()).into(),
        None => error,
    })?;
    let is_used = |rule: &Rule| rule.source().is_some() && rule.on(None).to_string() == file.name();
    if !draft.rule.as_ref().is_some_and(is_used) {
        draft.note_dropped(format!(
            "the rule file {} below the pattern is not its rule, and was left out",
            file.name()
        ));
    }
    Ok(draft)
}

fn split(text: &str) -> Option<(&str, RuleFile)> {
    let start = memchr::memmem::find(text.as_bytes(), b"\n@RULE")? + 1;
    let (pattern, rule) = text.split_at(start);
    if RuleFile::is_start_of(pattern) || pattern.trim().is_empty() {
        return None;
    }
    Some((pattern, RuleFile::below(lines(pattern).count(), rule).ok()?))
}

/// Writes the rule's file, if it came with a pattern and so may be nowhere else.
pub(super) fn write(rule: &Rule, out: &mut String) {
    if let Some(source) = rule.travelling_source() {
        out.push('\n');
        for line in source.lines() {
            out.push_str(&sanitize(line));
            out.push('\n');
        }
    }
}
