//! The [`Trail`] keeps the patterns that were lately on screen, for colouring by age and for fading
//! trails.

use std::collections::VecDeque;

use petri::{Pattern, Snapshot};

use crate::document::{Timeline, is_same};

const LENGTH: usize = 12;
/// Where each generation takes more memory than this, the trail is short.
const LARGE_BYTES: usize = 8 << 20;
const SHORT_LENGTH: usize = 2;

pub struct Trail {
    shown: Snapshot,
    /// The patterns that were on screen before `shown`, latest first.
    earlier: VecDeque<Pattern>,
}

impl Trail {
    pub fn new(shown: &Snapshot) -> Self {
        Self {
            shown: shown.clone(),
            earlier: VecDeque::new(),
        }
    }

    pub fn earlier(&self) -> impl ExactSizeIterator<Item = &Pattern> {
        self.earlier.iter()
    }

    /// Returns what was on screen before, if that has changed. A jump in time leaves no trail.
    pub fn keep_up(
        &mut self,
        timeline: &Timeline,
        is_visible: bool,
        is_playing: bool,
    ) -> Option<Snapshot> {
        if !is_visible {
            self.earlier.clear();
        }
        let now = timeline.now();
        if is_same(&self.shown, now) {
            return None;
        }
        let before = std::mem::replace(&mut self.shown, now.clone());
        let passed = now.generation() - before.generation();
        if passed == 1.into() || is_playing && passed > 0.into() {
            let is_large = timeline.fresh_bytes() > LARGE_BYTES;
            self.earlier.push_front(before.pattern().clone());
            self.earlier
                .truncate(if is_large { SHORT_LENGTH } else { LENGTH });
        } else {
            self.earlier.clear();
        }
        Some(before)
    }
}
