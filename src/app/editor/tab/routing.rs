//! Hands each event and each command to the part of the tab that it concerns.

use petri::internal::solver::Aim;
use petri::{Point, Seed};

use super::building::debugging::Debugging;
use super::building::picking::ShipTask;
use super::classroom::checking::Checking;
use super::classroom::enclosing;
use super::classroom::grading::Grading;
use super::edit::editing::Editing;
use super::edit::pasting::Pasting;
use super::edit::selection::Selecting;
use super::edit::{pointing, rules};
use super::files::saving::Saving;
use super::time::running::Running;
use super::view::View;
use super::{InStep, SolveEvent, Tab, access, lending, opening};
use crate::app::editor::commands::conditions::Access;
use crate::app::editor::shared::context::{Context, WindowState};
use crate::app::editor::{
    AnalyseCommand, CheckCommand, DebugCommand, Dialog, EditCommand, FindCommand, GradeEvent,
    RunCommand, SidePanel, StepSize, TabCommand, TabEvent,
};
use crate::app::editor::{Form, Pointer, Tool};
use crate::app::jobs::{Candidate, CopyAs, CopyPostJob, CopyTextJob, FindPeriodJob};
use crate::document::Edit;

impl Tab {
    pub(in crate::app::editor) fn update(&mut self, event: TabEvent, window: &mut WindowState) {
        let context = &mut self.context(window);
        if self.access(&event, context) == Access::Free {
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
    pub(super) fn take_turns(&mut self, context: &mut Context<'_>) {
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
                // Dropping the piece is all that an Undo should do here, so the Undo is used up.
                let undo = TabCommand::Edit(EditCommand::Undo);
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

    /// Handles the input that was waiting for a job which has now been cancelled.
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

    pub(super) fn running<'a, 'b>(&'a mut self, context: &'a mut Context<'b>) -> Running<'a, 'b> {
        Running {
            editing: &mut self.editing,
            playback: &mut self.playback,
            context,
        }
    }

    pub(super) fn debugging_parts<'a, 'b>(
        &'a mut self,
        context: &'a mut Context<'b>,
    ) -> (&'a mut Debugging, Running<'a, 'b>, &'a mut View) {
        let running = Running {
            editing: &mut self.editing,
            playback: &mut self.playback,
            context,
        };
        (&mut self.debugging, running, &mut self.view)
    }

    pub(super) fn pasting<'a, 'b>(&'a mut self, context: &'a mut Context<'b>) -> Pasting<'a, 'b> {
        Pasting {
            pointed: self.pointed_cell(),
            editing: &mut self.editing,
            origin: &mut self.origin,
            view: &mut self.view,
            has_opened: &mut self.has_opened,
            context,
        }
    }

    pub(super) fn saving<'a, 'b>(&'a mut self, context: &'a mut Context<'b>) -> Saving<'a, 'b> {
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
        let only_looks = matches!(
            event,
            TabEvent::Pointer(_) | TabEvent::Camera(_) | TabEvent::Command(TabCommand::View(_))
        );
        if !only_looks {
            self.picking.give_up(context);
        }
        match event {
            TabEvent::Command(command) if self.is_enabled(command) => {
                self.command(command, context)
            }
            // A greyed command does nothing, and `take_turns` has already landed the cells.
            TabEvent::Command(_) | TabEvent::Land => {}
            TabEvent::Cancel => self.cancel_something(context),
            TabEvent::Pointer(Pointer::Down(press)) if let Some(task) = self.picking.task() => {
                // A piece in hand must first come to the place that was clicked.
                let (editing, view) = (&mut self.editing, &mut self.view);
                self.pointing
                    .update(Pointer::Moved(press.at), editing, view, context);
                self.work_on_ship(task, Some(self.view.camera().cell_at(press.at)), context);
            }
            TabEvent::Pointer(pointer) if self.checking.takes(pointer, self.view.camera()) => {}
            TabEvent::Pointer(Pointer::Down(press))
                if context.window.tools.tool == Tool::Label
                    && !(press.has_shift
                        || press.has_ctrl
                        || self.document().floating.is_some()) =>
            {
                self.ask_for_label(press.at, context);
            }
            TabEvent::Pointer(pointer) => {
                if self.finding.search().is_some() {
                    pointing::let_tool_through_selection(pointer, &mut self.editing, context);
                }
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
                context.start(FindPeriodJob {
                    cells: self.document().chosen(),
                    subject,
                });
            }
            TabEvent::SetRule(rule) if rule == *self.document().now().rule() => {}
            TabEvent::SetRule(rule) => self.editing.edit(Edit::SetRule(rule), context),
            TabEvent::Enclose(edges) => {
                let style = self.origin.style().clone();
                enclosing::enclose(edges, &style, &mut self.running(context));
                self.view.fit_everything(self.editing.document().now());
            }
            TabEvent::FindRule(name) => rules::find(name, self.origin.path(), context),
            TabEvent::SetAbout(about) => self.editing.change(|document| document.about = about),
            TabEvent::SetLabel(text) => self.labelling.write(&text, &mut self.editing),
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
            TabEvent::CompareInStep(other) => {
                self.checking = Checking::InStep(Box::new(InStep::with(*other)));
            }
            TabEvent::Grade(event) => self.grade_event(event, context),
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
            TabEvent::Solve(event) => self.solving.update(event, &mut self.editing, context),
            TabEvent::Debug(event) => {
                let (debugging, mut running, view) = self.debugging_parts(context);
                debugging.update(event, &mut running, view);
            }
            TabEvent::Answered(dialog, answer) => self.saving(context).answered(dialog, answer),
            TabEvent::WriteTo {
                request,
                path,
                may_replace,
            } => {
                self.saving(context).write_to(&request, path, may_replace);
            }
        }
    }

    fn ask_for_label(&mut self, at: [f64; 2], context: &mut Context<'_>) {
        self.playback.pause();
        self.labelling
            .aim(at, self.editing.document(), self.view.camera());
        context.ask(Dialog::Form(Form::Label));
    }

    fn grade_event(&mut self, event: GradeEvent, context: &mut Context<'_>) {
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

    fn command(&mut self, command: TabCommand, context: &mut Context<'_>) {
        match command {
            TabCommand::File(command) => self.saving(context).command(command),
            TabCommand::Edit(command) => self.edit_command(command, context),
            TabCommand::Selection(command) => self.selecting(context).command(command),
            TabCommand::Tool(tool) => context.window.tools.tool = tool,
            TabCommand::View(command) => {
                let hover = self.pointing.hover();
                self.view
                    .command(command, self.editing.document(), hover, context);
            }
            TabCommand::Rule(command) => rules::command(command, &mut self.editing, context),
            TabCommand::Run(command) => {
                if matches!(command, RunCommand::Reset | RunCommand::BackToLastEdit) {
                    self.view.begin_jump(self.editing.document().now());
                }
                self.running(context).command(command);
            }
            TabCommand::Analyse(AnalyseCommand::Vary) => {
                self.work_on_ship(ShipTask::Vary, self.closely_pointed_cell(), context);
            }
            TabCommand::Analyse(command) => {
                let pointed = self.closely_pointed_cell();
                self.varying.close(context);
                self.inspection
                    .analyse(command, self.editing.document(), pointed, context);
            }
            TabCommand::Find(command) => {
                if command != FindCommand::End {
                    self.playback.pause();
                }
                let pointed = self.pointed_cell();
                let (editing, view) = (&mut self.editing, &mut self.view);
                self.finding
                    .command(command, pointed, editing, view, context);
            }
            TabCommand::Debug(DebugCommand::Trace) => {
                self.work_on_ship(ShipTask::Trace, self.closely_pointed_cell(), context);
            }
            TabCommand::Debug(DebugCommand::Damage) => {
                self.playback.pause();
                self.debugging.find_first_damage(&self.editing, context);
            }
            TabCommand::Check(CheckCommand::Predict) if self.checking.prediction().is_none() => {
                self.playback.pause();
                self.checking
                    .predict(self.editing.document().now(), context);
            }
            TabCommand::Check(CheckCommand::Predict | CheckCommand::End) => {
                self.checking = Checking::Nothing
            }
            TabCommand::Check(CheckCommand::Grade) => self.checking.grade_prediction(),
            TabCommand::Confirm
                if self.checking.prediction().is_some() && self.document().floating.is_none() =>
            {
                self.checking.confirm(self.pointing.cursor());
            }
            TabCommand::Show(Form::Label) => {
                let camera = self.view.camera();
                let corner = self.pointed_cell().map(|cell| camera.position_of(&cell));
                let at = corner.map(|at| at.map(|pixels| pixels + camera.scale() / 2.0));
                self.ask_for_label(at.unwrap_or_default(), context);
            }
            TabCommand::Show(form) => context.ask(Dialog::Form(form)),
            TabCommand::Arrow { dx, dy, is_large } => {
                self.selecting(context)
                    .arrow(dx.into(), dy.into(), is_large);
            }
            TabCommand::Confirm if self.document().floating.is_some() => {
                self.editing.land(context);
            }
            TabCommand::Confirm if self.proposal().is_some() => {
                self.handle(TabEvent::Solve(SolveEvent::Accept), context);
            }
            TabCommand::Confirm if self.pointing.cursor().is_some() => {
                let (editing, view) = (&mut self.editing, &self.view);
                self.pointing.toggle_at_cursor(editing, view, context);
            }
            TabCommand::Confirm => self.running(context).command(RunCommand::PlayPause),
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
                context.start(CopyTextJob { seed, form });
            }
            EditCommand::Paste | EditCommand::PasteInPlace => {
                let is_in_place = command == EditCommand::PasteInPlace;
                self.pasting(context).paste_clipboard(is_in_place);
            }
            EditCommand::CopyPost => context.start(CopyPostJob {
                document: self.document().clone(),
                opening: opening::current(self.document(), &self.view, &self.playback),
            }),
            EditCommand::CarryOutPastes => {
                self.playback.pause();
                self.editing.edit(Edit::CarryOutPastes, context);
            }
            EditCommand::Snap => self.work_on_ship(ShipTask::Snap, None, context),
            EditCommand::Before => self.solve(Aim::Before(1), context),
            EditCommand::Stabilise => self.solve(Aim::Stable, context),
            EditCommand::Clear => {
                self.playback.pause();
                self.editing.clear(&self.origin);
            }
        }
    }

    /// Returns the pointed cell, unless cells are too small on screen for that to mean one object.
    fn closely_pointed_cell(&self) -> Option<Point> {
        self.pointed_cell()
            .filter(|_| self.view.camera().scale() >= 1.0)
    }

    fn work_on_ship(&mut self, task: ShipTask, pointed: Option<Point>, context: &mut Context<'_>) {
        self.playback.pause();
        self.picking.give_up(context);
        match task {
            ShipTask::Snap if self.is_piece_unplaced() => self.picking.ask(task, context),
            ShipTask::Snap => self.snapping.snap(&mut self.editing, context),
            ShipTask::Vary | ShipTask::Trace => {
                let document = self.editing.document_mut();
                match self.picking.ship_for(task, document, pointed, context) {
                    Some(cell) if task == ShipTask::Vary => {
                        self.varying.begin(document, cell, context)
                    }
                    Some(cell) => self.debugging.trace(cell, &self.editing, context),
                    None => {}
                }
            }
        }
    }

    fn solve(&mut self, aim: Aim, context: &mut Context<'_>) {
        self.playback.pause();
        self.solving.begin(aim, self.editing.document(), context);
    }

    fn cancel_something(&mut self, context: &mut Context<'_>) {
        self.pointing.end_stroke(&mut self.editing);
        if self.playback.is_running() {
            self.playback.pause();
        } else if self.document().floating.is_some() {
            self.editing.abandon_floating();
        } else if self.proposal().is_some() {
            self.solving.close(context);
        } else if self.document().selection.is_some() {
            self.editing.document_mut().selection = None;
        } else if self.finding.search().is_some() {
            self.finding.end();
        } else if self.debugging.diagnosis().is_some() {
            self.debugging.close(context);
        } else if self.checking.is_active() {
            self.checking = Checking::Nothing;
        } else if self.pointing.cursor().is_some() {
            self.pointing.set_cursor(None);
        } else {
            self.inspection.highlight(None);
            context.window.notices.dismiss_all();
        }
    }
}
