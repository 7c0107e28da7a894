//! The one word beside each branch: its result, or who is working on it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::store::Id;

/// A length of time. A branch that is asked for more than its cells decide always gets the same
/// key, so a change of speed loses only the results of branches that are too large for it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct StepKey(u32);

impl StepKey {
    /// `2^exponent` generations.
    pub(super) fn new(exponent: u32, starts_odd: bool) -> Self {
        Self(1 + 2 * exponent + u32::from(starts_odd))
    }
}

/// One thread's mark, in one pass, on a branch that it has begun. It is a hint, and never waited on.
#[derive(Clone, Copy)]
pub(super) struct Claim(u64);

const CLAIM_BIT: u64 = 1 << 63;
const THREAD_BITS: u32 = 16;

impl Claim {
    pub(super) fn new(pass: u32, thread: usize) -> Self {
        Self(CLAIM_BIT | u64::from(pass) << THREAD_BITS | thread as u64)
    }
}

/// Zero for nothing, a [`Claim`], or a [`StepKey`] above the middle of the branch that much later.
/// Threads that race to record a result write the same value.
#[derive(Default)]
pub(super) struct Memo(AtomicU64);

impl Memo {
    #[inline(always)]
    pub(super) fn result(&self, step_key: StepKey) -> Option<Id> {
        let word = self.0.load(Acquire);
        (word >> 32 == u64::from(step_key.0)).then_some(word as Id)
    }

    pub(super) fn any_result(&self) -> Option<(StepKey, Id)> {
        let word = self.0.load(Acquire);
        (word != 0 && word & CLAIM_BIT == 0).then_some((StepKey((word >> 32) as u32), word as Id))
    }

    #[inline(always)]
    pub(super) fn set_result(&self, step_key: StepKey, result: Id) {
        self.0
            .store(u64::from(step_key.0) << 32 | u64::from(result), Release);
    }

    /// Fails if the result is known, if the claim is there already, or if another thread has claimed
    /// the branch in this pass and is not to be joined. A result for `step_key` is never overwritten.
    #[inline(always)]
    pub(super) fn try_claim(&self, step_key: StepKey, claim: Claim, joins_others: bool) -> bool {
        let word = self.0.load(Relaxed);
        let is_taken = if joins_others {
            word == claim.0
        } else {
            (word ^ claim.0) >> THREAD_BITS == 0
        };
        !is_taken
            && word >> 32 != u64::from(step_key.0)
            && self
                .0
                .compare_exchange(word, claim.0, Relaxed, Relaxed)
                .is_ok()
    }
}
