//! The system's clipboard.

use std::sync::{Arc, Mutex};

use macroquad::input::{KeyCode, is_key_down, is_key_pressed};

#[derive(Clone, Default)]
pub struct Clipboard {
    /// It connects when first used.
    system: Arc<Mutex<Option<arboard::Clipboard>>>,
    /// Copied, and not yet given to the system.
    held_back: Arc<Mutex<Option<String>>>,
}

impl Clipboard {
    fn with<T>(&self, work: impl FnOnce(&mut arboard::Clipboard) -> Option<T>) -> Option<T> {
        let mut connection = self.system.lock().ok()?;
        if connection.is_none() {
            *connection = arboard::Clipboard::new().ok();
        }
        work(connection.as_mut()?)
    }

    pub fn set(&self, text: String) {
        if let Ok(mut held_back) = self.held_back.lock() {
            *held_back = Some(text);
        }
    }

    /// Gives what was copied to the system, and returns whether some must still wait. macroquad's
    /// own interface empties the clipboard in every frame in which Ctrl and C or X are down.
    pub fn hand_over(&self) -> bool {
        let any = |keys: [KeyCode; 2]| {
            keys.into_iter()
                .any(|key| is_key_down(key) || is_key_pressed(key))
        };
        let would_be_lost =
            any([KeyCode::LeftControl, KeyCode::RightControl]) && any([KeyCode::C, KeyCode::X]);
        let Ok(mut held_back) = self.held_back.lock() else {
            return false;
        };
        // If the system refuses, the editor still has its own copy.
        if let Some(text) = held_back.take_if(|_| !would_be_lost) {
            #[cfg(target_os = "linux")]
            let _ = super::x11_selection::offer(text);
            #[cfg(not(target_os = "linux"))]
            self.with(|clipboard| clipboard.set_text(text).ok());
        }
        held_back.is_some()
    }

    /// The text, or else the path of a copied file.
    pub fn get(&self) -> Option<String> {
        if let Some(text) = self.held_back.lock().ok()?.clone() {
            return Some(text);
        }
        self.with(|clipboard| {
            let file = clipboard
                .get()
                .file_list()
                .ok()
                .and_then(|files| Some(files.first()?.to_str()?.to_owned()));
            file.or_else(|| clipboard.get_text().ok())
        })
    }
}
