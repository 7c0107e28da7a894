//! A [`Tab`] is one document with its own undo, timeline, view and recovery.
//!
//! A tab is made of parts, each of which keeps its fields to itself. Most are grouped by subject in
//! `edit`, `time`, `files`, `building` and `classroom`. `routing` hands each event to a part, along
//! with just the other parts that it needs, once `access` lets the event have its turn. `answers`
//! does the same for the results of jobs, and `reconcile` then brings every part up to date.
//! `making` has the ways to make a tab, and `managing` has what the row of tabs asks of one.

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
mod making;
mod managing;
mod opening;
mod origin;
mod reconcile;
mod routing;
mod time;
mod view;

use std::collections::VecDeque;

use petri::{BigInt, Edges, Pattern, Point, Rect, Seed};

use super::shared::context::{Context, WindowState};
use super::{TabCommand, TabEvent, TabId};
use crate::document::Document;
use building::debugging::Debugging;
use building::lookahead::LookaheadState;
use building::picking::Picking;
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
use files::drawings::Drawings;
use files::exports::Exports;
use inspection::Inspection;
use lending::Lent;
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
    picking: Picking,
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
        let style = self.origin.style();
        (style.is_classroom() && !is_untyped).then(|| style.frame_round(self.document().now()))
    }

    /// Whether the tab has a classroom grid that can be given these edges from its start.
    pub fn can_be_enclosed(&self, edges: Option<Edges>) -> bool {
        classroom::enclosing::plan(self.document(), self.origin.style(), edges).is_some()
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

    fn context<'a>(&self, window: &'a mut WindowState) -> Context<'a> {
        Context {
            tab: self.id,
            window,
        }
    }
}
