//! This file reads and spells apgcodes, which are Catagolue's names for objects. A code has a
//! prefix, and then the cells in strips five rows high.

use std::collections::BTreeMap;

use crate::format::draft::Draft;
use crate::format::flat::Canvas;
use crate::format::text::{Line, Source, lines};
use crate::format::{Cause, Format, ReadError};
use crate::pattern::set_bits;

const STRIP_ROWS: i64 = 5;
/// The most empty columns that `y` and its digit can skip. The fewest is 4.
const LONGEST_SKIP: i64 = 39;

/// Finds the first line that is one apgcode, and returns it with the code's prefix and its cells.
pub(crate) fn find(text: &str) -> Option<(Line<'_>, &str, &str)> {
    lines(text).find_map(|line| {
        let (prefix, cells) = line.text.trim().split_once('_')?;
        let (kind, number) = prefix.split_at_checked(2)?;
        let is_known = ["xs", "xp", "xq", "yl", "ov", "zz"]
            .iter()
            .any(|known| kind.eq_ignore_ascii_case(known));
        let is_one_word = cells
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        (is_known && is_one_word && number.bytes().all(|byte| byte.is_ascii_digit()))
            .then_some((line, prefix, cells))
    })
}

pub(crate) fn read(source: Source<'_>) -> Result<Draft, ReadError> {
    let (line, prefix, cells) = find(source.text).ok_or(Cause::NoPattern)?;
    if !prefix.starts_with(['x', 'X']) {
        return Err(line.error(Cause::OtherKind(
            "a kind of apgcode that does not hold cells",
        )));
    }
    let mut canvas = Canvas::default();
    let (mut x, mut top) = (0, 0);
    let mut digits = cells.chars().map(|c| {
        c.to_digit(36)
            .map(i64::from)
            .ok_or_else(|| line.error(Cause::Unexpected(c)))
    });
    while let Some(digit) = digits.next() {
        match digit? {
            32 => x += 2,
            33 => x += 3,
            34 => {
                x += 4 + digits
                    .next()
                    .ok_or_else(|| line.error(Cause::Expected("a digit after y")))??
            }
            35 => (x, top) = (0, top + STRIP_ROWS),
            column => {
                set_bits(column as u64)
                    .try_for_each(|row| canvas.add_run(x, top + row as i64, 1, 1))?;
                x += 1;
            }
        }
    }
    let mut draft = Draft {
        pattern: canvas.finish()?,
        kind: Some("apgcode"),
        ..Draft::new(Format::Rle)
    };
    let found = u64::try_from(draft.pattern.population()).unwrap_or(u64::MAX);
    match prefix[2..].parse() {
        Ok(declared) if prefix[..2].eq_ignore_ascii_case("xs") && declared != found => {
            return Err(line.error(Cause::Count {
                what: "cells",
                declared,
                found,
            }));
        }
        _ if cells.is_empty() => {
            return Err(line.error(Cause::Expected("cells after the underscore")));
        }
        _ => {}
    }
    if find(&source.text[line.offset + line.text.len()..]).is_some() {
        draft.note_dropped("more apgcodes follow; only the first was read".to_owned());
    }
    draft.about.set_name(line.text);
    Ok(draft)
}

/// Returns the part of an apgcode after the underscore, for cells in one phase and orientation.
pub(crate) fn encode(cells: &[(i64, i64)]) -> String {
    let left = cells.iter().map(|(x, _)| *x).min().unwrap_or(0);
    let top = cells.iter().map(|(_, y)| *y).min().unwrap_or(0);
    let mut columns: BTreeMap<(i64, i64), i64> = BTreeMap::new();
    for (x, y) in cells {
        *columns
            .entry(((y - top) / STRIP_ROWS, x - left))
            .or_default() |= 1 << ((y - top) % STRIP_ROWS);
    }
    let digit = |value: i64| char::from_digit(value as u32, 36).unwrap_or('0');
    let mut code = String::new();
    let (mut next_x, mut last_strip) = (0, 0);
    for ((strip, x), column) in columns {
        if strip > last_strip {
            code.extend(std::iter::repeat_n('z', (strip - last_strip) as usize));
            (next_x, last_strip) = (0, strip);
        }
        let mut gap = x - next_x;
        while gap > LONGEST_SKIP {
            code.push_str("yz");
            gap -= LONGEST_SKIP;
        }
        match gap {
            0..4 => code.push_str(["", "0", "w", "x"][gap as usize]),
            _ => code.extend(['y', digit(gap - 4)]),
        }
        code.push(digit(column));
        next_x = x + 1;
    }
    if code.is_empty() {
        "0".to_owned()
    } else {
        code
    }
}
