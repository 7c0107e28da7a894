//! Translating key presses into egui's keys and text, on any keyboard layout.
//!
//! A shortcut goes by the character that the key types: Ctrl+A is the key labelled A, wherever that
//! is. Where the character is no help, as with a Cyrillic letter or the French `é` on the key 2,
//! the shortcut goes by what an American keyboard has in that place.

use egui::{Key, Modifiers};
use macroquad::miniquad::{KeyCode, KeyMods};

/// The facts about a key press that the system knows and miniquad does not pass on.
#[derive(Clone, Copy, Default)]
pub struct KeyDetails {
    /// The ASCII character that the key stands for.
    pub ascii: Option<char>,
    /// The accent of a dead key, unless the system applies accents itself.
    pub accent: Option<Accent>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Accent {
    pub alone: char,
    pub combining: char,
}

#[derive(Clone, Copy)]
pub struct Keystroke {
    pub code: KeyCode,
    pub character: Option<char>,
    pub details: KeyDetails,
    pub held: KeyMods,
    pub is_repeat: bool,
}

impl Keystroke {
    pub fn key(&self) -> Option<Key> {
        let by_character = [self.printed(), self.details.ascii, ascii_of(self.code)]
            .into_iter()
            .flatten()
            .find_map(|character| Key::from_name(&character.to_string()));
        by_character.or_else(|| {
            // Apart from the keypad's, the two libraries call their keys the same.
            let name = format!("{:?}", self.code)
                .trim_start_matches("Kp")
                .replace("Subtract", "Minus")
                .replace("Add", "Plus");
            Key::from_name(&name)
        })
    }

    /// Returns the character that a letter of another alphabet counts as outside a text field. For
    /// example, `ф` is A, and `ю` is `.`.
    pub fn latin_stand_in(&self) -> Option<char> {
        const LAST_LATIN: char = '\u{24f}';
        self.printed()
            .filter(|&letter| letter > LAST_LATIN && letter.is_alphabetic())?;
        let plain = self.details.ascii.or(ascii_of(self.code))?;
        Some(match (plain, self.held.shift) {
            (_, false) => plain.to_ascii_lowercase(),
            (',', true) => '<',
            ('.', true) => '>',
            (_, true) => plain.to_ascii_uppercase(),
        })
    }

    fn printed(&self) -> Option<char> {
        // macOS sends its function keys as private characters.
        let is_private = |character| ('\u{f700}'..='\u{f8ff}').contains(&character);
        self.character
            .filter(|&character| !character.is_control() && !is_private(character))
    }
}

/// Returns the ASCII character of a key, since miniquad numbers the keys that type by those codes.
fn ascii_of(code: KeyCode) -> Option<char> {
    u8::try_from(code as u16).ok().map(char::from)
}

/// Returns the modifiers after this key has gone down or up. X11 reports them as they were before.
pub fn modifiers_after(code: KeyCode, is_down: bool, mut held: KeyMods) -> Modifiers {
    match code {
        KeyCode::LeftShift | KeyCode::RightShift => held.shift = is_down,
        KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = is_down,
        KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = is_down,
        KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = is_down,
        _ => {}
    }
    let is_mac = cfg!(target_os = "macos");
    // On Windows, AltGr comes as Ctrl and Alt together, and types a character.
    let ctrl = held.ctrl && !held.alt;
    Modifiers {
        alt: held.alt,
        ctrl,
        shift: held.shift,
        mac_cmd: is_mac && held.logo,
        command: if is_mac { held.logo } else { ctrl },
    }
}

/// Translates the Mac's stand-ins for Cmd+H, Cmd+M and F11, which macOS keeps for itself. They are
/// Ctrl+H, Ctrl+M and the Mac's usual key for full screen, Ctrl+Cmd+F.
pub fn mac_stand_in(key: Key, held: Modifiers) -> Option<(Key, Modifiers)> {
    match (key, held.ctrl, held.mac_cmd) {
        (Key::H | Key::M, true, false) => Some((key, held | Modifiers::COMMAND)),
        (Key::F, true, true) => Some((Key::F11, Modifiers::NONE)),
        _ => None,
    }
}

/// Turns keystrokes into text, joining a dead key's accent to the letter after it.
#[derive(Default)]
pub struct Composer {
    accent: Option<Accent>,
}

impl Composer {
    pub fn text(&mut self, stroke: &Keystroke) -> Option<String> {
        if modifiers_after(stroke.code, true, stroke.held).command {
            self.accent = None;
            return None;
        }
        if stroke.character.is_none() {
            let accent = stroke.details.accent?;
            // The same dead key twice types its accent once.
            let earlier = self.accent.replace(accent)?;
            self.accent.take_if(|_| earlier == accent);
            return Some(earlier.alone.to_string());
        }
        let accent = self.accent.take();
        match (accent, stroke.printed()?) {
            // Holding Space must not flicker between play and pause.
            (None, ' ') if stroke.is_repeat => None,
            (None, character) => Some(character.to_string()),
            (Some(accent), ' ') => Some(accent.alone.to_string()),
            (Some(accent), character) => {
                match unicode_normalization::char::compose(character, accent.combining) {
                    Some(accented) => Some(accented.to_string()),
                    None => Some(format!("{}{character}", accent.alone)),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stroke(code: KeyCode, character: Option<char>, ascii: Option<char>) -> Keystroke {
        Keystroke {
            code,
            character,
            details: KeyDetails {
                ascii,
                accent: None,
            },
            held: KeyMods::default(),
            is_repeat: false,
        }
    }

    #[test]
    fn a_shortcut_follows_the_letter_as_each_system_reports_it() {
        use KeyCode as Code;
        let cases = [
            ("French X11", Code::A, Some('a'), Some('q'), Key::A),
            ("French X11", Code::Unknown, Some('é'), Some('2'), Key::Num2),
            ("French X11", Code::Unknown, Some('&'), Some('1'), Key::Num1),
            ("German X11", Code::Unknown, Some('+'), Some(']'), Key::Plus),
            ("Russian X11", Code::Unknown, Some('я'), Some('z'), Key::Z),
            ("French Windows", Code::Q, Some('\u{1}'), Some('A'), Key::A),
            ("French Windows", Code::Key1, None, Some('&'), Key::Num1),
            ("German Windows", Code::Y, Some('\u{1a}'), Some('Z'), Key::Z),
            (
                "German Windows",
                Code::RightBracket,
                None,
                Some('+'),
                Key::Plus,
            ),
            ("French macOS", Code::Q, Some('a'), None, Key::A),
            ("German macOS", Code::Y, Some('z'), None, Key::Z),
            ("Russian macOS", Code::S, Some('ы'), None, Key::S),
            ("macOS", Code::Left, Some('\u{f702}'), None, Key::ArrowLeft),
            ("any", Code::KpEnter, Some('\r'), None, Key::Enter),
        ];
        for (layout, code, character, ascii, key) in cases {
            assert_eq!(stroke(code, character, ascii).key(), Some(key), "{layout}");
        }
    }

    #[test]
    fn the_keys_that_macos_keeps_have_stand_ins() {
        let (ctrl, cmd) = (Modifiers::CTRL, Modifiers::MAC_CMD);
        assert!(
            mac_stand_in(Key::H, ctrl).is_some_and(|(key, held)| key == Key::H && held.command)
        );
        assert_eq!(
            mac_stand_in(Key::F, ctrl | cmd),
            Some((Key::F11, Modifiers::NONE))
        );
        assert_eq!(mac_stand_in(Key::F, cmd), None);
    }

    #[test]
    fn only_letters_of_other_alphabets_have_stand_ins() {
        let stand_in = |code, character| stroke(code, Some(character), None).latin_stand_in();
        assert_eq!(stand_in(KeyCode::D, 'в'), Some('d'));
        assert_eq!(stand_in(KeyCode::Period, 'ю'), Some('.'));
        assert_eq!(stand_in(KeyCode::LeftBracket, 'ü'), None);
        assert_eq!(stand_in(KeyCode::Q, 'a'), None);
    }

    #[test]
    fn a_dead_key_accents_a_letter_and_stands_before_anything_else() {
        let typed = |keys: &str| -> String {
            let mut composer = Composer::default();
            let text = keys.chars().filter_map(|key| {
                let mut stroke = stroke(KeyCode::Unknown, Some(key), None);
                if stroke.character.take_if(|key| *key == '^').is_some() {
                    stroke.details.accent = Some(Accent {
                        alone: '^',
                        combining: '\u{302}',
                    });
                }
                composer.text(&stroke)
            });
            text.collect()
        };
        assert_eq!(typed("fen^etre"), "fenêtre");
        for keys in ["2^100", "2^ 100", "2^^100"] {
            assert_eq!(typed(keys), "2^100");
        }
        assert_eq!(typed("^\u{8}e"), "e");
    }
}
