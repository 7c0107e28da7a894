//! Runs a snapshot forward, on whichever of five engines suits it.
//!
//! An engine only loads cells, advances them and hands them back, and none knows of another. The
//! engines are `tiles`, `dense`, `streams`, `ranged` and `hashlife`, and all but `ranged` compute
//! cells with the one `kernel`. A [`Universe`] runs them in turns: `choice` decides whose turn it
//! is, and `slots` holds the engines and moves the cells between them. Tiles and the dense engine
//! pass the cells back and forth within a turn, so `direct` holds them as a pair. For tests and
//! benchmarks, `overrides` forces or forbids each engine and fast path.
//!
//! The soup search does without a universe, and runs the kernel on a small fixed `field`.

mod choice;
mod clock;
mod dense;
mod direct;
mod field;
mod hashlife;
mod kernel;
mod options;
mod overrides;
#[allow(unsafe_code)]
mod prefetch;
mod ranged;
mod slots;
mod streams;
#[cfg(test)]
mod tests;
mod tiles;
mod universe;

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::control::Control;
use crate::pattern::Pattern;
use clock::Clock;
pub(crate) use field::{Area, Change, Field, OutOfRoom, Place};
pub use options::{EngineKind, Options};
pub use overrides::{EngineName, FastPath, Overrides, UnknownOverride};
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
    /// The hidden overrides forbid every engine that could run the pattern.
    #[doc(hidden)]
    #[error("no engine that the overrides allow can run this pattern")]
    NoEngine,
}

/// Why an engine cannot take a pattern, or cannot go on with it. The engine still has the cells of
/// a whole generation if it was running, and another engine may be able to go on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum GaveUp {
    /// The engine has outgrown the memory limit.
    OutOfMemory,
    /// The pattern is too large or too widely spread to lay out.
    TooLarge,
    /// The rule, the coordinates or the generation are beyond what this engine handles.
    Unsupported,
    /// So much is happening besides the gliders that streams would be slower than tiles.
    Crowded,
}

/// Once the last engine has given up, its reason becomes the error of the run.
impl From<GaveUp> for RunError {
    fn from(reason: GaveUp) -> Self {
        match reason {
            GaveUp::OutOfMemory => Self::OutOfMemory,
            GaveUp::TooLarge => Self::TooLargeForTiles,
            GaveUp::Unsupported | GaveUp::Crowded => Self::NoEngine,
        }
    }
}

/// Why an engine stopped short of the generations that it was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    /// The run was cancelled, or the engine's time was up. The engine could go on.
    Interrupted,
    GaveUp(GaveUp),
}

impl From<GaveUp> for Stop {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}

/// An engine only loads, advances and hands back. It does not draw, edit or save.
trait Engine: Send {
    fn name(&self) -> EngineName;

    /// Replaces the cells, and keeps whatever earlier work is still of use.
    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), GaveUp>;

    fn advance(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced;

    fn pattern(&mut self) -> Pattern;

    /// Returns the memory that the engine holds.
    fn bytes(&self) -> usize;
}

/// How far an engine got, and why it stopped if that is short of what was asked.
struct Advanced {
    generations: BigUint,
    outcome: Result<(), Stop>,
}

/// The time and memory that an engine must keep within, and where it reports its progress.
#[derive(Clone)]
struct Limits {
    control: Control,
    /// The caller's deadline for the whole run, which is always in real time.
    deadline: Option<Instant>,
    clock: Clock,
    /// The reading of `clock` at which the engine's turn ends. It may be infinite.
    end_of_turn: f64,
    memory: usize,
    /// The share of the whole run that was done before this part of it.
    before: f64,
    /// The share of the whole run that this part makes up.
    share: f64,
}

impl Limits {
    /// Reports how much of this part is done, and says whether to go on.
    fn check(&self, done: f64) -> Result<(), Stop> {
        let progress = self.before + self.share * done;
        if progress as f32 > self.control.progress() {
            self.control.report(progress);
        }
        let is_turn_over = self.end_of_turn.is_finite() && self.clock.seconds() >= self.end_of_turn;
        if is_turn_over || has_passed(self.deadline) || self.control.is_cancelled() {
            Err(Stop::Interrupted)
        } else {
            Ok(())
        }
    }

    /// Returns the limits for a piece of this part. Both arguments are shares of this part.
    fn for_part(&self, before: f64, share: f64) -> Self {
        Self {
            before: self.before + self.share * before,
            share: self.share * share,
            ..self.clone()
        }
    }
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

fn approximate(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX)
}

fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    approximate(part) / approximate(whole)
}

/// A pool of threads, which is started only when some work is worth sharing.
struct Workers {
    count: usize,
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Workers {
    fn new(count: usize) -> Arc<Self> {
        Arc::new(Self {
            count,
            pool: OnceLock::new(),
        })
    }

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

    /// Returns the pool, or `None` if the system has no threads to give.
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
