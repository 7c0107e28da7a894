//! [`Tabs`] is the row of tabs. It knows which tab is visible and which were closed, and shares
//! memory among them.

use std::path::{Path, PathBuf};

use super::OtherTab;
use super::shared::context::WindowState;
use super::{Tab, TabId};
use crate::document::Document;

const MAX_CLOSED: usize = 10;
/// The memory that closed tabs may hold between them. Beyond this, only the path of a tab's file is
/// kept.
const CLOSED_BYTES: usize = 8 << 20;

pub enum Closed {
    /// The whole tab is kept with its undo. `place` was its index in the row, and `bytes` is about
    /// how much memory it holds.
    Whole {
        tab: Box<Tab>,
        place: usize,
        bytes: usize,
    },
    File(PathBuf),
}

/// The open tabs, of which there is always at least one, and the tabs that can be reopened.
pub struct Tabs {
    open: Vec<Tab>,
    visible: usize,
    /// The tabs that can be reopened, with the most recently closed last.
    closed: Vec<Closed>,
}

impl Tabs {
    pub(super) fn new(window: &mut WindowState) -> Self {
        Self {
            open: vec![Tab::blank(window)],
            visible: 0,
            closed: Vec::new(),
        }
    }

    pub(super) fn all(&self) -> &[Tab] {
        &self.open
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Tab> {
        self.open.iter()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Tab> {
        self.open.iter_mut()
    }

    /// Returns the tab's title, numbered if an older tab has the same one.
    pub(super) fn name_of(&self, tab: &Tab) -> String {
        let title = tab.title();
        let is_namesake = |other: &&Tab| other.id().0 < tab.id().0 && other.title() == title;
        match self.iter().filter(is_namesake).count() {
            0 => title,
            older => format!("{title} ({})", older + 1),
        }
    }

    pub(super) fn visible(&self) -> &Tab {
        &self.open[self.visible]
    }

    pub(super) fn visible_mut(&mut self) -> &mut Tab {
        &mut self.open[self.visible]
    }

    pub(super) fn get_mut(&mut self, id: TabId) -> Option<&mut Tab> {
        self.open.iter_mut().find(|tab| tab.id() == id)
    }

    fn position(&self, id: TabId) -> Option<usize> {
        self.open.iter().position(|tab| tab.id() == id)
    }

    pub(super) fn show(&mut self, id: TabId) {
        if let Some(at) = self.position(id) {
            self.visible = at;
        }
    }

    /// Shows the tab that is `step` places along the row, wrapping round at either end.
    pub(super) fn show_neighbour(&mut self, step: isize) {
        self.visible = (self.visible as isize + step).rem_euclid(self.open.len() as isize) as usize;
    }

    pub(super) fn move_visible(&mut self, step: isize) {
        self.move_to(
            self.visible().id(),
            self.visible.saturating_add_signed(step),
        );
    }

    pub(super) fn move_to(&mut self, id: TabId, place: usize) {
        let Some(at) = self.position(id) else {
            return;
        };
        let visible = self.visible().id();
        let tab = self.open.remove(at);
        self.open.insert(place.min(self.open.len()), tab);
        self.show(visible);
    }

    /// Adds a tab in place of the visible tab if that is untouched, and otherwise at the end. The
    /// new tab is shown, unless the user is in the middle of a stroke or a question.
    pub(super) fn add(&mut self, mut tab: Tab, window: &mut WindowState) {
        let visible = self.visible();
        tab.take_view_size_from(visible);
        let is_in_use = visible.is_in_use(window);
        if visible.is_untouched() && !is_in_use {
            let blank = std::mem::replace(self.visible_mut(), tab);
            release(blank.id(), window);
        } else {
            self.open.push(tab);
            if !is_in_use {
                self.visible = self.open.len() - 1;
            }
        }
    }

    /// Puts a tab just after another, and shows it.
    pub(super) fn add_after(&mut self, id: TabId, mut tab: Tab) {
        tab.take_view_size_from(self.visible());
        self.visible = self.position(id).map_or(self.open.len(), |at| at + 1);
        self.open.insert(self.visible, tab);
    }

    pub(super) fn duplicate(&mut self, id: TabId, document: Document, window: &mut WindowState) {
        if let Some(at) = self.position(id) {
            let copy = self.open[at].duplicate(document, window);
            self.add_after(id, copy);
        }
    }

    pub(super) fn close(&mut self, id: TabId, window: &mut WindowState) {
        let Some(at) = self.position(id) else {
            return;
        };
        if self.open.len() == 1 {
            self.add_after(id, Tab::blank(window));
        }
        let mut tab = self.open.remove(at);
        if let Some(export) = tab.exports().waiting() {
            window
                .notices
                .warn(format!("{export} was not saved: its tab was closed."));
        }
        // A script that ends gives back only the tabs that are open.
        tab.lending().take_back();
        if self.visible > at || self.visible == self.open.len() {
            self.visible -= 1;
        }
        release(id, window);
        if !tab.is_untouched() {
            self.remember(tab, at);
        }
    }

    fn remember(&mut self, mut tab: Tab, place: usize) {
        tab.put_away();
        let bytes = tab.bytes();
        self.closed.push(Closed::Whole {
            tab: Box::new(tab),
            place,
            bytes,
        });
        let mut room = CLOSED_BYTES;
        let mut kept = Vec::new();
        for closed in self.closed.drain(..).rev().take(MAX_CLOSED) {
            match closed {
                Closed::Whole { tab, bytes, .. } if bytes > room => {
                    let path = tab.origin().path();
                    kept.extend(path.map(|path| Closed::File(path.to_owned())));
                }
                Closed::Whole { bytes, .. } => {
                    room -= bytes;
                    kept.push(closed);
                }
                Closed::File(_) => kept.push(closed),
            }
        }
        kept.reverse();
        self.closed = kept;
    }

    #[cfg(test)]
    pub(super) fn closed(&self, id: TabId) -> Option<&Tab> {
        self.closed.iter().find_map(|closed| match closed {
            Closed::Whole { tab, .. } if tab.id() == id => Some(&**tab),
            _ => None,
        })
    }

    /// Tells every tab that a file has been written over. Closed tabs are told too, since they may
    /// be reopened.
    pub(super) fn file_was_replaced(&mut self, path: &Path) {
        let closed = self.closed.iter_mut().filter_map(|closed| match closed {
            Closed::Whole { tab, .. } => Some(&mut **tab),
            Closed::File(_) => None,
        });
        for tab in self.open.iter_mut().chain(closed) {
            tab.file_was_replaced(path);
        }
    }

    pub(super) fn has_closed(&self) -> bool {
        !self.closed.is_empty()
    }

    pub(super) fn take_closed(&mut self) -> Option<Closed> {
        self.closed.pop()
    }

    pub(super) fn reconcile(&mut self, window: &mut WindowState) {
        // A comparison follows the edits of the other tab, and outlives that tab if it is closed.
        if let Some(in_step) = self.visible().checking().in_step()
            && let Some(other) = self.open.iter().find(|tab| tab.id() == in_step.other())
        {
            let other = OtherTab::new(other.id(), self.name_of(other), &other.document().timeline);
            self.visible_mut().follow(other);
        }
        for (at, tab) in self.open.iter_mut().enumerate() {
            tab.reconcile(at == self.visible, window);
        }
        self.share_history_memory(window.out.budget().history_bytes());
    }

    /// Divides the memory for history among the tabs. Undo may take three quarters, and checkpoints
    /// have the rest. The visible tab is served first.
    fn share_history_memory(&mut self, budget: usize) {
        let (before, from_visible) = self.open.split_at_mut(self.visible);
        let mut tabs: Vec<&mut Tab> = from_visible.iter_mut().chain(before).collect();
        let mut left = budget / 4 * 3;
        for tab in &mut tabs {
            left = left.saturating_sub(tab.thin_history(left));
        }
        left += budget / 4;
        for tab in &mut tabs {
            left = left.saturating_sub(tab.thin_checkpoints(left));
        }
    }
}

/// Ends all that the window does for a tab which has gone.
fn release(id: TabId, window: &mut WindowState) {
    window.out.forget(id);
    window.dialogs.forget(id);
    window.notices.forget(id);
}
