//! [`Finding`] keeps the copies of a part up to date, steps through them, and does to all of them
//! what the user has done to one.

use petri::internal::{Copies, FindError};
use petri::{Point, Rect, Snapshot};

use super::editing::Editing;
use crate::app::editor::FindCommand;
use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::view::View;
use crate::app::jobs::{FindCopiesJob, FoundCopies, JobKind, Replacement};
use crate::document::{Document, Edit, Selection, is_same};

/// At fewer pixels to a cell than this, going to a copy zooms in on it.
const SMALLEST_SCALE: f64 = 2.0;
/// The cells that are then shown around the copy.
const MARGIN: u64 = 24;

/// The search that is open, if there is one.
#[derive(Default)]
pub struct Finding(Option<CopySearch>);

pub struct CopySearch {
    part: Snapshot,
    /// The latest answer. `is_current` says whether it is for the cells on screen.
    found: Option<FoundCopies>,
    is_current: bool,
    asked_about: Option<Snapshot>,
    /// The box of the copy that the user is at, which finds that copy again in a new answer.
    place: Rect,
    current: Option<usize>,
}

impl CopySearch {
    /// Returns the copies, unless they were found in another generation than that of `now`.
    pub fn copies(&self, now: &Snapshot) -> Option<&Copies> {
        let copies = self.found.as_ref().map(|found| &*found.copies);
        copies.filter(|copies| copies.scene().generation() == now.generation())
    }

    /// Returns the index of the copy that the user is at.
    pub fn current(&self) -> Option<usize> {
        self.current
    }

    /// If one copy has been edited and there are others, returns what the same would do to them.
    pub fn replacement(&self) -> Option<&Result<Replacement, FindError>> {
        let found = self.found.as_ref().filter(|_| self.is_current)?;
        let (_, replacement) = found.edited.as_ref()?;
        (found.copies.list().len() > 1).then_some(replacement)
    }

    fn go_to_next(&mut self, is_forward: bool, document: &mut Document, view: &mut View) {
        let Some(copies) = self.copies(document.now()) else {
            return;
        };
        let count = copies.list().len();
        let next = match (self.current, is_forward) {
            _ if count == 0 => return,
            (Some(at), true) => (at + 1) % count,
            (None, true) => 0,
            (at, false) => (at.unwrap_or(0) + count - 1) % count,
        };
        let copy = &copies.list()[next];
        let rect = copy.bounds.clone();
        document.selection = Some(Selection {
            rect: rect.clone(),
            only: Some(copies.cells_of(copy)),
        });
        if view.camera().scale() < SMALLEST_SCALE {
            view.frame(Some(rect.grown(MARGIN)));
        } else {
            view.centre_on(&rect);
        }
        (self.current, self.place) = (Some(next), rect);
    }
}

impl Finding {
    pub fn search(&self) -> Option<&CopySearch> {
        self.0.as_ref()
    }

    pub fn end(&mut self) {
        self.0 = None;
    }

    pub fn command(
        &mut self,
        command: FindCommand,
        pointed: Option<Point>,
        editing: &mut Editing,
        view: &mut View,
        context: &mut Context<'_>,
    ) {
        match (command, &mut self.0) {
            (FindCommand::Begin, _) => self.begin(editing.document(), pointed, context),
            (FindCommand::End, _) => self.end(),
            (_, None) => context.inform("Select a part and find its copies first."),
            (FindCommand::Next | FindCommand::Previous, Some(search)) => {
                search.go_to_next(command == FindCommand::Next, editing.document_mut(), view);
            }
            (FindCommand::EditAll, Some(search)) => {
                let (Some(Ok(replacement)), Some(copies)) = (
                    search.replacement(),
                    search.copies(editing.document().now()),
                ) else {
                    return context.inform("Edit one copy first, and wait for the preview.");
                };
                let edit = Edit::ReplaceCopies(replacement.cells.clone(), copies.list().len());
                editing.edit(edit, context);
                self.end();
            }
        }
    }

    /// Starts to look for the selected cells, or else for the object at `pointed`.
    fn begin(&mut self, document: &Document, pointed: Option<Point>, context: &mut Context<'_>) {
        let now = document.now();
        let part = match document.selection {
            Some(_) => Some(document.chosen()),
            None => (pointed.and_then(|cell| now.object_at(&cell)))
                .map(|object| now.with_pattern(object)),
        };
        let Some((place, part)) = part.and_then(|part| Some((part.live_cells().bounds()?, part)))
        else {
            return context.inform("Select the live cells of a part, to find its copies.");
        };
        self.0 = Some(CopySearch {
            part,
            found: None,
            is_current: false,
            asked_about: None,
            place,
            current: None,
        });
    }

    pub fn take(&mut self, found: FoundCopies) {
        let Some(search) = &mut self.0 else {
            return;
        };
        let list = found.copies.list();
        let boxes = || list.iter().map(|copy| &copy.bounds);
        // A part that was selected with its glider has a larger box than its copy has.
        let is_within = |rect: &Rect| {
            search.place.contains(rect.top_left()) && search.place.contains(rect.bottom_right())
        };
        search.current = (found.edited.as_ref().map(|(copy, _)| *copy))
            .or_else(|| boxes().position(|rect| *rect == search.place))
            .or_else(|| boxes().position(is_within));
        if let Some(current) = search.current {
            search.place = list[current].bounds.clone();
        }
        (search.found, search.is_current) = (Some(found), true);
    }

    /// Searches again whenever the cells on screen have changed. `is_busy` says that they are about
    /// to change again.
    pub fn reconcile(&mut self, document: &Document, is_busy: bool, context: &mut Context<'_>) {
        let Some(search) = &mut self.0 else {
            return context.cancel(JobKind::FINDING_COPIES);
        };
        let now = document.now();
        let outdated = search.asked_about.take_if(|asked| !is_same(asked, now));
        if outdated.is_some() {
            search.is_current = false;
            context.cancel(JobKind::FINDING_COPIES);
        }
        if search.asked_about.is_some() {
            // If the job failed or was cancelled, the user already knows that.
            if !search.is_current && !context.is_busy_with(JobKind::FINDING_COPIES) {
                self.end();
            }
        } else if !is_busy && !document.has_lifted_cells() {
            search.asked_about = Some(now.clone());
            context.start(FindCopiesJob {
                part: search.part.clone(),
                scene: now.clone(),
                earlier: search.found.as_ref().map(|found| found.copies.clone()),
            });
        }
    }
}
