//! What will come of the cells that float. Whatever moves them need not tell it: it compares.

use petri::{Pattern, Point, Snapshot};

use crate::app::editor::context::Context;
use crate::app::simulation::Epoch;
use crate::app::simulation::lookahead::{Answer, Outlook, Question};
use crate::document::{Blend, Document, is_same};

#[derive(Default)]
pub struct Preview {
    asked: Option<Asked>,
    /// It stays until the next comes, so that nothing flickers.
    answer: Option<Answer>,
}

/// All that an answer depends on.
struct Asked {
    epoch: Epoch,
    scene: Snapshot,
    piece: Pattern,
    offset: Point,
    blend: Blend,
}

impl Preview {
    pub fn outlook(&self) -> Option<&Outlook> {
        self.answer.as_ref()?.outlook.as_ref()
    }

    /// Whether the outlook is for the cells as they are now.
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

    pub(super) fn take(&mut self, answer: Answer) {
        if self.is_awaited(&answer) {
            self.answer = Some(answer);
        }
    }

    pub(super) fn reconcile(
        &mut self,
        document: &Document,
        is_visible: bool,
        context: &mut Context<'_>,
    ) {
        let window = &mut *context.window;
        let is_wanted = is_visible && window.settings.shows_outcomes;
        let Some(floating) = document.floating.as_ref().filter(|_| is_wanted) else {
            if let Some(asked) = std::mem::take(self).asked {
                window.out.stop_looking_ahead(asked.epoch);
            }
            return;
        };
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
        self.asked = Some(Asked {
            epoch,
            scene: document.now().clone(),
            piece: floating.pattern.clone(),
            offset: floating.offset.clone(),
            blend,
        });
        window.out.look_ahead(Question {
            epoch,
            document: document.clone(),
            blend,
            options: window.out.options_for_quick_work(),
        });
    }
}
