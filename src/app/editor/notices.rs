//! What the editor tells and asks.

use std::path::PathBuf;

use super::{Editor, Event, Form, Intent, Purpose, Writing};

const MAX_NOTICES: usize = 3;
const SECONDS_SHOWN: f64 = 6.0;

pub struct Notice {
    pub id: u64,
    pub text: String,
    /// A warning stays until the user has done something since, so that it cannot be missed.
    pub is_warning: bool,
    /// Buttons, each with its label.
    pub actions: Vec<(String, Event)>,
    shown_at: f64,
}

#[derive(Clone, Debug)]
pub enum Dialog {
    Form(Form),
    /// Yes saves first, and Secondary does not.
    Unsaved(Intent),
    /// There are edits after the seed. Yes saves the seed, and Secondary the generation on screen.
    WhichToSave {
        asks_for_path: bool,
    },
    /// With the reason to ask. Yes writes, and Secondary picks another name.
    Replace(Box<Writing>, &'static str),
    /// The system's file dialog is open.
    Choosing,
    /// There is no such dialog, so the path is typed.
    TypePath(Purpose, PathBuf),
}

impl Editor {
    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.post(text.into(), false, Vec::new());
    }

    pub(super) fn offer(&mut self, text: impl Into<String>, actions: Vec<(String, Event)>) {
        self.post(text.into(), false, actions);
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.warn_with(text.into(), Vec::new());
    }

    pub(super) fn warn_with(&mut self, text: String, actions: Vec<(String, Event)>) {
        self.post(text, true, actions);
    }

    fn post(&mut self, text: String, is_warning: bool, actions: Vec<(String, Event)>) {
        // Plain news replaces earlier plain news.
        self.notices.retain(|notice| {
            notice.text != text && (notice.is_warning || !notice.actions.is_empty())
        });
        if self.notices.len() == MAX_NOTICES {
            self.notices.remove(0);
        }
        let id = self.next_number();
        self.notices.push(Notice {
            id,
            text,
            is_warning,
            actions,
            shown_at: self.time,
        });
    }

    /// No frame is drawn for this alone: in an idle window, a notice goes with the next input.
    pub(super) fn expire_notices(&mut self) {
        self.notices.retain(|notice| {
            notice.is_warning
                || !notice.actions.is_empty()
                || self.time - notice.shown_at < SECONDS_SHOWN
        });
    }

    /// The user has acted, and so has had the chance to read what is on screen.
    pub(super) fn acknowledge(&mut self) {
        self.shows_welcome = false;
        self.notices
            .retain(|notice| self.time - notice.shown_at < 2.0 * SECONDS_SHOWN);
    }
}
