//! Holds what the threads of one step share.

use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::leaf::Leaf;
use super::store::{Full, Padded, Store};
use crate::engine::kernel::Kernel;
use crate::engine::{Limits, Stop};

/// Why a pass ended early. What it had found stays in the store, so the next pass goes further.
pub(super) enum Interruption {
    Full,
    /// There is enough work for more threads.
    WorthSharing,
    /// Another thread has finished or was interrupted.
    Recalled,
    Stopped(Stop),
}

impl From<Full> for Interruption {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// One attempt at advancing the root by `2^exponent` generations.
pub(super) struct Pass<'a, L: Leaf> {
    pub(super) store: &'a Store<L>,
    pub(super) kernel: &'a Kernel,
    pub(super) limits: &'a Limits,
    pub(super) exponent: u32,
    /// Only a single generation may start odd, and only under a rule that cares.
    pub(super) starts_odd: bool,
    pub(super) number: u32,
    /// The most branches in a batch.
    pub(super) batch: usize,
    pub(super) is_over: AtomicBool,
    /// The number of threads that are repeating what another has claimed.
    pub(super) helpers: Padded<AtomicUsize>,
    /// Whether one thread runs the pass alone while others are there to be woken.
    pub(super) could_share: bool,
}
