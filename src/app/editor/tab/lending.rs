//! Lends one tab's document to a script, and then keeps the result or takes the document back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use petri::{About, Pattern};

use super::edit::editing::Editing;
use super::origin::Origin;
use super::time::playback::Playback;
use super::view::View;
use crate::app::editor::commands::conditions::Access;
use crate::app::editor::{CameraMove, Pointer, TabCommand, TabEvent, Tool};
use crate::document::{Document, Facts, Patch, Selection, Timeline, is_same};
use crate::script::{Content, Layer, LayerId, Step};

#[derive(Default)]
pub struct Lent {
    /// The document and the view as they were, while a script has them.
    before: Option<(Document, View)>,
    /// The origin that was set aside when a script put another pattern in the tab, so that saving
    /// cannot replace the old file. Undo gives the file back.
    parted: Option<PartedOrigin>,
    result: Option<ScriptResult>,
}

/// A document as a script left it. It holds no work of the user's that could be lost, so running
/// the same script again may replace it.
struct ScriptResult {
    script: PathBuf,
    facts: Facts,
    about: About,
}

impl ScriptResult {
    fn is_all_of(&self, document: &Document) -> bool {
        self.facts.is_same(document.timeline.facts()) && self.about == document.about
    }
}

/// Unsaved work that a script has written over, which only undo would still have.
pub struct Overwritten {
    pub document: Document,
    view: View,
}

struct PartedOrigin {
    /// The origin that is not in use. It comes back when the document's facts are `its_facts`.
    origin: Origin,
    its_facts: Facts,
    /// The facts that go with the origin that is in use.
    other_facts: Facts,
}

impl Lent {
    /// Returns the user's own document, while the tab shows a script's document.
    pub fn document(&self) -> Option<&Document> {
        self.before.as_ref().map(|(document, _)| document)
    }

    pub fn is_lent(&self) -> bool {
        self.before.is_some()
    }

    pub fn reconcile(&mut self, document: &Document, origin: &mut Origin) {
        if self.before.is_none() {
            self.result.take_if(|result| !result.is_all_of(document));
        }
        if let Some(parted) = &mut self.parted
            && self.before.is_none()
            && parted.its_facts.is_same(document.timeline.facts())
        {
            std::mem::swap(origin, &mut parted.origin);
            std::mem::swap(&mut parted.its_facts, &mut parted.other_facts);
        }
    }
}

/// Whether a command is allowed while a script has the document.
pub fn allows(command: TabCommand) -> bool {
    matches!(command, TabCommand::Tool(_)) || command.facts().access == Access::Free
}

/// Whether an event that usually waits for the document can do without it.
pub fn only_looks(event: &TabEvent, tool: Tool) -> bool {
    match event {
        TabEvent::Pointer(Pointer::Down(press)) => {
            tool == Tool::Pan && !press.has_shift && !press.has_ctrl
        }
        TabEvent::Pointer(_) | TabEvent::Command(TabCommand::Tool(_)) => true,
        _ => false,
    }
}

pub struct Lending<'a> {
    pub(super) lent: &'a mut Lent,
    pub(super) editing: &'a mut Editing,
    pub(super) origin: &'a mut Origin,
    pub(super) view: &'a mut View,
    pub(super) playback: &'a mut Playback,
}

impl Lending<'_> {
    pub fn begin(self, id: LayerId, name: String) -> Layer {
        let document = self.editing.document();
        self.playback.pause();
        self.lent.before = Some((document.clone(), self.view.clone()));
        let mut content = Content::new(&document.timeline, document.about.clone());
        content.selection = document.active_rect();
        content.step = Step::of(self.playback.step());
        content.path = self.origin.path().map(Path::to_owned);
        let mut layer = Layer::new(id, name, content);
        layer.view.camera = self.view.camera().clone();
        layer
    }

    /// Shows a layer that the script has published. `earlier` is the layer as it was last shown.
    pub fn show(self, layer: &Layer, earlier: Option<&Layer>) {
        let Some(before) = self.lent.document() else {
            return;
        };
        let (content, document) = (&layer.content, self.editing.document_mut());
        let is_as_before = is_same(content.now(), before.now());
        if is_as_before {
            document.timeline = before.timeline.clone();
        } else if !is_same(content.now(), document.now()) {
            // Building the true timeline may take a walk of the whole pattern, so that is left
            // until the script ends.
            document.timeline = Timeline::new(content.now().clone());
        }
        document.selection = if is_as_before && content.selection == before.active_rect() {
            before.selection.clone()
        } else {
            content.selection.clone().map(Selection::of)
        };
        document.about = content.about.clone();
        let has_no_file = content.is_replaced || self.origin.path().is_none();
        if has_no_file
            && document.about.name.is_empty()
            && !document.is_empty()
            && !layer.name.eq_ignore_ascii_case("untitled")
        {
            document.about.name = petri::internal::sanitize(&layer.name);
        }
        if earlier.is_none_or(|earlier| earlier.view.moves != layer.view.moves) {
            match &layer.view.fitted {
                Some(rect) => self.view.frame(Some(rect.clone())),
                None => self.view.look_through(layer.view.camera.clone()),
            }
        }
    }

    /// Ends the loan, and makes what is shown one undo step. `given` is the layer as the script
    /// found it. `maker` is the script, unless the user has had a hand in its result. Returns any
    /// unsaved work that the script has written over.
    pub fn keep(
        self,
        maker: Option<&Path>,
        layer: &Layer,
        given: Option<&Layer>,
    ) -> Option<Overwritten> {
        let (before, view) = self.lent.before.take()?;
        let document = self.editing.document_mut();
        if !is_same(document.now(), before.now()) {
            document.timeline = layer.content.timeline();
        }
        let facts = document.timeline.facts();
        let result = self.lent.result.take();
        let is_scripts_own = result.is_some_and(|result| Some(&*result.script) == maker);
        let is_at_stake = !is_scripts_own && self.origin.lacks_something_of(&before);
        let overwritten = (is_at_stake && !holds_all_of(document, &before)).then(|| Overwritten {
            document: before.clone(),
            view,
        });
        if !is_at_stake || overwritten.is_some() {
            self.lent.result = maker.map(|script| ScriptResult {
                script: script.to_owned(),
                facts: facts.clone(),
                about: document.about.clone(),
            });
        }
        if layer.content.is_replaced
            && self.origin.source().is_some()
            && !facts.is_same(before.timeline.facts())
        {
            self.lent.parted = Some(PartedOrigin {
                origin: std::mem::take(self.origin),
                its_facts: before.timeline.facts().clone(),
                other_facts: facts.clone(),
            });
        }
        self.editing.record(before);
        let step = layer.content.step.generations();
        let is_new = given.is_none_or(|given| given.content.step.generations() != step);
        if is_new && step <= petri::last_generation() {
            self.playback.set_step(step);
        }
        overwritten
    }

    /// Makes this tab show the overwritten work, with the view that it had before the script ran.
    pub fn take_in(self, work: Overwritten) {
        self.lent.before = Some((work.document, work.view));
        self.take_back();
    }

    pub fn take_back(self) {
        if let Some((document, view)) = self.lent.before.take() {
            let size = self.view.size();
            *self.editing.document_mut() = document;
            *self.view = view;
            self.view.move_camera(CameraMove::Crop(size));
        }
    }
}

/// Whether every cell that was drawn in `before` is still in its place and generation, under the
/// same rule and with the same notes. That is so after a script that only adds cells, or runs them.
fn holds_all_of(after: &Document, before: &Document) -> bool {
    let covers =
        |new: &Pattern, old: &Pattern| new.is_same(old) || old.changes_from(new).is_empty();
    let (new, old) = (after.timeline.facts(), before.timeline.facts());
    let is_held = |old: &Patch| {
        let at = new
            .patches
            .binary_search_by(|new| new.generation.cmp(&old.generation));
        at.is_ok_and(|at| {
            let new = &new.patches[at];
            new.rule == old.rule && covers(&new.added, &old.added)
        })
    };
    // An edit after a run replaces every cell, and leaves the drawing only behind it in time.
    let is_drawing_buried = new.patches.last().is_some_and(|edit| {
        let is_scripts = old
            .patches
            .last()
            .is_none_or(|last| !Arc::ptr_eq(last, edit));
        let shown = before.now();
        is_scripts
            && !(edit.generation == *shown.generation() && covers(&edit.added, shown.pattern()))
    });
    !is_drawing_buried
        && after.about.author == before.about.author
        && after.about.comments == before.about.comments
        && new.seed.rule() == old.seed.rule()
        && covers(new.seed.pattern(), old.seed.pattern())
        && old.patches.iter().all(|patch| is_held(patch))
}
