//! Brings every part of a tab into line with its document, after each event.

use super::{InStep, Tab, TextFrame, opening};
use crate::app::editor::SidePanel;
use crate::app::editor::shared::context::{Context, WindowState};

impl Tab {
    /// The order of the four stages matters, because each reads what the earlier ones have settled.
    pub(in crate::app::editor) fn reconcile(&mut self, is_visible: bool, window: &mut WindowState) {
        let context = &mut self.context(window);
        self.settle_document(is_visible, context);
        // Time holds still while a stroke, a slow edit or a script is changing the cells.
        let is_held = self.pointing.is_drawing() || context.is_editing() || self.lent.is_lent();
        self.settle_time(is_visible, is_held, context);
        self.settle_view(is_visible, context);
        self.update_observers(is_visible, is_held, context);
    }

    /// Ends the stroke of a hidden tab, and then decides which file the cells belong to. The stroke
    /// comes first, because a stroke on an empty board may begin a new drawing.
    fn settle_document(&mut self, is_visible: bool, context: &mut Context<'_>) {
        self.pointing
            .reconcile(is_visible, &mut self.editing, context);
        self.editing.reconcile(context);
        self.drawings
            .follow(self.editing.document(), &mut self.origin);
        self.lent
            .reconcile(self.editing.document(), &mut self.origin);
        self.labelling.reconcile(self.editing.document());
        let start = self.editing.document().timeline.seed().generation();
        let stop = self.labelling.post().opening.stop;
        self.playback.set_stop(stop.map(|age| start + age));
    }

    /// Notes any change of generation, and decides what the simulation should be running. Playback
    /// comes last in this stage, so that it has heard of floating cells and of a settled pattern
    /// before it makes its request.
    fn settle_time(&mut self, is_visible: bool, is_held: bool, context: &mut Context<'_>) {
        let timeline = &self.editing.document().timeline;
        if let Some(before) = self
            .trail
            .keep_up(timeline, is_visible, self.playback.is_playing())
        {
            self.editing.moved_on_from(&before);
            self.view.keep_up(&before, self.editing.document().now());
        }
        if self.editing.holds_cells_of_this_generation() {
            self.playback.stop_playing();
        }
        let is_playing = is_visible && !is_held && self.playback.is_playing();
        let timeline = &mut self.editing.document_mut().timeline;
        if let Some(settled_at) = self.settling.reconcile(timeline, is_playing, context) {
            self.playback.go_to(settled_at, timeline, context);
        }
        let arrival = self
            .solving
            .await_arrival(timeline, &mut self.playback, context);
        let until = arrival.or(self.settling.planned_pause(timeline, context));
        let companion = self.checking.in_step().map(InStep::timeline);
        self.playback
            .reconcile(timeline, companion, is_visible, is_held, until, context);
    }

    /// Moves the view and the Text panel's frame, now that the generation on screen is known.
    fn settle_view(&mut self, is_visible: bool, context: &mut Context<'_>) {
        if std::mem::take(&mut self.has_opened) {
            opening::show(self.editing.document(), &mut self.view, &mut self.playback);
        }
        let now = self.editing.document().now();
        if self.playback.target().is_none() {
            self.view.end_jump(now);
        }
        let is_projected = context.window.layout.is_projecting();
        self.view
            .set_projected(is_projected, now.rule().board().is_some());
        if context.is_panel_shown(SidePanel::Text) && is_visible {
            self.text_frame.keep_up(now, self.classroom_frame());
        } else {
            self.text_frame = TextFrame::default();
        }
    }

    /// Updates the parts that change neither the document nor the view. Most new parts belong here.
    fn update_observers(&mut self, is_visible: bool, is_held: bool, context: &mut Context<'_>) {
        let shown = self.document().now().generation().clone();
        // An export comes first, because asking for its path pauses playback, and the parts below
        // read whether it is running.
        if let Some(order) = self
            .exports
            .due(&shown, self.playback.target(), is_visible, context)
        {
            self.saving(context).export(&order);
            // A step that is under way must stop too, or the generation would change behind the dialog.
            self.settle_time(is_visible, is_held, context);
        }
        let document = self.editing.document();
        let is_changing = is_held || self.playback.is_running();
        self.checking
            .reconcile(document, &self.origin, is_changing, context);
        self.finding.reconcile(document, is_changing, context);
        self.grading
            .reconcile(document.timeline.seed(), &self.origin, is_held, context);
        let is_running = is_visible && self.playback.is_running();
        let is_watched = is_visible && !is_held;
        self.inspection
            .reconcile(&document.timeline, is_watched, is_running, context);
        self.lookahead.reconcile(&self.editing, is_visible, context);
        self.debugging.reconcile(&document.timeline, context);
        self.varying.reconcile(&document.timeline, context);
        self.solving.reconcile(document, context);
        // While a script has the tab, recovery keeps the user's own work and not the script's.
        let own = self.lent.document().unwrap_or(document);
        let camera = self.view.camera();
        self.autosave
            .reconcile(own, &self.origin, camera, is_running, context);
        self.changes.reconcile(document, camera, context);
    }
}
