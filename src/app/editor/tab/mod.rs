//! One tab: a document with its own undo, timeline, view and recovery.
//!
//! This file only routes events to the tab's parts. Each part keeps its fields to itself, and is
//! handed just the others that it needs.

mod access;
mod autosave;
mod checking;
mod editing;
mod exports;
mod forecast;
mod inspection;
mod lending;
mod origin;
mod pasting;
mod playback;
mod pointing;
mod prediction;
mod preview;
mod rules;
mod saving;
mod selection;
mod snapping;
mod stroke;
mod text_frame;
mod trail;
mod varying;
mod view;

use std::collections::VecDeque;
use std::path::Path;

use petri::{BigInt, Pattern, Point, Reading, Rect, Seed};

use super::context::{Context, Window};
use super::{AnalyseCommand, CheckCommand, Effect};
use super::{
    Command, CopyAs, Dialog, EditCommand, Export, FileCommand, Form, Job, JobKind, Loaded, Outcome,
    RunCommand, SidePanel, StepSize, TabEvent, TabId, ViewCommand,
};
use crate::app::simulation::{Report, Speed, lookahead};
use crate::catalogue::BuiltIn;
use crate::document::{Document, Edit, Timeline};
use crate::storage::recovery::Work;
use access::Access;
use autosave::Autosave;
pub use autosave::Unsaved;
pub use checking::{Candidate, Checking, CompareJob, Compared, Comparing};
use editing::Editing;
pub use exports::ExportOrder;
use exports::Exports;
use forecast::Forecast;
use inspection::Inspection;
pub use inspection::{Counted, Details, births_and_deaths};
use lending::{Lending, Lent};
use origin::Origin;
use pasting::Pasting;
use playback::Playback;
use pointing::Pointing;
pub use prediction::Prediction;
use preview::Preview;
use saving::Saving;
pub(super) use saving::announce_written;
use selection::Selecting;
pub use snapping::Fits;
use snapping::Snapping;
pub use text_frame::TextFrame;
use trail::Trail;
use varying::Varying;
pub use varying::{Card, Gallery, Reach, VaryEvent};
use view::View;

pub struct Tab {
    id: TabId,
    editing: Editing,
    origin: Origin,
    playback: Playback,
    view: View,
    pointing: Pointing,
    trail: Trail,
    inspection: Inspection,
    forecast: Forecast,
    preview: Preview,
    snapping: Snapping,
    varying: Varying,
    checking: Checking,
    text_frame: TextFrame,
    exports: Exports,
    autosave: Autosave,
    lent: Lent,
    /// Input that waits for its turn, behind a slow job.
    deferred: VecDeque<TabEvent>,
    /// It is the pattern of the first launch, which nobody asked for.
    is_welcome: bool,
}

/// Making one.
impl Tab {
    fn new(document: Document, origin: Origin, window: &mut Window) -> Self {
        let mut view = View::default();
        view.fit_everything(document.now());
        Self {
            id: TabId(window.out.next_number()),
            trail: Trail::new(document.now()),
            editing: Editing::new(document),
            origin,
            view,
            playback: Playback::default(),
            pointing: Pointing::default(),
            inspection: Inspection::default(),
            forecast: Forecast::default(),
            preview: Preview::default(),
            snapping: Snapping::default(),
            varying: Varying::default(),
            checking: Checking::default(),
            text_frame: TextFrame::default(),
            exports: Exports::default(),
            autosave: Autosave::default(),
            lent: Lent::default(),
            deferred: VecDeque::new(),
            is_welcome: false,
        }
    }

    fn of_seed(seed: Seed, origin: Origin, window: &mut Window) -> Self {
        let document = Document::new(Timeline::new(seed.snapshot), seed.about);
        Self::new(document, origin, window)
    }

    pub(super) fn blank(window: &mut Window) -> Self {
        Self::unsaved(Seed::default(), window)
    }

    pub(super) fn unsaved(seed: Seed, window: &mut Window) -> Self {
        let origin = Origin::in_style(seed.style.clone());
        Self::of_seed(seed, origin, window)
    }

    pub(super) fn built_in(seed: Seed, window: &mut Window) -> Self {
        let origin = Origin::built_in(&seed);
        Self::of_seed(seed, origin, window)
    }

    /// With its caption, and ready to play at a speed that suits it.
    pub(super) fn showpiece(entry: &BuiltIn, window: &mut Window) -> Self {
        /// Two periods of a Gosper gun in a second.
        const RATE: f64 = 60.0;
        let mut tab = Self::of_seed(entry.seed.clone(), Origin::showpiece(&entry.seed), window);
        tab.playback.set_speed(Speed::at_least(RATE));
        if entry.claim() == "grows" {
            tab.update(
                TabEvent::Command(Command::View(ViewCommand::Follow)),
                window,
            );
        }
        tab
    }

    pub(super) fn welcome(seed: Seed, window: &mut Window) -> Self {
        let bounds = seed.snapshot.pattern().bounds();
        let mut tab = Self::built_in(seed, window);
        // Room for the gliders to be seen leaving.
        let stage = bounds.map(|bounds| bounds.grown(8).translated(&Point::new(0, 9)));
        tab.view.frame(stage);
        tab.is_welcome = true;
        tab
    }

    /// A built-in pattern, with so many cells in view around it.
    pub(super) fn staged(seed: Seed, margin: u64, window: &mut Window) -> Self {
        let bounds = seed.snapshot.pattern().bounds();
        let mut tab = Self::built_in(seed, window);
        tab.view.frame(bounds.map(|bounds| bounds.grown(margin)));
        tab
    }

    pub(super) fn loaded(loaded: Loaded, window: &mut Window) -> Self {
        let origin = Origin::of(&loaded);
        Self::of_seed(loaded.reading.seed, origin, window)
    }

    pub(super) fn recovered(work: Work, reading: Option<Reading>, window: &mut Window) -> Self {
        let document = Document::new(Timeline::resumed(work.facts, work.now), work.about);
        let mut tab = Self::new(document, Origin::recovered(work.source, reading), window);
        tab.autosave = Autosave::holding(tab.editing.document(), &tab.origin);
        tab
    }

    /// The copy has no file, so that saving it cannot replace the original's.
    pub(super) fn duplicate(&self, window: &mut Window) -> Self {
        let mut document = self.document().clone();
        if document.about.name.is_empty() && self.origin.path().is_some() {
            document.about.name = format!("{} copy", self.origin.stem(&document.about));
        }
        let mut tab = Self::new(
            document,
            Origin::in_style(self.origin.style().clone()),
            window,
        );
        tab.view = self.view.clone();
        tab
    }
}

/// What the panels read.
impl Tab {
    pub fn id(&self) -> TabId {
        self.id
    }

    pub fn document(&self) -> &Document {
        self.editing.document()
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn pointing(&self) -> &Pointing {
        &self.pointing
    }

    pub fn inspection(&self) -> &Inspection {
        &self.inspection
    }

    pub fn checking(&self) -> &Checking {
        &self.checking
    }

    pub fn text_frame(&self) -> &TextFrame {
        &self.text_frame
    }

    pub fn exports(&self) -> &Exports {
        &self.exports
    }

    /// The generation on screen, in its file's style.
    pub fn shown_seed(&self) -> Seed {
        let mut seed = Seed::new(self.document().now().clone());
        seed.style = self.origin.style().clone();
        seed
    }

    /// For a grid or a list, its board or its frame as it has grown.
    pub fn classroom_frame(&self) -> Option<Rect> {
        self.origin
            .style()
            .is_classroom()
            .then(|| self.shown_seed().frame())
    }

    /// The generations up to that one in which the cells are not only the file's and the rule's.
    pub fn edits_until(&self, generation: &BigInt) -> Vec<BigInt> {
        self.origin.edits_until(self.document(), generation)
    }

    pub fn preview(&self) -> &Preview {
        &self.preview
    }

    pub fn snapping(&self) -> &Snapping {
        &self.snapping
    }

    pub fn varying(&self) -> &Varying {
        &self.varying
    }

    /// What was on screen before, latest first.
    pub fn earlier_patterns(&self) -> impl ExactSizeIterator<Item = &Pattern> {
        self.trail.earlier()
    }

    pub fn title(&self) -> String {
        self.origin.title(&self.document().about)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.origin.lacks_something_of(self.document())
    }

    /// The cell under the pointer, or else the keyboard's cursor.
    pub fn pointed_cell(&self) -> Option<Point> {
        self.pointing.pointed_cell(self.view.camera())
    }

    /// What a random fill covers, and its name.
    pub fn fill_region(&self) -> (Rect, &'static str) {
        selection::fill_region(self.document(), &self.view)
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        use {EditCommand as E, FileCommand as F, RunCommand as R};
        let (document, timeline) = (self.document(), &self.document().timeline);
        let has_cells = !document.now().pattern().is_empty() || document.floating.is_some();
        let has_a_past = timeline.is_past_seed() || timeline.has_later_edits();
        match command {
            _ if self.lent.is_lent() && !lending::allows(command) => false,
            Command::File(F::Export(Export::Populations)) => timeline.samples().len() > 1,
            Command::Edit(E::Undo) => self.editing.can_undo() || document.floating.is_some(),
            Command::Rule(command) => rules::is_enabled(command, document.now().rule()),
            Command::Edit(E::Redo) => self.editing.can_redo(),
            Command::Edit(
                E::Cut
                | E::Delete
                | E::ClearOutside
                | E::Invert
                | E::Turn(_)
                | E::AdvanceSelection
                | E::RewindSelection
                | E::Snap
                | E::AdvanceOutside
                | E::ShrinkSelection,
            )
            | Command::View(ViewCommand::FitSelection) => document.active_rect().is_some(),
            Command::Edit(E::Copy | E::SelectAll)
            | Command::Analyse(_)
            | Command::Edit(E::CopyAs(_))
            | Command::Show(Form::Gif)
            | Command::Show(Form::Stamp | Form::Shift)
            | Command::File(F::Export(Export::Gif)) => has_cells,
            Command::Edit(E::Clear) => has_cells || has_a_past,
            Command::Run(R::StepBack) => {
                timeline.is_past_seed()
                    || self.playback.target().is_some()
                    || (has_cells && !timeline.has_later_edits())
            }
            Command::Run(R::MakeSeed) => timeline.is_past_seed(),
            Command::Run(R::Reset) => has_a_past || self.playback.is_running(),
            Command::Run(R::BackToLastEdit) => document.now().generation() != timeline.last_edit(),
            _ => true,
        }
    }
}

/// What the row of tabs needs.
impl Tab {
    /// Whether it can give its place to another tab without anything being missed.
    pub(super) fn is_untouched(&self) -> bool {
        let document = self.document();
        let is_blank = document.is_empty() && self.origin.path().is_none();
        let is_unseen_welcome = self.is_welcome
            && document.floating.is_none()
            && document.timeline.samples().len() == 1;
        (is_blank || is_unseen_welcome) && !self.has_unsaved_work() && !self.editing.has_history()
    }

    /// Whether Esc would find nothing to give up.
    pub(super) fn is_at_rest(&self) -> bool {
        !self.playback.is_running()
            && !self.checking.is_active()
            && self.document().active_rect().is_none()
            && self.pointing.cursor().is_none()
    }

    /// Whether the user is in the middle of something here.
    pub(super) fn is_in_use(&self, window: &Window) -> bool {
        let is_busy = |kind| window.out.is_busy_with(Some(self.id), kind);
        self.pointing.is_dragging()
            || self.lent.is_lent()
            || window.dialogs.is_any_about(self.id)
            || [JobKind::Editing, JobKind::Pasting]
                .into_iter()
                .any(is_busy)
    }

    pub(super) fn is_unedited_reading_of(&self, loaded: &Loaded) -> bool {
        self.origin.has_the_source_of(loaded)
            && self.origin.is_as_read(self.document())
            && self.document().floating.is_none()
    }

    pub(super) fn take_view_size_from(&mut self, other: &Tab) {
        self.view.resize(other.view.size());
    }

    pub(super) fn file_was_replaced(&mut self, path: &Path) {
        self.origin.file_was_replaced(path);
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        self.editing.bytes()
    }

    /// Each returns the bytes that are still held.
    pub(super) fn thin_history(&mut self, budget: usize) -> usize {
        self.editing.thin_history(budget)
    }

    pub(super) fn thin_checkpoints(&mut self, budget: usize) -> usize {
        let timeline = &mut self.editing.document_mut().timeline;
        timeline.thin(budget);
        timeline.checkpoint_bytes()
    }

    /// For a tab that has closed: it keeps only what reopening it needs.
    pub(super) fn put_away(&mut self) {
        self.thin_checkpoints(0);
        self.playback = Playback::default();
        self.pointing = Pointing::default();
        self.trail = Trail::new(self.document().now());
        self.inspection = Inspection::default();
        self.forecast = Forecast::default();
        self.preview = Preview::default();
        self.snapping = Snapping::default();
        self.varying = Varying::default();
        self.checking = Checking::default();
        self.autosave = Autosave::default();
        self.text_frame = TextFrame::default();
        self.deferred.clear();
    }

    pub(super) fn pause(&mut self) {
        self.playback.pause();
    }

    pub(super) fn rewind(&mut self, window: &mut Window) {
        let seed = self.document().timeline.seed().generation().clone();
        self.update(TabEvent::GoToGeneration(seed), window);
    }

    /// Puts everything down, before the program ends.
    pub(super) fn wind_up(&mut self, window: &mut Window) {
        self.playback.pause();
        self.context(window).cancel(JobKind::Pasting);
        self.update(TabEvent::Land, window);
    }

    /// Puts everything down, for a script. Returns whether no slow edit is under way.
    pub(super) fn come_to_rest(&mut self, window: &mut Window) -> bool {
        if !self.context(window).is_editing() {
            self.update(TabEvent::Pointer(super::Pointer::Up), window);
            self.update(TabEvent::Land, window);
        }
        !self.context(window).is_editing()
    }

    pub(super) fn lending(&mut self) -> Lending<'_> {
        Lending {
            lent: &mut self.lent,
            editing: &mut self.editing,
            origin: &mut self.origin,
            view: &mut self.view,
            playback: &mut self.playback,
        }
    }

    pub(super) fn drop_deferred(&mut self) {
        self.deferred.clear();
    }

    pub(super) fn animate(&mut self, seconds: f64) {
        self.view.animate_zoom(seconds);
    }
}

/// Events.
impl Tab {
    fn context<'a>(&self, window: &'a mut Window) -> Context<'a> {
        Context {
            tab: self.id,
            window,
        }
    }

    pub(super) fn update(&mut self, event: TabEvent, window: &mut Window) {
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
            if commits && self.document().floating.is_some() {
                // The event's turn comes again once the cells are down.
                if !self.editing.land(context) {
                    self.deferred.clear();
                }
            } else if let Some(event) = self.deferred.pop_front() {
                self.handle(event, context);
            }
        }
    }

    fn selecting<'a, 'b>(&'a mut self, context: &'a mut Context<'b>) -> Selecting<'a, 'b> {
        Selecting {
            editing: &mut self.editing,
            pointing: &mut self.pointing,
            view: &mut self.view,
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
            TabEvent::GoToGeneration(generation) => self.go_to(generation, context),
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
                self.view.bring_into_view(&frame);
                self.text_frame
                    .retyped(self.editing.document().now(), frame);
            }
            TabEvent::CompareWith(candidate) => self.checking.compare_with(candidate),
            TabEvent::ExportAt(order) => {
                self.playback.pause();
                if order.generation != *self.document().now().generation() {
                    self.go_to(order.generation.clone(), context);
                }
                self.exports.order(order);
            }
            TabEvent::HideReading => self.origin.hide_reading(),
            TabEvent::Highlight(line) => {
                if let Some((generation, bounds)) = self.inspection.highlight(line) {
                    self.go_to(generation, context);
                    self.view.bring_into_view(&bounds);
                }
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

    fn command(&mut self, command: Command, context: &mut Context<'_>) {
        match command {
            Command::File(command) => self.saving(context).command(command),
            Command::Edit(command) => self.edit_command(command, context),
            Command::Tool(tool) => context.window.tools.tool = tool,
            Command::View(command) => {
                let hover = self.pointing.hover();
                self.view.command(command, self.editing.document(), hover);
            }
            Command::Rule(command) => rules::command(command, &mut self.editing, context),
            Command::Run(command) => self.run_command(command, context),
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
            Command::Check(CheckCommand::Mark) => self.checking.mark_prediction(),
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
            Command::Confirm => self.run_command(RunCommand::PlayPause, context),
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
            EditCommand::Undo | EditCommand::Redo => {
                let shown = self.document().now().generation();
                let generation = self.playback.target().unwrap_or(shown).clone();
                let restored = if command == EditCommand::Undo {
                    self.editing.undo(generation)
                } else {
                    self.editing.redo(generation)
                };
                if let Some(generation) = restored {
                    let timeline = &mut self.editing.document_mut().timeline;
                    self.playback.go_to(generation, timeline, context);
                }
            }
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
                self.editing.clear();
            }
            _ => self.selecting(context).command(command),
        }
    }

    fn run_command(&mut self, command: RunCommand, context: &mut Context<'_>) {
        let stop = self.playback.speed().stop();
        match command {
            RunCommand::PlayPause if self.playback.is_running() => self.playback.pause(),
            RunCommand::PlayPause => {
                self.editing.document_mut().selection = None;
                self.playback.play();
            }
            RunCommand::StepBack
                if !self.document().timeline.is_past_seed() && self.playback.target().is_none() =>
            {
                self.playback.pause();
                self.editing
                    .edit(Edit::RewindSeed(self.playback.step().clone()), context);
            }
            RunCommand::Step | RunCommand::StepBack => {
                let document = self.editing.document_mut();
                document.selection = None;
                let steps = if command == RunCommand::Step { 1 } else { -1 };
                self.playback
                    .take_steps(steps, &mut document.timeline, context);
            }
            RunCommand::Faster => self.playback.set_speed(Speed::at_stop(stop + 1)),
            RunCommand::Slower => self
                .playback
                .set_speed(Speed::at_stop(stop.saturating_sub(1))),
            RunCommand::Reset => {
                self.playback.pause();
                self.editing.reset(context);
            }
            RunCommand::BackToLastEdit => {
                self.go_to(self.document().timeline.last_edit().clone(), context);
            }
            RunCommand::MakeSeed => {
                self.playback.pause();
                self.editing.make_seed();
            }
        }
    }

    /// A selection is left behind: at another generation it would hold other cells.
    fn go_to(&mut self, generation: BigInt, context: &mut Context<'_>) {
        let document = self.editing.document_mut();
        document.selection = None;
        self.playback
            .go_to(generation, &mut document.timeline, context);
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

    pub(super) fn take_report(&mut self, report: Report, window: &mut Window) {
        let context = &mut self.context(window);
        let timeline = &mut self.editing.document_mut().timeline;
        self.playback.take_report(report, timeline, context);
        self.take_turns(context);
    }

    pub(super) fn take_outlook(&mut self, answer: lookahead::Answer) {
        self.preview.take(answer);
    }

    pub(super) fn finish(&mut self, kind: JobKind, outcome: Outcome, window: &mut Window) {
        let context = &mut self.context(window);
        match outcome {
            Outcome::Loaded(loaded, placing) => self.pasting(context).take(loaded, placing),
            Outcome::OwnClipboard(placing) => self.pasting(context).take_own(placing),
            Outcome::Written(writing, fingerprint, losses) => {
                self.saving(context).written(writing, fingerprint, &losses);
            }
            Outcome::AlreadySaved(writing) => self.saving(context).was_already_saved(&writing),
            Outcome::InTheWay(writing) => self.saving(context).ask_before_replacing(writing),
            Outcome::Edited(edited) => self.editing.accept(*edited, context),
            Outcome::Identified(identity, name, details) => {
                self.inspection.identified(identity, name, details, context);
            }
            Outcome::Varied(gallery) => self.varying.found(gallery),
            Outcome::Snapped(fits) => self.snapping.found(fits, self.editing.document_mut()),
            Outcome::Traced(tracks) => self.preview.take_tracks(tracks),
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
            Outcome::Forecast(census) => {
                let timeline = &self.editing.document().timeline;
                self.forecast.foreseen(&census, timeline, context);
            }
            Outcome::Failed(message, actions) => {
                match kind {
                    // What waits was meant for the cells as that job would have left them.
                    JobKind::Editing | JobKind::Pasting => self.deferred.clear(),
                    JobKind::Forecast => self.forecast.give_up(),
                    _ => {}
                }
                match kind {
                    // It must not be missed, whichever tab is visible.
                    JobKind::Saving | JobKind::Exporting if actions.is_empty() => {
                        context.window.notices.warn(message)
                    }
                    _ => context.warn_with(message, actions),
                }
            }
            // The rest are the window's.
            _ => {}
        }
        self.take_turns(context);
    }

    /// Brings the run, the findings, the view and the autosave into line with the document.
    pub(super) fn reconcile(&mut self, is_visible: bool, window: &mut Window) {
        let context = &mut self.context(window);
        self.pointing
            .reconcile(is_visible, &mut self.editing, context);
        self.lent
            .reconcile(self.editing.document(), &mut self.origin);
        let is_held = self.pointing.is_drawing() || context.is_editing() || self.lent.is_lent();
        if let Some(before) = self
            .trail
            .keep_up(&self.editing.document().timeline, is_visible)
        {
            self.editing.moved_on_from(&before);
            self.view.keep_up(&before, self.editing.document().now());
        }
        if self.editing.holds_cells_of_this_generation() {
            self.playback.stop_playing();
        }
        let is_playing = is_visible && !is_held && self.playback.is_playing();
        let timeline = &mut self.editing.document_mut().timeline;
        if let Some(settled_at) = self.forecast.reconcile(timeline, is_playing, context) {
            self.playback.go_to(settled_at, timeline, context);
        }
        let until = self.forecast.planned_pause(timeline, context);
        self.playback
            .reconcile(timeline, is_visible, is_held, until, context);

        let now = self.editing.document().now();
        let is_projected = context.window.layout.is_projecting();
        self.view
            .set_projected(is_projected, now.rule().board().is_some());
        if context.is_panel_shown(SidePanel::Text) && is_visible {
            self.text_frame.keep_up(now, self.classroom_frame());
        } else {
            self.text_frame = TextFrame::default();
        }
        let shown = self.document().now().generation().clone();
        if let Some(order) = self.exports.due(&shown, self.playback.is_running()) {
            self.saving(context).export(&order);
        }
        let is_changing = is_held || self.playback.is_running();
        self.checking
            .reconcile(self.editing.document(), &self.origin, is_changing, context);

        let document = self.editing.document();
        let is_running = is_visible && self.playback.is_running();
        let is_watched = is_visible && !is_held;
        self.inspection
            .reconcile(&document.timeline, is_watched, is_running, context);
        self.preview.reconcile(document, is_visible, context);
        self.varying.reconcile(&document.timeline, context);
        let own = self.lent.document().unwrap_or(document);
        self.autosave
            .reconcile(own, &self.origin, is_running, context);
    }
}
