//! Telling the format from the content. Formats with a signature come first.

use super::draft::Draft;
use super::text::{Source, lines, starts_with_any_case};
use super::{Cause, ReadError, apgcode, classroom, life10, macrocell, plaintext, rle};

type Reader = fn(Source<'_>) -> Result<Draft, ReadError>;

/// A signature may stand below a title or a forum post, but not this far below.
const SIGNATURE_LINES: usize = 1000;

const REFUSED: [(&str, &str); 9] = [
    ("<!doctype", "a web page; download the pattern file itself"),
    ("<html", "a web page; download the pattern file itself"),
    ("<head", "a web page; download the pattern file itself"),
    ("<?xml", "XML, which Petri does not read"),
    ("{\\rtf", "rich text; save it as plain text"),
    ("{\"", "JSON, which Petri does not read"),
    ("%pdf", "a PDF document"),
    (
        "#mcell",
        "an MCell file, which Petri does not read; Golly can save it as RLE",
    ),
    ("@rule", "a rule table, not a pattern"),
];

pub(super) fn reader_for(text: &str) -> Result<Reader, Cause> {
    let start: String = text
        .chars()
        .filter(|c| !c.is_whitespace())
        .take(10)
        .collect();
    if start.is_empty() {
        return Err(Cause::Empty);
    } else if let Some((_, kind)) = REFUSED
        .iter()
        .find(|(prefix, _)| starts_with_any_case(&start, prefix))
    {
        return Err(Cause::OtherKind(kind));
    }
    let signed = lines(text)
        .take(SIGNATURE_LINES)
        .find_map(|line| -> Option<Reader> {
            match line.text.trim_start() {
                line if starts_with_any_case(line, macrocell::SIGNATURE) => Some(macrocell::read),
                line if starts_with_any_case(line, life10::SIGNATURE_106) => Some(life10::read_106),
                line if starts_with_any_case(line, life10::SIGNATURE_105) => Some(life10::read_105),
                line if rle::header_in(line).is_some() => Some(rle::read),
                _ => None,
            }
        });
    Ok(match signed {
        Some(reader) => reader,
        None if rle::start(text).is_some() => rle::read,
        None if life10::has_block(text) => life10::read_105,
        None if plaintext::start(text).is_some() => plaintext::read,
        None if apgcode::find(text).is_some() => apgcode::read,
        None => classroom::read,
    })
}
