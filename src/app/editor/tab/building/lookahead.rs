//! The lookahead shows what will come of the floating cells if they land where they are. Code that
//! moves those cells need not report it, because `reconcile` compares them with what it last asked
//! about.

use petri::{Pattern, Point, Snapshot};

use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::edit::editing::Editing;
use crate::app::jobs::{FindTracksJob, JobKind};
use crate::app::simulation::Epoch;
use crate::app::simulation::lookahead::{Answer, Question};
use crate::app::simulation::placing_report::LookaheadReport;
use crate::document::{Blend, is_same};

/// No tracks are found for a scene that has more cells than this.
const MAX_TRACED_CELLS: u32 = 50_000;

#[derive(Default)]
pub struct LookaheadState {
    asked: Option<AskedQuestion>,
    /// The latest answer. It stays until the next answer comes, so that nothing flickers.
    answer: Option<Answer>,
    /// The scene that has been traced, and its tracks once they are known.
    traced: Option<(Snapshot, Pattern)>,
}

/// The question that was last asked, with everything that its answer depends on.
struct AskedQuestion {
    epoch: Epoch,
    scene: Snapshot,
    piece: Pattern,
    offset: Point,
    blend: Blend,
}

impl LookaheadState {
    pub fn report(&self) -> Option<&LookaheadReport> {
        self.answer.as_ref()?.report.as_ref()
    }

    /// Returns the cells that the scene will pass over by itself, such as the lane of a gun.
    pub fn tracks(&self) -> Option<&Pattern> {
        self.traced.as_ref().map(|(_, tracks)| tracks)
    }

    pub fn take_tracks(&mut self, found: Pattern) {
        if let Some((_, tracks)) = &mut self.traced {
            *tracks = found;
        }
    }

    fn trace(&mut self, scene: &Snapshot, context: &mut Context<'_>) {
        if self
            .traced
            .as_ref()
            .is_some_and(|(known, _)| is_same(known, scene))
        {
            return;
        }
        self.traced = Some((scene.clone(), Pattern::new()));
        context.cancel(JobKind::FINDING_TRACKS);
        let is_modest =
            !scene.pattern().is_empty() && scene.pattern().population() <= MAX_TRACED_CELLS.into();
        if !is_modest {
            return;
        }
        let plain = scene.plain();
        // Under B0, most cells are alive at some time.
        if plain.rule().is_separable() && !plain.rule().has_b0() {
            context.start(FindTracksJob(plain));
        }
    }

    /// Whether the report is for the cells as they are now.
    pub fn is_current(&self) -> bool {
        self.answer
            .as_ref()
            .is_some_and(|answer| self.is_awaited(answer))
    }

    fn is_awaited(&self, answer: &Answer) -> bool {
        self.asked
            .as_ref()
            .is_some_and(|asked| asked.epoch == answer.epoch)
    }

    pub fn take(&mut self, answer: Answer) {
        if self.is_awaited(&answer) {
            self.answer = Some(answer);
        }
    }

    pub fn reconcile(&mut self, editing: &Editing, is_visible: bool, context: &mut Context<'_>) {
        let document = editing.document();
        let is_wanted = is_visible && context.window.settings.shows_outcomes;
        let Some(floating) = document.floating.as_ref().filter(|_| is_wanted) else {
            if let Some(asked) = std::mem::take(self).asked {
                context.window.out.stop_looking_ahead(asked.epoch);
                context.cancel(JobKind::FINDING_TRACKS);
            }
            return;
        };
        self.trace(document.now(), context);
        let window = &mut *context.window;
        let blend = window.tools.blend;
        let is_asked = self.asked.as_ref().is_some_and(|asked| {
            is_same(&asked.scene, document.now())
                && asked.piece.is_same(&floating.pattern)
                && asked.offset == floating.offset
                && asked.blend == blend
        });
        if is_asked {
            return;
        }
        let epoch = Epoch(window.out.next_number());
        self.asked = Some(AskedQuestion {
            epoch,
            scene: document.now().clone(),
            piece: floating.pattern.clone(),
            offset: floating.offset.clone(),
            blend,
        });
        window.out.look_ahead(Question {
            epoch,
            document: document.clone(),
            // Lifting cells is the last edit for as long as they float.
            before_lifting: (editing.before_last_edit())
                .filter(|_| floating.is_lifted())
                .map(|earlier| earlier.now().clone()),
            blend,
            options: window.out.options_for_quick_work(),
        });
    }
}
