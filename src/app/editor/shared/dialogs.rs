//! [`Dialogs`] is the queue of the editor's questions. One question shows at a time, and any that
//! arise meanwhile wait behind it.

use std::collections::VecDeque;

use super::outbox::Outbox;
use crate::app::editor::{Dialog, Effect, PathRequest, Purpose, TabId};

struct QueuedQuestion {
    number: u64,
    /// The tab that asked, or `None` if the window asked.
    owner: Option<TabId>,
    dialog: Dialog,
}

#[derive(Default)]
pub struct Dialogs {
    waiting: VecDeque<QueuedQuestion>,
    last_number: u64,
    /// The number of the question for which the system's file dialog is open.
    choosing: Option<u64>,
}

impl Dialogs {
    /// Returns the dialog on screen, with a number that no other dialog has had.
    pub fn shown(&self) -> Option<(u64, &Dialog)> {
        let question = self.waiting.front()?;
        Some((question.number, &question.dialog))
    }

    /// Returns the tab that the question on screen is about.
    pub fn subject(&self) -> Option<TabId> {
        self.waiting.front()?.owner
    }

    pub fn is_any_about(&self, tab: TabId) -> bool {
        let mut waiting = self.waiting.iter();
        waiting.any(|question| question.owner == Some(tab))
    }

    pub fn ask(&mut self, owner: Option<TabId>, dialog: Dialog) {
        self.last_number += 1;
        self.waiting.push_back(QueuedQuestion {
            number: self.last_number,
            owner,
            dialog,
        });
    }

    /// Removes the question on screen and returns it with its owner, so that it can be answered.
    pub fn take(&mut self) -> Option<(Option<TabId>, Dialog)> {
        let question = self.waiting.pop_front()?;
        Some((question.owner, question.dialog))
    }

    /// Removes and returns the question on screen, but only if it asks for a path for `purpose`.
    pub fn take_path_request(&mut self, purpose: Purpose) -> Option<(Option<TabId>, PathRequest)> {
        let question = self.waiting.front()?;
        let (Dialog::Choosing(request) | Dialog::TypePath(request)) = &question.dialog else {
            return None;
        };
        let asked = (question.owner, request.clone());
        self.waiting.pop_front_if(|_| asked.1.purpose == purpose)?;
        Some(asked)
    }

    pub fn forget(&mut self, tab: TabId) {
        self.waiting.retain(|question| question.owner != Some(tab));
    }

    pub fn has(&self, is_wanted: impl Fn(&Dialog) -> bool) -> bool {
        let mut waiting = self.waiting.iter();
        waiting.any(|question| is_wanted(&question.dialog))
    }

    pub fn withdraw(&mut self, is_unwanted: impl Fn(&Dialog) -> bool) {
        self.waiting
            .retain(|question| !is_unwanted(&question.dialog));
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }

    /// Keeps the system's file dialog open exactly while the question on screen needs it.
    pub fn reconcile(&mut self, out: &mut Outbox) {
        let wanted = match self.shown() {
            Some((number, Dialog::Choosing(request))) => Some((number, request.clone())),
            _ => None,
        };
        let number = wanted.as_ref().map(|(number, _)| *number);
        if self.choosing == number {
            return;
        }
        if self.choosing.is_some() {
            out.push(Effect::CloseFileDialog);
        }
        if let Some((_, request)) = wanted {
            out.push(Effect::AskForPath(request.purpose, request.suggestion));
        }
        self.choosing = number;
    }
}
