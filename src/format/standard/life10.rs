//! This file reads and writes Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which
//! lists x and y.

use crate::format::draft::{Draft, Placement};
use crate::format::flat::{
    Canvas, REACH, TOO_FAR, is_picture_row, origin_in_reach, push_line, runs,
};
use crate::format::text::{Line, Source, is_prose, lines, starts_with_any_case};
use crate::format::{Cause, Format, ReadError, Seed, WriteError};
use crate::geometry::Point;
use crate::rule::{Counts, Neighbourhood, Rule};

pub(crate) const SIGNATURE_105: &str = "#Life 1.05";
pub(crate) const SIGNATURE_106: &str = "#Life 1.06";
/// The side of the blocks that are written. It keeps lines within the 80 characters that Life 1.05
/// allows.
const BLOCK_SIDE: i64 = 64;

/// Whether a `#P` line has a row of cells under it.
pub(crate) fn has_block(text: &str) -> bool {
    let mut pairs = lines(text).zip(lines(text).skip(1));
    pairs.any(|(line, next)| {
        matches!(line.directive(), Some(('P' | 'p', _))) && is_picture_row(&next)
    })
}

/// Reads the comments and the rule, and passes every other line to `take_cells`.
fn read_lines(
    source: Source<'_>,
    format: Format,
    mut take_cells: impl FnMut(&Line<'_>, &mut Canvas) -> Result<(), ReadError>,
) -> Result<Draft, ReadError> {
    let mut draft = Draft {
        placement: Placement::At(Point::default()),
        ..Draft::new(format)
    };
    let mut canvas = Canvas::default();
    let mut rest = lines(source.text).skip_while(|line| line.directive().is_none());
    while let Some(line) = rest.next() {
        source.report_progress(line.offset)?;
        match line.directive() {
            Some((' ', text)) if starts_with_any_case(text, "Life 1.0") => {}
            // A bare `#N` stands for the normal rule, Life.
            Some(('N' | 'n', name)) if name.trim().is_empty() => {}
            Some(('N' | 'n', name)) => draft.about.set_name(name),
            Some(('R' | 'r', rule)) => draft.declare_rule(rule, &line, source.hints)?,
            None if is_prose(line.text)
                && rest
                    .clone()
                    .all(|later| later.is_blank() || is_prose(later.text)) =>
            {
                draft.note_dropped(format!("text from line {} on was ignored", line.number));
                break;
            }
            None | Some(('P' | 'p', _)) => take_cells(&line, &mut canvas)?,
            Some((_, comment)) => draft.about.add_labelled(comment),
        }
    }
    draft.pattern = canvas.finish()?;
    Ok(draft)
}

fn position(line: &Line<'_>, text: &str) -> Result<(i64, i64), ReadError> {
    let malformed = || line.error(Cause::Expected("two whole numbers, x and y"));
    let number = |word: &str| match word.parse::<i64>() {
        Ok(number) if number.unsigned_abs() < REACH as u64 => Ok(number),
        _ if word.len() > 1
            && word.bytes().skip(1).all(|byte| byte.is_ascii_digit())
            && word.len() > 17 =>
        {
            Err(line.error(TOO_FAR))
        }
        _ => Err(malformed()),
    };
    let mut words = text
        .split([' ', '\t', ',', ';'])
        .filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok((number(x)?, number(y)?)),
        _ => Err(malformed()),
    }
}

pub(crate) fn read_105(source: Source<'_>) -> Result<Draft, ReadError> {
    let (mut left, mut y) = (0, 0);
    read_lines(source, Format::Life105, |line, canvas| {
        match line.directive() {
            Some((_, text)) if text.trim().is_empty() => (left, y) = (0, 0),
            Some((_, text)) => (left, y) = position(line, text)?,
            None => {
                canvas.add_picture_row(line, left, y)?;
                y += 1;
            }
        }
        Ok(())
    })
}

pub(crate) fn read_106(source: Source<'_>) -> Result<Draft, ReadError> {
    read_lines(source, Format::Life106, |line, canvas| {
        if line.is_blank() {
            return Ok(());
        }
        let (x, y) = position(line, line.text)?;
        canvas
            .add_run(x, y, 1, 1)
            .map_err(|cause| line.error(cause))
    })
}

/// Returns the line that states the rule, in the format's own order of survival/birth where that
/// can express it.
fn rule_line(rule: &Rule) -> String {
    let digits = |counts: Counts| {
        ('0'..)
            .zip(counts)
            .filter(|(_, is_set)| *is_set)
            .map(|(digit, _)| digit)
            .collect::<String>()
    };
    let is_plain = rule.states() == 2
        && rule.board().is_none()
        && rule.neighbourhood() == Neighbourhood::Moore;
    match rule.counts().filter(|_| is_plain) {
        _ if *rule == Rule::life() => "#N".to_owned(),
        Some((birth, survival)) => format!("#R {}/{}", digits(survival), digits(birth)),
        None => format!("#R {rule}"),
    }
}

pub(crate) fn write_105(seed: &Seed, out: &mut String) -> Result<(), WriteError> {
    let pattern = seed.snapshot.pattern();
    let mut cells = Vec::new();
    runs(pattern, &origin_in_reach(pattern, Point::default()), 8)?
        .for_each_cell(|x, y, _| cells.push((x, y)));
    push_line(out, format_args!("{SIGNATURE_105}"));
    seed.about.write(out, ["#D Name: ", "#D Author: ", "#D "]);
    push_line(out, format_args!("{}", rule_line(seed.snapshot.rule())));
    let left = cells.iter().map(|(x, _)| *x).min().unwrap_or(0);
    let top = cells.first().map_or(0, |(_, y)| *y);
    let block_of = |&(x, y): &(i64, i64)| ((y - top) / BLOCK_SIDE, (x - left) / BLOCK_SIDE);
    cells.sort_by_key(block_of);
    for block in cells.chunk_by(|a, b| block_of(a) == block_of(b)) {
        let left = block.iter().map(|(x, _)| *x).min().unwrap_or(0);
        let (mut next_x, mut row) = (left, block[0].1);
        push_line(out, format_args!("#P {left} {row}"));
        for &(x, y) in block {
            if y > row {
                out.push('\n');
                out.push_str(&".\n".repeat((y - row - 1) as usize));
                (next_x, row) = (left, y);
            }
            out.extend(std::iter::repeat_n('.', (x - next_x) as usize).chain(['*']));
            next_x = x + 1;
        }
        out.push('\n');
    }
    Ok(())
}

pub(crate) fn write_106(seed: &Seed, out: &mut String) -> Result<(), WriteError> {
    let pattern = seed.snapshot.pattern();
    let runs = runs(pattern, &origin_in_reach(pattern, Point::default()), 10)?;
    push_line(out, format_args!("{SIGNATURE_106}"));
    seed.about.write(out, ["#D Name: ", "#D Author: ", "#D "]);
    runs.for_each_cell(|x, y, _| push_line(out, format_args!("{x} {y}")));
    Ok(())
}
