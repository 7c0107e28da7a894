//! Tells a script for Golly from a pattern. A script often has cells in it, and must never be read
//! as them.

use super::standard::rle;
use super::text::lines;

/// The number of lines that are searched, since a script may begin with a long comment.
const HEAD_LINES: usize = 1000;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptLanguage {
    Lua,
    Python,
}

impl ScriptLanguage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lua => "Lua",
            Self::Python => "Python",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Lua => "lua",
            Self::Python => "py",
        }
    }

    /// Returns the language that a file's name stands for.
    pub fn of_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let (_, extension) = name.trim_end_matches(".gz").rsplit_once('.')?;
        let mut all = [Self::Lua, Self::Python].into_iter();
        all.find(|language| language.extension() == extension)
    }

    /// Returns the language of a text that has the line by which a script gets Golly's calls. An
    /// import below a pattern does not count, since posts often give a pattern and then its maker.
    pub fn of_text(text: &str) -> Option<Self> {
        let mut is_below_a_pattern = false;
        let text = text.trim_start_matches('\u{feff}');
        lines(text).take(HEAD_LINES).find_map(|line| {
            let line = line.text.trim_start();
            is_below_a_pattern |= rle::header_in(line).is_some();
            if gets_calls_in_lua(line) {
                Some(Self::Lua)
            } else {
                (!is_below_a_pattern && gets_calls_in_python(line)).then_some(Self::Python)
            }
        })
    }
}

/// Returns whether the line is like `local g = golly()`.
fn gets_calls_in_lua(line: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_, \t".contains(c);
    let value = line.trim_start_matches(is_name).strip_prefix('=');
    value.is_some_and(|value| value.trim_start().starts_with("golly()"))
}

/// Returns whether the line is like `import golly as g` or `from glife.base import *`.
fn gets_calls_in_python(line: &str) -> bool {
    let modules = match line.split_once(' ') {
        Some(("import", modules)) => modules,
        Some(("from", rest)) => rest.split_once(" import ").unwrap_or_default().0,
        _ => return false,
    };
    modules.split(',').any(|module| {
        let package = module.trim().split([' ', '.', ';']).next();
        matches!(package, Some("golly" | "glife" | "petri"))
    })
}

#[cfg(test)]
mod tests {
    use super::ScriptLanguage::{self, Lua, Python};

    #[test]
    fn a_script_is_told_by_the_line_that_gets_gollys_calls() {
        for (text, language) in [
            ("-- A title\nlocal g = golly()", Some(Lua)),
            ("g=golly()", Some(Lua)),
            ("local g, gp = golly(), require 'gplus'", Some(Lua)),
            (
                "import golly as g\nrle = '''\nx = 3, y = 1\n3o!'''",
                Some(Python),
            ),
            ("# A title\r\nimport os, golly\r\n", Some(Python)),
            ("from glife.base import *", Some(Python)),
            ("x = 3, y = 1\n3o!\nimport golly as g", None),
            ("#C import golly\n3o!", None),
            ("from golly with love\n3o!", None),
            ("import numpy\n[(0, 1), (1, 2)]", None),
        ] {
            assert_eq!(ScriptLanguage::of_text(text), language, "{text}");
        }
    }
}
