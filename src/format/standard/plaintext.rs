//! This file reads and writes plaintext (.cells), which has `!` comments and then rows of `.` and
//! `O`.

use crate::format::draft::Draft;
use crate::format::flat::{Canvas, for_each_row, is_picture_row};
use crate::format::text::{Line, Source, is_prose, lines};
use crate::format::{Cause, Format, ReadError, Seed, WriteError};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

fn comment<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.text.trim_start().strip_prefix('!')
}

/// Returns what follows `Rule:` in a comment, if that is one word. The format has no other place
/// for a rule.
fn stated_rule(comment: &str) -> Option<&str> {
    let (label, rule) = comment.split_once([':', '='])?;
    let is_one_word = rule.split_whitespace().count() == 1;
    (label.trim().eq_ignore_ascii_case("rule") && is_one_word).then_some(rule)
}

/// Returns the first comment, if the text has comments that lead directly to its first row of
/// cells.
pub(crate) fn start(text: &str) -> Option<Line<'_>> {
    let mut written = lines(text).filter(|line| !line.is_blank());
    let first = written.find(|line| comment(line).is_some() || is_picture_row(line))?;
    comment(&first)?;
    written
        .find(|line| comment(line).is_none())
        .filter(is_picture_row)
        .map(|_| first)
}

pub(crate) fn read(source: Source<'_>) -> Result<Draft, ReadError> {
    let first = start(source.text).ok_or(Cause::NoPattern)?;
    let mut draft = Draft::new(Format::Cells);
    let mut canvas = Canvas::default();
    let (mut y, mut width, mut height) = (0, 0, 0);
    let mut rest = lines(source.text).skip(first.number - 1);
    while let Some(line) = rest.next() {
        source.report_progress(line.offset)?;
        if let Some(comment) = comment(&line) {
            // This format puts no space after the `!`, so one that is there is the comment's own.
            draft.about.add_labelled(&format!(" {comment}"));
            if let Some(rule) = stated_rule(comment) {
                draft.declare_rule(rule, &line, source.hints)?;
            }
        } else if line.is_blank() {
            y += 1;
        } else if is_prose(line.text) && !rest.clone().any(|later| is_picture_row(&later)) {
            draft.note_dropped(format!("text from line {} on was ignored", line.number));
            break;
        } else {
            width = canvas.add_picture_row(&line, 0, y)?.max(width);
            y += 1;
            height = y;
        }
    }
    draft.style.frame = Rect::sized(Point::default(), width, height);
    draft.pattern = canvas.finish()?;
    Ok(draft)
}

/// Whether the comment states this rule, board included. Returns `None` if it states no rule at
/// all.
fn states(comment: &str, rule: &Rule) -> Option<bool> {
    let stated = stated_rule(comment)?.trim();
    Some(stated == rule.to_string() || stated.parse().as_ref() == Ok(rule))
}

/// Whether one of the seed's comments states its rule, so that the written file will keep the rule.
pub(crate) fn holds_rule(seed: &Seed) -> bool {
    let mut comments = seed.about.comments.lines();
    comments.any(|comment| states(comment, seed.snapshot.rule()) == Some(true))
}

pub(crate) fn write(seed: &Seed, out: &mut String) -> Result<(), WriteError> {
    // A comment that states another rule is left out, since it would be obeyed when the file is
    // read.
    let is_true = |comment: &&str| states(comment, seed.snapshot.rule()) != Some(false);
    let mut about = seed.about.clone();
    about.comments = about
        .comments
        .lines()
        .filter(is_true)
        .collect::<Vec<_>>()
        .join("\n");
    about.write(out, ["!Name: ", "!Author: ", "!"]);
    if out.is_empty() {
        // Other programs know the format by its first character.
        out.push_str("!\n");
    }
    for_each_row(seed.snapshot.pattern(), &seed.frame(), 1, |row| {
        out.extend(row.iter().map(|&is_alive| if is_alive { 'O' } else { '.' }));
        out.push('\n');
    })
}
