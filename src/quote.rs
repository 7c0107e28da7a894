//! Text from a file, made safe to repeat in a message or in another file.

/// Makes text safe to put on one line of a file or a terminal. Whatever could break the line, start
/// an escape sequence or reorder the display becomes a space.
pub fn sanitize(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        " ",
    )
}

/// At most so many characters from the start of some text, made safe.
pub(crate) fn quoted(text: &str, characters: usize) -> String {
    sanitize(&text.chars().take(characters).collect::<String>())
}

/// A short, safe part of a line, around the byte at `column`.
pub(crate) fn excerpt(line: &str, column: usize) -> String {
    const SHOWN_BYTES: usize = 60;
    let start = line.floor_char_boundary(column.saturating_sub(SHOWN_BYTES - 15));
    let end = line.floor_char_boundary(start + SHOWN_BYTES);
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!(
        "{}{}{}",
        dots(start > 0),
        sanitize(line[start..end].trim()),
        dots(end < line.len())
    )
}
