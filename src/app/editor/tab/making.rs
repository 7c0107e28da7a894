//! The ways to make a [`Tab`]: blank, from a file or the library, from recovery, or as a copy.

use std::collections::VecDeque;

use petri::{Format, Point, Reading, Seed, Style};

use super::changes::ChangeTracker;
use super::files::autosave::Autosave;
use super::files::drawings::Drawings;
use super::origin::Origin;
use super::time::playback::Playback;
use super::time::trail::Trail;
use super::view::View;
use super::{Editing, Tab, opening};
use crate::app::editor::shared::context::WindowState;
use crate::app::editor::{TabCommand, TabEvent, TabId, ViewCommand};
use crate::app::jobs::Loaded;
use crate::app::simulation::Speed;
use crate::catalogue::BuiltIn;
use crate::document::{Document, Timeline};
use crate::storage::recovery::Work;

impl Tab {
    fn new(document: Document, origin: Origin, window: &mut WindowState) -> Self {
        let (mut view, mut playback) = (View::default(), Playback::default());
        opening::show(&document, &mut view, &mut playback);
        Self {
            id: TabId(window.out.next_number()),
            trail: Trail::new(document.now()),
            drawings: Drawings::of(&document),
            changes: ChangeTracker::of(&document, view.camera()),
            grading: Default::default(),
            editing: Editing::new(document),
            origin,
            view,
            playback,
            pointing: Default::default(),
            inspection: Default::default(),
            settling: Default::default(),
            lookahead: Default::default(),
            picking: Default::default(),
            snapping: Default::default(),
            solving: Default::default(),
            varying: Default::default(),
            debugging: Default::default(),
            checking: Default::default(),
            finding: Default::default(),
            labelling: Default::default(),
            text_frame: Default::default(),
            exports: Default::default(),
            autosave: Default::default(),
            file_notice: None,
            lent: Default::default(),
            deferred: VecDeque::new(),
            is_welcome: false,
            has_opened: false,
        }
    }

    fn of_seed(seed: Seed, origin: Origin, window: &mut WindowState) -> Self {
        let document = Document::new(Timeline::new(seed.snapshot), seed.about);
        Self::new(document, origin, window)
    }

    pub(in crate::app::editor) fn blank(window: &mut WindowState) -> Self {
        Self::unsaved(Seed::default(), window)
    }

    pub(in crate::app::editor) fn unsaved(seed: Seed, window: &mut WindowState) -> Self {
        let origin = Origin::in_style(seed.style.clone());
        Self::of_seed(seed, origin, window)
    }

    pub(in crate::app::editor) fn built_in(seed: Seed, window: &mut WindowState) -> Self {
        let origin = Origin::built_in(&seed);
        Self::of_seed(seed, origin, window)
    }

    /// Opens a showpiece with its caption, ready to play at a speed that suits it.
    pub(in crate::app::editor) fn showpiece(entry: &BuiltIn, window: &mut WindowState) -> Self {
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

    pub(in crate::app::editor) fn welcome(seed: Seed, window: &mut WindowState) -> Self {
        let bounds = seed.snapshot.pattern().bounds();
        let mut tab = Self::built_in(seed, window);
        // The view leaves room for the gliders to be seen leaving.
        let stage = bounds.map(|bounds| bounds.grown(8).translated(&Point::new(0, 9)));
        tab.view.frame(stage);
        tab.is_welcome = true;
        tab
    }

    /// Opens a built-in pattern, with `margin` cells in view around it.
    pub(in crate::app::editor) fn staged(
        seed: Seed,
        margin: u64,
        window: &mut WindowState,
    ) -> Self {
        let bounds = seed.snapshot.pattern().bounds();
        let mut tab = Self::built_in(seed, window);
        tab.view.frame(bounds.map(|bounds| bounds.grown(margin)));
        tab
    }

    /// Opens a find or a soup from a search. Neither has a file of its own, so the tab counts as
    /// unsaved work and comes back at the next launch.
    pub(in crate::app::editor) fn of_find(
        seed: Seed,
        margin: u64,
        window: &mut WindowState,
    ) -> Self {
        let mut tab = Self::staged(seed, margin, window);
        tab.origin.set_unsaved();
        tab
    }

    pub(in crate::app::editor) fn loaded(loaded: Loaded, window: &mut WindowState) -> Self {
        let origin = Origin::of(&loaded);
        Self::of_seed(loaded.reading.seed, origin, window)
    }

    pub(in crate::app::editor) fn recovered(
        work: Work,
        reading: Option<Reading>,
        window: &mut WindowState,
    ) -> Self {
        let document = Document::new(Timeline::resumed(work.facts, work.now), work.about);
        let origin = match work.typed_grid {
            Some(frame) => {
                Origin::in_style(Style::default().converted(Format::Grid).with_frame(frame))
            }
            None => Origin::recovered(work.source, reading),
        };
        let mut tab = Self::new(document, origin, window);
        if let Some(camera) = work.camera {
            tab.view.look_through(camera);
        }
        tab.autosave = Autosave::holding(tab.editing.document(), &tab.origin, tab.view.camera());
        tab
    }

    /// Makes a copy of this tab. The copy has no file, so saving it cannot replace the original's.
    pub(in crate::app::editor) fn duplicate(
        &self,
        mut document: Document,
        window: &mut WindowState,
    ) -> Self {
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
