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

    /// Gives what was copied to the system. Call it first in every frame.
    ///
    /// macroquad's own interface takes the clipboard, and empties it, in every frame in which Ctrl
    /// and C or X are down. So this waits until they are up. It then always takes the clipboard back:
    /// on X11, a paste from the main thread would otherwise wait for the main thread.
    pub fn hand_over(&self) {
        let any = |keys: [KeyCode; 2]| {
            keys.into_iter()
                .any(|key| is_key_down(key) || is_key_pressed(key))
        };
        let is_ctrl_down = is_key_down(KeyCode::LeftControl) || is_key_down(KeyCode::RightControl);
        let Ok(mut held_back) = self.held_back.lock() else {
            return;
        };
        if is_ctrl_down && any([KeyCode::C, KeyCode::X]) {
            held_back.get_or_insert_default();
        } else if let Some(text) = held_back.take() {
            // If the system refuses, the editor still has its own copy.
            #[cfg(target_os = "linux")]
            let _ = super::x11_selection::offer(text);
            #[cfg(not(target_os = "linux"))]
            self.with(|clipboard| clipboard.set_text(text).ok());
        }
    }

    pub fn is_holding_back(&self) -> bool {
        self.held_back.lock().is_ok_and(|text| text.is_some())
    }

    /// The text, or else the path of a copied file.
    pub fn get(&self) -> Option<String> {
        let held_back = self.held_back.lock().ok()?.clone();
        let from_system = |clipboard: &mut arboard::Clipboard| {
            let file = clipboard
                .get()
                .file_list()
                .ok()
                .and_then(|files| Some(files.first()?.to_str()?.to_owned()));
            file.or_else(|| clipboard.get_text().ok())
        };
        held_back
            .or_else(|| self.with(from_system))
            .filter(|text| !text.is_empty())
    }
}
