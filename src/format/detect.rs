//! This file tells a pattern's format from its content. Formats with a signature are tried first.

use super::draft::Draft;
use super::script::ScriptLanguage;
use super::standard::{apgcode, life10, macrocell, mcell, plaintext, rle};
use super::text::{Source, lines, starts_with_any_case};
use super::{Cause, ReadError, classroom};

type Reader = fn(Source<'_>) -> Result<Draft, ReadError>;

/// The number of lines that are searched for a signature, which may stand below a title or a forum
/// post.
const SIGNATURE_LINES: usize = 1000;

const REFUSED: [(&str, &str); 7] = [
    ("<!doctype", "a web page; download the pattern file itself"),
    ("<html", "a web page; download the pattern file itself"),
    ("<head", "a web page; download the pattern file itself"),
    ("<?xml", "XML, which Petri does not read"),
    ("{\\rtf", "rich text; save it as plain text"),
    ("%pdf", "a PDF document"),
    (
        "@rule",
        "a rule file, not a pattern; keep it beside the patterns that name it",
    ),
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
    match ScriptLanguage::of_text(text) {
        Some(ScriptLanguage::Lua) => return Err(Cause::OtherKind("a Lua script, not a pattern")),
        Some(ScriptLanguage::Python) => {
            return Err(Cause::OtherKind("a Python script, not a pattern"));
        }
        None => {}
    }
    let signed = lines(text)
        .take(SIGNATURE_LINES)
        .find_map(|line| -> Option<Reader> {
            match line.text.trim_start() {
                line if starts_with_any_case(line, macrocell::SIGNATURE) => Some(macrocell::read),
                line if starts_with_any_case(line, mcell::SIGNATURE) => Some(mcell::read),
                line if starts_with_any_case(line, life10::SIGNATURE_106) => Some(life10::read_106),
                line if starts_with_any_case(line, life10::SIGNATURE_105) => Some(life10::read_105),
                line if rle::header_in(line).is_some() => Some(rle::read),
                _ => None,
            }
        });
    // Each search below goes through every line, so it runs only if the text has a byte that its
    // format needs.
    let has = |bytes: &[u8]| {
        let mut bytes = bytes.iter();
        bytes.any(|&byte| memchr::memchr(byte, text.as_bytes()).is_some())
    };
    Ok(match signed {
        Some(reader) => reader,
        None if has(b"=$!") && rle::start(text).is_some() => rle::read,
        None if has(b"Pp") && life10::has_block(text) => life10::read_105,
        None if has(b"!") && plaintext::start(text).is_some() => plaintext::read,
        None if has(b"_") && apgcode::find(text).is_some() => apgcode::read,
        None => classroom::read,
    })
}
