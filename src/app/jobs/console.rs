//! The [`Console`] holds the output and the error messages of a script.

use std::collections::VecDeque;

use petri::internal::sanitize;

/// The console keeps this many lines, and drops the oldest. A line that is longer than
/// `MAX_LINE_BYTES` continues on the next line.
const MAX_LINES: usize = 10_000;
const MAX_LINE_BYTES: usize = 2000;
const TAB_STOP: usize = 8;

#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub is_error: bool,
    is_ended: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Console {
    lines: VecDeque<Line>,
}

impl Console {
    pub fn lines(&self) -> &VecDeque<Line> {
        &self.lines
    }

    /// Adds output, which continues the last line unless that line has ended.
    pub fn print(&mut self, text: &str) {
        self.write(text, false);
    }

    /// Adds an error message, on lines of its own.
    pub fn complain(&mut self, text: &str) {
        self.write(&format!("{text}\n"), true);
    }

    pub fn append(&mut self, later: Console) {
        let mut lines = later.lines.into_iter();
        // Only the first new line can continue a line that is already here.
        if let Some(first) = lines.next() {
            let end = if first.is_ended { "\n" } else { "" };
            self.write(&(first.text + end), first.is_error);
        }
        self.lines.extend(lines);
        self.lines
            .drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    /// Adds output or error text, which continues the last line if that is of the same kind.
    pub fn write(&mut self, mut text: &str, is_error: bool) {
        while !text.is_empty() {
            let goes_on = |line: &mut Line| {
                !line.is_ended && line.is_error == is_error && line.text.len() < MAX_LINE_BYTES
            };
            let mut line = self.lines.pop_back_if(goes_on).unwrap_or(Line {
                text: String::new(),
                is_error,
                is_ended: false,
            });
            let room = text.ceil_char_boundary(MAX_LINE_BYTES - line.text.len());
            let end = text[..room].find('\n').map_or(room, |at| at + 1);
            let part;
            (part, text) = text.split_at(end);
            line.is_ended = part.ends_with('\n');
            for (at, field) in part.trim_end_matches(['\n', '\r']).split('\t').enumerate() {
                if at > 0 {
                    let gap = TAB_STOP - line.text.chars().count() % TAB_STOP;
                    line.text += &" ".repeat(gap);
                }
                line.text += &sanitize(field);
            }
            self.lines.push_back(line);
            if self.lines.len() > MAX_LINES {
                self.lines.pop_front();
            }
        }
    }
}
