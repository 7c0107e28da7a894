//! Finding the details of each key press. miniquad has no name for a Cyrillic letter's key, and no
//! character for a dead key. So a second connection gets the same presses, in the same order.

use x11rb::connection::Connection as _;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt as _, EventMask, KeyButMask, KeyPressEvent, Window};
use x11rb::wrapper::ConnectionExt as _;

use super::{Failure, Server};
use crate::app::shell::keyboard::{Accent, KeyDetails};

/// The rows of an American keyboard, each with the code of its first key.
const ROWS: [(u8, &str); 4] = [
    (10, "1234567890-="),
    (24, "qwertyuiop[]"),
    (38, "asdfghjkl;'`"),
    (52, "zxcvbnm,./"),
];

/// The keysym `dead_grave`, which the other accents follow in this order.
const FIRST_DEAD_KEYSYM: u32 = 0xfe50;
const ACCENTS: [(char, char); 13] = [
    ('`', '\u{300}'),
    ('´', '\u{301}'),
    ('^', '\u{302}'),
    ('~', '\u{303}'),
    ('¯', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('°', '\u{30a}'),
    ('˝', '\u{30b}'),
    ('ˇ', '\u{30c}'),
    ('¸', '\u{327}'),
    ('˛', '\u{328}'),
];

pub struct KeyWatch(Server);

impl KeyWatch {
    pub fn start(window: Window) -> Result<Self, Failure> {
        let server = Server::connect()?;
        server.select(window, EventMask::KEY_PRESS)?;
        Ok(Self(server))
    }

    pub fn next(&self) -> Option<KeyDetails> {
        let press = self.next_press()?;
        let ascii = ROWS.iter().find_map(|(first, row)| {
            let column = press.detail.checked_sub(*first)?;
            row.chars().nth(column.into())
        });
        Some(KeyDetails {
            ascii,
            accent: self.accent(&press),
        })
    }

    fn next_press(&self) -> Option<KeyPressEvent> {
        // After a round trip, every press that miniquad has is here too.
        self.0.connection.sync().ok()?;
        loop {
            if let Event::KeyPress(press) = self.0.connection.poll_for_event().ok()?? {
                return Some(press);
            }
        }
    }

    /// Returns the accent that the key would add if it were a dead key. A key's keysyms alternate
    /// between plain and shifted.
    fn accent(&self, press: &KeyPressEvent) -> Option<Accent> {
        let mapping = self.0.connection.get_keyboard_mapping(press.detail, 1);
        let keysyms = mapping.ok()?.reply().ok()?.keysyms;
        let is_shifted = press.state.contains(KeyButMask::SHIFT);
        let &(alone, combining) = keysyms
            .into_iter()
            .skip(is_shifted.into())
            .step_by(2)
            .find_map(|keysym| ACCENTS.get(keysym.checked_sub(FIRST_DEAD_KEYSYM)? as usize))?;
        Some(Accent { alone, combining })
    }
}
