//! Snap steps through the orientations and places in which a floating piece survives on a
//! spaceship's lane. Each of them is called a fit.

use petri::{Pattern, Point};

use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::edit::editing::Editing;
use crate::app::jobs::{Fits, SnapJob};
use crate::document::{Document, Edit, Floating, Hold, is_same};

#[derive(Default)]
pub struct Snapping {
    fits: Option<Fits>,
    shown: usize,
}

fn placed(floating: &Floating) -> Pattern {
    floating.pattern.translated(&floating.offset)
}

impl Snapping {
    /// Returns which fit the floating cells are in, counted from 1, and how many fits there are.
    pub fn position(&self, document: &Document) -> Option<(usize, usize)> {
        let (fits, floating) = (self.fits.as_ref()?, document.floating.as_ref()?);
        let fit = &fits.places[self.shown];
        let is_there = is_same(&fits.scene, document.now())
            && floating.pattern.population() == fit.population()
            && placed(floating) == *fit;
        is_there.then_some((self.shown + 1, fits.places.len()))
    }

    /// Whether the floating cells are in a fit that lacks the piece's own spaceships.
    pub fn has_left_out_signal(&self, document: &Document) -> bool {
        self.position(document).is_some()
            && self.fits.as_ref().is_some_and(|fits| fits.lacks_signal)
    }

    /// Goes on to the next fit, or else searches from where the cells are.
    pub fn snap(&mut self, editing: &mut Editing, context: &mut Context<'_>) {
        context.window.settings.shows_outcomes = true;
        if let Some((position, count)) = self.position(editing.document()) {
            return self.show(position % count, editing.document_mut());
        }
        if editing.document().floating.is_none() {
            editing.edit(Edit::Move(Point::default()), context);
        }
        let document = editing.document();
        if let Some(floating) = &document.floating {
            context.start(SnapJob {
                scene: document.now().clone(),
                piece: floating.pattern.clone(),
                offset: floating.offset.clone(),
            });
        }
    }

    /// Takes the fits that a job has found, and shows the first. The fits are dropped if the piece
    /// has landed, or if it or the scene has changed meanwhile.
    pub fn found(&mut self, fits: Fits, document: &mut Document) {
        let is_held = |floating: &Floating| floating.pattern.is_same(&fits.piece);
        if document.floating.as_ref().is_some_and(is_held) && is_same(&fits.scene, document.now()) {
            self.fits = Some(fits);
            self.show(0, document);
        }
    }

    fn show(&mut self, index: usize, document: &mut Document) {
        self.shown = index;
        if let (Some(fits), Some(floating)) = (&self.fits, &mut document.floating)
            && let Some(bounds) = fits.places[index].bounds()
        {
            let hold = if floating.is_lifted() {
                floating.hold.clone()
            } else {
                Hold::Pinned
            };
            *floating = Floating::new(&fits.places[index], &bounds, hold);
        }
    }
}
