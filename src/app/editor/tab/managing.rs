//! What the row of tabs asks of a [`Tab`] in order to replace it, close it, lend it to a script
//! or share out the memory.

use std::path::Path;

use super::files::disk_changes;
use super::lending::Lending;
use super::time::trail::Trail;
use super::{OtherTab, Tab};
use crate::app::editor::shared::context::WindowState;
use crate::app::editor::{Pointer, TabEvent};
use crate::app::jobs::{JobKind, Loaded, Sighting};

impl Tab {
    /// Whether another tab can take this tab's place without the user missing anything.
    pub(in crate::app::editor) fn is_untouched(&self) -> bool {
        let document = self.document();
        let is_blank = document.is_empty() && self.origin.path().is_none();
        let is_unseen_welcome = self.is_welcome
            && document.floating.is_none()
            && document.timeline.samples().len() == 1;
        (is_blank || is_unseen_welcome) && !self.has_unsaved_work() && !self.editing.has_history()
    }

    /// Whether Esc would find nothing to give up.
    pub(in crate::app::editor) fn is_at_rest(&self) -> bool {
        !self.playback.is_running()
            && !self.checking.is_active()
            && self.proposal().is_none()
            && self.picking.task().is_none()
            && self.finding.search().is_none()
            && self.debugging.diagnosis().is_none()
            && self.document().active_rect().is_none()
            && self.pointing.cursor().is_none()
    }

    /// Whether the user is in the middle of something here.
    pub(in crate::app::editor) fn is_in_use(&self, window: &WindowState) -> bool {
        self.pointing.is_dragging()
            || self.lent.is_lent()
            || window.dialogs.is_any_about(self.id)
            || window.out.is_editing(self.id)
    }

    pub(in crate::app::editor) fn is_unedited_reading_of(&self, loaded: &Loaded) -> bool {
        self.origin.has_the_source_of(loaded)
            && self.origin.is_as_read(self.document())
            && self.document().floating.is_none()
    }

    pub(in crate::app::editor) fn take_view_size_from(&mut self, other: &Tab) {
        self.view.resize(other.view.size());
    }

    pub(in crate::app::editor) fn file_was_replaced(&mut self, path: &Path) {
        self.origin.file_was_replaced(path);
        self.drawings.file_was_replaced(path);
    }

    pub(in crate::app::editor) fn take_sightings(
        &mut self,
        changes: &[[Sighting; 2]],
        window: &mut WindowState,
    ) {
        let context = &mut self.context(window);
        disk_changes::take(changes, &mut self.origin, &mut self.file_notice, context);
    }

    /// Returns about how much memory the tab holds.
    pub(in crate::app::editor) fn bytes(&self) -> usize {
        self.editing.bytes()
    }

    /// Thins undo towards `budget` bytes. Like `thin_checkpoints`, it returns the bytes that are
    /// still held.
    pub(in crate::app::editor) fn thin_history(&mut self, budget: usize) -> usize {
        self.editing.thin_history(budget)
    }

    pub(in crate::app::editor) fn thin_checkpoints(&mut self, budget: usize) -> usize {
        let timeline = &mut self.editing.document_mut().timeline;
        timeline.thin(budget);
        timeline.checkpoint_bytes()
    }

    /// Frees all that a closed tab does not need in order to be reopened.
    pub(in crate::app::editor) fn put_away(&mut self) {
        self.thin_checkpoints(0);
        // Every field is named, so that a new part does not compile until it is kept or dropped.
        let Self {
            id: _,
            editing,
            origin: _,
            drawings: _,
            view: _,
            changes: _,
            labelling: _,
            file_notice: _,
            lent: _,
            is_welcome: _,
            has_opened: _,
            trail,
            playback,
            pointing,
            inspection,
            settling,
            lookahead,
            picking,
            snapping,
            solving,
            varying,
            debugging,
            checking,
            finding,
            grading,
            text_frame,
            exports,
            autosave,
            deferred,
        } = self;
        *trail = Trail::new(editing.document().now());
        (*playback, *pointing, *deferred) = Default::default();
        (*inspection, *settling, *checking, *grading) = Default::default();
        (
            *lookahead, *snapping, *solving, *varying, *debugging, *picking,
        ) = Default::default();
        finding.end();
        (*text_frame, *exports, *autosave) = Default::default();
    }

    pub(in crate::app::editor) fn follow(&mut self, other: OtherTab) {
        self.checking.follow(other);
    }

    pub(in crate::app::editor) fn pause(&mut self) {
        self.playback.pause();
    }

    /// Goes back to the pattern as it was last edited, which is what its file holds.
    pub(in crate::app::editor) fn rewind(&mut self, window: &mut WindowState) {
        let edited = self.document().timeline.last_edit().clone();
        self.update(TabEvent::GoToGeneration(edited), window);
    }

    /// Lands floating cells and pauses, because the program is about to end. A run toward an export
    /// goes on.
    pub(in crate::app::editor) fn wind_up(&mut self, window: &mut WindowState) {
        if self.exports.waiting().is_none() {
            self.playback.pause();
        }
        self.autosave.keep_view();
        self.context(window).cancel(JobKind::PASTING);
        self.update(TabEvent::Land, window);
    }

    /// Ends any drag and lands floating cells, so that a script can start. Returns false during a
    /// slow edit, and during a save, which may end by closing the tab.
    pub(in crate::app::editor) fn come_to_rest(&mut self, window: &mut WindowState) -> bool {
        if !self.context(window).is_editing() {
            self.update(TabEvent::Pointer(Pointer::Up), window);
            self.update(TabEvent::Land, window);
        }
        let context = self.context(window);
        let may_close = [JobKind::SAVING, JobKind::REPLAYING, JobKind::CHECKING_FILES];
        !context.is_editing() && !may_close.into_iter().any(|kind| context.is_busy_with(kind))
    }

    pub(in crate::app::editor) fn lending(&mut self) -> Lending<'_> {
        Lending {
            lent: &mut self.lent,
            editing: &mut self.editing,
            origin: &mut self.origin,
            view: &mut self.view,
            playback: &mut self.playback,
        }
    }

    pub(in crate::app::editor) fn drop_deferred(&mut self) {
        self.deferred.clear();
    }

    pub(in crate::app::editor) fn animate(&mut self, seconds: f64) {
        self.view.animate_zoom(seconds);
    }
}
