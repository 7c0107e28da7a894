//! Makes text from a file safe to repeat in a message, in a command or in another file.

/// Makes text safe to put on one line of a file or a terminal. Whatever could break the line, start
/// an escape sequence or reorder the display becomes a space.
pub fn sanitize(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        " ",
    )
}

/// Joins words into a command, or a part of one, that the system's shell reads back as just those
/// words. Every command that is shown or copied is made here.
pub fn shell_words<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    let quote = if cfg!(windows) {
        for_powershell
    } else {
        for_posix_shell
    };
    let words = words.into_iter();
    let words: Vec<String> = words.map(|word| quote(&sanitize(word.as_ref()))).collect();
    words.join(" ")
}

fn for_posix_shell(word: &str) -> String {
    let quoted = shlex::try_quote(word).expect("a sanitized word has no zero byte");
    quoted.into_owned()
}

/// Quotes a word for PowerShell. Single quotes would be simpler, but they mean nothing to cmd.exe,
/// where the command may be pasted too. Double quotes keep cmd.exe from running any part of the
/// word.
fn for_powershell(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+/".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let mut quoted = String::from('"');
    for c in word.chars() {
        match c {
            '"' => quoted.push('"'),
            // PowerShell takes curly quotes for straight ones.
            '$' | '`' | '\u{201c}'..='\u{201e}' => quoted.push('`'),
            _ => {}
        }
        quoted.push(c);
    }
    quoted + "\""
}

/// Returns at most that many characters from the start of the text, sanitized.
pub(crate) fn quoted(text: &str, characters: usize) -> String {
    sanitize(&text.chars().take(characters).collect::<String>())
}

/// Returns a short, sanitized part of a line, around the byte at `column`.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn the_shell_reads_back_the_words_and_runs_none_of_them() {
        let words = [
            "B3/S23",
            "",
            "Life$(echo${IFS}RAN)",
            "`echo RAN`; echo RAN & a | b",
            r#"it's "so" \ !! ~ * {a,b} #"#,
        ];
        let command = format!(r"printf '%s\n' {}", shell_words(words));
        let mut shell = std::process::Command::new("sh");
        let printed = shell.args(["-c", &command]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap(), words.join("\n") + "\n");
        assert_eq!(shell_words(["--root", "a\nb"]), "--root 'a b'");
    }

    #[test]
    fn powershell_expands_nothing() {
        for (word, quoted) in [
            ("D4_+1", "D4_+1"),
            ("", r#""""#),
            ("R2,C2", r#""R2,C2""#),
            ("a$(b)`c", r#""a`$(b)``c""#),
            ("a\"&b\u{201d}", "\"a\"\"&b`\u{201d}\""),
        ] {
            assert_eq!(for_powershell(word), quoted);
        }
    }
}
