//! The system's clipboard.

use std::sync::{Arc, Mutex};

/// It connects when first used.
#[derive(Clone, Default)]
pub struct Clipboard(Arc<Mutex<Option<arboard::Clipboard>>>);

impl Clipboard {
    fn with<T>(&self, work: impl FnOnce(&mut arboard::Clipboard) -> Option<T>) -> Option<T> {
        let mut connection = self.0.lock().ok()?;
        if connection.is_none() {
            *connection = arboard::Clipboard::new().ok();
        }
        work(connection.as_mut()?)
    }

    /// If the system refuses, the editor still has its own copy.
    pub fn set(&self, text: String) {
        #[cfg(target_os = "linux")]
        let _ = super::x11_selection::offer(text);
        #[cfg(not(target_os = "linux"))]
        self.with(|clipboard| clipboard.set_text(text).ok());
    }

    /// The text, or else the path of a copied file.
    pub fn get(&self) -> Option<String> {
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
