//! [`Autosave`] keeps recovery in step with a tab's unsaved work.

use petri::internal::Camera;
use petri::{About, BigInt, Point};

use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::origin::Origin;
use crate::app::editor::{Effect, Unsaved};
use crate::document::{Document, Facts, Floating};
use crate::storage::source::Source;

/// Enough of a document to tell whether it has changed.
struct AutosavedVersion {
    facts: Facts,
    generation: BigInt,
    about: About,
    lifted: Option<(petri::Pattern, Point)>,
    source: Option<Source>,
}

fn lifted(document: &Document) -> Option<&Floating> {
    document.floating.as_ref().filter(|cells| cells.is_lifted())
}

impl AutosavedVersion {
    fn of(document: &Document, origin: &Origin) -> Self {
        Self {
            facts: document.timeline.facts().clone(),
            generation: document.now().generation().clone(),
            about: document.about.clone(),
            lifted: lifted(document).map(|cells| (cells.pattern.clone(), cells.offset.clone())),
            source: origin.source().cloned(),
        }
    }

    /// Whether this version still matches the document. While a run goes on, a new generation on
    /// screen is not worth a write of its own.
    fn is_current(&self, document: &Document, origin: &Origin, is_running: bool) -> bool {
        let is_lifted_alike = match (&self.lifted, lifted(document)) {
            (Some((pattern, offset)), Some(cells)) => {
                pattern.is_same(&cells.pattern) && *offset == cells.offset
            }
            (was, is) => was.is_none() && is.is_none(),
        };
        is_lifted_alike
            && self.facts.is_same(document.timeline.facts())
            && (is_running || self.generation == *document.now().generation())
            && self.about == document.about
            && self.source.as_ref() == origin.source()
    }
}

#[derive(Default)]
pub struct Autosave {
    /// The version that recovery was last given, or `None` if it holds nothing of this tab.
    kept: Option<AutosavedVersion>,
    /// The view that was stored with that version.
    camera: Camera,
    /// Whether a moved view should be written. That is worth a write of its own only as the program
    /// ends.
    is_view_due: bool,
}

impl Autosave {
    /// Makes the state for a document that recovery already holds.
    pub fn holding(document: &Document, origin: &Origin, camera: &Camera) -> Self {
        Self {
            kept: Some(AutosavedVersion::of(document, origin)),
            camera: camera.clone(),
            is_view_due: false,
        }
    }

    pub fn keep_view(&mut self) {
        self.is_view_due = true;
    }

    pub fn reconcile(
        &mut self,
        document: &Document,
        origin: &Origin,
        camera: &Camera,
        is_running: bool,
        context: &mut Context<'_>,
    ) {
        let is_unsaved = origin.lacks_something_of(document);
        let lacks_view = std::mem::take(&mut self.is_view_due) && self.camera != *camera;
        let needs_autosave = match &self.kept {
            Some(kept) => {
                !is_unsaved || lacks_view || !kept.is_current(document, origin, is_running)
            }
            None => is_unsaved,
        };
        if needs_autosave {
            self.kept = is_unsaved.then(|| AutosavedVersion::of(document, origin));
            self.camera = camera.clone();
            let unsaved = is_unsaved.then(|| {
                Unsaved::new(
                    document.clone(),
                    origin.source().cloned(),
                    camera.clone(),
                    origin.typed_grid(document),
                )
            });
            context
                .window
                .out
                .push(Effect::Autosave(context.tab, unsaved));
        }
    }
}
