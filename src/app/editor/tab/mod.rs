//! A [`Tab`] is one document with its own undo, timeline, view and recovery.
//!
//! A tab is made of parts, each of which keeps its fields to itself. Most are grouped by subject in
//! `edit`, `time`, `files`, `building` and `classroom`. `routing` hands each event to a part, along
//! with just the other parts that it needs, once `access` lets the event have its turn. `answers`
//! does the same for the results of jobs, and `reconcile` then brings every part up to date.

mod access;
mod answers;
mod availability;
mod building;
mod changes;
mod classroom;
mod edit;
mod files;
mod inspection;
mod lending;
mod opening;
mod origin;
mod reconcile;
mod routing;
mod time;
mod view;

use std::collections::VecDeque;
use std::path::Path;

use petri::{BigInt, Pattern, Point, Reading, Rect, Seed};

use super::shared::context::{Context, WindowState};
use super::{Pointer, TabCommand, TabEvent, TabId, ViewCommand};
use crate::app::jobs::{JobKind, Loaded, Sighting};
use crate::app::simulation::Speed;
use crate::catalogue::BuiltIn;
use crate::document::{Document, Timeline};
use crate::storage::recovery::Work;
use building::debugging::Debugging;
use building::lookahead::LookaheadState;
use building::snapping::Snapping;
use building::solving::Solving;
use building::varying::Varying;
use changes::ChangeTracker;
use classroom::grading::Grading;
use edit::editing::Editing;
use edit::finding::Finding;
use edit::labelling::Labelling;
use edit::pointing::Pointing;
use edit::selection;
use files::autosave::Autosave;
use files::disk_changes;
use files::drawings::Drawings;
use files::exports::Exports;
use inspection::Inspection;
use lending::{Lending, Lent};
use origin::Origin;
use time::playback::Playback;
use time::settling::Settling;
use time::trail::Trail;
use view::View;

pub use building::solving::{Proposal, SolveEvent};
pub use classroom::checking::{Checking, Comparing};
pub use classroom::prediction::Prediction;
pub use classroom::text_frame::TextFrame;
pub use edit::finding::CopySearch;
pub(super) use files::saving::describe_written;
pub use time::in_step::{InStep, OtherTab};

pub struct Tab {
    id: TabId,
    editing: Editing,
    origin: Origin,
    drawings: Drawings,
    playback: Playback,
    view: View,
    pointing: Pointing,
    trail: Trail,
    inspection: Inspection,
    settling: Settling,
    lookahead: LookaheadState,
    snapping: Snapping,
    solving: Solving,
    varying: Varying,
    debugging: Debugging,
    checking: Checking,
    finding: Finding,
    labelling: Labelling,
    grading: Grading,
    text_frame: TextFrame,
    exports: Exports,
    autosave: Autosave,
    changes: ChangeTracker,
    /// The notice which says that the file has changed on disk.
    file_notice: Option<u64>,
    lent: Lent,
    /// Input that waits for its turn, behind a slow job.
    deferred: VecDeque<TabEvent>,
    /// The tab shows the pattern of the first launch, which the user did not ask for.
    is_welcome: bool,
    /// A paste has just opened here, and has yet to be given its view.
    has_opened: bool,
}

/// These are the ways to make a tab.
impl Tab {
    fn new(document: Document, origin: Origin, window: &mut WindowState) -> Self {
        let (mut view, mut playback) = (View::default(), Playback::default());
        opening::show(&document, &mut view, &mut playback);
        Self {
            id: TabId(window.out.next_number()),
            trail: Trail::new(document.now()),
            drawings: Drawings::of(&document),
            changes: ChangeTracker::of(&document, view.camera()),
            grading: Grading::default(),
            editing: Editing::new(document),
            origin,
            view,
            playback,
            pointing: Pointing::default(),
            inspection: Inspection::default(),
            settling: Settling::default(),
            lookahead: LookaheadState::default(),
            snapping: Snapping::default(),
            solving: Solving::default(),
            varying: Varying::default(),
            debugging: Debugging::default(),
            checking: Checking::default(),
            finding: Finding::default(),
            labelling: Labelling::default(),
            text_frame: TextFrame::default(),
            exports: Exports::default(),
            autosave: Autosave::default(),
            file_notice: None,
            lent: Lent::default(),
            deferred: VecDeque::new(),
            is_welcome: false,
            has_opened: false,
        }
    }

    fn of_seed(seed: Seed, origin: Origin, window: &mut WindowState) -> Self {
        let document = Document::new(Timeline::new(seed.snapshot), seed.about);
        Self::new(document, origin, window)
    }

    pub(super) fn blank(window: &mut WindowState) -> Self {
        Self::unsaved(Seed::default(), window)
    }

    pub(super) fn unsaved(seed: Seed, window: &mut WindowState) -> Self {
        let origin = Origin::in_style(seed.style.clone());
        Self::of_seed(seed, origin, window)
    }

    pub(super) fn built_in(seed: Seed, window: &mut WindowState) -> Self {
        let origin = Origin::built_in(&seed);
        Self::of_seed(seed, origin, window)
    }

    /// Opens a showpiece with its caption, ready to play at a speed that suits it.
    pub(super) fn showpiece(entry: &BuiltIn, window: &mut WindowState) -> Self {
        /// At this rate, a Gosper gun goes through two periods in a second.
        const RATE: f64 = 60.0;
        let mut tab = Self::of_seed(entry.seed.clone(), Origin::showpiece(&entry.seed), window);
        tab.playback.set_speed(Speed::of_rate(RATE));
        if entry.claim() == "grows" {
            tab.update(
                TabEvent::Command(TabCommand::View(ViewCommand::Follow)),
                window,
            );
        }
        tab
    }

    pub(super) fn welcome(seed: Seed, window: &mut WindowState) -> Self {
        let bounds = seed.snapshot.pattern().bounds();
        let mut tab = Self::built_in(seed, window);
        // The view leaves room for the gliders to be seen leaving.
        let stage = bounds.map(|bounds| bounds.grown(8).translated(&Point::new(0, 9)));
        tab.view.frame(stage);
        tab.is_welcome = true;
        tab
    }

    /// Opens a built-in pattern, with `margin` cells in view around it.
    pub(super) fn staged(seed: Seed, margin: u64, window: &mut WindowState) -> Self {
        let bounds = seed.snapshot.pattern().bounds();
        let mut tab = Self::built_in(seed, window);
        tab.view.frame(bounds.map(|bounds| bounds.grown(margin)));
        tab
    }

    /// Opens a find or a soup from a search. Neither has a file of its own, so the tab counts as
    /// unsaved work and comes back at the next launch.
    pub(super) fn of_find(seed: Seed, margin: u64, window: &mut WindowState) -> Self {
        let mut tab = Self::staged(seed, margin, window);
        tab.origin.set_unsaved();
        tab
    }

    pub(super) fn loaded(loaded: Loaded, window: &mut WindowState) -> Self {
        let origin = Origin::of(&loaded);
        Self::of_seed(loaded.reading.seed, origin, window)
    }

    pub(super) fn recovered(
        work: Work,
        reading: Option<Reading>,
        window: &mut WindowState,
    ) -> Self {
        let document = Document::new(Timeline::resumed(work.facts, work.now), work.about);
        let mut tab = Self::new(document, Origin::recovered(work.source, reading), window);
        if let Some(camera) = work.camera {
            tab.view.look_through(camera);
        }
        tab.autosave = Autosave::holding(tab.editing.document(), &tab.origin, tab.view.camera());
        tab
    }

    /// Makes a copy of this tab. The copy has no file, so saving it cannot replace the original's.
    pub(super) fn duplicate(&self, mut document: Document, window: &mut WindowState) -> Self {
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

/// The panels read a tab through these methods.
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

    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    pub fn labelling(&self) -> &Labelling {
        &self.labelling
    }

    pub fn grading(&self) -> &Grading {
        &self.grading
    }

    pub fn text_frame(&self) -> &TextFrame {
        &self.text_frame
    }

    pub fn exports(&self) -> &Exports {
        &self.exports
    }

    /// Returns the generation on screen, in the style of the tab's file.
    pub fn shown_seed(&self) -> Seed {
        let mut seed = Seed::new(self.document().now().clone());
        seed.style = self.origin.style().clone();
        seed
    }

    /// Returns the board of a grid or a list, or else its frame as that has grown. A grid that has
    /// yet to be typed has no frame.
    pub fn classroom_frame(&self) -> Option<Rect> {
        let is_untyped = self.origin.is_blank() && self.document().is_empty();
        (self.origin.style().is_classroom() && !is_untyped).then(|| self.shown_seed().frame())
    }

    /// Returns the generations, up to `generation`, in which the user has edited the cells.
    pub fn edits_until(&self, generation: &BigInt) -> Vec<BigInt> {
        self.origin.edits_until(self.document(), generation)
    }

    pub fn lookahead(&self) -> &LookaheadState {
        &self.lookahead
    }

    pub fn snapping(&self) -> &Snapping {
        &self.snapping
    }

    pub fn proposal(&self) -> Option<&Proposal> {
        self.solving.proposal()
    }

    pub fn varying(&self) -> &Varying {
        &self.varying
    }

    pub fn debugging(&self) -> &Debugging {
        &self.debugging
    }

    /// Returns the patterns that were on screen before, latest first.
    pub fn earlier_patterns(&self) -> impl ExactSizeIterator<Item = &Pattern> {
        self.trail.earlier()
    }

    pub fn title(&self) -> String {
        self.origin.title(&self.document().about)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.origin.lacks_something_of(self.document())
    }

    /// Returns the cell of the keyboard's cursor, or else the cell under the pointer.
    pub fn pointed_cell(&self) -> Option<Point> {
        self.pointing.pointed_cell(self.view.camera())
    }

    /// Returns the box that a random fill covers, and a word for it.
    pub fn fill_region(&self) -> (Rect, &'static str) {
        selection::fill_region(self.document(), &self.view)
    }

    pub fn is_enabled(&self, command: TabCommand) -> bool {
        (!self.lent.is_lent() || lending::allows(command))
            && availability::is_met(
                command.facts().needs,
                &self.editing,
                &self.playback,
                &self.grading,
                self.labelling.post(),
            )
    }
}

/// The row of tabs manages a tab through these methods.
impl Tab {
    /// Whether another tab can take this tab's place without the user missing anything.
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
            && self.proposal().is_none()
            && self.finding.search().is_none()
            && self.debugging.diagnosis().is_none()
            && self.document().active_rect().is_none()
            && self.pointing.cursor().is_none()
    }

    /// Whether the user is in the middle of something here.
    pub(super) fn is_in_use(&self, window: &WindowState) -> bool {
        self.pointing.is_dragging()
            || self.lent.is_lent()
            || window.dialogs.is_any_about(self.id)
            || window.out.is_editing(self.id)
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
        self.drawings.file_was_replaced(path);
    }

    pub(super) fn take_sightings(&mut self, changes: &[[Sighting; 2]], window: &mut WindowState) {
        let context = &mut self.context(window);
        disk_changes::take(changes, &mut self.origin, &mut self.file_notice, context);
    }

    /// Returns about how much memory the tab holds.
    pub(super) fn bytes(&self) -> usize {
        self.editing.bytes()
    }

    /// Thins undo towards `budget` bytes. Like `thin_checkpoints`, it returns the bytes that are
    /// still held.
    pub(super) fn thin_history(&mut self, budget: usize) -> usize {
        self.editing.thin_history(budget)
    }

    pub(super) fn thin_checkpoints(&mut self, budget: usize) -> usize {
        let timeline = &mut self.editing.document_mut().timeline;
        timeline.thin(budget);
        timeline.checkpoint_bytes()
    }

    /// Frees all that a closed tab does not need in order to be reopened.
    pub(super) fn put_away(&mut self) {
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
        (*lookahead, *snapping, *solving, *varying, *debugging) = Default::default();
        finding.end();
        (*text_frame, *exports, *autosave) = Default::default();
    }

    pub(super) fn follow(&mut self, other: OtherTab) {
        self.checking.follow(other);
    }

    pub(super) fn pause(&mut self) {
        self.playback.pause();
    }

    /// Goes back to the pattern as it was last edited, which is what its file holds.
    pub(super) fn rewind(&mut self, window: &mut WindowState) {
        let edited = self.document().timeline.last_edit().clone();
        self.update(TabEvent::GoToGeneration(edited), window);
    }

    /// Lands floating cells and pauses, because the program is about to end. A run toward an export
    /// goes on.
    pub(super) fn wind_up(&mut self, window: &mut WindowState) {
        if self.exports.waiting().is_none() {
            self.playback.pause();
        }
        self.autosave.keep_view();
        self.context(window).cancel(JobKind::PASTING);
        self.update(TabEvent::Land, window);
    }

    /// Ends any drag and lands floating cells, so that a script can start. Returns false during a
    /// slow edit, and during a save, which may end by closing the tab.
    pub(super) fn come_to_rest(&mut self, window: &mut WindowState) -> bool {
        if !self.context(window).is_editing() {
            self.update(TabEvent::Pointer(Pointer::Up), window);
            self.update(TabEvent::Land, window);
        }
        let context = self.context(window);
        let may_close = [JobKind::SAVING, JobKind::REPLAYING, JobKind::CHECKING_FILES];
        !context.is_editing() && !may_close.into_iter().any(|kind| context.is_busy_with(kind))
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

    fn context<'a>(&self, window: &'a mut WindowState) -> Context<'a> {
        Context {
            tab: self.id,
            window,
        }
    }
}
