//! Lets whoever waits for long work cancel it and watch its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// Lets one thread cancel long work on another and watch its progress. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    progress_bits: Arc<AtomicU32>,
}

impl Control {
    /// Makes a control that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to stop as soon as it can.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Returns whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// Returns an estimate of the share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress_bits.load(Relaxed))
    }

    pub(crate) fn report(&self, share: f64) {
        self.progress_bits
            .store((share.clamp(0.0, 1.0) as f32).to_bits(), Relaxed);
    }

    /// Returns a control for one step of the work. It is cancelled along with the whole, but its
    /// progress is separate.
    pub(crate) fn for_part(&self) -> Self {
        Self {
            cancelled: self.cancelled.clone(),
            progress_bits: Arc::default(),
        }
    }
}
