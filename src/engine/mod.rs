//! Running a snapshot forward. A [`Universe`] picks between two engines, which share one kernel.
//! Larger than Life has an engine of its own, which takes the place of tiles. So do streams of gliders.

mod dense;
mod direct;
mod field;
mod hashlife;
mod kernel;
mod options;
#[allow(unsafe_code)]
mod prefetch;
mod ranged;
mod selector;
mod streams;
#[cfg(test)]
mod tests;
mod tiles;
mod universe;

use std::sync::OnceLock;
use std::time::Instant;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::control::Control;
use crate::pattern::Pattern;
pub(crate) use field::{Area, Change, Field, OutOfRoom, Place};
pub use options::{EngineKind, Options};
use prefetch::prefetch;
pub use universe::Universe;

/// Why a run ended early. The universe is then at a whole generation, with nothing lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The [`Control`] was cancelled.
    #[error("cancelled")]
    Cancelled,
    /// The pattern has outgrown the memory limit.
    #[error("the pattern needs more memory than the limit allows")]
    OutOfMemory,
    /// Only tiles may run this pattern, and it is too large to lay out.
    #[error("the pattern is too large to lay out in tiles within the memory limit")]
    TooLargeForTiles,
    /// The run would go back in time, past generation 2^1000, or 2^1010 cells from the origin.
    #[error("generations go from 0 to 2^1000, and cells up to 2^1010 from the origin")]
    OutOfRange,
    /// The rule is only a name, as its rule file was not found.
    #[error("the pattern cannot run without its rule file")]
    MissingRule,
}

/// An engine only loads, advances and hands back. It does not draw, edit or save.
trait Engine: Send {
    /// Replaces the cells, and keeps whatever earlier work is still of use.
    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), RunError>;
    fn advance(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced;
    fn pattern(&mut self) -> Pattern;
    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

/// How far an engine got, and why it stopped if that is short of what was asked.
struct Advanced {
    generations: BigUint,
    outcome: Result<(), RunError>,
}

/// What an engine must keep within.
#[derive(Clone)]
struct Limits {
    control: Control,
    /// Passing it stops the engine as a cancellation does.
    deadline: Option<Instant>,
    memory: usize,
    /// The share of the whole run that was done before this part, and that this part makes up.
    before: f64,
    share: f64,
}

impl Limits {
    /// Reports how much of this part is done, and says whether to go on.
    fn check(&self, done: f64) -> Result<(), RunError> {
        let progress = self.before + self.share * done;
        if progress as f32 > self.control.progress() {
            self.control.report(progress);
        }
        let is_late = self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.control.is_cancelled() {
            Err(RunError::Cancelled)
        } else {
            Ok(())
        }
    }

    fn for_part(&self, before: f64, share: f64) -> Self {
        Self {
            before: self.before + self.share * before,
            share: self.share * share,
            ..self.clone()
        }
    }
}

fn approximate(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX)
}

fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    approximate(part) / approximate(whole)
}

/// Threads, which are started only when some work is worth sharing.
struct Workers {
    count: usize,
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Workers {
    fn count(&self) -> usize {
        self.count
    }

    fn pool_if(&self, is_worth_sharing: bool) -> Option<&rayon::ThreadPool> {
        if is_worth_sharing && self.count > 1 {
            self.pool()
        } else {
            None
        }
    }

    /// `None` if the system has no threads to give.
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        // HashLife recurses once for each level of a tree that may be a thousand deep.
        const STACK_BYTES: usize = 16 << 20;
        let start = || {
            rayon::ThreadPoolBuilder::new()
                .num_threads(self.count)
                .stack_size(STACK_BYTES)
                .build()
                .ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}
