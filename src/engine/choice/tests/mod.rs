//! Tests the chooser with no engine behind it.

mod fallbacks;
mod timings;

use super::*;
use crate::engine::tests::bare::kernel;
use crate::engine::tests::overridden;

/// A universe of Life whose engines never run.
#[derive(Default)]
struct Idle {
    pattern: Pattern,
    /// The leaves that the rival claims to hold.
    leaves: f64,
}

impl Situation for Idle {
    fn recent_pattern(&self) -> &Pattern {
        &self.pattern
    }

    fn current_pattern(&mut self) -> &Pattern {
        &self.pattern
    }

    fn kernel(&mut self) -> Arc<Kernel> {
        kernel(&Rule::life())
    }

    fn bytes(&self, _: Slot) -> usize {
        (self.leaves * tiles::BYTES_PER_LEAF as f64) as usize
    }

    fn was_on_hashlife(&self) -> bool {
        false
    }
}

fn life_chooser(words: &str) -> Chooser {
    Chooser::new(&Rule::life(), &overridden(words, 1))
}
