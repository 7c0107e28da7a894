//! This module reads and writes RLE, or run-length encoding. This file reads the comments and the
//! header, `cells` reads the data with `dense` as its fast path, and `write` holds the writer.

mod cells;
mod dense;
mod several;
mod write;

use crate::control::Control;
use crate::format::draft::{DataBox, Draft, Placement};
use crate::format::text::{Line, Source, lines, starts_with_any_case};
use crate::format::{Cause, Format, Hints, ReadError};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
pub(crate) use several::other_patterns;
pub(crate) use write::{write, write_piece};

pub(crate) struct Header<'a> {
    /// The declared width. Like the height it is not trusted, since real files overflow it or say
    /// 0.
    width: u64,
    height: u64,
    /// The rest of the line, which has the rule and perhaps some data.
    rest: &'a str,
}

/// Reads `name = number` and the separators after it.
fn field(text: &str, name: [char; 2]) -> Option<(u64, &str)> {
    let value = text
        .strip_prefix(name)?
        .trim_start()
        .strip_prefix('=')?
        .trim_start();
    let (digits, rest) = value.split_at(
        value
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(value.len()),
    );
    (!digits.is_empty()).then(|| {
        (
            digits.parse().unwrap_or(u64::MAX),
            rest.trim_start_matches([',', ';', ' ', '\t']),
        )
    })
}

/// Finds the header on this line, where a forum may have put it after a few words.
pub(crate) fn header_in(line: &str) -> Option<Header<'_>> {
    const LEAD_BYTES: usize = 200;
    let line = line.trim();
    if line.starts_with(['#', '!']) {
        return None;
    }
    let first_equals = memchr::memchr(b'=', &line.as_bytes()[..line.len().min(LEAD_BYTES)])?;
    let at = line[..first_equals].rfind(['x', 'X'])?;
    let (width, rest) = field(&line[at..], ['x', 'X'])?;
    let (height, rest) = field(rest, ['y', 'Y'])?;
    // Within a sentence, only a rule or data after it tells a header from a remark about a
    // position.
    (at == 0 || starts_with_any_case(rest, "rule") || is_data(rest)).then_some(Header {
        width,
        height,
        rest,
    })
}

fn is_data(text: &str) -> bool {
    let data = text.split('!').next().unwrap_or(text).trim();
    let is_token =
        |byte: u8| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b'.' | b'A'..=b'X' | b' ');
    let is_counted = data.contains(['b', 'o'])
        && text.contains('!')
        && data.contains(|c: char| c.is_ascii_digit());
    data.bytes().all(is_token)
        && data.contains(|c: char| c.is_ascii_alphabetic())
        && (data.contains('$') || is_counted)
}

/// Finds the line of the header or, if there is no header, the first line of data.
pub(crate) fn start(text: &str) -> Option<Line<'_>> {
    let is_plain = |line: &Line<'_>| {
        !line.is_blank()
            && line
                .text
                .trim()
                .bytes()
                .all(|byte| b"0123456789bo".contains(&byte))
    };
    let mut lead = None;
    for line in lines(text) {
        if header_in(line.text).is_some() {
            return Some(line);
        } else if !line.text.trim_start().starts_with('#') && is_data(line.text) {
            // This line may be a title that only looks like data. It is taken for a title if a
            // header follows.
            let header = lines(text)
                .skip(line.number)
                .take(50)
                .find(|later| header_in(later.text).is_some());
            return header
                .filter(|_| !line.text.contains('!'))
                .or(lead)
                .or(Some(line));
        }
        lead = if is_plain(&line) && line.text.contains(['b', 'o']) {
            lead.or(Some(line))
        } else {
            None
        };
    }
    None
}

pub(crate) fn read(source: Source<'_>) -> Result<Draft, ReadError> {
    let first = start(source.text).ok_or(Cause::NoPattern)?;
    let mut draft = Draft::new(Format::Rle);
    for line in lines(source.text).take(first.number - 1) {
        take_comment(&mut draft, &line, source)?;
    }
    let header = header_in(first.text);
    let mut data_offset = first.offset;
    let has_board = |draft: &Draft| draft.rule.as_ref().and_then(Rule::board).is_some();
    let mut corner = match &draft.placement {
        Placement::At(position) => Some(position.clone()),
        _ => None,
    };
    if let Some(header) = &header {
        let data = take_rule(&mut draft, header.rest, &first, source)?;
        data_offset += first.text.trim_end().len() - data.len();
        if has_board(&draft) {
            corner.get_or_insert_with(|| -&Point::new(header.width / 2, header.height / 2));
        }
        ignore_late_position(&mut draft, source, first.number);
        if let Placement::Corner = draft.placement {
            draft.placement = Placement::Centred {
                width: header.width,
                height: header.height,
            };
        }
    }
    let ending = cells::read(source, data_offset, &mut draft)?;
    draft.data = Some(DataBox {
        corner: corner.unwrap_or_default(),
        size: ending.size,
        has_board: has_board(&draft),
    });
    match ending.after_bang {
        Some(rest) => take_trailer(&mut draft, rest),
        None if header.is_some_and(|header| ending.rows < header.height) || ending.is_mid_run => {
            return Err(source.error_at(source.text.trim_end().len(), Cause::Truncated));
        }
        None => draft
            .notes
            .push("the data does not end in \"!\"; check that the file is whole".to_owned()),
    }
    Ok(draft)
}

/// Reads cells that have no header, and returns them with the box of all that was written.
pub(crate) fn read_piece(text: &str, rule: &Rule) -> Option<(Pattern, Rect)> {
    let mut draft = Draft::new(Format::Rle);
    draft.rule = Some(rule.clone());
    let source = Source {
        text,
        hints: &Hints::default(),
        control: &Control::new(),
    };
    let Point { x, y } = cells::read(source, 0, &mut draft).ok()?.size;
    Some((draft.pattern, Rect::sized(Point::default(), x, y)?))
}

/// Ignores a `#CXRLE` line that stands below other comments, as Golly does. This applies only under
/// marks, a rule file or Larger than Life: such a pattern was made in Golly, and should open where
/// its author saw it.
fn ignore_late_position(draft: &mut Draft, source: Source<'_>, header_line: usize) {
    let is_position = |line: &Line<'_>| starts_with_any_case(line.text.trim_start(), "#CXRLE");
    let mut comments = lines(source.text)
        .take(header_line - 1)
        .filter(|line| line.directive().is_some());
    let is_gollys = |rule: &Rule| rule.block().is_none();
    if draft.rule.as_ref().is_some_and(is_gollys)
        && comments.next().is_some_and(|line| !is_position(&line))
        && let Some(line) = comments.find(is_position)
    {
        draft.placement = Placement::Corner;
        draft.generation = 0.into();
        draft.notes.push(format!(
            "line {} was ignored, as in Golly: #CXRLE counts only above all other comments",
            line.number
        ));
    }
}

/// Passes over fields such as `h = -1, v = 0`, as Golly does, up to the rule or the data.
fn after_other_fields(mut text: &str) -> &str {
    const SEPARATORS: [char; 4] = [',', ';', ' ', '\t'];
    loop {
        let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        let is_other = after_name.len() < text.len() && !starts_with_any_case(text, "rule");
        match after_name.trim_start().strip_prefix('=') {
            Some(value) if is_other => {
                let (_, rest) = value
                    .trim_start()
                    .split_once(SEPARATORS)
                    .unwrap_or_default();
                text = rest.trim_start_matches(SEPARATORS);
            }
            _ => return text,
        }
    }
}

/// Splits text such as `B3/S23, gen = 5` into the rule and any data after the other fields.
fn split_at_other_field(text: &str) -> Option<(&str, &str)> {
    let (before, _) = text.split_once(" =").or(text.split_once('='))?;
    let start = before.trim_end().rfind([',', ';', ' ', '\t'])? + 1;
    let (rule, fields) = text.split_at(start);
    let data = after_other_fields(fields);
    (data.len() < fields.len() && !rule.contains(['$', '!']))
        .then(|| (rule.trim_end_matches([',', ';', ' ', '\t']), data))
}

/// Reads the rule in the header, and returns any data that follows it on the same line.
fn take_rule<'a>(
    draft: &mut Draft,
    rest: &'a str,
    line: &Line<'_>,
    source: Source<'_>,
) -> Result<&'a str, ReadError> {
    let rest = after_other_fields(rest);
    if !starts_with_any_case(rest, "rule") {
        return Ok(rest);
    }
    let text = rest["rule".len()..]
        .trim_start()
        .trim_start_matches(['=', ':'])
        .trim_start();
    let is_rule = |text: &str| source.hints.rules.parse(text).is_ok();
    let (rule, data) = match text.split_once(char::is_whitespace) {
        _ if let Some(parts) = split_at_other_field(text).filter(|_| !is_rule(text)) => parts,
        Some((rule, data))
            if data.contains(['$', '!'])
                || (data.contains('o') && !is_rule(text) && is_rule(rule)) =>
        {
            (rule, data)
        }
        _ => (text, ""),
    };
    if !rule.is_empty() {
        draft.declare_rule(rule.trim_end_matches(','), line, source.hints)?;
    }
    Ok(data)
}

fn take_comment(draft: &mut Draft, line: &Line<'_>, source: Source<'_>) -> Result<(), ReadError> {
    let position = |x, y| {
        Ok::<_, ReadError>(Placement::At(Point {
            x: line.coordinate(x)?,
            y: line.coordinate(y)?,
        }))
    };
    let is_number = |word: &str| {
        word.trim_start_matches(['-', '+'])
            .bytes()
            .all(|byte| byte.is_ascii_digit())
    };
    match line.directive() {
        None => {}
        Some(('N' | 'n', name)) => draft.about.set_name(name),
        Some(('O' | 'o', author)) => draft.about.set_author(author),
        Some((letter @ ('P' | 'p' | 'R' | 'r'), text)) => {
            match *text.split_whitespace().take(3).collect::<Vec<_>>() {
                [x, y] if is_number(x) && is_number(y) => draft.placement = position(x, y)?,
                [rule] if letter == 'r' || rule.parse::<Rule>().is_ok() => {
                    draft.declare_rule(rule, line, source.hints)?
                }
                _ => draft.about.add_comment(text),
            }
        }
        Some((' ', text)) if starts_with_any_case(text, "CXRLE") => {
            for (key, value) in text
                .split_whitespace()
                .filter_map(|setting| setting.split_once('='))
            {
                if key.eq_ignore_ascii_case("Gen") {
                    draft.generation = line.generation(value)?;
                } else if key.eq_ignore_ascii_case("Pos") {
                    let (x, y) = value
                        .split_once(',')
                        .ok_or_else(|| line.error(Cause::Expected("Pos=x,y")))?;
                    draft.placement = position(x, y)?;
                }
            }
        }
        Some((' ', text)) if text.starts_with("C[[") => draft.about.add_comment(&text[1..]),
        Some((_, text)) => draft.about.add_comment(text),
    }
    Ok(())
}

/// Keeps what follows the `!` as comments, as far as the next pattern.
fn take_trailer(draft: &mut Draft, rest: &str) {
    let mut own_lines = usize::MAX;
    if start(rest).is_some() {
        draft.note_dropped("more patterns follow; only the first was read".to_owned());
        own_lines = (several::starts(rest, true).first()).map_or(0, |(line, _)| line - 1);
    }
    let own = lines(rest.trim_end()).take(own_lines);
    for line in own.filter(|line| !line.is_blank()) {
        draft
            .about
            .add_comment(line.directive().map_or(line.text, |(_, text)| text));
    }
}
