//! Handing each event and each job's answer to the part of the tab that it concerns.

use petri::Seed;

use super::access::Access;
use super::classroom::checking::Checking;
use super::classroom::grading::Grading;
use super::classroom::text_frame::TextFrame;
use super::edit::editing::Editing;
use super::edit::pasting::Pasting;
use super::edit::rules;
use super::edit::selection::Selecting;
use super::files::saving::Saving;
use super::time::running::Running;
use super::{Tab, access, lending};
use crate::app::editor::shared::context::{Context, WindowState};
use crate::app::editor::shared::notices::buttons_for;
use crate::app::editor::{
    AnalyseCommand, Candidate, CheckCommand, Command, Content, CopyAs, Dialog, EditCommand, Effect,
    GradeEvent, Job, JobKind, Outcome, RuleNews, RunCommand, SidePanel, StepSize, TabEvent,
};
use crate::app::simulation::{Report, lookahead};
use crate::document::Edit;

impl Tab {
    pub(in crate::app::editor) fn update(&mut self, event: TabEvent, window: &mut WindowState) {
        let context = &mut self.context(window);
        if self.access(&event, context) == Access::None {
            self.handle(event, context);
        } else if self.lent.is_lent() {
            if lending::only_looks(&event, context.window.tools.tool) {
                self.handle(event, context);
            } else {
                context.inform("A script is running. Stop it to edit.");
            }
        } else {
            access::enqueue(&mut self.deferred, event);
        }
        self.take_turns(context);
    }

    fn access(&self, event: &TabEvent, context: &Context<'_>) -> Access {
        let tool = context.window.tools.tool;
        access::of(event, self.document(), self.view.camera(), tool)
    }

    /// Handles the deferred events, in order, for as long as none has to wait.
    fn take_turns(&mut self, context: &mut Context<'_>) {
        // Once the tab is to close, nothing more may change it.
        while let Some(event) = self.deferred.front().filter(|_| !context.is_closing()) {
            if self.lent.is_lent() || access::must_wait(event, self.playback.is_stepping(), context)
            {
                return;
            }
            let commits = self.access(event, context) == Access::CommitFloating;
            if !matches!(event, TabEvent::Pointer(_)) {
                self.pointing.end_stroke(&mut self.editing);
            }
            self.drawings
                .follow(self.editing.document(), &mut self.origin);
            if commits && self.is_piece_unplaced() {
                self.editing.abandon_floating();
                // To let go of the piece is all that Undo has to take back.
                let undo = Command::Edit(EditCommand::Undo);
                self.deferred
                    .pop_front_if(|event| matches!(event, TabEvent::Command(own) if *own == undo));
            } else if commits && self.document().floating.is_some() {
                // The event's turn comes again once the cells are down.
                if !self.editing.land(context) {
                    self.deferred.clear();
                }
            } else if let Some(event) = self.deferred.pop_front() {
                self.handle(event, context);
            }
        }
    }

    /// Whether a pattern is in hand while the pointer is off the board. It then lies where the
    /// pointer left the board, which is no place that the user chose.
    fn is_piece_unplaced(&self) -> bool {
        self.document().floating.as_ref().is_some_and(|piece| {
            let is_at_cursor = self.pointing.cursor() == Some(&piece.offset);
            piece.is_adrift() && self.pointing.hover().is_none() && !is_at_cursor
        })
    }

    /// Follows an edit to the file of the tab's rule, as a change of rule that can be undone.
    pub(in crate::app::editor) fn take_rule_news(
        &mut self,
        news: &RuleNews,
        window: &mut WindowState,
    ) {
        let context = &mut self.context(window);
        if let Some(switch) = rules::follow(news, self.document().now().rule(), context) {
            self.update(switch, window);
        }
    }

    /// Lets the input go on that waited for a job which has been cancelled.
    pub(in crate::app::editor) fn resume(&mut self, window: &mut WindowState) {
        self.take_turns(&mut self.context(window));
    }

    fn selecting<'a, 'b>(&'a mut self, context: &'a mut Context<'b>) -> Selecting<'a, 'b> {
        Selecting {
            editing: &mut self.editing,
            pointing: &mut self.pointing,
            view: &mut self.view,
            context,
        }
    }

    fn running<'a, 'b>(&'a mut self, context: &'a mut Context<'b>) -> Running<'a, 'b> {
        Running {
            editing: &mut self.editing,
            playback: &mut self.playback,
            context,
        }
    }

    fn pasting<'a, 'b>(&'a mut self, context: &'a mut Context<'b>) -> Pasting<'a, 'b> {
        Pasting {
            pointed: self.pointed_cell(),
            editing: &mut self.editing,
            origin: &mut self.origin,
            view: &mut self.view,
            context,
        }
    }

    fn saving<'a, 'b>(&'a mut self, context: &'a mut Context<'b>) -> Saving<'a, 'b> {
        Saving {
            document: self.editing.document(),
            origin: &mut self.origin,
            view: &self.view,
            film: self.exports.film(),
            grading: &self.grading,
            playback: &mut self.playback,
            context,
        }
    }

    fn handle(&mut self, event: TabEvent, context: &mut Context<'_>) {
        match event {
            TabEvent::Command(command) if self.is_enabled(command) => {
                self.command(command, context)
            }
            TabEvent::Command(_) | TabEvent::Land => {}
            TabEvent::Pointer(pointer) if self.checking.takes(pointer, self.view.camera()) => {}
            TabEvent::Pointer(pointer) => {
                let (editing, view) = (&mut self.editing, &mut self.view);
                self.pointing.update(pointer, editing, view, context);
            }
            TabEvent::Camera(movement) => self.view.move_camera(movement),
            TabEvent::GoToGeneration(generation) => {
                self.view.begin_jump(self.editing.document().now());
                self.running(context).go_to(generation);
            }
            TabEvent::Scrub(generation) => self.running(context).go_to(generation),
            TabEvent::SetSpeed(speed) => self.playback.set_speed(speed),
            TabEvent::SetStep(StepSize::Generations(count)) => self.playback.set_step(count),
            TabEvent::SetStep(StepSize::Period) => {
                let subject = match self.document().selection {
                    Some(_) => "the selection",
                    None => "the pattern",
                };
                context.start(Job::FindPeriod(self.document().chosen(), subject));
            }
            TabEvent::SetRule(rule) if rule == *self.document().now().rule() => {}
            TabEvent::SetRule(rule) => self.editing.edit(Edit::SetRule(rule), context),
            TabEvent::FindRule(name) => rules::find(name, self.origin.path(), context),
            TabEvent::SetAbout(about) => self.editing.change(|document| document.about = about),
            TabEvent::Fill(soup) => self.selecting(context).fill(soup),
            TabEvent::Shift(step) => self.selecting(context).shift(step),
            TabEvent::Paste(input, placing) => self.pasting(context).paste(input, placing),
            TabEvent::PasteInstead(input) => self.pasting(context).paste_instead(input),
            TabEvent::Stamp(cells) => self.pasting(context).stamp(&cells),
            TabEvent::SaveStamp(name) => self.pasting(context).save_stamp(name),
            TabEvent::Retype(cells, frame) => {
                self.playback.pause();
                self.editing.change(|document| document.set_cells(cells));
                self.origin.typed(frame.clone());
                match self.origin.is_blank() && self.origin.style().is_classroom() {
                    true => self.view.frame(Some(frame.grown(1))),
                    false => self.view.bring_into_view(&frame),
                }
                self.text_frame
                    .retyped(self.editing.document().now(), frame);
            }
            TabEvent::CompareWith(candidate) => self.checking.compare_with(candidate),
            TabEvent::Grade(event) => self.mark(event, context),
            TabEvent::ExportAt(order) => {
                self.playback.pause();
                if order.generation != *self.document().now().generation() {
                    self.running(context).go_to(order.generation.clone());
                }
                self.exports.order(order, context);
            }
            TabEvent::HideReading => self.origin.hide_reading(),
            TabEvent::Highlight(line) => {
                if let Some((generation, bounds)) = self.inspection.highlight(line) {
                    self.running(context).go_to(generation);
                    self.view.centre_on(&bounds);
                }
            }
            TabEvent::Seek { apgcode, name } => {
                let timeline = &self.editing.document().timeline;
                self.inspection.seek(apgcode, name, timeline, context);
            }
            TabEvent::Vary(event) => {
                self.playback.pause();
                self.varying.update(event, &mut self.editing, context);
            }
            TabEvent::Answered(dialog, answer) => self.saving(context).answered(dialog, answer),
            TabEvent::WriteTo(request, path, is_confirmed) => {
                self.saving(context).write_to(&request, path, is_confirmed);
            }
        }
    }

    fn mark(&mut self, event: GradeEvent, context: &mut Context<'_>) {
        self.checking = Checking::Nothing;
        match event {
            GradeEvent::Begin(folder) => {
                self.grading = Grading::of(folder, &self.document().timeline);
                context.show_panel(SidePanel::Answers);
            }
            GradeEvent::SetGeneration(generation) => self.grading.set_generation(generation),
            GradeEvent::Show(answer) => {
                let generation = self.grading.generation().clone();
                self.running(context).go_to(generation);
                self.checking.compare_with(Candidate::File(answer));
            }
            GradeEvent::Close => self.grading = Grading::default(),
        }
    }

    fn command(&mut self, command: Command, context: &mut Context<'_>) {
        match command {
            Command::File(command) => self.saving(context).command(command),
            Command::Edit(command) => self.edit_command(command, context),
            Command::Tool(tool) => context.window.tools.tool = tool,
            Command::View(command) => {
                let hover = self.pointing.hover();
                self.view
                    .command(command, self.editing.document(), hover, context);
            }
            Command::Rule(command) => rules::command(command, &mut self.editing, context),
            Command::Run(command) => {
                if matches!(command, RunCommand::Reset | RunCommand::BackToLastEdit) {
                    self.view.begin_jump(self.editing.document().now());
                }
                self.running(context).command(command);
            }
            Command::Analyse(command) => {
                let is_close_up = self.view.camera().scale() >= 1.0;
                let pointed = self.pointed_cell().filter(|_| is_close_up);
                let document = self.editing.document();
                if command == AnalyseCommand::Vary {
                    self.playback.pause();
                    self.varying.begin(document, pointed, context);
                } else {
                    self.varying.close(context);
                    self.inspection.analyse(command, document, pointed, context);
                }
            }
            Command::Check(CheckCommand::Predict) if self.checking.prediction().is_none() => {
                self.playback.pause();
                self.checking
                    .predict(self.editing.document().now(), context);
            }
            Command::Check(CheckCommand::Predict | CheckCommand::End) => {
                self.checking = Checking::Nothing
            }
            Command::Check(CheckCommand::Grade) => self.checking.grade_prediction(),
            Command::Confirm
                if self.checking.prediction().is_some() && self.document().floating.is_none() =>
            {
                self.checking.confirm(self.pointing.cursor());
            }
            Command::Show(form) => context.ask(Dialog::Form(form)),
            Command::Arrow { dx, dy, is_large } => {
                self.selecting(context)
                    .arrow(dx.into(), dy.into(), is_large);
            }
            Command::Confirm if self.document().floating.is_some() => {
                self.editing.land(context);
            }
            Command::Confirm if self.pointing.cursor().is_some() => {
                let (editing, view) = (&mut self.editing, &self.view);
                self.pointing.toggle_at_cursor(editing, view, context);
            }
            Command::Confirm => self.running(context).command(RunCommand::PlayPause),
            Command::Cancel => self.cancel_something(context),
            Command::Window(_)
            | Command::Set(_)
            | Command::Layout(_)
            | Command::Tour(_)
            | Command::Search(_) => {}
        }
    }

    fn edit_command(&mut self, command: EditCommand, context: &mut Context<'_>) {
        match command {
            EditCommand::Undo => self.running(context).retrace(Editing::undo),
            EditCommand::Redo => self.running(context).retrace(Editing::redo),
            EditCommand::Cut => {
                self.pasting(context).copy(false);
                self.editing.edit(Edit::ClearInside, context);
            }
            EditCommand::Copy => self.pasting(context).copy(true),
            EditCommand::CopyAs(form) => {
                let mut seed = Seed::new(self.document().chosen());
                if self.document().selection.is_none() {
                    seed = self.shown_seed();
                    if let (CopyAs::Grid, Some(frame)) = (form, self.text_frame.rect()) {
                        seed.style = seed.style.with_frame(frame.clone());
                    }
                }
                context.start(Job::CopyAs(seed, form));
            }
            EditCommand::Paste | EditCommand::PasteInPlace => {
                let is_in_place = command == EditCommand::PasteInPlace;
                self.pasting(context).paste_clipboard(is_in_place);
            }
            EditCommand::Snap => self.snapping.snap(&mut self.editing, context),
            EditCommand::Clear => {
                self.playback.pause();
                self.editing.clear(&self.origin);
            }
            _ => self.selecting(context).command(command),
        }
    }

    fn cancel_something(&mut self, context: &mut Context<'_>) {
        self.pointing.end_stroke(&mut self.editing);
        if self.playback.is_running() {
            self.playback.pause();
        } else if self.document().floating.is_some() {
            self.editing.abandon_floating();
        } else if self.document().selection.is_some() {
            self.editing.document_mut().selection = None;
        } else if self.checking.is_active() {
            self.checking = Checking::Nothing;
        } else if self.pointing.cursor().is_some() {
            self.pointing.set_cursor(None);
        } else {
            self.inspection.highlight(None);
            context.window.notices.dismiss_all();
        }
    }

    pub(in crate::app::editor) fn take_report(&mut self, report: Report, window: &mut WindowState) {
        let context = &mut self.context(window);
        let timeline = &mut self.editing.document_mut().timeline;
        self.playback.take_report(report, timeline, context);
        self.take_turns(context);
    }

    pub(in crate::app::editor) fn take_lookahead(&mut self, answer: lookahead::Answer) {
        self.lookahead.take(answer);
    }

    pub(in crate::app::editor) fn finish(
        &mut self,
        kind: JobKind,
        outcome: Outcome,
        window: &mut WindowState,
    ) {
        let context = &mut self.context(window);
        match outcome {
            Outcome::Loaded(loaded, placing) => self.pasting(context).take(loaded, placing),
            Outcome::OwnClipboard(placing) => self.pasting(context).take_own(placing),
            Outcome::Watched(changes, _) => {
                self.take_sightings(&changes, context.window);
                self.saving(context).close_or_ask();
            }
            Outcome::Written(writing, receipt) => {
                if let (Content::Seed(..), Some(outdated)) = (&writing.content, self.file_notice) {
                    context.window.notices.dismiss(outdated);
                }
                self.saving(context).written(writing, receipt);
            }
            Outcome::AlreadySaved(writing) => self.saving(context).was_already_saved(&writing),
            Outcome::Replayed(writing) => self.saving(context).start(writing),
            Outcome::Graded(sheet) => self.grading.graded(sheet),
            Outcome::InTheWay(writing) => self.saving(context).ask_before_replacing(writing),
            Outcome::Edited(edited) => self.editing.accept(*edited, context),
            Outcome::Identified(identity, name, details) => {
                self.inspection.identified(identity, name, details, context);
            }
            Outcome::Varied(gallery) => self.varying.found(gallery),
            Outcome::Snapped(fits) => self.snapping.found(fits, self.editing.document_mut()),
            Outcome::Tracks(tracks) => self.lookahead.take_tracks(tracks),
            Outcome::Several(name, members) => context.ask(Dialog::Members(name, members)),
            Outcome::Counted(counted) => self.inspection.counted(*counted, context),
            Outcome::Changes { births, deaths } => self.inspection.set_changes(births, deaths),
            Outcome::Compared(result) => self.checking.compared(*result),
            Outcome::CopiedText { text, what } => {
                context.window.out.push(Effect::Copy(text));
                context.inform(format!("Copied as {what}."));
            }
            Outcome::RuleFound(rule) => self.deferred.push_front(TabEvent::SetRule(rule)),
            Outcome::RuleInstalled(rule, news) => {
                if let Some(switch) = rules::installed(rule, news, self.document(), context) {
                    self.deferred.push_front(switch);
                }
            }
            Outcome::Period(period, subject) => {
                self.playback.set_step(period.into());
                let generations = crate::text::counted(period, "generation");
                context.inform(format!(
                    "A step is now one period of {subject}: {generations}."
                ));
            }
            Outcome::Settling(census) => {
                let timeline = &self.editing.document().timeline;
                self.settling.foreseen(&census, timeline, context);
            }
            Outcome::Failed(message, retries) => {
                match kind {
                    // What waits was meant for the cells as that job would have left them.
                    JobKind::Editing | JobKind::Pasting => self.deferred.clear(),
                    JobKind::Settling => self.settling.give_up(),
                    _ => {}
                }
                match kind {
                    // It must not be missed, whichever tab is visible.
                    JobKind::Saving | JobKind::Replaying | JobKind::Exporting
                        if retries.is_empty() =>
                    {
                        context.window.notices.warn(message)
                    }
                    _ => context.warn_with(message, buttons_for(retries)),
                }
            }
            // The rest are the window's.
            _ => {}
        }
        self.take_turns(context);
    }

    /// Brings the run, the findings, the view and the autosave into line with the document.
    pub(in crate::app::editor) fn reconcile(&mut self, is_visible: bool, window: &mut WindowState) {
        let context = &mut self.context(window);
        self.pointing
            .reconcile(is_visible, &mut self.editing, context);
        self.drawings
            .follow(self.editing.document(), &mut self.origin);
        self.lent
            .reconcile(self.editing.document(), &mut self.origin);
        let is_held = self.pointing.is_drawing() || context.is_editing() || self.lent.is_lent();
        if let Some(before) = self.trail.keep_up(
            &self.editing.document().timeline,
            is_visible,
            self.playback.is_playing(),
        ) {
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
        let until = self.settling.planned_pause(timeline, context);
        self.playback
            .reconcile(timeline, is_visible, is_held, until, context);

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
        let shown = self.document().now().generation().clone();
        if let Some(order) = self
            .exports
            .due(&shown, self.playback.target(), is_visible, context)
        {
            self.saving(context).export(&order);
        }
        let is_changing = is_held || self.playback.is_running();
        self.checking
            .reconcile(self.editing.document(), &self.origin, is_changing, context);
        self.grading.reconcile(
            self.editing.document().timeline.seed(),
            &self.origin,
            is_held,
            context,
        );

        let document = self.editing.document();
        let is_running = is_visible && self.playback.is_running();
        let is_watched = is_visible && !is_held;
        self.inspection
            .reconcile(&document.timeline, is_watched, is_running, context);
        self.lookahead.reconcile(document, is_visible, context);
        self.varying.reconcile(&document.timeline, context);
        let own = self.lent.document().unwrap_or(document);
        let camera = self.view.camera();
        self.autosave
            .reconcile(own, &self.origin, camera, is_running, context);
        self.changes.reconcile(document, camera, context);
    }
}
