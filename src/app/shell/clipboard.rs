//! The system's clipboard.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::system;

#[derive(Clone, Default)]
pub struct Clipboard {
    /// Text that has been copied, and not yet given to the system.
    held_back: Arc<Mutex<Option<String>>>,
}

impl Clipboard {
    fn held_back(&self) -> MutexGuard<'_, Option<String>> {
        self.held_back
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Copies the text. Empty text leaves the clipboard as it is.
    pub fn set(&self, text: String) {
        if !text.is_empty() {
            *self.held_back() = Some(text);
        }
    }

    /// Gives what was copied to the system. Call it first in every frame.
    pub fn hand_over(&self) {
        let mut held_back = self.held_back();
        if system::is_macroquad_taking_clipboard() {
            // The clipboard is taken back from macroquad even with nothing to offer. Otherwise a
            // paste on the main thread would wait for an answer from the main thread itself.
            held_back.get_or_insert_default();
        } else if let Some(text) = held_back.take() {
            // If the system refuses, the editor still has its own copy.
            let _ = system::copy(text);
        }
    }

    pub fn is_holding_back(&self) -> bool {
        self.held_back().is_some()
    }

    /// Lets what was copied outlive the program.
    pub fn close(&self) {
        if let Some(text) = self.held_back().take() {
            let _ = system::copy(text);
        }
        system::leave_clipboard();
    }

    /// Returns the path of a copied file, or else the clipboard's text.
    pub fn get(&self) -> Option<String> {
        let held_back = self.held_back().clone();
        held_back
            .or_else(system::paste)
            .filter(|text| !text.is_empty())
    }
}
