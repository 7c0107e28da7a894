//! A [`Shortcut`] is a key with its modifiers. This file also spells shortcuts, for the screen and
//! for the settings.

use std::fmt;

/// The keys that type nothing and can stand for a command. Tab counts as typing `'\t'`.
const NAMED_KEYS: [&str; 21] = [
    "Enter",
    "Esc",
    "Delete",
    "Backspace",
    "Insert",
    "Home",
    "End",
    "PageUp",
    "PageDown",
    "F1",
    "F2",
    "F3",
    "F4",
    "F5",
    "F6",
    "F7",
    "F8",
    "F9",
    "F10",
    "F11",
    "F12",
];

/// A key with its modifiers. Letters are always held in lower case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shortcut {
    /// A character that is typed, wherever the keyboard's layout puts it.
    Typed(char),
    /// A letter or Space, pressed with Shift.
    Shift(char),
    /// A character pressed with Ctrl, or with Cmd on macOS. `'\t'` is the Tab key, which takes Ctrl
    /// even on macOS.
    Ctrl(char),
    CtrlShift(char),
    /// A key that types nothing, known by its name in `NAMED_KEYS`.
    Key(&'static str),
    ShiftKey(&'static str),
}

impl Shortcut {
    /// Returns the shortcut for a named key, or `None` if that key cannot be given a command.
    pub fn named(name: &str, has_shift: bool) -> Option<Self> {
        let name = NAMED_KEYS.into_iter().find(|known| *known == name)?;
        Some(if has_shift {
            Self::ShiftKey(name)
        } else {
            Self::Key(name)
        })
    }

    /// Returns the same key without Shift, to fall back on when the shifted key has no command.
    pub fn without_shift(self) -> Self {
        match self {
            Self::Shift(character) => Self::Typed(character),
            Self::ShiftKey(name) => Self::Key(name),
            other => other,
        }
    }

    /// Enter and Esc answer every dialog, so their meaning cannot be changed.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Key("Enter" | "Esc"))
    }

    /// Returns the spelling that the settings use, which is the same on every system.
    pub fn stored(self) -> String {
        self.spelt("Ctrl")
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        let without = |prefix, text| match str::strip_prefix(text, prefix) {
            Some(rest) => (true, rest),
            None => (false, text),
        };
        let (has_ctrl, key) = without("Ctrl+", text);
        let (has_shift, key) = without("Shift+", key);
        let character = match key {
            "Space" => ' ',
            "Tab" => '\t',
            _ => match key.parse::<char>() {
                Ok(character) => character.to_ascii_lowercase(),
                Err(_) => return Self::named(key, has_shift).filter(|_| !has_ctrl),
            },
        };
        Some(match (has_ctrl, has_shift) {
            (false, false) => Self::Typed(character),
            (false, true) => Self::Shift(character),
            (true, false) => Self::Ctrl(character),
            (true, true) => Self::CtrlShift(character),
        })
    }

    fn spelt(self, ctrl: &str) -> String {
        let name = |character: char| match character {
            ' ' => "Space".to_owned(),
            '\t' => "Tab".to_owned(),
            _ => character.to_ascii_uppercase().to_string(),
        };
        match self {
            Self::Typed(character) => name(character),
            Self::Shift(character) => format!("Shift+{}", name(character)),
            Self::Ctrl(character) => format!("{ctrl}+{}", name(character)),
            Self::CtrlShift(character) => format!("{ctrl}+Shift+{}", name(character)),
            Self::Key(name) => name.to_owned(),
            Self::ShiftKey(name) => format!("Shift+{name}"),
        }
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // macOS keeps F11, Cmd+Tab, Cmd+H and Cmd+M for itself.
        out.write_str(&match self {
            _ if cfg!(not(target_os = "macos")) => self.spelt("Ctrl"),
            Self::Key("F11") => "Ctrl+Cmd+F".to_owned(),
            Self::Ctrl('\t' | 'h' | 'm') | Self::CtrlShift('\t') => self.spelt("Ctrl"),
            _ => self.spelt("Cmd"),
        })
    }
}
