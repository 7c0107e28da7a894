//! Vary tries the selected spaceship on other lanes and at other times, and lets the user choose an
//! outcome.

use std::sync::Arc;

use petri::internal::Variant;
use petri::{Point, Snapshot};

use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::edit::editing::Editing;
use crate::app::editor::{SidePanel, VaryEvent};
use crate::app::jobs::{JobKind, Reach, VariantGallery, VaryJob};
use crate::document::{Document, Facts, Selection, Timeline};

/// An outcome, and one of its variants, by their indices.
type Choice = (usize, usize);

#[derive(Default)]
pub struct Varying {
    reach: Reach,
    session: Option<VarySession>,
}

struct VarySession {
    /// The scene as it was when the ship was picked. `cell` is one live cell of that ship.
    scene: Snapshot,
    cell: Point,
    gallery: Option<Arc<VariantGallery>>,
    /// The document as it was found and after each choice. It may be run, and choices undone, but
    /// any other edit ends the session.
    versions: Vec<Version>,
}

struct Version {
    facts: Facts,
    /// This version's cells, at the generation in which the ship was picked.
    snapshot: Snapshot,
    choice: Option<Choice>,
}

impl VarySession {
    fn version(&self, timeline: &Timeline) -> Option<&Version> {
        self.versions
            .iter()
            .find(|version| version.facts.is_same(timeline.facts()))
    }

    fn remember(&mut self, timeline: &Timeline, choice: Option<Choice>) {
        let version = Version {
            facts: timeline.facts().clone(),
            snapshot: timeline.now().clone(),
            choice,
        };
        self.versions.insert(0, version);
    }
}

impl Varying {
    pub fn is_open(&self) -> bool {
        self.session.is_some()
    }

    pub fn reach(&self) -> Reach {
        self.reach
    }

    pub fn gallery(&self) -> Option<&Arc<VariantGallery>> {
        self.session.as_ref()?.gallery.as_ref()
    }

    /// Whether the generation on screen is the one in which the ship was picked.
    pub fn is_at_its_generation(&self, timeline: &Timeline) -> bool {
        let session = self.session.as_ref();
        session.is_some_and(|session| session.scene.generation() == timeline.now().generation())
    }

    /// Returns the index of the outcome that has been applied to the document, and its variant.
    pub fn applied(&self, timeline: &Timeline) -> Option<(usize, Variant)> {
        let (outcome, variant) = self.session.as_ref()?.version(timeline)?.choice?;
        Some((
            outcome,
            self.gallery()?.variations.outcomes[outcome].variants[variant],
        ))
    }

    /// Varies the ship that has a live cell at `cell`.
    pub fn begin(&mut self, document: &Document, cell: Point, context: &mut Context<'_>) {
        let now = document.now();
        let mut session = VarySession {
            scene: now.clone(),
            cell,
            gallery: None,
            versions: Vec::new(),
        };
        session.remember(&document.timeline, None);
        self.session = Some(session);
        context.window.settings.shows_outcomes = true;
        self.search(context);
        context.show_panel(SidePanel::Inspect);
    }

    fn search(&mut self, context: &mut Context<'_>) {
        if let Some(session) = &mut self.session {
            session.gallery = None;
            for version in &mut session.versions {
                version.choice = None;
            }
            context.start(VaryJob {
                scene: session.scene.clone(),
                cell: session.cell.clone(),
                reach: self.reach,
            });
        }
    }

    pub fn found(&mut self, gallery: Arc<VariantGallery>) {
        if let Some(session) = &mut self.session {
            session.gallery = Some(gallery);
        }
    }

    pub fn update(&mut self, event: VaryEvent, editing: &mut Editing, context: &mut Context<'_>) {
        match event {
            VaryEvent::Apply(outcome) => self.apply(outcome, editing),
            VaryEvent::SetReach(reach) => {
                self.reach = reach;
                self.search(context);
            }
            VaryEvent::Close => self.close(context),
        }
    }

    pub fn close(&mut self, context: &mut Context<'_>) {
        self.session = None;
        context.cancel(JobKind::VARYING);
    }

    fn apply(&mut self, index: usize, editing: &mut Editing) {
        let Some(session) = &mut self.session else {
            return;
        };
        let version = session.version(&editing.document().timeline);
        let (Some(version), Some(gallery)) = (version, &session.gallery) else {
            return;
        };
        let variations = &gallery.variations;
        let Some(outcome) = variations.outcomes.get(index) else {
            return;
        };
        let variant = match version.choice {
            Some((same, variant)) if same == index => (variant + 1) % outcome.variants.len(),
            // The first way to the present outcome is the ship as it already is.
            None if outcome.is_present() => 1 % outcome.variants.len(),
            _ => 0,
        };
        let ship = variations.ship_in(outcome.variants[variant]);
        let rest = session
            .scene
            .pattern()
            .without(&variations.ship.object.pattern);
        editing.change(|document| {
            document.timeline.show(version.snapshot.clone());
            document.set_cells(rest.union(&ship));
            let is_selected = document.selection.is_some();
            document.selection = ship.bounds().filter(|_| is_selected).map(|rect| Selection {
                rect,
                only: Some(ship.clone()),
            });
        });
        session.remember(&editing.document().timeline, Some((index, variant)));
    }

    /// Ends the session after any edit that is not one of its choices, or if its search failed or
    /// was cancelled.
    pub fn reconcile(&mut self, timeline: &Timeline, context: &mut Context<'_>) {
        let is_over = self.session.as_ref().is_some_and(|session| {
            let has_no_answer =
                session.gallery.is_none() && !context.is_busy_with(JobKind::VARYING);
            has_no_answer || session.version(timeline).is_none()
        });
        if is_over {
            self.close(context);
        }
    }
}
