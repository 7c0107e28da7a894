//! The clock by which the engines' turns are timed.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

/// The seconds that pass on a counted clock at each reading. Tiles, the dense engine and HashLife
/// look at the clock after roughly this much work.
const TICK: f64 = 1e-4;

#[derive(Clone)]
pub(super) enum Clock {
    Real {
        start: Instant,
    },
    /// Time passes only when the clock is read, so a test makes the same choices on every run.
    Counted {
        readings: Arc<AtomicU64>,
    },
}

impl Clock {
    pub(super) fn real() -> Self {
        Self::Real {
            start: Instant::now(),
        }
    }

    pub(super) fn counted() -> Self {
        Self::Counted {
            readings: Arc::default(),
        }
    }

    /// Returns the seconds since the clock was made.
    pub(super) fn seconds(&self) -> f64 {
        match self {
            Self::Real { start } => start.elapsed().as_secs_f64(),
            Self::Counted { readings } => readings.fetch_add(1, Relaxed) as f64 * TICK,
        }
    }
}
