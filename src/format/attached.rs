//! This file reads and writes a rule file that follows a pattern in the same text, where Golly
//! looks for one after an RLE's `!`.

use super::draft::Draft;
use super::text::{Source, lines};
use super::{Cause, Hints, ReadError, Seed};
use crate::quote::sanitize;
use crate::rule::{MAX_RULE_FILE_BYTES, Rule, RuleFile};

/// Reads the pattern with `read`. Any rule file below the pattern is taken out of the text first,
/// and added to the hints.
pub(super) fn read_with_rule(
    source: Source<'_>,
    read: impl Fn(Source<'_>) -> Result<Draft, ReadError>,
) -> Result<Draft, ReadError> {
    let Some((pattern, file)) = split(source.text)? else {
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
    } else if let (Some(own), Ok(other)) = (&draft.rule, source.hints.rules.parse(file.name()))
        && let Some(hidden) = other.disk_files().first()
        && source.hints.rule.is_none()
        && !own.is_copy_of(&other)
    {
        // Without this note, someone who edited the file on disk would think that the edit had
        // taken effect.
        draft.notes.push(format!(
            "the rule file below the pattern was used, and {} differs from it",
            sanitize(&hidden.path.to_string_lossy())
        ));
    }
    Ok(draft)
}

fn split(text: &str) -> Result<Option<(&str, RuleFile)>, Cause> {
    let Some(line_end) = memchr::memmem::find(text.as_bytes(), b"\n@RULE") else {
        return Ok(None);
    };
    let (pattern, rule) = text.split_at(line_end + 1);
    if RuleFile::is_start_of(pattern) || pattern.trim().is_empty() {
        return Ok(None);
    } else if rule.len() > MAX_RULE_FILE_BYTES {
        return Err(Cause::TooLarge("16 MiB for a rule file"));
    }
    let file = RuleFile::below(lines(pattern).count(), rule).ok();
    Ok(file.map(|file| (pattern, file)))
}

/// Returns the text of the rule's file if it must be saved with the pattern. It must if the style
/// asks for it, or if it came with the pattern and so may exist nowhere else.
pub(super) fn needed_source(seed: &Seed) -> Option<&str> {
    let rule = seed.snapshot.rule();
    if seed.style.needs_rule_file {
        rule.source()
    } else {
        rule.travelling_source()
    }
}

pub(super) fn write(seed: &Seed, out: &mut String) {
    if let Some(source) = needed_source(seed) {
        out.push('\n');
        for line in source.lines() {
            out.push_str(&sanitize(line));
            out.push('\n');
        }
    }
}
